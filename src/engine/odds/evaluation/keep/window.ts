import type { Budget } from "../../../../common/budget.js";
import { commonStride, type Grid } from "../../distributions/polynomial.js";
import { SPARSE_GAPS } from "../../distributions/sums.js";
import { safeOutcome } from "../../numbers/outcome-math.js";
import { poolFaces, type DiceGroup, type Group } from "../../sources/pool.js";

/** From the highest die down: pass over `skip` dice, then total the next `keep`. */
export interface RankWindow<Kind extends Group = DiceGroup> {
  readonly pool: readonly Kind[];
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
  /** The totals that those stand for, once they are reversed. */
  readonly grid: Grid;
}

export const WHAT = "Keeping the best or worst of this many dice";

/** Null if the scores lie too far apart to be a polynomial's exponents. */
export function scoringOf(
  { pool, keep }: RankWindow<Group>,
  score: (face: number) => number,
  budget: Budget,
): Scoring | null {
  const faces = poolFaces(pool).toReversed();
  budget.spend(20 * faces.length, "Ranking these dice");
  const scores = faces.map(score);
  const stride = commonStride(scores);
  const best = scores.reduce((a, b) => Math.max(a, b));
  const worst = scores.reduce((a, b) => Math.min(a, b));
  const width = (best - worst) / stride;
  if (width > SPARSE_GAPS * faces.length) return null;
  const shortfalls = scores.map((value) => (best - value) / stride);
  const grid = { origin: safeOutcome(worst * keep), stride };
  return { faces, shortfalls, length: keep * width + 1, grid };
}

/**
 * A face, as it is met on the way up. Exponents count down from the best score so far. The dice
 * being placed mostly have that score, so placing one needs no shift.
 */
export interface Rung {
  readonly face: number;
  /** By how much it raises the best score, and with it the exponent of each die that is placed. */
  readonly widening: number;
  readonly exponent: number;
}

/** The faces from the lowest up. After the last, exponents are shortfalls. */
export function ascentOf({ faces, shortfalls }: Scoring): Rung[] {
  const rungs: Rung[] = [];
  let least = shortfalls.at(-1)!;
  for (let index = faces.length - 1; index >= 0; index--) {
    const widening = Math.max(0, least - shortfalls[index]!);
    least -= widening;
    rungs.push({ face: faces[index]!, widening, exponent: shortfalls[index]! - least });
  }
  return rungs;
}

/** How many of `shown` equal dice are kept, when `above` dice rank before them. */
export function keptAmong({ skip, keep }: RankWindow<Group>, above: number, shown: number): number {
  return Math.max(0, Math.min(above + shown, skip + keep) - Math.max(above, skip));
}
