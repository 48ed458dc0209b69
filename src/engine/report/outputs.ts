// Makes the outputs that every language has: a roll, the chance of a test, and a comparison.
import type { Budget } from "../../common/budget.js";
import { compare } from "../odds/distributions/arithmetic.js";
import type { Distribution, Estimate } from "../odds/distributions/distribution.js";
import { relates, type Relation } from "../odds/distributions/operators.js";
import { cutAmong } from "../odds/distributions/remaining.js";
import { versusFrom } from "../odds/distributions/versus.js";
import type { Cut } from "../odds/numbers/cut.js";
import type { Accuracy, ChanceOutput, ComparisonOutput, RollOutput } from "./report.js";

/** `5 < d6` tests the die as `d6 > 5` does. */
export const MIRRORED: Readonly<Record<Relation, Relation>> = {
  "=": "=",
  "!=": "!=",
  "<": ">",
  "<=": ">=",
  ">": "<",
  ">=": "<=",
};

/** How far figures that come from this roll, or from a roll with this cut, can be trusted. */
export function accuracyOf(roll: { remaining: Cut; estimate?: Estimate | null }): Accuracy {
  const { remaining, estimate = null } = roll;
  return { remaining, remainingBeforeFilter: remaining.isBeforeFilter ?? false, estimate };
}

export function rollOutput(title: string, distribution: Distribution): RollOutput {
  return { kind: "roll", title, distribution, ...accuracyOf(distribution) };
}

/** The chance that the roll gives a value that passes. */
export function chanceOutput(
  title: string,
  roll: Distribution,
  passes: (value: number) => boolean,
): ChanceOutput {
  return { kind: "chance", title, chance: roll.matching(passes), ...accuracyOf(roll) };
}

/**
 * The roll of -1, 0 or 1, as the first of two independent rolls is below, level with or above the
 * second. If they are estimates it is one too, and their margins add up.
 */
export function signOf(first: Distribution, second: Distribution, budget: Budget): Distribution {
  const [a, b] = [first.estimate, second.estimate];
  const estimate =
    a && b
      ? { ...a, samples: Math.min(a.samples, b.samples), margin: a.margin + b.margin }
      : (a ?? b);
  return compare(first, second, budget).withEstimate(estimate);
}

/**
 * A test's chance, and after it the roll that was tested. `target` is what that roll was held
 * against: if it never varies, the totals that pass are marked. Pass null if the two share dice.
 */
export function withTestedRoll(
  chance: ChanceOutput,
  roll: RollOutput,
  relation: Relation,
  target: Distribution | null,
): [ChanceOutput, RollOutput] {
  if (target === null || target.support.length > 1) return [chance, roll];
  const bound = target.minimum();
  const testedRoll = { ...roll, marked: (value: number) => relates(value, relation, bound) };
  return [{ ...chance, testedRoll }, testedRoll];
}

/**
 * Rolls on one chart. With `sign`, which is that of the first against the second as `signOf`
 * gives it, the output also says how often each is higher.
 */
export function comparisonOutput(
  title: string,
  rolls: readonly RollOutput[],
  sign: Distribution | null,
  budget: Budget,
): ComparisonOutput {
  const accuracy = sign ? accuracyOf(sign) : sideBySideAccuracy(rolls, budget);
  return { kind: "comparison", title, rolls, versus: sign && versusFrom(sign), ...accuracy };
}

function sideBySideAccuracy(rolls: readonly RollOutput[], budget: Budget): Accuracy {
  return accuracyOf({
    remaining: cutAmong(rolls, budget),
    estimate: widestEstimate(rolls),
  });
}

/** Separate figures on one chart are as doubtful as the most doubtful of them. */
export function worstAccuracy(figures: readonly Accuracy[]): Accuracy {
  const { remaining } = figures.reduce((a, b) => (b.remaining.compare(a.remaining) > 0 ? b : a));
  return {
    remaining,
    remainingBeforeFilter: figures.some((each) => each.remainingBeforeFilter),
    estimate: widestEstimate(figures),
  };
}

function widestEstimate(figures: readonly Accuracy[]): Estimate | null {
  const estimates = figures.flatMap(({ estimate }) => estimate ?? []);
  return estimates.toSorted((a, b) => b.margin - a.margin)[0] ?? null;
}
