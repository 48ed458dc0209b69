import type { ComparisonOperator, UnaryOperator } from "../../../../../grammar/script/tree.js";
import { compare } from "../operations/compare.js";
import { unary } from "../operations/operators.js";
import { ABANDONED, type Call } from "../values/thread.js";
import { ObjectValue, truth, type Value } from "../values/values.js";
import {
  ABOVE,
  addPassed,
  addScaled,
  BELOW,
  SCRATCH,
  EMPTY_SLOT,
  LEVEL,
  numberKeys,
  type Lanes,
  type Start,
} from "./kernels.js";
import type { Pass } from "./pass.js";

export const BOOLS: readonly Value[] = [false, true];

/** Small enough that the sum or the difference of two fits a cell. */
export const LARGEST_CELL = 2 ** 30 - 1;

/**
 * A value that differs from lane to lane. Its cells are integers, or else positions in `table`,
 * whose values are all different and never change.
 *
 * Comparing it and testing it are exact, and may defer some lanes. Code that tries anything else
 * finds no ability, and asks for its type or its methods, which abandons the batch.
 */
export class Column extends ObjectValue {
  declare readonly pass: Pass;
  declare readonly start: Start;
  /** No cell lies outside these two. */
  declare readonly low: number;
  declare readonly high: number;
  declare readonly table: readonly Value[] | undefined;

  constructor(pass: Pass, start: Start, low: number, high: number, table?: readonly Value[]) {
    super();
    this.pass = pass;
    this.start = start;
    this.low = low;
    this.high = high;
    this.table = table;
  }

  get typeName(): string {
    throw ABANDONED;
  }

  override methods(): never {
    throw ABANDONED;
  }

  bytes(): number {
    return 64;
  }

  override contents(): readonly Value[] {
    return this.table ?? [];
  }

  valueIn(lane: number): Value {
    const cell = SCRATCH[this.start + lane]!;
    return this.table ? this.table[cell]! : cell;
  }

  /** Its value in the first lane that is still running. */
  sample(): Value {
    return this.valueIn(this.pass.lanes[0]!);
  }

  /** Its one value, once the lanes with any other are deferred. */
  settled(): Value {
    const { numbers, firstLanes } = numberDistinct([this]);
    if (firstLanes.length > 1) this.pass.split(numbers, firstLanes.length);
    return this.sample();
  }

  override truth(): boolean {
    if (!this.table) return truth(compareCells(this.pass, this, TESTS["!="], 0));
    if (this.table !== BOOLS) return truth(this.settled());
    this.pass.split(this.start, 2);
    return this.sample() === true;
  }

  override compare(operator: ComparisonOperator, other: Value, call: Call): Value {
    return (
      compareQuickly(this.pass, operator, this, other) ??
      compare(operator, this.settled(), other, call)
    );
  }

  override unary(operator: UnaryOperator, call: Call): Value {
    const { pass, start, low, high } = this;
    if (this.table || operator !== "-") return unary(operator, this.settled(), call);
    const out = pass.newColumn();
    addScaled(pass.lanes, out, start, -1, pass.constant(0));
    return new Column(pass, out, 0 - high, 0 - low);
  }
}

/** What the kernels can work on: a column's cells, or one small integer for all lanes. */
export type Cells = Column | number;

export function isIntegers(value: Value): value is Cells {
  if (typeof value === "number") return Math.abs(value) <= LARGEST_CELL;
  return value instanceof Column && value.table === undefined;
}

export function startOf(pass: Pass, value: Cells): Start {
  return typeof value === "number" ? pass.constant(value) : value.start;
}

export function lowOf(value: Cells): number {
  return typeof value === "number" ? value : value.low;
}

export function highOf(value: Cells): number {
  return typeof value === "number" ? value : value.high;
}

export const TESTS: Readonly<Record<ComparisonOperator, number>> = {
  "==": LEVEL,
  "!=": BELOW | ABOVE,
  "<": BELOW,
  "<=": BELOW | LEVEL,
  ">": ABOVE,
  ">=": ABOVE | LEVEL,
};

/** Undefined unless both are integers, or it asks whether two names are the same. */
export function compareQuickly(
  pass: Pass,
  operator: ComparisonOperator,
  left: Value,
  right: Value,
): Value | undefined {
  if (isIntegers(left) && isIntegers(right))
    return compareCells(pass, left, TESTS[operator], right);
  const codes = operator === "==" || operator === "!=" ? codesOfNames(left, right) : undefined;
  return codes && compareCells(pass, codes[0], TESTS[operator], codes[1]);
}

/** Cells that are equal where the values are, if one is a column of names and the other a name. */
export function codesOfNames(left: Value, right: Value): [Column, Cells] | undefined {
  const column = left instanceof Column ? left : right;
  const other = left instanceof Column ? right : left;
  if (!(column instanceof Column) || !column.table || !areNames(column.table)) return undefined;
  if (typeof other === "string") return [column, column.table.indexOf(other)];
  return other instanceof Column && other.table === column.table ? [column, other] : undefined;
}

const MOST_NAMES = 100;
const knownNames = new WeakSet<readonly Value[]>();

function areNames(table: readonly Value[]): boolean {
  if (knownNames.has(table)) return true;
  if (table.length > MOST_NAMES || table.some((value) => typeof value !== "string")) return false;
  knownNames.add(table);
  return true;
}

/** Which of BELOW, LEVEL and ABOVE their bounds allow. */
export function possibleOrders(left: Cells, right: Cells): number {
  const below = lowOf(left) < highOf(right) ? BELOW : 0;
  const above = highOf(left) > lowOf(right) ? ABOVE : 0;
  const isApart = highOf(left) < lowOf(right) || lowOf(left) > highOf(right);
  return below | above | (isApart ? 0 : LEVEL);
}

/** A plain True or False if all the lanes agree. */
export function compareCells(pass: Pass, left: Cells, test: number, right: Cells): Value {
  const possible = possibleOrders(left, right);
  if ((possible & test) === 0 || (possible & ~test) === 0) return (possible & test) !== 0;
  const { lanes } = pass;
  const out = pass.newColumn();
  const zeros = pass.constant(0);
  const passed = addPassed(lanes, out, zeros, startOf(pass, left), test, startOf(pass, right));
  return passed === 0 || passed === lanes.length ? passed > 0 : new Column(pass, out, 0, 1, BOOLS);
}

export interface Numbering {
  /** For each lane, a number from 0 up. */
  readonly numbers: Start;
  /** The first lane with each number. */
  readonly firstLanes: Lanes;
}

/** Gives two lanes one number if they agree in all of these columns. */
export function numberDistinct(columns: readonly Column[]): Numbering {
  const { pass } = columns[0]!;
  // The columns become the digits of one key. `span` is how many different keys there can be.
  let keys = columns[0]!.start;
  let span = spanOf(columns[0]!);
  for (let place = 1; place < columns.length; place++) {
    let digits = columns[place]!.start;
    let base = spanOf(columns[place]!);
    if (span * base > 2 ** 31) {
      const [earlier, own] = [numberCells(pass, keys, span), numberCells(pass, digits, base)];
      [keys, span] = [earlier.numbers, earlier.firstLanes.length];
      [digits, base] = [own.numbers, own.firstLanes.length];
    }
    const out = pass.newColumn();
    addScaled(pass.lanes, out, keys, base, digits);
    keys = out;
    span *= base;
  }
  return numberCells(pass, keys, span);
}

function spanOf({ low, high }: Column): number {
  return high - low + 1;
}

function numberCells(pass: Pass, keys: Start, span: number): Numbering {
  const bits = 33 - Math.clz32(Math.min(span, pass.lanes.length));
  const table = pass.filled(EMPTY_SLOT, 1 << bits);
  const numbers = pass.newColumn();
  const firstLanes = pass.newColumn();
  const count = numberKeys(pass.lanes, numbers, keys, table, bits, firstLanes);
  return { numbers, firstLanes: SCRATCH.subarray(firstLanes, firstLanes + count) };
}
