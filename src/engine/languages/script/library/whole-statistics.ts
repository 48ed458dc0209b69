import { Provenance, type Roll } from "./provenance.js";

/**
 * The integers that statistics such as `min()` returned. An integer cannot carry its provenance as
 * a float does, and without it a minimum of 1 would be shown as a chance of 100%.
 */
export class WholeStatistics {
  private readonly byValue = new Map<number, Provenance>();

  add(value: number, roll: Roll): void {
    // Equal figures cannot be told apart, so an exact one must not hide an earlier one's cut.
    if (roll.distribution.remaining.isZero() && this.byValue.has(value)) return;
    this.byValue.set(value, Provenance.of(roll, "statistic"));
  }

  provenanceOf(value: number): Provenance | undefined {
    return this.byValue.get(value);
  }
}
