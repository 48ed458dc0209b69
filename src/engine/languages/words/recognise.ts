// Judges by its looks whether a text is meant as words, which decides whose refusal is shown.
import { textOf } from "../../../grammar/input/source.js";
import { isAmong, sourceOf, tokensOf, type Token } from "../../../grammar/words/tokens.js";
import type { Recognition } from "../language.js";

/** Signs of a program or of a slip in notation, whose own language can say better what is wrong with it. */
const CODE = /^[ \t]*(?:output\b|[a-z_]\w* *=(?!=))|[a-z]\(|```| else |^\s*\d+d\b/im;

/** The only questions with dice and without a word. */
const WORDLESS = [
  // `10d6 4+`
  /\d\+(?![\d(]| *\d*d[\d%])/i,
  // `2d6 7-9`, `2d6 6-`, `5d6 3 6s`
  /\d,? \d+(?:-\d*|'?s)\??$/i,
  // A stat block's `9 (2d8)`
  /^\s*\d+ *\(\d*d\d/i,
  // `P(2d6 > 7)`, `+7, 2d6`
  /^\s*(?:p ?\(|[-+]\d+ *[v,<>])/i,
  // `2d6 v d12`, `d20 w/ +5`
  /\bv\b|w\//i,
];

export function recognise(text: string): Recognition {
  if (text.trim() === "") return "no";
  const tokens = tokensOf(sourceOf(text));
  const words = tokens.filter(
    ({ span }, index) =>
      /^\p{L}{2}/u.test(textOf(span)) && tokens[index - 1]?.span.end !== span.start,
  );
  const hasDice = tokens.some((token) => isAmong(token, "dice"));
  if (words.length === 0 && hasDice)
    return WORDLESS.some((pattern) => pattern.test(text)) ? "maybe" : "no";
  if (CODE.test(text)) return "maybe";
  const isSentence =
    words.length > 1 || / \d+'?s\b/.test(text) || words[0] === tokens[0] || words.some(isSureSign);
  return !hasDice || isSentence ? "likely" : "maybe";
}

/** One such word is enough. Any other, alone after dice, is as likely a slip in notation. */
function isSureSign(word: Token): boolean {
  if (isAmong(word, "topic")) return word.terminals !== "vs";
  return (
    isAmong(word, "rule", "unapplied") ||
    (isAmong(word, "filler") && textOf(word.span).includes(" "))
  );
}
