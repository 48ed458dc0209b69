import { DEFAULT_LIMITS } from "../../common/limits.js";
import { Budget } from "../../common/budget.js";
import type { EvaluateOptions } from "../languages/options.js";
import { readProgram, runProgram } from "./program.js";
import type { Report } from "../report/report.js";

/**
 * Works out the odds of chat notation or a `.dice` script. Synchronous and pure.
 * @throws DiceError if the input is refused.
 */
export function evaluate(text: string, options: EvaluateOptions = {}): Report {
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  return runProgram(readProgram(text, limits), options, new Budget(limits));
}
