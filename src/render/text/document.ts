import type { Report } from "../../engine/report/report.js";
import type { Finding } from "../findings/findings.js";
import { toPlainLines } from "../format/plain.js";
import type { Paragraph } from "../reply.js";
import { notesOf } from "./message.js";
import { summariesOf } from "../findings/summary.js";
import { hasSeveralTables, type TableStyle, tablesOf } from "./table.js";

/** The whole report as text, for a terminal or a file: each answer over its table, then the notes. */
export function* documentOf(
  report: Report,
  findings: readonly Finding[],
  style: TableStyle,
): Generator<Paragraph> {
  const blank: Paragraph = { style: "body", text: "" };
  for (const [index, finding] of findings.entries()) {
    if (index > 0) yield blank;
    const summaries = summariesOf(finding);
    for (const { headline } of summaries) yield { style: "headline", text: headline };
    if (report.reading && index === 0) yield { style: "body", text: toPlainLines(report.reading) };
    for (const { detail, parts } of summaries) {
      if (detail && summaries.length === 1) yield { style: "body", text: detail };
      // The parts of a table or of outcomes are its rows, which follow anyway.
      if (finding.kind !== "rows") for (const text of parts) yield { style: "body", text };
    }
    // A table of one figure would only repeat its headline.
    if (finding.kind === "figures" && finding.figures.length === 1) continue;
    for (const { title, lines, isWhole } of tablesOf(finding, style)) {
      yield blank;
      if (title && hasSeveralTables(finding)) yield { style: "body", text: title };
      for (const text of lines) yield { style: "code", text };
      if (!isWhole)
        yield { style: "note", text: "This table is shortened. The CSV has more detail." };
    }
  }
  const notes = notesOf(report, findings);
  if (notes.length > 0 && findings.length > 0) yield blank;
  yield* notes;
}
