import type { Report } from "../../engine/report/report.js";
import { caveatsOf } from "../findings/caveats.js";
import { type Finding, outputsOf } from "../findings/findings.js";
import { toPlainLines, shorten } from "../format/plain.js";
import type { Paragraph } from "../reply.js";
import type { Summary } from "../findings/summary.js";

/** Discord takes 2,000 characters. The rest is left to the platforms' own words and styling. */
export const MESSAGE_ROOM = 1500;
const LONGEST_PARAGRAPH = 450;
const MARKUP_PER_LINE = 8;
const MOST_ANSWERS_WITH_DETAIL = 3;
/** Notes come before further answers only up to here: a script can print any number of them. */
const URGENT_NOTES = 3;

/** A paragraph, and how soon it gets room in a crowded message: the lowest rank first. */
export interface Ranked extends Paragraph {
  readonly rank: number;
}

/** The answer first, then how it was read, the details, and what to beware of. */
export function paragraphsOf(
  report: Report,
  findings: readonly Finding[],
  summaries: readonly Summary[],
): Ranked[] {
  const withDetail = summaries.length <= MOST_ANSWERS_WITH_DETAIL;
  const answers = summaries.flatMap(({ headline, parts, detail }, index): Ranked[] => [
    { style: "headline", text: headline, rank: index === 0 ? 0 : 3 },
    ...(detail && withDetail ? [detail, ...parts] : parts).map((text): Ranked => ({
      style: "body",
      text,
      rank: 4,
    })),
  ]);
  if (report.reading) {
    const reading: Ranked = { style: "body", text: toPlainLines(report.reading), rank: 2 };
    answers.splice(summaries.length === 1 ? 1 : answers.length, 0, reading);
  }
  return [...answers, ...notesOf(report, findings)];
}

export function notesOf(report: Report, findings: readonly Finding[]): Ranked[] {
  const caveats = caveatsOf(findings.flatMap(outputsOf));
  return [
    ...caveats.map(({ full }): Ranked => ({ style: "note", text: full, rank: 1 })),
    ...report.notes.map((note, index): Ranked => ({
      style: "note",
      text: toPlainLines(note),
      rank: index < URGENT_NOTES ? 2 : 5,
    })),
  ];
}

/** The most important paragraphs that fit, in their order, and whether that is all of them. */
export function fitMessage(
  paragraphs: readonly Ranked[],
  room: number,
): { text: Paragraph[]; isWhole: boolean } {
  const kept = new Map<Ranked, Paragraph>();
  let left = room;
  for (const paragraph of paragraphs.toSorted((a, b) => a.rank - b.rank)) {
    const short = { style: paragraph.style, text: shorten(paragraph.text, LONGEST_PARAGRAPH) };
    left -= roomFor(short);
    if (left < 0 && kept.size > 0) break;
    kept.set(paragraph, short);
  }
  return {
    text: paragraphs.flatMap((paragraph) => kept.get(paragraph) ?? []),
    isWhole: paragraphs.every((paragraph) => kept.get(paragraph)?.text === paragraph.text),
  };
}

/** A paragraph's length once a platform has escaped and styled it. */
export function roomFor({ style, text }: Paragraph): number {
  const occurrences = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  if (style === "code") return text.length + occurrences(/`/g) + MARKUP_PER_LINE;
  const lines = occurrences(/\n/g) + 1;
  return text.length + occurrences(/[\\*_~`|<>[\]#@:-]/g) + lines * MARKUP_PER_LINE;
}
