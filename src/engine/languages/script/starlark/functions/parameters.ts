import { isNumeric, type Numeric } from "../values/numbers.js";
import { hintForItems, itemsIn } from "../values/sequences.js";
import { Dict } from "../values/tables.js";
import type { Call } from "../values/thread.js";
import { Callable } from "../values/callable.js";
import { Float, isInt, type Int, type Value } from "../values/values.js";

/** What a parameter takes, and what the builtin's function then receives. */
export interface ParameterType<T> {
  /** For a refusal: "a whole number". */
  readonly description: string;
  /** `undefined` refuses the value in general words. Throw to refuse it in better ones. */
  accept(value: Value, call: Call): T | undefined;
  /** A sentence to add to those general words. */
  readonly adviceFor?: (value: Value) => string | undefined;
  /** Whether a call with too many values may have left out the brackets of a list. */
  readonly takesList?: boolean;
}

export interface Parameter<T = unknown> {
  /** A `rest` takes the remaining positional arguments, and `keywords` all the named ones. */
  readonly kind: "required" | "optional" | "rest" | "keywords";
  readonly name: string;
  readonly type: ParameterType<unknown>;
  readonly fallback?: Value | undefined;
  /** Never set. It tells the type checker what the builtin's function receives. */
  readonly receives?: readonly [T];
}

export function required<T>(name: string, type: ParameterType<T>): Parameter<T> {
  return { kind: "required", name, type, fallback: undefined };
}

/** Without a fallback, the function receives `undefined` when the argument is left out or None. */
export function optional<T>(name: string, type: ParameterType<T>): Parameter<T | undefined>;
export function optional<T>(name: string, type: ParameterType<T>, fallback: Value): Parameter<T>;
export function optional(name: string, type: ParameterType<unknown>, fallback?: Value): Parameter {
  return { kind: "optional", name, type, fallback };
}

/** Parameters after this one can only be given by name. */
export function rest<T>(name: string, type: ParameterType<T>): Parameter<T[]> {
  return { kind: "rest", name, type, fallback: undefined };
}

export function keywords(name: string): Parameter<ReadonlyMap<string, Value>> {
  return { kind: "keywords", name, type: ANY, fallback: undefined };
}

/** A type that takes the values that pass a test, as they are. */
export function typeWhere<T extends Value>(
  description: string,
  test: (value: Value) => value is T,
): ParameterType<T> {
  return { description, accept: (value) => (test(value) ? value : undefined) };
}

export const ANY: ParameterType<Value> = {
  description: "a value",
  accept: (value) => value,
};

function adviceForWhole(value: Value): string | undefined {
  if (!(value instanceof Float)) return undefined;
  return "To divide and keep a whole number, use // in place of /.";
}

/** The integers that a JavaScript number holds exactly, and that pass a test. */
export function intWhere(
  description: string,
  test: (value: number) => boolean,
): ParameterType<number> {
  return {
    description,
    accept: (value) => (typeof value === "number" && test(value) ? value : undefined),
    adviceFor: adviceForWhole,
  };
}

export const INT: ParameterType<number> = intWhere("a whole number", () => true);

export const ANY_INT: ParameterType<Int> = {
  ...typeWhere("a whole number", isInt),
  adviceFor: adviceForWhole,
};

export const NUMBER: ParameterType<Numeric> = typeWhere("a number", isNumeric);

export const BOOL: ParameterType<boolean> = typeWhere("True or False", (value) => {
  return typeof value === "boolean";
});

export const STRING: ParameterType<string> = typeWhere("text in quotes", (value) => {
  return typeof value === "string";
});

export const DICT: ParameterType<Dict> = typeWhere("a dict", (value) => {
  return value instanceof Dict;
});

export const FUNCTION: ParameterType<Callable> = typeWhere("a function", (value) => {
  return value instanceof Callable;
});

/** A list, a tuple, a range or any other collection. Copy the array before keeping it. */
export const ITEMS: ParameterType<readonly Value[]> = {
  description: "a list",
  accept: itemsIn,
  adviceFor: hintForItems,
  takesList: true,
};
