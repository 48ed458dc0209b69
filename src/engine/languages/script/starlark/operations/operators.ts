import type { BinaryOperator, UnaryOperator } from "../../../../../grammar/script/tree.js";
import { Bytes } from "../values/bytes.js";
import { chargeList, chargeSteps, chargeText } from "../values/costs.js";
import { arithmetic, isNumeric } from "../values/numbers.js";
import {
  extend,
  generated,
  isSequence,
  itemsIn,
  joined,
  sequenceLike,
} from "../values/sequences.js";
import { updateSet, type SetOperator } from "./sets.js";
import { Dict, SetValue } from "../values/tables.js";
import { interpolate } from "./templates.js";
import type { Call } from "../values/thread.js";
import { described, failure, isInt, List, ObjectValue, type Value } from "../values/values.js";

export function binary(operator: BinaryOperator, left: Value, right: Value, call: Call): Value {
  let result = coreBinary(operator, left, right, call);
  if (result === undefined && left instanceof ObjectValue) {
    result = left.binary?.(operator, right, "left", call);
  }
  if (result === undefined && right instanceof ObjectValue) {
    result = right.binary?.(operator, left, "right", call);
  }
  if (result !== undefined) return result;
  throw failure(
    `The sign ${operator} does not work between ${described(left)} and ${described(right)}.`,
    adviceFor(operator, [left, right]),
  );
}

/** `left += right` and its kin, which change a list, a dict or a set where it stands. */
export function update(operator: BinaryOperator, left: Value, right: Value, call: Call): Value {
  if (left instanceof List && operator === "+") {
    const items = itemsIn(right, call);
    if (items) return extend(left, items, call);
  }
  if (left instanceof Dict && right instanceof Dict && operator === "|") {
    return left.absorb(right, call);
  }
  if (left instanceof SetValue && right instanceof SetValue && isSetOperator(operator)) {
    return updateSet(left, operator, right, call);
  }
  return binary(operator, left, right, call);
}

export function unary(operator: UnaryOperator, operand: Value, call: Call): Value {
  if (isNumeric(operand) && operator !== "~") {
    return operator === "-" ? binary("*", operand, -1, call) : operand;
  }
  if (isInt(operand)) return binary("-", -1, operand, call);
  const result = operand instanceof ObjectValue ? operand.unary?.(operator, call) : undefined;
  if (result !== undefined) return result;
  throw failure(
    `The sign ${operator} does not work before ${described(operand)}.`,
    adviceFor(operator, [operand]),
  );
}

function coreBinary(
  operator: BinaryOperator,
  left: Value,
  right: Value,
  call: Call,
): Value | undefined {
  if (isNumeric(left) && isNumeric(right)) return arithmetic(operator, left, right, call);
  if (operator === "+") return concatenated(left, right, call);
  if (operator === "*" && isInt(right)) return repeated(left, Number(right), call);
  if (operator === "*" && isInt(left)) return repeated(right, Number(left), call);
  if (operator === "%" && typeof left === "string") return interpolate(left, right, call);
  if (operator === "|" && left instanceof Dict && right instanceof Dict) {
    return new Dict(call).absorb(left, call).absorb(right, call);
  }
  if (left instanceof SetValue && right instanceof SetValue && isSetOperator(operator)) {
    return updateSet(new SetValue(call).absorb(left, call), operator, right, call);
  }
  return undefined;
}

function isSetOperator(operator: BinaryOperator): operator is SetOperator {
  return operator === "|" || operator === "&" || operator === "-" || operator === "^";
}

function concatenated(left: Value, right: Value, call: Call): Value | undefined {
  if (typeof left === "string" && typeof right === "string") return joined([left, right], call);
  if (left instanceof Bytes && right instanceof Bytes) {
    return new Bytes(joined([left.latin1, right.latin1], call));
  }
  if (!isSequence(left) || !isSequence(right) || left instanceof List !== right instanceof List)
    return undefined;
  chargeList(call.budget, left.items.length + right.items.length);
  chargeSteps(call.budget, 8);
  return sequenceLike(left, left.items.concat(right.items));
}

function repeated(value: Value, times: number, call: Call): Value | undefined {
  const count = Math.min(Math.max(0, times), Number.MAX_SAFE_INTEGER);
  if (isSequence(value)) {
    const { items } = value;
    const itemAt = (index: number): Value => items[index % items.length]!;
    return sequenceLike(value, generated(items.length * count, itemAt, call));
  }
  const text = value instanceof Bytes ? value.latin1 : value;
  if (typeof text !== "string") return undefined;
  chargeText(call.budget, text.length * count);
  return value instanceof Bytes ? new Bytes(text.repeat(count)) : text.repeat(count);
}

function adviceFor(operator: string, operands: readonly Value[]): string | undefined {
  if (operands.includes(null)) return "A function with no return gives None.";
  if (operands.some((operand) => typeof operand === "boolean")) {
    return "To count True as 1 and False as 0, put it inside int().";
  }
  if (operator === "+" && operands.some((operand) => typeof operand === "string")) {
    return 'To put a value in text, write f"Total {value}" or str(value).';
  }
  if (operator === "^") return "For a power, write **.";
  if (operator !== "+" || !operands.some(isSequence)) return undefined;
  return operands.every(isSequence)
    ? "Put the tuple inside list()."
    : "To add up a list, use sum().";
}
