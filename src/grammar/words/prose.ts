// A code span in a sentence is a part of that sentence: "is `d20+5` better with bless?".
import { errorAt, type SourceText } from "../input/source.js";
import { isAmong, isWeighty, sourceOf, tokensOf } from "./tokens.js";

/** "This one: `2d6`" and "the best: `4d6kh3`" only point at their code. */
const INTRODUCES_CODE = /^\s*:/;
const LONGEST_PROSE = 2000;

/**
 * For a language that found its code amid prose.
 * @throws DiceError if the prose on the code's own line would change the question.
 */
export function refuseProse({ typed, code, origins }: SourceText): void {
  if (!typed.includes("`") || code === "") return;
  const start = Math.max(...["\n", "\r"].map((end) => typed.lastIndexOf(end, origins[0]))) + 1;
  const [line = ""] = typed.slice(start, start + LONGEST_PROSE).split(/[\r\n]/, 1);
  if (!line.includes("`")) return;
  const isCode = new Set(origins.slice(0, -1));
  const source = sourceOf(typed.slice(0, start + line.length));
  const word = tokensOf(source).find(
    (token) =>
      source.origins[token.span.start]! >= start &&
      !isCode.has(source.origins[token.span.start]!) &&
      isWeighty(token) &&
      (isAmong(token, "rule", "dice") || !INTRODUCES_CODE.test(source.code.slice(token.span.end))),
  );
  if (!word) return;
  throw errorAt(word.span, "syntax", "The words around the code change the question.", {
    advice: "Send the code alone, or the whole question without backticks.",
    mends: [code],
  });
}

/** The same for a program. Words before one of several lines describe it, and ask for no change. */
export function refuseProseAroundProgram(source: SourceText): void {
  if (!source.code.trim().includes("\n")) refuseProse(source);
}
