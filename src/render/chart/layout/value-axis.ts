// The values of a swept parameter along the bottom of a plot.
import type { SeriesFinding } from "../../findings/finding.js";
import { roundStep, withMinus } from "../../format/numbers.js";
import { RIGHT, TYPE } from "../theme.js";
import { addBaseline, addTick, centredInFrame, LABEL_DROP } from "./plot.js";
import { lineHeight, type Sheet } from "./sheet.js";

export interface ValueAxis {
  /** The place of each value. */
  readonly xs: readonly number[];
  /** The indices of the values that are written under the axis. */
  readonly labelled: readonly number[];
  /** Uneven values were spaced evenly. */
  readonly isDistorted: boolean;
}

const LABEL_GAP = 14;
const ROOMY_LABEL_GAP = 36;
const WIDEST_LABEL = 300;
/** Values stay to scale until the closest two are this share of the even spacing apart. */
const LEAST_SHARE_OF_SPACING = 0.3;

/** Draws the axis from `left` at the height `baseline`, with its name, and moves the sheet past it. */
export function addValueAxis(
  sheet: Sheet,
  series: SeriesFinding,
  frame: { left: number; baseline: number; inset: number; isToScale: boolean },
): ValueAxis {
  const { left, baseline, inset } = frame;
  const toScale = frame.isToScale ? sharesToScale(series.positions) : null;
  const shares = toScale ?? series.values.map((_, index, { length }) => index / (length - 1));
  const xs = shares.map((share) =>
    shares.length === 1 ? (left + RIGHT) / 2 : left + inset + share * (RIGHT - left - 2 * inset),
  );
  addBaseline(sheet, left, RIGHT, baseline);
  const labelled = addLabels(sheet, series, xs, baseline);
  sheet.y = baseline + LABEL_DROP + lineHeight(TYPE.tick);
  if (series.parameter) {
    const name = sheet.fit(series.parameter, TYPE.axisName, RIGHT - left);
    sheet.writeCentred(name, TYPE.axisName, (left + RIGHT) / 2, sheet.y + 2);
    sheet.y += lineHeight(TYPE.axisName) + 2;
  }
  return { xs, labelled, isDistorted: !toScale && evenStepOf(series.positions) === null };
}

/** From 0 to 1 for each position, or null if some would be too close to tell apart. */
function sharesToScale(positions: readonly number[] | null): number[] | null {
  if (!positions || positions.length < 2) return null;
  const span = positions.at(-1)! - positions[0]!;
  const shares = positions.map((position) => (position - positions[0]!) / span);
  const least = LEAST_SHARE_OF_SPACING / (positions.length - 1);
  const areApart = shares.every((share, index) => !index || share - shares[index - 1]! >= least);
  return areApart ? shares : null;
}

/** The difference between neighbours, or null if that varies. */
function evenStepOf(positions: readonly number[] | null): number | null {
  if (!positions || positions.length < 2) return 1;
  const step = positions[1]! - positions[0]!;
  const isEven = positions.every(
    (position, index) => Math.abs(position - positions[0]! - index * step) <= step * 1e-9,
  );
  return isEven ? step : null;
}

function addLabels(
  sheet: Sheet,
  { values, positions }: SeriesFinding,
  xs: readonly number[],
  baseline: number,
): number[] {
  const labelAt = (index: number): string =>
    sheet.fit(withMinus(values[index]!), TYPE.tick, WIDEST_LABEL);
  const widest = sheet.widest([labelAt(0), labelAt(xs.length - 1)], TYPE.tick);
  const spacing = (xs.at(-1)! - xs[0]!) / (xs.length - 1) || Infinity;
  const stride =
    widest + LABEL_GAP <= spacing
      ? 1
      : roundStep(Math.max(2, (widest + ROOMY_LABEL_GAP) / spacing));
  const step = evenStepOf(positions) ?? Number.NaN;
  const firstRound = positions?.findIndex((position) => position % (stride * step) === 0) ?? 0;
  const labelled: number[] = [];
  let freeFrom = 0;
  for (let index = Math.max(firstRound, 0) % stride; index < xs.length; index += stride) {
    const x = centredInFrame(xs[index]!, sheet.measure(labelAt(index), TYPE.tick));
    if (x < freeFrom) continue;
    freeFrom = sheet.write(labelAt(index), TYPE.tick, x, baseline + LABEL_DROP) + LABEL_GAP / 2;
    labelled.push(index);
    addTick(sheet, xs[index]!, baseline);
  }
  return labelled;
}
