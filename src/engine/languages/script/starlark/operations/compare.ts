import type { ComparisonOperator } from "../../../../../grammar/script/tree.js";
import { replaced, textOf } from "../../../../../grammar/input/source.js";
import { Bytes } from "../values/bytes.js";
import { chargeSearch, chargeSteps, wordsOf } from "../values/costs.js";
import { checkDepth } from "../values/hash.js";
import { crossProducts, fractionOf, isNumeric, type Numeric } from "../values/numbers.js";
import { hintForItems, isSequence } from "../values/sequences.js";
import { Dict, SetValue, Table } from "../values/tables.js";
import { warn, type Call } from "../values/thread.js";
import {
  described,
  failure,
  Float,
  List,
  ObjectValue,
  Range,
  truth,
  Tuple,
  type Value,
} from "../values/values.js";

const MIRRORED = { "==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<=" } as const;

/** The value of `left < right` and its kin, which a host's type may make other than a bool. */
export function compare(
  operator: ComparisonOperator,
  left: Value,
  right: Value,
  call: Call,
): Value {
  const answer = hostComparison(operator, left, right, call);
  if (answer !== undefined) return answer;
  if (operator === "==" || operator === "!=") {
    return equals(left, right, call) === (operator === "==");
  }
  if (left instanceof SetValue && right instanceof SetValue) throw setsHaveNoOrder(operator, call);
  return holds(operator, order(left, right, call), 0);
}

/** Python reads `a <= b` on sets as "is a subset of", and Starlark does not. */
function setsHaveNoOrder(operator: ComparisonOperator, { span, argumentSpans }: Call): Error {
  const method = operator.startsWith("<") ? "issubset" : "issuperset";
  const [first, second] = argumentSpans.map(textOf);
  const isPlain = operator.endsWith("=") && /^\w+(?:\(.*\))?$/.test(first ?? "");
  return failure(
    `Sets cannot be compared with ${operator}.`,
    "To ask whether b has every item of a, write a.issubset(b) or b.issuperset(a).",
    isPlain ? [replaced(span, `${first}.${method}(${second})`)] : [],
  );
}

export function holds(operator: ComparisonOperator, left: number, right: number): boolean {
  switch (operator) {
    case "==":
      return left === right;
    case "!=":
      return left !== right;
    case "<":
      return left < right;
    case "<=":
      return left <= right;
    case ">":
      return left > right;
    case ">=":
      return left >= right;
  }
}

function hostComparison(
  operator: ComparisonOperator,
  left: Value,
  right: Value,
  call: Call,
): Value | undefined {
  const answer = left instanceof ObjectValue ? left.compare?.(operator, right, call) : undefined;
  if (answer !== undefined || !(right instanceof ObjectValue)) return answer;
  return right.compare?.(MIRRORED[operator], left, call);
}

const BITS_ARE_NO_BOOLS =
  "1 and 0 are never equal to True and False. If True or False has become a number here, " +
  "compare with 1 or 0, or write if flag:.";

function isBitOf(number: Value, flag: Value): boolean {
  return typeof flag === "boolean" && number === Number(flag);
}

export function equals(left: Value, right: Value, call: Call, depth = 0): boolean {
  if (typeof left === "number" && typeof right === "number") return left === right;
  if (typeof left === "boolean" && typeof right === "boolean") return left === right;
  chargeSteps(call.budget, 3);
  if (typeof left === "string" && typeof right === "string") {
    chargeSteps(call.budget, Math.min(left.length, right.length) / 16);
    return left === right;
  }
  if (isNumeric(left) && isNumeric(right)) return orderNumbers(left, right, call) === 0;
  if (left === right) return true;
  if (isBitOf(left, right) || isBitOf(right, left)) warn(call, BITS_ARE_NO_BOOLS);

  const sequences = sequencesOfOneKind(left, right);
  if (sequences) {
    const [first, second] = sequences;
    chargeSteps(call.budget, 9);
    return first.length === second.length && firstDifference(first, second, call, depth) < 0;
  }
  if (left instanceof Dict && right instanceof Dict) return sameEntries(left, right, call, depth);
  if (left instanceof SetValue && right instanceof SetValue) {
    return sameEntries(left, right, call, depth);
  }
  if (left instanceof Range && right instanceof Range) return sameRange(left, right);
  // Testing against True or False is one more way to use a value as a condition.
  if (left instanceof Float && typeof right === "boolean") left.annotation?.checkCondition?.();
  if (right instanceof Float && typeof left === "boolean") right.annotation?.checkCondition?.();

  const answer = hostComparison("==", left, right, call);
  return answer === undefined ? sameHashKey(left, right, call) : truth(answer);
}

function sameHashKey(left: Value, right: Value, call: Call): boolean {
  if (!(left instanceof ObjectValue && right instanceof ObjectValue)) return false;
  if (!left.hashKey || !right.hashKey || left.typeName !== right.typeName) return false;
  return equals(left.hashKey(), right.hashKey(), call);
}

function sameRange(left: Range, right: Range): boolean {
  if (left.size !== right.size) return false;
  return (
    left.size === 0 || (left.start === right.start && (left.size === 1 || left.step === right.step))
  );
}

function sameEntries(left: Table, right: Table, call: Call, depth: number): boolean {
  checkDepth(depth, call);
  if (left.size !== right.size) return false;
  for (const { key, value } of left.entries()) {
    const other = right.get(key, call);
    if (other === undefined || !equals(value, other, call, depth + 1)) return false;
  }
  return true;
}

function sequencesOfOneKind(
  left: Value,
  right: Value,
): [readonly Value[], readonly Value[]] | undefined {
  if (left instanceof List && right instanceof List) return [left.items, right.items];
  return left instanceof Tuple && right instanceof Tuple ? [left.items, right.items] : undefined;
}

/** -1 if one is the start of the other. */
function firstDifference(
  left: readonly Value[],
  right: readonly Value[],
  call: Call,
  depth: number,
): number {
  checkDepth(depth, call);
  const length = Math.min(left.length, right.length);
  chargeSteps(call.budget, length);
  for (let index = 0; index < length; index++) {
    if (!equals(left[index]!, right[index]!, call, depth + 1)) return index;
  }
  return -1;
}

/** Negative, zero or positive, as `left` comes before, with or after `right`. */
export function order(left: Value, right: Value, call: Call, depth = 0): number {
  if (typeof left === "number" && typeof right === "number") return left - right;
  chargeSteps(call.budget, 3);
  if (isNumeric(left) && isNumeric(right)) return orderNumbers(left, right, call);
  if (typeof left === "boolean" && typeof right === "boolean") return Number(left) - Number(right);
  if (typeof left === "string" && typeof right === "string") {
    chargeSteps(call.budget, Math.min(left.length, right.length) / 4);
    return signOf(left, right);
  }
  if (left instanceof Bytes && right instanceof Bytes) {
    return order(left.latin1, right.latin1, call);
  }

  const sequences = sequencesOfOneKind(left, right);
  if (sequences) {
    const [first, second] = sequences;
    const index = firstDifference(first, second, call, depth);
    if (index < 0) return first.length - second.length;
    return order(first[index]!, second[index]!, call, depth + 1);
  }
  const isLess = hostComparison("<", left, right, call);
  if (isLess !== undefined) return truth(isLess) ? -1 : Number(!equals(left, right, call));
  throw failure(`There is no way to tell if ${described(left)} is less than ${described(right)}.`);
}

function orderNumbers(left: Numeric, right: Numeric, { budget }: Call): number {
  if (left instanceof Float || right instanceof Float) {
    return signOf(...crossProducts(fractionOf(left), fractionOf(right), budget));
  }
  chargeSteps(budget, 4 + 2 * wordsOf(BigInt(left)));
  return signOf(left, right);
}

function signOf<T>(left: T, right: T): number {
  if (left < right) return -1;
  return left > right ? 1 : 0;
}

/** The value of `item in collection`, which a host's type may make other than a bool. */
export function membership(
  operator: "in" | "not in",
  item: Value,
  collection: Value,
  call: Call,
): Value {
  const answer = item instanceof ObjectValue ? item.among?.(operator, collection, call) : undefined;
  return answer ?? contains(collection, item, call) === (operator === "in");
}

function contains(collection: Value, item: Value, call: Call): boolean {
  if (isSequence(collection)) {
    return indexOfItem(collection.items, item, call) >= 0;
  }
  if (collection instanceof Table) return collection.has(item, call);
  if (typeof collection === "string" && typeof item === "string") {
    chargeSearch(call.budget, collection, item);
    return collection.includes(item);
  }
  if (collection instanceof Bytes && item instanceof Bytes) {
    return contains(collection.latin1, item.latin1, call);
  }
  if (collection instanceof Bytes && typeof item === "number" && item >= 0 && item < 256) {
    return contains(collection.latin1, String.fromCharCode(item), call);
  }
  if (collection instanceof Range && isNumeric(item)) {
    const rough = item instanceof Float ? item.exact.toNumber() : Number(item);
    const index = Math.round((rough - collection.start) / collection.step);
    return index >= 0 && index < collection.size && equals(collection.at(index), item, call);
  }
  const answer = collection instanceof ObjectValue ? collection.includes?.(item) : undefined;
  if (answer !== undefined) return answer;
  throw failure(
    `The word in cannot look for ${described(item)} in ${described(collection)}.`,
    hintForItems(collection),
  );
}

export function indexOfItem(items: readonly Value[], item: Value, call: Call): number {
  let index = 0;
  while (index < items.length && !equals(items[index]!, item, call)) index++;
  chargeSteps(call.budget, 4 + index);
  return index < items.length ? index : -1;
}
