// Questions from forums, as a script writer would put them. The engine was tuned on these.
import type { Workload } from "../workloads.js";

export const FIRST_SET: readonly Workload[] = [
  {
    name: "Neon City Overdrive, 12 against 8",
    source: `def step(best, face, action, danger):
    left = action - danger
    if best > 0 or left <= 0:
        return best
    return 5 + left if face == 6 else face

output(pool_fold([dice_pool(12, 6), dice_pool(8, 6)], 0, step))`,
    icepool: `class Best(MultisetEvaluator):
    def next_state(self, best, order, face, action, danger):
        left = action - danger
        return max(best or 0, 0 if left <= 0 else 5 + left if face == 6 else face)

Best()(d(6).pool(12), d(6).pool(8))`,
  },
  {
    name: "CthulhuTech, 9d10",
    source: `def step(state, face, count):
    best, run = state
    run = run + 1 if count > 0 else 0
    best = max(best, face * count)
    if run >= 3:
        best = max(best, sum(range(face, face + run)))
    return (best, run)

output(roll_map(pool_fold(dice_pool(9, 10), (0, 0), step), lambda state: state[0]))`,
    icepool: `class Best(Descending):
    start = 0, 0

    def next_state(self, state, order, face, count):
        best, run = state
        run = run + 1 if count > 0 else 0
        return max(best, face * count, sum(range(face, face + run)) if run >= 3 else 0), run

Best()(d(10).pool(9)).marginals[0]`,
  },
  {
    name: "Household, 9 dice",
    source: `def largest(hand):
    return hand.count(6) + max([hand.count(suit) for suit in range(2, 6)])

output(pool_map(dice_pool(9, 6), largest, sorted=True))`,
    icepool: `def largest(hand):
    return hand.count(6) + max(hand.count(suit) for suit in range(2, 6))

d(6).pool(9).expand().map(largest, star=False)`,
  },
  {
    name: "Outgunned, 8 dice and a reroll",
    source: `def reroll(hand):
    kept = [face for face in hand if hand.count(face) > 1]
    points = sum([3 ** (kept.count(face) - 2) for face in set(kept)])
    return dice_pool(len(hand) - len(kept), 6).sum() + points

output(pool_map(dice_pool(8, 6), reroll, sorted=True))`,
    icepool: `def reroll(hand):
    kept = [face for face in hand if hand.count(face) > 1]
    points = sum(3 ** (kept.count(face) - 2) for face in set(kept))
    return (len(hand) - len(kept)) @ d(6) + points

d(6).pool(8).expand().map(reroll, star=False)`,
  },
  {
    name: "Vampire, 7 dice and 3 of Hunger",
    source: `def symbols(face, hunger):
    return (int(face >= 6), int(face == 10), int(hunger and face == 10), int(hunger and face == 1))

plain = roll_map(d10, lambda face: symbols(face, False))
hungry = roll_map(d10, lambda face: symbols(face, True))

def outcome(total):
    successes, tens, messy, bestial = total
    if successes + tens // 2 * 2 < 4:
        return 0 if bestial else 1
    return 2 if tens < 2 else 3 if messy else 4

output(roll_map(dice_pool(7, plain) + dice_pool(3, hungry), outcome))`,
    icepool: `def symbols(face, hunger):
    return Vector((int(face >= 6), int(face == 10), int(hunger and face == 10), int(hunger and face == 1)))

def outcome(successes, tens, messy, bestial):
    if successes + tens // 2 * 2 < 4:
        return 0 if bestial else 1
    return 2 if tens < 2 else 3 if messy else 4

plain, hungry = (d(10).map(lambda face: symbols(face, hunger)) for hunger in (False, True))
(7 @ plain + 3 @ hungry).map(outcome, star=True)`,
  },
  {
    name: "Mind sliver, then two meteors",
    source: `def meteor(penalty):
    return roll_map([d20, 2d6], lambda save, damage: damage // 2 if save + 2 - penalty >= 15 else damage)

def sliver(save):
    if save + 1 >= 15:
        return meteor(0) + meteor(0)
    return roll_map(d4, lambda penalty: (2d6) + meteor(penalty) + meteor(0))

output(roll_map(d20, sliver))`,
    icepool: `def meteor(penalty):
    return map(lambda save, damage: damage // 2 if save + 2 - penalty >= 15 else damage, d(20), 2 @ d(6))

def sliver(save):
    if save + 1 >= 15:
        return meteor(0) + meteor(0)
    return d(4).map(lambda penalty: 2 @ d(6) + meteor(penalty) + meteor(0))

d(20).map(sliver)`,
  },
  {
    name: "Ten rounds of a fight",
    source: `def fight(state, attack, bite):
    hero, wolf = state
    if hero == 0 or wolf == 0:
        return state
    wolf = max(0, wolf - attack)
    return (max(0, hero - bite) if wolf else hero, wolf)

attack = roll_map(d20, lambda face: d8 + 2 if face >= 9 else 0)
bite = roll_map(d20, lambda face: d6 + 1 if face >= 12 else 0)
state = (18, 22)
for _ in range(10):
    state = roll_map([state, attack, bite], fight)
output(roll_map(state, lambda end: end[0] - end[1]))`,
    icepool: `def fight(state, attack, bite):
    hero, wolf = state
    if hero == 0 or wolf == 0:
        return state
    wolf = max(0, wolf - attack)
    return (max(0, hero - bite) if wolf else hero, wolf)

attack = d(20).map(lambda face: d(8) + 2 if face >= 9 else 0)
bite = d(20).map(lambda face: d(6) + 1 if face >= 12 else 0)
Die([(18, 22)]).map(fight, attack, bite, repeat=10, star=False).map(lambda hero, wolf: hero - wolf)`,
  },
  {
    name: "Wild cards in a hand of 10",
    source: `deck = deck_of({"A": 8, "B": 8, "C": 7, "D": 7, "E": 6, "W": 4})

def missing(hand):
    plain = sum([max(0, 2 - hand.count(card)) for card in ("A", "B")])
    others = sum([max(0, 2 - hand.count(card)) for card in ("C", "D", "E")])
    return plain + max(0, others - hand.count("W"))

output(pool_map(deck.draw(10), missing, sorted=True))`,
    icepool: `def missing(hand):
    plain = sum(max(0, 2 - hand.count(card)) for card in "AB")
    others = sum(max(0, 2 - hand.count(card)) for card in "CDE")
    return plain + max(0, others - hand.count("W"))

Deck({"A": 8, "B": 8, "C": 7, "D": 7, "E": 6, "W": 4}).deal(10).expand().map(missing, star=False)`,
  },
  {
    name: "Risk to the last army, 12 against 10",
    source: `def losses(ours, theirs):
    wins = [a > b for a, b in zip(reversed(ours), reversed(theirs))]
    return (wins.count(False), wins.count(True))

def battle(state):
    a, b = state
    lost = pool_map([dice_pool(min(a, 3), 6), dice_pool(min(b, 2), 6)], losses, sorted=True)
    return roll_map(lost, lambda loss: (a - loss[0], b - loss[1]))

end = repeat_until((12, 10), battle, lambda state: 0 in state)
output(roll_map(end, lambda state: state[0] - state[1]))`,
    icepool: `def losses(ours, theirs):
    wins = [a > b for a, b in zip(reversed(ours), reversed(theirs))]
    return wins.count(False), wins.count(True)

def battle(a, b):
    if a == 0 or b == 0:
        return a, b
    lost = map(losses, d(6).pool(min(a, 3)).expand(), d(6).pool(min(b, 2)).expand(), star=False)
    return lost.map(lambda ours, theirs: (a - ours, b - theirs))

Die([(12, 10)]).map(battle, repeat="inf").map(lambda a, b: a - b)`,
  },
  {
    name: "One array of scores beats another",
    source: `def step(state, score, ours, theirs):
    lead, ahead, behind = state
    lead += ours - theirs
    return (lead, ahead or lead > 0, behind or lead < 0)

array = dice_pool(6, 4d6kh3)
end = pool_fold([array, array], (0, False, False), step)
output(roll_map(end, lambda state: state[1] - state[2]))`,
    icepool: `class Lead(Descending):
    start = 0, False, False

    def next_state(self, state, order, score, ours, theirs):
        lead, ahead, behind = state
        lead += ours - theirs
        return lead, ahead or lead > 0, behind or lead < 0

array = d(6).highest(4, 3).pool(6)
Lead()(array, array).map(lambda lead, ahead, behind: ahead - behind)`,
  },
];
