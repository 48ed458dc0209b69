import type { ComparisonOutput, RowsOutput } from "../../engine/report/report.js";
import { caveatsOf } from "../findings/caveats.js";
import { rowFigures } from "../findings/figures.js";
import { type Finding, outputsOf } from "../findings/findings.js";
import { toPlain, shorten } from "../format/plain.js";
import type { ChartView } from "../reply.js";
import { summariesOf } from "../findings/summary.js";
import { layOutFigures, layOutRows, scaleFor } from "./panels/bars.js";
import { layOutComparison } from "./panels/curves.js";
import { gridFor, layOutGrid } from "./panels/side-by-side.js";
import type { PanelContext } from "./layout/heading.js";
import { CAPTIONS } from "./layout/plot.js";
import { layOutRoll } from "./panels/roll.js";
import { type Mark, type Measure, Sheet } from "./layout/sheet.js";
import { COLOURS, INNER_WIDTH, LEFT, RIGHT, SERIES, TYPE } from "./theme.js";

/** Everything to draw, as geometry. */
export interface Picture {
  readonly height: number;
  readonly marks: readonly Mark[];
  readonly altText: string;
}

/** A titled part of a picture, which lays itself out in a sheet's free space. */
interface Panel {
  /** The part of the report that it shows. */
  readonly finding: Finding;
  layOut(sheet: Sheet): void;
}

/** Chat clients shrink a tall picture to fit, so further panels go on the next. */
const TALLEST = 1800;
const MOST_ROWS = 40;
const MOST_FIGURES = 20;
const LONGEST_ALT_TEXT = 1000;
const TOP = 40;
const BOTTOM = 60;
const PANEL_GAP = 32;

/** The pictures of a report, each laid out only when it is asked for. */
export function* picturesOf(
  findings: readonly Finding[],
  reading: string | null,
  view: ChartView,
  measure: Measure,
): Generator<Picture> {
  const isAlone = findings.length === 1;
  const context = { view, isAlone, reading: isAlone && reading ? toPlain(reading) : null };
  let sheet = new Sheet(measure, TOP);
  let shown: Finding[] = [];
  for (const finding of findings) {
    for (const panel of panelsOf(finding, context, new Sheet(measure, 0))) {
      const draft = new Sheet(measure, 0);
      panel.layOut(draft);
      if (shown.length > 0 && sheet.y + 2 * PANEL_GAP + draft.y + BOTTOM > TALLEST) {
        yield finishPicture(sheet, shown, view);
        [sheet, shown] = [new Sheet(measure, TOP), []];
      }
      if (shown.length > 0) addDivider(sheet);
      sheet.append(draft);
      shown.push(panel.finding);
    }
  }
  if (shown.length > 0) yield finishPicture(sheet, shown, view);
}

function* panelsOf(finding: Finding, context: PanelContext, ruler: Sheet): Generator<Panel> {
  switch (finding.kind) {
    case "roll":
      yield { finding, layOut: (sheet) => layOutRoll(sheet, finding, context) };
      return;
    case "comparison":
      for (const { items, suffix } of partsOf(finding.rolls, SERIES.length)) {
        const part: ComparisonOutput = { ...finding, title: finding.title + suffix, rolls: items };
        yield { finding: part, layOut: (sheet) => layOutComparison(sheet, part, context) };
      }
      return;
    case "figures":
      for (const { items: figures } of partsOf(finding.figures, MOST_FIGURES)) {
        const layOut = (sheet: Sheet): void => layOutFigures(sheet, figures, context);
        yield { finding: { kind: "figures", figures }, layOut };
      }
      return;
    case "rows": {
      const grid = gridFor(ruler, finding.sets, context);
      if (grid) yield { finding, layOut: (sheet) => layOutGrid(sheet, grid, context) };
      else for (const set of finding.sets) yield* rowPanels(set, context);
    }
  }
}

function* rowPanels(set: RowsOutput, context: PanelContext): Generator<Panel> {
  const entries = rowFigures(set, context.view);
  const scale = scaleFor(entries);
  for (const { items, start, suffix } of partsOf(entries, MOST_ROWS)) {
    const rows = set.rows.slice(start, start + items.length);
    const part = { ...set, title: set.title + suffix, rows };
    yield {
      finding: { kind: "rows", sets: [part] },
      layOut: (sheet) => layOutRows(sheet, part, items, scale, context),
    };
  }
}

/** Splits a list into parts of about the same size, each with what to add to its title. */
function partsOf<T>(
  items: readonly T[],
  most: number,
): { items: T[]; start: number; suffix: string }[] {
  const count = Math.ceil(items.length / most);
  const startOf = (part: number): number => Math.ceil((part * items.length) / count);
  return Array.from({ length: count }, (_, part) => ({
    items: items.slice(startOf(part), startOf(part + 1)),
    start: startOf(part),
    suffix: count > 1 ? ` (${part + 1} of ${count})` : "",
  }));
}

function addDivider(sheet: Sheet): void {
  const y = Math.round(sheet.y + PANEL_GAP);
  sheet.add({ kind: "bar", x: LEFT, y, width: INNER_WIDTH, height: 2, colour: COLOURS.grid });
  sheet.y = y + PANEL_GAP;
}

function finishPicture(sheet: Sheet, shown: readonly Finding[], view: ChartView): Picture {
  sheet.writeEndingAt("dice-odds", TYPE.signature, RIGHT, sheet.y + 12);
  const altText = shorten(altTextOf(shown, view), LONGEST_ALT_TEXT);
  return { height: Math.ceil(sheet.y) + BOTTOM, marks: sheet.marks, altText };
}

/** The findings first, since a screen reader is often stopped early. */
function altTextOf(shown: readonly Finding[], view: ChartView): string {
  const summaries = shown.flatMap(summariesOf);
  const hasPlot = shown.some(({ kind }) => kind === "roll" || kind === "comparison");
  const sentences = [
    ...summaries.map(({ headline }) => headline),
    ...caveatsOf(shown.flatMap(outputsOf)).map(({ brief }) => brief),
    hasPlot ? `Chart of the ${CAPTIONS[view].toLowerCase()}` : "Bar chart",
    ...(summaries.length === 1 ? summaries[0]!.parts : []),
  ];
  return `${sentences.join(". ")}.`;
}
