// Sequences in braces: `{1..4, 6:2, d8}`.
import {
  childrenOf,
  isWrittenNumber,
  type Expression,
  type Item,
  type SequenceLiteral,
} from "../../../../grammar/anydice/tree.js";
import { locating } from "../../../../grammar/input/source.js";
import {
  chargeSequence,
  EmptyDie,
  isSequence,
  LikeDice,
  plainTotalOf,
  type Sequence,
} from "../values/values.js";
import { compileExpression, type Evaluate } from "./expressions.js";
import { type Machine } from "./machine.js";

/** A constant sequence is made once if it is short, as nothing counts it against the memory. */
const LONGEST_KEPT_SEQUENCE = 100;

export function compileSequence(node: SequenceLiteral, machine: Machine): Evaluate {
  const { budget, held } = machine;
  const items = node.items.map((item) => compileItem(item, machine));
  const isConstant = childrenOf(node).every(isWrittenNumber);
  let kept: Sequence | undefined;
  return () => {
    if (kept) return kept;
    const parts: Sequence[] = [];
    held.push(parts);
    let length = 0;
    for (const item of items) {
      const part = item();
      parts.push(part);
      length += part.length;
    }
    if (parts.length !== 1) locating(node.span, () => chargeSequence(length, budget));
    held.pop();
    const elements = parts.length === 1 ? parts[0]! : joined(parts, length);
    if (isConstant && length <= LONGEST_KEPT_SEQUENCE) kept = elements;
    return elements;
  };
}

function joined(parts: readonly Sequence[], length: number): Sequence {
  const elements = roomFor(length);
  let at = 0;
  for (const part of parts) for (const element of part) elements[at++] = element;
  return elements;
}

/** An array that grew as it was filled would need up to three times the memory. */
function roomFor(length: number): number[] {
  const elements: number[] = [];
  elements.length = length;
  return elements;
}

function compileItem({ value, upTo, times }: Item, machine: Machine): () => Sequence {
  const { budget, held } = machine;
  const once = upTo ? compileRange(value, upTo, machine) : compileElements(value, machine);
  if (!times) return once;
  const copies = compileTotal(times, "The number of repeats", machine);
  return () => {
    const part = once();
    held.push([part]);
    const length = part.length * Math.max(0, copies());
    locating(times.span, () => chargeSequence(length, budget));
    held.pop();
    const elements = roomFor(length);
    for (let at = 0; at < length; at++) elements[at] = part[at % part.length]!;
    return elements;
  };
}

/** Dice give each total that they can show, once. */
function compileElements(node: Expression, machine: Machine): () => Sequence {
  const evaluate = compileExpression(node, machine);
  return () => {
    const value = evaluate();
    if (isSequence(value)) return value;
    if (value instanceof EmptyDie) return [];
    if (value instanceof LikeDice)
      return locating(node.span, () => value.sum(machine.budget).support);
    return [value];
  };
}

function compileRange(from: Expression, to: Expression, machine: Machine): () => Sequence {
  const lowest = compileTotal(from, "The start of a range", machine);
  const highest = compileTotal(to, "The end of a range", machine);
  return () => {
    const start = lowest();
    const length = Math.max(0, highest() - start + 1);
    locating(to.span, () => chargeSequence(length, machine.budget));
    const elements = roomFor(length);
    for (let at = 0; at < length; at++) elements[at] = start + at;
    return elements;
  };
}

function compileTotal(node: Expression, role: string, machine: Machine): () => number {
  const evaluate = compileExpression(node, machine);
  return () => {
    const value = evaluate();
    if (typeof value === "number") return value;
    return locating(node.span, () => plainTotalOf(value, role, machine.budget));
  };
}
