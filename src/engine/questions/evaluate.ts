import { Budget } from "../../common/budget.js";
import { DEFAULT_LIMITS } from "../../common/limits.js";
import type { EvaluateOptions } from "../languages/options.js";
import type { Report } from "../report/report.js";
import { reportOn } from "./answer.js";
import { SubjectReader } from "./reader.js";

/**
 * Works out the odds of anything that can be asked in chat: notation, words, a preset call, a
 * `.dice` script or an AnyDice program. Synchronous and pure.
 * @throws DiceError if the input is refused.
 */
export function evaluate(text: string, options: EvaluateOptions = {}): Report {
  const { limits: own, language, followUps, ...others } = options;
  const limits = own ? { ...DEFAULT_LIMITS, ...own } : DEFAULT_LIMITS;
  const question = { source: text, language, followUps, options: others };
  return reportOn(new SubjectReader(question, limits).read(), new Budget(limits));
}
