import fc from "fast-check";
import { Fraction } from "../../src/engine/odds/numbers/fraction.js";
import type { Accuracy, Output } from "../../src/engine/report/report.js";
import { dice, exact, exploding, ratio, report, roll, sampled, weighted } from "./reports.js";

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
  return [
    { kind: "chance", title: tested.title, chance, ...exact },
    { ...tested, marked },
  ];
});

const comparisons = fc
  .tuple(
    titles,
    fc.oneof(fc.tuple(rolls, rolls), fc.array(rolls, { minLength: 1, maxLength: 10 })),
    chances,
    chances,
  )
  .map(([title, rivals, tie, share]): Output[] => {
    const higher = Fraction.ONE.minus(tie).times(share);
    const lower = Fraction.ONE.minus(tie).minus(higher);
    const versus = rivals.length === 2 ? { higher, tie, lower } : null;
    return [{ kind: "comparison", title, rolls: rivals, versus, ...exact }];
  });

/** One to four neighbours with the same labels. */
const setsOfRows = (kind: "outcomes" | "table", maxLength: number) =>
  fc.array(titles, { minLength: 1, maxLength, size: "max" }).chain((labels) => {
    const each = <T>(values: fc.Arbitrary<T>) => fc.tuple(...labels.map(() => values));
    const shares = each(weights).map((ways) =>
      ways.map((w) =>
        ratio(
          w,
          ways.reduce((a, b) => a + b),
        ),
      ),
    );
    const values = kind === "outcomes" ? shares : fc.oneof(each(chances), each(numbers));
    const set = fc.tuple(titles, values, accuracies).map(([title, row, accuracy]): Output => ({
      kind,
      title,
      rows: labels.map((label, i) => [label, row[i]]),
      ...accuracy,
    }));
    return fc.array(set, { minLength: 1, maxLength: 4 });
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

const neighbours = fc.oneof(
  rolls.map((one): Output[] => [one]),
  tests,
  comparisons,
  setsOfRows("outcomes", 5),
  setsOfRows("table", 3),
  setsOfRows("table", 14),
  figures,
);

export const reports = fc
  .tuple(fc.array(neighbours, { minLength: 1, maxLength: 2 }), fc.option(titles), fc.array(titles))
  .map(([groups, reading, notes]) => report(groups.flat(), { reading, notes }));
