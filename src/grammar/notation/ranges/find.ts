// Finds the ranges in a tree, and what stands around each.
import type { Comparison, Expression, Modifier, Primary, SweptNumber, Term } from "../tree.js";

interface WrittenRange extends Pick<SweptNumber, "runs" | "span"> {
  readonly kind: "sweep";
  readonly isBracketed?: boolean;
}

/** The node that has the range as one of its fields. */
export type Holder = Primary | Modifier | Comparison;

/** A range, and the nodes around it from the innermost outwards. */
export interface FoundRange {
  readonly range: WrittenRange;
  readonly around: readonly object[];
}

/** Where a range is an operand of an expression. */
export interface OperandPlace {
  readonly expression: Expression;
  readonly term: Term;
  /** -1 for the first term. */
  readonly step: number;
}

export function isNode(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

export function findRanges(node: unknown, path: object[], found: FoundRange[] = []): FoundRange[] {
  if (!isNode(node)) return found;
  if ("kind" in node && node.kind === "sweep") {
    found.push({ range: node as WrittenRange, around: path.toReversed() });
    return found;
  }
  path.push(node);
  for (const [field, part] of Object.entries(node))
    if (field !== "span") findRanges(part, path, found);
  path.pop();
  return found;
}

export function operandAt({ around }: FoundRange): OperandPlace | undefined {
  if (!("primary" in around[1]!)) return undefined;
  const term = around[1] as Term;
  const expression = around.find((node) => "steps" in node) as Expression;
  return { expression, term, step: expression.steps.findIndex((step) => step.term === term) };
}
