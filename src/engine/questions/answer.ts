// From a question as people put it to its report. Everything here works in every language.
//
// reader.ts reads the first text and the replies to it into a subject (subject.ts). values.ts sets
// named values and turns a range into a sweep. presets/ runs games and saved rules by name. This
// file runs the subject, and puts a changed question's answer beside the earlier one.
import { Budget } from "../../common/budget.js";
import { DiceError, orRefusal } from "../../common/errors.js";
import type { Limits } from "../../common/limits.js";
import type { Language, Program } from "../languages/language.js";
import { LANGUAGES } from "../languages/registry.js";
import { beside } from "../report/beside.js";
import type { Report } from "../report/report.js";
import { writeAssignments } from "./assignments.js";
import { checkRuleName } from "./presets/rule-name.js";
import type { Question, Resolved, SavedRule } from "./question.js";
import { SubjectReader } from "./reader.js";
import type { Change, Subject } from "./subject.js";
import { rangesAmong, setValues, withRangeHint } from "./values.js";
import type { View } from "./view.js";

export interface Answer {
  readonly report: Report;
  readonly resolved: Resolved;
  /** The view that the last follow-up asked for, if it asked for one. */
  readonly view: View | undefined;
  /** The last follow-up builds on what came before it, and does not stand alone. */
  readonly continues: boolean;
}

/** @throws DiceError if the question is refused. Its code is `talk` if nothing was asked. */
export function answer(
  question: Question,
  limits: Limits,
  budget: Budget = new Budget(limits),
  languages: readonly Language[] = LANGUAGES,
): Answer {
  return answerFrom(new SubjectReader(question, limits, languages), budget);
}

/** The same, for a caller that keeps the reader in order to describe a refusal. */
export function answerFrom(reader: SubjectReader, budget: Budget): Answer {
  const { question, languages, context } = reader;
  if (question.saveAs !== undefined) checkRuleName(question.saveAs, languages, context.limits);
  const subject = reader.read();
  return {
    report: reportOn(subject, budget),
    resolved: {
      question: shortestForm(subject, question, [...reader.calledRules]),
      script: textToEdit(subject.program),
    },
    view: subject.view,
    continues: reader.continues,
  };
}

/** @throws DiceError if the program fails. */
export function reportOn({ program, change, passedOver }: Subject, budget: Budget): Report {
  const report = orRefusal(() => program.run(budget));
  if (report instanceof DiceError) {
    // The name was probably defined by the text before, so that is the one to mend.
    throw (report.code === "unknown-name" && passedOver) || report;
  }
  if (!change) return report;
  const both = besideEarlier(report, change, budget);
  return change.kind === "values" ? withRangeHint(both, change.values, writeAssignments) : both;
}

/** What a reply needs to know about a question that was refused. */
export function describeRefused(reader: SubjectReader): {
  readonly editableText: string;
  readonly continues: boolean;
} {
  const { source, followUps = [], overrides = [] } = reader.question;
  if (followUps.length + overrides.length === 0) return { editableText: source, continues: false };
  const subject = orRefusal(() => reader.read());
  const { continues } = reader;
  if (!(subject instanceof DiceError))
    return { editableText: textToEdit(subject.program), continues };
  const texts = continues ? [source, ...followUps] : [followUps.at(-1) ?? source];
  return { editableText: texts.join("\n").trim(), continues };
}

function textToEdit(program: Program): string {
  return program.shortForm ?? program.text;
}

function besideEarlier(report: Report, change: Change, budget: Budget): Report {
  const earlier = earlierQuestion(change);
  if (!earlier) return report;
  const original = orRefusal(() => earlier.program.run(budget));
  if (!(original instanceof DiceError)) return beside(report, original, earlier.label);
  return { ...report, notes: [...report.notes, `The original is not shown. ${original.message}`] };
}

/** A sweep stands beside the same sweep of the original, and alone if nothing else was changed. */
function earlierQuestion(change: Change): { program: Program; label: string } | undefined {
  if (change.kind === "revision") return { program: change.before, label: change.label };
  const ranges = rangesAmong(change.values, change.before);
  const others = new Map([...change.values].filter(([name]) => !ranges.has(name)));
  if (others.size === 0) return undefined;
  return { program: setValues(change.before, ranges), label: writeAssignments(others) };
}

/** Only the rules that were called are kept, as others may see what is stored. */
function shortestForm(
  { origin, replies }: Subject,
  { options }: Question,
  rules: readonly SavedRule[],
): Question {
  const { parsed, overrides = [], search } = origin;
  return {
    source: parsed.text,
    language: parsed.language,
    ...(overrides.length > 0 && { overrides }),
    ...(search && { search }),
    ...(replies.length > 0 && { followUps: replies }),
    ...(options && { options }),
    ...(rules.length > 0 && { rules }),
  };
}
