// What tells lines apart: their styles and markers, and the legend that names them.
import { INNER_WIDTH, LEFT, ORIGINAL, SERIES, type SeriesStyle, TYPE } from "../theme.js";
import type { Point } from "./geometry.js";
import { lineHeight, type Sheet } from "./sheet.js";

export interface LegendItem {
  readonly name: string;
  readonly style: SeriesStyle;
  /** A few words after the name: "mean 7.00". */
  readonly remark?: string;
}

export const MARKER_RADIUS = 12;
export const LINE_THICKNESS = 5;
export const KEY_WIDTH = 72;
const GAP = 40;
const REMARK_GAP = 16;
const WIDEST_REMARK = 560;

/** The style of the line at an index, or of its original: grey if alone, and otherwise dashed. */
export function styleFor(index: number, isOriginal: boolean, count: number): SeriesStyle {
  const style = SERIES[index]!;
  if (!isOriginal) return style;
  return count === 2 ? ORIGINAL : { ...ORIGINAL, colour: style.colour };
}

export function addMarker(sheet: Sheet, [x, y]: Point, { colour, marker }: SeriesStyle): void {
  // Shapes with few corners need a wider circle to weigh the same.
  const radius = MARKER_RADIUS * (marker.isStar ? 1.3 : 0.72 + 1.3 / marker.corners);
  const points = Array.from({ length: marker.corners }, (_, corner): Point => {
    const angle = 2 * Math.PI * (corner / marker.corners + marker.turn);
    const reach = marker.isStar && corner % 2 === 1 ? radius * 0.45 : radius;
    return [x + reach * Math.sin(angle), y - reach * Math.cos(angle)];
  });
  sheet.add({ kind: "area", points, colour });
}

export function addLine(sheet: Sheet, points: readonly Point[], style: SeriesStyle): void {
  const { colour, dash } = style;
  sheet.add({ kind: "line", points, colour, thickness: LINE_THICKNESS, dash });
}

/** A sample of a line, and the line's name after it. Returns the right edge of the name. */
export function addKey(sheet: Sheet, { name, style }: LegendItem, x: number, y: number): number {
  const middle = y + lineHeight(TYPE.value) / 2;
  const end = x + KEY_WIDTH - 14;
  addLine(
    sheet,
    [
      [x, middle],
      [end, middle],
    ],
    style,
  );
  addMarker(sheet, [(x + end) / 2, middle], style);
  return sheet.write(name, { ...TYPE.value, colour: style.colour }, x + KEY_WIDTH, y);
}

/** In as many columns as leave the names whole. */
export function addLegend(sheet: Sheet, items: readonly LegendItem[]): void {
  const remarks = items.map(({ remark = "" }) => sheet.fit(remark, TYPE.caption, WIDEST_REMARK));
  const remarkWidth = sheet.widest(remarks, TYPE.caption);
  const besideName = KEY_WIDTH + (remarkWidth > 0 ? REMARK_GAP + remarkWidth : 0);
  const wholeNames = items.map(({ name }) => name);
  const names = sheet.fitApart(wholeNames, TYPE.value, INNER_WIDTH - besideName);
  const nameWidth = sheet.widest(names, TYPE.value);
  const pitch = besideName + nameWidth + GAP;
  const rows = Math.ceil(items.length / Math.floor((INNER_WIDTH + GAP + 1) / pitch));
  const rowHeight = lineHeight(TYPE.value) + 6;
  items.forEach(({ style }, index) => {
    const x = LEFT + Math.floor(index / rows) * pitch;
    const y = sheet.y + 8 + (index % rows) * rowHeight;
    const end = addKey(sheet, { name: names[index]!, style }, x, y);
    const nameEnd = rows > 1 ? x + KEY_WIDTH + nameWidth : end;
    if (remarks[index]) sheet.write(remarks[index], TYPE.caption, nameEnd + REMARK_GAP, y + 2);
  });
  sheet.y += rows * rowHeight + 20;
}

/** Squares of colour and their names, flowing like words. */
export function addSwatches(
  sheet: Sheet,
  wholeNames: readonly string[],
  colours: readonly string[],
): void {
  const [side, indent, rowHeight] = [28, 40, lineHeight(TYPE.label) + 6];
  let x = LEFT;
  sheet.fitApart(wholeNames, TYPE.label, INNER_WIDTH - indent).forEach((name, index) => {
    if (x + indent + sheet.measure(name, TYPE.label) > LEFT + INNER_WIDTH + 1) {
      x = LEFT;
      sheet.y += rowHeight;
    }
    const square = { x, y: sheet.y + 6, width: side, height: side };
    sheet.add({ kind: "bar", ...square, colour: colours[index]!, radii: [6] });
    x = sheet.write(name, TYPE.label, x + indent, sheet.y) + GAP;
  });
  sheet.y += rowHeight + 14;
}
