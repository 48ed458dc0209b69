// Groups a flat list of operands by the precedence of the operators between them.
import { spanOver, type Span } from "../../../../grammar/input/source.js";
import type { Arithmetic } from "../../../../grammar/notation/tree.js";
import type { Operations, Plan } from "../plan/plan.js";
import { type CheckContext } from "./context.js";
import { noteProduct } from "./surprises/arithmetic.js";

export interface Operand {
  /** The operator before it, which is ignored on the first. */
  readonly sign: Arithmetic;
  readonly negated: boolean;
  readonly plan: Plan;
  readonly span: Span;
}

export function byPrecedence(operands: readonly Operand[], context: CheckContext): Plan {
  if (operands.length === 1 && !operands[0]!.negated) return operands[0]!.plan;
  const terms = splitAt(operands, ["+", "-"]).map((term) => {
    if (term.length === 1 && !term[0]!.negated) return term[0]!;
    const factors = splitAt(term, ["*", "/", "//", "%"]).map((factor) =>
      joinedAs(factor, powerOf(factor, context)),
    );
    noteProduct(factors, context);
    return joinedAs(term, inSequence(factors, context));
  });
  return inSequence(terms, context);
}

function splitAt(operands: readonly Operand[], signs: readonly Arithmetic[]): Operand[][] {
  const runs: Operand[][] = [];
  for (const operand of operands) {
    if (runs.length === 0 || signs.includes(operand.sign)) runs.push([operand]);
    else runs.at(-1)!.push(operand);
  }
  return runs;
}

function spanOf(operands: readonly Operand[]): Span {
  return spanOver(operands[0]!.span, operands.at(-1)!.span);
}

function joinedAs(run: readonly Operand[], plan: Plan): Operand {
  return { sign: run[0]!.sign, negated: false, plan, span: spanOf(run) };
}

function inSequence(operands: readonly Operand[], { rounding }: CheckContext): Plan {
  const first = operands[0]!.plan;
  if (operands.length === 1) return first;
  const steps: Operations["steps"] = operands
    .slice(1)
    .map(({ sign, plan }) => ({ operator: sign, operand: plan }));
  return { kind: "operations", span: spanOf(operands), first, steps, rounding };
}

/** From right to left, and before any minus sign: `-3^2` is -9. */
function powerOf(operands: readonly Operand[], { rounding }: CheckContext): Plan {
  const last = operands.at(-1)!;
  const signed = ({ negated, span }: Operand, operand: Plan): Plan =>
    negated ? { kind: "negate", span: spanOver(span, last.span), operand } : operand;
  let power = signed(last, last.plan);
  for (const base of operands.slice(0, -1).reverse()) {
    const steps: Operations["steps"] = [{ operator: "^", operand: power }];
    power = signed(base, {
      kind: "operations",
      span: spanOver(base.span, last.span),
      first: base.plan,
      steps,
      rounding,
    });
  }
  return power;
}
