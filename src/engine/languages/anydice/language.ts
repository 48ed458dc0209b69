// AnyDice programs, as people share them. The grammar is in grammar/anydice.
//
//   values/       the three types, the operators and the builtins, on the mathematics in odds/
//   interpreter/  variables, statements and calls, and how a call is expanded over its dice
//   shortcuts/    ways to run a body fewer times, and the analysis that says when they are safe
//   results/      outputs, titles and notes
//
// This file decides whether a text is AnyDice. run.ts runs it, and replies.ts changes it.
import { Budget } from "../../../common/budget.js";
import { DiceError, orRefusal } from "../../../common/errors.js";
import { listed } from "../../../common/wording.js";
import { ANYDICE_NAME, exactCode, plainCode } from "../../../grammar/anydice/clean.js";
import { parseProgram, tryProgram } from "../../../grammar/anydice/parse.js";
import {
  hasClearSigns,
  hasLink,
  hasOutputStatement,
  mayHaveSigns,
  withoutTalk,
} from "../../../grammar/anydice/signs.js";
import {
  isBracketed,
  namesSetIn,
  nodesIn,
  type Statement,
  type Variable,
} from "../../../grammar/anydice/tree.js";
import { checkSize } from "../../../grammar/input/clean.js";
import { VerbatimSource, type SourceText } from "../../../grammar/input/source.js";
import { refuseProseAroundProgram } from "../../../grammar/words/prose.js";
import type { Context, FollowUp, Language, Program, Recognition } from "../language.js";
import { unknownVariable } from "./interpreter/refusals.js";
import {
  buildsOnEarlier,
  codeWithValues,
  continuedCode,
  extendedCode,
  isRevision,
  namedValues,
  revisedCode,
  subjectOf,
  valuesIn,
} from "./replies.js";
import { oneLine } from "./results/titles.js";
import { runProgram, type Parsed } from "./run.js";

/** A script that is also AnyDice fails, if at all, within this much work. */
const TRIAL_WORK = 100_000;

export const ANYDICE: Language = {
  name: ANYDICE_NAME,
  recognise,
  parse(text, context) {
    // Whoever names the language is told of any character that AnyDice itself would refuse.
    const isExact = context.options.language === ANYDICE_NAME;
    const source = (isExact ? exactCode : plainCode)(text, context.limits);
    const parsed = isExact ? parse(source, context) : parseAmidTalk(source, context);
    refuseProseAroundProgram(source);
    // Refusing this before the run lets another language have its turn: `output 4dF` is notation.
    const unset = unsetVariableIn(parsed);
    if (unset) throw unknownVariable(unset, namesSetIn(parsed.statements));
    return programOf(parsed, context);
  },
};

function recognise(text: string, context: Context): Recognition {
  if (!mayHaveSigns(text)) return "no";
  const source = orRefusal(() => plainCode(text, context.limits));
  if (source instanceof DiceError) return "no";
  if (hasClearSigns(source) || hasLink(source)) return "sure";
  // `output 4d6kh3` is no AnyDice, and is left for notation to read.
  if (hasOutputStatement(source)) return "likely";
  // What remains has no output, or only `output (…)` as a script has it too.
  const parsed = orRefusal(() => tryAmidTalk(source, context));
  if (!parsed || parsed instanceof DiceError) return "no";
  const { statements } = parsed;
  if (!nodesIn(statements).some(({ kind }) => kind === "output")) {
    return lacksOnlyOutput(parsed) && !readsAs("notation", text, context) ? "sure" : "no";
  }
  return statements.every(isScriptCall) && runsAsScript(text, context) ? "no" : "sure";
}

/** More than `HP: 30`, which anyone may say: it has a comment, a sequence or a variable in use. */
function lacksOnlyOutput({ source, statements, talk }: Parsed): boolean {
  const nodes = nodesIn(statements);
  const names = namesSetIn(statements);
  if (talk || nodes.some((node) => node.kind === "variable" && !names.has(node.name))) return false;
  return (
    source.code.includes("\\") ||
    nodes.some(({ kind }) => kind === "sequence" || kind === "variable")
  );
}

/** Without a language, whether any reads it. */
function readsAs(language: string | undefined, text: string, context: Context): boolean {
  return !(orRefusal(() => context.read(text, language)) instanceof DiceError);
}

function isScriptCall(statement: Statement): boolean {
  return statement.kind === "output" && !statement.title && isBracketed(statement.value);
}

function runsAsScript(text: string, context: Context): boolean {
  const budget = new Budget({ ...context.limits, work: TRIAL_WORK });
  const report = orRefusal(() => context.read(text, "script").run(budget));
  return !(report instanceof DiceError) || report.kind === "limit";
}

function parse(source: SourceText, { limits }: Context): Parsed {
  return { source, statements: parseProgram(source, limits) };
}

function tryAmidTalk(source: SourceText, { limits }: Context): Parsed | undefined {
  const whole = tryProgram(source, limits);
  if (whole) return { source, statements: whole };
  const inner = withoutTalk(source);
  const statements = inner && tryProgram(inner.source, limits);
  return inner && statements?.length ? { ...inner, statements } : undefined;
}

function parseAmidTalk(source: SourceText, context: Context): Parsed {
  const parsed = tryAmidTalk(source, context);
  if (parsed) return parsed;
  if (hasLink(source) && !hasOutputStatement(source)) throw linkRefusal();
  const inner = withoutTalk(source)?.source;
  return parse(inner?.code.trim() ? inner : source, context);
}

function linkRefusal(): DiceError {
  return new DiceError("syntax", "Links to AnyDice are not opened.", {
    advice: "Open it yourself, and paste the program here.",
  });
}

/** A variable that an output is sure to meet, and that nothing sets. */
function unsetVariableIn({ statements }: Parsed): Variable | undefined {
  const names = namesSetIn(statements);
  return nodesIn(statements.filter(({ kind }) => kind === "output"))
    .filter((node) => node.kind === "variable")
    .find(({ name }) => !names.has(name));
}

function programOf(parsed: Parsed, context: Context): Program {
  return {
    language: ANYDICE_NAME,
    text: parsed.source.code,
    run: (budget) => runProgram(parsed, budget),
    values: namedValues(parsed.statements),
    withValues: (values) =>
      programOf(parseCode(codeWithValues(parsed, values, context.limits), context), context),
    continueWith: (reply) => followUpTo(parsed, reply, context),
  };
}

/** Parses the code that a reply made. */
function parseCode(code: string, context: Context): Parsed {
  checkSize(code, "codeBytes", context.limits);
  return parse(new VerbatimSource(code), context);
}

function followUpTo(program: Parsed, text: string, context: Context): FollowUp | undefined {
  const source = plainCode(text, context.limits);
  const values = valuesIn(source.code, program);
  if (values) return { kind: "values", values };
  const extended = extendedCode(program, source, context.limits);
  if (extended !== undefined) {
    return { kind: "continuation", program: programOf(parseCode(extended, context), context) };
  }
  const reply = tryAmidTalk(source, context);
  // A reply with a mistake is read alone, and so is refused or goes to another language.
  if (!reply) return undefined;
  if (isRevision(reply)) {
    const changes = reply.statements.map((statement) =>
      statement.kind === "setting" ? oneLine(statement.span) : `new ${subjectOf(statement)}`,
    );
    const revised = programOf(
      parseCode(revisedCode(program, reply, context.limits), context),
      context,
    );
    return { kind: "revision", program: revised, label: listed(changes, "and") };
  }
  if (!buildsOnEarlier(reply)) return undefined;
  const continued = parseCode(continuedCode(program, reply, context.limits), context);
  // `output 4dF` is notation here too. A misspelt variable stays, to be told the right name.
  const isForOthers = unsetVariableIn(continued) && readsAs(undefined, text, context);
  return isForOthers ? undefined : { kind: "continuation", program: programOf(continued, context) };
}
