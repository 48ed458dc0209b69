// What a thread is asking by now, and how a follow-up changes that.
import { type DiceError, LimitError } from "../../common/errors.js";
import type { FollowUp, Program, Values } from "../languages/language.js";
import { writeAssignments } from "./assignments.js";
import type { Question } from "./question.js";
import { matchValues, setValues } from "./values.js";
import type { View } from "./view.js";

/** Each reply is read again at every later one, so a question cannot gather them without end. */
const MOST_REPLIES = 100;

/** The last text that stood alone, which `reset` goes back to. */
interface Origin extends Pick<Question, "overrides" | "search"> {
  readonly parsed: Program;
  /** What was parsed, with the overrides set. */
  readonly program: Program;
}

export interface Subject {
  readonly program: Program;
  readonly origin: Origin;
  /** The replies since then that made the program what it is. */
  readonly replies: readonly string[];
  /** What the last replies changed, if the answer is to stand beside an earlier one. */
  readonly change?: Change;
  /** The view that the last reply asked for. */
  readonly view?: View;
  /** The refusal of an earlier text, which this one was taken not to need. */
  readonly passedOver?: DiceError;
}

export type Change =
  | { readonly kind: "values"; readonly before: Program; readonly values: Values }
  | { readonly kind: "revision"; readonly before: Program; readonly label: string };

/** The subject of a text that stands alone, before any reply. */
export function subjectOf(origin: Origin): Subject {
  return { program: origin.program, origin, replies: [] };
}

/** @throws DiceError if a value cannot be set, or there have been too many follow-ups. */
export function applyFollowUp(before: Subject, followUp: FollowUp, reply: string): Subject {
  const { program, origin, replies, change } = before;
  if (followUp.kind === "values") {
    // Values add up, and stay beside the program as it was before any of them.
    const earlier = change?.kind === "values" ? change : undefined;
    const base = earlier?.before ?? program;
    const values = new Map([...(earlier?.values ?? []), ...matchValues(base, followUp.values)]);
    return {
      program: setValues(base, values),
      origin,
      replies: [...(earlier ? replies.slice(0, -1) : replies), writeAssignments(values)],
      change: { kind: "values", before: base, values },
    };
  }
  if (replies.length >= MOST_REPLIES) {
    throw new LimitError(
      "nesting",
      `This question has had ${MOST_REPLIES} follow-ups, which is the limit.`,
      "Edit the last answer and run it, to go on from there.",
    );
  }
  const next = { program: followUp.program, origin, replies: [...replies, reply] };
  if (followUp.kind === "continuation") return next;
  return { ...next, change: { kind: "revision", before: program, label: followUp.label } };
}
