// A script has no clock, no chance and no input. So what a function returns depends only on its
// code, its arguments and the values that it can reach, and a fingerprint lists all of those. Two
// functions with the same one give the same results, as long as no call has an effect, which
// `Thread.effects` tells.
import { chargeSteps } from "../values/costs.js";
import { isSequence } from "../values/sequences.js";
import { Table } from "../values/tables.js";
import type { Call } from "../values/thread.js";
import { Mutable, ObjectValue, type Value } from "../values/values.js";
import { Builtin } from "./builtin.js";
import { ScriptFunction } from "./function.js";

const MOST_PARTS = 400;

/** Marks a value that was met before. Whether two names share one list is part of what is seen. */
const MET_BEFORE = Symbol("met before");

/**
 * Parts to compare with `===`. Undefined if the values reach too much, or something that has no
 * fingerprint. Every list, dict and set that they reach is watched for changes from now on.
 */
export function fingerprintOf(values: readonly Value[], call: Call): unknown[] | undefined {
  const parts: unknown[] = [];
  const met = new Map<ObjectValue, number>();
  const pending: (Value | undefined)[] = [...values];
  let isWhole = true;
  for (let next = 0; isWhole && next < pending.length; next++) {
    const value = pending[next];
    if (!(value instanceof ObjectValue) || value instanceof Builtin) {
      parts.push(value);
    } else if (met.has(value)) {
      parts.push(MET_BEFORE, met.get(value));
    } else {
      met.set(value, met.size);
      if (value instanceof Mutable) value.watcher = call.thread;
      const inside = valuesInside(value);
      const own =
        value instanceof ScriptFunction ? [value.source] : inside ? [] : value.fingerprint?.();
      isWhole = own !== undefined;
      parts.push(value.constructor, own?.length, ...(own ?? []), inside?.length);
      pending.push(...(inside ?? []));
    }
    isWhole &&= parts.length + pending.length - next <= MOST_PARTS;
  }
  chargeSteps(call.budget, 20 + 5 * pending.length + 20 * met.size);
  return isWhole ? parts : undefined;
}

/** Undefined for a value that holds no others, and for a collection that is too long to list. */
function valuesInside(value: ObjectValue): readonly (Value | undefined)[] | undefined {
  if (value instanceof ScriptFunction) return value.environment();
  if (isSequence(value)) return value.items.length <= MOST_PARTS ? value.items : undefined;
  if (!(value instanceof Table) || value.size > MOST_PARTS) return undefined;
  const inside: Value[] = [];
  for (const entry of value.entries()) inside.push(entry.key, entry.value);
  return inside;
}
