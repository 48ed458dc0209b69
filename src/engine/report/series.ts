// Lines up what one output came to at each point of a sweep.
import type { Budget } from "../../common/budget.js";
import { DiceError } from "../../common/errors.js";
import { gcdCost } from "../odds/numbers/costs.js";
import { Fraction } from "../odds/numbers/fraction.js";
import { worstAccuracy } from "./outputs.js";
import type { Accuracy, Output, RollOutput, SeriesLine, SeriesOutput, Unit } from "./report.js";
import type { Axis, Point } from "./sweep.js";
import { sharedTitle, withoutNumbers } from "./titles.js";

/** An output at one point, as the figures that a series draws. */
export interface Figures extends Accuracy {
  readonly kind: Output["kind"];
  readonly title: string;
  readonly unit: Unit;
  readonly rows: readonly Figure[];
  /** It is a roll that a chance tests. */
  readonly isTested?: boolean;
}

type Figure = readonly [label: string, value: Fraction];

/** A roll is its mean. Outcomes, a table's rows and the rolls of a comparison are a figure each. */
export function figuresOf(output: Output, budget: Budget): Figures {
  const { kind, title, remaining, remainingBeforeFilter, estimate } = output;
  const common = { kind, title, remaining, remainingBeforeFilter, estimate };
  const meanOf = ({ title: label, distribution }: RollOutput): Figure => {
    const { support, bits } = distribution;
    budget.spend(support.length * (10 + bits / 40) + gcdCost(bits), "Taking a mean at every point");
    return [label, distribution.mean()];
  };
  switch (output.kind) {
    case "chance":
      return { ...common, unit: "chance", rows: [[title, output.chance]] };
    case "number":
      return { ...common, unit: "number", rows: [[title, output.value]] };
    case "roll":
      return {
        ...common,
        unit: "number",
        rows: [meanOf(output)],
        isTested: Boolean(output.marked),
      };
    case "comparison":
      return { ...common, unit: "number", rows: output.rolls.map(meanOf) };
    case "outcomes":
    case "table":
      return { ...common, unit: output.unit, rows: output.rows };
    case "series":
      throw new DiceError(
        "evaluation",
        `"${title}" is a sweep already, and cannot be swept again.`,
        {
          advice: "Give a single number here.",
        },
      );
  }
}

/** `figures` and `points` are in step, and the first axis varies fastest. */
export function seriesOf(
  figures: readonly Figures[],
  points: readonly Point[],
  axes: readonly Axis[],
): SeriesOutput {
  const [along, across] = [axes[0]!, axes[1]];
  const titleOf = (titles: readonly string[]): string => sharedTitle(titles, points, axes);
  const title = titleOf(figures.map((each) => each.title));
  const lines = linesOf(figures, title, titleOf);
  const series = {
    kind: "series",
    title,
    parameter: along.name,
    values: along.values,
    unit: unitOf(figures),
    ...(figures.every(({ kind }) => kind === "roll" || kind === "comparison") && {
      areMeans: true,
    }),
    ...(figures.every(({ isTested }) => isTested) && { isSupporting: true }),
    ...worstAccuracy(figures),
  } as const;
  if (!across) return { ...series, lines, linesAre: roleOfLines(figures) };

  const { length } = along.values;
  const isOneFigure = lines.length === 1;
  const split = across.values.flatMap((value, index) =>
    lines.map((line) => ({
      title: isOneFigure ? value : `${line.title}, ${across.name} = ${value}`,
      points: line.points.slice(index * length, (index + 1) * length),
    })),
  );
  return isOneFigure
    ? { ...series, lines: split, linesAre: "values", lineParameter: across.name }
    : { ...series, lines: split, linesAre: "figures" };
}

function roleOfLines(figures: readonly Figures[]): SeriesOutput["linesAre"] {
  if (figures.every(({ kind }) => kind === "outcomes")) return "outcomes";
  return figures.every(({ kind }) => kind === "comparison") ? "rivals" : "figures";
}

/** A script that returns a plain 0 or 1 at the end of the range is still giving chances. */
function unitOf(figures: readonly Figures[]): Unit {
  const couldBeChance = ({ unit, rows }: Figures): boolean =>
    unit === "chance" ||
    rows.every(([, value]) => value.isZero() || value.compare(Fraction.ONE) === 0);
  const areChances = figures.some(({ unit }) => unit === "chance") && figures.every(couldBeChance);
  return areChances ? "chance" : "number";
}

function linesOf(
  figures: readonly Figures[],
  title: string,
  titleOf: (titles: readonly string[]) => string,
): SeriesLine[] {
  const first = figures[0]!.rows;
  const areOutcomes = figures.every(({ kind }) => kind === "outcomes");
  const isOneFigure = figures.every(({ kind }) => ["chance", "number", "roll"].includes(kind));
  const byLabel = figures.map(({ rows }) => new Map(rows));
  const labels = mergedLabels(figures);
  const haveSameLabels = byLabel.every(
    ({ size }, index) => size === labels.length && size === figures[index]!.rows.length,
  );
  // A label may hold the swept value, as in "DC 15", and then its position says which row it is.
  const haveSameShape = figures.every(
    ({ rows }) =>
      rows.length === first.length &&
      rows.every(([label], row) => isAlike(label, first[row]![0], areOutcomes)),
  );
  if (isOneFigure || (haveSameShape && !haveSameLabels)) {
    return first.map((_, row) => ({
      title: titleOf(figures.map(({ rows }) => rows[row]![0])),
      points: figures.map(({ rows }) => rows[row]![1]),
    }));
  }
  // Outcomes add up to 1, so one that is missing cannot happen. A missing row could be anything.
  if (haveSameLabels || areOutcomes) {
    return labels.map((label) => ({
      title: label,
      points: byLabel.map((values) => values.get(label) ?? Fraction.ZERO),
    }));
  }
  throw new DiceError("evaluation", `The rows of "${title}" are not the same at every point.`, {
    advice: "Give it the same rows whatever the value, or ask for one value at a time.",
  });
}

/** Outcomes that are bare numbers are different results, not one result renamed. */
function isAlike(label: string, other: string, areOutcomes: boolean): boolean {
  if (label === other) return true;
  return withoutNumbers(label) === withoutNumbers(other) && !(areOutcomes && !/\p{L}/u.test(label));
}

/** Every label once, in the order of the point that has the most. */
function mergedLabels(figures: readonly Figures[]): string[] {
  const fullestFirst = figures.toSorted((a, b) => b.rows.length - a.rows.length);
  return [...new Set(fullestFirst.flatMap(({ rows }) => rows.map(([label]) => label)))];
}
