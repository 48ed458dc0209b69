import type { Pool } from "../../sources/pool.js";

/** From the highest die down: pass over `skip` dice, then total the next `keep`. */
export interface RankWindow {
  readonly pool: Pool;
  readonly skip: number;
  readonly keep: number;
}

/**
 * Scores as exponents. They count down from the best score, so that the polynomials stay short
 * while the high faces are visited.
 */
export interface Scoring {
  /** Descending. */
  readonly faces: readonly number[];
  readonly shortfalls: readonly number[];
  /** The number of coefficients of the result. */
  readonly length: number;
}

export const WHAT = "Keeping the best or worst of this many dice";

/** How many of `shown` equal dice are kept, when `above` dice rank before them. */
export function keptAmong({ skip, keep }: RankWindow, above: number, shown: number): number {
  return Math.max(0, Math.min(above + shown, skip + keep) - Math.max(above, skip));
}
