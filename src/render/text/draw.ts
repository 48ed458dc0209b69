// One result of an output, drawn from its exact chances, with how lucky it was.
import { randomBytes } from "node:crypto";
import { Fraction } from "../../engine/odds/numbers/fraction.js";
import { bitLength, lcm } from "../../engine/odds/numbers/integers.js";
import type {
  ChanceOutput,
  ComparisonOutput,
  Output,
  RollOutput,
  RowsOutput,
} from "../../engine/report/report.js";
import { rowFigures } from "../findings/figures.js";
import type { AnswerSummary } from "../findings/summary.js";
import { formatChance, formatPercent } from "../format/chances.js";
import { formatWhole } from "../format/numbers.js";

/** Picks a whole number from 0 up to, but not including, the bound. */
export type RandomBelow = (bound: bigint) => bigint;

/** Draws just enough random bits, and again if they overshoot: a remainder would favour low values. */
export function pickAtRandom(bound: bigint): bigint {
  const bits = bitLength(bound);
  for (;;) {
    const drawn = BigInt(`0x${randomBytes(Math.ceil(bits / 8)).toString("hex")}`);
    const candidate = BigInt.asUintN(bits, drawn);
    if (candidate < bound) return candidate;
  }
}

/** Null for an output that is not left to chance. A comparison must be of two rivals. */
export function drawResult(output: Output, pick: RandomBelow): AnswerSummary | null {
  switch (output.kind) {
    case "roll":
      return rollTotal(output, null, pick);
    case "chance":
      return output.testedRoll
        ? rollTotal(output.testedRoll, output, pick)
        : rollChance(output, pick);
    case "comparison":
      return rollRivals(output, pick);
    case "outcomes":
      return rollOutcome(output, pick);
    case "number":
    case "table":
    case "series":
      return null;
  }
}

interface Draw {
  readonly index: number;
  readonly below: Fraction;
  readonly above: Fraction;
}

function draw(weights: readonly bigint[], total: bigint, pick: RandomBelow): Draw {
  const ticket = pick(total);
  let upTo = 0n;
  const index = weights.findIndex((weight) => (upTo += weight) > ticket);
  return {
    index,
    below: new Fraction(upTo - weights[index]!, total),
    above: new Fraction(total - upTo, total),
  };
}

function drawTotal(roll: RollOutput, pick: RandomBelow): { total: number; luck: string } {
  const { support, ways, total } = roll.distribution;
  const { index, below, above } = draw(ways, total, pick);
  return { total: support[index]!, luck: describeLuck(below, above) };
}

/** It says high or low, not good or bad: in many games low is what a player hopes for. */
export function describeLuck(below: Fraction, above: Fraction): string {
  const [under, over] = [formatPercent(below, 1), formatPercent(above, 1)];
  if (below.isZero() && above.isZero()) return "It could be nothing else.";
  if (above.isZero()) return `Top of the range: higher than ${under} of rolls.`;
  if (below.isZero()) return `Bottom of the range: lower than ${over} of rolls.`;
  const lean = below.toNumber() - above.toNumber();
  const strength = Math.abs(lean) >= 0.8 ? "very " : "";
  const verdict = Math.abs(lean) < 0.4 ? "middling" : `${strength}${lean > 0 ? "high" : "low"}`;
  return `A ${verdict} roll: higher than ${under} of rolls, lower than ${over}.`;
}

function rollTotal(roll: RollOutput, test: ChanceOutput | null, pick: RandomBelow): AnswerSummary {
  const { total, luck } = drawTotal(roll, pick);
  if (!test) return { headline: `${roll.title}: rolled ${formatWhole(total)}`, parts: [luck] };
  const passed = roll.marked?.(total) ?? false;
  return {
    headline: `${test.title}: rolled ${formatWhole(total)}, ${passed ? "a success" : "a failure"}`,
    parts: [`${oddsOf(test, passed)} ${luck}`],
  };
}

function rollChance(test: ChanceOutput, pick: RandomBelow): AnswerSummary {
  const passed = pick(test.chance.denominator) < test.chance.numerator;
  return { headline: `${test.title}: ${passed ? "yes" : "no"}`, parts: [oddsOf(test, passed)] };
}

function oddsOf(test: ChanceOutput, passed: boolean): string {
  const chance = passed ? test.chance : Fraction.ONE.minus(test.chance);
  return `The chance of that was ${formatChance(chance, test)}.`;
}

function rollRivals({ title, rolls }: ComparisonOutput, pick: RandomBelow): AnswerSummary {
  const draws = rolls.map((roll) => ({ name: roll.title, ...drawTotal(roll, pick) }));
  const totals = draws.map(({ total }) => formatWhole(total)).join(" against ");
  const [best, second] = draws.toSorted((a, b) => b.total - a.total);
  const verdict = best?.total === second?.total ? "a tie" : `${best?.name} is higher`;
  return {
    headline: `${title}: rolled ${totals}, ${verdict}`,
    parts: draws.map(({ name, total, luck }) => `${name}: ${formatWhole(total)}. ${luck}`),
  };
}

function rollOutcome(set: RowsOutput, pick: RandomBelow): AnswerSummary {
  const total = set.rows.reduce((common, [, chance]) => lcm(common, chance.denominator), 1n);
  const weights = set.rows.map(([, chance]) => chance.numerator * (total / chance.denominator));
  const { index, below, above } = draw(weights, total, pick);
  const { label, text } = rowFigures(set, "exactly")[index]!;
  const others = `${formatPercent(above, 1)} of rolls do better and ${formatPercent(below, 1)} worse`;
  return {
    headline: `${set.title}: ${label}`,
    parts: [`The chance of that was ${text}; ${others}.`],
  };
}
