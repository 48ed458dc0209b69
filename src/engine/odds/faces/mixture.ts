import type { Budget } from "../../../common/budget.js";
import { Mixture } from "../distributions/mixture.js";
import type { Cut } from "../numbers/cut.js";
import type { Ways } from "../numbers/ways.js";
import type { Face } from "./face.js";
import { finishRoll, rollOfIntegers, type Roll } from "./roll.js";
import { FaceTable } from "./table.js";

/** Takes weighted branches, each a face or a further roll. */
export interface Collector {
  add(branch: Face | Roll, weight: Ways): void;
}

export function isRoll(branch: Face | Roll): branch is Roll {
  return typeof branch === "object" && !Array.isArray(branch);
}

/** A mixture of any faces. Integers need no table, so they are kept apart until the end. */
export class FaceMixture implements Collector {
  private readonly integers: Mixture;
  private others: { readonly table: FaceTable; readonly positions: Mixture } | undefined;
  private readonly budget: Budget;

  constructor(budget: Budget) {
    this.budget = budget;
    this.integers = new Mixture(budget);
  }

  /** Callers charge the work of adding an integer, as with a tally. */
  add(branch: Face | Roll, weight: Ways): void {
    if (typeof branch === "number") {
      this.integers.add(branch, weight);
    } else if (isRoll(branch) && branch.domain.kind === "integers") {
      this.integers.add(branch.distribution, weight);
    } else {
      this.others ??= { table: new FaceTable(this.budget), positions: new Mixture(this.budget) };
      const { table, positions } = this.others;
      positions.add(isRoll(branch) ? table.adopt(branch) : table.positionOf(branch), weight);
    }
  }

  /** `remaining` is that of whatever chose the branches. */
  finish(remaining?: Cut): Roll {
    if (!this.others) return rollOfIntegers(this.integers.finish(remaining));
    const { table, positions } = this.others;
    positions.absorb(this.integers, (value) => table.positionOf(value));
    return finishRoll(table, positions.finish(remaining), this.budget);
  }
}
