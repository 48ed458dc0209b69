// Replies in words to questions in other languages.
//
// Where frames.ts can say the earlier question as a frame, merge.ts lays the reply over it, as it
// does under a question in words: senses.ts says what each clause means there, and
// replacements.ts what it displaces. Under any other program, values.ts reads the reply as its values.
import { DiceError, orRefusal } from "../../../../common/errors.js";
import { listed } from "../../../../common/wording.js";
import type { Context, FollowUp, Program } from "../../language.js";
import { readFollowUp } from "../program.js";
import { isCode, readReply } from "../read/index.js";
import { withRival } from "../rivals.js";
import { frameOf } from "./frames.js";
import { standsAlone } from "./stands-alone.js";
import { readValues } from "./values.js";

const MOST_NAMES = 12;

/** Undefined if the reply is talk, or a question of its own. */
export function followUp(before: Program, reply: string, context: Context): FollowUp | undefined {
  if (isCode(reply)) return undefined;
  const rival = before.language === "notation" && withRival(before, reply, context);
  if (rival) return rival;
  const values =
    before.language === "notation" || before.values.length === 0
      ? undefined
      : readValues(reply, before);
  if (values?.size) return { kind: "values", values };
  const frame = frameOf(before);
  if (frame) return readFollowUp({ frame, text: before.text, notes: [] }, reply, context);
  return before.language === "notation"
    ? testedInNotation(before, reply, context)
    : refuseChange(before, reply, context);
}

/** Notation that words cannot say can still be tested: `9 or more` continues it as `>= 9`. */
function testedInNotation(before: Program, reply: string, context: Context): FollowUp | undefined {
  const standIn = readReply("d1000", context);
  const followUp = orRefusal(() => readFollowUp(standIn, reply, context));
  if (!followUp) return undefined;
  const [, test] =
    /^d1000 (.+)$/.exec(("program" in followUp && followUp.program.shortForm) || "") ?? [];
  const continued = test === undefined ? undefined : before.continueWith(test);
  if (continued) return continued;
  throw new DiceError("syntax", "I cannot make that change to this roll.", {
    advice: "Send the whole roll again with the change.",
  });
}

/** Under a script, `with bless` must not be answered as a question of its own. */
function refuseChange({ values }: Program, text: string, context: Context): undefined {
  const reply = orRefusal(() => readReply(text, context));
  if (reply instanceof DiceError || standsAlone(reply.frame)) return;
  const offered = values.filter(({ isInternal }) => !isInternal);
  const names = listed(
    offered.slice(0, MOST_NAMES).map(({ name }) => name),
    "or",
  );
  throw new DiceError("syntax", "I cannot make that change here.", {
    advice: offered[0]
      ? `Set ${names}, as in ${offered[0].name} = 3.`
      : "Send the whole question again with the change.",
  });
}
