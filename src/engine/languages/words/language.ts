// Questions in words: `+7 vs AC 15 with advantage`, `at least one 6 on 4d6`.
//
// Words compute nothing themselves. question.ts reads a text into a frame, write/ turns the frame
// into notation or a preset call, and program.ts runs that. A reply is read the same way, and
// merge.ts lays its frame over the earlier one. settings.ts reads the values of scripts and presets.
import { DiceError, orRefusal } from "../../../common/errors.js";
import { listed } from "../../../common/wording.js";
import { checkSize } from "../../../grammar/input/clean.js";
import { cleanNotation } from "../../../grammar/notation/clean.js";
import { textOf } from "../../../grammar/input/source.js";
import type { Clause, Frame } from "../../../grammar/words/frame.js";
import { isAmong, sourceOf, tokensOf } from "../../../grammar/words/tokens.js";
import { isReserved } from "../../../grammar/words/vocabulary/index.js";
import type { Context, FollowUp, Language, NamedValue, Program, Recognition } from "../language.js";
import { frameOf } from "./frames.js";
import { merged, standsAlone } from "./merge.js";
import { NAME, runnable } from "./program.js";
import { readQuestion, type Question } from "./question.js";
import { readCall, readValues } from "./settings.js";
import { isD20Roll } from "./write/combat.js";
import { isDice, sumOfConstants, termsText } from "./write/terms.js";

/** Signs of a program, whose own language can say better what is wrong with it. */
const CODE = /^[ \t]*(?:output\b|[a-z_]\w* *=(?!=))|[a-z]\(|```| else /im;
/** The only questions without a word: `10d6 4+` and a stat block's `9 (2d8)`. */
const WORDLESS = /\d\+(?![\d(]| *\d*d[\d%])|^\s*\d+ *\(\d*d\d|^\s*(?:p ?\(|[-+]\d+ *[v,<>])/i;
/** One word, or what somebody rolled: "I got a 7 on 2d6". */
const REMARK = /^\W*\w+\W*$|^[^?]*\b(?:got|rolled|drew|was|had|took|dealt)\b[^?]*$/i;
/** What virtual tabletops put around a roll. */
const WRAPPED_ROLL = /\[\[|@\w+\[/;
const CALL_AND_WORDS = /^\s*((?:attack|save)(?: +\w+=\S+)+) +(\S.*)$/is;
const MOST_MENDS = 3;
const MOST_NAMES = 12;

export const WORDS: Language = {
  name: NAME,
  recognise,
  parse(text, context) {
    checkSize(text, "codeBytes", context.limits);
    const plain = WRAPPED_ROLL.test(text) ? cleanNotation(text, context.limits).code : text;
    const program = orRefusal(
      () => changedCall(text, context) ?? programOf(readQuestion(plain, context.isTalk), context),
    );
    if (!(program instanceof DiceError)) return program;
    const call = readCall(text, context);
    if (call) return call;
    throw withWorkingMends(program, (mend) =>
      programOf(readQuestion(mend, context.isTalk), context),
    );
  },
  followUp(before, reply, context) {
    const frame = frameOf(before);
    const question = frame && { frame, text: before.text, notes: [] };
    if (question && before.language === "notation") return followed(question, reply, context);
    const values = before.values.length > 0 ? readValues(reply, before) : undefined;
    if (values?.size) return { kind: "values", values };
    if (question) return followed(question, reply, context);
    return before.language === "notation"
      ? testedInNotation(before, reply, context)
      : refuseChange(before, reply);
  },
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

/** `attack ac=15 with bless` is a call with a follow-up, and keeps the preset's other values. */
function changedCall(text: string, context: Context): Program | undefined {
  const [, call, words] = CALL_AND_WORDS.exec(text) ?? [];
  const frame = call && frameOf(context.read(call, "preset"));
  if (!frame) return undefined;
  return {
    ...programOf(withReply({ frame, text, notes: [] }, readQuestion(words!, false)), context),
    text,
  };
}

function programOf(question: Question, context: Context): Program {
  const { frame, text } = question;
  const isQuestion =
    text.includes("?") ||
    frame.some(({ slot }) =>
      ["ask", "test", "ac", "dc", "target", "stage", "pattern", "kind"].includes(slot),
    );
  const program: Program = {
    ...runnable(question, context),
    language: NAME,
    text,
    mayBeTalk: !isQuestion || REMARK.test(text),
    values: frame.flatMap((clause) => valueOf(clause, frame) ?? []),
    takesRanges: true,
    withValues(values) {
      const words = Array.from(values, ([name, code]) => `${name} ${code}`).join(", ");
      return values.size === 0
        ? program
        : programOf(withReply(question, readQuestion(`instead ${words}`, false)), context);
    },
    continueWith: (reply) => followed(question, reply, context),
  };
  return program;
}

/** The numbers that `--set` and the call of a saved rule can change. */
function valueOf(clause: Clause, frame: Frame): NamedValue | undefined {
  const { slot, value } = clause;
  if (
    typeof value === "number" &&
    ["ac", "dc", "target", "hp", "attacks", "rounds", "deck", "draw"].includes(slot)
  ) {
    return { name: slot, code: `${value}`, isNumber: true };
  }
  if (
    slot === "bonus" &&
    value.role !== "damage" &&
    !value.terms.some(isDice) &&
    frame.find((each) => each.slot === slot) === clause
  ) {
    return { name: "bonus", code: `${sumOfConstants(value.terms)}`, isNumber: true };
  }
  const isDamage = slot === "roll" && !isD20Roll(value) && frame.some((each) => each.slot === "ac");
  return isDamage ? { name: "damage", code: termsText(value.terms), isNumber: false } : undefined;
}

function withReply(question: Question, reply: Question): Question {
  return {
    frame: merged(question.frame, reply.frame),
    text: `${question.text}, ${reply.text}`,
    notes: reply.notes,
  };
}

/** Undefined if the reply is talk, or a question of its own. */
function followed(question: Question, text: string, context: Context): FollowUp | undefined {
  const reply = orRefusal(() => readQuestion(text, false));
  const isOwnQuestion = (): boolean => !(orRefusal(() => context.read(text)) instanceof DiceError);
  const follow = (each: Question): Program => programOf(withReply(question, each), context);
  const mended = (refusal: DiceError): DiceError =>
    withWorkingMends(refusal, (mend) => follow(readQuestion(mend, false)));
  if (reply instanceof DiceError) {
    if (
      reply.code === "talk" ||
      reply.mends.length === 0 ||
      /\dd\d|\bd\d|[a-z]\(/i.test(text) ||
      isOwnQuestion()
    )
      return undefined;
    throw mended(reply);
  }
  if (
    standsAlone(reply.frame) &&
    (isOwnQuestion() || reply.frame.some(({ slot }) => slot === "stray"))
  )
    return undefined;
  const program = orRefusal(() => follow(reply));
  if (program instanceof DiceError) {
    if (
      reply.frame.some(({ slot }) => slot === "roll") &&
      (standsAlone(reply.frame) || isOwnQuestion())
    )
      return undefined;
    throw mended(program);
  }
  const asksAnew = (frame: Frame): boolean =>
    frame.some(({ slot, range }) => range || slot === "withAndWithout");
  const isFirstTest = !hasTest(question.frame) && hasTest(reply.frame);
  if (asksAnew(reply.frame) || isFirstTest) return { kind: "continuation", program };
  const parts = reply.frame.filter(({ slot }) => slot !== "topic" && slot !== "ask");
  return { kind: "revision", program, label: [...new Set(parts.map(labelOf))].join(", ") };
}

function labelOf({ slot, value, span }: Clause): string {
  if (slot === "ac" || slot === "dc") return `${slot.toUpperCase()} ${value}`;
  return slot === "rule" ? `with ${value.shortName ?? value.name}` : textOf(span);
}

function hasTest(frame: Frame): boolean {
  return frame.some(({ slot }) =>
    ["test", "ac", "dc", "target", "pattern", "stage", "kind"].includes(slot),
  );
}

/** Notation that words cannot say can still be tested: `9 or more` continues it as `>= 9`. */
function testedInNotation(before: Program, reply: string, context: Context): FollowUp | undefined {
  const standIn = readQuestion("d1000", false);
  const followUp = orRefusal(() => followed(standIn, reply, context));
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
function refuseChange({ values }: Program, text: string): undefined {
  const reply = orRefusal(() => readQuestion(text, false));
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

/** A button that would only be refused is no help. */
function withWorkingMends(refusal: DiceError, attempt: (mend: string) => unknown): DiceError {
  if (refusal.mends.length === 0) return refusal;
  const { kind, problem, code, advice, place } = refusal;
  const tidy = refusal.mends.map((mend) =>
    mend
      .replaceAll(/ +/g, " ")
      .replaceAll(/ (?=[,?.](?!\.))|, ?(?=,)/g, "")
      .replaceAll(/^[ ,]+|[ ,]+$/g, ""),
  );
  const mends = [...new Set(tidy)]
    .filter((mend) => !(orRefusal(() => attempt(mend)) instanceof DiceError))
    .slice(0, MOST_MENDS);
  const mended = new DiceError(kind, problem, { code, advice, mends });
  return place ? mended.at(place) : mended;
}
