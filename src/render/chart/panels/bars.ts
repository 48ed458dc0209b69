import type { RowsOutput } from "../../../engine/report/report.js";

import { type Figure, figureOf } from "../../findings/figures.js";
import { type FigureOutput, variantsOf } from "../../findings/findings.js";
import { withMinus } from "../../format/numbers.js";
import type { ChartView } from "../../reply.js";
import { addFacts, addFootnotes, addTitle, factOf, type PanelContext } from "../layout/heading.js";
import { type Box, lineHeight, type Sheet } from "../layout/sheet.js";
import { COLOURS, INNER_WIDTH, LEFT, RIGHT, TYPE } from "../theme.js";

/** The values at the two ends of a bar's room. `hasTrack` shows that room: it is the whole 100%. */
export interface BarScale {
  readonly low: number;
  readonly high: number;
  readonly hasTrack: boolean;
}

const OUTCOME_CAPTIONS: Readonly<Record<ChartView, string | null>> = {
  exactly: null,
  "at-least": "Chance of each outcome or better",
  "at-most": "Chance of each outcome or worse",
};

const WIDEST_LABEL_BESIDE_A_BAR = 400;
const GAP = 22;
const MOST_ROOMY_ROWS = 8;

/** Outcomes or a table: a bar for each row, in the order given. */
export function layOutRows(
  sheet: Sheet,
  set: RowsOutput,
  entries: readonly Figure[],
  scale: BarScale,
  context: PanelContext,
): void {
  addTitle(sheet, set.title, context);
  addViewCaption(sheet, set, context);
  addRows(sheet, entries, scale);
  addFootnotes(sheet, [set]);
}

export function addViewCaption(sheet: Sheet, { kind }: RowsOutput, { view }: PanelContext): void {
  const caption = kind === "outcomes" && OUTCOME_CAPTIONS[view];
  if (caption) sheet.paragraph(caption, TYPE.caption, 1);
}

/** Chances and numbers: one in large type, or several as a bar each. */
export function layOutFigures(
  sheet: Sheet,
  figures: readonly FigureOutput[],
  context: PanelContext,
): void {
  const entries = figures.map(figureOf);
  const hasChances = entries.some(({ isChance }) => isChance);
  const scale = hasChances ? { low: 0, high: 1, hasTrack: true } : scaleFor(entries);
  if (figures.length === 1) {
    addLoneFigure(sheet, entries[0]!, scale, context);
  } else {
    const { stem, names } = variantsOf(entries.map(({ label }) => label));
    if (stem) addTitle(sheet, stem, context);
    addRows(
      sheet,
      figures.map((figure, index) => figureOf({ ...figure, title: names[index]! })),
      scale,
    );
  }
  addFootnotes(sheet, figures);
}

function addLoneFigure(sheet: Sheet, entry: Figure, scale: BarScale, context: PanelContext): void {
  addTitle(sheet, entry.label, context);
  addFacts(sheet, [factOf(entry)], context);
  if (!entry.isChance) return;
  addBar(sheet, { x: LEFT, y: sheet.y + 4, width: INNER_WIDTH, height: 44 }, entry, scale);
  sheet.y += 56;
}

/** A scale from zero to the longest bar, either way. Chances that nearly fill 100% get all of it. */
export function scaleFor(entries: readonly Figure[]): BarScale {
  const values = entries.map(lengthOf);
  const low = values.reduce((least, value) => Math.min(least, value), 0);
  const high = values.reduce((most, value) => Math.max(most, value), 0);
  const hasTrack = high >= 0.4 && entries.every(({ isChance }) => isChance);
  return { low, high: hasTrack || high === low ? 1 : high, hasTrack };
}

/** Kept well inside the range of a double, so that differences stay finite. */
function lengthOf({ value }: Figure): number {
  return Math.min(Math.max(value.toNumber(), -1e300), 1e300);
}

/** Short labels stand beside their bars, and long ones above. */
function addRows(sheet: Sheet, entries: readonly Figure[], scale: BarScale): void {
  const isRoomy = entries.length <= MOST_ROOMY_ROWS;
  const valueType = isRoomy ? TYPE.figure : TYPE.value;
  const labelType = isRoomy ? { ...TYPE.label, size: 36 } : TYPE.label;
  const valueWidth =
    sheet.widest(
      entries.map(({ text }) => withMinus(text)),
      valueType,
    ) + GAP;
  const labelWidth =
    sheet.widest(
      entries.map(({ label }) => label),
      labelType,
    ) + GAP;
  const isBeside = labelWidth <= WIDEST_LABEL_BESIDE_A_BAR && labelWidth + valueWidth < 800;
  const height = lineHeight(valueType);

  for (const entry of entries) {
    sheet.y += isRoomy ? 16 : 6;
    const lines = sheet.wrap(entry.label, labelType, INNER_WIDTH - valueWidth, isRoomy ? 2 : 1);
    const inset = (height - lineHeight(labelType)) / 2;
    // The figure and the bar go with the label's last line.
    sheet.y = sheet.writeLines(lines, labelType, LEFT, sheet.y + inset) + inset - height;
    sheet.writeEndingAt(withMinus(entry.text), valueType, RIGHT, sheet.y);
    const room = isBeside
      ? {
          x: LEFT + labelWidth,
          y: sheet.y + 4,
          width: INNER_WIDTH - labelWidth - valueWidth,
          height: height - 8,
        }
      : { x: LEFT, y: sheet.y + height + 4, width: INNER_WIDTH, height: isRoomy ? 26 : 12 };
    // A number among chances has no place on their scale.
    const hasBar = entry.isChance || !scale.hasTrack;
    if (hasBar) addBar(sheet, room, entry, scale);
    sheet.y = hasBar ? room.y + room.height + 4 : sheet.y + height;
  }
}

export function addBar(
  sheet: Sheet,
  room: Box,
  entry: Figure,
  scale: BarScale,
  isQuiet = isOriginal(entry.label),
): void {
  const { low, high, hasTrack } = scale;
  const radii = [Math.min(6, room.height / 2)];
  if (hasTrack) sheet.add({ kind: "bar", ...room, colour: COLOURS.grid, radii });
  if (entry.value.isZero()) return;
  const value = lengthOf(entry);
  const width = Math.max(3, (Math.abs(value) / (high - low)) * room.width);
  const start = ((Math.min(value, 0) - low) / (high - low)) * room.width;
  const x = room.x + Math.min(start, room.width - width);
  const colour = value < 0 ? COLOURS.highlight : COLOURS.accent;
  sheet.add({ kind: "bar", ...room, x, width, colour: isQuiet ? COLOURS.axis : colour, radii });
}

/** What a script gave before a follow-up changed it. */
export function isOriginal(name: string): boolean {
  return name === "original" || name.endsWith(" (original)");
}
