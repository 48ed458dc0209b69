import { DiceError } from "../../../common/errors.js";
import { cleanNotation } from "../../../grammar/notation/clean.js";
import { parseNotation } from "../../../grammar/notation/parse.js";
import type { Context, FollowUp, Language, Program } from "../language.js";
import { continueNotation } from "./continue.js";
import { evaluateNotation } from "./index.js";

const SIGN_AND_NUMBER = /^\s*(?:[-+*/]|[<>=]=?)\s*(?:\d|$)/;

/** Chat notation: `4d6kh3`, `d20+5 >= 15`. */
export const NOTATION: Language = {
  name: "notation",
  recognise: (text) => (text.trim() === "" ? "no" : "maybe"),
  parse,
};

function parse(text: string, context: Context): Program {
  const { limits, options } = context;
  const source = cleanNotation(text, limits);
  const tree = parseNotation(source);
  const program: Program = {
    language: NOTATION.name,
    text: source.code,
    run: (budget) => evaluateNotation(tree, options, budget),
    values: [],
    withValues: () => program,
    continueWith(reply): FollowUp | undefined {
      const continued = continueNotation(tree, cleanNotation(reply, limits), options);
      if (continued !== undefined) {
        return { kind: "continuation", program: parse(continued, context) };
      }
      if (!SIGN_AND_NUMBER.test(reply)) return undefined;
      throw new DiceError("syntax", "That cannot continue the roll.", {
        advice: "After the sign, write a whole number or dice: + 2, >= 15 or vs 2d8.",
      });
    },
  };
  return program;
}
