import type { Budget } from "../../../common/budget.js";
import { LOOKUP_COST } from "../numbers/costs.js";
import { mapValues } from "./arithmetic.js";
import type { Distribution } from "./distribution.js";
import { Fraction } from "../numbers/fraction.js";
import { commonMultiple, eitherCut, meanCut, plusWeighted } from "./remaining.js";
import { rollBytes } from "./remembered.js";
import { Tally } from "./tally.js";
import { plus, toBigInt, toWays, type Ways } from "../numbers/ways.js";

const MOST_WAITING_BYTES = 2 ** 18;

/**
 * Weighted branches, each a value or a further roll. The total is the sum of the branches'
 * weights times the least common multiple of their rolls' totals.
 */
export class Mixture {
  /** Rolls of one total share a tally, so nothing is rescaled until the end. */
  private readonly byTotal = new Map<bigint, Tally>();
  private readonly values: Tally;
  /** Many branches lead to the same roll, so their weights are added before it is gone through. */
  private readonly waiting = new Map<Distribution, Ways>();
  private waitingBytes = 0;
  private readonly budget: Budget;
  private weightedCuts = Fraction.ZERO;

  constructor(budget: Budget) {
    this.budget = budget;
    this.values = new Tally(budget);
    this.byTotal.set(1n, this.values);
  }

  get isEmpty(): boolean {
    return this.waiting.size === 0 && [...this.byTotal.values()].every((tally) => tally.isEmpty);
  }

  /** Callers charge the work of adding a value, as with a tally. */
  add(branch: number | Distribution, weight: Ways): void {
    if (typeof branch === "number") {
      this.values.add(branch, weight);
      return;
    }
    this.budget.spend(2 * LOOKUP_COST, "Mixing these rolls");
    const earlier = this.waiting.get(branch);
    this.waiting.set(branch, earlier === undefined ? weight : plus(earlier, weight));
    if (earlier !== undefined) return;
    this.waitingBytes += rollBytes(branch);
    if (this.waitingBytes > MOST_WAITING_BYTES) this.spreadWaiting();
  }

  /** Takes in the branches of another mixture, with each of their values replaced. */
  absorb(other: Mixture, replace: (value: number) => number): void {
    const { budget } = this;
    other.spreadWaiting();
    for (const [total, tally] of other.byTotal) {
      if (tally.isEmpty) continue;
      this.tallyFor(total).addAll(mapValues(tally.finish(), replace, budget), 1n);
    }
    this.weightedCuts = plusWeighted(this.weightedCuts, 1n, other.weightedCuts, budget);
  }

  /** `remaining` is that of whatever chose the branches. */
  finish(remaining = Fraction.ZERO): Distribution {
    this.spreadWaiting();
    let common = 1n;
    for (const total of this.byTotal.keys()) common = commonMultiple(common, total, this.budget);
    let merged = this.values;
    if (common !== 1n) {
      merged = new Tally(this.budget);
      for (const [total, tally] of this.byTotal) {
        if (!tally.isEmpty) merged.addAll(tally.finish(), toWays(common / total));
      }
    }
    const roll = merged.finish(remaining);
    if (this.weightedCuts.isZero()) return roll;
    const inBranches = meanCut(this.weightedCuts, roll.total / common, this.budget);
    return roll.withRemaining(eitherCut(remaining, inBranches, this.budget));
  }

  private spreadWaiting(): void {
    for (const [roll, weight] of this.waiting) {
      this.tallyFor(roll.total).addAll(roll, weight);
      const { weightedCuts, budget } = this;
      this.weightedCuts = plusWeighted(weightedCuts, toBigInt(weight), roll.remaining, budget);
    }
    this.waiting.clear();
    this.waitingBytes = 0;
  }

  private tallyFor(total: bigint): Tally {
    const tally = this.byTotal.get(total) ?? new Tally(this.budget);
    this.byTotal.set(total, tally);
    return tally;
  }
}

/** Rolls the selector, then whatever its value calls for. */
export function mixture(
  selector: Distribution,
  branchFor: (value: number) => number | Distribution,
  budget: Budget,
): Distribution {
  budget.spend(selector.support.length * 2 * LOOKUP_COST, "Following each result of this roll");
  const branches = new Mixture(budget);
  selector.support.forEach((value, index) => branches.add(branchFor(value), selector.ways[index]!));
  return branches.finish(selector.remaining);
}
