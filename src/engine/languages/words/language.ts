// Questions in words: `+7 vs AC 15 with advantage`, `at least one 6 on 4d6`.
//
// Words compute nothing themselves. read/ reads a text into a frame, write/ turns the frame
// into notation or a preset call, and run.ts runs that. A reply is read the same way, and replies/
// lays its frame over the earlier one. program.ts joins these into a Program. calls.ts reads a text
// that names a preset or a saved rule.
import { DiceError, orRefusal } from "../../../common/errors.js";
import { checkSize } from "../../../grammar/input/clean.js";
import { textOf } from "../../../grammar/input/source.js";
import { cleanNotation } from "../../../grammar/notation/clean.js";
import { isAmong, sourceOf, tokensOf } from "../../../grammar/words/tokens.js";
import { isReserved } from "../../../grammar/words/vocabulary/index.js";
import type { Language, Recognition } from "../language.js";
import { readCall, readChangedCall, refuseMisspeltCall } from "./calls.js";
import { withAnswerableMends } from "./mends.js";
import { programOf } from "./program.js";
import { readQuestion } from "./read/index.js";
import { followUp } from "./replies/index.js";
import { LANGUAGE_NAME } from "./run.js";

/** Signs of a program or of a slip in notation, whose own language can say better what is wrong with it. */
const CODE = /^[ \t]*(?:output\b|[a-z_]\w* *=(?!=))|[a-z]\(|```| else |^\s*\d+d\b/im;
/** The only questions without a word: `10d6 4+` and a stat block's `9 (2d8)`. */
const WORDLESS = /\d\+(?![\d(]| *\d*d[\d%])|^\s*\d+ *\(\d*d\d|^\s*(?:p ?\(|[-+]\d+ *[v,<>])/i;

/** What virtual tabletops put around a roll. */
const WRAPPED_ROLL = /\[\[|@\w+\[/;

export const WORDS: Language = {
  name: LANGUAGE_NAME,
  recognise,
  parse(text, context) {
    checkSize(text, "codeBytes", context.limits);
    const plain = WRAPPED_ROLL.test(text) ? cleanNotation(text, context.limits).code : text;
    const program = orRefusal(
      () => readChangedCall(text, context) ?? programOf(readQuestion(plain, context), context),
    );
    if (!(program instanceof DiceError)) return program;
    const call = readCall(text, context);
    if (call) return call;
    refuseMisspeltCall(text, context);
    throw withAnswerableMends(program, (mend) => programOf(readQuestion(mend, context), context));
  },
  followUp,
  reserves: isReserved,
};

function recognise(text: string): Recognition {
  if (text.trim() === "") return "no";
  const tokens = tokensOf(sourceOf(text));
  const words = tokens.filter(
    ({ span }, index) =>
      /^\p{L}{2}/u.test(textOf(span)) && tokens[index - 1]?.span.end !== span.start,
  );
  const hasDice = tokens.some((token) => isAmong(token, "dice"));
  if (words.length === 0 && hasDice)
    return WORDLESS.test(text) || /\bv\b|w\//i.test(text) ? "maybe" : "no";
  if (CODE.test(text)) return "maybe";
  const isSentence =
    words.length > 1 ||
    words[0] === tokens[0] ||
    words.some(
      (word) =>
        isAmong(word, "rule", "unapplied") || (isAmong(word, "topic") && word.terminals !== "vs"),
    );
  return !hasDice || isSentence ? "likely" : "maybe";
}
