import type { Limits } from "../../common/limits.js";
import { parse } from "../generated/anydice.js";
import { tooDeep } from "../input/scanner.js";
import type { SourceText } from "../input/source.js";
import { describeMistake, type Expected, type Stop } from "./mistakes.js";
import type { Block, Expression } from "./tree.js";

type StartRule = "Program" | "LoneExpression";

/** Thrown through the generated parser. It is no Error, as nobody needs its stack. */
class Stopped implements Stop {
  readonly expected: Expected;
  readonly at: number;
  readonly opener: number | undefined;

  constructor(expected: Expected, at: number, opener: number | undefined) {
    this.expected = expected;
    this.at = at;
    this.opener = opener;
  }
}

/** @throws DiceError that points at the first mistake, with the mended text if one is found. */
export function parseProgram(source: SourceText, limits: Limits): Block {
  return parseAs("Program", source, limits);
}

/** Undefined if the code has a mistake. That is far cheaper to learn than which one it is. */
export function tryProgram(source: SourceText, limits: Limits): Block | undefined {
  const statements = attempt<Block>("Program", source, limits);
  return statements instanceof Stopped ? undefined : statements;
}

/** Parses a variable's new value. */
export function parseExpression(source: SourceText, limits: Limits): Expression {
  return parseAs("LoneExpression", source, limits);
}

function parseAs<Tree>(startRule: StartRule, source: SourceText, limits: Limits): Tree {
  const tree = attempt<Tree>(startRule, source, limits);
  if (!(tree instanceof Stopped)) return tree;
  throw describeMistake(source, tree, (mended) => {
    const next = attempt(startRule, mended, limits);
    return next instanceof Stopped ? next : undefined;
  });
}

function attempt<Tree>(startRule: StartRule, source: SourceText, limits: Limits): Tree | Stopped {
  const stop = (expected: Expected, at: number, opener: number | undefined): never => {
    throw new Stopped(expected, at, opener);
  };
  const checkDepth = (depth: number, at: number): void => {
    if (depth > limits.nesting) throw tooDeep({ source, start: at, end: at + 1 }, limits);
  };
  try {
    return parse(source.code, { startRule, grammarSource: source, stop, checkDepth });
  } catch (error) {
    if (error instanceof Stopped) return error;
    throw error;
  }
}
