import { firstPassing } from "../../../common/search.js";
import type { Distribution } from "../../../engine/odds/distributions/distribution.js";
import { Fraction } from "../../../engine/odds/numbers/fraction.js";
import type { RollOutput } from "../../../engine/report/report.js";
import { shapeOf } from "../../findings/shape.js";
import { formatWhole, withMinus } from "../../format/numbers.js";
import type { ChartView } from "../../reply.js";

/** The totals along the bottom of a plot, each in a slot of the same width. */
export interface TotalsAxis {
  readonly slots: number;
  /** The difference between neighbouring totals. Null when they are too scattered to keep to scale. */
  readonly step: number | null;
  valueAt(slot: number): number;
  /** Fractional between slots, and out of range beyond the ends. */
  slotOf(value: number): number;
}

/** One bar, or one point of a curve, which may stand for many slots. */
export interface Column {
  readonly slot: number;
  readonly value: number;
  readonly chance: Fraction;
}

export const MOST_BARS = 60;
const MOST_COLUMNS = 540;
const MOST_TOTALS_NEVER_TRIMMED = 12;
/** A tail is trimmed only if it would take up this much of the axis. */
const WORTH_TRIMMING = 0.15;

/** One axis for all the rolls, without their long thin tails. */
export function axisFor(rolls: readonly RollOutput[]): TotalsAxis {
  const [low, high] = extentOf(rolls);
  const distinct = new Set(rolls.map(({ distribution }) => distribution));
  const shown = Array.from(distinct, (roll) => totalsWithin(roll, low, high));
  const step = shown.reduce((common, values) => stepOf(values, low, common), 0) || 1;
  const slots = (high - low) / step + 1;
  const count = shown.reduce((sum, values) => sum + values.length, 0);
  const isScattered = slots > MOST_BARS && slots > count * (count <= MOST_BARS ? 4 : 40);
  if (isScattered || !Number.isSafeInteger(high - low)) return scatteredAxis(shown);
  return {
    slots,
    step,
    valueAt: (slot) => low + slot * step,
    slotOf: (value) => (value - low) / step,
  };
}

/** Copies only if it must: there can be a million. */
function totalsWithin({ support }: Distribution, low: number, high: number): readonly number[] {
  const [start, end] = [countBelow(support, low), countBelow(support, high + 1)];
  return end - start === support.length ? support : support.slice(start, end);
}

/** The greatest common divisor of `known` and the values' distances from the origin. */
export function stepOf(values: readonly number[], origin: number, known = 0): number {
  let step = known;
  for (let index = 0; index < values.length && step !== 1; index++) {
    let rest = values[index]! - origin;
    while (rest !== 0) [step, rest] = [rest, step % rest];
  }
  return step;
}

function scatteredAxis(totals: readonly (readonly number[])[]): TotalsAxis {
  const sorted = Float64Array.from(totals.flat()).sort();
  const values = sorted.filter((value, index) => value !== sorted[index - 1]);
  return {
    slots: values.length,
    step: null,
    valueAt: (slot) => values[slot]!,
    slotOf(value) {
      const next = Math.min(Math.max(countBelow(values, value), 1), values.length - 1);
      return next - (values[next]! - value) / (values[next]! - values[next - 1]!);
    },
  };
}

/** How many of the ascending values lie below the bound. */
function countBelow(values: ArrayLike<number>, bound: number): number {
  return firstPassing(0, values.length, (index) => values[index]! >= bound);
}

function extentOf(rolls: readonly RollOutput[]): [low: number, high: number] {
  const lowest = Math.min(...rolls.map((roll) => roll.distribution.minimum()));
  const highest = Math.max(...rolls.map((roll) => roll.distribution.maximum()));
  const needed = rolls.flatMap(neededTotals);
  const [low, high] = [Math.min(...needed), Math.max(...needed)];
  const slack = (highest - lowest) * WORTH_TRIMMING;
  return [low - lowest > slack ? low : lowest, highest - high > slack ? high : highest];
}

/** The ends of a roll's bulk, and the nearest total at which a test's verdict changes. */
function neededTotals({ distribution, marked }: RollOutput): number[] {
  const { support } = distribution;
  if (support.length <= MOST_TOTALS_NEVER_TRIMMED) return [support[0]!, support.at(-1)!];
  const { first, last } = shapeOf(distribution).bulk;
  const ends = [support[first]!, support[last]!];
  if (!marked) return ends;
  const differs = (value: number): boolean => marked(value) !== marked(ends[0]!);
  const change = support.slice(first).find(differs) ?? support.slice(0, first).findLast(differs);
  return change === undefined ? ends : [...ends, change];
}

/**
 * A roll's chances along the axis, in one pass over its weights. A column of several slots shows
 * the highest of them, so that the curve reaches the peak that the text reports.
 */
export function columnsOf(roll: Distribution, axis: TotalsAxis, view: ChartView): Column[] {
  const { support, ways, total } = roll;
  const count = Math.min(axis.slots, MOST_COLUMNS);
  let [index, passed] = [0, 0n];
  /** Moves past the totals up to `last`, and returns the greatest weight among them. */
  const advance = (last: number): bigint => {
    let greatest = 0n;
    for (; index < support.length && support[index]! <= last; index++) {
      if (view !== "exactly") passed += ways[index]!;
      else if (ways[index]! > greatest) greatest = ways[index]!;
    }
    return greatest;
  };
  advance(axis.valueAt(0) - 1);
  return Array.from({ length: count }, (_, column) => {
    const first = Math.floor((column * axis.slots) / count);
    const last = Math.floor(((column + 1) * axis.slots) / count) - 1;
    const atLeast = total - passed;
    const exactly = advance(axis.valueAt(last));
    const weight = { exactly, "at-least": atLeast, "at-most": passed }[view];
    const value = axis.valueAt(column === 0 ? first : last);
    return { slot: (first + last) / 2, value, chance: new Fraction(weight, total) };
  });
}

/** A total as it is written on a chart. */
export function labelTotal(value: number): string {
  return withMinus(formatWhole(value));
}
