// Chooses the panels for each finding, and stacks them into pictures.
import type { Report } from "../../engine/report/report.js";
import { caveatsOf } from "../findings/caveats.js";
import { type Finding, outputsOf } from "../findings/finding.js";
import { isMinor } from "../findings/series.js";
import { summariesOf } from "../findings/summary.js";
import { shorten, toPlain } from "../format/plain.js";
import type { ChartView } from "../reply.js";
import { addWarning, type PanelContext } from "./layout/heading.js";
import { describeRollChart } from "./layout/plot.js";
import { type Mark, type MeasureText, Sheet } from "./layout/sheet.js";
import { figuresPanels, rowsPanels } from "./panels/bars.js";
import type { Panel } from "./panels/panel.js";
import { layOutRoll } from "./panels/roll.js";
import { rollsPanels } from "./panels/rolls.js";
import { seriesPanels } from "./panels/series.js";
import { sideBySidePanel } from "./panels/side-by-side.js";
import { COLOURS, INNER_WIDTH, LEFT, RIGHT, TYPE } from "./theme.js";

/** Everything to draw, as geometry. */
export interface Picture {
  readonly height: number;
  readonly marks: readonly Mark[];
  readonly altText: string;
}

/** Chat clients shrink a tall picture to fit, so further panels go on the next. */
const TALLEST = 2000;
const LONGEST_ALT_TEXT = 1000;
const LONGEST_SENTENCE = 300;
const MOST_WARNINGS = 2;
const TOP = 40;
const BOTTOM = 60;
const PANEL_GAP = 32;

/** The pictures of a report, each laid out only when it is asked for. */
export function* layOutPictures(
  report: Report,
  findings: readonly Finding[],
  view: ChartView,
  measure: MeasureText,
): Generator<Picture> {
  // A picture is passed on without its message, so it carries the warnings too.
  let warnings = (report.warnings ?? []).slice(0, MOST_WARNINGS).map(toSentence);
  let sheet = new Sheet(measure, TOP);
  for (const warning of warnings) addWarning(sheet, warning);
  let shown: Panel[] = [];
  for (const panel of allPanels(findings, report, view, new Sheet(measure, 0))) {
    const draft = new Sheet(measure, 0);
    panel.layOut(draft);
    if (shown.length > 0 && sheet.y + 2 * PANEL_GAP + draft.y + BOTTOM > TALLEST) {
      yield finishPicture(sheet, shown, warnings);
      [sheet, shown, warnings] = [new Sheet(measure, TOP), [], []];
    }
    if (shown.length > 0) addDivider(sheet);
    sheet.append(draft);
    shown.push(panel);
  }
  if (shown.length > 0) yield finishPicture(sheet, shown, warnings);
}

function toSentence(text: string): string {
  return toPlain(shorten(text, LONGEST_SENTENCE));
}

function* allPanels(
  findings: readonly Finding[],
  report: Report,
  view: ChartView,
  ruler: Sheet,
): Generator<Panel> {
  // A series that only supports the answer says nothing that the message does not.
  const charted = findings.filter(
    (finding, index) => index === 0 || finding.kind !== "series" || !isMinor(finding),
  );
  const isAlone = charted.length === 1;
  for (const [index, finding] of charted.entries()) {
    const subtitle = index === 0 ? subtitleOf(report, finding, isAlone) : "";
    yield* panelsOf(finding, { view, isAlone, isFirst: index === 0, subtitle }, ruler);
  }
}

/** The first line of the reading. Notation's tells of every part, and of a sweep's first point. */
function subtitleOf({ reading, language }: Report, first: Finding, isAlone: boolean): string {
  if (language === "notation" && (!isAlone || first.kind === "series")) return "";
  const [question = ""] = reading?.split("\n", 1) ?? [];
  return question.length <= LONGEST_SENTENCE ? toPlain(question) : "";
}

function panelsOf(finding: Finding, context: PanelContext, ruler: Sheet): Iterable<Panel> {
  switch (finding.kind) {
    case "roll": {
      const caption = describeRollChart(context.view);
      return [{ finding, caption, layOut: (sheet) => layOutRoll(sheet, finding, context) }];
    }
    case "rolls":
      return rollsPanels(finding, context, ruler);
    case "series":
      return seriesPanels(finding, context, ruler);
    case "figures":
      return figuresPanels(finding, context);
    case "rows": {
      const sideBySide = sideBySidePanel(finding, context, ruler);
      return sideBySide ? [sideBySide] : rowsPanels(finding, context);
    }
  }
}

function addDivider(sheet: Sheet): void {
  const y = Math.round(sheet.y + PANEL_GAP);
  sheet.add({ kind: "bar", x: LEFT, y, width: INNER_WIDTH, height: 2, colour: COLOURS.grid });
  sheet.y = y + PANEL_GAP;
}

function finishPicture(sheet: Sheet, panels: readonly Panel[], warnings: string[]): Picture {
  sheet.writeEndingAt("dice-odds", TYPE.signature, RIGHT, sheet.y + 12);
  const altText = shorten(writeAltText(panels, warnings), LONGEST_ALT_TEXT);
  return { height: Math.ceil(sheet.y) + BOTTOM, marks: sheet.marks, altText };
}

/** The findings first, since a screen reader is often stopped early. */
function writeAltText(panels: readonly Panel[], warnings: readonly string[]): string {
  const findings = [...new Set(panels.map(({ finding }) => finding))];
  const summaries = findings.flatMap(summariesOf);
  const sentences = [
    ...summaries.map(({ headline }) => headline),
    ...warnings.map((warning) => warning.replace(/\.$/, "")),
    ...caveatsOf(findings.flatMap(outputsOf)).map(({ brief }) => brief),
    ...new Set(panels.map(({ caption }) => caption)),
    ...(summaries.length === 1 ? summaries[0]!.parts : []),
  ];
  return `${sentences.join(". ")}.`;
}
