// Turns what was typed into code, for any language. fences.ts finds the code amid prose, and
// scanner.ts splits it into lines of plain characters (characters.ts), leaving strings alone
// (quotes.ts). The result (source.ts) remembers where each character was typed, for refusals.
import { Buffer } from "node:buffer";
import { LimitError } from "../../common/errors.js";
import type { Limits } from "../../common/limits.js";
import { grouped } from "../../common/wording.js";
import { findCode } from "./fences.js";
import { type Line, scanLines } from "./scanner.js";
import { type SourceText, VerbatimSource } from "./source.js";

export const BOT_COMMAND =
  /^[ \t]*[/!.](?:dice|roll|gmroll|r)(?:[ \t]+(?:script:[ \t]*)?|$|(?=d?\d))/i;

/** Anything but ASCII, a backtick, a command, or a space or question mark at the end of code. */
const NEEDS_CLEANING = /[^\t\n -_a-~]|^[ \t]*[/!.]|[ \t?]$|\?[ \t]*#/m;
/** No blank line comes first, and the first line of code is not indented. */
const STARTS_AT_MARGIN = /^(?:#.*\n+)*[^\s#]/;
const OPENING_BRACKET = /[([{]/g;

/** What a language adds to the cleaning that all share. */
export interface Dialect {
  /** Its name, which a code fence may have as its label. */
  readonly language?: string;
  /** Its own last step on each line, which changes no ASCII text that lacks the `signs`. */
  readonly tidying?: { readonly signs: RegExp; readonly tidy: (line: Line) => void };
}

/**
 * Turns what someone typed or pasted into plain code for any language: finds the code amid
 * prose, and drops or replaces what chat apps, keyboards and other dice bots put around it.
 */
export function clean(typed: string, limits: Limits, dialect: Dialect = {}): SourceText {
  checkSize(typed, "fileBytes", limits);
  const source =
    isClean(typed, limits) && !dialect.tidying?.signs.test(typed)
      ? new VerbatimSource(typed, typed.trimEnd())
      : cleanEachLine(typed, limits, dialect);
  checkSize(source.code, "codeBytes", limits);
  return source;
}

/** Most texts are, and need not be taken apart. */
function isClean(typed: string, { nesting }: Limits): boolean {
  if (NEEDS_CLEANING.test(typed) || !STARTS_AT_MARGIN.test(typed)) return false;
  return typed.length <= nesting || (typed.match(OPENING_BRACKET)?.length ?? 0) <= nesting;
}

/** The long way, which works for any text. */
export function cleanEachLine(
  typed: string,
  limits: Limits,
  { language, tidying }: Dialect,
): SourceText {
  const lines = findCode(typed, language).flatMap((group) => {
    const scanned = group.flatMap((stretch) => scanLines(typed, stretch, limits));
    for (const line of scanned) dropDecoration(line);
    dropSharedIndentation(scanned);
    return withoutBlankEnds(scanned);
  });
  for (const line of lines) tidying?.tidy(line);

  const code = lines.map(({ text }) => text).join("\n");
  const origins: number[] = [];
  for (const line of lines) {
    for (const origin of line.origins) origins.push(origin);
    origins.push(line.end);
  }
  return { typed, code, origins: lines.length > 0 ? origins : [0] };
}

/** @throws LimitError if the text has more bytes than the limit allows. */
export function checkSize(text: string, limit: "fileBytes" | "codeBytes", limits: Limits): void {
  const bytes = Buffer.byteLength(text);
  if (bytes <= limits[limit]) return;
  throw new LimitError(
    limit,
    `That is ${grouped(bytes)} bytes of ${limit === "codeBytes" ? "code" : "text"}, and the ` +
      `limit is ${grouped(limits[limit])} (${grouped(limits[limit] / 1024)} KiB).`,
    "Send less at once.",
  );
}

/** Drops a pasted command, a closing question mark and trailing spaces. */
function dropDecoration(line: Line): void {
  const codeEnd = line.comment ?? line.text.length;
  let end = codeEnd;
  while (end > 0 && " \t?".includes(line.text.charAt(end - 1))) end--;
  if (line.comment === undefined || line.text.slice(end, codeEnd).includes("?")) {
    cut(line, end, codeEnd);
  }
  if (!line.continues) cut(line, 0, BOT_COMMAND.exec(line.text)?.[0].length ?? 0);
}

function dropSharedIndentation(lines: readonly Line[]): void {
  const indents = lines
    .filter(({ text, continues }) => !continues && /^[ \t]*[^ \t#]/.test(text))
    .map(({ text }) => text.slice(0, text.search(/[^ \t]/)));
  const shared = indents.reduce(sharedStart, indents[0] ?? "");
  for (const line of lines) cut(line, 0, sharedStart(shared, line.text).length);
}

function sharedStart(first: string, second: string): string {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return first.slice(0, length);
}

function withoutBlankEnds(lines: readonly Line[]): Line[] {
  const isFilled = ({ text }: Line): boolean => text !== "";
  const filled = lines.slice(lines.findIndex(isFilled), lines.findLastIndex(isFilled) + 1);
  // A space after an opening fence indents only the first line.
  if (filled[0]) cut(filled[0], 0, filled[0].text.search(/[^ \t]/));
  return filled;
}

/** Takes a stretch out of a line, and keeps track of where the rest was typed. */
export function cut(line: Line, start: number, end: number): void {
  if (end <= start) return;
  if (end === line.text.length) line.end = line.origins[start] ?? line.end;
  if (line.comment !== undefined) line.comment = Math.max(0, line.comment - (end - start));
  line.text = line.text.slice(0, start) + line.text.slice(end);
  line.origins.splice(start, end - start);
}
