// Works out what a thread is asking by now: its first text, with each reply applied in turn.
import { DiceError, LimitError, orRefusal } from "../../common/errors.js";
import type { Limits } from "../../common/limits.js";
import { clean } from "../../grammar/input/clean.js";
import type { Context, FollowUp, Language, Program, Values } from "../languages/language.js";
import { LANGUAGES, readProgram } from "../languages/registry.js";
import { readAssignments, writeAssignments } from "./assignments.js";
import { presetCalls } from "./presets/calls.js";
import { PRESETS } from "./presets/catalogue.js";
import type { Question, SavedRule } from "./question.js";
import { matchValues, setValues } from "./values.js";
import { isReset, viewNamed, type View } from "./view.js";

/** Each reply is read again at every later one, so a question cannot gather them without end. */
const MOST_REPLIES = 100;
/** Takes the place of a missing question, to see whether a reply would have built on it. */
const STAND_IN = "d20";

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

/** Reads one question's texts. */
export class SubjectReader {
  /** Whether the last reply that was read builds on what came before it, even if it was refused. */
  continues = false;
  /** The saved rules that were called since the last text that stood alone. */
  readonly calledRules = new Set<SavedRule>();
  private readonly languages: readonly Language[];
  private readonly question: Question;
  private readonly context: Context;

  constructor(question: Question, limits: Limits, languages = LANGUAGES) {
    const { options = {}, rules = [] } = question;
    const calls = presetCalls(rules, (rule) => {
      this.calledRules.add(rule);
      return new SubjectReader(rule.question, limits, languages).read().program;
    });
    this.question = question;
    this.languages = [calls, ...languages];
    this.context = {
      limits,
      options,
      isTalk: false,
      presets:
        rules.length === 0
          ? PRESETS
          : [...PRESETS, ...rules.map(({ name }) => ({ name, otherNames: [] }))],
      read: (text, language) => readProgram(text, language, this.languages, this.context),
    };
  }

  /** @throws DiceError if the last text is refused, or builds on one that was. */
  read(): Subject {
    let subject = orRefusal(() => this.first());
    for (const reply of this.question.followUps ?? []) {
      const before = subject;
      subject = orRefusal(() => this.after(before, reply));
    }
    if (subject instanceof DiceError) throw subject;
    return subject;
  }

  private first(): Subject {
    const { source, language, overrides = [], search = false } = this.question;
    // Only the source can be somebody's talk. A reply is said to the bot, and is read whole.
    const context = search ? { ...this.context, isTalk: true } : this.context;
    const parsed = readProgram(source, language, this.languages, context);
    const program =
      overrides.length > 0 ? setValues(parsed, matchValues(parsed, new Map(overrides))) : parsed;
    return { program, origin: { parsed, overrides, search, program }, replies: [] };
  }

  /** What came before may be a refusal, which matters only to a reply that builds on it. */
  private after(before: Subject | DiceError, reply: string): Subject {
    this.continues = true;
    const view = viewNamed(reply);
    const asksAgain = view !== undefined || reply.trim() === "";
    if (before instanceof DiceError) {
      if (asksAgain || isReset(reply) || this.needsEarlier(reply)) throw this.unmet(before);
      const hadText = this.question.source.trim() !== "" && before.code !== "talk";
      return { ...this.standAlone(reply), ...(hadText && { passedOver: before }) };
    }
    if (asksAgain) return { ...before, view };
    if (isReset(reply))
      return { program: before.origin.program, origin: before.origin, replies: [] };
    const followUp = this.followUp(before.program, reply);
    if (followUp && !(followUp instanceof DiceError)) return applied(before, followUp, reply);
    if (this.needsEarlier(reply)) throw followUp ?? cannotFollow(before.program);
    // `+7 vs AC 15` opens as `+ 7` does, but is a whole question in another language.
    const isWhole = (): boolean => this.context.read(reply).language !== before.program.language;
    if (followUp && !succeeds(isWhole)) throw followUp;
    return this.standAlone(reply);
  }

  private standAlone(reply: string): Subject {
    this.continues = false;
    this.calledRules.clear();
    const program = this.context.read(reply);
    return { program, origin: { parsed: program, program }, replies: [] };
  }

  /** Whether a reply makes sense only after something. Alone, `+ 2` would get a wrong answer. */
  private needsEarlier(reply: string): boolean {
    const standIn = this.context.read(STAND_IN);
    const own = orRefusal(() => this.context.read(reply));
    if (this.assignmentsIn(reply) && (own instanceof DiceError || own.values.length > 0))
      return true;
    if (own instanceof DiceError || own.mayBeTalk) {
      return succeeds(() => this.followUp(standIn, reply));
    }
    return own.language === standIn.language && succeeds(() => standIn.continueWith(reply));
  }

  private unmet(refusal: DiceError): DiceError {
    if (this.question.source.trim() !== "" && refusal.code !== "talk") return refusal;
    return new DiceError("syntax", "There is nothing here for that to follow.", {
      advice: "Send the whole question, such as d20+5 >= 15.",
    });
  }

  /**
   * Tries the reply as values, in the program's own language, and then in the others. A refusal
   * that is returned, not thrown, may yet be a question of its own.
   */
  private followUp(program: Program, reply: string): FollowUp | DiceError | undefined {
    const assignments = this.assignmentsIn(reply);
    const values = assignments && orRefusal(() => readableValues(program, assignments));
    if (values && !(values instanceof DiceError)) return { kind: "values", values };

    const own = orRefusal(() => program.continueWith(reply));
    if (own && !(own instanceof DiceError)) return own;
    for (const language of this.languages) {
      if (language.name === program.language) continue;
      const other = orRefusal(() => language.followUp?.(program, reply, this.context));
      if (other instanceof DiceError) throw values ?? own ?? other;
      if (other) return other;
    }
    if (values) throw values;
    return own;
  }

  private assignmentsIn(reply: string): Values | undefined {
    const source = orRefusal(() => clean(reply, this.context.limits));
    return source instanceof DiceError ? undefined : readAssignments(source.code);
  }
}

function cannotFollow({ values }: Program): DiceError {
  const name = values.find(({ isInternal }) => !isInternal)?.name;
  return new DiceError("syntax", "That cannot be applied to the question before it.", {
    advice:
      name === undefined
        ? "Send the whole question again with the change."
        : `To change a value, write ${name} = and the new one. Or send a whole new question.`,
  });
}

function succeeds(attempt: () => unknown): boolean {
  const result = orRefusal(attempt);
  return Boolean(result) && !(result instanceof DiceError);
}

function readableValues(program: Program, assignments: Values): Values {
  const values = matchValues(program, assignments);
  setValues(program, values);
  return values;
}

function applied(before: Subject, followUp: FollowUp, reply: string): Subject {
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
