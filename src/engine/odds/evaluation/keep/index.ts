// The total of the dice at some ranks of a pool. Each method has its own file.
import { mapValues, negate } from "../../distributions/arithmetic.js";
import type { Budget } from "../../../../common/budget.js";
import { constant, isUniform } from "../../sources/dice.js";
import type { Distribution } from "../../distributions/distribution.js";
import { familiesOf } from "../../sources/families.js";
import { safeOutcome } from "../../numbers/outcome-math.js";
import { commonStride, fromPolynomial } from "../../distributions/polynomial.js";
import {
  poolFaces,
  poolRemaining,
  poolSize,
  poolWays,
  regrouped,
  sumPool,
  type Pool,
} from "../../sources/pool.js";
import { SPARSE_GAPS } from "../../distributions/sums.js";
import { keepByFold } from "./by-fold.js";
import { keepByPlacing } from "./by-placing.js";
import { keepByThreshold } from "./by-threshold.js";
import { keepOfPlainDice } from "./plain-dice.js";
import type { Ranks } from "./ranks.js";
import { keepSingleDie } from "./single-die.js";
import type { RankWindow, Scoring } from "./window.js";

export type { Ranks };

/**
 * Sorts the dice, drops some from each end and totals the rest; 0 if none is left. With `score`,
 * dice are still ranked by their faces but add their scores.
 */
export function keepRanks(
  dice: Pool,
  { dropLowest, dropHighest }: Ranks,
  budget: Budget,
  score?: (face: number) => number,
): Distribution {
  const size = poolSize(dice);
  budget.checkDice(size);
  const pool = regrouped(dice, budget);
  const keep = size - dropLowest - dropHighest;
  if (keep <= 0) return constant(0).withRemaining(poolRemaining(pool, budget));
  if (keep === size) {
    const scored = (die: Distribution): Distribution =>
      score ? mapValues(die, score, budget) : die;
    return sumPool(
      pool.map(({ die, count }) => ({ die: scored(die), count })),
      budget,
    );
  }
  // The methods work from the top and stop at the last kept die, so the nearer end goes on top.
  // But dice of one family are all unlike once they are turned over, which is dear in the middle.
  const partsFamilies = (): boolean =>
    dropLowest > 0 && familiesOf(pool, budget).length < pool.length;
  if (dropHighest > dropLowest && !partsFamilies()) {
    const mirrored = pool.map(({ die, count }) => ({ die: negate(die, budget), count }));
    const mirroredScore = score && ((face: number): number => 0 - score(0 - face));
    return negate(
      keepFromTop({ pool: mirrored, skip: dropLowest, keep }, mirroredScore, budget),
      budget,
    );
  }
  return keepFromTop({ pool, skip: dropHighest, keep }, score, budget);
}

function keepFromTop(
  window: RankWindow,
  score: ((face: number) => number) | undefined,
  budget: Budget,
): Distribution {
  const { pool, skip, keep } = window;
  const [total, remaining] = [poolWays(pool), poolRemaining(pool, budget)];
  const [only] = pool;
  if (only && pool.length === 1 && isUniform(only.die) && skip === 0 && !score) {
    const sums = keepOfPlainDice(only.count, only.die.support.length, keep, budget);
    const grid = { origin: safeOutcome(only.die.minimum() * keep), stride: 1 };
    return fromPolynomial(sums, grid, total, remaining, budget);
  }

  if (keep === 1) {
    const die = keepSingleDie(window, budget).withRemaining(remaining);
    return score ? mapValues(die, score, budget) : die;
  }

  const faces = poolFaces(pool).toReversed();
  budget.spend(20 * faces.length, "Ranking these dice");
  const scores = score ? faces.map(score) : faces;
  const stride = commonStride(scores);
  const best = scores.reduce((a, b) => Math.max(a, b));
  const width = (best - scores.reduce((a, b) => Math.min(a, b))) / stride;
  if (width > SPARSE_GAPS * faces.length) {
    return keepByFold(window, score ?? ((face) => face), budget).withRemaining(remaining);
  }

  const shortfalls = scores.map((value) => (best - value) / stride);
  const scoring: Scoring = { faces, shortfalls, length: keep * width + 1 };
  const families = familiesOf(pool, budget);
  const sums =
    families.length > 1 && skip === 0
      ? keepByThreshold(window, scoring, budget)
      : keepByPlacing(window, families, scoring, budget);
  const grid = { origin: safeOutcome((best - width * stride) * keep), stride };
  return fromPolynomial(sums.reverse(), grid, total, remaining, budget);
}
