// A function that reaches too much data is neither remembered nor batched. So a script whose
// functions mention `ballast` has a plain twin: the same script, with a long list by that name.
import { expect } from "vitest";
import { Budget } from "../../src/common/budget.js";
import { DiceError, orRefusal } from "../../src/common/errors.js";
import { DEFAULT_LIMITS } from "../../src/common/limits.js";
import { answer } from "../../src/engine/questions/answer.js";
import { evaluate, toJson } from "../../src/index.js";

export const quick = (script: string) => `ballast = [0] * 0   \n${script}`;
export const plain = (script: string) => `ballast = [0] * 1000\n${script}`;

export function workOf(source: string): number {
  const budget = new Budget();
  answer({ source }, DEFAULT_LIMITS, budget);
  return DEFAULT_LIMITS.work - budget.available;
}

function outcomeOf(source: string) {
  const report = orRefusal(() => evaluate(source));
  return report instanceof DiceError ? { refusal: report.message } : { report: toJson(report) };
}

export function expectSameAsPlain(script: string): void {
  expect(toJson(evaluate(quick(script)))).toEqual(toJson(evaluate(plain(script))));
}

/** The same for a script that may be refused. Returns whether it was answered. */
export function expectSameOutcome(script: string): boolean {
  const expected = outcomeOf(plain(script));
  expect(outcomeOf(quick(script))).toEqual(expected);
  return "report" in expected;
}
