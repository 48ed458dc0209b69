import type { ComparisonOutput, RollOutput } from "../../../engine/report/report.js";

import { outputsOf, variantsOf } from "../../findings/findings.js";
import { withMinus } from "../../format/numbers.js";
import { meanOf } from "../../findings/summary.js";
import { type Axis, axisFor, type Column, columnsOf, stepOf } from "../layout/axis.js";
import { addFootnotes, addTitle, type PanelContext } from "../layout/heading.js";
import { addPlot, axisNotes, CAPTIONS, downTo, type Plot } from "../layout/plot.js";
import { lineHeight, type Point, type Sheet } from "../layout/sheet.js";
import { INNER_WIDTH, LEFT, SERIES, type SeriesStyle, TYPE } from "../theme.js";
import { addVersus } from "./versus.js";

const MARKER_RADIUS = 12;
/** Markers closer than this would hide the line, so only some points get one. */
const MARKER_SPACING = 26;
const SPARSE_MARKER_SPACING = 120;
const KEY_WIDTH = 72;
const LEGEND_GAP = 40;

/** Up to eight rolls as lines on shared axes. */
export function layOutComparison(
  sheet: Sheet,
  comparison: ComparisonOutput,
  context: PanelContext,
): void {
  const { rolls, versus } = comparison;
  const { names } = variantsOf(rolls.map(({ title }) => title));
  addTitle(sheet, comparison.title, context);
  if (versus) addVersus(sheet, versus, comparison, names);
  addLegend(sheet, rolls, names);
  sheet.paragraph(CAPTIONS[context.view], TYPE.caption, 1);

  const axis = axisFor(rolls);
  const series = rolls.map((roll) => pointsToJoin(roll, axis, context));
  const peak = Math.max(...series.flat().map(({ chance }) => chance.toNumber()));
  const plot = addPlot(sheet, axis, { height: context.isAlone ? 380 : 280, peak, hasScale: true });
  addLines(sheet, plot, series, rolls.length <= 3 && context.view === "exactly");
  addFootnotes(sheet, outputsOf(comparison), axisNotes(axis, rolls));
}

/** A line spans only its own roll's totals, and skips those that belong to a finer roll. */
function pointsToJoin({ distribution }: RollOutput, axis: Axis, { view }: PanelContext): Column[] {
  const columns = columnsOf(distribution, axis, view);
  if (view !== "exactly") return columns;
  const isPossible = ({ chance }: Column): boolean => !chance.isZero();
  return stepOf(distribution.support, distribution.minimum()) === axis.step
    ? columns.slice(columns.findIndex(isPossible), columns.findLastIndex(isPossible) + 1)
    : columns.filter(isPossible);
}

function addLines(
  sheet: Sheet,
  plot: Plot,
  series: readonly (readonly Column[])[],
  isFilled: boolean,
): void {
  // A small shift for each roll keeps one that matches another from hiding it.
  const spread = Math.min(8, (plot.slotWidth * 0.4) / series.length);
  const lines = series.map((columns, index) => {
    const shift = (index - (series.length - 1) / 2) * spread;
    return columns.map(({ slot, chance }): Point => [
      plot.x(slot) + shift,
      plot.y(chance.toNumber()),
    ]);
  });
  for (const [index, points] of isFilled ? lines.entries() : []) {
    const { colour } = SERIES[index]!;
    sheet.add({ kind: "area", points: downTo(plot.baseline, points), colour, opacity: 0.1 });
  }
  lines.forEach((points, index) => {
    const { colour, dash } = SERIES[index]!;
    // A roll with one total has no line, so it stands on a stem.
    const path = points.length === 1 ? downTo(plot.baseline, points).slice(1) : points;
    sheet.add({ kind: "line", points: path, colour, thickness: 5, dash });
  });
  lines.forEach((points, index) => {
    const raised = points.filter(([, y]) => y < plot.baseline);
    const marked = isCrowded(raised)
      ? spacedOut(onSlopes(raised), (index + 0.5) / lines.length)
      : raised;
    for (const point of marked) addMarker(sheet, point, SERIES[index]!);
  });
}

function isCrowded(points: readonly Point[]): boolean {
  return points.some(([x], index) => index > 0 && x - points[index - 1]![0] < MARKER_SPACING);
}

/** The points away from a line's level ends, where all the rolls run together. */
function onSlopes(points: readonly Point[]): readonly Point[] {
  const isClear = ([, y]: Point): boolean =>
    Math.abs(y - points[0]![1]) > MARKER_RADIUS && Math.abs(y - points.at(-1)![1]) > MARKER_RADIUS;
  return points.some(isClear) ? points.filter(isClear) : points;
}

/** A few of the points, at places that differ with the phase so that the rolls take turns. */
function spacedOut(points: readonly Point[], phase: number): Point[] {
  const count = Math.floor((points.at(-1)![0] - points[0]![0]) / SPARSE_MARKER_SPACING) + 1;
  return Array.from(
    { length: count },
    (_, index) => points[Math.floor(((index + phase) / count) * points.length)]!,
  );
}

function addMarker(sheet: Sheet, [x, y]: Point, { colour, marker }: SeriesStyle): void {
  // Shapes with few corners need a wider circle to weigh the same.
  const radius = MARKER_RADIUS * (marker.isStar ? 1.3 : 0.72 + 1.3 / marker.corners);
  const points = Array.from({ length: marker.corners }, (_, corner): Point => {
    const angle = 2 * Math.PI * (corner / marker.corners + marker.turn);
    const reach = marker.isStar && corner % 2 === 1 ? radius * 0.45 : radius;
    return [x + reach * Math.sin(angle), y - reach * Math.cos(angle)];
  });
  sheet.add({ kind: "area", points, colour });
}

/** Each roll's key, name and mean, in as many columns as leave the names whole. */
function addLegend(sheet: Sheet, rolls: readonly RollOutput[], names: readonly string[]): void {
  const means = rolls.map((roll) => `mean ${withMinus(meanOf(roll))}`);
  const besideName = KEY_WIDTH + 16 + sheet.widest(means, TYPE.caption);
  const nameWidth = Math.min(sheet.widest(names, TYPE.value), INNER_WIDTH - besideName);
  const pitch = besideName + nameWidth + LEGEND_GAP;
  const rows = Math.ceil(rolls.length / Math.floor((INNER_WIDTH + LEGEND_GAP + 1) / pitch));
  const rowHeight = lineHeight(TYPE.value) + 6;
  names.forEach((name, index) => {
    const style = SERIES[index]!;
    const x = LEFT + Math.floor(index / rows) * pitch;
    const y = sheet.y + 8 + (index % rows) * rowHeight;
    const middle = y + lineHeight(TYPE.value) / 2;
    const points = [x, x + KEY_WIDTH - 14].map((end): Point => [end, middle]);
    sheet.add({ kind: "line", points, colour: style.colour, thickness: 5, dash: style.dash });
    addMarker(sheet, [x + (KEY_WIDTH - 14) / 2, middle], style);
    const shown = sheet.fit(name, TYPE.value, nameWidth);
    const end = sheet.write(shown, { ...TYPE.value, colour: style.colour }, x + KEY_WIDTH, y);
    const nameEnd = rows > 1 ? x + KEY_WIDTH + nameWidth : end;
    sheet.write(means[index]!, TYPE.caption, nameEnd + 16, y + 2);
  });
  sheet.y += rows * rowHeight + 20;
}
