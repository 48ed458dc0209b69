// Tells dice from the talk around them.
import { DiceError, orRefusal } from "../../common/errors.js";
import { clean } from "../../grammar/input/clean.js";
import type { Source } from "../../grammar/input/source.js";
import type { Limits } from "../../common/limits.js";
import { findNotation } from "../languages/notation/index.js";
import { looksLikeScript, parseProgram, type Program } from "./program.js";
import { freeNames, UNIVERSE } from "../languages/script/starlark/index.js";
import { DICE_FUNCTIONS } from "../languages/script/library/index.js";

/** A text that is neither notation nor a script, and does not try to be. */
export class NotAQuestion extends DiceError {
  constructor(expression: string | undefined, advice: string) {
    super(
      "syntax",
      expression === undefined
        ? `I found no dice in that. ${advice}`
        : `That reads as a sentence. To get the odds of ${expression}, send just that.`,
    );
  }
}

export interface Heard {
  readonly program: Program;
  /** The expression that was picked out of talk, if one was. */
  readonly found?: string;
}

const DICE = /(?<![a-z])[dw](?:\d|[%{([]|f(?:ate)?\b)/i;
const ANYDICE_PROGRAM = /^output \[/;
const WORD = /(?<![\p{L}\d_])\p{L}{2,}(?![\p{L}\d_(])/u;
/** Words that open a text, as in a sentence. A slip in notation opens with its dice. */
const OPENING_WORD = new RegExp(`^[^\\p{L}\\d]*(?:\\p{L}[ '’]|${WORD.source})`, "u");

/** Where a text was said. */
interface Occasion {
  /** The names that it may use from a script before it. */
  readonly shared: ReadonlySet<string>;
  /** Whether to pick an expression out of talk. */
  readonly search: boolean;
  /** What could be said here in place of talk. */
  readonly advice: string;
}

export const FIRST_ADVICE = "Try 4d6kh3, d20+5 >= 15, or help.";

/** Reads a text that may be talk. */
export function hear(text: string, { shared, search, advice }: Occasion, limits: Limits): Heard {
  const source = clean(text, limits);
  const program = orRefusal(() => parseProgram(source, limits));
  if (!isTalk(source, program, shared)) {
    if (program instanceof DiceError) throw program;
    return { program };
  }
  const found = findNotation(text, limits);
  if (found === undefined || !search) throw new NotAQuestion(found, advice);
  return { program: parseProgram(clean(found, limits), limits), found };
}

function isTalk(
  source: Source,
  program: Program | DiceError,
  shared: ReadonlySet<string>,
): boolean {
  const { code } = source;
  if (code === "" || looksLikeScript(source) || ANYDICE_PROGRAM.test(code)) return false;
  const hasDice = DICE.test(code);
  if (program instanceof DiceError) {
    const words = code.split(/\s+/).filter((piece) => WORD.test(piece) && !/\d/.test(piece));
    return (
      program.kind === "syntax" &&
      (!hasDice || words.length > 1 || (words.length > 0 && OPENING_WORD.test(code)))
    );
  }
  // "3 cheers" is a number with a label.
  if (program.language === "notation") return !hasDice && WORD.test(code);
  const names = program.modules.flatMap((module) => [...freeNames(module)]);
  if (names.some((name) => shared.has(name))) return false;
  if (!hasDice && !code.includes("(")) return true;
  return OPENING_WORD.test(code) && !names.every(isBuiltIn);
}

export function isBuiltIn(name: string): boolean {
  return DICE_FUNCTIONS.has(name) || UNIVERSE.has(name);
}
