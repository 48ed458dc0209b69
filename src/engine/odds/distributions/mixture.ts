import type { Budget } from "../../../common/budget.js";
import { LOOKUP_COST } from "../numbers/costs.js";
import { mapValues } from "./arithmetic.js";
import type { Distribution } from "./distribution.js";
import { Fraction } from "../numbers/fraction.js";
import { commonMultiple, eitherCut, meanCut, plusWeighted } from "./remaining.js";
import { Tally } from "./tally.js";

/**
 * Weighted branches, each a value or a further roll. The total is the sum of the branches'
 * weights times the least common multiple of their rolls' totals.
 */
export class Mixture {
  /** Rolls of one total share a tally, so nothing is rescaled until the end. */
  private readonly byTotal = new Map<bigint, Tally>();
  private readonly values: Tally;
  private readonly budget: Budget;
  private weightedCuts = Fraction.ZERO;

  constructor(budget: Budget) {
    this.budget = budget;
    this.values = new Tally(budget);
    this.byTotal.set(1n, this.values);
  }

  get isEmpty(): boolean {
    return [...this.byTotal.values()].every((tally) => tally.isEmpty);
  }

  /** Callers charge the work of adding a value, as with a tally. */
  add(branch: number | Distribution, weight: bigint): void {
    if (typeof branch === "number") {
      this.values.add(branch, weight);
      return;
    }
    this.tallyFor(branch.total).addAll(branch, weight);
    this.weightedCuts = plusWeighted(this.weightedCuts, weight, branch.remaining, this.budget);
  }

  /** Takes in the branches of another mixture, with each of their values replaced. */
  absorb(other: Mixture, replace: (value: number) => number): void {
    const { budget } = this;
    for (const [total, tally] of other.byTotal) {
      if (tally.isEmpty) continue;
      this.tallyFor(total).addAll(mapValues(tally.finish(), replace, budget), 1n);
    }
    this.weightedCuts = plusWeighted(this.weightedCuts, 1n, other.weightedCuts, budget);
  }

  /** `remaining` is that of whatever chose the branches. */
  finish(remaining = Fraction.ZERO): Distribution {
    let common = 1n;
    for (const total of this.byTotal.keys()) common = commonMultiple(common, total, this.budget);
    let merged = this.values;
    if (common !== 1n) {
      merged = new Tally(this.budget);
      for (const [total, tally] of this.byTotal) {
        if (!tally.isEmpty) merged.addAll(tally.finish(), common / total);
      }
    }
    const roll = merged.finish(remaining);
    if (this.weightedCuts.isZero()) return roll;
    const inBranches = meanCut(this.weightedCuts, roll.total / common, this.budget);
    return roll.withRemaining(eitherCut(remaining, inBranches, this.budget));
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
