// Many values, laid out so that any choice of them can be loaded as columns.
import type { Budget } from "../../../../../common/budget.js";
import { chargeList, chargeSteps } from "../values/costs.js";
import { Callable } from "../values/callable.js";
import { List, Mutable, Tuple, type Value } from "../values/values.js";
import { BOOLS, Column, LARGEST_CELL } from "./column.js";
import { gather, type Start } from "./kernels.js";
import type { Pass } from "./pass.js";

/** The nth value is `cells[n × stride]`, or the one at that position in `table`. */
export interface StoredCells {
  readonly kind: "cells";
  readonly cells: Int32Array;
  readonly stride: number;
  readonly table: readonly Value[] | undefined;
}

/** Sequences of one length, stored place by place. */
export interface StoredSequences {
  readonly kind: "lists" | "tuples";
  readonly places: readonly Stored[];
}

export type Stored = StoredCells | StoredSequences;

const MOST_PLACES = 32;
const MOST_LEVELS = 2;

/**
 * Whether several lanes can have this one object. Nothing may be able to change it, and it may not
 * be a function, which can reach lists and columns of its own.
 */
export function isShareable(value: Value, level = 0): boolean {
  if (!(value instanceof Tuple)) return !(value instanceof Mutable || value instanceof Callable);
  return level <= MOST_LEVELS && value.items.every((item) => isShareable(item, level + 1));
}

/** Undefined unless all the values are shareable. */
export function store(values: readonly Value[], budget: Budget, level = 0): Stored | undefined {
  chargeSteps(budget, 30 + values.length);
  const columns = level < MOST_LEVELS ? placesOfTuples(values) : undefined;
  if (columns) {
    const places = columns.map((items) => store(items, budget, level + 1));
    return places.every((place) => place !== undefined) ? { kind: "tuples", places } : undefined;
  }
  budget.allocate(100 + 4 * values.length, "Listing these values");
  const cells = new Int32Array(values.length);
  const table = fillWithIntegers(cells, values) ? undefined : fillWithPositions(cells, values);
  if (table) chargeSteps(budget, 4 * values.length);
  if (table?.some((value) => !isShareable(value, level))) return undefined;
  return { kind: "cells", cells, stride: 1, table };
}

/** The items at each place, if the values are all short tuples of one length. */
function placesOfTuples(values: readonly Value[]): Value[][] | undefined {
  const [first] = values;
  if (!(first instanceof Tuple) || first.items.length > MOST_PLACES) return undefined;
  const places = first.items.map((): Value[] => []);
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (!(value instanceof Tuple) || value.items.length !== places.length) return undefined;
    for (let place = 0; place < places.length; place++) places[place]!.push(value.items[place]!);
  }
  return places;
}

function fillWithIntegers(cells: Int32Array, values: readonly Value[]): boolean {
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (typeof value !== "number" || Math.abs(value) > LARGEST_CELL) return false;
    cells[index] = value;
  }
  return true;
}

/** Returns the table that the positions are in. */
function fillWithPositions(cells: Int32Array, values: readonly Value[]): readonly Value[] {
  const areBools = values.every((value) => typeof value === "boolean");
  const positions = new Map<Value, number>();
  if (areBools) positions.set(false, 0).set(true, 1);
  for (let index = 0; index < values.length; index++) {
    const value = values[index]!;
    let position = positions.get(value);
    if (position === undefined) positions.set(value, (position = positions.size));
    cells[index] = position;
  }
  return areBools ? BOOLS : [...positions.keys()];
}

export function valueAt(stored: Stored, position: number, budget: Budget): Value {
  if (stored.kind === "cells") return valueOfCell(stored, stored.cells[position * stored.stride]!);
  chargeList(budget, stored.places.length);
  const items = stored.places.map((place) => valueAt(place, position, budget));
  return stored.kind === "lists" ? new List(items) : new Tuple(items);
}

/** The value at each lane's pick. Whatever is the same in all lanes is loaded as a plain value. */
export function load(stored: Stored, picks: Start, pass: Pass): Value {
  if (stored.kind !== "cells") {
    const items = stored.places.map((place) => load(place, picks, pass));
    return stored.kind === "lists" ? new List(items) : new Tuple(items);
  }
  if (stored.cells.length === 1) return valueOfCell(stored, stored.cells[0]!);
  const out = pass.newColumn();
  const { low, high } = gather(pass.lanes, out, picks, stored.cells, stored.stride);
  if (low < high) return new Column(pass, out, low, high, stored.table);
  return valueOfCell(stored, low);
}

function valueOfCell({ table }: StoredCells, cell: number): Value {
  return table ? table[cell]! : cell;
}
