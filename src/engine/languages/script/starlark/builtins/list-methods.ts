import { byName, method, type MethodTable } from "../functions/builtin.js";
import { equals, indexOfItem } from "../operations/compare.js";
import { chargeItems, chargeList, chargeSteps } from "../values/costs.js";
import { clampedIndex, positionOf } from "../operations/indexing.js";
import { ANY, ANY_INT, ITEMS, optional, required, typeWhere } from "../functions/parameters.js";
import { brief } from "../values/repr.js";
import { extend } from "../values/sequences.js";
import type { Call } from "../values/thread.js";
import { failure, List, type Value } from "../values/values.js";
import { quickAppend, quickCount } from "./shortcuts.js";

const LIST = typeWhere("a list", (value) => value instanceof List);

function findItem(items: readonly Value[], item: Value, call: Call): number {
  const index = indexOfItem(items, item, call);
  if (index < 0)
    throw failure(`${brief(item, call)} is not in this list.`, "Check with the word in.");
  return index;
}

/** The items, about to change at `index`, which moves all those after it. */
function changingAt(list: List, index: number, call: Call): Value[] {
  list.beforeChange();
  chargeSteps(call.budget, 10 + (list.size - index) / 8);
  return list.items;
}

/** A tuple has only the methods that change nothing. */
export const TUPLE_METHODS: MethodTable = byName([
  method(ITEMS, {
    name: "count",
    parameters: [required("x", ANY)],
    shortcut: quickCount,
    run(call, items, item) {
      chargeSteps(call.budget, items.length);
      let count = 0;
      for (const each of items) if (equals(each, item, call)) count++;
      return count;
    },
  }),
  method(ITEMS, {
    name: "index",
    parameters: [required("x", ANY), optional("start", ANY_INT), optional("end", ANY_INT)],
    run(call, items, item, start, end) {
      const { length } = items;
      const from = clampedIndex(start ?? 0, length);
      chargeList(call.budget, length);
      return from + findItem(items.slice(from, clampedIndex(end ?? length, length)), item, call);
    },
  }),
]);

export const LIST_METHODS: MethodTable = byName([
  ...TUPLE_METHODS.values(),
  method(LIST, {
    name: "append",
    parameters: [required("x", ANY)],
    shortcut: quickAppend,
    run(call, list, item) {
      list.beforeChange();
      chargeItems(call.budget, 1);
      list.items.push(item);
      return null;
    },
  }),
  method(LIST, {
    name: "clear",
    parameters: [],
    run(call, list) {
      changingAt(list, 0, call).length = 0;
      return null;
    },
  }),
  method(LIST, {
    name: "extend",
    parameters: [required("items", ITEMS)],
    run(call, list, items) {
      extend(list, items, call);
      return null;
    },
  }),
  method(LIST, {
    name: "insert",
    parameters: [required("index", ANY_INT), required("x", ANY)],
    run(call, list, index, item) {
      const position = clampedIndex(index, list.size);
      chargeItems(call.budget, 1);
      changingAt(list, position, call).splice(position, 0, item);
      return null;
    },
  }),
  method(LIST, {
    name: "pop",
    parameters: [optional("index", ANY_INT, -1)],
    run(call, list, index) {
      const position = positionOf(index, list.size, call);
      const items = changingAt(list, position, call);
      return position === items.length - 1 ? items.pop()! : items.splice(position, 1)[0]!;
    },
  }),
  method(LIST, {
    name: "remove",
    parameters: [required("x", ANY)],
    run(call, list, item) {
      const position = findItem(list.items, item, call);
      changingAt(list, position, call).splice(position, 1);
      return null;
    },
  }),
]);
