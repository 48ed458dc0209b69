// Figures along an axis, which a script gives directly or as a dict of rows.
import type { SeriesOutput } from "../../../../report/report.js";
import { seriesOf, type Figures } from "../../../../report/series.js";
import {
  builtin,
  chargeList,
  described,
  DICT,
  failure,
  listBytes,
  ObjectValue,
  required,
  STRING,
  type Builtin,
  type Dict,
  type Root,
  type Value,
} from "../../starlark/index.js";

/** A dict's keys as labels, with its values. */
export type Labelled = readonly (readonly [label: string, value: Value])[];

export function labelledIn(dict: Dict): Labelled {
  if (dict.size === 0) throw failure("There is nothing in this dict to compare.");
  return Array.from(dict.entries(), ({ key, value }) => {
    if (typeof key === "string" || typeof key === "number") return [String(key), value];
    throw failure(`Each entry to compare needs a name in quotes, but one has ${described(key)}.`);
  });
}

export class Series extends ObjectValue {
  readonly parameter: string;
  readonly points: Labelled;

  constructor(parameter: string, points: Labelled) {
    super();
    this.parameter = parameter;
    this.points = points;
  }

  get typeName(): string {
    return "Series";
  }

  override get description(): string {
    return "a series";
  }

  bytes(): number {
    return this.points.length * listBytes(2);
  }

  override contents(): Root[] {
    return [this.parameter, this.points];
  }
}

/** One point on the axis, and what is shown there. */
export interface AxisPoint {
  readonly label: string;
  readonly figures: Figures;
}

export function seriesOutput(parameter: string, points: readonly AxisPoint[]): SeriesOutput {
  const values = points.map(({ label }) => label);
  return seriesOf(
    points.map(({ figures }) => figures),
    values.map((value) => [value]),
    [{ name: parameter, values }],
  );
}

/** How much labels look like an axis: bare numbers most, and then words with numbers. */
function axisRank(labels: readonly string[]): number {
  return [/\d/, /^[-+]?\d+$/].filter((shape) => labels.every((label) => shape.test(label))).length;
}

/** "AC 12" and "AC 13", or "1 dice" and "2 dice", name their axis. Other labels leave it unnamed. */
function axisOf(labels: readonly string[]): Pick<SeriesOutput, "parameter" | "values"> {
  const parts = labels.map((label) => /^(?:(\D*\p{L})[ =:]+)?([-+]?\d+)(?: (\D+))?$/u.exec(label));
  const names = new Set(parts.map((part) => part && [part[1], part[3]].join(" ").trim()));
  const [parameter] = names;
  if (names.size > 1 || !parameter) return { parameter: "", values: labels };
  return { parameter, values: parts.map((part) => part![2]!) };
}

/**
 * A dict of rows has two sets of labels. Its keys go along the axis, unless the rows' labels are
 * more like one, as in {"Axe": {12: …, 13: …}, "Sword": {12: …, 13: …}}.
 */
export function gridOutput(points: readonly AxisPoint[]): SeriesOutput {
  const rowLabels = points[0]!.figures.rows.map(([label]) => label);
  const rowsAreAxis =
    axisRank(rowLabels) > axisRank(points.map(({ label }) => label)) &&
    points.every(
      ({ figures: { kind, rows } }) =>
        kind !== "outcomes" &&
        rows.length === rowLabels.length &&
        rows.every(([label], row) => label === rowLabels[row]),
    );
  const byKeys = seriesOutput("", points);
  if (!rowsAreAxis) return { ...byKeys, ...axisOf(byKeys.values) };
  return {
    ...byKeys,
    ...axisOf(rowLabels),
    lines: points.map(({ label, figures }) => ({
      title: label,
      points: figures.rows.map(([, point]) => point),
    })),
    linesAre: "rivals",
  };
}

export const SERIES: Builtin = builtin({
  name: "series",
  parameters: [required("parameter", STRING), required("points", DICT)],
  summary:
    "A line chart, to pass to output. The dict's keys go along the axis, and each value is a " +
    "chance, a number, a roll (its mean), named results, or a dict with one of those for each line.",
  example: 'output("To hit", series("AC", {ac: d20 + 5 >= ac for ac in range(12, 21)}))',
  run({ budget }, parameter, points) {
    chargeList(budget, 2, points.size);
    return new Series(parameter, labelledIn(points));
  },
});
