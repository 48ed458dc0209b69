import type { RollOutput } from "../../../engine/report/report.js";
import { meanOf } from "../../findings/figures.js";
import { outputsOf, type RollsFinding } from "../../findings/finding.js";
import { shapeOf } from "../../findings/shape.js";
import { formatChance } from "../../format/chances.js";
import { withMinus } from "../../format/numbers.js";
import { type Column, columnsOf, stepOf, type TotalsAxis } from "../layout/axis.js";
import { axisNotes } from "../layout/axis-notes.js";
import type { Point } from "../layout/geometry.js";
import { addFootnotes, addTitle, type PanelContext } from "../layout/heading.js";
import {
  addKey,
  addLegend,
  addLine,
  addMarker,
  KEY_WIDTH,
  type LegendItem,
  MARKER_RADIUS,
  styleFor,
} from "../layout/legend.js";
import { addPlot, CAPTIONS, downTo, LOWEST_PEAK, type Plot } from "../layout/plot.js";
import { ascent, lineHeight, type Sheet } from "../layout/sheet.js";
import { INNER_WIDTH, LEFT, type SeriesStyle, TYPE } from "../theme.js";
import { addVersus } from "./versus.js";

/** Markers closer than this would hide the line, so only some points get one. */
const MARKER_SPACING = 26;
const SPARSE_MARKER_SPACING = 120;
const MOST_MEANS_IN_LARGE_TYPE = 3;

/** Up to eight rolls as lines on shared axes. */
export function layOutCurves(
  sheet: Sheet,
  finding: RollsFinding,
  axis: TotalsAxis,
  context: PanelContext,
): void {
  const { rolls, names, comparison } = finding;
  const isExactly = context.view === "exactly";
  const skipsZero = isExactly && axis.valueAt(0) === 0 && rolls.some(hasSpike);
  const styles = rolls.map(({ variant }, index) =>
    styleFor(index, rolls.length === 2 && Boolean(variant?.isOriginal), rolls.length),
  );
  const items = names.map((name, index): LegendItem => {
    const roll = rolls[index]!;
    const zero = skipsZero && `${formatChance(roll.distribution.probability(0), roll)} chance of 0`;
    return { name, style: styles[index]!, remark: zero || undefined };
  });
  const means = rolls.map((roll) => withMinus(meanOf(roll).text));
  const versus = comparison?.isContest && comparison.versus;
  addTitle(sheet, finding.title, context);
  if (versus) addVersus(sheet, versus, comparison, names);
  if (!versus && fitInLargeType(sheet, items, means)) addMeans(sheet, items, means);
  else
    addLegend(
      sheet,
      items.map((item, index) => withMean(item, means[index]!)),
    );
  sheet.paragraph(`${CAPTIONS[context.view]}${skipsZero ? " above 0" : ""}`, TYPE.caption, 1);

  const series = rolls.map((roll) => columnsToJoin(roll, axis, context, skipsZero));
  const peak = Math.max(LOWEST_PEAK, ...series.flat().map(({ chance }) => chance.toNumber()));
  const plot = addPlot(sheet, axis, { height: context.isAlone ? 380 : 280, peak, hasScale: true });
  addCurves(sheet, plot, series, styles, rolls.length <= 3 && isExactly);
  addFootnotes(sheet, outputsOf(finding), axisNotes(axis, rolls));
}

function hasSpike({ distribution }: RollOutput): boolean {
  return shapeOf(distribution).zeroSpike !== null;
}

function withMean(item: LegendItem, mean: string): LegendItem {
  return { ...item, remark: item.remark ? `mean ${mean}, ${item.remark}` : `mean ${mean}` };
}

function fitInLargeType(
  sheet: Sheet,
  items: readonly LegendItem[],
  means: readonly string[],
): boolean {
  const room = INNER_WIDTH / items.length - 24;
  return (
    items.length <= MOST_MEANS_IN_LARGE_TYPE &&
    sheet.widest(means, TYPE.finding) + sheet.measure(" mean", TYPE.caption) + 12 <= room &&
    items.every(
      ({ name, remark = "" }) =>
        KEY_WIDTH + sheet.measure(name, TYPE.value) <= room &&
        sheet.measure(remark, TYPE.caption) <= room,
    )
  );
}

/** A column for each roll: its key and name, its mean in large type, and any remark. */
function addMeans(sheet: Sheet, items: readonly LegendItem[], means: readonly string[]): void {
  const figureTop = sheet.y + lineHeight(TYPE.value) + 4;
  const remarkTop = figureTop + lineHeight(TYPE.finding);
  items.forEach((item, index) => {
    const x = LEFT + (index * INNER_WIDTH) / items.length;
    addKey(sheet, item, x, sheet.y + 4);
    const end = sheet.write(
      means[index]!,
      { ...TYPE.finding, colour: item.style.colour },
      x,
      figureTop,
    );
    sheet.write(
      "mean",
      TYPE.caption,
      end + 12,
      figureTop + ascent(TYPE.finding) - ascent(TYPE.caption),
    );
    if (item.remark) sheet.write(item.remark, TYPE.caption, x, remarkTop);
  });
  sheet.y = remarkTop + (items[0]!.remark ? lineHeight(TYPE.caption) + 24 : 18);
}

/** A line spans only its own roll's totals, and skips those that belong to a finer roll. */
function columnsToJoin(
  { distribution }: RollOutput,
  axis: TotalsAxis,
  { view }: PanelContext,
  skipsZero: boolean,
): Column[] {
  const columns = columnsOf(distribution, axis, view).slice(skipsZero ? 1 : 0);
  if (view !== "exactly") return columns;
  const isPossible = ({ chance }: Column): boolean => !chance.isZero();
  return stepOf(distribution.support, distribution.minimum()) === axis.step
    ? columns.slice(columns.findIndex(isPossible), columns.findLastIndex(isPossible) + 1)
    : columns.filter(isPossible);
}

function addCurves(
  sheet: Sheet,
  plot: Plot,
  series: readonly (readonly Column[])[],
  styles: readonly SeriesStyle[],
  isFilled: boolean,
): void {
  // A small shift for each roll keeps one that matches another from hiding it.
  const spread = Math.min(8, (plot.slotWidth * 0.4) / series.length);
  const lines = series
    .map((columns, index) => {
      const shift = (index - (series.length - 1) / 2) * spread;
      const points = columns.map(({ slot, chance }): Point => [
        plot.x(slot) + shift,
        plot.y(chance.toNumber()),
      ]);
      return { points, style: styles[index]!, phase: (index + 0.5) / series.length };
    })
    .filter(({ points }) => points.length > 0);
  for (const { points, style } of isFilled ? lines : []) {
    sheet.add({
      kind: "area",
      points: downTo(plot.baseline, points),
      colour: style.colour,
      opacity: 0.1,
    });
  }
  for (const { points, style } of lines) {
    // A roll with one total has no line, so it stands on a stem.
    addLine(sheet, points.length === 1 ? downTo(plot.baseline, points).slice(1) : points, style);
  }
  for (const { points, style, phase } of lines) {
    const raised = points.filter(([, y]) => y < plot.baseline);
    const marked = isCrowded(raised) ? spaceOut(onSlopes(raised), phase) : raised;
    for (const point of marked) addMarker(sheet, point, style);
  }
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
function spaceOut(points: readonly Point[], phase: number): Point[] {
  const count = Math.floor((points.at(-1)![0] - points[0]![0]) / SPARSE_MARKER_SPACING) + 1;
  return Array.from(
    { length: count },
    (_, index) => points[Math.floor(((index + phase) / count) * points.length)]!,
  );
}
