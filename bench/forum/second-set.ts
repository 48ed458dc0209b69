// Ten more questions from forums. The engine was tuned on these too.
import type { Workload } from "../workloads.js";

export const SECOND_SET: readonly Workload[] = [
  {
    name: "Technoir, three pools",
    source: `def step(state, face, action, push, hurt):
    best, pushes = state
    if hurt:
        return state
    if best == 0 and action + push > 0:
        best = 10 * face + int(action + push > 1)
    return (best, pushes + push)

end = pool_fold([5d6, 4d6, 3d6], (0, 0), step)
output(roll_map(end, lambda state: 10 * state[0] + state[1]))`,
    icepool: `class Best(Descending):
    start = 0, 0

    def next_state(self, state, order, face, action, push, hurt):
        best, pushes = state
        if hurt:
            return state
        if best == 0 and action + push > 0:
            best = 10 * face + (action + push > 1)
        return best, pushes + push

Best()(d(6).pool(5), d(6).pool(4), d(6).pool(3)).map(lambda best, pushes: 10 * best + pushes)`,
  },
  {
    name: "Soulbound, 12 dice and 4 Focus",
    source: `def successes(hand):
    focus, total = 4, 0
    for face in reversed(hand):
        need = max(0, 5 - face)
        if need <= focus:
            focus -= need
            total += 1
    return total

output(pool_map(12d6, successes, sorted=True))`,
    icepool: `def successes(hand):
    focus, total = 4, 0
    for face in reversed(hand):
        need = max(0, 5 - face)
        if need <= focus:
            focus -= need
            total += 1
    return total

d(6).pool(12).expand().map(successes, star=False)`,
  },
  {
    name: "Green and red dice cancel",
    source: `def step(top, face, green, red):
    left = [1] * (green - red) + [-1] * (red - green)
    return (top + tuple(left))[:2]

green = dice_pool(3, 12) + dice_pool(2, 8) + dice_pool(1, 6)
red = dice_pool(2, 10) + dice_pool(3, 6)
output(roll_map(pool_fold([green, red], (), step), lambda top: sum(top)))`,
    icepool: `class Top(Descending):
    start = ()

    def next_state(self, top, order, face, green, red):
        return (top + (1,) * (green - red) + (-1,) * (red - green))[:2]

    def final_outcome(self, top, *_):
        return sum(top)

Top()(Pool([d(12)] * 3 + [d(8)] * 2 + [d(6)]), Pool([d(10)] * 2 + [d(6)] * 3))`,
  },
  {
    name: "Stress cancels action, 5 against 3",
    source: `def left(action, stress):
    dice = sorted(action, reverse=True)
    for face in sorted(stress, reverse=True):
        lower = [die for die in dice if die <= face]
        if lower:
            dice.remove(lower[0])
    return sum(dice)

output(pool_map([5d6, 3d6], left, sorted=True))`,
    icepool: `def left(action, stress):
    dice = sorted(action, reverse=True)
    for face in sorted(stress, reverse=True):
        lower = [die for die in dice if die <= face]
        if lower:
            dice.remove(lower[0])
    return sum(dice)

map(left, d(6).pool(5).expand(), d(6).pool(3).expand(), star=False)`,
  },
  {
    name: "Broken Compass, 2 to 12 dice",
    source: `def points(total, face, count):
    return total + (3 ** (min(count, 6) - 2) if count >= 2 else 0)

for size in range(2, 13):
    output(f"{size} dice", pool_fold(dice_pool(size, 6), 0, points))`,
    icepool: `class Points(MultisetEvaluator):
    def next_state(self, total, order, face, count):
        return (total or 0) + (3 ** (min(count, 6) - 2) if count >= 2 else 0)

points = Points()
[points(d(6).pool(size)) for size in range(2, 13)][-1]`,
  },
  {
    name: "Ironsworn with momentum",
    source: `def hits(action, first, second, momentum):
    score = min(10, action + 2)
    return len([die for die in (first, second) if die < score or die < momentum])

for momentum in range(0, 11):
    output(f"Momentum {momentum}", roll_map([d6, d10, d10], lambda a, b, c: hits(a, b, c, momentum)))`,
    icepool: `def hits(action, first, second, momentum):
    score = min(10, action + 2)
    return len([die for die in (first, second) if die < score or die < momentum])

[map(lambda a, b, c: hits(a, b, c, momentum), d(6), d(10), d(10)) for momentum in range(11)][-1]`,
  },
  {
    name: "Threes: hold the low dice",
    source: `die = die_faces([1, 2, 0, 4, 5, 6])
cost = {0: 0}
for count in range(1, 7):
    def hold(hand):
        kept = [face for face in hand if face <= 1] or hand[:1]
        return sum(kept) + cost[count - len(kept)]
    cost[count] = pool_map(dice_pool(count, die), hold, sorted=True)
output(cost[6])`,
    icepool: `die = Die([1, 2, 0, 4, 5, 6])
cost = {0: 0}
for count in range(1, 7):
    def hold(hand):
        kept = [face for face in hand if face <= 1] or hand[:1]
        return sum(kept) + cost[count - len(kept)]
    cost[count] = die.pool(count).expand().map(hold, star=False)
cost[6]`,
  },
  {
    name: "Hit, wound and save, 20 shots",
    source: `def wounds(hits):
    return roll_map(dice_pool(hits, 6).count(4..), lambda wounded: dice_pool(wounded, 6).count(..3))

unsaved = roll_map(dice_pool(20, 6).count(3..), wounds)
output(roll_map(unsaved, lambda count: dice_pool(count, d3)))`,
    icepool: `((20 @ (d(6) >= 3)) @ (d(6) >= 4) @ (d(6) <= 3)) @ d(3)`,
  },
  {
    name: "Yahtzee, three rolls",
    source: `def hold(hand):
    best = max(hand, key=lambda face: (hand.count(face), face))
    return [face for face in hand if face == best]

final = 5d6.reroll_except(hold, times=2)
output(pool_fold(final, 0, lambda most, face, count: max(most, count)))`,
    icepool: `def turn(hand):
    best = max(hand, key=lambda face: (hand.count(face), face))
    held = [face for face in hand if face == best]
    return Pool(held + [d(6)] * (5 - len(held))).expand()

final = d(6).pool(5).expand().map(turn, repeat=2, star=False)
final.map(lambda hand: max(hand.count(face) for face in hand), star=False)`,
  },
  {
    name: "A skill challenge with rising stakes",
    source: `def attempt(state, roll):
    wins, losses = state
    if roll == 20:
        return (wins + 2, losses)
    return (wins + 1, losses) if roll + 5 >= 10 + wins else (wins, losses + 1)

end = repeat_until((0, 0), attempt, lambda state: state[0] >= 12 or state[1] >= 8, rolls=d20)
output(roll_map(end, lambda state: state[0] - state[1]))`,
    icepool: `def attempt(state, roll):
    wins, losses = state
    if wins >= 12 or losses >= 8:
        return state
    if roll == 20:
        return wins + 2, losses
    return (wins + 1, losses) if roll + 5 >= 10 + wins else (wins, losses + 1)

Die([(0, 0)]).map(attempt, d(20), repeat=19, star=False).map(lambda wins, losses: wins - losses)`,
  },
];
