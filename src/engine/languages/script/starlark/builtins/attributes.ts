import { listed } from "../../../../../common/wording.js";
import { nearest } from "../../../../../common/spelling.js";
import { replaced, type Span } from "../../../../../grammar/input/source.js";
import { DICT_METHODS } from "./dict-methods.js";
import { LIST_METHODS, TUPLE_METHODS } from "./list-methods.js";
import { SET_METHODS } from "./set-methods.js";
import { BYTES_METHODS, STRING_METHODS } from "./string-methods.js";
import { Bytes } from "../values/bytes.js";
import { isSequence } from "../values/sequences.js";
import { Dict, SetValue } from "../values/tables.js";
import type { Call } from "../values/thread.js";
import { Callable, type Method, type NamedArguments } from "../values/callable.js";
import {
  described,
  failure,
  List,
  ObjectValue,
  Tuple,
  typeName,
  type Value,
} from "../values/values.js";

const NO_METHODS = new Map<string, Method>();
const LIST_HABITS = new Map([
  ["sort", "Write items = sorted(items)."],
  ["reverse", "Write items = reversed(items)."],
  ["copy", "Write list(items)."],
  ["length", "Write len(items)."],
  ["sum", "Write sum(items)."],
]);

export function methodsOf(value: Value): ReadonlyMap<string, Method> {
  if (value instanceof List) return LIST_METHODS;
  if (value instanceof Tuple) return TUPLE_METHODS;
  if (value instanceof Dict) return DICT_METHODS;
  if (typeof value === "string") return STRING_METHODS;
  if (value instanceof SetValue) return SET_METHODS;
  if (value instanceof Bytes) return BYTES_METHODS;
  return (value instanceof ObjectValue ? value.methods?.() : undefined) ?? NO_METHODS;
}

/** `span` is that of the name, if it is written in the script. */
export function noSuchMethod(value: Value, name: string, span?: Span): Error {
  const shown = name.slice(0, 40);
  const names = [...methodsOf(value).keys()].sort();
  const meant = nearest(shown, names);
  const others = names.length > 0 ? `It has ${listed(names, "and")}.` : undefined;
  const hint = hintFor(value, name);
  return failure(
    `This is ${described(value)}, which has no .${shown}.`,
    hint ?? (meant ? `Did you mean .${meant}()?` : others),
    span && meant && !hint ? [replaced(span, meant)] : [],
  );
}

function hintFor(value: Value, name: string): string | undefined {
  if (isSequence(value)) {
    const [first = null] = value.items;
    const belongsToItems =
      first instanceof ObjectValue && first.binary && methodsOf(first).has(name);
    return (
      LIST_HABITS.get(name) ??
      (belongsToItems ? `Add its items up first: sum(items).${name}(…).` : undefined)
    );
  }
  return value instanceof ObjectValue ? value.hintForMethod?.(name) : undefined;
}

/** `value.name`, when it is not called at once. */
export class BoundMethod extends Callable {
  private readonly self: Value;
  private readonly method: Method;

  constructor(self: Value, method: Method, call: Call) {
    super();
    this.self = self;
    this.method = method;
    call.budget.allocate(this.bytes(), "Keeping this method");
  }

  get name(): string {
    return this.method.name;
  }

  override get description(): string {
    return `the method .${this.name} (add brackets to use it: .${this.method.signature})`;
  }

  bytes(): number {
    return 128;
  }

  override contents(): readonly Value[] {
    return [this.self];
  }

  override repr(): string {
    return `<built-in method ${this.name} of ${typeName(this.self)} value>`;
  }

  call(call: Call, args: readonly Value[], named?: NamedArguments): Value {
    return this.method.callOn(this.self, call, args, named);
  }
}
