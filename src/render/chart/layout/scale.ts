// The figures down the side of a plot, and the grid lines across from them.
import { formatWhole, roundStep, withMinus } from "../../format/numbers.js";
import { COLOURS, LEFT, RIGHT, TYPE } from "../theme.js";
import { type Box, grow, overlaps } from "./geometry.js";
import { lineHeight, type Sheet } from "./sheet.js";

export interface DrawnScale {
  /** The left edge of the space beside the figures. */
  readonly left: number;
  /** The height of each grid line. */
  readonly levels: readonly number[];
}

export interface ScaleRange {
  readonly low: number;
  readonly high: number;
  readonly isChance: boolean;
}

const LEAST_SPACING = 48;
const GAP = 14;
/** Anything smaller is drawn as zero, as the steps of its scale would underflow. */
const SMALLEST_SIZE = 1e-200;
/** As shares of the largest figure. */
const LEAST_VISIBLE_SPREAD = 1e-6;
const WORTH_ZOOMING = 0.2;
/** For the labels under the lowest points, as a share of the spread. */
const ROOM_BELOW = 0.4;
/** A scale of chances that reaches this goes on to 100%. */
const NEARLY_ALL = 0.7;

/** A range for lines. It starts at zero, unless they lie so far from it that they would look level. */
export function rangeFor(lowest: number, highest: number, isChance: boolean): ScaleRange {
  const spread = highest - lowest;
  const size = Math.max(Math.abs(lowest), Math.abs(highest));
  if (size < SMALLEST_SIZE) return { low: 0, high: 1, isChance };
  if (spread > size * LEAST_VISIBLE_SPREAD && spread < size * WORTH_ZOOMING) {
    return { low: lowest - spread * ROOM_BELOW, high: highest, isChance };
  }
  const low = lowest < 0 ? lowest - (Math.max(spread, -lowest) * ROOM_BELOW) / 2 : 0;
  const high = isChance && highest > NEARLY_ALL ? 1 : 0;
  return { low, high: Math.max(highest, high), isChance };
}

/** Writes round figures between `low` and `high`, at the heights that `y` gives. */
export function addScale(
  sheet: Sheet,
  range: ScaleRange,
  y: (value: number) => number,
): DrawnScale {
  const { low, high, isChance } = range;
  const step = roundStep(((high - low) * LEAST_SPACING) / (y(low) - y(high)));
  const first = Math.ceil(low / step - 1e-9);
  const count = Math.floor(high / step + 1e-9) - first + 1;
  const ticks = Array.from({ length: count }, (_, index) => (first + index) * step);
  const labels = ticks.map((tick) => (isChance ? `${tickText(tick * 100)}%` : tickText(tick)));
  const left = Math.ceil(LEFT + sheet.widest(labels, TYPE.tick) + GAP);
  const levels = ticks.map((tick) => Math.round(y(tick)));
  const height = lineHeight(TYPE.tick);
  // A figure at the baseline sits a little above it, clear of the labels below.
  const lowestTop = y(low) - height / 2 - 4;
  levels.forEach((level, index) => {
    sheet.writeEndingAt(
      labels[index]!,
      TYPE.tick,
      left - GAP,
      Math.min(level - height / 2, lowestTop),
    );
  });
  return { left, levels };
}

function tickText(tick: number): string {
  const rounded = Number(tick.toPrecision(10));
  const size = Math.abs(rounded);
  if (size >= 1e9 || (size > 0 && size < 1e-6)) return withMinus(rounded.toExponential());
  return withMinus(Number.isInteger(rounded) ? formatWhole(rounded + 0) : String(rounded));
}

/** A line across the plot at each level, broken where it would run through a label. */
export function addGridLines(sheet: Sheet, scale: DrawnScale, labels: readonly Box[] = []): void {
  for (const y of scale.levels) {
    const line = { x: scale.left, y, width: RIGHT - scale.left, height: 2 };
    const gaps = labels.map((label) => grow(label, 2)).filter((gap) => overlaps(gap, line));
    let x = scale.left;
    for (const gap of [...gaps.sort((a, b) => a.x - b.x), { x: RIGHT, width: 0 }]) {
      const end = Math.floor(gap.x);
      if (end > x)
        sheet.add({ kind: "bar", x, y, width: end - x, height: 2, colour: COLOURS.grid });
      x = Math.max(x, Math.ceil(gap.x + gap.width));
    }
  }
}
