import { extremesOf } from "../../findings/figures.js";
import type { FindingLine, SeriesFinding } from "../../findings/finding.js";
import { nameLine, pointsOf } from "../../findings/series.js";
import { hasLead, leadsOf } from "../../findings/trend.js";
import type { Point } from "../layout/geometry.js";
import { addFootnotes, type PanelContext } from "../layout/heading.js";
import { addLegend, addLine, addMarker, styleFor } from "../layout/legend.js";
import { downTo } from "../layout/plot.js";
import { placeLabels, type PlottedPoint } from "../layout/point-labels.js";
import { addGridLines, addScale, rangeFor } from "../layout/scale.js";
import { lineHeight, type Sheet } from "../layout/sheet.js";
import { addValueAxis, type ValueAxis } from "../layout/value-axis.js";
import { COLOURS, LEFT, RIGHT, type SeriesStyle, TYPE } from "../theme.js";

interface PlottedLine {
  readonly style: SeriesStyle;
  /** One for each value, and null where the line has no figure. */
  readonly points: readonly (Point | null)[];
}

/** Room above the highest point for its label. */
const HEADROOM = 62;
const INSET = 52;
const MOST_POINTS_ALL_LABELLED = 14;
const MOST_POINTS_ALL_MARKED = 30;
const LEAD_STRIP = 8;
export const NOT_TO_SCALE = "The gaps between values are not to scale";

/** A series as up to six lines, with figures at the points where they fit. */
export function layOutLines(sheet: Sheet, series: SeriesFinding, context: PanelContext): void {
  const { lines } = series;
  const styles = lines.map(({ originalOf }, index) =>
    styleFor(originalOf ?? index, originalOf !== undefined, lines.length),
  );
  if (lines.length > 1 || series.lineParameter) {
    const items = lines.map((line, i) => ({ name: nameLine(series, line), style: styles[i]! }));
    addLegend(sheet, items);
  }
  if (series.unit === "mean") sheet.paragraph("Mean", TYPE.caption, 1);
  const leadTop = sheet.y;
  if (changesLead(series)) sheet.y += lineHeight(TYPE.pointLabel) + LEAD_STRIP + 10;

  const top = sheet.y;
  const baseline = top + (context.isFirst || lines.length > 1 ? 430 : 320);
  const [lowest, highest] = extremesOf(lines.flatMap(pointsOf));
  const range = rangeFor(lowest.size, highest.size, series.unit === "chance");
  const y = (value: number): number =>
    baseline - ((value - range.low) / (range.high - range.low)) * (baseline - top - HEADROOM);
  const scale = addScale(sheet, range, y);
  const { left } = scale;
  const axis = addValueAxis(sheet, series, { left, baseline, inset: INSET, isToScale: true });
  const plotted = lines.map(({ points }, index) => ({
    style: styles[index]!,
    points: points.map((point, at): Point | null => point && [axis.xs[at]!, y(point.size)]),
  }));

  const markers = plotted.map((line) => pointsToMark(line, axis));
  const labels = placeLabels(sheet, pointsToLabel(series, plotted, axis), {
    frame: { x: left, y: top, width: RIGHT + LEFT / 2 - left, height: baseline - top },
    lines: plotted.flatMap(({ points }) => unbrokenRuns(points)),
    markers: markers.flat(),
  });
  addGridLines(sheet, { left, levels: scale.levels.filter((level) => level < baseline) }, labels);
  if (changesLead(series)) addLeads(sheet, series, styles, axis, leadTop);
  addLines(sheet, plotted, markers, lines.length === 1 && range.low === 0 ? baseline : null);
  for (const { text, colour, x, y: labelTop } of labels) {
    sheet.write(text, { ...TYPE.pointLabel, colour }, x, labelTop);
  }
  addFootnotes(sheet, series.outputs, axis.isDistorted ? [NOT_TO_SCALE] : []);
}

/** The first line is drawn last, so that it lies on top. `floor` is the height to shade down to. */
function addLines(
  sheet: Sheet,
  lines: readonly PlottedLine[],
  markers: readonly (readonly Point[])[],
  floor: number | null,
): void {
  for (const [index, { style, points }] of [...lines.entries()].reverse()) {
    for (const run of unbrokenRuns(points)) {
      const { colour } = style;
      if (floor) sheet.add({ kind: "area", points: downTo(floor, run), colour, opacity: 0.12 });
      addLine(sheet, run, style);
    }
    for (const marker of markers[index]!) addMarker(sheet, marker, style);
  }
}

/** Every point of a short line, and a few of a long one. One with no neighbour has only its marker. */
function pointsToMark({ points }: PlottedLine, axis: ValueAxis): Point[] {
  const marked = new Set(points.length <= MOST_POINTS_ALL_MARKED ? points.keys() : keyValues(axis));
  const isAlone = (at: number): boolean => !points[at - 1] && !points[at + 1];
  return points.flatMap((point, at) => (point && (marked.has(at) || isAlone(at)) ? [point] : []));
}

/** The ends of the axis, and the values that are written under it. */
function keyValues({ xs, labelled }: ValueAxis): number[] {
  const last = xs.length - 1;
  const isClearOfEnds = (at: number): boolean =>
    Math.min(xs[at]! - xs[0]!, xs[last]! - xs[at]!) > INSET;
  return [...new Set([0, last, ...labelled.filter(isClearOfEnds)])];
}

function unbrokenRuns(points: PlottedLine["points"]): Point[][] {
  const runs: Point[][] = [];
  points.forEach((point, at) => {
    if (point && !points[at - 1]) runs.push([]);
    if (point) runs.at(-1)!.push(point);
  });
  return runs.filter(({ length }) => length > 1);
}

/** The ends come first, as they are the last to give up their labels. Many lines label no more. */
function pointsToLabel(
  { lines }: SeriesFinding,
  plotted: readonly PlottedLine[],
  axis: ValueAxis,
): PlottedPoint[] {
  const count = axis.xs.length;
  const ends = [0, count - 1];
  const isRoomy = count * Math.max(1, lines.length / 2) <= MOST_POINTS_ALL_LABELLED;
  const wanted = isRoomy
    ? [...axis.xs.keys()]
    : lines.length <= 2
      ? keyValues(axis).filter((at) => lines.some((line) => isOnSlope(line, at)))
      : [];
  return [...new Set([...ends, ...wanted])].flatMap((at) => {
    const heights = plotted.flatMap(({ points }) => points[at]?.[1] ?? []);
    return plotted.flatMap(({ points, style }, index): PlottedPoint[] => {
      const [point, figure] = [points[at], lines[index]!.points[at]];
      // Lines that meet share one label.
      if (!point || !figure || plotted.findIndex((p) => p.points[at]?.[1] === point[1]) < index)
        return [];
      const sides = sidesFor(point[1], heights);
      return [{ figure, at: point, sides, colour: lines.length > 1 ? style.colour : COLOURS.ink }];
    });
  });
}

/** Labels along a curve's level ends would all say "nearly always" or "hardly ever". */
function isOnSlope({ points }: FindingLine, at: number): boolean {
  const point = points[at];
  return Boolean(point && (!point.isChance || Math.abs(point.size - 0.5) < 0.495));
}

/** The sides of a point on which no other line comes near enough to claim its label. */
function sidesFor(height: number, heights: readonly number[]): PlottedPoint["sides"] {
  const isClear = (direction: 1 | -1): boolean =>
    heights.every(
      (other) => (other - height) * direction <= 0 || Math.abs(other - height) > HEADROOM,
    );
  const isLowest = heights.every((other) => other <= height) && heights.some((o) => o < height);
  const sides = isLowest ? (["below", "above"] as const) : (["above", "below"] as const);
  return sides.filter((side) => isClear(side === "above" ? -1 : 1));
}

function changesLead(series: SeriesFinding): boolean {
  return hasLead(series) && new Set(leadsOf(series).flatMap(({ line }) => line ?? [])).size > 1;
}

/** A strip over the plot in the colour of whichever line is ahead there. */
function addLeads(
  sheet: Sheet,
  series: SeriesFinding,
  styles: readonly SeriesStyle[],
  { xs }: ValueAxis,
  top: number,
): void {
  const colourOf = (line: FindingLine): string => styles[series.lines.indexOf(line)]!.colour;
  const edge = (before: number): number =>
    ((xs[before] ?? xs[0]! - 2 * INSET) + (xs[before + 1] ?? xs.at(-1)! + 2 * INSET)) / 2;
  for (const { line, first, last } of leadsOf(series)) {
    if (!line) continue;
    const [x, width] = [edge(first - 1), edge(last) - edge(first - 1)];
    const style = { ...TYPE.pointLabel, colour: colourOf(line) };
    const y = top + lineHeight(style) + 4;
    sheet.add({
      kind: "bar",
      x,
      y,
      width: Math.max(1, width - 4),
      height: LEAD_STRIP,
      colour: style.colour,
      radii: [4],
    });
    const words = [`${line.name} ahead`, "ahead"].find(
      (text) => sheet.measure(text, style) <= width - 16,
    );
    if (words) sheet.writeCentred(words, style, x + width / 2, top);
  }
}
