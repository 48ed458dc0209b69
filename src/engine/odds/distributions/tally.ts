import type { Budget } from "../../../common/budget.js";
import {
  additionCost,
  CACHED_ENTRIES,
  LOOKUP_COST,
  ROLL_BYTES,
  termCost,
  weightBytes,
} from "../numbers/costs.js";
import { Fraction } from "../numbers/fraction.js";
import { bitLength } from "../numbers/integers.js";
import { safeOutcome } from "../numbers/outcome-math.js";
import { plus, toBigInt, type Ways } from "../numbers/ways.js";
import { Distribution, type Estimate } from "./distribution.js";

const WHAT = "Listing this roll's results";
const MAP_ENTRY_BYTES = 40;
const FIRST_ROOM = 16;
/** V8 keeps an array flat while its gaps are shorter than 1,024. */
const NEAR = 1000;

/**
 * Collects weights by value, in any order. Callers charge the work of each `add`. Most values lie
 * near the first one, and their weights go in arrays, which need neither hashing nor sorting.
 */
export class Tally {
  private first = 0;
  /** By the distance from the first value. */
  private readonly above: (Ways | undefined)[] = [];
  private readonly below: (Ways | undefined)[] = [];
  private far: Map<number, Ways> | undefined;
  private size = 0;
  private room = FIRST_ROOM;
  private readonly budget: Budget;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  get isEmpty(): boolean {
    return this.size === 0;
  }

  add(value: number, weight: Ways): void {
    if (this.size === 0) this.first = value;
    const distance = Math.abs(value - this.first);
    if (!(distance < NEAR)) return this.addFar(value, weight);
    const side = value < this.first ? this.below : this.above;
    const earlier = distance < side.length ? side[distance] : undefined;
    if (earlier === undefined) {
      if (this.admits(value, weight)) side[distance] = weight;
    } else if (typeof earlier === "bigint" && typeof weight === "bigint") {
      side[distance] = earlier + weight;
    } else {
      side[distance] = plus(earlier, weight);
    }
  }

  /** Adds each of a roll's weights, multiplied by `factor`. */
  addAll(roll: Distribution, factor: Ways): void {
    const { support, ways } = roll;
    const multiplier = toBigInt(factor);
    this.budget.spend(
      support.length * (LOOKUP_COST + termCost(roll.bits, bitLength(multiplier))),
      WHAT,
    );
    const isPlain = multiplier === 1n;
    for (let index = 0; index < support.length; index++) {
      this.add(support[index]!, isPlain ? ways[index]! : ways[index]! * multiplier);
    }
  }

  /** The distribution of what was added, which must be something. Its total is their sum. */
  finish(remaining = Fraction.ZERO, estimate: Estimate | null = null): Distribution {
    const { first, above, below, far, size, budget } = this;
    const sorting = far ? far.size * (2 * LOOKUP_COST + Math.log2(far.size + 1)) : 0;
    const scanning = (above.length + below.length) / 2;
    budget.spend(80 + scanning + sorting + size * (4 + additionCost(bitsOf(above[0]!))), WHAT);
    budget.allocate(ROLL_BYTES + weightBytes(Math.min(size, FIRST_ROOM), 64), WHAT);
    const support: number[] = [];
    const ways: bigint[] = [];
    const farValues = far ? new Float64Array(far.keys()).sort() : [];
    const listFar = (isBelow: boolean): void => {
      for (const value of farValues) {
        if (value < first !== isBelow) continue;
        support.push(value + 0);
        ways.push(toBigInt(far!.get(value)!));
      }
    };
    if (far) listFar(true);
    listNear(below, first, -1, support, ways);
    listNear(above, first, 1, support, ways);
    if (far) listFar(false);
    let total = 0n;
    for (let index = 0; index < ways.length; index++) total += ways[index]!;
    return new Distribution(support, ways, total, remaining, estimate);
  }

  private addFar(value: number, weight: Ways): void {
    if (this.size > CACHED_ENTRIES) this.budget.spend(2 * LOOKUP_COST, WHAT);
    const far = (this.far ??= new Map<number, Ways>());
    const earlier = far.get(value);
    if (earlier !== undefined) {
      far.set(value, plus(earlier, weight));
    } else if (this.admits(value, weight)) {
      this.budget.spend(2 * LOOKUP_COST, WHAT);
      far.set(value, weight);
    }
  }

  /**
   * Counts a new value, unless it has no weight. It charges ahead each time the tally doubles,
   * taking the newest weight as typical.
   */
  private admits(value: number, weight: Ways): boolean {
    if (typeof weight === "number" ? weight === 0 : weight === 0n) return false;
    const { size, budget } = this;
    if (size >= budget.limits.outcomes) budget.checkOutcomes(size + 1);
    if (value !== (value | 0)) safeOutcome(value);
    this.size++;
    if (size < this.room) return true;
    budget.allocate(weightBytes(size, bitsOf(weight)) + size * MAP_ENTRY_BYTES, WHAT);
    this.room *= 2;
    return true;
  }
}

/** Lists the values on one side of the first, in ascending order. */
function listNear(
  side: readonly (Ways | undefined)[],
  first: number,
  sign: 1 | -1,
  support: number[],
  ways: bigint[],
): void {
  for (let step = 0; step < side.length; step++) {
    const distance = sign > 0 ? step : side.length - 1 - step;
    const weight = side[distance];
    if (weight === undefined) continue;
    support.push(first + sign * distance + 0);
    ways.push(typeof weight === "bigint" ? weight : toBigInt(weight));
  }
}

function bitsOf(weight: Ways): number {
  return typeof weight === "number" ? 53 : bitLength(weight);
}
