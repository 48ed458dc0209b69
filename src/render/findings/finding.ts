import type {
  ChanceOutput,
  ComparisonOutput,
  NumberOutput,
  Output,
  RollOutput,
  RowsOutput,
  SeriesOutput,
  Unit,
  Variant,
} from "../../engine/report/report.js";
import type { Figure } from "./figures.js";

/** Outputs that are read together, with titles and labels that are safe to show. */
export type Finding = RollFinding | RollsFinding | RowsFinding | FiguresFinding | SeriesFinding;

export type FigureOutput = ChanceOutput | NumberOutput;

export interface RollFinding {
  readonly kind: "roll";
  readonly roll: RollOutput;
  /** The chance of the roll's marked totals. */
  readonly test: ChanceOutput | null;
  /** A few figures that came right after it, as an attack's chance to hit follows its damage. */
  readonly figures: readonly FigureOutput[];
}

/** Rolls that share their axes. */
export interface RollsFinding {
  readonly kind: "rolls";
  /** Empty for neighbours that have no title in common. */
  readonly title: string;
  readonly rolls: readonly RollOutput[];
  /** What tells each roll from the others. */
  readonly names: readonly string[];
  /** Null for rolls that were output one by one. */
  readonly comparison: ComparisonOutput | null;
  /** The rolls' means, if their titles differ only by a number. */
  readonly means: SeriesFinding | null;
}

/** Neighbouring outcomes, or tables, that have the same labels. */
export interface RowsFinding {
  readonly kind: "rows";
  readonly sets: readonly RowsOutput[];
}

/** Neighbouring chances and numbers. */
export interface FiguresFinding {
  readonly kind: "figures";
  readonly figures: readonly FigureOutput[];
}

/** Figures along an axis: a sweep, or the outputs of a loop. */
export interface SeriesFinding {
  readonly kind: "series";
  /** Empty where each line was an output with a title of its own. */
  readonly title: string;
  readonly variant?: Variant;
  /** The name of the axis, as it is shown. Empty if it has none. */
  readonly parameter: string;
  readonly values: readonly string[];
  /** The number in each value, ascending. Null when they are only names. */
  readonly positions: readonly number[] | null;
  readonly unit: Unit | "mean";
  readonly lines: readonly FindingLine[];
  readonly linesAre: SeriesOutput["linesAre"];
  /** The second parameter, where the lines are its values. */
  readonly lineParameter?: string;
  /** What it was made from. */
  readonly outputs: readonly Output[];
}

export interface FindingLine {
  readonly name: string;
  /** One for each value, and null where a loop left that value out. */
  readonly points: readonly (Figure | null)[];
  /** For a line as it was before a reply changed the question: the index of the changed line. */
  readonly originalOf?: number;
}

/** Every output in a finding, with the rolls inside a comparison. */
export function outputsOf(finding: Finding): readonly Output[] {
  switch (finding.kind) {
    case "roll":
      return [...(finding.test ? [finding.test] : []), finding.roll, ...finding.figures];
    case "rolls":
      return finding.comparison ? [finding.comparison, ...finding.rolls] : finding.rolls;
    case "rows":
      return finding.sets;
    case "figures":
      return finding.figures;
    case "series":
      return finding.outputs.flatMap(withInnerRolls);
  }
}

export function withInnerRolls(output: Output): Output[] {
  return output.kind === "comparison" ? [output, ...output.rolls] : [output];
}

/** Whether it takes one point on a series, rather than one on each of several lines. */
export function isOneFigure({ kind }: Output): boolean {
  return kind === "chance" || kind === "number" || kind === "roll";
}
