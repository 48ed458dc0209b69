// Figures in rows and columns, each cell brighter as its figure is higher.
import type { Figure } from "../../findings/figures.js";
import { type FigureFormat, writeBarely, writeBriefly, writePrecisely } from "../layout/brief.js";
import { splitEvenly } from "../layout/parts.js";
import { lineHeight, type Sheet } from "../layout/sheet.js";
import { COLOURS, INNER_WIDTH, LEFT, SHADES, TYPE } from "../theme.js";
import type { PanelBody } from "./panel.js";

/** The rows or the columns of a grid. */
export interface GridSide {
  /** What they are values of. Empty if their names say so. */
  readonly parameter: string;
  readonly names: readonly string[];
}

export interface ShadedGrid {
  readonly caption: string;
  readonly rows: GridSide;
  readonly columns: GridSide;
  readonly cells: readonly (readonly (Figure | null)[])[];
  /** A last column that is not shaded, with a text for each row. */
  readonly margin?: { readonly heading: string; readonly texts: readonly string[] };
}

type WidthIn = (format: FigureFormat) => number;

/** What all the parts of one grid share. */
interface Measures {
  readonly rowNames: readonly string[];
  readonly columnNames: readonly string[];
  readonly nameWidth: number;
  readonly marginWidth: number;
  readonly room: number;
  /** The width of the widest figure in each format, or of the widest heading. */
  readonly widthIn: WidthIn;
}

const MOST_ROWS = 32;
const WIDEST_ROW_NAME = 380;
const WIDEST_COLUMN_NAME = 240;
const WIDEST_CELL = 300;
const PADDING = 12;
const GAP = 18;
const SEAM = 3;

/** A function to lay out each part. A grid that is too wide or too tall for one panel has several. */
export function splitGrid(ruler: Sheet, grid: ShadedGrid): PanelBody[] {
  return splitMeasured(ruler, grid, measureFigures(ruler, grid));
}

/** The same, with the rows and the columns swapped if that makes fewer parts. */
export function splitEitherWay(ruler: Sheet, grid: ShadedGrid): PanelBody[] {
  const figureWidth = measureFigures(ruler, grid);
  const asGiven = splitMeasured(ruler, grid, figureWidth);
  if (asGiven.length === 1) return asGiven;
  const turned = splitMeasured(ruler, transpose(grid), figureWidth);
  return turned.length < asGiven.length ? turned : asGiven;
}

export function transpose({ caption, rows, columns, cells }: ShadedGrid): ShadedGrid {
  const turned = columns.names.map((_, column) => cells.map((row) => row[column] ?? null));
  return { caption, rows: columns, columns: rows, cells: turned };
}

function splitMeasured(ruler: Sheet, grid: ShadedGrid, figureWidth: WidthIn): PanelBody[] {
  const measures = measureGrid(ruler, grid, figureWidth);
  const { room, widthIn } = measures;
  const mostColumns = Math.max(1, Math.floor(room / widthIn(writeBarely)));
  const blocks = splitEvenly([...grid.columns.names.keys()], mostColumns);
  const cellWidth = Math.min(room / blocks[0]!.length, Math.max(WIDEST_CELL, widthIn(writeBarely)));
  const format = [writePrecisely, writeBriefly].find((each) => widthIn(each) <= cellWidth);
  const lacksSign = !format && grid.cells.some((row) => row.some((cell) => cell?.isChance));
  const style = { cellWidth, format: format ?? writeBarely, shadeOf: shadingFor(grid) };
  return splitEvenly([...grid.rows.names.keys()], MOST_ROWS).flatMap((rows) =>
    blocks.map((columns) => (sheet: Sheet) => {
      sheet.paragraph(lacksSign ? `${grid.caption}, in %` : grid.caption, TYPE.caption, 1);
      addHeadings(sheet, grid, measures, columns, cellWidth);
      addRows(sheet, grid, measures, { rows, columns }, style);
    }),
  );
}

function measureFigures(ruler: Sheet, { cells }: ShadedGrid): WidthIn {
  const figures = cells.flat().filter((cell) => cell !== null);
  const widths = new Map<FigureFormat, number>();
  return (format) => {
    if (!widths.has(format)) {
      // With every digit as the widest one, there are few texts to measure however large the grid.
      const shapes = new Set(figures.map((figure) => format(figure).replace(/\d/g, "4")));
      widths.set(format, ruler.widest([...shapes], TYPE.cell));
    }
    return widths.get(format)!;
  };
}

function measureGrid(
  ruler: Sheet,
  { rows, columns, margin }: ShadedGrid,
  figureWidth: WidthIn,
): Measures {
  const columnNames = ruler.fitApart(columns.names, TYPE.tick, WIDEST_COLUMN_NAME);
  const marginWidth = margin ? ruler.widest([margin.heading, ...margin.texts], TYPE.mean) + GAP : 0;
  const headingWidth = ruler.widest(columnNames, TYPE.tick);
  const widthIn: WidthIn = (format) => Math.max(figureWidth(format), headingWidth) + PADDING;
  // Long names may have all the width that the figures can spare.
  const spare = INNER_WIDTH - GAP - marginWidth - columnNames.length * widthIn(writeBarely) - 1;
  const rowNames = ruler.fitApart(rows.names, TYPE.label, Math.max(spare, WIDEST_ROW_NAME));
  const corner = ruler.fit(rows.parameter, TYPE.axisName, WIDEST_COLUMN_NAME);
  const nameWidth = Math.max(
    ruler.widest(rowNames, TYPE.label),
    ruler.measure(corner, TYPE.axisName),
  );
  const room = INNER_WIDTH - nameWidth - GAP - marginWidth;
  return { rowNames, columnNames, nameWidth, marginWidth, room, widthIn };
}

/** From the lowest figure to the highest. */
function shadingFor({ cells }: ShadedGrid): (figure: Figure) => (typeof SHADES)[number] {
  const sizes = cells.flat().flatMap((cell) => cell?.size ?? []);
  const low = sizes.reduce((least, size) => Math.min(least, size), Infinity);
  const high = sizes.reduce((most, size) => Math.max(most, size), -Infinity);
  return ({ size }) =>
    SHADES[Math.round(((size - low) / (high - low) || 0) * (SHADES.length - 1))]!;
}

function addHeadings(
  sheet: Sheet,
  grid: ShadedGrid,
  { columnNames, nameWidth, marginWidth }: Measures,
  columns: readonly number[],
  cellWidth: number,
): void {
  const left = LEFT + nameWidth + GAP;
  const right = left + columns.length * cellWidth;
  sheet.y += 10;
  if (grid.columns.parameter) {
    const name = sheet.fit(grid.columns.parameter, TYPE.axisName, Math.max(right - left, 100));
    sheet.writeCentred(name, TYPE.axisName, (left + right) / 2, sheet.y);
    sheet.y += lineHeight(TYPE.axisName);
  }
  const corner = sheet.fit(grid.rows.parameter, TYPE.axisName, WIDEST_COLUMN_NAME);
  if (corner) sheet.writeEndingAt(corner, TYPE.axisName, LEFT + nameWidth, sheet.y);
  columns.forEach((column, place) => {
    sheet.writeCentred(columnNames[column]!, TYPE.tick, left + (place + 0.5) * cellWidth, sheet.y);
  });
  if (grid.margin)
    sheet.writeEndingAt(grid.margin.heading, TYPE.mean, right + marginWidth, sheet.y);
  sheet.y += lineHeight(TYPE.tick) + 6;
}

function addRows(
  sheet: Sheet,
  { cells, margin, rows: { parameter } }: ShadedGrid,
  { rowNames, nameWidth, marginWidth }: Measures,
  { rows, columns }: { rows: readonly number[]; columns: readonly number[] },
  style: { cellWidth: number; format: FigureFormat; shadeOf: ReturnType<typeof shadingFor> },
): void {
  const pitch = rows.length <= 8 ? 64 : rows.length <= 16 ? 52 : 42;
  const xOf = (place: number): number =>
    Math.round(LEFT + nameWidth + GAP + place * style.cellWidth);
  for (const row of rows) {
    const y = Math.round(sheet.y);
    const textTop = y + (pitch - SEAM - lineHeight(TYPE.label)) / 2;
    const indent = parameter ? nameWidth - sheet.measure(rowNames[row]!, TYPE.label) : 0;
    sheet.write(rowNames[row]!, TYPE.label, LEFT + indent, textTop);
    columns.forEach((column, place) => {
      const figure = cells[row]![column];
      if (!figure) return;
      const box = {
        x: xOf(place),
        y,
        width: xOf(place + 1) - xOf(place) - SEAM,
        height: pitch - SEAM,
      };
      const { fill, isLight } = style.shadeOf(figure);
      const colour = isLight ? COLOURS.background : COLOURS.ink;
      sheet.addCell(box, fill, style.format(figure), { ...TYPE.cell, colour });
    });
    const right = xOf(columns.length) + marginWidth;
    if (margin) sheet.writeEndingAt(margin.texts[row]!, TYPE.mean, right, textTop + 1);
    sheet.y += pitch;
  }
}
