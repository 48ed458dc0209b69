// A report is what every language produces and all that the renderers read: a list of typed
// outputs, with the notes and the reading that go with them. Whatever a renderer needs to know
// about an output's structure is a field here, and is never parsed back out of a title.
//
// builder.ts collects a report. beside.ts, rivals.ts and sweep.ts each join several reports into
// one: a changed question with its original, questions that compete, and the points of a range.
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import type { Distribution, Estimate } from "../odds/distributions/distribution.js";
import type { Versus } from "../odds/distributions/versus.js";
import type { Fraction } from "../odds/numbers/fraction.js";

export type { Versus };

/** What was computed, with exact weights. */
export interface Report {
  /** `notation`, `script`, `words` or `anydice`. */
  readonly language: string;
  /** How the question was understood, in words. Null for a program, which says that itself. */
  readonly reading: string | null;
  /** Warnings, the other reading, and printed lines. */
  readonly notes: readonly string[];
  readonly outputs: readonly Output[];
  /** Those of the notes that the reader must not miss, as a part of the question was not used. */
  readonly warnings?: readonly string[];
  /** The texts of the other readings that the notes give. Each replaces the text last read. */
  readonly suggestions?: readonly string[];
  /**
   * Rolls the whole question once, so that results which share dice agree.
   * @internal
   */
  readonly rollOnce?: (random: RandomGenerator) => readonly RolledResult[];
}

/** One result of rolling a question once: `17 = [6, 5, 6, 2]`, with the 2 dropped. */
export interface RolledResult {
  readonly title: string;
  /** A total, or whether a test passed. */
  readonly result: number | boolean;
  /** The dice and the arithmetic behind the result, as pieces of one line. */
  readonly working: readonly { readonly text: string; readonly isDropped?: boolean }[];
}

export type Output =
  RollOutput | ChanceOutput | NumberOutput | RowsOutput | ComparisonOutput | SeriesOutput;

/** Whether a figure is shown as a percentage. It follows from where the figure came from. */
export type Unit = "chance" | "number";

/** How far a figure can be trusted. */
export interface Accuracy {
  /** The chance that a roll behind the figure was cut short. */
  readonly remaining: Fraction;
  /** True when `remaining` was taken before `keep` or `remove` rescaled the chances. */
  readonly remainingBeforeFilter?: boolean;
  /** Null when the figure is exact. */
  readonly estimate: Estimate | null;
}

/** Which version of a question an output answers, when several are shown side by side. */
export interface Variant {
  /** The title that the versions share: "Hit". */
  readonly of: string;
  /** What sets this one apart: "dc = 18", "original" or "with gwm". */
  readonly label: string;
  /** It is the question as it was before a reply changed it. */
  readonly isOriginal: boolean;
}

interface OutputBase extends Accuracy {
  readonly title: string;
  readonly variant?: Variant;
}

export interface RollOutput extends OutputBase {
  readonly kind: "roll";
  readonly distribution: Distribution;
  /** Present when a chance tests this roll: the totals that pass its test. */
  readonly marked?: (value: number) => boolean;
}

export interface ChanceOutput extends OutputBase {
  readonly kind: "chance";
  readonly chance: Fraction;
  /** The roll that it tests. That roll is also among the report's outputs, and has `marked`. */
  readonly testedRoll?: RollOutput;
}

export interface NumberOutput extends OutputBase {
  readonly kind: "number";
  readonly value: Fraction;
}

/** `outcomes` are the steps of a scale, worst first, and add up to 1. A `table` holds any numbers. */
export interface RowsOutput extends OutputBase {
  readonly kind: "outcomes" | "table";
  readonly rows: readonly (readonly [label: string, value: Fraction])[];
  readonly unit: Unit;
  /** True when a table's numbers are means or the like. `unit` says the same of every table. */
  readonly holdsStatistics?: boolean;
}

export interface ComparisonOutput extends OutputBase {
  readonly kind: "comparison";
  readonly rolls: readonly RollOutput[];
  /** How the first roll fares against the second. Null unless there are two rivals. */
  readonly versus: Versus | null;
  /** It was asked which roll comes up higher. Otherwise the rolls are options to choose between. */
  readonly isContest?: boolean;
}

/** Figures along a range of one parameter: a sweep. */
export interface SeriesOutput extends OutputBase {
  readonly kind: "series";
  /** The name of what varies along the axis: "ac". */
  readonly parameter: string;
  /** The parameter's values, in the order asked. */
  readonly values: readonly string[];
  readonly unit: Unit;
  /** The points are the means of rolls. */
  readonly areMeans?: boolean;
  /** It is the mean of a roll that another series tests, and only supports that one. */
  readonly isSupporting?: boolean;
  readonly lines: readonly SeriesLine[];
  /**
   * `outcomes` add up to 1 at each value. `rivals` compete, so it matters which is ahead.
   * `values` are those of `lineParameter`, a second range. `figures` are anything else.
   */
  readonly linesAre: "figures" | "outcomes" | "rivals" | "values";
  readonly lineParameter?: string;
}

export interface SeriesLine {
  /** Under `lineParameter`, its bare value: "3". */
  readonly title: string;
  /** One for each of the series' values. */
  readonly points: readonly Fraction[];
}

/** A line's title where it stands alone, away from a legend that names its parameter. */
export function lineTitle({ lineParameter }: SeriesOutput, { title }: SeriesLine): string {
  return lineParameter === undefined ? title : `${lineParameter} = ${title}`;
}
