// Ten questions from forums that the engine was never tuned on. Keep it so.
import type { Workload } from "../workloads.js";

export const FRESH_SET: readonly Workload[] = [
  {
    name: "Ties are rerolled, 5d8 against 5d8",
    source: `def step(state, face, ours, theirs):
    lead, score, ties = state
    answered = min(theirs, max(lead, 0)) - min(ours, max(-lead, 0))
    level = min(ours - min(ours, max(-lead, 0)), theirs - min(theirs, max(lead, 0)))
    return (lead + ours - theirs, score + answered, ties + level)

duel = roll_map([d8, d8], lambda a, b: 1 if a > b else -1 if a < b else 0)
end = pool_fold([5d8, 5d8], (0, 0, 0), step)
output(roll_map(end, lambda state: state[1] + dice_pool(state[2], duel)))`,
    icepool: `class Paired(Descending):
    start = 0, 0, 0

    def next_state(self, state, order, face, ours, theirs):
        lead, score, ties = state
        answered = min(theirs, max(lead, 0)) - min(ours, max(-lead, 0))
        level = min(ours - min(ours, max(-lead, 0)), theirs - min(theirs, max(lead, 0)))
        return lead + ours - theirs, score + answered, ties + level

duel = (d(8) - d(8)).sign()
Paired()(d(8).pool(5), d(8).pool(5)).map(lambda lead, score, ties: score + ties @ duel)`,
  },
  {
    name: "The longest straight in 7d12",
    source: `def longest(hand):
    best, run = 1, 1
    for i in range(1, len(hand)):
        if hand[i] == hand[i - 1] + 1:
            run += 1
        elif hand[i] != hand[i - 1]:
            run = 1
        best = max(best, run)
    return best

output(pool_map(7d12, longest, sorted=True))`,
    icepool: `def longest(hand):
    best, run = 1, 1
    for i in range(1, len(hand)):
        if hand[i] == hand[i - 1] + 1:
            run += 1
        elif hand[i] != hand[i - 1]:
            run = 1
        best = max(best, run)
    return best

d(12).pool(7).expand().map(longest, star=False)`,
  },
  {
    name: "Widest set wins, 9d10 against 7d10",
    source: `def step(state, face, ours, theirs):
    our_width, our_height, their_width, their_height = state
    if ours >= 2 and ours > our_width:
        our_width, our_height = ours, face
    if theirs >= 2 and theirs > their_width:
        their_width, their_height = theirs, face
    return (our_width, our_height, their_width, their_height)

end = pool_fold([9d10, 7d10], (0, 0, 0, 0), step)
output(roll_map(end, lambda s: 10 * (s[0] - s[2]) + s[1] - s[3]))`,
    icepool: `class Widest(Descending):
    start = 0, 0, 0, 0

    def next_state(self, state, order, face, ours, theirs):
        our_width, our_height, their_width, their_height = state
        if ours >= 2 and ours > our_width:
            our_width, our_height = ours, face
        if theirs >= 2 and theirs > their_width:
            their_width, their_height = theirs, face
        return our_width, our_height, their_width, their_height

Widest()(d(10).pool(9), d(10).pool(7)).map(lambda a, b, c, e: 10 * (a - c) + b - e)`,
  },
  {
    name: "Legend of the Five Rings, reroll the 1s",
    source: `def emphasis(hand):
    kept = [face for face in hand if face > 1][-4:]
    return sum(kept) + dice_pool(4 - len(kept), 10)

output(pool_map(7d10, emphasis, sorted=True))`,
    icepool: `def emphasis(hand):
    kept = [face for face in hand if face > 1][-4:]
    return sum(kept) + (4 - len(kept)) @ d(10)

d(10).pool(7).expand().map(emphasis, star=False)`,
  },
  {
    name: "Blades, a group action of three",
    source: `def tier(hand):
    if hand.count(6) >= 2:
        return 3
    return 2 if hand[-1] == 6 else 1 if hand[-1] >= 4 else 0

def group(a, b, c):
    tiers = [tier(hand) for hand in (a, b, c)]
    return 10 * max(tiers) + tiers.count(0)

output(pool_map([3d6, 2d6, 2d6], group, sorted=True))`,
    icepool: `def tier(hand):
    if hand.count(6) >= 2:
        return 3
    return 2 if hand[-1] == 6 else 1 if hand[-1] >= 4 else 0

def group(a, b, c):
    tiers = [tier(hand) for hand in (a, b, c)]
    return 10 * max(tiers) + tiers.count(0)

map(group, *(d(6).pool(size).expand() for size in (3, 2, 2)), star=False)`,
  },
  {
    name: "Poker dice, seven of them",
    source: `def rank(hand):
    sets = sorted([hand.count(face) for face in set(hand)], reverse=True)
    if sets[0] >= 4:
        return sets[0] + 1
    if sets[0] == 3:
        return 4 if sets[1] >= 2 else 3
    return min(2, sets.count(2))

output(pool_map(7d8, rank, sorted=True))`,
    icepool: `def rank(hand):
    sets = sorted((hand.count(face) for face in set(hand)), reverse=True)
    if sets[0] >= 4:
        return sets[0] + 1
    if sets[0] == 3:
        return 4 if sets[1] >= 2 else 3
    return min(2, sets.count(2))

d(8).pool(7).expand().map(rank, star=False)`,
  },
  {
    name: "Defence dice cancel hits, 14 against 10",
    source: `def step(state, face, attack, defence):
    damage, shields = state
    shields += defence
    blocked = min(attack, shields) if face >= 3 else 0
    return (damage + (attack - blocked) * (face // 3), shields - blocked)

output(roll_map(pool_fold([14d6, 10d6], (0, 0), step), lambda state: state[0]))`,
    icepool: `class Blocks(Descending):
    start = 0, 0

    def next_state(self, state, order, face, attack, defence):
        damage, shields = state
        shields += defence
        blocked = min(attack, shields) if face >= 3 else 0
        return damage + (attack - blocked) * (face // 3), shields - blocked

Blocks()(d(6).pool(14), d(6).pool(10)).marginals[0]`,
  },
  {
    name: "Hunger dice and a Willpower reroll",
    source: `def reroll(plain, hunger):
    hits = len([face for face in plain + hunger if face >= 6])
    again = min(3, len([face for face in plain if face < 6]))
    return hits + (plain + hunger).count(10) // 2 * 2 + dice_pool(again, 10).count(6..)

output(pool_map([4d10, 2d10], reroll, sorted=True))`,
    icepool: `again_for = cache(lambda count: count @ (d(10) >= 6))

def reroll(plain, hunger):
    hits = len([face for face in plain + hunger if face >= 6])
    again = min(3, len([face for face in plain if face < 6]))
    return hits + (plain + hunger).count(10) // 2 * 2 + again_for(again)

map(reroll, d(10).pool(4).expand(), d(10).pool(2).expand(), star=False)`,
  },
  {
    name: "Death saves with a healer near",
    source: `def turn(state, save, heal):
    saves, fails, hp = state
    if hp > 0 or saves >= 3 or fails >= 3:
        return state
    if save == 20:
        return (0, 0, 1)
    if heal > 14:
        return (0, 0, heal - 12)
    return (saves + 1, fails, 0) if save >= 10 else (saves, fails + (2 if save == 1 else 1), 0)

state = (0, 0, 0)
for _ in range(5):
    state = roll_map([state, d20, d20], turn)
output(roll_map(state, lambda end: -1 if end[1] >= 3 else end[2]))`,
    icepool: `def turn(state, save, heal):
    saves, fails, hp = state
    if hp > 0 or saves >= 3 or fails >= 3:
        return state
    if save == 20:
        return 0, 0, 1
    if heal > 14:
        return 0, 0, heal - 12
    return (saves + 1, fails, 0) if save >= 10 else (saves, fails + (2 if save == 1 else 1), 0)

end = Die([(0, 0, 0)]).map(turn, d(20), d(20), repeat=5, star=False)
end.map(lambda saves, fails, hp: -1 if fails >= 3 else hp)`,
  },
  {
    name: "Lands and a curve in twelve cards",
    source: `deck = deck_of({0: 24, 1: 8, 2: 10, 3: 8, 4: 6, 5: 4})

def turns(hand):
    lands = hand.count(0)
    return len([cost for cost in range(1, 6) if cost <= lands and cost in hand])

output(pool_map(deck.draw(12), turns, sorted=True))`,
    icepool: `def turns(hand):
    lands = hand.count(0)
    return len([cost for cost in range(1, 6) if cost <= lands and cost in hand])

Deck({0: 24, 1: 8, 2: 10, 3: 8, 4: 6, 5: 4}).deal(12).expand().map(turns, star=False)`,
  },
];
