import { SetValue } from "../values/tables.js";
import type { Call } from "../values/thread.js";
import type { Value } from "../values/values.js";

export type SetOperator = "|" | "&" | "-" | "^";

export function setOf(items: readonly Value[], call: Call): SetValue {
  const set = new SetValue(call);
  call.thread.holding([set, items], () => {
    for (const item of items) set.set(item, null, call);
  });
  return set;
}

/** Makes `target` into `target operator other`. */
export function updateSet(
  target: SetValue,
  operator: SetOperator,
  other: SetValue,
  call: Call,
): SetValue {
  target.beforeChange();
  call.thread.holding([target, other], () => {
    if (operator === "&") {
      for (const { key } of target.entries()) if (!other.has(key, call)) target.delete(key, call);
      return;
    }
    for (const { key } of other.entries()) {
      const removes = operator === "-" || (operator === "^" && target.has(key, call));
      if (removes) target.delete(key, call);
      else target.set(key, null, call);
    }
  });
  return target;
}
