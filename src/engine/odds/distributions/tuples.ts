// Rolls whose outcomes are tuples of integers. Each tuple gets a number, so that the algorithms
// for ordinary rolls serve these too.
import { DiceError } from "../../../common/errors.js";
import { combine, mapValues } from "./arithmetic.js";
import type { Budget } from "../../../common/budget.js";
import { LOOKUP_COST } from "../numbers/costs.js";
import type { Distribution } from "./distribution.js";
import { safeOutcome } from "../numbers/outcome-math.js";

export type Tuple = readonly number[];

export interface TupleRoll {
  readonly tuples: readonly Tuple[];
  /** A roll of positions in `tuples`. */
  readonly positions: Distribution;
}

/** Equal exactly for equal tuples. Small ones become a number, which is faster to look up. */
export function tupleKey(tuple: Tuple): number | string {
  const bits = Math.floor(48 / tuple.length);
  const half = 2 ** (bits - 1);
  let key = 0;
  for (const value of tuple) {
    if (tuple.length > 15 || value < -half || value >= half) return tuple.join();
    key = key * 2 * half + value + half;
  }
  return key * 16 + tuple.length;
}

export function tupleBytes(tuple: Tuple): number {
  return 100 + 16 * tuple.length;
}

/** Numbers tuples in the order that they are first seen. */
export class TupleTable {
  readonly tuples: Tuple[] = [];
  private readonly positions = new Map<number | string, number>();
  private readonly budget: Budget;
  private bytes = 0;
  private charged = 0;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  positionOf(tuple: Tuple): number {
    this.budget.spend(2 * LOOKUP_COST + 6 * tuple.length, "Working with tuples");
    const key = tupleKey(tuple);
    let position = this.positions.get(key);
    if (position === undefined) {
      position = this.tuples.push(tuple) - 1;
      this.positions.set(key, position);
      this.bytes += tupleBytes(tuple);
      // The whole table is charged again as it grows, since no census can see it.
      if (this.bytes > 1.25 * this.charged) {
        this.budget.allocate((this.charged = this.bytes), "Working with tuples");
      }
    }
    return position;
  }

  /** The roll of positions in this table. */
  adopt({ tuples, positions }: TupleRoll): Distribution {
    return mapValues(positions, (position) => this.positionOf(tuples[position]!), this.budget);
  }
}

/** Applies an operation place by place to every pair of outcomes. */
export function combineTuples(
  first: TupleRoll,
  second: TupleRoll,
  operate: (first: number, second: number) => number,
  budget: Budget,
): TupleRoll {
  const table = new TupleTable(budget);
  const positionOfPair = (i: number, j: number): number => {
    const [a, b] = [first.tuples[i]!, second.tuples[j]!];
    if (a.length !== b.length) {
      throw new DiceError(
        "evaluation",
        `Tuples add place by place, but one has ${a.length} places and another ${b.length}. ` +
          "Give them all the same number.",
      );
    }
    return table.positionOf(a.map((value, place) => safeOutcome(operate(value, b[place]!))));
  };
  const positions = combine(first.positions, second.positions, positionOfPair, budget);
  return { tuples: table.tuples, positions };
}

/** Orders tuples as a dictionary orders words. */
export function compareTuples(a: Tuple, b: Tuple): number {
  const place = a.findIndex((value, index) => value !== b[index]);
  return place < 0 || place >= b.length ? a.length - b.length : a[place]! - b[place]!;
}
