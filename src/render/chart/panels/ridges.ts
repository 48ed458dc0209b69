// Many rolls, a row each over one axis, where their lines would lie on top of each other.
import type { Distribution } from "../../../engine/odds/distributions/distribution.js";
import type { RollOutput } from "../../../engine/report/report.js";
import { meanOf } from "../../findings/figures.js";
import { shapeOf } from "../../findings/shape.js";
import { chanceText } from "../../format/chances.js";
import { withMinus } from "../../format/numbers.js";
import { type Axis, columnsOf } from "../layout/axis.js";
import type { Box, Point } from "../layout/geometry.js";
import { addFootnotes } from "../layout/heading.js";
import { addTotals, axisNotes, CAPTIONS, downTo, placeSlots, type Slots } from "../layout/plot.js";
import { lineHeight, type Sheet } from "../layout/sheet.js";
import { COLOURS, LEFT, RIGHT, TYPE } from "../theme.js";

const WIDEST_NAME = 380;
const WIDEST_FIGURE = 200;
const GAP = 24;
const NARROWEST_BAR = 9;
/** Rows share one scale until the highest peak is this many times the lowest. */
const MOST_PEAK_RATIO = 4;

/** The axis may be that of more rolls than these, so that the parts of a long list line up. */
export function layOutRidges(
  sheet: Sheet,
  rolls: readonly RollOutput[],
  wholeNames: readonly string[],
  axis: Axis,
): void {
  const pitch = Math.round(Math.min(96, Math.max(40, 900 / rolls.length)));
  const names = sheet.wrapApart(
    wholeNames,
    TYPE.label,
    WIDEST_NAME,
    Math.floor(pitch / lineHeight(TYPE.label)),
  );
  const hasSpikes = rolls.some(({ distribution }) => shapeOf(distribution).zeroSpike);
  // A script can output one long roll many times at no cost to its budget.
  const distinct = new Set(rolls.map(({ distribution }) => distribution));
  const profiles = new Map(
    Array.from(distinct, (roll) => [roll, profileOf(roll, axis, hasSpikes)]),
  );
  const peaks = Array.from(profiles.values(), peakOf);
  const highest = Math.max(...peaks);
  const isOneScale = highest <= Math.min(...peaks) * MOST_PEAK_RATIO;
  const scaling = isOneScale ? "" : ", each row scaled to its own peak";
  sheet.paragraph(`${CAPTIONS.exactly}${hasSpikes ? " above 0" : ""}${scaling}`, TYPE.caption, 1);
  const top = Math.round(sheet.y + 6 + lineHeight(TYPE.mean));
  const right = addFigureColumns(sheet, rolls, hasSpikes, top, pitch);
  const left = Math.ceil(LEFT + sheet.widest(names.flat(), TYPE.label) + GAP);
  const slots = placeSlots(axis, left, right);
  const baseline = top + rolls.length * pitch;

  for (const x of addTotals(sheet, axis, slots, baseline)) {
    sheet.add({
      kind: "bar",
      x: Math.round(x) - 1,
      y: top,
      width: 2,
      height: baseline - top,
      colour: COLOURS.grid,
    });
  }
  rolls.forEach((roll, row) => {
    const { distribution, variant } = roll;
    const box = { x: left, y: top + row * pitch + 7, width: right - left, height: pitch - 7 };
    const lines = names[row]!;
    sheet.writeLines(
      lines,
      TYPE.label,
      LEFT,
      box.y + box.height - lines.length * lineHeight(TYPE.label),
    );
    const profile = profiles.get(distribution)!;
    const peak = isOneScale ? highest : peakOf(profile);
    const shares = profile.map(([slot, chance]): Point => [slot, chance / peak]);
    addRidge(sheet, shares, slots, box, variant?.isOriginal ? COLOURS.quiet : COLOURS.accent);
    const slot = axis.slotOf(meanOf(roll).size);
    if (!(slot >= 0 && slot <= axis.slots - 1)) return;
    sheet.add({
      kind: "bar",
      ...box,
      x: Math.round(slots.x(slot)) - 2,
      width: 4,
      colour: COLOURS.highlight,
    });
  });
  addFootnotes(sheet, rolls, axisNotes(axis, rolls));
}

/** The means down the right, after the chances of 0 if those are not drawn. Returns their left edge. */
function addFigureColumns(
  sheet: Sheet,
  rolls: readonly RollOutput[],
  withZeros: boolean,
  top: number,
  pitch: number,
): number {
  const means = {
    heading: "mean",
    style: TYPE.mean,
    textOf: (roll: RollOutput) => withMinus(meanOf(roll).text),
  };
  const zeros = {
    heading: "at 0",
    style: TYPE.caption,
    textOf: (roll: RollOutput) => chanceText(roll.distribution.probability(0), roll),
  };
  let right = RIGHT;
  for (const { heading, style, textOf } of withZeros ? [means, zeros] : [means]) {
    const texts = [heading, ...rolls.map((roll) => sheet.fit(textOf(roll), style, WIDEST_FIGURE))];
    texts.forEach((text, row) =>
      sheet.writeEndingAt(text, style, right, top + row * pitch - lineHeight(style)),
    );
    right = Math.floor(right - sheet.widest(texts, style) - GAP);
  }
  return right;
}

/** Each slot from the roll's lowest total to its highest, and its chance. */
function profileOf(roll: Distribution, axis: Axis, skipsZero: boolean): Point[] {
  const columns = columnsOf(roll, axis, "exactly");
  const heights = columns.map(({ chance }, index) =>
    skipsZero && index === 0 && axis.valueAt(0) === 0 ? 0 : chance.toNumber(),
  );
  return columns
    .map(({ slot }, index): Point => [slot, heights[index]!])
    .slice(heights.findIndex(Boolean), heights.findLastIndex(Boolean) + 1);
}

function peakOf(profile: readonly Point[]): number {
  return Math.max(0, ...profile.map(([, chance]) => chance));
}

function addRidge(
  sheet: Sheet,
  profile: readonly Point[],
  slots: Slots,
  box: Box,
  colour: string,
): void {
  const baseline = box.y + box.height;
  sheet.add({ kind: "bar", ...box, y: baseline - 1, height: 1, colour: COLOURS.axis });
  if (slots.width < NARROWEST_BAR && profile.length > 3) {
    const points = profile.map(([slot, share]): Point => [
      slots.x(slot),
      baseline - share * box.height,
    ]);
    sheet.add({ kind: "area", points: downTo(baseline, points), colour });
    return;
  }
  const width = Math.max(3, Math.round(slots.width * 0.84));
  for (const [slot, share] of profile.filter(([, each]) => each > 0)) {
    const height = Math.max(2, Math.round(share * box.height));
    sheet.add({
      kind: "bar",
      x: Math.round(slots.x(slot) - width / 2),
      y: baseline - height,
      width,
      height,
      colour,
    });
  }
}
