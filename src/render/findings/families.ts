// A family is some outputs of one kind whose titles differ only by numbers, as a loop's do.
// It is read as one series.
import { Fraction } from "../../engine/odds/numbers/fraction.js";
import type { Output, RowsOutput, Variant } from "../../engine/report/report.js";
import { Figure, figureOf, meanOf, rowFigures } from "./figures.js";
import { type FindingLine, isOneFigure, type SeriesFinding } from "./finding.js";
import { nameOutputs, nameParameter } from "./names.js";
import { findNumbering, type Numbering, patternOf, valuesAt } from "./numbering.js";

/** Fewer than this read as well one by one. */
export const FEWEST_IN_FAMILY = 4;

type SeriesAxis = Pick<SeriesFinding, "parameter" | "values" | "positions">;

/** The outputs that may be families, in the order of the report. They need not be neighbours. */
export function groupByPattern(outputs: readonly Output[]): Output[][] {
  const groups = new Map<string, Output[]>();
  for (const output of outputs) {
    const key = `${output.kind} ${patternOf(baseTitle(output))}`;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(output);
  }
  return [...groups.values()].filter(({ length }) => length >= FEWEST_IN_FAMILY);
}

function baseTitle({ title, variant }: Output): string {
  return variant?.of ?? title;
}

/**
 * A series for each version of the question, or null if the outputs are no family. An output that
 * a reply did not change has no variant, and belongs to every version.
 */
export function seriesOfVersions(outputs: readonly Output[]): SeriesFinding[] | null {
  const versions = new Map<string, Variant>();
  for (const { variant } of outputs) if (variant) versions.set(variant.label, variant);
  const all = (versions.size > 0 ? [...versions.values()] : [undefined]).map((version) => {
    const members = outputs.filter(({ variant }) => !variant || variant.label === version?.label);
    const series = members.length >= FEWEST_IN_FAMILY ? seriesOfFamily(members) : null;
    if (!series || !version) return series;
    const variant = { ...version, of: series.title };
    return { ...series, title: `${series.title} (${version.label})`, variant };
  });
  return all.every((series) => series !== null) ? all : null;
}

/** Null if the outputs are no family. A roll counts as its mean. */
export function seriesOfFamily(members: readonly Output[]): SeriesFinding | null {
  const numbering = findNumbering(members.map(baseTitle));
  const lines = numbering && linesOf(members);
  if (!numbering || !lines) return null;
  if (numbering.across.length > 0 && lines.length > 1) return seriesByName(members, lines);
  return { ...describe(members, lines), ...placeOnAxis(lines, numbering), title: numbering.title };
}

/** Sets of rows with the same labels, side by side under their own names. */
export function seriesOfSets(sets: readonly RowsOutput[]): SeriesFinding | null {
  const lines = linesOf(sets);
  return lines && seriesByName(sets, lines);
}

/** A table whose labels differ only by numbers, or null for any other. */
export function seriesOfTable(table: RowsOutput): SeriesFinding | null {
  const numbering = findNumbering(table.rows.map(([label]) => label));
  if (!numbering) return null;
  const lines = [{ name: table.title, points: rowFigures(table, "exactly") }];
  const isBare = numbering.title === numbering.along.name;
  const title = isBare ? table.title : `${table.title}: ${numbering.title}`;
  return { ...describe([table], lines), ...placeOnAxis(lines, numbering), title };
}

function seriesByName(members: readonly Output[], lines: readonly FindingLine[]): SeriesFinding {
  const { shared, names } = nameOutputs(members);
  const axis = { parameter: "", values: names, positions: null };
  return { ...describe(members, lines), ...axis, title: shared, lines };
}

function describe(
  outputs: readonly Output[],
  lines: readonly FindingLine[],
): Pick<SeriesFinding, "kind" | "unit" | "linesAre" | "outputs"> {
  const first = outputs[0]!;
  const { unit } = lines[0]!.points.find((point) => point !== null)!;
  const areRivals = first.kind === "comparison" && !first.rolls.at(-1)!.variant?.isOriginal;
  const linesAre = first.kind === "outcomes" ? "outcomes" : areRivals ? "rivals" : "figures";
  return { kind: "series", unit, linesAre, outputs };
}

/** A line for each label, with a point for each member. Null unless the members are alike. */
function linesOf(members: readonly Output[]): FindingLine[] | null {
  const held = members.map(figuresIn);
  if (isOneFigure(members[0]!)) return [{ name: "", points: held.flat() }];
  const fullest = held.reduce((most, figures) => (figures.length > most.length ? figures : most));
  const labels = new Set(fullest.map(({ label }) => label));
  const byLabel = held.map((figures) => new Map(figures.map((figure) => [figure.label, figure])));
  const areAlike = held.every(
    (figures, index) =>
      figures.length > 0 &&
      byLabel[index]!.size === figures.length &&
      figures.every(({ label, unit }) => labels.has(label) && unit === fullest[0]!.unit),
  );
  if (!areAlike) return null;
  return [...labels].map((name) => ({
    name,
    points: members.map((member, index) => byLabel[index]!.get(name) ?? absentFrom(member, name)),
  }));
}

/** An outcome that is not listed cannot happen, but a table's missing row is unknown. */
function absentFrom(member: Output, label: string): Figure | null {
  return member.kind === "outcomes" ? new Figure(label, Fraction.ZERO, "chance", member) : null;
}

function figuresIn(output: Output): Figure[] {
  switch (output.kind) {
    case "chance":
    case "number":
      return [figureOf(output)];
    case "roll":
      return [meanOf(output)];
    case "outcomes":
    case "table":
      return rowFigures(output, "exactly");
    case "comparison":
      // The means would not answer who wins a contest.
      if (output.isContest) return [];
      return output.rolls.map((roll) => meanOf(roll, roll.variant?.label));
    case "series":
      return [];
  }
}

/** Orders the points along the axis. Further numbers in the titles split the one line into several. */
function placeOnAxis(
  lines: readonly FindingLine[],
  { along, across }: Numbering,
): SeriesAxis & Pick<SeriesFinding, "lines"> & Partial<SeriesFinding> {
  const positions = [...new Set(along.values)].sort((a, b) => a - b);
  const axis = { parameter: nameParameter(along.name), values: positions.map(String), positions };
  const placeOf = new Map(positions.map((position, place) => [position, place]));
  const rows = along.values.map((_, member) => valuesAt(across, member));
  const isSplit = across.length > 0;
  const names = isSplit ? rows.toSorted(compareRows).map(nameRow) : lines.map(({ name }) => name);
  const placed = new Map(
    Array.from(new Set(names), (name) => [name, positions.map((): Figure | null => null)]),
  );
  for (const { name, points } of lines) {
    points.forEach((point, member) => {
      placed.get(isSplit ? nameRow(rows[member]!) : name)![placeOf.get(along.values[member]!)!] =
        point;
    });
  }
  return {
    ...axis,
    lines: Array.from(placed, ([name, points]) => ({ name, points })),
    ...(isSplit && {
      linesAre: "values",
      lineParameter: nameRow(across.map(({ name }) => nameParameter(name))),
    }),
  };
}

function nameRow(items: readonly (number | string)[]): string {
  return items.join(", ");
}

function compareRows(first: readonly number[], second: readonly number[]): number {
  return first.map((value, index) => value - second[index]!).find(Boolean) ?? 0;
}
