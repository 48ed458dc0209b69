import type { RollOutput } from "../../../engine/report/report.js";
import { chanceText, EXACT } from "../../format/chances.js";
import { roundStep, whole, withMinus } from "../../format/numbers.js";
import type { ChartView } from "../../reply.js";
import type { Axis } from "./axis.js";
import { lineHeight, type Point, type Sheet } from "./sheet.js";
import { COLOURS, LEFT, RIGHT, TYPE } from "../theme.js";

/** Where slots and chances land on the sheet. */
export interface Plot {
  readonly slotWidth: number;
  readonly baseline: number;
  /** The edge of the scale, or of the frame. */
  readonly left: number;
  x(slot: number): number;
  y(chance: number): number;
}

export interface PlotSize {
  readonly height: number;
  /** The highest chance that will be drawn. */
  readonly peak: number;
  /** Percentages down the side, for when the bars cannot all carry their own. */
  readonly hasScale: boolean;
}

export const CAPTIONS: Readonly<Record<ChartView, string>> = {
  exactly: "Chance of each total",
  "at-least": "Chance of each total or more",
  "at-most": "Chance of each total or less",
};

/** Few slots stay this narrow, in the middle, rather than swelling into slabs. */
const WIDEST_SLOT = 220;
/** Totals hang this far below the baseline, clear of a marker that sits on it. */
const TOTALS_DROP = 16;
const TICK_GAP = 14;
const ROOMY_TICK_GAP = 36;
const GRID_LINE_SPACING = 48;

/** Draws the grid and both axes in the free space, and leaves the marks to the caller. */
export function addPlot(sheet: Sheet, axis: Axis, { height, peak, hasScale }: PlotSize): Plot {
  const baseline = sheet.y + height;
  const headroom = lineHeight(TYPE.barLabel) + 18;
  const y = (chance: number): number => baseline - (chance / peak) * (height - headroom);
  const left = hasScale ? addScale(sheet, peak, y) : LEFT;
  const slotWidth = Math.min((RIGHT - left) / axis.slots, WIDEST_SLOT);
  const x = (slot: number): number =>
    (left + RIGHT) / 2 + (slot + 0.5 - axis.slots / 2) * slotWidth;
  const plot = { slotWidth, baseline, left, x, y };

  sheet.add({
    kind: "bar",
    x: left,
    y: baseline,
    width: RIGHT - left,
    height: 2,
    colour: COLOURS.axis,
  });
  addTotals(sheet, axis, plot);
  sheet.y = baseline + TOTALS_DROP + lineHeight(TYPE.tick);
  return plot;
}

/** Returns the left edge of the space beside the scale. */
function addScale(sheet: Sheet, peak: number, y: (chance: number) => number): number {
  const step = roundStep((peak * GRID_LINE_SPACING) / (y(0) - y(peak)));
  const ticks = Array.from({ length: Math.floor(peak / step + 1e-9) + 1 }, (_, i) => i * step);
  const labels = ticks.map((tick) => `${Number((tick * 100).toPrecision(3))}%`);
  const left = Math.ceil(LEFT + sheet.widest(labels, TYPE.tick) + 14);
  ticks.forEach((tick, index) => {
    const top = Math.round(y(tick));
    // The baseline's own label sits above it, clear of the totals below.
    const rise = lineHeight(TYPE.tick) / 2 + (index === 0 ? 4 : 0);
    sheet.writeEndingAt(labels[index]!, TYPE.tick, left - 14, top - rise);
    sheet.add({
      kind: "bar",
      x: left,
      y: top,
      width: RIGHT - left,
      height: 2,
      colour: COLOURS.grid,
    });
  });
  return left;
}

function addTotals(sheet: Sheet, axis: Axis, plot: Plot): void {
  const labelAt = (slot: number): string => totalLabel(axis.valueAt(slot));
  const widest = sheet.widest([labelAt(0), labelAt(axis.slots - 1)], TYPE.tick);
  const stride =
    widest + TICK_GAP <= plot.slotWidth ? 1 : roundStep((widest + ROOMY_TICK_GAP) / plot.slotWidth);
  let freeFrom = 0;
  for (let slot = firstRoundSlot(axis, stride); slot < axis.slots; slot += stride) {
    const width = sheet.measure(labelAt(slot), TYPE.tick);
    const x = centredInFrame(plot.x(slot), width);
    if (x < freeFrom) continue;
    freeFrom = sheet.write(labelAt(slot), TYPE.tick, x, plot.baseline + TOTALS_DROP) + TICK_GAP / 2;
    if (stride === 1) continue;
    const tick = { x: Math.round(plot.x(slot)) - 1, y: plot.baseline, width: 2, height: 11 };
    sheet.add({ kind: "bar", ...tick, colour: COLOURS.axis });
  }
}

function firstRoundSlot(axis: Axis, stride: number): number {
  const stepsFromZero = axis.valueAt(0) / (axis.step ?? Number.NaN);
  const slot = Number.isInteger(stepsFromZero) ? (stride - (stepsFromZero % stride)) % stride : 0;
  return slot < axis.slots ? slot : 0;
}

function totalLabel(value: number): string {
  return withMinus(whole(value));
}

/** The left edge of a label that is centred on a point, unless that would push it off the side. */
export function centredInFrame(centre: number, width: number): number {
  return Math.min(Math.max(centre - width / 2, LEFT / 2), RIGHT + LEFT / 2 - width);
}

/** The outline of the area under a line. */
export function downTo(baseline: number, points: readonly Point[]): Point[] {
  return [[points[0]![0], baseline], ...points, [points.at(-1)![0], baseline]];
}

/** What the axis hides or distorts. For several rolls it gives the most that any of them loses. */
export function axisNotes(axis: Axis, rolls: readonly RollOutput[]): string[] {
  const [low, high] = [axis.valueAt(0), axis.valueAt(axis.slots - 1)];
  const tail = (name: string, isBeyond: (value: number) => boolean): string[] => {
    const lost = rolls
      .map(({ distribution }) => distribution)
      .filter((roll) => isBeyond(roll.minimum()) || isBeyond(roll.maximum()))
      .map((roll) => roll.matching(isBeyond));
    if (lost.length === 0) return [];
    const most = lost.reduce((a, b) => (b.compare(a) > 0 ? b : a));
    return [`${name} (${rolls.length > 1 ? "at most " : ""}${chanceText(most, EXACT)})`];
  };
  const tails = [
    ...tail(`below ${totalLabel(low)}`, (value) => value < low),
    ...tail(`above ${totalLabel(high)}`, (value) => value > high),
  ];
  return [
    ...(tails.length > 0 ? [`Not shown: ${tails.join(" and ")}`] : []),
    ...(axis.step === null ? ["The gaps between totals are not to scale"] : []),
  ];
}
