import type { Budget } from "../../../common/budget.js";
import {
  additionCost,
  CACHED_ENTRIES,
  LOOKUP_COST,
  ROLL_BYTES,
  termCost,
  weightBytes,
} from "../numbers/costs.js";
import { Distribution, type Estimate } from "./distribution.js";
import { Fraction } from "../numbers/fraction.js";
import { bitLength } from "../numbers/integers.js";
import { safeOutcome } from "../numbers/outcome-math.js";

const WHAT = "Listing this roll's results";
const MAP_ENTRY_BYTES = 40;
const FIRST_ROOM = 16;

/** Collects weights by value, in any order. Callers charge the work of each `add`. */
export class Tally {
  private readonly slots = new Map<number, number>();
  private readonly weights: bigint[] = [];
  private readonly budget: Budget;
  private room = FIRST_ROOM;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  get isEmpty(): boolean {
    return this.weights.length === 0;
  }

  add(value: number, weight: bigint): void {
    if (this.weights.length > CACHED_ENTRIES) this.budget.spend(2 * LOOKUP_COST, WHAT);
    const slot = this.slots.get(value);
    if (slot !== undefined) {
      this.weights[slot]! += weight;
    } else if (weight !== 0n) {
      this.makeRoom(weight);
      this.slots.set(safeOutcome(value), this.weights.length);
      this.weights.push(weight);
    }
  }

  /** Adds each of a roll's weights, multiplied by `factor`. */
  addAll(roll: Distribution, factor: bigint): void {
    const { support, ways } = roll;
    this.budget.spend(
      support.length * (LOOKUP_COST + termCost(roll.bits, bitLength(factor))),
      WHAT,
    );
    for (let index = 0; index < support.length; index++) {
      this.add(support[index]!, ways[index]! * factor);
    }
  }

  /** The distribution of what was added, which must be something. Its total is their sum. */
  finish(remaining = Fraction.ZERO, estimate: Estimate | null = null): Distribution {
    const size = this.weights.length;
    const perValue = 2 * LOOKUP_COST + Math.log2(size) + additionCost(bitLength(this.weights[0]!));
    this.budget.spend(200 + size * perValue, WHAT);
    this.budget.allocate(ROLL_BYTES + weightBytes(Math.min(size, FIRST_ROOM), 64), WHAT);
    const support: number[] = [];
    const ways: bigint[] = [];
    let total = 0n;
    for (const value of new Float64Array(this.slots.keys()).sort()) {
      const weight = this.weights[this.slots.get(value)!]!;
      support.push(value);
      ways.push(weight);
      total += weight;
    }
    return new Distribution(support, ways, total, remaining, estimate);
  }

  /** Charges ahead each time the tally doubles, taking the newest weight as typical. */
  private makeRoom(weight: bigint): void {
    const size = this.weights.length;
    this.budget.checkOutcomes(size + 1);
    this.budget.spend(2 * LOOKUP_COST, WHAT);
    if (size < this.room) return;
    this.budget.allocate(weightBytes(size, bitLength(weight)) + size * MAP_ENTRY_BYTES, WHAT);
    this.room *= 2;
  }
}
