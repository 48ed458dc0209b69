import { evaluateNotation, readNotation } from "../../../../src/engine/languages/notation/index.js";
import { Budget } from "../../../../src/common/budget.js";
import { DiceError } from "../../../../src/common/errors.js";
import { cleanNotation } from "../../../../src/grammar/notation/clean.js";
import { parseNotation } from "../../../../src/grammar/notation/parse.js";
import { DEFAULT_LIMITS } from "../../../../src/common/limits.js";

export const sourceOf = (text) => cleanNotation(text, DEFAULT_LIMITS);
export const parse = (text) => parseNotation(sourceOf(text));

export function report(text, options = {}) {
  const budget = new Budget({ ...DEFAULT_LIMITS, ...options.limits });
  return evaluateNotation(readNotation(text, budget.limits), options, budget);
}

/** The distribution of the last output. */
export const rollOf = (text, options) => report(text, options).outputs.at(-1).distribution;

export const chanceOf = (text, options) => report(text, options).outputs[0].chance.toString();

/** Each value with its chance in lowest terms, and the chance of a cut. */
export const chancesOf = (roll) => ({
  chances: roll.outcomes().map(({ value, probability }) => [value, probability.toString()]),
  remaining: roll.remaining.toString(),
});

export function refusalOf(text, options) {
  try {
    report(text, options);
  } catch (error) {
    if (error instanceof DiceError) return error;
    throw error;
  }
  throw new Error(`${text} was answered`);
}
