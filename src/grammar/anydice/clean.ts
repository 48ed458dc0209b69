// Finds an AnyDice program in what was typed. Shared cleaning does not fit: here `#` counts, a
// comment lies between backslashes, and a string has no escapes and may span lines.
import type { Limits } from "../../common/limits.js";
import { plainForm } from "../input/characters.js";
import { BOT_COMMAND, checkSize } from "../input/clean.js";
import { findCode, type Stretch } from "../input/fences.js";
import type { SourceText } from "../input/source.js";

export const ANYDICE_NAME = "anydice";

const COMMENT_OR_STRING = /\\[^\\]*\\|"[^"]*"/g;
const QUOTES = `"“”„‟＂`;
/**
 * A run that needs no change, a string, or any one other character. Either quote of a string may
 * have been curled. A string in straight quotes may hold curly ones, but not before a statement.
 */
const PIECE = new RegExp(
  String.raw`(?<plain>\\[^\\]*\\|[ !#-[\]-~\t\r\n]+)|` +
    String.raw`(?<string>"(?:(?![”“]\s+output)[^"])*"|[${QUOTES}][^${QUOTES}]*[${QUOTES}])|[^]`,
  "g",
);

/** Stands for the inside of a string in `masked`. No token has it. */
const IN_STRING = "\u0000";

/** The code with comments blanked and the insides of strings hidden. Offsets stay as they were. */
export function masked(code: string): string {
  return code.replaceAll(COMMENT_OR_STRING, (piece) =>
    piece.startsWith('"')
      ? `"${IN_STRING.repeat(piece.length - 2)}"`
      : piece.replaceAll(/[^\r\n]/g, " "),
  );
}

export function withoutComments(code: string): string {
  return code.replaceAll(COMMENT_OR_STRING, (piece) => (piece.startsWith('"') ? piece : " "));
}

/** The code as it was typed, without fences. */
export function exactCode(typed: string, limits: Limits): SourceText {
  const builder = new SourceBuilder(typed);
  for (const { start, end } of stretchesOf(typed)) {
    builder.startStretch();
    builder.copy(start, end);
  }
  return builder.finish(limits);
}

/** The code with look-alike characters made plain, and without a bot's command or a closing `?`. */
export function plainCode(typed: string, limits: Limits): SourceText {
  const builder = new SourceBuilder(typed);
  for (const { start, end } of stretchesOf(typed)) {
    builder.startStretch();
    const text = typed.slice(start, end);
    const last = masked(text).search(/(?<![\s?])[\s?]*\?\s*$/);
    const first = BOT_COMMAND.exec(text)?.[0].length ?? 0;
    copyPlainly(builder, text.slice(first, last < 0 ? undefined : last), start + first);
  }
  return builder.finish(limits);
}

function copyPlainly(builder: SourceBuilder, text: string, origin: number): void {
  for (const { 0: piece, index, groups } of text.matchAll(PIECE)) {
    const [start, end] = [origin + index, origin + index + piece.length];
    if (groups?.plain !== undefined) {
      builder.copy(start, end);
    } else if (groups?.string !== undefined) {
      builder.add('"', start);
      builder.copy(start + 1, end - 1);
      builder.add('"', end - 1);
    } else {
      builder.add(plainForm(piece), start);
    }
  }
}

/** A backtick in a comment or a title is part of the program, and marks no code span. */
function stretchesOf(typed: string): Stretch[] {
  if (masked(typed).includes("`")) return findCode(typed, ANYDICE_NAME).flat();
  return [{ start: typed.startsWith("\uFEFF") ? 1 : 0, end: typed.length }];
}

/** A part of a source's code, as a source of its own. */
export function sliceOf(
  { typed, code, origins }: SourceText,
  start: number,
  end: number,
): SourceText {
  return { typed, code: code.slice(start, end), origins: origins.slice(start, end + 1) };
}

class SourceBuilder {
  private readonly typed: string;
  private code = "";
  private readonly origins: number[] = [];

  constructor(typed: string) {
    this.typed = typed;
  }

  startStretch(): void {
    if (this.code !== "") this.add("\n", this.next);
  }

  add(text: string, origin: number): void {
    this.code += text;
    for (let count = 0; count < text.length; count++) this.origins.push(origin);
  }

  copy(start: number, end: number): void {
    this.code += this.typed.slice(start, end);
    for (let at = start; at < end; at++) this.origins.push(at);
  }

  finish(limits: Limits): SourceText {
    const { typed, code } = this;
    const start = code.length - code.replace(/^[ \t\r\n]+/, "").length;
    const end = Math.max(start, code.search(/(?<![ \t\r\n])[ \t\r\n]*$/));
    const source = sliceOf({ typed, code, origins: [...this.origins, this.next] }, start, end);
    checkSize(source.code, "codeBytes", limits);
    return source;
  }

  private get next(): number {
    return (this.origins.at(-1) ?? -1) + 1;
  }
}
