import type { Call } from "./thread.js";
import { ObjectValue, type Value } from "./values.js";

export type NamedArguments = ReadonlyMap<string, Value>;

/**
 * A builtin's quick way for its most common calls, which skips binding the arguments. It gets up to
 * three plain values, a method's own value first. It returns `undefined` to leave the call to the
 * builtin, and otherwise exactly what that would have returned.
 */
export type Shortcut = (
  call: Call,
  first: Value,
  second?: Value,
  third?: Value,
) => Value | undefined;

/** What `value.name` finds. functions/builtin.ts makes these from declarations. */
export interface Method {
  readonly name: string;
  /** How it is called: "split(sep=None)". */
  readonly signature: string;
  readonly shortcut: Shortcut | undefined;
  callOn(self: Value, call: Call, args: readonly Value[], named?: NamedArguments): Value;
}

export abstract class Callable extends ObjectValue {
  private static made = 0;
  private readonly identity = Callable.made++;

  abstract get name(): string;

  get typeName(): string {
    return "function";
  }

  override hashKey(): string {
    return String(this.identity);
  }

  /** Whether it is sure never to look at the argument at this position. */
  ignores(_position: number): boolean {
    return false;
  }

  /** The indexes, if all that it does with the argument at this position is to read those items. */
  indexesRead(_position: number): readonly number[] | undefined {
    return undefined;
  }

  /** `args` is neither changed nor kept, so a caller may refill one array for many calls. */
  abstract call(call: Call, args: readonly Value[], named?: NamedArguments): Value;
}
