import { LimitError } from "../../common/errors.js";
import type { Limits } from "../../common/limits.js";
import { grouped } from "../../common/wording.js";
import { plainForm } from "./characters.js";
import { type Stretch, typedSpan } from "./fences.js";
import { isLineBreak, type Quoted, quotedAt } from "./quotes.js";
import { placeOf, type Span } from "./source.js";

/** One line of plain characters. A string that spans lines stays within the line it starts on. */
export interface Line {
  text: string;
  /** For each offset in `text`, the offset in what was typed. */
  origins: number[];
  /** Where the line ended in what was typed. */
  end: number;
  /** Whether it starts inside brackets, or after a backslash. */
  readonly continues: boolean;
  /** Where in `text` a comment starts. */
  comment: number | undefined;
}

export function tooDeep(span: Span, limits: Limits): LimitError {
  return new LimitError(
    "nesting",
    `This is nested too deeply: the limit is ${grouped(limits.nesting)} levels.`,
    "Use fewer brackets, blocks or operators inside one another.",
  ).at(placeOf(span));
}

/** Splits a stretch into lines of plain characters, leaving the inside of strings alone. */
export function scanLines(typed: string, stretch: Stretch, limits: Limits): Line[] {
  const lines: Line[] = [];
  let line = newLine(false);
  let depth = 0;
  let escaped = false;

  for (let at = stretch.start; at < stretch.end; at++) {
    const inCode = line.comment === undefined;
    const quoted = inCode && !escaped ? quotedAt(typed, at, stretch.end) : undefined;
    if (quoted) {
      appendString(line, typed, at, quoted);
      at = quoted.end - 1;
      continue;
    }
    const plain = plainForm(typed.charAt(at));
    if (isLineBreak(plain)) {
      lines.push({ ...line, end: at });
      line = newLine(depth > 0 || escaped);
      if (typed.startsWith("\r\n", at)) at++;
    } else {
      if (inCode && plain === "#") line.comment = line.text.length;
      else if (inCode && /[([{]/.test(plain)) depth++;
      else if (inCode && /[)\]}]/.test(plain)) depth = Math.max(0, depth - 1);
      append(line, inCode && plain === "`" ? " " : plain, at);
    }
    if (depth > limits.nesting) throw tooDeep(typedSpan(typed, { start: at, end: at + 1 }), limits);
    escaped = inCode && !escaped && plain === "\\";
  }
  return [...lines, { ...line, end: stretch.end }];
}

function newLine(continues: boolean): Line {
  return { text: "", origins: [], end: 0, continues, comment: undefined };
}

function append(line: Line, text: string, origin: number): void {
  line.text += text;
  for (let count = 0; count < text.length; count++) line.origins.push(origin);
}

function appendString(line: Line, typed: string, start: number, { delimiter, end }: Quoted): void {
  const quote = delimiter.charAt(0);
  const isCurly = typed[start] !== quote;
  let escaped = false;
  for (let at = start; at < end; at++) {
    const character = typed.charAt(at);
    if (at < start + delimiter.length || at >= end - delimiter.length) append(line, quote, at);
    else if (character === quote && isCurly && !escaped) append(line, `\\${quote}`, at);
    else if (character !== "\r") append(line, character, at);
    else if (typed[at + 1] !== "\n") append(line, "\n", at);
    escaped = !escaped && character === "\\";
  }
}
