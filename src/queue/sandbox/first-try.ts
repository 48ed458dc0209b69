import { Budget } from "../../common/budget.js";
import type { Limits } from "../../common/limits.js";
import type { Lane } from "./messages.js";

/** About a tenth of a second. */
const FIRST_TRY_UNITS = 10_000_000;

/**
 * A budget that ends a first try once it has done its share of work. The engine sees the whole
 * limit all the while, so it chooses the same methods as in a long run. Lowering the limit would
 * not do: the engine would answer with an estimate where there is an exact result.
 */
export class LaneBudget extends Budget {
  private unitsToGo: number;

  constructor(limits: Limits, lane: Lane) {
    super(limits);
    this.unitsToGo = lane === "first-try" ? FIRST_TRY_UNITS : Infinity;
  }

  /** If so, whatever came of the run is void, even if the engine caught the error. */
  get wasCutShort(): boolean {
    return this.unitsToGo < 0;
  }

  override spend(units: number, what: string): void {
    super.spend(units, what);
    this.unitsToGo -= units;
    if (this.unitsToGo < 0) throw new Error("The first try is over");
  }
}
