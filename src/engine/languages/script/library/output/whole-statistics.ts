import type { Cut } from "../../../../odds/numbers/cut.js";

/**
 * The cuts behind the integers that statistics such as `max()` returned, since an integer cannot
 * carry one as a float does. An equal integer from elsewhere is taken to be as doubtful, which errs
 * on the safe side.
 */
export class WholeStatistics {
  private readonly cuts = new Map<number, Cut>();

  add(value: number, cut: Cut): void {
    if (!cut.isZero() || !this.cuts.has(value)) this.cuts.set(value, cut);
  }

  cutOf(value: number): Cut | undefined {
    return this.cuts.get(value);
  }
}
