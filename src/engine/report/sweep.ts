// Asks a question at every point of one or two ranges, and makes a series of each of its outputs.
import type { Budget } from "../../common/budget.js";
import { DiceError, LimitError, reworded } from "../../common/errors.js";
import { grouped } from "../../common/wording.js";
import { ReportBuilder } from "./builder.js";
import type { Report } from "./report.js";
import { figuresOf, seriesOf, type Figures } from "./series.js";

/** A parameter, and the values that it takes. */
export interface Axis {
  readonly name: string;
  readonly values: readonly string[];
}

/** One value from each axis. */
export type Point = readonly string[];

const MOST_POINTS = 500;
/** A script that prints at each of 500 points would bury the answer. */
const MOST_NOTES = 12;

/**
 * The whole numbers from one end to the other, upwards or downwards.
 * @throws LimitError if they are more than a sweep may have.
 */
export function wholeNumbers(from: number, to: number): string[] {
  const length = Math.abs(to - from) + 1;
  checkPoints(length);
  return Array.from({ length }, (_, steps) => String(to < from ? from - steps : from + steps));
}

/** @throws DiceError for a third range, or too many points. */
export function checkAxes(axes: readonly Axis[]): void {
  if (axes.length > 2) {
    throw new DiceError("evaluation", `A chart can show two ranges, and this has ${axes.length}.`, {
      advice: "Put a single number in place of one of them.",
    });
  }
  checkPoints(axes.reduce((points, { values }) => points * values.length, 1));
}

function checkPoints(points: number): void {
  if (points <= MOST_POINTS) return;
  throw new LimitError(
    "outputs",
    `That sweep has ${grouped(points)} points, and the limit is ${grouped(MOST_POINTS)}.`,
    "Use a shorter range, or list the values that matter: 10, 15, 20.",
  );
}

/** What is kept of a point's report. Its distributions are let go, as 500 of them may not fit. */
interface Sample extends Omit<Report, "outputs"> {
  readonly point: Point;
  readonly outputs: readonly Figures[];
}

/**
 * The first axis runs along the chart, and a second gives a line for each of its values.
 * The report has a reading only if every point has the same one.
 * @throws DiceError if a point is refused, or its outputs do not line up with the others'.
 */
export function sweep(
  axes: readonly Axis[],
  budget: Budget,
  reportAt: (point: Point) => Report,
): Report {
  checkAxes(axes);
  const samples = pointsOf(axes).map((point): Sample => {
    try {
      const { language, reading, notes, warnings, outputs } = reportAt(point);
      const figures = outputs.map((output) => figuresOf(output, budget));
      return { point, language, reading, notes, warnings, outputs: figures };
    } catch (error) {
      throw error instanceof DiceError ? refusalAt(describe(point, axes), error) : error;
    }
  });

  const first = samples[0]!;
  const odd = samples.find(({ outputs }) => outputs.length !== first.outputs.length);
  if (odd) {
    throw new DiceError(
      "evaluation",
      `A sweep needs the same outputs at every point, but there are ${first.outputs.length} with ` +
        `${describe(first.point, axes)} and ${odd.outputs.length} with ${describe(odd.point, axes)}.`,
      { advice: "Show the same results whatever the value, or ask for one value at a time." },
    );
  }
  const builder = new ReportBuilder(budget);
  const points = samples.map(({ point }) => point);
  for (const index of first.outputs.keys()) {
    const figures = samples.map(({ outputs }) => outputs[index]!);
    builder.add(seriesOf(figures, points, axes));
  }
  addNotes(builder, samples, axes);
  const isOneReading = samples.every(({ reading }) => reading === first.reading);
  return builder.build(first.language, isOneReading ? first.reading : null);
}

/** All the points of the second axis's first value, then those of its next. */
function pointsOf([along, across]: readonly Axis[]): Point[] {
  const values = along?.values ?? [];
  return across
    ? across.values.flatMap((second) => values.map((value) => [value, second]))
    : values.map((value) => [value]);
}

function describe(point: Point, axes: readonly Axis[]): string {
  return axes.map(({ name }, index) => `${name} = ${point[index]}`).join(", ");
}

/** A mend of one point's text would not be a mend of the sweep, so none is kept. */
function refusalAt(where: string, error: DiceError): DiceError {
  const advice =
    error.code === "work"
      ? "The points of a sweep share that limit, so try a shorter range."
      : error.advice;
  return reworded(error, { problem: `With ${where}: ${error.problem}`, advice, mends: [] });
}

/** Each note once. One that only some points have says where it first came up. */
function addNotes(builder: ReportBuilder, samples: readonly Sample[], axes: readonly Axis[]): void {
  const found = new Map<string, { first: Sample; count: number }>();
  for (const sample of samples) {
    for (const note of new Set(sample.notes)) {
      const { first = sample, count = 0 } = found.get(note) ?? {};
      found.set(note, { first, count: count + 1 });
    }
  }
  const commonFirst = [...found].sort(([, a], [, b]) => b.count - a.count);
  for (const [note, { first, count }] of commonFirst.slice(0, MOST_NOTES)) {
    const others = count > 1 ? ` and ${grouped(count - 1)} more` : "";
    const text =
      count === samples.length ? note : `With ${describe(first.point, axes)}${others}: ${note}`;
    if (first.warnings?.includes(note)) builder.warn(text);
    else builder.note(text);
  }
  if (found.size > MOST_NOTES) {
    builder.note(`${grouped(found.size - MOST_NOTES)} more notes from single points are left out.`);
  }
}
