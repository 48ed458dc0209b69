import { Budget } from "../../../common/budget.js";
import { DiceError, orRefusal } from "../../../common/errors.js";
import { cleanNotation } from "../../../grammar/notation/clean.js";
import { hasBareLabel, someTerm } from "../../../grammar/notation/parse.js";
import type { Notation } from "../../../grammar/notation/tree.js";
import { withWorkingMends } from "../../../grammar/slips.js";
import type { Context, FollowUp, Language, Program } from "../language.js";
import { diceTermsIn } from "./check/links.js";
import { continueNotation } from "./continue.js";
import { evaluateNotation, readNotation } from "./index.js";

const SCRIPT_LINE = /^[ \t]*(?:def \w+|output|print)\(/m;
const SIGN_AND_NUMBER = /^\s*(?:[-+*/]|[<>=]=?)\s*(?:\d|$)/;
/** The work that trying out one mend may take, about 10 ms. */
const TRIAL_WORK = 1_000_000;

/** Chat notation: `4d6kh3`, `d20+5 >= 15`. */
export const NOTATION: Language = {
  name: "notation",
  recognise: (text) => (text.trim() === "" || isScript(text) ? "no" : "maybe"),
  parse,
  accepts: isAnswered,
};

/** Saves cleaning and parsing a text that must fail. Beside a code span, such a line may be prose. */
function isScript(text: string): boolean {
  return !text.includes("`") && SCRIPT_LINE.test(text);
}

function parse(text: string, context: Context): Program {
  const { limits, options } = context;
  const parsed = readNotation(text, limits);
  const { tree } = parsed;
  const program: Program = {
    language: NOTATION.name,
    text: tree.span.source.code,
    mayBeTalk: mayBeTalk(tree),
    run: (budget) =>
      withWorkingMends(
        () => evaluateNotation(parsed, options, budget),
        (mend) => isAnswered(mend, context),
      ),
    values: [],
    withValues: () => program,
    continueWith(reply): FollowUp | undefined {
      const continued = continueNotation(tree, cleanNotation(reply, limits), options);
      if (continued !== undefined) {
        return { kind: "continuation", program: context.read(continued, NOTATION.name) };
      }
      if (!SIGN_AND_NUMBER.test(reply)) return undefined;
      throw new DiceError("syntax", "That cannot continue the roll.", {
        advice: "After the sign, write a whole number or dice: + 2, >= 15 or vs 2d8.",
      });
    },
  };
  return program;
}

function mayBeTalk(tree: Notation): boolean {
  return someTerm(tree, hasBareLabel) || !someTerm(tree, (term) => diceTermsIn(term).length > 0);
}

function isAnswered(text: string, { limits, options }: Context): boolean {
  const budget = new Budget({ ...limits, work: Math.min(limits.work, TRIAL_WORK) });
  const trial = orRefusal(() => evaluateNotation(readNotation(text, limits), options, budget));
  return !(trial instanceof DiceError) || trial.code === "work";
}
