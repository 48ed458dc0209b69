export interface Workload {
  readonly name: string;
  readonly source: string;
  /** The same question for peer.py: Python whose last line is an expression. */
  readonly icepool: string;
}

const FOLD_RISK = `def step(state, face, ours, theirs):
    lead = state[1] + ours - theirs
    return (state[0] + max(0, min(ours, lead)) - max(0, min(theirs, -lead)), lead)

end = pool_fold([dice_pool(12, 6), dice_pool(12, 6)], (0, 0), step)
output(roll_map(end, lambda state: state[0]))`;

const MAP_FIGHT = `hit = roll_map(d(20), lambda face: dice_pool(4, 6) + 4 if face == 20 else dice_pool(2, 6) + 4 if face >= 8 else 0)
left = die_faces([200])
for _ in range(30):
    left = roll_map([left, hit], lambda hp, damage: max(0, hp - damage))
output(left)`;

/** Two fighters trade blows with criticals until one falls. */
export function duel(ours: number, theirs: number): string {
  return `def attack(need, sides, bonus):
    return roll_map(d20, lambda face: dice_pool(2, sides) + bonus if face == 20 else d(sides) + bonus if face >= need else 0)

def trade(state, dealt, taken):
    a, b = state
    return (a, 0) if dealt >= b else (max(0, a - taken), b - dealt)

end = repeat_until((${ours}, ${theirs}), trade, lambda state: 0 in state, rolls=[attack(7, 8, 3), attack(10, 10, 2)])
output(roll_map(end, lambda state: state[0] - state[1]))`;
}

/** Each face of Genesys's dice as its net successes and advantages, for Icepool. */
const GENESYS_NETS = [
  "(12, [(0, 0), (1, 3)] + [(1, 0), (2, 0), (0, 2)] * 2 + [(0, 1)] + [(1, 1)] * 3)",
  "(6, [(0, 0), (2, 0), (1, 1), (0, 2)] + [(1, 0), (0, 1)] * 2)",
  "(8, [(0, 0), (-1, 0)] + [(-1, 0), (-2, 0), (0, -1), (-1, -1), (0, -2)] * 2)",
  "(6, [(0, 0), (-1, 0), (-2, 0), (0, -2), (-1, -1)] + [(0, -1)] * 3)",
];

const GENESYS = `s, a, f, t = "success", "advantage", "failure", "threat"
green = die_faces({(): 1, s: 2, (s, s): 1, a: 2, (s, a): 1, (a, a): 1})
yellow = die_faces({(): 1, s: 2, (s, s): 2, a: 1, (s, a): 3, (a, a): 2, "triumph": 1})
purple = die_faces({(): 1, f: 1, (f, f): 1, t: 3, (t, t): 1, (f, t): 1})
red = die_faces({(): 1, f: 2, (f, f): 2, t: 2, (f, t): 2, (t, t): 2, "despair": 1})
pool = dice_pool(12, yellow) + dice_pool(6, green) + dice_pool(8, red) + dice_pool(6, purple)
net = pool.score({s: (1, 0), "triumph": (1, 3), f: (-1, 0), "despair": (-1, 0), a: (0, 1), t: (0, -1)})
output(roll_map(net, lambda n: n[1] if n[0] > 0 else -30))`;

const notation = (source: string, icepool: string): Workload => ({ name: source, source, icepool });

export const WORKLOADS: readonly Workload[] = [
  notation("100d6", "added(100, d(6))"),
  notation("30d100", "added(30, d(100))"),
  notation("30d8+30d12+30d20", "added(30, d(8)) + added(30, d(12)) + added(30, d(20))"),
  notation("30d6!", "added(30, d(6).explode(depth=10))"),
  notation("500d10>=7f1", "added(500, d(10).map(lambda face: (face >= 7) - (face == 1)))"),
  notation("50d20kh10", "d(20).highest(50, 10)"),
  notation("100d20kh50", "d(20).highest(100, 50)"),
  notation("30d100kh10", "d(100).highest(30, 10)"),
  notation("10d10!!(9)kh5", "d(10).explode(depth=9).highest(10, 5)"),
  notation("(4d10)d12", "(4 @ d(10)) @ d(12)"),
  {
    name: "best 8 of 24 mixed dice",
    source:
      "output((dice_pool(6, 12) + dice_pool(6, 10) + dice_pool(6, 8) + dice_pool(6, 6)).keep_highest(8))",
    icepool: "Pool([d(12), d(10), d(8), d(6)] * 6).highest(8).sum()",
  },
  {
    name: "middle 7 of 21d20",
    source: "output(middle_of(dice_pool(21, 20), 7))",
    icepool: "d(20).middle(21, 7)",
  },
  {
    name: "pool_fold: Risk, 12 a side",
    source: FOLD_RISK,
    icepool: "NetPairs()(d(6).pool(12), d(6).pool(12))",
  },
  {
    name: "pool_fold: pairs in 30d10",
    source: "output(pool_fold(dice_pool(30, 10), 0, lambda pairs, face, n: pairs + n // 2))",
    icepool: "(d(10).pool(30) // 2).size()",
  },
  {
    name: "pool_map: sorted 8d10",
    source:
      "output(pool_map(dice_pool(8, 10), lambda hand: hand[-1] - hand[0] + hand[4], sorted=True))",
    icepool: "d(10).pool(8).expand().map(lambda hand: hand[-1] - hand[0] + hand[4], star=False)",
  },
  {
    name: "roll_map: 30 attacks",
    source: MAP_FIGHT,
    icepool:
      "Die([200]).map(lambda hp, damage: max(0, hp - damage), d(20).map(lambda face: " +
      "4 @ d(6) + 4 if face == 20 else 2 @ d(6) + 4 if face >= 8 else 0), repeat=30)",
  },
  {
    name: "best 25 of 60 cards",
    source: "output(deck_of(list(range(1, 31)) * 6).draw(60).keep_highest(25))",
    icepool: "Deck(range(1, 31), times=6).deal(60).highest(25).sum()",
  },
  {
    name: "pool_fold: two hands of 13",
    source:
      "hands = deck_of(list(range(1, 14)) * 4).deal([13, 13])\n" +
      "output(pool_fold(hands, 0, lambda lead, rank, ours, theirs: lead + ours // 2 - theirs // 2))",
    icepool: "PairLead()(Deck(range(1, 14), times=4).deal((13, 13)))",
  },
  {
    name: "repeat_until: tug of war",
    source:
      "output(repeat_until(30, lambda at, move: at + move, lambda at: at <= 0 or at >= 100, rolls=d6 - d6))",
    icepool: "tug_of_war()",
  },
  { name: "repeat_until: duel", source: duel(22, 26), icepool: "duel(22, 26)" },
  { name: "32 symbol dice", source: GENESYS, icepool: `symbols(${GENESYS_NETS.join(", ")})` },
  {
    name: "reroll the lowest 8 of 24d10",
    source: "output(dice_pool(24, 10).reroll_lowest(8, on=..5))",
    icepool: "reroll_lowest()",
  },
];
