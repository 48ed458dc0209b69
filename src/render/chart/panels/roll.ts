import type { RollOutput } from "../../../engine/report/report.js";
import { figureOf } from "../../findings/figures.js";
import { outputsOf, type RollFinding } from "../../findings/findings.js";
import { range, withMinus } from "../../format/numbers.js";
import { isConstant, meanOf, typicalTotal } from "../../findings/summary.js";
import { type Axis, axisFor, type Column, columnsOf, MOST_BARS } from "../layout/axis.js";
import { labelForPeak, labelsForAll } from "../layout/bar-labels.js";
import {
  addFacts,
  addFootnotes,
  addTitle,
  type Fact,
  factOf,
  type PanelContext,
} from "../layout/heading.js";
import { addPlot, axisNotes, CAPTIONS, centredInFrame, downTo, type Plot } from "../layout/plot.js";
import { lineHeight, type Point, type Sheet } from "../layout/sheet.js";
import { COLOURS, RIGHT, TYPE } from "../theme.js";

/** One roll as bars, or as a curve when there are too many totals for bars. */
export function layOutRoll(sheet: Sheet, finding: RollFinding, context: PanelContext): void {
  const { roll, test } = finding;
  addTitle(sheet, (test ?? roll).title, context);
  addFacts(sheet, factsOf(finding), context);

  const axis = axisFor([roll]);
  const columns = columnsOf(roll.distribution, axis, context.view);
  const chances = columns.map(({ chance }) => chance);
  const labels = axis.slots <= MOST_BARS ? labelsForAll(sheet, chances) : null;
  const caption = CAPTIONS[context.view];
  sheet.paragraph(labels?.lackSign ? `${caption}, in %` : caption, TYPE.caption, 1);

  const heights = chances.map((chance) => chance.toNumber());
  const peak = Math.max(...heights);
  // Level bars have no shape to show, and at full height they make a wall.
  const isLevel = heights.every((height) => height === peak);
  const height = (context.isAlone ? 380 : 250) * (isLevel ? 0.7 : 1);
  const plot = addPlot(sheet, axis, { height, peak, hasScale: !labels });
  const hasPeak = context.view === "exactly" && !isLevel;
  if (axis.slots > MOST_BARS) addCurve(sheet, plot, columns, roll);
  else addBars(sheet, plot, columns, roll, labels?.texts ?? (hasPeak ? labelForPeak(chances) : []));
  addMean(sheet, plot, axis, roll);
  addFootnotes(sheet, outputsOf(finding), axisNotes(axis, [roll]));
}

function factsOf({ roll, test }: RollFinding): Fact[] {
  const extent = range(roll.distribution.minimum(), roll.distribution.maximum());
  if (test) return [factOf(figureOf(test))];
  if (isConstant(roll)) return [{ figure: extent, caption: "every time" }];
  const facts = [{ figure: meanOf(roll), caption: "mean" }, typicalTotal(roll)];
  const isWholeRange = roll.remaining.isZero() && !roll.estimate;
  return isWholeRange ? [...facts, { figure: extent, caption: "range" }] : facts;
}

function passes({ marked }: RollOutput, value: number): boolean {
  return marked?.(value) ?? true;
}

function addBars(
  sheet: Sheet,
  plot: Plot,
  columns: readonly Column[],
  roll: RollOutput,
  labels: readonly string[],
): void {
  const width = Math.round(plot.slotWidth * 0.84);
  const radius = Math.min(6, width / 5);
  for (const { slot, value, chance } of columns) {
    if (chance.isZero()) continue;
    // Whatever is possible stays visible.
    const height = Math.max(3, Math.round(plot.baseline - plot.y(chance.toNumber())));
    const [x, y] = [Math.round(plot.x(slot) - width / 2), plot.baseline - height];
    const colour = passes(roll, value) ? COLOURS.accent : COLOURS.quiet;
    sheet.add({ kind: "bar", x, y, width, height, colour, radii: [radius, radius, 0, 0] });
    const label = labels[slot];
    if (!label) continue;
    const style = passes(roll, value) ? TYPE.barLabel : { ...TYPE.barLabel, colour: COLOURS.muted };
    const left = Math.max(plot.left, centredInFrame(plot.x(slot), sheet.measure(label, style)));
    sheet.write(label, style, left, y - lineHeight(style) - 3);
  }
}

/** Each run of totals with the same verdict is an area of its own, meeting the next halfway. */
function addCurve(sheet: Sheet, plot: Plot, columns: readonly Column[], roll: RollOutput): void {
  const points = columns.map(({ slot, chance }): Point => [
    plot.x(slot),
    plot.y(chance.toNumber()),
  ]);
  let run: Point[] = [];
  columns.forEach(({ value }, index) => {
    const [[x, y], next] = [points[index]!, points[index + 1]];
    run.push([x, y]);
    if (next && passes(roll, columns[index + 1]!.value) === passes(roll, value)) return;
    const border: Point = next ? [(x + next[0]) / 2, (y + next[1]) / 2] : [x, y];
    run.push(border);
    const colour = passes(roll, value) ? COLOURS.accent : COLOURS.quiet;
    sheet.add({ kind: "area", points: downTo(plot.baseline, run), colour, opacity: 0.75 });
    sheet.add({ kind: "line", points: run, colour, thickness: 5 });
    run = [border];
  });
}

/** A fulcrum under the axis: the point on which the chart would balance. */
function addMean(sheet: Sheet, plot: Plot, axis: Axis, roll: RollOutput): void {
  const slot = axis.slotOf(roll.distribution.mean().toNumber());
  if (axis.slots === 1 || !(slot >= 0 && slot <= axis.slots - 1)) return;
  const [x, top] = [plot.x(slot), sheet.y + 9];
  const points: Point[] = [
    [x, top],
    [x + 13, top + 20],
    [x - 13, top + 20],
  ];
  sheet.add({ kind: "area", points, colour: COLOURS.highlight });
  const label = `mean ${withMinus(meanOf(roll))}`;
  const width = sheet.measure(label, TYPE.mean);
  const fitsOnTheRight = x + 22 + width <= RIGHT;
  sheet.write(label, TYPE.mean, fitsOnTheRight ? x + 22 : x - 22 - width, sheet.y);
  sheet.y += lineHeight(TYPE.mean);
}
