// Operators, each with a path for small integers that allocates and charges nothing.
import type {
  BinaryOperator,
  Chain,
  Comparison,
  Expression,
  Index,
} from "../../../../../grammar/script/tree.js";
import { located } from "../../../../../grammar/input/source.js";
import { compare, holds, membership } from "../operations/compare.js";
import type { Compiler } from "./compiler.js";
import type { Evaluate, Frame, Signal } from "../functions/function.js";
import { getItem } from "../operations/indexing.js";
import type { Operand } from "./operand.js";
import { binary } from "../operations/operators.js";
import { isSequence } from "../values/sequences.js";
import type { Call, Lockstep, Operator } from "../values/thread.js";
import { truth, type Value } from "../values/values.js";

/** So many items, characters or factors take no longer to go through than a node is charged for. */
const FEW = 16;

/** An operator with its right operand. */
export interface Operation<Name> extends Operator<Name> {
  readonly operand: Operand;
}

export function operationOf<Name>(
  operator: Name,
  operand: Operand,
  call: Call,
  general: Operator<Name>["general"],
  changesLeft = false,
): Operation<Name> {
  return { operator, operand, call, general, changesLeft };
}

export function operate(operation: Operation<BinaryOperator>, left: Value, frame: Frame): Value {
  if (typeof left !== "number")
    return applySlowly(operation, left, rightOf(operation, left, frame));
  const right = operation.operand.valueIn(frame);
  const result = typeof right === "number" ? onDoubles(operation.operator, left, right) : NaN;
  return Number.isSafeInteger(result) ? result : applySlowly(operation, left, right);
}

/** Exact wherever the result is a safe integer. Adding 0 turns -0 into 0. */
function onDoubles(operator: BinaryOperator, left: number, right: number): number {
  switch (operator) {
    case "+":
      return left + right;
    case "-":
      return left - right;
    case "*":
      return left * right + 0;
    case "//":
      return Math.floor(left / right) + 0;
    case "%": {
      // The processor's own remainder is several times faster than that of doubles.
      if (left === left >>> 0 && right === right >>> 0 && right > 0)
        return (left >>> 0) % (right >>> 0);
      const remainder = left % right;
      return remainder !== 0 && remainder < 0 !== right < 0 ? remainder + right : remainder + 0;
    }
    case "**":
      return right >= 0 && right <= FEW ? wholePower(left, right) : NaN;
    default:
      return left === (left | 0) && right === (right | 0) ? onBits(operator, left, right) : NaN;
  }
}

/** By products, which are exact while they are safe. JavaScript's `**` need not be. */
function wholePower(base: number, exponent: number): number {
  let result = 1;
  for (let step = 0; step < exponent; step++) result *= base;
  return result + 0;
}

function onBits(operator: BinaryOperator, left: number, right: number): number {
  if (operator === "&") return left & right;
  if (operator === "|") return left | right;
  if (operator === "^") return left ^ right;
  if (right < 0 || right > 31) return NaN;
  if (operator === "<<") return left * ((1 << right) >>> 0);
  return operator === ">>" ? left >> right : NaN;
}

function rightOf<Name>(operation: Operation<Name>, left: Value, frame: Frame): Value {
  return operation.operand.valueBeside(left, frame, operation.call.thread);
}

export function applySlowly<Name extends string>(
  operation: Operation<Name>,
  left: Value,
  right: Value,
): Value {
  const { operator, call, general } = operation;
  const { held, lockstep } = call.thread;
  try {
    held.push(left, right);
    const result = lockstep
      ? lockstep.operate(operation, left, right)
      : general(operator, left, right, call);
    held.pop();
    held.pop();
    return result;
  } catch (error) {
    throw located(error, call.span);
  }
}

export function compileChain({ first, links }: Chain, compiler: Compiler): Evaluate {
  const start = compiler.expression(first);
  const operations = links.map(({ operator, operand, span }, place): Operation<BinaryOperator> => {
    const call = compiler.callAt(span, [links[place - 1] ?? first, operand]);
    return operationOf(operator, compiler.expression(operand), call, binary);
  });
  compiler.units += links.length * 0.8;
  if (operations.length === 1) {
    const only = operations[0]!;
    return (frame) => operate(only, start.valueIn(frame), frame);
  }
  return (frame) => {
    let value = start.valueIn(frame);
    for (let place = 0; place < operations.length; place++) {
      value = operate(operations[place]!, value, frame);
    }
    return value;
  };
}

export function compileComparison(node: Comparison, compiler: Compiler): Evaluate {
  const { operator } = node;
  const first = compiler.expression(node.left);
  const operand = compiler.expression(node.right);
  const call = compiler.callAt(node.span, [node.left, node.right]);
  if (operator === "in" || operator === "not in") {
    const search = operationOf(operator, operand, call, membership);
    return (frame) => {
      const item = first.valueIn(frame);
      const collection = rightOf(search, item, frame);
      const isFound = typeof item === "number" ? isAmongFew(item, collection) : undefined;
      if (isFound !== undefined) return isFound === (operator === "in");
      return applySlowly(search, item, collection);
    };
  }
  const operation = operationOf(operator, operand, call, compare);
  const isEquality = operator === "==" || operator === "!=";
  return (frame) => {
    const left = first.valueIn(frame);
    if (typeof left !== "number") {
      const other = rightOf(operation, left, frame);
      const areNames = typeof left === "string" && typeof other === "string" && left.length <= FEW;
      if (areNames && isEquality) return (left === other) === (operator === "==");
      return applySlowly(operation, left, other);
    }
    const right = operand.valueIn(frame);
    return typeof right === "number"
      ? holds(operator, left, right)
      : applySlowly(operation, left, right);
  };
}

/** Whether a short list of integers has the number. Undefined for any other collection. */
function isAmongFew(number: number, collection: Value): boolean | undefined {
  if (!isSequence(collection) || collection.items.length > FEW) return undefined;
  const { items } = collection;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (typeof item !== "number") return undefined;
    if (item === number) return true;
  }
  return false;
}

/** The value of an integer that is written out, with or without a minus. */
function writtenInteger(node: Expression): number | undefined {
  if (node.kind === "int") return Number(node.value);
  const isNegated = node.kind === "unary" && node.operator === "-";
  return isNegated && node.operand.kind === "int" ? Number(-node.operand.value) : undefined;
}

export function indexingOf(position: Operand, call: Call): Operation<"[]"> {
  return operationOf("[]", position, call, (_, subject, index) => getItem(subject, index, call));
}

export function compileIndex(node: Index, compiler: Compiler): Evaluate {
  const whole =
    node.subject.kind === "name"
      ? compiler.read(node.subject, writtenInteger(node.index))
      : compiler.expression(node.subject);
  const operation = indexingOf(compiler.expression(node.index), compiler.callAt(node.span));
  compiler.units += 0.75;
  return (frame) => {
    const subject = whole.valueIn(frame);
    const index = rightOf(operation, subject, frame);
    if (typeof index === "number" && isSequence(subject)) {
      const { items } = subject;
      const position = index < 0 ? index + items.length : index;
      if (position >= 0 && position < items.length) return items[position]!;
    }
    return applySlowly(operation, subject, index);
  };
}

/** Whether a value counts as true, with a refusal pointing at the expression that gave it. */
export function isTrue(value: Value, { span }: Expression): boolean {
  if (typeof value === "boolean") return value;
  if (typeof value === "number") return value !== 0;
  try {
    return truth(value);
  } catch (error) {
    throw located(error, span);
  }
}

export function firstThatHolds<Branch extends { condition: Expression; test: Operand }>(
  branches: readonly Branch[],
  frame: Frame,
): Branch | undefined {
  for (let place = 0; place < branches.length; place++) {
    const branch = branches[place]!;
    if (isTrue(branch.test.valueIn(frame), branch.condition)) return branch;
  }
  return undefined;
}

/** In a batch: runs the first branch that holds, or none, as each of the calls would. */
export function chooseInLockstep<Branch extends { test: Operand }, Result extends Signal>(
  branches: readonly Branch[],
  frame: Frame,
  lockstep: Lockstep,
  run: (branch: Branch | undefined) => Result,
  place = 0,
): Result | Value {
  const branch = branches[place];
  if (!branch) return run(undefined);
  return lockstep.either(branch, branch.test.valueIn(frame), frame.slots, (holds) =>
    holds ? run(branch) : chooseInLockstep(branches, frame, lockstep, run, place + 1),
  );
}
