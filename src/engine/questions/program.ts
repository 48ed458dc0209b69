// Decides which language a text is in, and runs it.
import { DiceError, orRefusal } from "../../common/errors.js";
import { clean } from "../../grammar/input/clean.js";
import type { Notation } from "../../grammar/notation/tree.js";
import { parseNotation } from "../../grammar/notation/parse.js";
import { parseScript } from "../../grammar/script/parse.js";
import type { Module } from "../../grammar/script/tree.js";
import { errorAt, type Source } from "../../grammar/input/source.js";
import type { Limits } from "../../common/limits.js";
import { evaluateNotation } from "../languages/notation/index.js";
import type { Budget } from "../../common/budget.js";
import type { EvaluateOptions } from "../languages/options.js";
import type { Report } from "../report/report.js";
import { evaluateScript } from "../languages/script/library/evaluate.js";

export interface NotationProgram {
  readonly language: "notation";
  readonly source: Source;
  readonly tree: Notation;
}

export interface ScriptProgram {
  readonly language: "script";
  /** They run in one scope, and only the last one's outputs are shown. */
  readonly modules: readonly Module[];
  /** Why it is not notation, when it has no sign of being meant as a script. */
  readonly asNotation?: DiceError;
}

export type Program = NotationProgram | ScriptProgram;

/** AnyDice's statements, other than the output of a roll. */
const ANYDICE_STATEMENT =
  /^[ \t]*(?:loop \w+ over |function: |set "[a-z ]+" to |output [A-Z_]+\b)/m;

/** What only scripts have: keywords, assignments, methods, and calls that notation lacks. */
const SIGNS_OF_SCRIPT = [
  /^[ \t]*(?:def|for|if|while|class) .*[:(]/m,
  /^[ \t]*(?:import \w+$|from \w+ import |print ["'])/m,
  /^[ \t]*(?![dw]\d|depth\b|rounding\b)[a-z_]\w* *[-+*]?=(?!=)/im,
  /\.[a-z_]\w*\(|[\d)]\.[a-z_]{2}/i,
  /\b(?:output|print) \(|\b(?!(?:floor|ceil|round|abs|min|max|repeat)\()[a-z_]{3,}(?:100)?\(/i,
  /\blambda\b| for \w+ in /,
  ANYDICE_STATEMENT,
];

export function looksLikeScript({ code }: Source): boolean {
  return SIGNS_OF_SCRIPT.some((sign) => sign.test(code));
}

/** Notation if it parses as notation, otherwise a script. */
export function parseProgram(source: Source, limits: Limits): Program {
  if (source.code === "") {
    throw new DiceError(
      "syntax",
      "There is nothing to work out. Type some dice, such as 4d6kh3, or a script with output(…).",
    );
  }
  const tree = orRefusal(() => parseNotation(source));
  if (!(tree instanceof DiceError)) return { language: "notation", source, tree };
  const module = orRefusal(() => parseScript(source, limits));
  const asNotation = looksLikeScript(source) ? undefined : tree;
  if (module instanceof DiceError) throw asAnyDice(source) ?? asNotation ?? module;
  return { language: "script", modules: [module], asNotation };
}

function asAnyDice(source: Source): DiceError | undefined {
  const found = ANYDICE_STATEMENT.exec(source.code);
  if (!found) return undefined;
  return errorAt(
    { source, start: found.index, end: found.index + found[0].length },
    "syntax",
    "AnyDice programs do not run here. Scripts look like Python: x = 2d6 names a roll, for n in range(1, 6): loops, " +
      "and output(x) shows it. For a function of a roll, write def and pass it to roll_map.",
  );
}

/** `2d6 or d12` would run and show its first roll, which nobody who types it means. */
function readsAsSpeech({ statements }: Module): boolean {
  return statements.some(
    (statement) =>
      statement.kind === "expression" &&
      ["or", "and", "not", "conditional"].includes(statement.value.kind),
  );
}

export function readProgram(text: string, limits: Limits): Program {
  return parseProgram(clean(text, limits), limits);
}

export function runProgram(program: Program, options: EvaluateOptions, budget: Budget): Report {
  if (program.language === "notation") return evaluateNotation(program.tree, options, budget);
  const { modules, asNotation } = program;
  if (asNotation && modules.some(readsAsSpeech)) throw asNotation;
  const report = orRefusal(() => evaluateScript(modules, options, budget));
  if (!(report instanceof DiceError)) return report;
  throw report.kind === "limit" ? report : (asNotation ?? report);
}
