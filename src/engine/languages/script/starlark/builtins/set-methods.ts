import { byName, method, type Builtin, type MethodTable } from "../functions/builtin.js";
import { ANY, ITEMS, required, rest, typeWhere } from "../functions/parameters.js";
import { brief } from "../values/repr.js";
import { itemsOf } from "../values/sequences.js";
import { setOf, updateSet, type SetOperator } from "../operations/sets.js";
import { SetValue } from "../values/tables.js";
import type { Call } from "../values/thread.js";
import { failure, type Value } from "../values/values.js";

const SET = typeWhere("a set", (value) => value instanceof SetValue);

/** An operator's two methods: one makes a new set, and the other changes this one. */
function operation(operator: SetOperator, copying: string, changing: string): Builtin[] {
  const parameters = [rest("others", ANY)] as const;
  const apply = (call: Call, set: SetValue, others: readonly Value[]): SetValue => {
    set.beforeChange();
    call.thread.holding(set, () => {
      for (const other of others) updateSet(set, operator, setOf(itemsOf(other, call), call), call);
    });
    return set;
  };
  return [
    method(SET, {
      name: copying,
      parameters,
      run: (call, set, others) => apply(call, new SetValue(call).absorb(set, call), others),
    }),
    method(SET, {
      name: changing,
      parameters,
      run(call, set, others) {
        apply(call, set, others);
        return null;
      },
    }),
  ];
}

/** A test that can be told from how many members two sets share. */
function relation(name: string, sharedWhenTrue: (own: number, other: number) => number): Builtin {
  return method(SET, {
    name,
    parameters: [required("other", ITEMS)],
    run(call, set, items) {
      const other = setOf(items, call);
      const expected = sharedWhenTrue(set.size, other.size);
      return updateSet(other, "&", set, call).size === expected;
    },
  });
}

function change(name: string, act: (set: SetValue, item: Value, call: Call) => void): Builtin {
  return method(SET, {
    name,
    parameters: [required("x", ANY)],
    run(call, set, item) {
      act(set, item, call);
      return null;
    },
  });
}

export const SET_METHODS: MethodTable = byName([
  ...operation("|", "union", "update"),
  ...operation("&", "intersection", "intersection_update"),
  ...operation("-", "difference", "difference_update"),
  ...operation("^", "symmetric_difference", "symmetric_difference_update"),
  relation("isdisjoint", () => 0),
  relation("issubset", (own) => own),
  relation("issuperset", (_own, other) => other),
  change("add", (set, item, call) => set.set(item, null, call)),
  change("discard", (set, item, call) => set.delete(item, call)),
  change("remove", (set, item, call) => {
    if (set.delete(item, call) !== undefined) return;
    throw failure(
      `${brief(item, call)} is not in this set.`,
      "Use .discard() if it may be missing.",
    );
  }),
  method(SET, {
    name: "clear",
    parameters: [],
    run(_call, set) {
      set.clear();
      return null;
    },
  }),
  method(SET, {
    name: "pop",
    parameters: [],
    run(call, set) {
      const first = set.deleteFirst(call);
      if (!first) throw failure("This set is empty, so there is nothing to take from it.");
      return first.key;
    },
  }),
]);
