export { evaluate } from "./engine/questions/evaluate.js";
export type { Distribution, Estimate, Outcome } from "./engine/odds/distributions/distribution.js";
export { Fraction } from "./engine/odds/numbers/fraction.js";
export type { RoundingMode } from "./engine/odds/numbers/rounding.js";
export type { EvaluateOptions } from "./engine/languages/options.js";
export type {
  ChanceOutput,
  ComparisonOutput,
  NumberOutput,
  Output,
  Report,
  RollOutput,
  RowsOutput,
  SeriesOutput,
  Versus,
} from "./engine/report/report.js";
export { DiceError, type DiceErrorCode, type DiceErrorKind } from "./common/errors.js";
export type { Limits } from "./common/limits.js";
export { toJson, type JsonOutput, type JsonReport, type JsonRoll } from "./render/export/json.js";
