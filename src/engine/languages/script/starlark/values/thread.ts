import type { HostLiteral } from "../../../../../grammar/script/tree.js";
import type { Span } from "../../../../../grammar/input/source.js";
import type { Budget } from "../../../../../common/budget.js";
import { DiceError } from "../../../../../common/errors.js";
import type { Method, NamedArguments } from "./callable.js";
import { integerBytes, textBytes } from "./costs.js";
import { Measured, type ObjectValue, type Value } from "./values.js";

/** What the interpreter asks of the program that embeds it. */
export interface Host {
  /** Names that every script has. They hide universal names such as `max`. */
  readonly predeclared: ReadonlyMap<string, Value>;
  /** The value of a literal that the grammar has and Starlark lacks. */
  literal(call: Call, node: HostLiteral): Value;
  /** `3..7`, with `undefined` for an open end. */
  range(call: Call, low: Value | undefined, high: Value | undefined): Value;
  /** A sentence on what to use in place of a name that does not exist. */
  hintForName(name: string, known: readonly string[]): string | undefined;
  print(call: Call, line: string): void;
  /** Tells the script's author of something that runs, but may not be meant. */
  warn(call: Call, text: string): void;
  /** Told of the value of an expression that stands alone, when nothing will use it. */
  discarded(call: Call, value: ObjectValue): void;
}

/** The place in a script that calls a builtin or applies an operator. */
export interface Call {
  readonly thread: Thread;
  readonly budget: Budget;
  readonly span: Span;
  /** The value of each argument, in written order. Empty where `*` or `**` supplies some. */
  readonly argumentSpans: readonly Span[];
}

export function warn(call: Call, text: string): void {
  call.thread.host.warn(call, text);
}

/** An operator at one place in a script. */
export interface Operator<Name> {
  readonly operator: Name;
  readonly call: Call;
  /** Whether it is one such as `+=`, which changes a list where it stands. */
  readonly changesLeft: boolean;
  readonly general: (operator: Name, left: Value, right: Value, call: Call) => Value;
}

/** Takes over the steps that may meet a column, while a batch runs many calls at once (batch/). */
export interface Lockstep {
  operate<Name extends string>(operator: Operator<Name>, left: Value, right: Value): Value;
  /** Calls `target`, or else its `method`. */
  invoke(
    target: Value,
    method: Method | undefined,
    args: readonly Value[],
    named: NamedArguments | undefined,
    call: Call,
  ): Value;
  setItem(subject: Value, index: Value, value: Value, call: Call): void;
  /**
   * Runs what a condition leads to: perhaps both ways, each for some of the calls.
   * @param site Stands for this place in the script.
   * @param slots The names of the running function, which `run` may set.
   */
  either<Result extends Value | symbol | undefined>(
    site: object,
    condition: Value,
    slots: (Value | undefined)[],
    run: (holds: boolean) => Result,
  ): Result | Value;
  /** As `sum` adds an item to a total so far. */
  added(total: Value, item: Value): Value;
  /** The value in all the calls that go on. Calls with another value are made later. */
  settled(value: Value): Value;
  /** The value in one of the calls. Those in which it has another type are made later. */
  settledType(value: Value): Value;
}

/** Ends an attempt under `tryWithoutEffects`. */
export const ABANDONED = new Error("This attempt is given up.");

/** Something that the census starts from. An array may go on being filled. */
export type Root = Value | Measured | undefined | readonly Root[];

/** What the census itself needs for each object. */
const COUNTING_BYTES = 64;
const NEARLY_FULL = 0.9;

/** The state of one evaluation. It tells the budget how much memory is alive. */
export class Thread {
  readonly host: Host;
  readonly budget: Budget;
  /** Script functions now running. */
  depth = 0;
  /**
   * Counts what a call can do besides returning a value: changes to watched collections, and
   * whatever the host adds. A call that leaves it as it was can be remembered (fingerprint.ts).
   */
  effects = 0;
  lockstep: Lockstep | undefined = undefined;
  /** A stack of running frames, and of values that only an unfinished expression holds. */
  readonly held: Root[] = [];
  private readonly retained: Root[] = [];
  private areEffectsForbidden = false;

  constructor(host: Host, budget: Budget) {
    this.host = host;
    this.budget = budget;
    budget.census = () => this.liveBytes();
  }

  /** The host, for a builtin that needs its state. */
  hostAs<T extends Host>(type: abstract new (...args: never[]) => T): T {
    if (this.host instanceof type) return this.host;
    throw new TypeError(`This builtin needs a ${type.name} as its host.`);
  }

  /** The value itself, or in a batch the one that the calls which go on agree about. */
  settled(value: Value): Value {
    return this.lockstep ? this.lockstep.settled(value) : value;
  }

  /** Call this before the effect is had, since it may be forbidden. */
  beforeEffect(): void {
    if (this.areEffectsForbidden) throw ABANDONED;
    this.effects++;
  }

  /**
   * Runs work that must leave no trace, and holds `root` meanwhile. False if it was about to have
   * an effect, failed or gave up. Doing the work in the plain way will then show what happened.
   */
  tryWithoutEffects(root: Root, work: () => void): boolean {
    const { areEffectsForbidden } = this;
    this.areEffectsForbidden = true;
    try {
      this.holding(root, work);
      return true;
    } catch (error) {
      // A batch needs more of the stack than a plain call, and so may overflow it alone.
      if (error === ABANDONED || error instanceof DiceError || error instanceof RangeError)
        return false;
      throw error;
    } finally {
      this.areEffectsForbidden = areEffectsForbidden;
    }
  }

  /** Counts something as alive until the evaluation ends. */
  retain(root: Root): void {
    this.retained.push(root);
  }

  /** Counts something as alive while `work` runs. The script may go on if `work` throws. */
  holding<T>(root: Root, work: () => T): T {
    const { depth } = this;
    const height = this.held.push(root) - 1;
    try {
      return work();
    } finally {
      // Setting the length takes ten times as long.
      while (this.held.length > height) this.held.pop();
      this.depth = depth;
    }
  }

  /** Strings and integers have no identity, so each reference to one counts in full. */
  private liveBytes(): number {
    const counted = new Set<Measured>();
    const pending: Iterable<Root>[] = [this.held, this.retained];
    let bytes = 0;
    for (let group = pending.pop(); group; group = pending.pop()) {
      let units = 8;
      for (const root of group) {
        units++;
        if (typeof root === "string") bytes += textBytes(root.length);
        else if (typeof root === "bigint") bytes += integerBytes(root);
        else if (typeof root !== "object" || root === null) continue;
        else if (!(root instanceof Measured)) {
          bytes += root.length * 8;
          pending.push(root);
        } else if (!counted.has(root)) {
          counted.add(root);
          units += 30;
          bytes += root.bytes() + COUNTING_BYTES;
          if (root.contents) pending.push(root.contents());
        }
      }
      this.budget.spend(units, "Keeping this much data");
    }
    // Nearly full counts as full, or a growing script would spend all its time in censuses.
    const limit = this.budget.limits.memoryBytes;
    return bytes > limit * NEARLY_FULL ? Math.max(bytes, limit) : bytes;
  }
}
