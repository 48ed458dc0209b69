// `.dice` scripts: Starlark (starlark/) with a library of dice (library/).
import { DiceError, orRefusal } from "../../../common/errors.js";
import type { Limits } from "../../../common/limits.js";
import { clean } from "../../../grammar/input/clean.js";
import { findCode } from "../../../grammar/input/fences.js";
import { errorAt, type SourceText } from "../../../grammar/input/source.js";
import { parseScript } from "../../../grammar/script/parse.js";
import type { Module } from "../../../grammar/script/tree.js";
import { refuseProse, refuseProseAroundProgram } from "../../../grammar/words/prose.js";
import type { Context, FollowUp, Language, Program, Recognition, Values } from "../language.js";
import { evaluateScript } from "./library/evaluate.js";
import { DICE_FUNCTIONS } from "./library/index.js";
import { freeNames, Resolution, UNIVERSE } from "./starlark/index.js";
import { assignmentsFor, namedValues, textOfScript, withAssignments } from "./values.js";

/** What only a script has. */
const SURE_SIGNS = [
  /^[ \t]*(?:def|while|class) \w.*[:(]/m,
  /^[ \t]*(?:import \w+$|from \w+ import |print ["'])/m,
  /\.[a-z_]\w*\(|\b(?:output|print) ?\(|\b[a-z]+_\w+\(|\blambda\b/,
];

/** What scripts have and notation lacks, but a sentence may have too. */
const LIKELY_SIGNS = [
  /^[ \t]*(?:for|if) .*[:(]| for \w+ in /m,
  /^[ \t]*(?![dw]\d|depth\b|rounding\b)[a-z_]\w* *[-+*]?=(?!=)/im,
  /\.[a-z_]\w*\(|[\d)]\.[a-z_]{2}/i,
  /\b(?!(?:floor|ceil|round|abs|min|max|repeat)\()[a-z_]{3,}(?:100)?\(/i,
];

export const SCRIPT: Language = {
  name: "script",
  recognise(text) {
    const stretches = findCode(text).flat();
    return recognitionOf(stretches.map(({ start, end }) => text.slice(start, end)).join("\n"));
  },
  parse(text, context) {
    const source = cleanScript(text, context.limits);
    const module = parseScript(source, context.limits);
    const recognition = recognitionOf(source.code);
    if (recognition === "maybe") refuseProse(source);
    else refuseProseAroundProgram(source);
    if (recognition === "no" || (recognition === "maybe" && readsAsSpeech(module, context))) {
      const whole = { source, start: 0, end: source.code.length };
      throw errorAt(whole, "syntax", "That does not read as a script.", {
        advice: "Give each name a value, and show a result with output(…).",
      });
    }
    return { ...programOf([module], new Map(), context), mayBeTalk: recognition !== "sure" };
  },
  reserves: isBuiltIn,
};

function cleanScript(text: string, limits: Limits): SourceText {
  return clean(text, limits, { language: SCRIPT.name });
}

function recognitionOf(code: string): Recognition {
  if (code.trim() === "") return "no";
  if (SURE_SIGNS.some((sign) => sign.test(code))) return "sure";
  return LIKELY_SIGNS.some((sign) => sign.test(code)) ? "likely" : "maybe";
}

/** `thanks`, `2d6 or d12` and a stat block's `9 (2d8)` parse as scripts, but nobody who types them means one. */
function readsAsSpeech(module: Module, { limits }: Context): boolean {
  const isSpoken = module.statements.some(
    (statement) =>
      statement.kind === "expression" &&
      ["or", "and", "not", "conditional", "name", "constant"].includes(statement.value.kind),
  );
  const callsNumber = /\b\d+ *\(/.test(module.source.code);
  return isSpoken || callsNumber || ![...freeNames(module, limits)].every(isBuiltIn);
}

function isBuiltIn(name: string): boolean {
  return DICE_FUNCTIONS.has(name) || UNIVERSE.has(name);
}

/** The modules run in one scope, and only the last one's outputs are shown. */
function programOf(modules: readonly Module[], values: Values, context: Context): Program {
  const assignments = assignmentsFor(values, modules, context.limits);
  const changed = withAssignments(modules, assignments);
  return {
    language: SCRIPT.name,
    get text() {
      return textOfScript(modules, assignments);
    },
    run: (budget) => evaluateScript(changed, context.options, budget),
    values: namedValues(changed),
    withValues: (more) => programOf(modules, new Map([...values, ...more]), context),
    continueWith(reply): FollowUp | undefined {
      const next = moduleBuildingOn(modules, reply, context);
      return (
        next && { kind: "continuation", program: programOf([...modules, next], values, context) }
      );
    },
  };
}

/** The reply as a module, if it is code that needs the names of the earlier ones. */
function moduleBuildingOn(
  earlier: readonly Module[],
  reply: string,
  { limits }: Context,
): Module | undefined {
  const source = cleanScript(reply, limits);
  const module = orRefusal(() => parseScript(source, limits));
  if (module instanceof DiceError) return undefined;
  const shared = new Set(earlier.flatMap((each) => [...new Resolution(each, limits).globals]));
  const needed = [...freeNames(module, limits)];
  // A misspelt name runs in the shared scope too, where its refusal can suggest the right one.
  const isMisspelt = recognitionOf(source.code) !== "maybe" && !needed.every(isBuiltIn);
  return isMisspelt || needed.some((name) => shared.has(name)) ? module : undefined;
}
