import type { Distribution, Estimate } from "../odds/distributions/distribution.js";
import type { Versus } from "../odds/distributions/versus.js";
import type { Fraction } from "../odds/numbers/fraction.js";

export type { Versus };

/** What was computed, with exact weights. */
export interface Report {
  readonly language: "notation" | "script";
  /** How notation was understood, in words. Null for a script. */
  readonly reading: string | null;
  /** Warnings, the other reading, and printed lines. */
  readonly notes: readonly string[];
  readonly outputs: readonly Output[];
}

export type Output = RollOutput | ChanceOutput | NumberOutput | RowsOutput | ComparisonOutput;

/** How far a figure can be trusted. */
export interface Accuracy {
  /** The chance that a roll behind the figure was cut short. */
  readonly remaining: Fraction;
  /** True when `remaining` was taken before `keep` or `remove` rescaled the chances. */
  readonly remainingBeforeFilter?: boolean;
  /** Null when the figure is exact. */
  readonly estimate: Estimate | null;
}

export interface RollOutput extends Accuracy {
  readonly kind: "roll";
  readonly title: string;
  readonly distribution: Distribution;
  /** Present when the roll belongs to the chance before it: the totals that pass its test. */
  readonly marked?: (value: number) => boolean;
}

export interface ChanceOutput extends Accuracy {
  readonly kind: "chance";
  readonly title: string;
  readonly chance: Fraction;
}

export interface NumberOutput extends Accuracy {
  readonly kind: "number";
  readonly title: string;
  readonly value: Fraction;
}

/** `outcomes` are the steps of a scale, worst first, and add up to 1. A `table` holds any numbers. */
export interface RowsOutput extends Accuracy {
  readonly kind: "outcomes" | "table";
  readonly title: string;
  readonly rows: readonly (readonly [label: string, value: Fraction])[];
  /** True when a table's numbers are means or the like, and so no chances even if under 1. */
  readonly holdsStatistics?: boolean;
}

export interface ComparisonOutput extends Accuracy {
  readonly kind: "comparison";
  readonly title: string;
  readonly rolls: readonly RollOutput[];
  /** How the first roll fares against the second. Null unless there are two rivals. */
  readonly versus: Versus | null;
}
