// Sweeps as findings, and the joining of those that belong on one chart.
import type { SeriesOutput } from "../../engine/report/report.js";
import type { ChartView } from "../reply.js";
import { accumulate, extremesOf, Figure } from "./figures.js";
import type { FindingLine, SeriesFinding } from "./finding.js";
import { nameParameter, nameValue } from "./names.js";
import { findNumbering } from "./numbering.js";

/** More lines than this cannot be told apart, and are shown as a grid. */
export const MOST_LINES = 6;

export function seriesOf(output: SeriesOutput): SeriesFinding {
  const { title, variant, linesAre, lineParameter } = output;
  const unit = output.areMeans ? "mean" : output.unit;
  const numbers = numbersIn(output.values);
  const order = [...output.values.keys()];
  if (numbers) order.sort((a, b) => numbers[a]! - numbers[b]!);
  const values = order.map((index) => output.values[index]!);
  const lines = output.lines.map(({ title: name, points }) => ({
    name,
    points: order.map((index, at) => new Figure(values[at]!, points[index]!, unit, output)),
  }));
  // The second range may change another output, and leave this one as it is.
  const isOneLine = linesAre === "values" && lines.length > 1 && areAllSame(lines);
  return {
    kind: "series",
    title,
    variant,
    parameter: nameParameter(output.parameter),
    values,
    positions: numbers && order.map((index) => numbers[index]!),
    unit,
    ...(isOneLine
      ? { lines: [{ ...lines[0]!, name: title }], linesAre: "figures" }
      : { lines, linesAre, lineParameter: lineParameter && nameParameter(lineParameter) }),
    outputs: [output],
  };
}

/** The number in each value, be it "12" or "AC 12". Null unless that tells them all apart. */
function numbersIn(values: readonly string[]): readonly number[] | null {
  const numbers = values.map(Number);
  if (numbers.every(Number.isFinite))
    return new Set(numbers).size === numbers.length ? numbers : null;
  const numbering = findNumbering(values);
  return numbering?.across.length === 0 ? numbering.along.values : null;
}

function areAllSame([first, ...others]: readonly { points: readonly Figure[] }[]): boolean {
  return others.every(({ points }) =>
    points.every((point, at) => point.compare(first!.points[at]!) === 0),
  );
}

/** A line's name away from a legend that names its parameter. */
export function nameLine({ lineParameter = "" }: SeriesFinding, { name }: FindingLine): string {
  return nameValue(lineParameter, name);
}

export function pointsOf({ points }: FindingLine): Figure[] {
  return points.filter((point) => point !== null);
}

/** Whether it is only the mean of a tested roll. */
export function isSupporting({ outputs }: SeriesFinding): boolean {
  return outputs.every((output) => output.kind === "series" && output.isSupporting);
}

/** Whether it only supports another, or nothing in it changes along the axis. */
export function isMinor(series: SeriesFinding): boolean {
  if (isSupporting(series)) return true;
  return series.lines.every((line) => {
    const [lowest, highest] = extremesOf(pointsOf(line));
    return lowest === highest;
  });
}

export function haveSameAxis(first: SeriesFinding, second: SeriesFinding): boolean {
  return (
    first.parameter === second.parameter &&
    first.values.length === second.values.length &&
    first.values.every((value, index) => value === second.values[index])
  );
}

/** Whether a series can go on the chart of those before it, as another version or another figure. */
export function canJoin(run: readonly SeriesFinding[], next: SeriesFinding): boolean {
  const first = run[0]!;
  if (!haveSameAxis(first, next) || first.unit !== next.unit) return false;
  if (!first.variant && isMinor(first) !== isMinor(next)) return false;
  if (first.variant?.of !== next.variant?.of || first.lines.length !== next.lines.length)
    return false;
  // Plain numbers may count different things, and one would dwarf the other.
  if (first.lines.length === 1) return first.variant !== undefined || first.unit !== "number";
  const lineCount = (run.length + 1) * first.lines.length;
  return first.variant !== undefined && first.linesAre !== "outcomes" && lineCount <= MOST_LINES;
}

/** One series with the lines of all those in a run that `canJoin` allowed. */
export function joinSeries(run: readonly SeriesFinding[]): SeriesFinding {
  const first = run[0]!;
  if (run.length === 1) return first;
  const lines = run.flatMap((series) =>
    series.lines.map((line, index): FindingLine => {
      const version = series.variant?.label ?? series.title;
      const name = first.lines.length === 1 ? version : `${nameLine(series, line)} (${version})`;
      const isOriginal = series !== first && series.variant?.isOriginal;
      return { name, points: line.points, originalOf: isOriginal ? index : undefined };
    }),
  );
  const areRivals = first.variant && lines.every(({ originalOf }) => originalOf === undefined);
  return {
    ...first,
    title: first.variant?.of ?? "",
    variant: undefined,
    lines,
    linesAre: areRivals && first.lines.length === 1 ? "rivals" : "figures",
    lineParameter: undefined,
    outputs: run.flatMap(({ outputs }) => outputs),
  };
}

/**
 * The series under a view, which only outcomes follow. Added up, they are lines like any others,
 * less the one that is always certain.
 */
export function applyView(series: SeriesFinding, view: ChartView): SeriesFinding {
  const { lines, values, linesAre } = series;
  if (linesAre !== "outcomes" || view === "exactly" || lines.length < 2) return series;
  const sums = values.map((_, at) =>
    accumulate(
      lines.map(({ points }) => points[at]!),
      view,
    ),
  );
  const suffix = view === "at-least" ? "or better" : "or worse";
  const summed = lines.map(({ name }, index) => ({
    name: `${name} ${suffix}`,
    points: sums.map((steps) => steps[index]!),
  }));
  return {
    ...series,
    lines: view === "at-least" ? summed.slice(1) : summed.slice(0, -1),
    linesAre: "figures",
  };
}
