import { LimitError } from "./errors.js";
import { DEFAULT_LIMITS, type Limits } from "./limits.js";
import { Memo } from "./memo.js";
import { grouped } from "./wording.js";

/**
 * Counts the work and the memory of one evaluation. Callers charge it before they act wherever
 * the cost can be foreseen. Each `what` names the costly part for the refusal, and starts its
 * sentence: "Adding 10,000 dice".
 */
export class Budget {
  readonly limits: Limits;
  /** What this evaluation has worked out and may need again. */
  readonly memo: Memo;
  /** Measures the bytes still in use. Whoever holds values across operations sets it. */
  census: () => number = () => 0;
  // -0 makes V8 store these as doubles from the start. Otherwise the first charge with a fraction
  // would change the object's layout, and throw away all the compiled code that uses a budget.
  private workLeft = -0;
  private bytes = -0;

  constructor(limits: Limits = DEFAULT_LIMITS) {
    this.limits = limits;
    this.workLeft = limits.work;
    this.memo = new Memo(this);
  }

  get available(): number {
    return this.workLeft;
  }

  /** Charges work units of about 10 ns. A refused charge costs nothing: that work is not done. */
  spend(units: number, what: string): void {
    if (!(units <= this.workLeft)) {
      throw new LimitError(
        "work",
        `${what} takes more work than the limit of ${grouped(this.limits.work)} units allows.`,
        "Try fewer dice, fewer faces or fewer repeats.",
      );
    }
    this.workLeft -= units;
  }

  /** Refuses work that lies ahead and cannot fit, before any of it is done. It charges nothing. */
  foresee(units: number, what: string): void {
    if (!(units <= this.workLeft)) this.spend(units, what);
  }

  /**
   * Charges new data. Most of it soon becomes garbage, so when the count passes the limit a
   * census finds what is really alive, as a collector would.
   */
  allocate(bytes: number, what: string): void {
    const limit = this.limits.memoryBytes;
    if (this.bytes + bytes > limit && bytes <= limit) this.bytes = this.census();
    if (!(this.bytes + bytes <= limit)) {
      throw new LimitError(
        "memoryBytes",
        `${what} needs more memory than the limit of ${grouped(limit / 2 ** 20)} MB.`,
        "Try smaller numbers, or keep fewer results at once.",
      );
    }
    this.bytes += bytes;
  }

  /** Runs an attempt that may not touch `units` of the work, which stay for a fallback. */
  reserving<T>(units: number, attempt: () => T): T {
    const reserved = Math.min(units, this.workLeft);
    this.workLeft -= reserved;
    try {
      return attempt();
    } finally {
      this.workLeft += reserved;
    }
  }

  checkDice(count: number): void {
    this.checkCount("dice", count, "dice in one set");
  }

  checkFaces(count: number): void {
    this.checkCount("faces", count, "faces on one die");
  }

  checkOutcomes(count: number): void {
    this.checkCount("outcomes", count, "different results of one roll");
  }

  checkOutputs(count: number): void {
    this.checkCount("outputs", count, "outputs");
  }

  private checkCount(limit: keyof Limits, count: number, things: string): void {
    if (count <= this.limits[limit]) return;
    throw new LimitError(
      limit,
      `That needs at least ${grouped(count)} ${things}, and the limit is ` +
        `${grouped(this.limits[limit])}.`,
      "Try fewer.",
    );
  }
}
