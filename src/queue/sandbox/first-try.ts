import { Budget } from "../../common/budget.js";
import type { Limits } from "../../common/limits.js";
import type { Lane } from "./messages.js";
import { processorMs } from "./processor-time.js";

/** What a first try may use. The work takes about a tenth of a second. */
export const FIRST_TRY = {
  units: 10_000_000,
  /** For work that takes longer than it counts for, as code does until V8 has optimised it. */
  processorMs: 250,
  /** For work that is not counted at all, which only a kill can end. That costs a new sandbox. */
  killAtProcessorMs: 1500,
};

/** The clock is read about once a millisecond. */
const UNITS_BETWEEN_CHECKS = 100_000;

/**
 * A budget that ends a first try once it has had its share. The engine sees the whole limit all
 * the while, so it chooses the same methods as in a long run. Lowering the limit would not do: the
 * engine would answer with an estimate where there is an exact result.
 */
export class LaneBudget extends Budget {
  /** The try was stopped, so its result must be dropped, even if the engine caught the error. */
  wasCutShort = false;
  private readonly startedAt = processorMs();
  private spent = 0;
  private nextCheck: number;

  constructor(limits: Limits, lane: Lane) {
    super(limits);
    this.nextCheck = lane === "first-try" ? UNITS_BETWEEN_CHECKS : Infinity;
  }

  override spend(units: number, what: string): void {
    super.spend(units, what);
    this.spent += units;
    if (this.spent >= this.nextCheck) this.checkShare();
  }

  private checkShare(): void {
    if (this.spent > FIRST_TRY.units || processorMs() - this.startedAt > FIRST_TRY.processorMs) {
      this.wasCutShort = true;
      throw new Error("The first try is over");
    }
    this.nextCheck = this.spent + UNITS_BETWEEN_CHECKS;
  }
}
