import type { Report } from "../engine/report/report.js";
import { chartsOf } from "./chart/charts.js";
import { csvFile, reportFile, textFile } from "./export/files.js";
import { type Finding, findingsOf, outputsOf } from "./findings/findings.js";
import { type ChartView, type Paragraph, type Reply, type View, VIEWS } from "./reply.js";
import {
  fitMessage,
  MESSAGE_ROOM,
  notesOf,
  paragraphsOf,
  type Ranked,
  roomFor,
} from "./text/message.js";
import { canRoll, pickAtRandom, rollOnce } from "./text/roll-once.js";
import { summariesOf } from "./findings/summary.js";
import { textChartOf } from "./text/text-chart.js";

type Content = Pick<Reply, "text" | "charts" | "files" | "textChart">;

/** With the report, that leaves a platform room for two files of its own. */
const MOST_CHARTS = 7;
const TEXT_CHART_ROOM = 1400;
/** What a message that holds a table spends on the answer and its notes. */
const ROOM_BESIDE_A_TABLE = 500;
const NO_CHARTS = { charts: [], textChart: "" };

/** What to post for a report under a view. */
export async function present(report: Report, view: View): Promise<Content & Pick<Reply, "views">> {
  const findings = findingsOf(report);
  if (findings.length === 0) return { ...printedContent(report), views: [] };
  const views = VIEWS.filter(
    (other) => applies(other, findings) && (other !== view || view === "roll"),
  );
  return { ...(await contentOf(report, findings, view)), views };
}

function applies(view: View, findings: readonly Finding[]): boolean {
  if (view === "roll") return findings.some(canRoll);
  if (view !== "at-least" && view !== "at-most") return true;
  return findings.flatMap(outputsOf).some(({ kind }) => kind === "roll" || kind === "outcomes");
}

async function contentOf(report: Report, findings: Finding[], view: View): Promise<Content> {
  if (view === "table") return tableContent(report, findings);
  if (view === "csv") return csvContent(report, findings);
  if (view !== "roll") return chartContent(report, findings, view);
  return applies(view, findings)
    ? rollContent(report, findings)
    : chartContent(report, findings, "exactly");
}

async function chartContent(
  report: Report,
  findings: Finding[],
  view: ChartView,
): Promise<Content> {
  const { charts, isWhole } = await chartsOf(findings, report.reading, view, MOST_CHARTS);
  const message = fitMessage(answersOf(report, findings), MESSAGE_ROOM);
  const textChart = textChartOf(findings, view, TEXT_CHART_ROOM).text;
  if (isWhole && message.isWhole) return { text: message.text, charts, files: [], textChart };
  const shortfall = isWhole ? "This is a summary" : "The text and the charts show only the start";
  return {
    text: [...message.text, note(`${shortfall}. The full report is attached.`)],
    charts,
    files: [reportFile(report, findings)],
    textChart,
  };
}

function tableContent(report: Report, findings: Finding[]): Content {
  const answers = answersOf(report, findings).filter(({ style }) => style !== "body");
  const message = fitMessage(answers, ROOM_BESIDE_A_TABLE);
  const room = message.text.reduce((left, paragraph) => left - roomFor(paragraph), MESSAGE_ROOM);
  const table = textChartOf(findings, "exactly", room);
  const text: Paragraph[] = [
    ...message.text.filter(({ style }) => style === "headline"),
    { style: "code", text: table.text },
    ...message.text.filter(({ style }) => style === "note"),
  ];
  if (message.isWhole && table.isWhole) return { ...NO_CHARTS, text, files: [] };
  return {
    ...NO_CHARTS,
    text: [...text, note("This is shortened to fit. The longer version is attached.")],
    files: [reportFile(report, findings)],
  };
}

function csvContent(report: Report, findings: Finding[]): Content {
  const { file, notes } = csvFile(findings);
  const essentials = answersOf(report, findings).filter(({ rank }) => rank <= 1);
  const { text } = fitMessage(essentials, MESSAGE_ROOM);
  const attached = note(["The results are attached as CSV.", ...notes].join(" "));
  return { ...NO_CHARTS, text: [...text, attached], files: [file] };
}

function rollContent(report: Report, findings: Finding[]): Content {
  const results = findings.flatMap((finding) => rollOnce(finding, pickAtRandom));
  const notes = results.length > 1 ? ["Each of these was rolled on its own."] : [];
  return textContent(paragraphsOf({ ...report, reading: null, notes }, findings, results));
}

/** A script with no outputs has only what it printed, which is then the answer and no aside. */
function printedContent(report: Report): Content {
  return textContent(notesOf(report, []).map((printed) => ({ ...printed, style: "body" })));
}

function textContent(paragraphs: readonly Ranked[]): Content {
  const { text, isWhole } = fitMessage(paragraphs, MESSAGE_ROOM);
  if (isWhole) return { ...NO_CHARTS, text, files: [] };
  return {
    ...NO_CHARTS,
    text: [...text, note("This is only the start. The rest is attached.")],
    files: [textFile(paragraphs)],
  };
}

function answersOf(report: Report, findings: Finding[]): Ranked[] {
  return paragraphsOf(report, findings, findings.flatMap(summariesOf));
}

function note(text: string): Paragraph {
  return { style: "note", text };
}
