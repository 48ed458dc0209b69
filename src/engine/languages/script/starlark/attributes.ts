import { listed } from "../../../../common/wording.js";
import { nearest } from "../../../../common/spelling.js";
import type { Builtin, MethodTable } from "./builtin.js";
import { DICT_METHODS } from "./builtins/dict-methods.js";
import { LIST_METHODS, TUPLE_METHODS } from "./builtins/list-methods.js";
import { SET_METHODS } from "./builtins/set-methods.js";
import { BYTES_METHODS, STRING_METHODS } from "./builtins/string-methods.js";
import { Bytes } from "./bytes.js";
import { isSequence } from "./sequences.js";
import { Dict, SetValue } from "./tables.js";
import type { Call } from "./thread.js";
import {
  Callable,
  described,
  failure,
  List,
  ObjectValue,
  Tuple,
  typeName,
  type NamedArguments,
  type Value,
} from "./values.js";

const NO_METHODS: MethodTable = new Map();
const LIST_HABITS = new Map([
  ["sort", "Write items = sorted(items)."],
  ["reverse", "Write items = reversed(items)."],
  ["copy", "Write list(items)."],
  ["length", "Write len(items)."],
  ["sum", "Write sum(items)."],
]);

export function methodsOf(value: Value): MethodTable {
  if (value instanceof List) return LIST_METHODS;
  if (value instanceof Tuple) return TUPLE_METHODS;
  if (value instanceof Dict) return DICT_METHODS;
  if (typeof value === "string") return STRING_METHODS;
  if (value instanceof SetValue) return SET_METHODS;
  if (value instanceof Bytes) return BYTES_METHODS;
  return (value instanceof ObjectValue ? value.methods?.() : undefined) ?? NO_METHODS;
}

export function noSuchMethod(value: Value, name: string): Error {
  const shown = name.slice(0, 40);
  const names = [...methodsOf(value).keys()].sort();
  const meant = nearest(shown, names);
  const others = names.length > 0 ? `It has ${listed(names, "and")}.` : undefined;
  return failure(
    `This is ${described(value)}, which has no .${shown}.`,
    hintFor(value, name) ?? (meant ? `Did you mean .${meant}()?` : others),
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
  private readonly method: Builtin;

  constructor(self: Value, method: Builtin, call: Call) {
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
