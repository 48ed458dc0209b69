import { counted } from "../../common/wording.js";
import type { Report } from "../../engine/report/report.js";
import { caveatsOf } from "../findings/caveats.js";
import { type Finding, outputsOf } from "../findings/finding.js";
import type { AnswerSummary } from "../findings/summary.js";
import { shorten, toPlainLines } from "../format/plain.js";
import type { Paragraph } from "../reply.js";

/** Discord takes 2,000 characters. The rest is left to the platforms' own words and styling. */
export const MESSAGE_ROOM = 1500;
const LONGEST_PARAGRAPH = 450;
const LONGEST_READING = 1000;
const MARKUP_PER_LINE = 8;
const MARKUP_PER_STRIKE = 4;
const MOST_ANSWERS_WITH_DETAIL = 3;
/** A phone shows about this many lines above the chart. */
const MOST_ANSWERS = 8;
/** Notes come before further answers only up to here: a script can print any number of them. */
const URGENT_NOTES = 3;
/** More than any message holds, so a longer list is still found not to fit. */
const MOST_NOTES = MESSAGE_ROOM / MARKUP_PER_LINE + 1;

/** How soon a paragraph gets room in a crowded message: the lowest rank first. */
export const RANK = {
  answer: 0,
  warning: 1,
  caveat: 2,
  reading: 3,
  urgentNote: 4,
  otherAnswer: 5,
  detail: 6,
  note: 7,
} as const;

/** Its text is as the report has it, of any length. `fitMessage` makes it short and safe. */
export interface RankedParagraph extends Paragraph {
  readonly rank: number;
  /** It leaves something out, so the full report must be attached. */
  readonly isAbridged?: boolean;
}

/** The answer and its warnings first, then how it was read, the details, and the notes. */
export function paragraphsOf(
  report: Report,
  findings: readonly Finding[],
  summaries: readonly AnswerSummary[],
  mostAnswers = MOST_ANSWERS,
): RankedParagraph[] {
  const answers = answersOf(
    report.reading ? summaries.map(keepFirstWhole) : summaries,
    mostAnswers,
  );
  if (report.reading) {
    const reading: RankedParagraph = { style: "body", text: report.reading, rank: RANK.reading };
    // It comes before the spread of a lone answer, but never between the lines of the answer itself.
    const precedesDetail = summaries.length === 1 && summaries[0]!.detail !== undefined;
    answers.splice(precedesDetail ? 1 : answers.length, 0, reading);
  }
  answers.splice(1, 0, ...warningsOf(report).slice(0, MOST_NOTES));
  return [...answers, ...notesOf(report, findings, MOST_NOTES)];
}

/** Under a question with a reading, what follows the first answer only supports it. */
function keepFirstWhole(summary: AnswerSummary, index: number): AnswerSummary {
  return index === 0 ? summary : { ...summary, parts: [], detail: undefined };
}

function answersOf(summaries: readonly AnswerSummary[], most: number): RankedParagraph[] {
  const partCount = summaries.reduce((sum, { parts }) => sum + parts.length, 0);
  const withDetail =
    summaries.length === 1 ||
    (summaries.length <= MOST_ANSWERS_WITH_DETAIL && partCount <= MOST_ANSWERS);
  const shown = summaries.length <= most ? summaries : summaries.slice(0, most - 2);
  const answers = shown.flatMap(
    ({ headline, struck, parts, detail, isMinor, isAbridged }, index): RankedParagraph[] => [
      {
        style: isMinor && index > 0 ? "body" : "headline",
        text: headline,
        rank: index === 0 ? RANK.answer : RANK.otherAnswer,
        isAbridged,
        ...(struck && { struck }),
      },
      ...(withDetail ? [...(detail ? [detail] : []), ...parts] : []).map(
        (text): RankedParagraph => ({
          style: "body",
          text,
          rank: RANK.detail,
        }),
      ),
    ],
  );
  if (shown.length === summaries.length) return answers;
  const rest = `… and ${counted(summaries.length - shown.length, "more result")}.`;
  return [...answers, { style: "body", text: rest, rank: RANK.otherAnswer, isAbridged: true }];
}

/** In full-size type, as platforms set notes in small print. */
export function warningsOf({ warnings = [] }: Report): RankedParagraph[] {
  return warnings.map((text) => ({ style: "body", text: `⚠️ ${text}`, rank: RANK.warning }));
}

/** The caveats, then up to `most` of the notes that are not warnings. */
export function notesOf(
  report: Report,
  findings: readonly Finding[],
  most: number,
): RankedParagraph[] {
  const warnings = new Set(report.warnings);
  const notes = report.notes.slice(0, most + warnings.size).filter((note) => !warnings.has(note));
  const caveats = caveatsOf(findings.flatMap(outputsOf));
  return [
    ...caveats.map(({ full }): RankedParagraph => ({
      style: "note",
      text: full,
      rank: RANK.caveat,
    })),
    ...notes.map((text, index): RankedParagraph => ({
      style: "note",
      text,
      rank: index < URGENT_NOTES ? RANK.urgentNote : RANK.note,
    })),
  ];
}

/** The most important paragraphs that fit, in their order, and whether that says everything. */
export function fitMessage(
  paragraphs: readonly RankedParagraph[],
  room: number,
): { text: RankedParagraph[]; isWhole: boolean } {
  const kept = new Map<RankedParagraph, RankedParagraph>();
  let left = room;
  for (const paragraph of paragraphs.toSorted((a, b) => a.rank - b.rank)) {
    const short = abridge(paragraph);
    left -= roomFor(short);
    if (left < 0 && kept.size > 0) break;
    kept.set(paragraph, short);
  }
  const text = paragraphs.flatMap((paragraph) => kept.get(paragraph) ?? []);
  return { text, isWhole: kept.size === paragraphs.length && !text.some((p) => p.isAbridged) };
}

function abridge(paragraph: RankedParagraph): RankedParagraph {
  // Struck stretches count characters, so their paragraph comes short and safe already.
  if (paragraph.struck) return paragraph;
  const longest = paragraph.rank === RANK.reading ? LONGEST_READING : LONGEST_PARAGRAPH;
  return {
    ...paragraph,
    text: toPlainLines(shorten(paragraph.text, longest)),
    isAbridged: paragraph.isAbridged || paragraph.text.length > longest,
  };
}

/** A paragraph's length once a platform has escaped and styled it. */
export function roomFor({ style, text, struck = [] }: Paragraph): number {
  const occurrences = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  if (style === "code") return text.length + occurrences(/`/g) + MARKUP_PER_LINE;
  const markup = (occurrences(/\n/g) + 1) * MARKUP_PER_LINE + struck.length * MARKUP_PER_STRIKE;
  return text.length + occurrences(/[\\*_~`|<>[\]#@:-]/g) + markup;
}
