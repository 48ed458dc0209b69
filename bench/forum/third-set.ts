// Ten more questions from forums. The engine was tuned on these too.
import type { Workload } from "../workloads.js";

export const THIRD_SET: readonly Workload[] = [
  {
    name: "Cortex Prime, total and effect",
    source: `def result(hand):
    usable = [face for face in hand if face > 1]
    if len(usable) < 2:
        return 0
    effect = usable[-3] if len(usable) > 2 else 1
    return 10 * sum(usable[-2:]) + effect // 2

pool = dice_pool(2, 12) + dice_pool(1, 10) + dice_pool(2, 8) + dice_pool(1, 6)
output(pool_map(pool, result, sorted=True))`,
    icepool: `def result(hand):
    usable = [face for face in hand if face > 1]
    if len(usable) < 2:
        return 0
    effect = usable[-3] if len(usable) > 2 else 1
    return 10 * sum(usable[-2:]) + effect // 2

Pool([d(12)] * 2 + [d(10)] + [d(8)] * 2 + [d(6)]).expand().map(result, star=False)`,
  },
  {
    name: "Infinity, 5 shots against 3",
    source: `def step(state, face, ours, theirs):
    hits, taken, best = state
    ours = ours if face <= 14 else 0
    theirs = theirs if face <= 11 else 0
    if best != 2 and best != 3 and not theirs:
        hits += ours * (2 if face == 14 else 1)
    if best != 1 and best != 3 and not ours:
        taken += theirs * (2 if face == 11 else 1)
    return (hits, taken, best | int(ours > 0) | 2 * int(theirs > 0))

end = pool_fold([5d20, 3d20], (0, 0, 0), step)
output(roll_map(end, lambda state: state[0] - state[1]))`,
    icepool: `class FaceToFace(Descending):
    start = 0, 0, 0

    def next_state(self, state, order, face, ours, theirs):
        hits, taken, best = state
        ours = ours if face <= 14 else 0
        theirs = theirs if face <= 11 else 0
        if best != 2 and best != 3 and not theirs:
            hits += ours * (2 if face == 14 else 1)
        if best != 1 and best != 3 and not ours:
            taken += theirs * (2 if face == 11 else 1)
        return hits, taken, best | (ours > 0) | 2 * (theirs > 0)

FaceToFace()(d(20).pool(5), d(20).pool(3)).map(lambda hits, taken, best: hits - taken)`,
  },
  {
    name: "Reign, all the sets in 15d10",
    source: `def step(sets, face, count):
    return tuple(sorted(sets + (count,))) if count >= 2 else sets

sets = pool_fold(15d10, (), step)
output(roll_map(sets, lambda widths: 100 * len(widths) + sum([width * width for width in widths])))`,
    icepool: `class Sets(MultisetEvaluator):
    def next_state(self, sets, order, face, count):
        sets = sets or ()
        return tuple(sorted(sets + (count,))) if count >= 2 else sets

Sets()(d(10).pool(15)).map(lambda widths: 100 * len(widths) + sum(w * w for w in widths), star=False)`,
  },
  {
    name: "Sorted battle, 5d6 against 5d6",
    source: `def score(ours, theirs):
    total = 0
    for a, b in zip(ours, theirs):
        if a > b:
            total += 1
        elif a < b:
            total -= 1
    return total

output(pool_map([5d6, 5d6], score, sorted=True))`,
    icepool: `def score(ours, theirs):
    total = 0
    for a, b in zip(ours, theirs):
        if a > b:
            total += 1
        elif a < b:
            total -= 1
    return total

map(score, d(6).pool(5).expand(), d(6).pool(5).expand(), star=False)`,
  },
  {
    name: "A roll contains a set",
    source: `WANTED = {1: 2, 2: 1, 3: 1, 5: 2, 8: 1}

def step(missing, face, count):
    return missing + max(0, WANTED.get(face, 0) - count)

pool = dice_pool(6, 6) + dice_pool(5, 8) + dice_pool(5, 10) + dice_pool(4, 12)
output(pool_fold(pool, 0, step))`,
    icepool: `WANTED = {1: 2, 2: 1, 3: 1, 5: 2, 8: 1}

class Missing(MultisetEvaluator):
    def next_state(self, missing, order, face, count):
        return (missing or 0) + max(0, WANTED.get(face, 0) - count)

Missing()(Pool([d(6)] * 6 + [d(8)] * 5 + [d(10)] * 5 + [d(12)] * 4))`,
  },
  {
    name: "Snake draft of ability scores",
    source: `PICKS = [0, 7, 8, 15, 16, 23]

def step(state, score, count):
    taken, total = state
    ours = len([pick for pick in PICKS if taken <= pick and pick < taken + count])
    return (taken + count, total + ours * score)

output(roll_map(pool_fold(dice_pool(24, 4d6kh3), (0, 0), step), lambda state: state[1]))`,
    icepool: `PICKS = [0, 7, 8, 15, 16, 23]

class Draft(Descending):
    start = 0, 0

    def next_state(self, state, order, score, count):
        taken, total = state
        ours = len([pick for pick in PICKS if taken <= pick < taken + count])
        return taken + count, total + ours * score

Draft()(d(6).highest(4, 3).pool(24)).marginals[1]`,
  },
  {
    name: "Point-buy cost of a rolled array",
    source: `COST = {8: 0, 9: 1, 10: 2, 11: 3, 12: 4, 13: 5, 14: 7, 15: 9, 16: 12, 17: 15, 18: 19}

def cost(scores):
    if scores[-1] < 14 or sum([(score - 10) // 2 for score in scores]) <= 0:
        return -99
    return sum([COST.get(score, score - 8) for score in scores])

output(pool_map(dice_pool(6, 3d6.sum()), cost, sorted=True))`,
    icepool: `COST = {8: 0, 9: 1, 10: 2, 11: 3, 12: 4, 13: 5, 14: 7, 15: 9, 16: 12, 17: 15, 18: 19}

def cost(scores):
    if scores[-1] < 14 or sum((score - 10) // 2 for score in scores) <= 0:
        return -99
    return sum(COST.get(score, score - 8) for score in scores)

(3 @ d(6)).pool(6).expand().map(cost, star=False)`,
  },
  {
    name: "Keep the best set, reroll the rest",
    source: `def turn(hand):
    counts = {}
    for face in hand:
        counts[face] = counts.get(face, 0) + 1
    best = max(counts.keys(), key=lambda face: (counts[face], face))
    return counts[best] + dice_pool(len(hand) - counts[best], 10).count(best)

output(pool_map(6d10, turn, sorted=True))`,
    icepool: `def turn(hand):
    counts = Counter(hand)
    best = max(counts, key=lambda face: (counts[face], face))
    return counts[best] + (len(hand) - counts[best]) @ (d(10) == best)

d(10).pool(6).expand().map(turn, star=False)`,
  },
  {
    name: "Year Zero, push 6 base and 4 gear dice",
    source: `def push(base, gear):
    sixes = base.count(6) + gear.count(6)
    if sixes >= 2:
        return sixes
    free = len([face for face in base + gear if face != 1 and face != 6])
    return sixes + dice_pool(free, 6).count(6)

output(pool_map([6d6, 4d6], push, sorted=True))`,
    icepool: `def push(base, gear):
    sixes = base.count(6) + gear.count(6)
    if sixes >= 2:
        return sixes
    free = len([face for face in base + gear if face != 1 and face != 6])
    return sixes + free @ (d(6) == 6)

map(push, d(6).pool(6).expand(), d(6).pool(4).expand(), star=False)`,
  },
  {
    name: "Highest scores against lowest",
    source: `def step(state, score, ours, theirs):
    our_seen, their_seen, overlap = state
    our_seen += ours
    their_seen += theirs
    if 0 < their_seen and our_seen < 6:
        overlap += 1
    return (our_seen, their_seen, overlap)

array = dice_pool(6, 4d6kh3)
output(roll_map(pool_fold([array, array], (0, 0, 0), step), lambda state: state[2]))`,
    icepool: `class Overlap(Descending):
    start = 0, 0, 0

    def next_state(self, state, order, score, ours, theirs):
        our_seen, their_seen, overlap = state
        our_seen += ours
        their_seen += theirs
        if 0 < their_seen and our_seen < 6:
            overlap += 1
        return our_seen, their_seen, overlap

array = d(6).highest(4, 3).pool(6)
Overlap()(array, array).marginals[2]`,
  },
];
