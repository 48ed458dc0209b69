// What a batch knows about Starlark's own functions and methods. A host's builtin of the same name
// extends one of them, and so does the same on integers. A method's name has a dot before it.
import type { NamedArguments } from "../values/callable.js";
import { isSequence } from "../values/sequences.js";
import { Dict } from "../values/tables.js";
import { List, type Value } from "../values/values.js";
import { ascending, counted, countEqual, extreme, total } from "./arithmetic.js";
import { isIntegers } from "./column.js";
import type { Pass } from "./pass.js";

/** Gets a method's own value first. It returns undefined unless the call is one on integers. */
type ColumnBuiltin = (
  pass: Pass,
  args: readonly Value[],
  named: NamedArguments | undefined,
) => Value | undefined;

/** Sorting more items than this by insertion would cost more than it saves. */
const MOST_SORTED = 32;

function onlySequenceIn(args: readonly Value[]): readonly Value[] | undefined {
  return args.length === 1 && isSequence(args[0]!) ? args[0].items : undefined;
}

function extremeOf(isHigher: boolean): ColumnBuiltin {
  return (pass, args, named) => {
    const items = args.length > 1 ? args : onlySequenceIn(args);
    const hasOptions = named && named.size > Number(named.has("default"));
    if (hasOptions || !items?.length || !items.every(isIntegers)) return undefined;
    return items.reduce((best, item) => extreme(pass, best, item, isHigher));
  };
}

const sum: ColumnBuiltin = (pass, args, named) => {
  const items = named ? undefined : onlySequenceIn(args);
  return items && total(pass, items);
};

const int: ColumnBuiltin = (_pass, args, named) =>
  named || args.length !== 1 ? undefined : counted(args[0]!);

const count: ColumnBuiltin = (pass, args, named) => {
  if (named || args.length !== 2 || !isSequence(args[0]!)) return undefined;
  return countEqual(pass, args[0].items, args[1]!);
};

const sorted: ColumnBuiltin = (pass, args, named) => {
  const items = onlySequenceIn(args);
  const reverse = named?.size === 1 ? named.get("reverse") : named ? undefined : false;
  if (!items || items.length > MOST_SORTED || typeof reverse !== "boolean") return undefined;
  if (!items.every(isIntegers)) return undefined;
  const inOrder = ascending(pass, items);
  return new List(reverse ? inOrder.reverse() : inOrder);
};

export const COLUMN_BUILTINS: ReadonlyMap<string, ColumnBuiltin> = new Map([
  ["min", extremeOf(false)],
  ["max", extremeOf(true)],
  ["sum", sum],
  ["int", int],
  [".count", count],
  ["sorted", sorted],
]);

/**
 * Functions, and methods of lists and tuples, that only move, compare or test the items of the
 * sequence that they are given first. They work on a sequence of columns as it is.
 */
const FOR_ANY_ITEMS: ReadonlySet<string> = new Set([
  "len",
  "list",
  "tuple",
  "reversed",
  "enumerate",
  "zip",
  "any",
  "all",
  "sorted",
  ".append",
  ".extend",
  ".insert",
  ".pop",
  ".remove",
  ".clear",
  ".index",
  ".count",
]);

/** With a `key`, these too only compare. Without one, a host's may treat some items apart. */
const FOR_ANY_KEYS: ReadonlySet<string> = new Set(["min", "max"]);

/** These look at no key of a dict, and so work whatever its values are. */
const FOR_ANY_VALUES: ReadonlySet<string> = new Set(["len", ".keys", ".values", ".items"]);

/** Whether the usual code of a builtin is right for columns inside its first argument. */
export function takesColumns(
  name: string,
  first: Value | undefined,
  named: NamedArguments | undefined,
): boolean {
  if (first instanceof Dict) return FOR_ANY_VALUES.has(name);
  if (first === undefined || !isSequence(first)) return false;
  return FOR_ANY_ITEMS.has(name) || (FOR_ANY_KEYS.has(name) && named?.has("key") === true);
}

/** The methods of lists, dicts and sets that are known to change nothing. */
export const READING_METHODS: ReadonlySet<string> = new Set([
  ".get",
  ".index",
  ".count",
  ".keys",
  ".values",
  ".items",
]);
