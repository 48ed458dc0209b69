// Answers a question from chat or the command line: a text, its overrides and its follow-ups.
import { DiceError, orRefusal } from "../../common/errors.js";
import type { Module } from "../../grammar/script/tree.js";
import { textOf } from "../../grammar/input/source.js";
import type { Limits } from "../../common/limits.js";
import { beside } from "../report/beside.js";
import { followUp, type Subject } from "./follow-up.js";
import { Budget } from "../../common/budget.js";
import { checkedOverrides, withOverrides, writeOverrides } from "./overrides.js";
import { runProgram, type Program } from "./program.js";
import type { Question, Resolved } from "./question.js";
import type { Report } from "../report/report.js";
import { freeNames } from "../languages/script/starlark/index.js";
import { FIRST_ADVICE, hear } from "./talk.js";

export { NotAQuestion } from "./talk.js";

/** @throws DiceError if the question is refused; NotAQuestion if it is only talk. */
export function answer(question: Question, limits: Limits): { report: Report; resolved: Resolved } {
  const subject = subjectOf(question, limits);
  const budget = new Budget(limits);
  const run = (program: Program): Report => runProgram(program, question.options ?? {}, budget);
  let report = run(subject.program);

  const { change, found } = subject;
  if (change) {
    const original = orRefusal(() => run(change.original));
    report =
      original instanceof DiceError
        ? { ...report, notes: [...report.notes, `The original is not shown. ${original.message}`] }
        : beside(report, original, writeOverrides(change.overrides, ", "));
  }
  if (found !== undefined)
    report = { ...report, notes: [`Taken from the message: ${found}`, ...report.notes] };
  return {
    report,
    resolved: { question: shortestForm(subject, question), script: scriptOf(subject.program) },
  };
}

/** The text to offer for editing when a question was refused. */
export function editableText(question: Question, limits: Limits): string {
  const { source, followUps = [], overrides = [] } = question;
  if (followUps.length === 0 && overrides.length === 0) return source;
  const subject = orRefusal(() => subjectOf(question, limits));
  return subject instanceof DiceError
    ? [source, ...followUps].join("\n")
    : scriptOf(subject.program);
}

function subjectOf(question: Question, limits: Limits): Subject {
  const { source, followUps = [], overrides = [], search = false } = question;
  let subject = orRefusal((): Subject => {
    const heard = hear(source, { shared: new Set(), search, advice: FIRST_ADVICE }, limits);
    if (overrides.length === 0) return heard;
    return { program: withOverrides(heard.program, checkedOverrides(overrides, limits), limits) };
  });
  for (const reply of followUps) {
    const before = subject;
    subject = orRefusal(() => followUp(before, reply, question, limits));
  }
  if (subject instanceof DiceError) throw subject;
  return subject;
}

function shortestForm({ program, change }: Subject, { options }: Question): Question {
  const base = change?.original ?? program;
  const sources =
    base.language === "notation" ? [base.source] : base.modules.map(({ source }) => source);
  const [source = "", ...followUps] = sources.map(({ typed }) => typed);
  if (change) followUps.push(writeOverrides(change.overrides, "\n"));
  return { source, ...(followUps.length > 0 && { followUps }), ...(options && { options }) };
}

function scriptOf(program: Program): string {
  if (program.language === "notation") return program.source.code;
  const { modules } = program;
  return modules
    .map((module) => (modules.length > 1 ? withExplicitOutput(module) : module.source.code))
    .join("\n");
}

/** A bare last expression is shown only where nothing else is, so joined to more it needs a call. */
function withExplicitOutput(module: Module): string {
  const { code } = module.source;
  const last = module.statements.at(-1);
  const names = freeNames(module);
  if (last?.kind !== "expression" || names.has("output") || names.has("print")) return code;
  return `${code.slice(0, last.span.start)}output(${textOf(last.span)})${code.slice(last.span.end)}`;
}
