// Many rolls, a row each over one axis, where their lines would lie on top of each other.
import type { Distribution } from "../../../engine/odds/distributions/distribution.js";
import type { RollOutput } from "../../../engine/report/report.js";
import { meanOf } from "../../findings/figures.js";
import type { RollsFinding } from "../../findings/finding.js";
import { shapeOf } from "../../findings/shape.js";
import { formatChance } from "../../format/chances.js";
import { withMinus } from "../../format/numbers.js";
import { columnsOf, type TotalsAxis } from "../layout/axis.js";
import { axisNotes } from "../layout/axis-notes.js";
import type { Box, Point } from "../layout/geometry.js";
import { addFootnotes } from "../layout/heading.js";
import { splitEvenly } from "../layout/parts.js";
import {
  addTotals,
  BAR_SHARE,
  CAPTIONS,
  downTo,
  placeSlots,
  type SlotPlaces,
} from "../layout/plot.js";
import { lineHeight, type Sheet } from "../layout/sheet.js";
import { COLOURS, LEFT, RIGHT, TYPE } from "../theme.js";
import type { PanelBody } from "./panel.js";

/** Longer names stand above their rows, where they have the whole width. */
const WIDEST_NAME_BESIDE = 340;
const WIDEST_FIGURE = 200;
const GAP = 24;
const NARROWEST_BAR = 9;
/** Rows share one scale until the highest peak is this many times the lowest. */
const MOST_PEAK_RATIO = 4;
const MOST_ROWS = { beside: 40, above: 18 };
const NAME_HEIGHT = lineHeight(TYPE.label);

/** What all the parts of a long list share, so that they can be compared. */
interface Ridges {
  readonly axis: TotalsAxis;
  readonly namesAre: "beside" | "above";
  readonly skipsZero: boolean;
  /** Each slot from a roll's lowest total to its highest, and its height as a share of a row's. */
  readonly profileOf: (roll: Distribution) => Point[];
  readonly isOneScale: boolean;
}

/** A function to lay out each part. A list that is too long for one panel has several. */
export function splitRidges(
  ruler: Sheet,
  { rolls, names }: RollsFinding,
  axis: TotalsAxis,
): PanelBody[] {
  const namesAre = ruler.widest(names, TYPE.label) <= WIDEST_NAME_BESIDE ? "beside" : "above";
  const skipsZero =
    axis.valueAt(0) === 0 && rolls.some(({ distribution }) => shapeOf(distribution).zeroSpike);
  // A script can output one long roll many times at no cost to its budget.
  const distinct = new Set(rolls.map(({ distribution }) => distribution));
  const chances = new Map(Array.from(distinct, (roll) => [roll, chancesOf(roll, axis, skipsZero)]));
  const peaks = Array.from(chances.values(), peakOf);
  const highest = Math.max(...peaks);
  const isOneScale = highest <= Math.min(...peaks) * MOST_PEAK_RATIO;
  const profileOf = (roll: Distribution): Point[] => {
    const peak = isOneScale ? highest : peakOf(chances.get(roll)!);
    return chances.get(roll)!.map(([slot, chance]) => [slot, chance / peak]);
  };
  const ridges = { axis, namesAre, skipsZero, profileOf, isOneScale } as const;
  return splitEvenly([...rolls.keys()], MOST_ROWS[namesAre]).map((part) => (sheet) => {
    const pick = <T>(items: readonly T[]): T[] => part.map((index) => items[index]!);
    layOutRidges(sheet, pick(rolls), pick(names), ridges);
  });
}

function layOutRidges(
  sheet: Sheet,
  rolls: readonly RollOutput[],
  wholeNames: readonly string[],
  ridges: Ridges,
): void {
  const { axis, skipsZero } = ridges;
  const scaling = ridges.isOneScale ? "" : ", each row scaled to its own peak";
  sheet.paragraph(`${CAPTIONS.exactly}${skipsZero ? " above 0" : ""}${scaling}`, TYPE.caption, 1);
  const isAbove = ridges.namesAre === "above";
  const inset = isAbove ? NAME_HEIGHT + 12 : 7;
  const pitch = Math.round(
    Math.min(96 + (isAbove ? 20 : 0), Math.max(inset + 33, 1100 / rolls.length)),
  );
  const top = Math.round(sheet.y + 6 + lineHeight(TYPE.mean));
  const textTops = rolls.map((_, row) => top + row * pitch + (isAbove ? 10 : pitch - NAME_HEIGHT));
  const right = addFigureColumns(sheet, rolls, skipsZero, [
    top - lineHeight(TYPE.mean),
    ...textTops,
  ]);
  const names = sheet.fitApart(wholeNames, TYPE.label, right - LEFT);
  const left = isAbove ? LEFT : Math.ceil(LEFT + sheet.widest(names, TYPE.label) + GAP);
  const slots = placeSlots(axis, left, isAbove ? RIGHT : right);
  const totals = addTotals(sheet, axis, slots, top + rolls.length * pitch);

  rolls.forEach((roll, row) => {
    const box = {
      x: left,
      y: top + row * pitch + inset,
      width: slots.right - left,
      height: pitch - inset,
    };
    const addRule = (x: number, width: number, colour: string): void =>
      sheet.add({ kind: "bar", ...box, x: Math.round(x - width / 2), width, colour });
    sheet.write(names[row]!, TYPE.label, LEFT, textTops[row]!);
    for (const x of totals) addRule(x, 2, COLOURS.grid);
    const colour = roll.variant?.isOriginal ? COLOURS.quiet : COLOURS.accent;
    addRidge(sheet, ridges.profileOf(roll.distribution), slots, box, colour);
    const slot = axis.slotOf(meanOf(roll).size);
    if (slot >= 0 && slot <= axis.slots - 1) addRule(slots.x(slot), 4, COLOURS.highlight);
  });
  addFootnotes(sheet, rolls, axisNotes(axis, rolls));
}

/** The means down the right, after the chances of 0 if those are not drawn. Returns their left edge. */
function addFigureColumns(
  sheet: Sheet,
  rolls: readonly RollOutput[],
  withZeros: boolean,
  tops: readonly number[],
): number {
  const means = {
    heading: "mean",
    style: TYPE.mean,
    textOf: (roll: RollOutput) => withMinus(meanOf(roll).text),
  };
  const zeros = {
    heading: "at 0",
    style: TYPE.caption,
    textOf: (roll: RollOutput) => formatChance(roll.distribution.probability(0), roll),
  };
  let right = RIGHT;
  for (const { heading, style, textOf } of withZeros ? [means, zeros] : [means]) {
    const texts = [heading, ...rolls.map((roll) => sheet.fit(textOf(roll), style, WIDEST_FIGURE))];
    texts.forEach((text, row) => sheet.writeEndingAt(text, style, right, tops[row]! + 1));
    right = Math.floor(right - sheet.widest(texts, style) - GAP);
  }
  return right;
}

/** Each slot from the roll's lowest total to its highest, and its chance. */
function chancesOf(roll: Distribution, axis: TotalsAxis, skipsZero: boolean): Point[] {
  const columns = columnsOf(roll, axis, "exactly");
  const heights = columns.map(({ chance }, index) =>
    skipsZero && index === 0 ? 0 : chance.toNumber(),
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
  slots: SlotPlaces,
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
  const width = Math.max(3, Math.round(slots.width * BAR_SHARE));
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
