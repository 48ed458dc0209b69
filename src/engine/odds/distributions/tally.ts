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
import { plus, toBigInt, type Ways } from "../numbers/ways.js";

const WHAT = "Listing this roll's results";
const MAP_ENTRY_BYTES = 40;
const FIRST_ROOM = 16;
const FEW_VALUES = 48;

/** Collects weights by value, in any order. Callers charge the work of each `add`. */
export class Tally {
  private readonly slots = new Map<number, number>();
  private readonly values: number[] = [];
  private readonly weights: Ways[] = [];
  private readonly budget: Budget;
  private room = FIRST_ROOM;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  get isEmpty(): boolean {
    return this.weights.length === 0;
  }

  add(value: number, weight: Ways): void {
    if (this.weights.length > CACHED_ENTRIES) this.budget.spend(2 * LOOKUP_COST, WHAT);
    const slot = this.slots.get(value);
    if (slot !== undefined) {
      this.weights[slot] = plus(this.weights[slot]!, weight);
    } else if (weight !== 0 && weight !== 0n) {
      this.makeRoom(weight);
      this.slots.set(safeOutcome(value), this.weights.length);
      this.values.push(value + 0);
      this.weights.push(weight);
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
    const isSmall = typeof factor === "number" && Number.isSafeInteger(factor * Number(roll.total));
    for (let index = 0; index < support.length; index++) {
      const weight = ways[index]!;
      this.add(support[index]!, isSmall ? Number(weight) * factor : weight * multiplier);
    }
  }

  /** The distribution of what was added, which must be something. Its total is their sum. */
  finish(remaining = Fraction.ZERO, estimate: Estimate | null = null): Distribution {
    const size = this.weights.length;
    const perValue = 2 * LOOKUP_COST + Math.log2(size) + additionCost(bitsOf(this.weights[0]!));
    this.budget.spend(200 + size * perValue, WHAT);
    this.budget.allocate(ROLL_BYTES + weightBytes(Math.min(size, FIRST_ROOM), 64), WHAT);
    const support = ascending(this.values);
    let total: Ways = 0;
    const ways = support.map((value) => {
      const weight = this.weights[this.slots.get(value)!]!;
      total = plus(total, weight);
      return toBigInt(weight);
    });
    return new Distribution(support, ways, toBigInt(total), remaining, estimate);
  }

  /** Charges ahead each time the tally doubles, taking the newest weight as typical. */
  private makeRoom(weight: Ways): void {
    const size = this.weights.length;
    this.budget.checkOutcomes(size + 1);
    this.budget.spend(2 * LOOKUP_COST, WHAT);
    if (size < this.room) return;
    this.budget.allocate(weightBytes(size, bitsOf(weight)) + size * MAP_ENTRY_BYTES, WHAT);
    this.room *= 2;
  }
}

function bitsOf(weight: Ways): number {
  return typeof weight === "number" ? 53 : bitLength(weight);
}

/** A sorted copy. A typed array sorts fastest, but takes too long to make for a few values. */
function ascending(values: readonly number[]): number[] {
  const sorted = values.slice();
  if (values.length > FEW_VALUES) {
    new Float64Array(values).sort().forEach((value, place) => (sorted[place] = value));
    return sorted;
  }
  for (let next = 1; next < sorted.length; next++) {
    let place = next;
    for (; place > 0 && sorted[place - 1]! > values[next]!; place--)
      sorted[place] = sorted[place - 1]!;
    sorted[place] = values[next]!;
  }
  return sorted;
}
