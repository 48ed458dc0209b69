import { Buffer } from "node:buffer";
import { LimitError } from "../../common/errors.js";
import type { Limits } from "../../common/limits.js";
import { grouped } from "../../common/wording.js";
import { findCode } from "./fences.js";
import { type Line, scanLines } from "./scanner.js";
import type { Source } from "./source.js";

const BOT_COMMAND = /^[ \t]*[/!.](?:dice|roll|gmroll|r)(?:[ \t]+(?:script:[ \t]*)?|$|(?=d?\d))/i;
const ANYDICE_OUTPUT = /^[ \t]*output[ \t]+(?=-?(?:\d|d[\d%{F]))/i;
const SIGN_OF_SCRIPT = /\b(?:output|print) *\(|\b(?:def|lambda) |^[ \t]*(?!d\d)[a-z_]\w* *=(?!=)/i;

/**
 * Turns what someone typed or pasted into plain code for either language: finds the code amid
 * prose, and drops or replaces what chat apps, keyboards and other dice bots put around it.
 */
export function clean(typed: string, limits: Limits): Source {
  checkSize(typed, "fileBytes", limits);
  const lines = findCode(typed).flatMap((group) => {
    const scanned = group.flatMap((stretch) => scanLines(typed, stretch, limits));
    for (const line of scanned) dropDecoration(line);
    dropSharedIndentation(scanned);
    return withoutBlankEnds(scanned);
  });
  if (!lines.some(({ text }) => SIGN_OF_SCRIPT.test(text))) {
    for (const line of lines) unwrapInlineRolls(line);
  }

  const code = lines.map(({ text }) => text).join("\n");
  checkSize(code, "codeBytes", limits);
  const origins = lines.flatMap((line) => [...line.origins, line.end]);
  return { typed, code, origins: lines.length > 0 ? origins : [0] };
}

function checkSize(text: string, limit: "fileBytes" | "codeBytes", limits: Limits): void {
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
  if (line.continues) return;
  for (const prefix of [BOT_COMMAND, ANYDICE_OUTPUT]) {
    cut(line, 0, prefix.exec(line.text)?.[0].length ?? 0);
  }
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

/** Roll20's `[[1d8+2]]`: brackets around a whole line go, and any others become parentheses. */
function unwrapInlineRolls(line: Line): void {
  if (!line.text.includes("[[")) return;
  const characters = line.text.split("");
  const codeEnd = line.text.slice(0, line.comment).trimEnd().length;
  for (const { start, end } of inlineRolls(line.text.slice(0, codeEnd))) {
    const isWhole = start === 0 && end === codeEnd;
    characters[start] = isWhole ? "" : "(";
    characters[end - 1] = isWhole ? "" : ")";
    characters[start + 1] = characters[end - 2] = "";
    // Foundry writes `[[/r 1d20+5]]`.
    const command = BOT_COMMAND.exec(line.text.slice(start + 2, end))?.[0] ?? "";
    characters.fill("", start + 2, start + 2 + command.length);
  }
  line.text = characters.join("");
  line.origins = line.origins.filter((_, offset) => characters[offset] !== "");
}

/** Doubled square brackets with no comma between them, and in no other kind of bracket. */
function inlineRolls(code: string): { start: number; end: number }[] {
  const rolls: { start: number; end: number }[] = [];
  const open: { at: number; isRoll: boolean }[] = [];
  for (const { 0: mark, index: at } of code.matchAll(/[()[\]{},]/g)) {
    const inner = open.at(-1);
    if (mark === ",") {
      if (inner) inner.isRoll = false;
    } else if ("([{".includes(mark)) {
      open.push({ at, isRoll: mark === "[" && (inner?.isRoll ?? true) });
    } else if (open.pop()?.isRoll && inner && code[at + 1] === "]") {
      const outer = open.at(-1);
      if (outer?.isRoll && outer.at === inner.at - 1) {
        rolls.push({ start: outer.at, end: at + 2 });
        outer.isRoll = false;
      }
    }
  }
  return rolls;
}

function cut(line: Line, start: number, end: number): void {
  if (end <= start) return;
  if (end === line.text.length) line.end = line.origins[start] ?? line.end;
  if (line.comment !== undefined) line.comment = Math.max(0, line.comment - (end - start));
  line.text = line.text.slice(0, start) + line.text.slice(end);
  line.origins.splice(start, end - start);
}
