import type { RollOutput } from "../../../engine/report/report.js";
import { figureOf, meanOf } from "../../findings/figures.js";
import { outputsOf, type RollFinding } from "../../findings/finding.js";
import { isConstant, typicalTotal } from "../../findings/roll-summary.js";
import { shapeOf } from "../../findings/shape.js";
import { formatPercent } from "../../format/chances.js";
import { formatRange, withMinus } from "../../format/numbers.js";
import { axisFor, type Column, columnsOf, MOST_BARS, type TotalsAxis } from "../layout/axis.js";
import { axisNotes } from "../layout/axis-notes.js";
import { labelForPeak, labelsForAll } from "../layout/bar-labels.js";
import type { Point } from "../layout/geometry.js";
import {
  addFacts,
  addFootnotes,
  addTitle,
  type Fact,
  factOf,
  type PanelContext,
} from "../layout/heading.js";
import {
  addPlot,
  BAR_SHARE,
  CAPTIONS,
  centredInFrame,
  downTo,
  LOWEST_PEAK,
  type Plot,
} from "../layout/plot.js";
import { lineHeight, type Sheet } from "../layout/sheet.js";
import { COLOURS, RIGHT, TYPE } from "../theme.js";

/** A spike at 0 is cut off at this many times the next highest bar, if it would stand well above. */
const SPIKE_HEIGHT = 1.2;
const WORTH_CUTTING = 1.5;
const NARROWEST_SPIKE = 12;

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
  const isExactly = context.view === "exactly";
  const peakOfRest = Math.max(0, ...heights.slice(1));
  const hasSpike =
    isExactly && shapeOf(roll.distribution).zeroSpike !== null && peakOfRest > LOWEST_PEAK;
  const isCut = hasSpike && heights[0]! > peakOfRest * WORTH_CUTTING;
  const peak = isCut ? peakOfRest * SPIKE_HEIGHT : Math.max(...heights);
  // Level bars have no shape to show, and at full height they make a wall.
  const isLevel = heights.every((height) => height === peak);
  const height = (context.isAlone ? 380 : 250) * (isLevel ? 0.7 : 1);
  const plot = addPlot(sheet, axis, { height, peak, hasScale: !labels });
  const drawn = columns.slice(isCut ? 1 : 0);
  const peakLabel = isExactly && !isLevel && !isCut ? labelForPeak(chances) : [];
  if (axis.slots > MOST_BARS) addCurve(sheet, plot, drawn, roll);
  else addBars(sheet, plot, drawn, roll, labels?.texts ?? peakLabel);
  if (isCut)
    addCutSpike(sheet, plot, roll, plot.y(peak), labels?.texts[0] ?? formatPercent(chances[0]!, 1));
  addMean(sheet, plot, axis, roll);
  addFootnotes(sheet, outputsOf(finding), axisNotes(axis, [roll]));
}

function factsOf({ roll, test, figures }: RollFinding): Fact[] {
  const others = figures.map((figure) => {
    const { variant } = figure;
    const isOfTest = variant !== undefined && variant.of === test?.variant?.of;
    return { figure: figureOf(figure).text, caption: isOfTest ? variant.label : figure.title };
  });
  if (test) return [factOf(figureOf(test)), ...others];
  const extent = formatRange(roll.distribution.minimum(), roll.distribution.maximum());
  if (isConstant(roll)) return [{ figure: extent, caption: "every time" }, ...others];
  const facts = [
    { figure: meanOf(roll).text, caption: "mean" },
    ...others,
    { ...typicalTotal(roll), isOptional: true },
  ];
  const isWholeRange = roll.remaining.isZero() && !roll.estimate;
  return isWholeRange ? [...facts, { figure: extent, caption: "range", isOptional: true }] : facts;
}

/** The bar at 0, with a break to show that it is taller than it is drawn. */
function addCutSpike(sheet: Sheet, plot: Plot, roll: RollOutput, top: number, label: string): void {
  const width = Math.max(NARROWEST_SPIKE, Math.round(plot.slotWidth * BAR_SHARE));
  const x = Math.round(Math.max(plot.left, plot.x(0) - width / 2));
  const colour = roll.marked?.(0) ? COLOURS.accent : COLOURS.quiet;
  const [right, cut] = [x + width, top + 26];
  const outlines: Point[][] = [
    [
      [x, top],
      [right, top],
      [right, cut - 8],
      [x, cut],
    ],
    [
      [x, cut + 9],
      [right, cut + 1],
      [right, plot.baseline],
      [x, plot.baseline],
    ],
  ];
  for (const points of outlines) sheet.add({ kind: "area", points, colour });
  const centred = centredInFrame(plot.x(0), sheet.measure(label, TYPE.barLabel));
  sheet.write(
    label,
    TYPE.barLabel,
    Math.max(plot.left, centred),
    top - lineHeight(TYPE.barLabel) - 3,
  );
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
  const width = Math.round(plot.slotWidth * BAR_SHARE);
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
function addMean(sheet: Sheet, plot: Plot, axis: TotalsAxis, roll: RollOutput): void {
  const slot = axis.slotOf(roll.distribution.mean().toNumber());
  if (axis.slots === 1 || !(slot >= 0 && slot <= axis.slots - 1)) return;
  const [x, top] = [plot.x(slot), sheet.y + 9];
  const points: Point[] = [
    [x, top],
    [x + 13, top + 20],
    [x - 13, top + 20],
  ];
  sheet.add({ kind: "area", points, colour: COLOURS.highlight });
  const label = `mean ${withMinus(meanOf(roll).text)}`;
  const width = sheet.measure(label, TYPE.mean);
  const fitsOnTheRight = x + 22 + width <= RIGHT;
  sheet.write(label, TYPE.mean, fitsOnTheRight ? x + 22 : x - 22 - width, sheet.y);
  sheet.y += lineHeight(TYPE.mean);
}
