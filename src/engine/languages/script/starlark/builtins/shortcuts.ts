// The calls that small callbacks make most, on small integers and on lists of them. Binding the
// arguments of these would take several times as long as the work itself.
import { chargeItems, chargeList, SCRIPT } from "../values/costs.js";
import { isSequence, itemsIn, lengthOf } from "../values/sequences.js";
import { Dict } from "../values/tables.js";
import type { Call } from "../values/thread.js";
import type { Shortcut } from "../values/callable.js";
import { List, Range, type Value } from "../values/values.js";

/** The bounds of a range are small enough that the distance between two is a safe integer. */
export const FARTHEST_BOUND = 1e15;

export function quickExtreme(sign: 1 | -1): Shortcut {
  return (call, first, second, third) => {
    if (typeof first === "number" && typeof second === "number") {
      const best = first > second === sign > 0 ? first : second;
      if (third === undefined) return best;
      if (typeof third !== "number") return undefined;
      return best > third === sign > 0 ? best : third;
    }
    const items = second === undefined ? itemsCharged(first, call) : undefined;
    let best = items?.[0];
    if (!items || typeof best !== "number") return undefined;
    for (let index = 1; index < items.length; index++) {
      const item = items[index];
      if (typeof item !== "number") return undefined;
      if (item > best === sign > 0) best = item;
    }
    return best;
  };
}

export const quickSum: Shortcut = (call, value, start) => {
  const items = start === undefined ? itemsCharged(value, call) : undefined;
  if (!items) return undefined;
  let total = 0;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (typeof item === "number") total += item;
    else if (item === true) total++;
    else if (item !== false) return undefined;
    if (!Number.isSafeInteger(total)) return undefined;
  }
  return total;
};

export const quickCount: Shortcut = (call, self, sought, extra) => {
  const isShortText = typeof sought === "string" && sought.length <= 16;
  if (extra !== undefined || !(typeof sought === "number" || isShortText)) return undefined;
  const items = itemsCharged(self, call);
  if (!items) return undefined;
  let count = 0;
  if (typeof sought === "number") {
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      if (typeof item !== "number") return undefined;
      if (item === sought) count++;
    }
    return count;
  }
  call.budget.spend(items.length, SCRIPT);
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (typeof item !== "string") return undefined;
    if (item === sought) count++;
  }
  return count;
};

export const quickAppend: Shortcut = ({ budget }, self, item, extra) => {
  if (!(self instanceof List) || item === undefined || extra !== undefined) return undefined;
  self.beforeChange();
  chargeItems(budget, 1);
  self.items.push(item);
  return null;
};

export const quickLength: Shortcut = (_call, value, extra) =>
  extra === undefined ? lengthOf(value) : undefined;

export const quickGet: Shortcut = (call, self, key, fallback = null) => {
  if (!(self instanceof Dict) || key === undefined) return undefined;
  const value = self.get(key, call);
  return value === undefined ? fallback : value;
};

export const quickAbs: Shortcut = (_call, value, extra) =>
  extra === undefined && typeof value === "number" ? Math.abs(value) : undefined;

export const quickInt: Shortcut = (_call, value, base) => {
  if (base !== undefined) return undefined;
  if (typeof value === "boolean") return value ? 1 : 0;
  return typeof value === "number" ? value : undefined;
};

export const quickRange: Shortcut = ({ budget }, first, second, step = 1) => {
  const start = second === undefined ? 0 : first;
  const stop = second === undefined ? first : second;
  if (!isBound(start) || !isBound(stop) || !isBound(step) || step === 0) return undefined;
  chargeList(budget, 0);
  return new Range(start, stop, step);
};

function isBound(value: Value): value is number {
  return typeof value === "number" && Math.abs(value) < FARTHEST_BOUND;
}

/** The items of a list, a tuple or a range, with one pass over them paid for. */
function itemsCharged(value: Value, call: Call): readonly Value[] | undefined {
  const items = isSequence(value)
    ? value.items
    : value instanceof Range
      ? itemsIn(value, call)
      : undefined;
  if (items) call.budget.spend(1 + (items.length >> 1), SCRIPT);
  return items;
}
