// Whether work units track time. A unit should take about 10 ns, whatever the work is.
import { Budget } from "../dist/common/budget.js";
import { DEFAULT_LIMITS } from "../dist/common/limits.js";
import { answer } from "../dist/engine/questions/answer.js";
import { bestOf, figure, printTable } from "./measure.js";
import { duel } from "./workloads.js";

const ROUNDS = `state = (0, 0)
for _ in range(25):
    state = roll_map([state, d6, d6], lambda s, a, b: ((s[0] + a) % 40, (s[1] + b) % 40))
state.support_size()`;

const KINDS: readonly [kind: string, source: string][] = [
  ["Plain sum", "600d100"],
  ["Weighted sum", "300d6!"],
  ["Long product", "150d20ro1+150d30ro1"],
  ["Every pair", "d700*d700"],
  ["Keeping plain dice", "300d20kh200"],
  ["Keeping weighted dice", "60d20ro1kh30"],
  [
    "Keeping mixed dice",
    "(dice_pool(20, 20) + 20d12.keep(1..) + 20d8.keep(1..)).keep_highest(20).mean()",
  ],
  ["Middle dice", "middle_of(dice_pool(90, 20), 30).mean()"],
  ["One rank", "order_stat(dice_pool(200, 300), 100).mean()"],
  ["Deep explosion", "explode(d20, max_depth=200, on=18..).mean()"],
  ["Rolled count", "(d100)d100"],
  ["Rolls to a target", "rolls_to_reach(3d6, 2000, max_rolls=300).mean()"],
  ["Success pool", 'success_pool(12, 6, "ones_cancel").mean()'],
  ["Face patterns", "dice_pool(120, 20).p_straight(10)"],
  ["pool_fold", "pool_fold(dice_pool(80, 12), 0, lambda s, face, n: s + n // 2).mean()"],
  [
    "pool_fold, two pools",
    "pool_fold([9d6, 9d6], (0, 0), lambda s, face, a, b: (s[0] + a * face, s[1] + b % 2)).support_size()",
  ],
  [
    "pool_fold by faces",
    "pool_fold(dice_pool(40, 12), (0, 0), lambda s, face, n: (s[0] + n * face, max(s[1], n))).support_size()",
  ],
  ["pool_map", "pool_map(dice_pool(7, 6), lambda f: f[0] - f[-1]).mean()"],
  ["Sorted pool_map", "pool_map(dice_pool(12, 10), lambda f: f[5], sorted=True).mean()"],
  ["Sorted mixed dice", "pool_map(4d12 + 4d10 + 2d6, lambda f: f[5], sorted=True).mean()"],
  ["roll_map", "roll_map([d100, d100, d100], lambda a, b, c: a + b - c).mean()"],
  [
    "Batches that branch",
    "pool_map([7d6, 7d6], lambda f, g: sum([a - b if a > b else -1 for a, b in zip(f, g)]), sorted=True).mean()",
  ],
  [
    "Batches that part",
    "pool_map(8d10, lambda f: sum([a for a in f if a % 2][:3]), sorted=True).mean()",
  ],
  ["Batches by value", "roll_map([d1000, d500], lambda a, b: (a + b) // 3 % (b + 1)).mean()"],
  ["Calls one by one", "pool_map(9d10, lambda f: len(set(f)), sorted=True).mean()"],
  ["Remembered rounds", ROUNDS],
  [
    "Remembered rolls",
    "roll_map([d300, d100], lambda a, b: dice_pool(a % 5, 6).count(5..) + b % 4).mean()",
  ],
  [
    "Remembered results",
    "roll_map([d300, d100], lambda a, b: roll_map(d20, lambda c: c + b % 4)).mean()",
  ],
  ["Keeping cards", "deck_of(list(range(1, 41)) * 8).draw(100).keep_highest(40).mean()"],
  [
    "Hands of cards",
    "pool_map(deck_of(list(range(13)) * 4).draw(8), lambda f: f[3], sorted=True).mean()",
  ],
  [
    "A deal",
    "pool_fold(deck_of(list(range(13)) * 4).deal([9, 9, 9]), 0, lambda s, _, a, b, c: s + a // 2).mean()",
  ],
  ["A process without loops", duel(44, 59)],
  [
    "A process with loops",
    "repeat_until(150, lambda at, move: at + move, lambda at: at <= 0 or at >= 400, rolls=d10 - d10).mean()",
  ],
  ["Rerolling the lowest", "dice_pool(50, 10).reroll_lowest(15).mean()"],
  [
    "Rerolling by hands",
    "8d8.reroll_except(lambda hand: [face for face in hand if face > 4], times=2).mean()",
  ],
  ["Tuples", "dice_pool(100, die_faces([(0, 0), (0, 1), (1, 0)])).sum().support_size()"],
  ["Small rolls", "sum([(2d6 + n).p_ge(7) for n in range(20000)])"],
  ["Script loop", "n = 0\nfor i in range(3000000):\n    n += i % 7\nn"],
  [
    "Script calls",
    "h = [1, 2, 2, 5, 6]\nsum([max(h) + h.count(i % 6) + len(h[1:]) + abs(i) for i in range(300000)])",
  ],
  ["Script data", "len({str(i): [i] * 3 for i in range(200000)})"],
  ["Notation by hands", "9d10g15"],
  ["Sampling", "200d20!kh100"],
];

export async function calibration(): Promise<void> {
  const rows: string[][] = [];
  for (const [kind, source] of KINDS) {
    let units = 0;
    const ms = await bestOf(3, () => {
      const budget = new Budget();
      answer({ source }, DEFAULT_LIMITS, budget);
      units = DEFAULT_LIMITS.work - budget.available;
    });
    rows.push([kind, figure(ms), figure((ms * 1e6) / units)]);
  }
  printTable("Work units", ["Kind of work", "ms", "ns for a unit"], rows);
}
