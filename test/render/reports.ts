// Reports built by hand, so that these tests depend on no language.
import { add } from "../../src/engine/odds/distributions/arithmetic.js";
import { Budget } from "../../src/common/budget.js";
import { uniform } from "../../src/engine/odds/sources/dice.js";
import { Distribution } from "../../src/engine/odds/distributions/distribution.js";
import { explode } from "../../src/engine/odds/mechanics/explosion.js";
import { Fraction } from "../../src/engine/odds/numbers/fraction.js";
import { sumOf } from "../../src/engine/odds/distributions/sums.js";
import { versus } from "../../src/engine/odds/distributions/versus.js";
import type { Accuracy, Output, Report, RollOutput } from "../../src/engine/report/report.js";

export const exact: Accuracy = { remaining: Fraction.ZERO, estimate: null };
export const sampled: Accuracy = {
  remaining: Fraction.ZERO,
  estimate: { reason: "too-large", samples: 10_000, seed: 0, margin: 0.0098 },
};

export const ratio = (top: number | bigint, bottom: number | bigint = 1) =>
  new Fraction(BigInt(top), BigInt(bottom));

export const dice = (count: number, sides: number, bonus = 0) => {
  const budget = new Budget();
  const sum = sumOf(uniform(1, sides, budget), count, budget);
  return bonus === 0 ? sum : add(sum, uniform(bonus, bonus, budget), budget);
};

export const exploding = (count: number, sides: number, depth: number) => {
  const budget = new Budget();
  const die = uniform(1, sides, budget);
  const triggers = (face: number) => face === sides;
  return sumOf(explode({ first: die, added: die, triggers, depth }, budget), count, budget);
};

export const weighted = (weights: [number, number | bigint][]) => {
  const ways = weights.map(([, weight]) => BigInt(weight));
  const total = ways.reduce((sum, weight) => sum + weight);
  return new Distribution(
    weights.map(([value]) => value),
    ways,
    total,
  );
};

export const roll = (title: string, distribution: Distribution, more = {}): RollOutput => ({
  kind: "roll",
  title,
  distribution,
  remaining: distribution.remaining,
  estimate: null,
  ...more,
});

export const chance = (title: string, value: Fraction, accuracy = exact): Output => ({
  kind: "chance",
  title,
  chance: value,
  ...accuracy,
});

export const number = (title: string, value: Fraction): Output => ({
  kind: "number",
  title,
  value,
  ...exact,
});

export const rows = (
  kind: "outcomes" | "table",
  title: string,
  entries: [string, Fraction][],
): Output => ({ kind, title, rows: entries, ...exact });

export const atLeast = (title: string, distribution: Distribution, target: number): Output[] => [
  chance(`${title} >= ${target}`, distribution.atLeast(target), {
    ...exact,
    remaining: distribution.remaining,
  }),
  roll(title, distribution, { marked: (value: number) => value >= target }),
];

export const comparison = (title: string, rolls: RollOutput[]): Output => ({
  kind: "comparison",
  title,
  rolls,
  versus:
    rolls.length === 2 ? versus(rolls[0].distribution, rolls[1].distribution, new Budget()) : null,
  ...exact,
});

export const report = (outputs: Output[], more: Partial<Report> = {}): Report => ({
  language: "script",
  reading: null,
  notes: [],
  outputs,
  ...more,
});
