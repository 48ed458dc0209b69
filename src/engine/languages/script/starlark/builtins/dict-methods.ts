import { byName, method, type MethodTable } from "../functions/builtin.js";
import { chargeList, chargeSteps } from "../values/costs.js";
import { missingKey } from "../operations/indexing.js";
import { ANY, DICT, keywords, optional, required } from "../functions/parameters.js";
import { brief } from "../values/repr.js";
import { itemsIn, itemsOf } from "../values/sequences.js";
import { Dict, type TableEntry } from "../values/tables.js";
import type { Call } from "../values/thread.js";
import type { NamedArguments } from "../values/callable.js";
import { failure, List, Tuple, type Value } from "../values/values.js";
import { quickGet } from "./shortcuts.js";

/** What `dict()` and `update()` both do with their arguments. */
export function fillDict(dict: Dict, pairs: Value, named: NamedArguments, call: Call): Dict {
  dict.beforeChange();
  return call.thread.holding(dict, () => {
    if (pairs instanceof Dict) dict.absorb(pairs, call);
    else for (const pair of itemsOf(pairs, call)) setPair(dict, pair, call);
    for (const [name, value] of named) dict.set(name, value, call);
    return dict;
  });
}

function setPair(dict: Dict, pair: Value, call: Call): void {
  const items = itemsIn(pair, call);
  if (items?.length !== 2) {
    throw failure(`A dict is made of (key, value) pairs, and ${brief(pair, call)} is not one.`);
  }
  dict.set(items[0]!, items[1]!, call);
}

function listOf(dict: Dict, itemFor: (entry: TableEntry) => Value, call: Call): List {
  chargeList(call.budget, dict.size);
  chargeSteps(call.budget, 10 + dict.size * 3);
  const items: Value[] = [];
  for (const entry of dict.entries()) items.push(itemFor(entry));
  return new List(items);
}

export const DICT_METHODS: MethodTable = byName([
  method(DICT, {
    name: "clear",
    parameters: [],
    run(_call, dict) {
      dict.clear();
      return null;
    },
  }),
  method(DICT, {
    name: "get",
    parameters: [required("key", ANY), optional("default", ANY, null)],
    shortcut: quickGet,
    run(call, dict, key, fallback) {
      const value = dict.get(key, call);
      return value === undefined ? fallback : value;
    },
  }),
  method(DICT, {
    name: "items",
    parameters: [],
    run(call, dict) {
      chargeList(call.budget, 2, dict.size);
      return listOf(dict, ({ key, value }) => new Tuple([key, value]), call);
    },
  }),
  method(DICT, {
    name: "keys",
    parameters: [],
    run: (call, dict) => listOf(dict, ({ key }) => key, call),
  }),
  method(DICT, {
    name: "pop",
    parameters: [required("key", ANY), optional("default", ANY)],
    run(call, dict, key, fallback) {
      const value = dict.delete(key, call);
      if (value !== undefined) return value;
      if (fallback === undefined) throw missingKey(key, call);
      return fallback;
    },
  }),
  method(DICT, {
    name: "popitem",
    parameters: [],
    run(call, dict) {
      const first = dict.deleteFirst(call);
      if (!first) throw failure("This dict is empty, so there is nothing to take from it.");
      chargeList(call.budget, 2);
      return new Tuple([first.key, first.value]);
    },
  }),
  method(DICT, {
    name: "setdefault",
    parameters: [required("key", ANY), optional("default", ANY, null)],
    run(call, dict, key, fallback) {
      const value = dict.get(key, call);
      if (value !== undefined) return value;
      dict.set(key, fallback, call);
      return fallback;
    },
  }),
  method(DICT, {
    name: "update",
    parameters: [optional("pairs", ANY, new Tuple([])), keywords("entries")],
    run(call, dict, pairs, named) {
      fillDict(dict, pairs, named, call);
      return null;
    },
  }),
  method(DICT, {
    name: "values",
    parameters: [],
    run: (call, dict) => listOf(dict, ({ value }) => value, call),
  }),
]);
