// Questions in words: `+7 vs AC 15 with advantage`, `at least one 6 on 4d6`.
//
// Words compute nothing themselves. read/ reads a text into a frame, write/ turns the frame
// into notation or a preset call, and run.ts runs that. A reply is read the same way, and replies/
// lays its frame over the earlier one. program.ts joins these into a Program. calls.ts and rivals.ts
// read a text that names a preset or a saved rule.
import { DiceError, orRefusal } from "../../../common/errors.js";
import { checkSize } from "../../../grammar/input/clean.js";
import { cleanNotation } from "../../../grammar/notation/clean.js";
import { isReserved } from "../../../grammar/words/vocabulary/index.js";
import type { Context, Language, Program } from "../language.js";
import { readCall, readChangedCall, refuseMisspeltCall } from "./calls.js";
import { withTidyMends } from "./mends.js";
import { programOf } from "./program.js";
import { readQuestion } from "./read/index.js";
import { recognise } from "./recognise.js";
import { followUp } from "./replies/index.js";
import { readRivals } from "./rivals.js";
import { LANGUAGE_NAME } from "./run.js";

/** What virtual tabletops put around a roll. */
const WRAPPED_ROLL = /\[\[|@\w+\[/;

export const WORDS: Language = {
  name: LANGUAGE_NAME,
  recognise,
  parse,
  accepts: (mend, context) => !(orRefusal(() => parse(mend, context)) instanceof DiceError),
  followUp,
  reserves: isReserved,
};

function parse(text: string, context: Context): Program {
  checkSize(text, "codeBytes", context.limits);
  const rivals = readRivals(text, context);
  if (rivals) return rivals;
  const plain = WRAPPED_ROLL.test(text) ? cleanNotation(text, context.limits).code : text;
  const program = orRefusal(
    () => readChangedCall(text, context) ?? programOf(readQuestion(plain, context), context),
  );
  if (!(program instanceof DiceError)) return program;
  const call = readCall(text, context);
  if (call) return call;
  refuseMisspeltCall(text, context);
  throw withTidyMends(program);
}
