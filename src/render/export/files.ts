import type { Report } from "../../engine/report/report.js";
import { withInnerRolls } from "../findings/finding.js";
import { FEWEST_ROWS } from "../findings/rows.js";
import type { Attachment, Paragraph } from "../reply.js";
import { writeDocument } from "../text/document.js";
import { terminalText } from "../text/terminal.js";
import { writeCsv } from "./csv.js";

const MOST_TEXT_BYTES = 2_000_000;
const MOST_TEXT_LINES = 50_000;
const MOST_TABLE_ROWS = 10_000;
const MOST_CSV_BYTES = 7_500_000;
const CUT = "The rest is too big to attach. The dice-odds command line prints all of it.";
/** Without it, Excel and some viewers misread anything but ASCII. */
const BYTE_ORDER_MARK = "\uFEFF";

/** Every answer, table and note of a report. */
export function reportFile(report: Report): Attachment {
  const rolls = report.outputs.flatMap(withInnerRolls).filter(({ kind }) => kind === "roll").length;
  const mostRows = Math.max(FEWEST_ROWS, Math.floor(MOST_TABLE_ROWS / rolls));
  const style = {
    view: "exactly",
    mostRows,
    mostEntries: MOST_TABLE_ROWS,
    barWidth: 24,
    labelWidth: Infinity,
  } as const;
  return paragraphsFile(writeDocument(report, style, MOST_TEXT_BYTES / 4));
}

export function paragraphsFile(paragraphs: Iterable<Paragraph>): Attachment {
  function* lines(): Generator<string> {
    for (const paragraph of paragraphs) yield `${terminalText(paragraph, false)}\n`;
  }
  const { data } = capLines(lines(), MOST_TEXT_BYTES, MOST_TEXT_LINES);
  return { name: "report.txt", contentType: "text/plain", data, description: "The full report" };
}

/** The CSV file, and what it had to leave out. */
export function csvFile(report: Report): { file: Attachment; notes: string[] } {
  const { lines, notes } = writeCsv(report, MOST_CSV_BYTES);
  const { data, isWhole } = capLines(lines, MOST_CSV_BYTES);
  return {
    file: { name: "odds.csv", contentType: "text/csv", data, description: "The odds as CSV" },
    notes: isWhole ? [...notes] : [...notes, CUT],
  };
}

/** As many lines as fit, and then one that says so. */
function capLines(
  lines: Iterable<string>,
  mostBytes: number,
  mostLines = Infinity,
): { data: Uint8Array; isWhole: boolean } {
  const kept = [BYTE_ORDER_MARK];
  let left = mostBytes;
  for (const line of lines) {
    left -= Buffer.byteLength(line);
    if (left < 0 || kept.length > mostLines) {
      return { data: Buffer.from(`${kept.join("")}${CUT}\n`), isWhole: false };
    }
    kept.push(line);
  }
  return { data: Buffer.from(kept.join("")), isWhole: true };
}
