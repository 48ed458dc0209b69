import { arrayOf } from "../../../../../common/arrays.js";
import { LimitError } from "../../../../../common/errors.js";
import { counted, grouped } from "../../../../../common/wording.js";
import { atMost, givenTwice, unknownParameter } from "./builtin.js";
import { chargeList, chargeSteps, listBytes, SCRIPT } from "../values/costs.js";
import { Dict } from "../values/tables.js";
import type { Call, Root } from "../values/thread.js";
import { Callable, type NamedArguments } from "../values/callable.js";
import { failure, Measured, Tuple, type Value } from "../values/values.js";

/** The local names of one call. An empty slot is a name that has no value yet. */
export class Frame extends Measured {
  declare readonly slots: (Value | undefined)[];
  /** The frame in which the running function was defined. */
  declare readonly outer: Frame | undefined;

  constructor(size: number, outer: Frame | undefined) {
    super();
    this.slots = arrayOf(size);
    this.outer = outer;
  }

  bytes(): number {
    return listBytes(this.slots.length);
  }

  override contents(): readonly Root[] {
    return [this.slots, this.outer];
  }
}

export const BREAK: unique symbol = Symbol("break");
export const CONTINUE: unique symbol = Symbol("continue");

/** How a statement ended: `undefined` to go on to the next, or else a jump or a returned value. */
export type Signal = undefined | typeof BREAK | typeof CONTINUE | Value;
export type Execute = (frame: Frame) => Signal;
export type Evaluate = (frame: Frame) => Value;

/** Given the frame in which a function was defined. */
export type Capture = (outer: Frame) => Value | undefined;

/** What all the functions made by one `def` or lambda share. Parameters take the first slots. */
export interface Code {
  readonly name: string;
  /** Its node in the tree, which stays the same however often that is compiled. */
  readonly source: object;
  /** Each reads a name that it, or a function inside it, takes from outside. */
  readonly captures: readonly Capture[];
  /** The indexes that it reads of each slot, or null where it uses the whole value. */
  readonly slotsRead: ReadonlyMap<number, readonly number[] | null>;
  /** The slot of each parameter that can be given by name. */
  readonly slots: ReadonlyMap<string, number>;
  /** How many of those can be given by position. */
  readonly positional: number;
  readonly restSlot: number | undefined;
  readonly keywordsSlot: number | undefined;
  readonly frameSize: number;
  readonly units: number;
  readonly body: Execute;
}

export class ScriptFunction extends Callable {
  private readonly code: Code;
  /** By slot, with one place for each parameter. */
  private readonly defaults: readonly (Value | undefined)[];
  private readonly outer: Frame;

  constructor(code: Code, defaults: readonly (Value | undefined)[], outer: Frame) {
    super();
    this.code = code;
    this.defaults = defaults;
    this.outer = outer;
  }

  get name(): string {
    return this.code.name;
  }

  bytes(): number {
    return listBytes(this.defaults.length);
  }

  override contents(): readonly Root[] {
    return [this.defaults, this.outer];
  }

  get source(): object {
    return this.code.source;
  }

  override ignores(position: number): boolean {
    return position < this.code.positional && !this.code.slotsRead.has(position);
  }

  override indexesRead(position: number): readonly number[] | undefined {
    const { positional, slotsRead } = this.code;
    return position < positional ? (slotsRead.get(position) ?? undefined) : undefined;
  }

  /** The values that a call can reach apart from its arguments. No call can set their names. */
  environment(): (Value | undefined)[] {
    return [...this.defaults, ...this.code.captures.map((read) => read(this.outer))];
  }

  override repr(): string {
    return `<function ${this.name}>`;
  }

  call(call: Call, args: readonly Value[], named?: NamedArguments): Value {
    const { code } = this;
    const { thread, budget } = call;
    budget.spend(code.units, SCRIPT);
    if (thread.depth >= budget.limits.callDepth) throw this.tooDeep(budget.limits.callDepth);

    const frame = new Frame(code.frameSize, this.outer);
    const given = Math.min(args.length, code.positional);
    for (let slot = 0; slot < given; slot++) frame.slots[slot] = args[slot];
    thread.held.push(frame);
    if (named || given !== args.length || given !== this.defaults.length) {
      this.bindOthers(frame.slots, call, args, named);
    }
    thread.depth++;
    const result = code.body(frame);
    thread.depth--;
    thread.held.pop();
    return result === undefined || typeof result === "symbol" ? null : result;
  }

  private bindOthers(
    values: (Value | undefined)[],
    call: Call,
    args: readonly Value[],
    named: NamedArguments | undefined,
  ): void {
    const { name, slots, positional, restSlot, keywordsSlot } = this.code;
    chargeSteps(call.budget, 4 + slots.size + 20 * (named?.size ?? 0));
    if (restSlot !== undefined) {
      chargeList(call.budget, args.length);
      values[restSlot] = new Tuple(args.slice(positional));
    } else if (args.length > positional) {
      throw failure(`${name}() takes ${atMost(positional)}, but got ${args.length}.`);
    }
    const others = keywordsSlot === undefined ? undefined : (values[keywordsSlot] = new Dict(call));
    for (const [key, value] of named ?? []) {
      const slot = slots.get(key);
      if (slot !== undefined && values[slot] !== undefined) throw givenTwice(name, key);
      if (slot !== undefined) values[slot] = value;
      else if (others) others.set(key, value, call);
      else throw unknownParameter(name, key, [...slots.keys()], call);
    }
    for (const [key, slot] of slots) {
      if (values[slot] === undefined) values[slot] = this.defaults[slot];
      if (values[slot] !== undefined) continue;
      const count = counted(args.length + (named?.size ?? 0), "value");
      throw failure(`${name}() is missing its ${key}: it got ${count}.`);
    }
  }

  private tooDeep(limit: number): LimitError {
    return new LimitError(
      "callDepth",
      `Functions are calling one another more than ${grouped(limit)} deep, which is the limit.`,
      `Check that ${this.name}() stops calling itself, or use a for loop.`,
    );
  }
}
