import { DEFAULT_LIMITS } from "../../common/limits.js";
import type { EvaluateOptions } from "../languages/options.js";
import type { Report } from "../report/report.js";
import { answer } from "./answer.js";

/**
 * Works out the odds of anything that can be asked in chat: notation, words, a preset call, a
 * `.dice` script or an AnyDice program. Synchronous and pure.
 * @throws DiceError if the input is refused.
 */
export function evaluate(text: string, options: EvaluateOptions = {}): Report {
  const { limits, language, followUps, ...others } = options;
  const question = { source: text, language, followUps, options: others };
  return answer(question, { ...DEFAULT_LIMITS, ...limits }).report;
}
