import { roundStep } from "../../format/numbers.js";
import type { ChartView } from "../../reply.js";
import { COLOURS, LEFT, RIGHT, TYPE } from "../theme.js";
import { labelTotal, type TotalsAxis } from "./axis.js";
import type { Point } from "./geometry.js";
import { addGridLines, addScale } from "./scale.js";
import { lineHeight, type Sheet } from "./sheet.js";

/** Where an axis's slots land on the sheet. */
export interface SlotPlaces {
  readonly left: number;
  readonly right: number;
  readonly width: number;
  x(slot: number): number;
}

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

/** What kind of chart a roll has under a view, for alt text. */
export function describeRollChart(view: ChartView): string {
  return `Chart of the ${CAPTIONS[view].toLowerCase()}`;
}

/** The share of its slot that a bar fills. */
export const BAR_SHARE = 0.84;

/** What is left of a roll beside its spike at 0 can be too rare to scale a plot to. */
export const LOWEST_PEAK = 1e-12;

/** Few slots stay this narrow, in the middle, rather than swelling into slabs. */
const WIDEST_SLOT = 220;
/** Labels hang this far below the baseline, clear of a marker that sits on it. */
export const LABEL_DROP = 16;
const TICK_GAP = 14;
const ROOMY_TICK_GAP = 36;

/** Draws the grid and both axes in the free space, and leaves the marks to the caller. */
export function addPlot(
  sheet: Sheet,
  axis: TotalsAxis,
  { height, peak, hasScale }: PlotSize,
): Plot {
  const baseline = sheet.y + height;
  const headroom = lineHeight(TYPE.barLabel) + 18;
  const y = (chance: number): number => baseline - (chance / peak) * (height - headroom);
  const scale = hasScale ? addScale(sheet, { low: 0, high: peak, isChance: true }, y) : null;
  if (scale) addGridLines(sheet, scale);
  const slots = placeSlots(axis, scale?.left ?? LEFT, RIGHT);
  addTotals(sheet, axis, slots, baseline);
  return { slotWidth: slots.width, baseline, left: slots.left, x: (slot) => slots.x(slot), y };
}

export function placeSlots(axis: TotalsAxis, left: number, right: number): SlotPlaces {
  const width = Math.min((right - left) / axis.slots, WIDEST_SLOT);
  const x = (slot: number): number => (left + right) / 2 + (slot + 0.5 - axis.slots / 2) * width;
  return { left, right, width, x };
}

export function addBaseline(sheet: Sheet, left: number, right: number, y: number): void {
  sheet.add({ kind: "bar", x: left, y, width: right - left, height: 2, colour: COLOURS.axis });
}

export function addTick(sheet: Sheet, x: number, baseline: number): void {
  const tick = { x: Math.round(x) - 1, y: baseline, width: 2, height: 11 };
  sheet.add({ kind: "bar", ...tick, colour: COLOURS.axis });
}

/** The baseline and the totals under it. Moves the sheet past them, and returns where they stand. */
export function addTotals(
  sheet: Sheet,
  axis: TotalsAxis,
  slots: SlotPlaces,
  baseline: number,
): number[] {
  addBaseline(sheet, slots.left, slots.right, baseline);
  sheet.y = baseline + LABEL_DROP + lineHeight(TYPE.tick);
  const labelAt = (slot: number): string => labelTotal(axis.valueAt(slot));
  const widest = sheet.widest([labelAt(0), labelAt(axis.slots - 1)], TYPE.tick);
  const stride =
    widest + TICK_GAP <= slots.width ? 1 : roundStep((widest + ROOMY_TICK_GAP) / slots.width);
  const places: number[] = [];
  let freeFrom = 0;
  for (let slot = firstRoundSlot(axis, stride); slot < axis.slots; slot += stride) {
    const x = centredInFrame(slots.x(slot), sheet.measure(labelAt(slot), TYPE.tick));
    if (x < freeFrom) continue;
    freeFrom = sheet.write(labelAt(slot), TYPE.tick, x, baseline + LABEL_DROP) + TICK_GAP / 2;
    places.push(slots.x(slot));
    if (stride !== 1) addTick(sheet, slots.x(slot), baseline);
  }
  return places;
}

/** The first slot whose total is a multiple of `stride` steps, if there is one. */
export function firstRoundSlot(axis: TotalsAxis, stride: number): number {
  const stepsFromZero = axis.valueAt(0) / (axis.step ?? Number.NaN);
  const slot = Number.isInteger(stepsFromZero) ? (stride - (stepsFromZero % stride)) % stride : 0;
  return slot < axis.slots ? slot : 0;
}

/** The left edge of a label that is centred on a point, unless that would push it off the side. */
export function centredInFrame(centre: number, width: number): number {
  return Math.min(Math.max(centre - width / 2, LEFT / 2), RIGHT + LEFT / 2 - width);
}

/** The outline of the area under a line. */
export function downTo(baseline: number, points: readonly Point[]): Point[] {
  return [[points[0]![0], baseline], ...points, [points.at(-1)![0], baseline]];
}
