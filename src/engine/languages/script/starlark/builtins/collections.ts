import { arrayOf } from "../../../../../common/arrays.js";
import { builtin, type Builtin } from "../functions/builtin.js";
import { order } from "../operations/compare.js";
import { chargeList, chargeSteps } from "../values/costs.js";
import { binary } from "../operations/operators.js";
import {
  ANY,
  ANY_INT,
  BOOL,
  FUNCTION,
  intWhere,
  ITEMS,
  keywords,
  optional,
  required,
  rest,
} from "../functions/parameters.js";
import { generated, hintForItems, itemsOf, lengthOf } from "../values/sequences.js";
import { setOf } from "../operations/sets.js";
import { Dict } from "../values/tables.js";
import type { Call } from "../values/thread.js";
import type { Callable } from "../values/callable.js";
import { described, failure, List, Range, truth, Tuple, type Value } from "../values/values.js";
import { fillDict } from "./dict-methods.js";
import { FARTHEST_BOUND, quickExtreme, quickLength, quickRange } from "./shortcuts.js";

const BOUND = intWhere(
  "a whole number of at most 15 digits",
  (value) => Math.abs(value) < FARTHEST_BOUND,
);

const NOTHING = new Tuple([]);
const LONGEST_HAND = 16;

function copyOf(items: readonly Value[], call: Call): Value[] {
  chargeList(call.budget, items.length);
  return items.slice();
}

function keysOf(items: readonly Value[], key: Callable, call: Call): Value[] {
  const { thread, budget, span } = call;
  const keys = copyOf(items, call);
  const callback = { thread, budget, span, argumentSpans: [] };
  thread.holding([items, keys], () => {
    for (let index = 0; index < items.length; index++)
      keys[index] = key.call(callback, [items[index]!]);
  });
  return keys;
}

function extreme(name: "min" | "max"): Builtin {
  const sign = name === "min" ? -1 : 1;
  return builtin({
    name,
    parameters: [rest("values", ANY), optional("key", FUNCTION), optional("default", ANY)],
    shortcut: quickExtreme(sign),
    run(call, values, key, fallback) {
      const given = values.length === 1 ? itemsOf(values[0]!, call) : values;
      if (given.length === 0) {
        if (fallback !== undefined) return fallback;
        throw failure(`${name}() got nothing to choose from.`, "For an empty list, add default=0.");
      }
      // A key function could change the list.
      const items = key ? copyOf(given, call) : given;
      const keys = key ? keysOf(items, key, call) : items;
      chargeSteps(call.budget, keys.length);
      let best = 0;
      for (let index = 1; index < keys.length; index++) {
        if (sign * order(keys[index]!, keys[best]!, call) > 0) best = index;
      }
      return items[best]!;
    },
  });
}

function sorted(items: Value[], key: Callable | undefined, sign: number, call: Call): Value[] {
  chargeSteps(call.budget, 10 + 2.5 * items.length * (32 - Math.clz32(items.length)));
  if (!key) return sortInPlace(items, sign, call);
  const keys = keysOf(items, key, call);
  const places = generated(items.length, (index) => index, call);
  places.sort((a, b) => sign * order(keys[a]!, keys[b]!, call));
  return places.map((place) => items[place]!);
}

/** Most lists in scripts are short, and for them insertion is several times faster than `Array.sort`. */
function sortInPlace(items: Value[], sign: number, call: Call): Value[] {
  if (items.length > LONGEST_HAND) return items.sort((a, b) => sign * order(a, b, call));
  for (let next = 1; next < items.length; next++) {
    const item = items[next]!;
    let place = next;
    for (; place > 0 && sign * order(items[place - 1]!, item, call) > 0; place--) {
      items[place] = items[place - 1]!;
    }
    items[place] = item;
  }
  return items;
}

function zipped(lists: readonly (readonly Value[])[], call: Call): List {
  let count = lists[0]?.length ?? 0;
  for (const { length } of lists) count = Math.min(count, length);
  chargeList(call.budget, lists.length, count);
  const rowAt = (index: number): Tuple => {
    const row = arrayOf<Value>(lists.length);
    for (let place = 0; place < row.length; place++) row[place] = lists[place]![index]!;
    return new Tuple(row);
  };
  return new List(generated(count, rowAt, call));
}

function quantifier(name: string, test: (items: readonly Value[]) => boolean): Builtin {
  return builtin({
    name,
    parameters: [required("items", ITEMS)],
    run(call, items) {
      chargeSteps(call.budget, items.length);
      return test(items);
    },
  });
}

export const COLLECTION_BUILTINS: readonly Builtin[] = [
  extreme("min"),
  extreme("max"),
  quantifier("all", (items) => items.every(truth)),
  quantifier("any", (items) => items.some(truth)),
  builtin({
    name: "dict",
    parameters: [optional("pairs", ANY, NOTHING), keywords("entries")],
    run: (call, pairs, named) => fillDict(new Dict(call), pairs, named, call),
  }),
  builtin({
    name: "list",
    parameters: [optional("items", ITEMS, NOTHING)],
    run: (call, items) => new List(copyOf(items, call)),
  }),
  builtin({
    name: "tuple",
    parameters: [optional("items", ITEMS, NOTHING)],
    run: (call, items) => new Tuple(copyOf(items, call)),
  }),
  builtin({
    name: "set",
    parameters: [optional("items", ITEMS, NOTHING)],
    run: (call, items) => setOf(items, call),
  }),
  builtin({
    name: "len",
    parameters: [required("x", ANY)],
    shortcut: quickLength,
    run(_call, value) {
      const length = lengthOf(value);
      if (length !== undefined) return length;
      throw failure(
        `len() measures text and collections, but got ${described(value)}.`,
        hintForItems(value),
      );
    },
  }),
  builtin({
    name: "range",
    parameters: [required("start", BOUND), optional("stop", BOUND), optional("step", BOUND, 1)],
    shortcut: quickRange,
    run(call, first, second, step) {
      if (step === 0) throw failure("The step of range() cannot be 0.");
      chargeList(call.budget, 0);
      return second === undefined ? new Range(0, first, step) : new Range(first, second, step);
    },
  }),
  builtin({
    name: "reversed",
    parameters: [required("items", ITEMS)],
    run: (call, items) => new List(copyOf(items, call).reverse()),
  }),
  builtin({
    name: "sorted",
    parameters: [
      required("items", ITEMS),
      optional("key", FUNCTION),
      optional("reverse", BOOL, false),
    ],
    run(call, items, key, reverse) {
      return new List(sorted(copyOf(items, call), key, reverse ? -1 : 1, call));
    },
  }),
  builtin({
    name: "enumerate",
    parameters: [required("items", ITEMS), optional("start", ANY_INT, 0)],
    run(call, items, start) {
      chargeList(call.budget, 2, items.length);
      const pairAt = (index: number): Tuple => {
        return new Tuple([start === 0 ? index : binary("+", start, index, call), items[index]!]);
      };
      return new List(generated(items.length, pairAt, call));
    },
  }),
  builtin({
    name: "zip",
    parameters: [rest("lists", ANY)],
    run(call, collections) {
      const lists: (readonly Value[])[] = [];
      call.thread.held.push(lists);
      for (const collection of collections) lists.push(itemsOf(collection, call));
      const rows = zipped(lists, call);
      call.thread.held.pop();
      return rows;
    },
  }),
];
