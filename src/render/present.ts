// From a report to what is posted. findings/ decides what there is to say, and three folders say
// it: text/ in messages and tables, chart/ in pictures, and export/ in files. format/ holds the
// wording of numbers and the cleaning of users' text, which all of them use.
//
// This file picks the parts that a view calls for, and keeps them within one message.
import type { Report } from "../engine/report/report.js";
import { drawFindings } from "./chart/charts.js";
import { csvFile, paragraphsFile, reportFile } from "./export/files.js";
import { type Finding, outputsOf } from "./findings/finding.js";
import { findingsOf } from "./findings/findings.js";
import { summariesOf } from "./findings/summary.js";
import {
  type Attachment,
  type ChartView,
  type Paragraph,
  type Reply,
  type View,
  VIEWS,
} from "./reply.js";
import {
  fitMessage,
  MESSAGE_ROOM,
  paragraphsOf,
  RANK,
  type RankedParagraph,
  roomFor,
} from "./text/message.js";
import { canRoll, rollOnce } from "./text/roll-once.js";
import { writeTextChart } from "./text/text-chart.js";

type ReplyContent = Pick<Reply, "text" | "charts" | "files" | "textChart">;

/** With the report, that leaves a platform room for two files of its own. */
const MOST_CHARTS = 7;
const TEXT_CHART_ROOM = 1400;
/** What a message that holds a table spends on the answer and its notes, beside the reading. */
const ROOM_BESIDE_A_TABLE = 500;
const LEAST_ROOM_FOR_A_TABLE = 300;
const NOTHING_TO_ROLL = "Nothing was rolled, as this is not a single roll. These are its odds.";
const NO_CHARTS = { charts: [], textChart: "" };

/**
 * What to post for a report under a view, and the other views that would make sense. `view` is
 * present if another had to be shown.
 */
export async function present(
  report: Report,
  view: View,
): Promise<ReplyContent & Pick<Reply, "views" | "view">> {
  const findings = findingsOf(report);
  if (view === "roll" && !canRoll(report, findings)) {
    const odds = await present({ ...report, notes: [NOTHING_TO_ROLL, ...report.notes] }, "exactly");
    return { ...odds, view: "exactly" };
  }
  const views = VIEWS.filter(
    (other) => applies(other, report, findings) && (other !== view || view === "roll"),
  );
  const { text, ...content } = await contentOf(report, findings, view);
  const paragraphs = text.map(({ style, text, struck }) => ({
    style,
    text,
    ...(struck?.length && { struck }),
  }));
  return { ...content, text: paragraphs, views };
}

function applies(view: View, report: Report, findings: readonly Finding[]): boolean {
  if (view === "roll") return canRoll(report, findings);
  if (view !== "at-least" && view !== "at-most") return findings.length > 0;
  return findings.some((finding) =>
    finding.kind === "series"
      ? finding.linesAre === "outcomes"
      : outputsOf(finding).some(({ kind }) => kind === "roll" || kind === "outcomes"),
  );
}

async function contentOf(report: Report, findings: Finding[], view: View): Promise<ReplyContent> {
  if (findings.length === 0) return printedContent(report);
  if (view === "table") return tableContent(report, findings);
  if (view === "csv") return csvContent(report, findings);
  return view === "roll" ? rollContent(report, findings) : chartContent(report, findings, view);
}

async function chartContent(
  report: Report,
  findings: Finding[],
  view: ChartView,
): Promise<ReplyContent> {
  const { charts, isWhole } = await drawFindings(report, findings, view, MOST_CHARTS);
  const message = fitMessage(answersOf(report, findings), MESSAGE_ROOM);
  const textChart = writeTextChart(findings, view, TEXT_CHART_ROOM).text;
  if (isWhole && message.isWhole) return { text: message.text, charts, files: [], textChart };
  const shortfall = isWhole ? "This is a summary" : "The text and the charts show only the start";
  return {
    text: [...message.text, note(`${shortfall}. The full report is attached.`)],
    charts,
    files: [reportFile(report)],
    textChart,
  };
}

function tableContent(report: Report, findings: Finding[]): ReplyContent {
  const answers = answersOf(report, findings).filter(({ rank }) => rank !== RANK.detail);
  const essentials = fitMessage(answers.filter(isEssential), MESSAGE_ROOM - LEAST_ROOM_FOR_A_TABLE);
  const message = fitMessage(answers, Math.max(roomForAll(essentials.text), ROOM_BESIDE_A_TABLE));
  const table = writeTextChart(findings, "exactly", MESSAGE_ROOM - roomForAll(message.text));
  const isBelow = ({ style, rank }: RankedParagraph): boolean =>
    style === "note" || rank === RANK.reading;
  const text: Paragraph[] = [
    ...message.text.filter((paragraph) => !isBelow(paragraph)),
    { style: "code", text: table.text },
    ...message.text.filter(isBelow),
  ];
  if (message.isWhole && table.isWhole) return { ...NO_CHARTS, text, files: [] };
  return {
    ...NO_CHARTS,
    text: [...text, note("This is shortened to fit. The longer version is attached.")],
    files: [reportFile(report)],
  };
}

function csvContent(report: Report, findings: Finding[]): ReplyContent {
  const { file, notes } = csvFile(report);
  const { text } = fitMessage(answersOf(report, findings).filter(isEssential), MESSAGE_ROOM);
  const attached = note(["The results are attached as CSV.", ...notes].join(" "));
  return { ...NO_CHARTS, text: [...text, attached], files: [file] };
}

function rollContent(report: Report, findings: Finding[]): ReplyContent {
  const { results, notes } = rollOnce(report, findings);
  // Notation reads as it is written, but words and presets rest on assumptions.
  const reading = report.language === "notation" ? null : report.reading;
  const paragraphs = paragraphsOf({ ...report, reading, notes }, findings, results, Infinity);
  const { text, isWhole } = fitMessage(paragraphs, MESSAGE_ROOM);
  if (isWhole) return { ...NO_CHARTS, text, files: [] };
  const lines = results.flatMap(({ headline, struck, parts }): Paragraph[] => [
    { style: "headline", text: headline, struck },
    ...parts.map((part): Paragraph => ({ style: "body", text: part })),
  ]);
  return withRestAttached(text, paragraphsFile([...lines, ...notes.map(note)]));
}

/** A script with no outputs has only what it printed, which is then the answer and no aside. */
function printedContent(report: Report): ReplyContent {
  const printed = paragraphsOf(report, [], []).map((each): RankedParagraph => ({
    ...each,
    style: "body",
  }));
  const { text, isWhole } = fitMessage(printed, MESSAGE_ROOM);
  return isWhole ? { ...NO_CHARTS, text, files: [] } : withRestAttached(text, reportFile(report));
}

function withRestAttached(start: readonly Paragraph[], file: Attachment): ReplyContent {
  const text = [...start, note("This is only the start. The rest is attached.")];
  return { ...NO_CHARTS, text, files: [file] };
}

function answersOf(report: Report, findings: Finding[]): RankedParagraph[] {
  return paragraphsOf(report, findings, findings.flatMap(summariesOf));
}

/** The first answer, and what keeps it from being taken for the answer to another question. */
function isEssential({ rank }: RankedParagraph): boolean {
  return rank <= RANK.reading;
}

function roomForAll(paragraphs: readonly Paragraph[]): number {
  return paragraphs.reduce((sum, paragraph) => sum + roomFor(paragraph), 0);
}

function note(text: string): Paragraph {
  return { style: "note", text };
}
