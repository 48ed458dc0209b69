// The values of a script. None, booleans, integers and strings are JavaScript's own. All others
// extend ObjectValue, whose optional methods are the abilities that a type may have.
//
// The rest of this folder holds the larger types (tables.ts, callable.ts), what every value supports
// (hash.ts, repr.ts), and the two things that any operation on one needs: the thread that it runs
// in, and its cost. Values and the thread name each other's types, as the thread counts live values.
import { DiceError } from "../../../../../common/errors.js";
import type {
  BinaryOperator,
  ComparisonOperator,
  UnaryOperator,
} from "../../../../../grammar/script/tree.js";
import type { Fraction } from "../../../../odds/numbers/fraction.js";
import type { Method } from "./callable.js";
import { integerBytes, listBytes } from "./costs.js";
import type { Call, Root } from "./thread.js";

/** A `number` while it is a safe integer (never -0), and a `bigint` only beyond. */
export type Int = number | bigint;

/** `null` is None. */
export type Value = null | boolean | Int | string | ObjectValue;

/** Which operand a value is. */
export type Side = "left" | "right";

/**
 * Whatever takes memory and can keep other values alive. It must have no fields: V8 sets a field
 * that many subclasses share by a slow path, which would halve the interpreter's speed.
 * The subclasses that are made most often `declare` their fields, so that each is set only once.
 */
export abstract class Measured {
  /** Its own size, without that of its `contents`. */
  abstract bytes(): number;

  contents?(): Iterable<Root>;
}

/**
 * Any value but a primitive. A host adds a type by extending this with the abilities that it has.
 * An operator returns `undefined` to decline, and the other operand is then asked.
 */
export abstract class ObjectValue extends Measured {
  /** What `type()` returns. */
  abstract get typeName(): string;

  /** How a message speaks of it: "a list". */
  get description(): string {
    return `a ${this.typeName}`;
  }

  /** Defaults to the type's name in angle brackets. */
  repr?(call: Call): string;
  /** Defaults to true. May refuse. */
  truth?(): boolean;
  unary?(operator: UnaryOperator, call: Call): Value | undefined;
  binary?(operator: BinaryOperator, other: Value, side: Side, call: Call): Value | undefined;
  /**
   * This value is always on the left: `3 < x` arrives as `x > 3`. The result need not be a bool.
   * If both operands decline, `==` compares their hash keys, or else their identity.
   */
  compare?(operator: ComparisonOperator, other: Value, call: Call): Value | undefined;
  /** `item in this`. */
  includes?(item: Value): boolean | undefined;
  /** `this in collection`, where that is other than a bool. It is asked before the collection is. */
  among?(operator: "in" | "not in", collection: Value, call: Call): Value | undefined;
  /** Equal for equal values of this type. Without it, the value cannot be a dict's key. */
  hashKey?(): string;
  /**
   * Parts that settle all that a script can tell about an unchanging value, and that keep nothing
   * large alive unless the host measures it. Without them, no call that uses it is remembered.
   */
  fingerprint?(): readonly unknown[] | undefined;
  methods?(): ReadonlyMap<string, Method>;
  /** A sentence on what to use in place of a method that it lacks. */
  hintForMethod?(name: string): string | undefined;
  /** A sentence on what to do in place of using it as a collection. */
  hintForItems?(): string;
}

/** What a host knows about a float, which follows it through arithmetic. */
export interface Annotation {
  /** How a message speaks of the float: "a chance". */
  readonly description?: string | undefined;
  /** The annotation of a result. `other` is that of the other operand, if any. */
  merge(other: Annotation | undefined, operator: BinaryOperator, call: Call): Annotation;
  /** Called before the float serves as a condition, to refuse that. */
  checkCondition?(): void;
}

export class Float extends ObjectValue {
  /** Not always in lowest terms. */
  readonly exact: Fraction;
  readonly annotation: Annotation | undefined;

  constructor(exact: Fraction, annotation?: Annotation) {
    super();
    this.exact = exact;
    this.annotation = annotation;
  }

  get typeName(): string {
    return "float";
  }

  override get description(): string {
    return this.annotation?.description ?? "a decimal number";
  }

  bytes(): number {
    return 96 + integerBytes(this.exact.numerator) + integerBytes(this.exact.denominator);
  }

  override fingerprint(): readonly unknown[] | undefined {
    return this.annotation ? undefined : [this.exact.numerator, this.exact.denominator];
  }

  override truth(): boolean {
    this.annotation?.checkCondition?.();
    return !this.exact.isZero();
  }
}

export class Tuple extends ObjectValue {
  declare readonly items: readonly Value[];

  constructor(items: readonly Value[]) {
    super();
    this.items = items;
  }

  get typeName(): string {
    return "tuple";
  }

  bytes(): number {
    return listBytes(this.items.length);
  }

  override contents(): readonly Value[] {
    return this.items;
  }

  override truth(): boolean {
    return this.items.length > 0;
  }
}

/** A collection that can change, except while a loop runs over it. */
export abstract class Mutable extends ObjectValue {
  declare loops: number;
  /** Set once a function's fingerprint has taken this in, which a change would make untrue. */
  declare watcher: { beforeEffect(): void } | undefined;

  constructor() {
    super();
    this.loops = 0;
    this.watcher = undefined;
  }

  abstract get size(): number;

  override truth(): boolean {
    return this.size > 0;
  }

  beforeChange(): void {
    this.watcher?.beforeEffect();
    if (this.loops === 0) return;
    throw failure(
      `This ${this.typeName} cannot change while a loop is going through it.`,
      "Loop over a copy, such as list(x), or build a new one.",
    );
  }
}

export class List extends Mutable {
  declare readonly items: Value[];

  constructor(items: Value[]) {
    super();
    this.items = items;
  }

  get typeName(): string {
    return "list";
  }

  get size(): number {
    return this.items.length;
  }

  bytes(): number {
    return listBytes(this.items.length);
  }

  override contents(): readonly Value[] {
    return this.items;
  }
}

/** What `range()` returns. */
export class Range extends ObjectValue {
  readonly start: number;
  readonly stop: number;
  readonly step: number;
  readonly size: number;

  constructor(start: number, stop: number, step: number) {
    super();
    this.start = start;
    this.stop = stop;
    this.step = step;
    this.size = Math.max(0, Math.ceil((stop - start) / step));
  }

  get typeName(): string {
    return "range";
  }

  bytes(): number {
    return 64;
  }

  override fingerprint(): readonly unknown[] {
    return [this.start, this.stop, this.step];
  }

  at(index: number): number {
    return this.start + index * this.step;
  }

  override truth(): boolean {
    return this.size > 0;
  }
}

/** A refusal of a running script. The interpreter gives it its place. */
export function failure(problem: string, advice?: string, mends?: readonly string[]): DiceError {
  return new DiceError("evaluation", problem, { advice, mends });
}

export function isInt(value: Value): value is Int {
  return typeof value === "number" || typeof value === "bigint";
}

export function toInt(value: bigint): Int {
  return value >= Number.MIN_SAFE_INTEGER && value <= Number.MAX_SAFE_INTEGER
    ? Number(value)
    : value;
}

export function typeName(value: Value): string {
  if (value instanceof ObjectValue) return value.typeName;
  if (value === null) return "NoneType";
  if (isInt(value)) return "int";
  return typeof value === "boolean" ? "bool" : "string";
}

/** How a message speaks of a value's kind: "a whole number". */
export function described(value: Value): string {
  if (value instanceof ObjectValue) return value.description;
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  return isInt(value) ? "a whole number" : "text";
}

export function truth(value: Value): boolean {
  if (typeof value === "boolean") return value;
  return value instanceof ObjectValue ? (value.truth?.() ?? true) : Boolean(value);
}
