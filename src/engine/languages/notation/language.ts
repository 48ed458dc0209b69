import { Budget } from "../../../common/budget.js";
import { DiceError, orRefusal } from "../../../common/errors.js";
import { cleanNotation } from "../../../grammar/notation/clean.js";
import { hasBareLabel, parseNotation } from "../../../grammar/notation/parse.js";
import type { Notation } from "../../../grammar/notation/tree.js";
import { withWorkingMends } from "../../../grammar/slips.js";
import type { Context, FollowUp, Language, Program } from "../language.js";
import { diceTermsIn, linksOf } from "./check/links.js";
import { continueNotation } from "./continue.js";
import { evaluateNotation } from "./index.js";

const SIGN_AND_NUMBER = /^\s*(?:[-+*/]|[<>=]=?)\s*(?:\d|$)/;
/** The work that trying out one mend may take, about 10 ms. */
const TRIAL_WORK = 1_000_000;

/** Chat notation: `4d6kh3`, `d20+5 >= 15`. */
export const NOTATION: Language = {
  name: "notation",
  recognise: (text) => (text.trim() === "" ? "no" : "maybe"),
  parse: (text, context) =>
    withWorkingMends(
      () => parse(text, context),
      (mend) => isAnswered(mend, context),
    ),
};

function parse(text: string, context: Context): Program {
  const { limits, options } = context;
  const source = cleanNotation(text, limits);
  const tree = parseNotation(source);
  const program: Program = {
    language: NOTATION.name,
    text: source.code,
    mayBeTalk: mayBeTalk(tree),
    run: (budget) =>
      withWorkingMends(
        () => evaluateNotation(tree, options, budget),
        (mend) => isAnswered(mend, context),
      ),
    values: [],
    withValues: () => program,
    continueWith(reply): FollowUp | undefined {
      const continued = continueNotation(tree, cleanNotation(reply, limits), options);
      if (continued !== undefined) {
        return { kind: "continuation", program: NOTATION.parse(continued, context) };
      }
      if (!SIGN_AND_NUMBER.test(reply)) return undefined;
      throw new DiceError("syntax", "That cannot continue the roll.", {
        advice: "After the sign, write a whole number or dice: + 2, >= 15 or vs 2d8.",
      });
    },
  };
  return program;
}

function mayBeTalk({ instructions }: Notation): boolean {
  const terms = instructions.flatMap(({ expression }) =>
    linksOf(expression).map(({ term }) => term),
  );
  return terms.some(hasBareLabel) || terms.every((term) => diceTermsIn(term).length === 0);
}

function isAnswered(text: string, { limits, options }: Context): boolean {
  const budget = new Budget({ ...limits, work: Math.min(limits.work, TRIAL_WORK) });
  const trial = orRefusal(() =>
    evaluateNotation(parseNotation(cleanNotation(text, limits)), options, budget),
  );
  return !(trial instanceof DiceError) || trial.code === "work";
}
