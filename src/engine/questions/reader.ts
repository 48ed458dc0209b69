// Reads a question's first text, and decides of each reply whether it builds on what came before.
import { DiceError, orRefusal } from "../../common/errors.js";
import type { Limits } from "../../common/limits.js";
import { clean } from "../../grammar/input/clean.js";
import type { Context, FollowUp, Language, Program, Values } from "../languages/language.js";
import { LANGUAGES, readProgram } from "../languages/registry.js";
import { readAssignments } from "./assignments.js";
import { presetCalls } from "./presets/calls.js";
import { PRESETS } from "./presets/catalogue.js";
import type { Question, SavedRule } from "./question.js";
import { applyFollowUp, type Subject, subjectOf } from "./subject.js";
import { matchValues, setValues } from "./values.js";
import { isReset, misspeltView, viewNamed } from "./view.js";

/** Takes the place of a missing question, to see whether a reply would have built on it. */
const STAND_IN = "d20";

/** What came of reading a text as a question of its own, and the saved rules that it called. */
interface Attempt {
  readonly result: Program | DiceError;
  readonly rules: ReadonlySet<SavedRule>;
}

/** Reads one question's texts. */
export class SubjectReader {
  /** Whether the last reply that was read builds on what came before it, even if it was refused. */
  continues = false;
  /** The saved rules that were called since the last text that stood alone. */
  calledRules = new Set<SavedRule>();
  readonly question: Question;
  readonly context: Context;
  readonly languages: readonly Language[];
  /** Those, after the language of calls. */
  private readonly withCalls: readonly Language[];
  /** Several languages may ask whether a reply stands alone, and it is parsed only for the first. */
  private readonly attempts = new Map<string, Attempt>();
  private subject: Subject | DiceError | undefined;

  constructor(question: Question, limits: Limits, languages = LANGUAGES) {
    const { options = {}, rules = [] } = question;
    const calls = presetCalls(rules, (rule) => {
      this.calledRules.add(rule);
      return new SubjectReader(rule.question, limits, languages).read().program;
    });
    this.question = question;
    this.languages = languages;
    this.withCalls = [calls, ...languages];
    this.context = {
      limits,
      options,
      isTalk: false,
      presets:
        rules.length === 0
          ? PRESETS
          : [...PRESETS, ...rules.map(({ name }) => ({ name, otherNames: [] }))],
      read: (text, language) =>
        language === undefined
          ? this.readAlone(text)
          : readProgram(text, language, this.withCalls, this.context),
    };
  }

  /** @throws DiceError if the last text is refused, or builds on one that was. */
  read(): Subject {
    this.subject ??= this.readAll();
    if (this.subject instanceof DiceError) throw this.subject;
    return this.subject;
  }

  private readAll(): Subject | DiceError {
    const { source, followUps = [] } = this.question;
    let subject = orRefusal(() => this.readFirst());
    for (const reply of followUps) {
      const before = subject;
      subject = orRefusal(() => this.readReply(before, reply));
    }
    if (!(subject instanceof DiceError)) return subject;
    return misspeltView(followUps.at(-1) ?? source) ?? subject;
  }

  private readFirst(): Subject {
    const { source, language, overrides = [], search = false } = this.question;
    // Only the source can be somebody's talk. A reply is said to the bot, and is read whole.
    const context = search ? { ...this.context, isTalk: true } : this.context;
    const parsed = readProgram(source, language, this.withCalls, context);
    const program =
      overrides.length > 0 ? setValues(parsed, matchValues(parsed, new Map(overrides))) : parsed;
    return subjectOf({ parsed, overrides, search, program });
  }

  /** What came before may be a refusal, which matters only to a reply that builds on it. */
  private readReply(before: Subject | DiceError, reply: string): Subject {
    this.continues = true;
    const view = viewNamed(reply);
    const asksAgain = view !== undefined || reply.trim() === "";
    if (before instanceof DiceError) {
      if (asksAgain || isReset(reply) || this.needsEarlier(reply)) throw this.refusalBefore(before);
      const hadText = this.question.source.trim() !== "" && before.code !== "talk";
      return { ...this.standAlone(reply), ...(hadText && { passedOver: before }) };
    }
    if (asksAgain) return { ...before, view };
    if (isReset(reply)) return subjectOf(before.origin);
    const followUp = this.followUp(before.program, reply);
    if (followUp && !(followUp instanceof DiceError)) return applyFollowUp(before, followUp, reply);
    if (this.needsEarlier(reply)) throw followUp ?? cannotFollow(before.program);
    // `+7 vs AC 15` opens as `+ 7` does, but is a whole question in another language.
    const isWhole = (): boolean => this.readAlone(reply).language !== before.program.language;
    if (followUp && !succeeds(isWhole)) throw followUp;
    return this.standAlone(reply);
  }

  private standAlone(reply: string): Subject {
    this.continues = false;
    this.calledRules.clear();
    const program = this.readAlone(reply);
    return subjectOf({ parsed: program, program });
  }

  private readAlone(text: string): Program {
    const { result, rules } = this.attempts.get(text) ?? this.attempt(text);
    for (const rule of rules) this.calledRules.add(rule);
    if (result instanceof DiceError) throw result;
    return result;
  }

  private attempt(text: string): Attempt {
    const earlierRules = this.calledRules;
    this.calledRules = new Set();
    const result = orRefusal(() => readProgram(text, undefined, this.withCalls, this.context));
    const attempt = { result, rules: this.calledRules };
    this.calledRules = earlierRules;
    this.attempts.set(text, attempt);
    return attempt;
  }

  /** Whether a reply makes sense only after something. Alone, `+ 2` would get a wrong answer. */
  private needsEarlier(reply: string): boolean {
    const standIn = this.readAlone(STAND_IN);
    const own = orRefusal(() => this.readAlone(reply));
    if (this.assignmentsIn(reply) && (own instanceof DiceError || own.values.length > 0))
      return true;
    if (own instanceof DiceError || own.mayBeTalk) {
      return succeeds(() => this.followUp(standIn, reply));
    }
    return own.language === standIn.language && succeeds(() => standIn.continueWith(reply));
  }

  /** The refusal of a reply that builds on a text which was refused, or is not there. */
  private refusalBefore(refusal: DiceError): DiceError {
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
    for (const language of this.withCalls) {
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
