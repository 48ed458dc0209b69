// A labelled bar for each row of a table, each outcome, or each of some chances and numbers.
import type { RowsOutput } from "../../../engine/report/report.js";
import { type Figure, figureOf, rowFigures } from "../../findings/figures.js";
import type { FigureOutput, FiguresFinding, RowsFinding } from "../../findings/finding.js";
import { nameOutputs } from "../../findings/names.js";
import { withMinus } from "../../format/numbers.js";
import type { ChartView } from "../../reply.js";
import type { Box } from "../layout/geometry.js";
import { addFacts, addFootnotes, addTitle, factOf, type PanelContext } from "../layout/heading.js";
import { splitEvenly, titlePart } from "../layout/parts.js";
import { lineHeight, type Sheet } from "../layout/sheet.js";
import { COLOURS, INNER_WIDTH, LEFT, RIGHT, TYPE } from "../theme.js";
import type { Panel } from "./panel.js";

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
const MOST_ROWS = 40;
const MOST_FIGURES = 20;
export const BAR_CHART = "Bar chart";

/** Outcomes or tables: a bar for each row, in the order given. */
export function* rowsPanels({ sets }: RowsFinding, context: PanelContext): Generator<Panel> {
  for (const set of sets) {
    const figures = rowFigures(set, context.view);
    const scale = scaleFor(figures);
    const parts = splitEvenly([...figures.keys()], MOST_ROWS);
    for (const [index, part] of parts.entries()) {
      const title = titlePart(set.title, index, parts.length);
      const rows = part.map((row) => set.rows[row]!);
      yield {
        finding: { kind: "rows", sets: [{ ...set, title, rows }] },
        caption: BAR_CHART,
        layOut(sheet) {
          addTitle(sheet, title, context);
          addViewCaption(sheet, set, context);
          const shown = part.map((row) => figures[row]!);
          addRows(sheet, shown, scale, () => set.variant?.isOriginal ?? false);
          addFootnotes(sheet, [set]);
        },
      };
    }
  }
}

export function addViewCaption(sheet: Sheet, { kind }: RowsOutput, { view }: PanelContext): void {
  const caption = kind === "outcomes" && OUTCOME_CAPTIONS[view];
  if (caption) sheet.paragraph(caption, TYPE.caption, 1);
}

/** Chances and numbers: one in large type, or several as a bar each. */
export function figuresPanels(finding: FiguresFinding, context: PanelContext): Panel[] {
  return splitEvenly(finding.figures, MOST_FIGURES).map((figures) => ({
    finding: { kind: "figures", figures },
    caption: BAR_CHART,
    layOut: (sheet) => layOutFigures(sheet, figures, context),
  }));
}

function layOutFigures(
  sheet: Sheet,
  outputs: readonly FigureOutput[],
  context: PanelContext,
): void {
  const { shared, names } = nameOutputs(outputs);
  const figures = outputs.map((output, index) => figureOf(output, names[index]));
  const hasChances = figures.some(({ isChance }) => isChance);
  const scale = hasChances ? { low: 0, high: 1, hasTrack: true } : scaleFor(figures);
  if (outputs.length === 1) {
    addLoneFigure(sheet, figureOf(outputs[0]!), scale, context);
  } else {
    addTitle(sheet, shared, context);
    addRows(sheet, figures, scale, (row) => outputs[row]!.variant?.isOriginal ?? false);
  }
  addFootnotes(sheet, outputs);
}

function addLoneFigure(sheet: Sheet, figure: Figure, scale: BarScale, context: PanelContext): void {
  addTitle(sheet, figure.label, context);
  addFacts(sheet, [factOf(figure)], context);
  if (!figure.isChance) return;
  addBar(sheet, { x: LEFT, y: sheet.y + 4, width: INNER_WIDTH, height: 44 }, figure, scale);
  sheet.y += 56;
}

/** A scale from zero to the longest bar, either way. Chances that nearly fill 100% get all of it. */
export function scaleFor(figures: readonly Figure[]): BarScale {
  const values = figures.map(({ size }) => size);
  const low = values.reduce((least, value) => Math.min(least, value), 0);
  const high = values.reduce((most, value) => Math.max(most, value), 0);
  const hasTrack = high >= 0.4 && figures.every(({ isChance }) => isChance);
  return { low, high: hasTrack || high === low ? 1 : high, hasTrack };
}

/** Short labels stand beside their bars, and long ones above. */
function addRows(
  sheet: Sheet,
  figures: readonly Figure[],
  scale: BarScale,
  isOriginal: (row: number) => boolean,
): void {
  const isRoomy = figures.length <= MOST_ROOMY_ROWS;
  const valueType = isRoomy ? TYPE.figure : TYPE.value;
  const labelType = isRoomy ? { ...TYPE.label, size: 36 } : TYPE.label;
  const valueWidth =
    sheet.widest(
      figures.map(({ text }) => withMinus(text)),
      valueType,
    ) + GAP;
  const labelWidth =
    sheet.widest(
      figures.map(({ label }) => label),
      labelType,
    ) + GAP;
  const isBeside = labelWidth <= WIDEST_LABEL_BESIDE_A_BAR && labelWidth + valueWidth < 800;
  const height = lineHeight(valueType);
  const wholeLabels = figures.map(({ label }) => label);
  const labels = sheet.wrapApart(wholeLabels, labelType, INNER_WIDTH - valueWidth, isRoomy ? 2 : 1);

  for (const [row, figure] of figures.entries()) {
    sheet.y += isRoomy ? 16 : 6;
    const lines = labels[row]!;
    const inset = (height - lineHeight(labelType)) / 2;
    // The figure and the bar go with the label's last line.
    sheet.y = sheet.writeLines(lines, labelType, LEFT, sheet.y + inset) + inset - height;
    sheet.writeEndingAt(withMinus(figure.text), valueType, RIGHT, sheet.y);
    const room = isBeside
      ? {
          x: LEFT + labelWidth,
          y: sheet.y + 4,
          width: INNER_WIDTH - labelWidth - valueWidth,
          height: height - 8,
        }
      : { x: LEFT, y: sheet.y + height + 4, width: INNER_WIDTH, height: isRoomy ? 26 : 12 };
    // A number among chances has no place on their scale.
    const hasBar = figure.isChance || !scale.hasTrack;
    if (hasBar) addBar(sheet, room, figure, scale, isOriginal(row));
    sheet.y = hasBar ? room.y + room.height + 4 : sheet.y + height;
  }
}

export function addBar(
  sheet: Sheet,
  room: Box,
  figure: Figure,
  scale: BarScale,
  isQuiet = false,
): void {
  const { low, high, hasTrack } = scale;
  const radii = [Math.min(6, room.height / 2)];
  if (hasTrack) sheet.add({ kind: "bar", ...room, colour: COLOURS.grid, radii });
  if (figure.value.isZero()) return;
  const value = figure.size;
  const width = Math.max(3, (Math.abs(value) / (high - low)) * room.width);
  const start = ((Math.min(value, 0) - low) / (high - low)) * room.width;
  const x = room.x + Math.min(start, room.width - width);
  const colour = value < 0 ? COLOURS.highlight : COLOURS.accent;
  sheet.add({ kind: "bar", ...room, x, width, colour: isQuiet ? COLOURS.axis : colour, radii });
}
