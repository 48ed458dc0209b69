import { Fraction } from "./fraction.js";

/**
 * The chance that a roll which could go on for ever, such as an explosion, was stopped at its cap.
 * Any fraction serves as one.
 */
export interface Cut extends Fraction {
  /**
   * Set when some results were ruled out afterwards. The chance is then that of the roll as it
   * was before, because nothing tracks which results the stopped rolls ended on.
   */
  readonly isBeforeFilter?: true;
}

class CutBeforeFilter extends Fraction implements Cut {
  readonly isBeforeFilter = true;
}

/** The same chance, marked as taken before some results were ruled out. */
export function beforeFilter(cut: Cut): Cut {
  if (cut.isZero() || cut.isBeforeFilter) return cut;
  return new CutBeforeFilter(cut.numerator, cut.denominator);
}

/** A chance that was computed from other cuts, with the mark that any of them has. */
export function cutFrom(chance: Fraction, ...sources: readonly Cut[]): Cut {
  return sources.some(({ isBeforeFilter }) => isBeforeFilter) ? beforeFilter(chance) : chance;
}
