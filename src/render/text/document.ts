import type { Report } from "../../engine/report/report.js";
import { findingsOf } from "../findings/findings.js";
import { summariesOf } from "../findings/summary.js";
import { shorten, toPlainLines } from "../format/plain.js";
import type { Paragraph } from "../reply.js";
import type { TableStyle } from "./columns.js";
import { notesOf, warningsOf } from "./message.js";
import { sectionsOf, type TableSection, tablesOf } from "./table.js";

const BLANK: Paragraph = { style: "body", text: "" };

/**
 * The whole report as text, for a terminal or a file: each answer over its table, then the notes.
 * It is made as it is read. A note is cut to `longestNote` characters before any work is spent on it.
 */
export function* writeDocument(
  report: Report,
  style: TableStyle,
  longestNote = Infinity,
): Generator<Paragraph> {
  const findings = findingsOf(report);
  const cutAndClean = ({ style, text }: Paragraph): Paragraph => ({
    style,
    text: toPlainLines(shorten(text, longestNote)),
  });
  const reading: Paragraph[] = report.reading ? [{ style: "body", text: report.reading }] : [];
  const preface = [...warningsOf(report), ...reading].map(cutAndClean);
  if (findings.length === 0) yield* preface;
  for (const [index, section] of sectionsOf(findings).entries()) {
    if (index > 0) yield BLANK;
    yield* writeSection(section, index === 0 ? preface : [], style);
  }
  const notes = notesOf(report, findings, Infinity);
  if (notes.length > 0 && findings.length > 0) yield BLANK;
  for (const note of notes) yield cutAndClean(note);
}

function* writeSection(
  section: TableSection,
  preface: readonly Paragraph[],
  style: TableStyle,
): Generator<Paragraph> {
  const summaries = section.flatMap(summariesOf);
  for (const { headline } of summaries) yield { style: "headline", text: headline };
  yield* preface;
  const [first] = section;
  for (const { detail, parts } of summaries) {
    if (detail && summaries.length === 1) yield { style: "body", text: detail };
    // The parts of a table or of outcomes are its rows, which follow anyway.
    if (first.kind !== "rows") for (const text of parts) yield { style: "body", text };
  }
  // A table of one figure would only repeat its headline.
  if (first.kind === "figures" && first.figures.length === 1) return;
  for (const { title, lines, isWhole } of tablesOf(section, style)) {
    yield BLANK;
    if (title) yield { style: "body", text: title };
    for (const text of lines) yield { style: "code", text };
    if (!isWhole)
      yield { style: "note", text: "This table is shortened. The CSV has more detail." };
  }
}
