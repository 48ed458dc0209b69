import { arrayOf } from "../../../../../common/arrays.js";
import { Bytes, Elements } from "./bytes.js";
import { chargeItems, chargeList, chargeSteps, chargeText } from "./costs.js";
import { Table } from "./tables.js";
import type { Call } from "./thread.js";
import {
  described,
  failure,
  isInt,
  List,
  ObjectValue,
  Range,
  Tuple,
  type Value,
} from "./values.js";

export function isSequence(value: Value): value is List | Tuple {
  return value instanceof List || value instanceof Tuple;
}

export function sequenceLike(model: List | Tuple, items: Value[]): List | Tuple {
  return model instanceof List ? new List(items) : new Tuple(items);
}

export function extend(list: List, items: readonly Value[], call: Call): List {
  list.beforeChange();
  const count = items.length;
  chargeItems(call.budget, count);
  for (let index = 0; index < count; index++) list.items.push(items[index]!);
  return list;
}

export function lengthOf(value: Value): number | undefined {
  if (isSequence(value)) return value.items.length;
  if (typeof value === "string") return value.length;
  if (value instanceof Table || value instanceof Range) return value.size;
  return value instanceof Bytes ? value.latin1.length : undefined;
}

/** What a loop over the value would visit. For a list, this is its own array. */
export function itemsIn(value: Value, call: Call): readonly Value[] | undefined {
  if (isSequence(value)) return value.items;
  if (value instanceof Range) return generated(value.size, (index) => value.at(index), call);
  if (value instanceof Table) {
    chargeList(call.budget, value.size);
    chargeSteps(call.budget, 10 + value.size * 3);
    const keys: Value[] = [];
    for (const { key } of value.entries()) keys.push(key);
    return keys;
  }
  if (!(value instanceof Elements)) return undefined;
  const { whole } = value;
  if (whole instanceof Bytes) {
    return generated(whole.latin1.length, (index) => whole.latin1.charCodeAt(index), call);
  }
  chargeText(call.budget, whole.length, whole.length);
  return generated(whole.length, (index) => whole.charAt(index), call);
}

export function generated<T>(count: number, itemAt: (index: number) => T, call: Call): T[] {
  chargeList(call.budget, count);
  chargeSteps(call.budget, count);
  const items = arrayOf<T>(count);
  for (let index = 0; index < count; index++) items[index] = itemAt(index);
  return items;
}

export function itemsOf(value: Value, call: Call): readonly Value[] {
  const items = itemsIn(value, call);
  if (items) return items;
  throw failure(
    `This needs a list or another collection, but it got ${described(value)}.`,
    adviceForItems(value),
  );
}

function adviceForItems(value: Value): string | undefined {
  if (typeof value === "string") return "For its letters, add .elems().";
  return isInt(value) ? "To count up to it, use range()." : hintForItems(value);
}

/** What to do with a host's value that was taken for a collection. */
export function hintForItems(value: Value): string | undefined {
  return value instanceof ObjectValue ? value.hintForItems?.() : undefined;
}

/** Joins into one flat string. `+` would build a rope, whose size the census cannot see. */
export function joined(pieces: readonly string[], call: Call, separator = ""): string {
  let length = 0;
  for (const piece of pieces) length += piece.length + separator.length;
  chargeText(call.budget, length);
  chargeSteps(call.budget, pieces.length * 3);
  return pieces.join(separator);
}

/** A copy of a substring, which V8 would otherwise let keep its whole parent alive. */
export function detached(piece: string, call: Call): string {
  return joined([piece.slice(0, 1), piece.slice(1)], call);
}
