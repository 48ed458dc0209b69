// A question in words as a Program, with the values and replies that change it.
import { DiceError, orRefusal } from "../../../common/errors.js";
import { textOf } from "../../../grammar/input/source.js";
import type { Clause, Frame } from "../../../grammar/words/frame.js";
import type { Context, FollowUp, NamedValue, Program } from "../language.js";
import { withAnswerableMends } from "./mends.js";
import { isCode, readReply, type WordedQuestion } from "./read/index.js";
import { mergeReply } from "./replies/merge.js";
import { standsAlone } from "./replies/stands-alone.js";
import { withRival } from "./rivals.js";
import { compile, LANGUAGE_NAME } from "./run.js";
import { isD20Roll, isDice, sumOfConstants, termsText } from "./write/terms.js";

/** One word, or what somebody rolled: "I got a 7 on 2d6". */
const REMARK = /^\W*\w+\W*$|^[^?]*\b(?:got|rolled|drew|was|had|took|dealt)\b[^?]*$/i;
/** A reply with these may be notation, whose own refusal says more. */
const DICE = /\dd(?:\d|\b)|\bd\d/i;

/** @throws DiceError if the frame cannot be written out. */
export function programOf(question: WordedQuestion, context: Context): Program {
  const { frame, text } = question;
  const isQuestion =
    text.includes("?") ||
    frame.some(({ slot }) =>
      ["ask", "test", "ac", "dc", "target", "stage", "pattern", "kind"].includes(slot),
    );
  const program: Program = {
    ...compile(question, context),
    language: LANGUAGE_NAME,
    text,
    mayBeTalk: !isQuestion || REMARK.test(text),
    values: frame.flatMap((clause) => namedValueOf(clause, frame) ?? []),
    takesRanges: true,
    withValues(values) {
      const words = Array.from(values, ([name, code]) => `${name} ${code}`).join(", ");
      return values.size === 0
        ? program
        : programOf(withReply(question, readReply(`instead ${words}`, context)), context);
    },
    continueWith: (reply) =>
      withRival(program, reply, context) ?? readFollowUp(question, reply, context),
  };
  return program;
}

/** The numbers that `--set` and the call of a saved rule can change. */
function namedValueOf(clause: Clause, frame: Frame): NamedValue | undefined {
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

export function withReply(question: WordedQuestion, reply: WordedQuestion): WordedQuestion {
  return {
    frame: mergeReply(question.frame, reply.frame),
    text: `${question.text}, ${reply.text}`,
    notes: reply.notes,
  };
}

/** Undefined if the reply is talk, or a question of its own. */
export function readFollowUp(
  question: WordedQuestion,
  text: string,
  context: Context,
): FollowUp | undefined {
  if (isCode(text)) return undefined;
  const reply = orRefusal(() => readReply(text, context));
  const isOwnQuestion = (): boolean => !(orRefusal(() => context.read(text)) instanceof DiceError);
  const follow = (each: WordedQuestion): Program => programOf(withReply(question, each), context);
  const mended = (refusal: DiceError): DiceError =>
    withAnswerableMends(refusal, (mend) => follow(readReply(mend, context)));
  if (reply instanceof DiceError) {
    if (reply.code === "talk" || reply.mends.length === 0 || DICE.test(text) || isOwnQuestion())
      return undefined;
    throw mended(reply);
  }
  if (
    standsAlone(reply.frame, question.frame) &&
    (isOwnQuestion() || reply.frame.some(({ slot }) => slot === "stray"))
  )
    return undefined;
  const program = orRefusal(() => follow(reply));
  if (program instanceof DiceError) {
    if (
      reply.frame.some(({ slot }) => slot === "roll") &&
      (standsAlone(reply.frame, question.frame) || isOwnQuestion())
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
