// Reports built by hand, so that these tests depend on no language.
import { add } from "../../src/engine/odds/distributions/arithmetic.js";
import { Budget } from "../../src/common/budget.js";
import { uniform } from "../../src/engine/odds/sources/dice.js";
import { Distribution } from "../../src/engine/odds/distributions/distribution.js";
import { explode } from "../../src/engine/odds/mechanics/explosion.js";
import { Fraction } from "../../src/engine/odds/numbers/fraction.js";
import { sumOf } from "../../src/engine/odds/distributions/sums.js";
import { versus } from "../../src/engine/odds/distributions/versus.js";
import type {
  Accuracy,
  Output,
  Report,
  RollOutput,
  SeriesOutput,
  Unit,
} from "../../src/engine/report/report.js";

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
  unit: Unit = "chance",
): Output => ({ kind, title, rows: entries, unit, ...exact });

export const atLeast = (title: string, distribution: Distribution, target: number): Output[] => {
  const testedRoll = roll(title, distribution, { marked: (value: number) => value >= target });
  const { remaining } = distribution;
  const test = { title: `${title} >= ${target}`, chance: distribution.atLeast(target) };
  return [{ kind: "chance", ...test, testedRoll, ...exact, remaining }, testedRoll];
};

/** A damage roll that is 0 on so many faces of a d20. */
export const attack = (misses: number, damage: Distribution) =>
  weighted([
    [0, BigInt(misses) * damage.total],
    ...[...damage.weights].map(([value, ways]): [number, bigint] => [
      value,
      ways * BigInt(20 - misses),
    ]),
  ]);

/** The output as one version of a question. */
export const version = <T extends Output>(output: T, label: string): T => ({
  ...output,
  title: `${output.title} (${label})`,
  variant: { of: output.title, label, isOriginal: label === "original" },
});

export const upTo = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** Each line is a name and its figure at a value. */
export const series = (
  title: string,
  values: number[],
  lines: Record<string, (value: number) => Fraction>,
  more: Partial<SeriesOutput> = {},
): SeriesOutput => ({
  kind: "series",
  title,
  parameter: "ac",
  values: values.map(String),
  unit: "chance",
  lines: Object.entries(lines).map(([name, at]) => ({ title: name, points: values.map(at) })),
  linesAre: "figures",
  ...exact,
  ...more,
});

/** The chance that a d20 and a bonus meet an armour class, within the range of the die. */
export const toHit = (bonus: number) => (ac: number) =>
  ratio(Math.min(20, Math.max(0, 21 + bonus - ac)), 20);

export const comparison = (title: string, rolls: RollOutput[], isContest = true): Output => ({
  kind: "comparison",
  isContest,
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
