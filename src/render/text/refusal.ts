import stringWidth from "string-width";
import type { DiceError, Place } from "../../common/errors.js";
import { graphemes, shorten, toPlain, toPlainLines } from "../format/plain.js";
import type { Paragraph } from "../reply.js";

const LONGEST_PART = 600;
/** Code wraps at about this width on a phone, which would part the caret from its place. */
const COLUMNS_BEFORE = 22;
const COLUMNS_SHOWN = 38;
/** Characters enough to fill those columns, so that a long line costs no more than a short one. */
const CHARACTERS_NEARBY = 120;

/** What is wrong, the line with a caret under the place, and what to do. */
export function refusalText({ problem, place, advice }: DiceError): Paragraph[] {
  const paragraphs: Paragraph[] = [{ style: "headline", text: cutAndClean(problem) }];
  if (place) paragraphs.push({ style: "code", text: excerpt(place) });
  if (advice) paragraphs.push({ style: "body", text: cutAndClean(advice) });
  return paragraphs;
}

function cutAndClean(text: string): string {
  return toPlainLines(shorten(text, LONGEST_PART));
}

function excerpt({ line, column, width, lineText }: Place): string {
  const characters = Array.from(lineText);
  const part = (from: number, to: number): string =>
    toPlain(characters.slice(Math.max(0, from), to).join(""));
  const [start, end] = [column - 1, column - 1 + Math.min(width, CHARACTERS_NEARBY)];

  const before = part(start - CHARACTERS_NEARBY, start).trimStart();
  const rest = part(start, start + CHARACTERS_NEARBY).trimEnd();
  const lead = cutToColumns(
    before,
    Math.max(COLUMNS_BEFORE, COLUMNS_SHOWN - stringWidth(rest)),
    "end",
  );
  const shown = cutToColumns(rest, COLUMNS_SHOWN - stringWidth(lead), "start");
  const carets = Math.max(1, Math.min(stringWidth(part(start, end)), stringWidth(shown)));

  const gutter = `${line} | `;
  const indent = " ".repeat(gutter.length + stringWidth(lead));
  return `${gutter}${lead}${shown}\n${indent}${"^".repeat(carets)}`;
}

/** As much of one end of the text as fits the columns, with "…" for the rest. */
function cutToColumns(text: string, columns: number, keep: "start" | "end"): string {
  if (stringWidth(text) <= columns) return text;
  const ordered = keep === "start" ? graphemes(text) : graphemes(text).toReversed();
  let used = 1;
  const kept = ordered.filter((grapheme) => (used += stringWidth(grapheme)) <= columns);
  return keep === "start" ? `${kept.join("")}…` : `…${kept.toReversed().join("")}`;
}
