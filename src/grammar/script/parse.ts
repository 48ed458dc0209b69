import { DiceError, orRefusal } from "../../common/errors.js";
import type { Limits } from "../../common/limits.js";
import { parse } from "../generated/script.js";
import { clean } from "../input/clean.js";
import { tooDeep } from "../input/scanner.js";
import { type LogicalLine, nestLines } from "./blocks.js";
import { logicalLines } from "./layout.js";
import * as literals from "./literals.js";
import { describeBadTarget, describeMistake } from "./mistakes.js";
import type { Expression, Index, Module, Name, Target } from "./tree.js";
import type { SourceText } from "../input/source.js";
import { withWorkingMends } from "../slips.js";

/** @throws DiceError at the first mistake, with only those mends that parse. */
export function parseScript(source: SourceText, limits: Limits): Module {
  const parses = (mend: string): boolean =>
    !(orRefusal(() => parseModule(clean(mend, limits), limits)) instanceof DiceError);
  return withWorkingMends(() => parseModule(source, limits), parses);
}

function parseModule(source: SourceText, limits: Limits): Module {
  const code = logicalLines(source);
  const need = (offset: number, expected: string): never => {
    throw describeMistake(source, code, offset, expected);
  };
  try {
    const options = { grammarSource: source, need, literals, toTarget, toUpdateTarget };
    const lines: LogicalLine[] = parse(code, options);
    return { source, statements: nestLines(lines, limits) };
  } catch (error) {
    // The scanner bounds brackets, but lambdas, powers and f-strings nest without them.
    throw error instanceof RangeError ? tooDeep({ source, start: 0, end: 1 }, limits) : error;
  }
}

function toTarget(expression: Expression): Target {
  if (expression.kind !== "tuple" && expression.kind !== "list") return toUpdateTarget(expression);
  return { kind: "unpack", span: expression.span, targets: expression.items.map(toTarget) };
}

function toUpdateTarget(expression: Expression): Name | Index {
  if (expression.kind === "name" || expression.kind === "index") return expression;
  throw describeBadTarget(expression.kind, expression.span);
}
