// Series as a table: a row for each value on their axis, and a column for each line.
import stringWidth from "string-width";
import { Fraction } from "../../engine/odds/numbers/fraction.js";
import type { Figure } from "../findings/figures.js";
import type { SeriesFinding } from "../findings/finding.js";
import { applyView, MOST_LINES, nameLine } from "../findings/series.js";
import { formatFixedPercent } from "../format/chances.js";
import { shortenApart } from "../format/plain.js";
import { alignRows, COLUMN_GAP, largestSize, type TableStyle, type TextTable } from "./columns.js";

interface GridColumn {
  readonly heading: string;
  readonly points: readonly (Figure | null)[];
}

const LONGEST_HEADING = 24;
const LONGEST_KEY = 60;

/** One table, or several where it would be wider than a line. The series must share their axis. */
export function* gridTables(
  all: readonly SeriesFinding[],
  style: TableStyle,
): Generator<TextTable> {
  const series = all.map((each) =>
    applyView(all.length === 1 ? standUpright(each) : each, style.view),
  );
  const { parameter, values, positions, lineParameter } = series[0]!;
  const isOneGrid = series.length === 1 && lineParameter !== undefined;
  const corner = isOneGrid ? `${parameter} \\ ${lineParameter}` : parameter;
  const shown = spreadEvenly(values.length, style.mostEntries);
  const labels = shortenApart(
    shown.map((index) => values[index]!),
    style.labelWidth,
  );
  const room = (style.lineWidth ?? Infinity) - widest([corner, ...labels]);
  const { columns, keys } = keyLongHeadings(columnsOf(series, isOneGrid), room);
  const cellsOf = ({ points }: GridColumn): string[] =>
    shown.map((at) => cellText(points[at], style));

  let keysToGive = keys;
  for (const block of splitToFit(columns, room, cellsOf)) {
    const cells = block.map(cellsOf);
    const rows = shown.map((at, row) => ({
      cells: [labels[row]!, ...cells.map((column) => column[row]!)],
      size: (columns.length === 1 && block[0]!.points[at]?.value) || Fraction.ZERO,
    }));
    const header = [corner, ...block.map(({ heading }) => heading)];
    const lines = alignRows(header, rows, largestSize(rows), style, positions ? "right" : "left");
    yield {
      title: null,
      lines: [...keysToGive, ...lines],
      isWhole: shown.length === values.length,
    };
    keysToGive = [];
  }
}

/** Of two ranges, the longer runs down the page. */
function standUpright(series: SeriesFinding): SeriesFinding {
  const { parameter, values, lines, lineParameter } = series;
  if (lineParameter === undefined || lines.length <= Math.max(values.length, MOST_LINES))
    return series;
  return {
    ...series,
    parameter: lineParameter,
    values: lines.map(({ name }) => name),
    lines: values.map((name, at) => ({
      name,
      points: lines.map(({ points }) => points[at] ?? null),
    })),
    lineParameter: parameter,
  };
}

function columnsOf(series: readonly SeriesFinding[], isOneGrid: boolean): GridColumn[] {
  const needTitles = series.filter(({ title, lines }) => title && lines.length > 1).length > 1;
  return series.flatMap((each) =>
    each.lines.map((line) => {
      const name = isOneGrid ? line.name : nameLine(each, line);
      if (each.lines.length > 1 || each.linesAre === "values") {
        return { heading: needTitles ? `${each.title}: ${name}` : name, points: line.points };
      }
      const title = each.unit === "mean" ? `${each.title}, mean` : each.title;
      return { heading: series.length === 1 ? each.unit : title, points: line.points };
    }),
  );
}

/** Headings that would crowd out their figures become "[1]" and "[2]", explained above the table. */
function keyLongHeadings(
  columns: readonly GridColumn[],
  room: number,
): { columns: readonly GridColumn[]; keys: string[] } {
  const headings = columns.map(({ heading }) => heading);
  const isShort = (heading: string): boolean => stringWidth(heading) <= "100.00%".length;
  const fit = stringWidth(headings.join(COLUMN_GAP)) + COLUMN_GAP.length <= room;
  if (headings.every(isShort) || (fit && widest(headings) <= LONGEST_HEADING)) {
    return { columns, keys: [] };
  }
  const explained = shortenApart(headings, Number.isFinite(room) ? LONGEST_KEY : Infinity);
  return {
    columns: columns.map((column, index) => ({ ...column, heading: `[${index + 1}]` })),
    keys: explained.map((heading, index) => `[${index + 1}] ${heading}`),
  };
}

function* splitToFit(
  columns: readonly GridColumn[],
  room: number,
  cellsOf: (column: GridColumn) => string[],
): Generator<readonly GridColumn[]> {
  let [block, left]: [GridColumn[], number] = [[], room];
  for (const column of columns) {
    const width = widest([column.heading, ...cellsOf(column)]) + COLUMN_GAP.length;
    if (width > left && block.length > 0) {
      yield block;
      [block, left] = [[], room];
    }
    block.push(column);
    left -= width;
  }
  yield block;
}

/** Exact chances get two decimals, so that their points line up. Rare ones too, if room is short. */
function cellText(point: Figure | null | undefined, { lineWidth }: TableStyle): string {
  if (!point) return "";
  const { text } = point;
  const isTooLong = lineWidth !== undefined && text.startsWith("1 in ");
  return isTooLong || /^[\d.]+%$/.test(text) ? formatFixedPercent(point.value, 2) : text;
}

/** At most `most` of the indices below `count`, a fixed step apart, and the last. */
function spreadEvenly(count: number, most: number): number[] {
  const step = count <= most ? 1 : Math.ceil((count - 1) / Math.max(1, most - 1));
  const indices = Array.from({ length: count }, (_, index) => index);
  return indices.filter((index) => index % step === 0 || index === count - 1);
}

function widest(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, stringWidth(text)), 0);
}
