import fc from "fast-check";
import { Fraction } from "../../src/engine/odds/numbers/fraction.js";
import type { Accuracy, Output } from "../../src/engine/report/report.js";
import {
  attack,
  dice,
  exact,
  exploding,
  ratio,
  report,
  roll,
  sampled,
  upTo,
  version,
  weighted,
} from "./reports.js";

export const titles = fc.oneof(
  fc.constantFrom(
    "Hit",
    "",
    "Hit (dc = 18)",
    "Hit (original)",
    "Урон 🎲 日本語",
    "=1+1",
    "a\u001b[2J\u202eb",
  ),
  fc.lorem({ maxCount: 4 }),
  fc.lorem({ maxCount: 60 }),
  fc.integer({ min: 1, max: 300 }).map((length) => "W".repeat(length)),
  fc.string({
    unit: fc.constantFrom("*", "_", "`", '"', ",", ";", "-", "\n", " ", "é", "😀", "語"),
  }),
);

const weights = fc.oneof(fc.bigInt(1n, 20n), fc.bigInt(1n, 10n ** 400n));
const totals = fc.oneof(fc.integer({ min: -30, max: 30 }), fc.integer(), fc.maxSafeInteger());
const weightedTotals = (values: fc.Arbitrary<number>, maxLength: number) =>
  fc
    .uniqueArray(fc.tuple(values, weights), {
      minLength: 1,
      maxLength,
      size: "max",
      selector: ([v]) => v,
    })
    .map((pairs) => weighted(pairs.toSorted(([a], [b]) => a - b)));

export const distributions = fc.oneof(
  fc
    .tuple(
      fc.integer({ min: 1, max: 12 }),
      fc.integer({ min: 1, max: 30 }),
      fc.oneof(fc.constant(0), fc.integer()),
    )
    .map(([count, sides, bonus]) => dice(count, sides, bonus)),
  fc
    .tuple(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 2, max: 10 }))
    .map(([n, s]) => exploding(n, s, 5)),
  fc
    .tuple(fc.integer({ min: 1, max: 19 }), fc.integer({ min: 1, max: 20 }), fc.nat(30))
    .map(([misses, count, bonus]) => attack(misses, dice(count, 6, bonus))),
  weightedTotals(totals, 5),
  weightedTotals(totals, 90),
  weightedTotals(fc.integer({ min: -40, max: 40 }), 40),
);

const accuracies = fc.constantFrom<Accuracy>(exact, exact, sampled, {
  ...exact,
  remaining: ratio(1, 216),
});
const chances = fc.oneof(
  fc.constantFrom(Fraction.ZERO, Fraction.ONE),
  fc.tuple(weights, weights).map(([a, b]) => ratio(a, a + b)),
);
const numbers = fc
  .tuple(weights, weights, fc.boolean())
  .map(([a, b, below]) => ratio(below ? -a : a, b));
const rolls = fc
  .tuple(titles, distributions, accuracies)
  .map(([title, d, accuracy]) => roll(title, d, accuracy));

const tests = fc.tuple(rolls, fc.nat()).map(([tested, place]): Output[] => {
  const { support } = tested.distribution;
  const marked = (value: number) => value >= (support[place % (support.length + 1)] ?? Infinity);
  const chance = tested.distribution.matching(marked);
  const testedRoll = { ...tested, marked };
  return [{ kind: "chance", title: tested.title, chance, testedRoll, ...exact }, testedRoll];
});

const comparisons = fc
  .tuple(
    titles,
    fc.oneof(fc.tuple(rolls, rolls), fc.array(rolls, { minLength: 1, maxLength: 10 })),
    chances,
    chances,
    fc.boolean(),
  )
  .map(([title, rivals, tie, share, isContest]): Output[] => {
    const higher = Fraction.ONE.minus(tie).times(share);
    const lower = Fraction.ONE.minus(tie).minus(higher);
    const versus = rivals.length === 2 ? { higher, tie, lower } : null;
    return [{ kind: "comparison", title, rolls: rivals, versus, isContest, ...exact }];
  });

const toShares = (ways: bigint[]) =>
  ways.map((way) =>
    ratio(
      way,
      ways.reduce((a, b) => a + b),
    ),
  );

/** One to seven neighbours with the same labels. */
const setsOfRows = (kind: "outcomes" | "table", maxLength: number) =>
  fc.array(titles, { minLength: 1, maxLength, size: "max" }).chain((labels) => {
    const each = <T>(values: fc.Arbitrary<T>) => fc.tuple(...labels.map(() => values));
    const shares = each(weights).map(toShares);
    const values = kind === "outcomes" ? shares : fc.oneof(each(chances), each(numbers));
    const set = fc.tuple(titles, values, accuracies).map(([title, row, accuracy]): Output => ({
      kind,
      title,
      rows: labels.map((label, i) => [label, row[i]]),
      unit: row.every((value) => value.numerator >= 0n && value.compare(Fraction.ONE) <= 0)
        ? "chance"
        : "number",
      ...accuracy,
    }));
    return fc.array(set, { minLength: 1, maxLength: 7 });
  });

const figures = fc.array(
  fc.oneof(
    fc
      .tuple(titles, chances, accuracies)
      .map(([title, chance, a]): Output => ({ kind: "chance", title, chance, ...a })),
    fc
      .tuple(titles, numbers, accuracies)
      .map(([title, value, a]): Output => ({ kind: "number", title, value, ...a })),
  ),
  { minLength: 1, maxLength: 11 },
);

const counts = fc.constantFrom(1, 2, 3, 5, 12, 25, 60);
const axes = fc.oneof(
  fc
    .tuple(totals, counts)
    .map(([first, count]) => upTo(1, count).map((n) => String((first % 1e12) + n))),
  fc.uniqueArray(totals.map(String), { minLength: 1, maxLength: 14 }),
  fc.array(titles, { minLength: 1, maxLength: 25 }),
);

/** A sweep of any kind, sometimes with its original after it. */
export const sweeps = fc
  .record({
    title: titles,
    parameter: titles,
    values: axes,
    names: fc.array(titles, { minLength: 1, maxLength: 9 }),
    linesAre: fc.constantFrom("figures", "outcomes", "rivals", "values"),
    kind: fc.constantFrom("chance", "mean", "number"),
    accuracy: accuracies,
    isChanged: fc.boolean(),
  })
  .chain(({ names, kind, accuracy, isChanged, ...fields }) => {
    const { values, linesAre } = fields;
    const ordinary = fc.integer({ min: -200, max: 4000 }).map((top) => ratio(top, 100));
    const unit = linesAre === "outcomes" || kind === "chance" ? "chance" : "number";
    const each = <T>(items: fc.Arbitrary<T>) => fc.tuple(...names.map(() => items));
    const figures = { chance: chances, mean: ordinary, number: numbers }[kind];
    const column = linesAre === "outcomes" ? each(weights).map(toShares) : each(figures);
    const sweep = fc.tuple(...values.map(() => column)).map((columns): Output => ({
      kind: "series",
      ...fields,
      unit,
      areMeans: unit === "number" && kind === "mean",
      lines: names.map((title, line) => ({ title, points: columns.map((at) => at[line]) })),
      lineParameter: linesAre === "values" ? "need" : undefined,
      ...accuracy,
    }));
    if (!isChanged) return sweep.map((one) => [one]);
    return fc.tuple(sweep, sweep).map(([a, b]) => [version(a, "n = 2"), version(b, "original")]);
  });

/** What one loop, or two nested ones, would output. */
export const loops = fc
  .tuple(titles, fc.constantFrom(4, 8, 13, 45), fc.constantFrom(1, 1, 3, 8), fc.nat(3), fc.nat(8))
  .map(([title, count, inner, kind, sides]) =>
    upTo(1, Math.ceil(count / Math.sqrt(inner))).flatMap((n) =>
      upTo(1, Math.min(inner, n + 2)).map((k): Output => {
        const name = `${n} and ${k} ${title}`;
        const pool = dice(n, sides + 1, k);
        const chance = pool.atLeast(2 * k + 4);
        const rows = [["Miss", Fraction.ONE.minus(chance)] as const, ["Hit", chance] as const];
        const made: Output[] = [
          roll(name, pool),
          roll(name, attack(k + 4, pool)),
          { kind: "chance", title: name, chance, ...exact },
          { kind: "outcomes", title: name, rows, unit: "chance", ...exact },
        ];
        return made[kind];
      }),
    ),
  );

const neighbours = fc.oneof(
  fc.array(rolls, { minLength: 1, maxLength: 6 }),
  fc.tuple(rolls, figures).map(([first, others]) => [first, ...others.slice(0, 3)]),
  tests,
  comparisons,
  setsOfRows("outcomes", 5),
  setsOfRows("table", 3),
  setsOfRows("table", 14),
  figures,
  sweeps,
  loops,
);

export const reports = fc
  .tuple(
    fc.array(neighbours, { minLength: 1, maxLength: 2 }),
    fc.option(titles),
    fc.array(titles),
    fc.nat(2),
  )
  .map(([groups, reading, notes, warned]) =>
    report(groups.flat(), { reading, notes, warnings: notes.slice(0, warned) }),
  );
