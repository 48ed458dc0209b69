// Tells dice from the talk around them.
import { DiceError } from "../../../common/errors.js";
import type { Language } from "../language.js";
import { findNotation } from "../notation/find.js";

const DICE = /(?<![a-z])[dw](?:\d|[%{([]|f(?:ate)?\b)/i;
const WORD = /(?<![\p{L}\d_])\p{L}{2,}(?![\p{L}\d_(])/u;
/** Words that open a text, as in a sentence. A slip in notation opens with its dice. */
const OPENING_WORD = new RegExp(`^[^\\p{L}\\d]*(?:\\p{L}[ '’]|${WORD.source})`, "u");

export const WORDS: Language = {
  name: "words",
  recognise(text) {
    if (text.trim() === "" || /[=`]|^output /.test(text.replace(/[<>]=/g, ""))) return "no";
    const words = text.split(/\s+/).filter((piece) => WORD.test(piece) && !/\d/.test(piece));
    const isSentence = words.length > 1 || (words.length > 0 && OPENING_WORD.test(text));
    return !DICE.test(text) || isSentence ? "likely" : "no";
  },
  parse(text, context) {
    const found = findNotation(text, context.limits);
    if (found === undefined) {
      throw new DiceError("syntax", "I found no dice in that.", {
        code: "talk",
        advice: "Try 4d6kh3, d20+5 >= 15, or help.",
      });
    }
    if (!context.isTalk) {
      throw new DiceError("syntax", "That reads as a sentence.", {
        code: "talk",
        advice: `To get the odds of ${found}, send just that.`,
        mends: [found],
      });
    }
    const program = context.read(found, "notation");
    return {
      ...program,
      run(budget) {
        const report = program.run(budget);
        return { ...report, notes: [`Taken from the message: ${found}`, ...report.notes] };
      },
    };
  },
};
