// The total of the dice or cards at some ranks of a pool. This file chooses a method, and each
// method has a file of its own. by-fold.ts is the plain one, which serves for any pool.
import type { Budget } from "../../../../common/budget.js";
import { mapValues, negate } from "../../distributions/arithmetic.js";
import type { Distribution } from "../../distributions/distribution.js";
import { fromPolynomial } from "../../distributions/polynomial.js";
import { rememberedRoll } from "../../distributions/remembered.js";
import { safeOutcome } from "../../numbers/outcome-math.js";
import { mixBranches } from "../../sources/branches.js";
import { constant, isUniform } from "../../sources/dice.js";
import { familiesOf } from "../../sources/families.js";
import {
  isDice,
  isUnbranched,
  keyOfGroups,
  mapFaces,
  poolRemaining,
  poolSize,
  poolWays,
  regrouped,
  relabelGroup,
  type Group,
  type Pool,
} from "../../sources/pool.js";
import { sumPool } from "../total.js";
import { keepByFold } from "./by-fold.js";
import { keepByPlacing } from "./by-placing.js";
import { keepByThreshold } from "./by-threshold.js";
import { keepOfCards } from "./cards.js";
import { dropLowestDie } from "./drop-one.js";
import { keepOfOneFamily } from "./one-family.js";
import { keepOfPlainDice } from "./plain-dice.js";
import type { Ranks } from "./ranks.js";
import { keepSingleDie } from "./single-die.js";
import { scoringOf, type RankWindow } from "./window.js";

type Score = (face: number) => number;

/** With this many dice for each face, dropping one is quicker than keeping the others. */
const DICE_PER_FACE = 7;

const itself: Score = (face) => face;

/**
 * Sorts the dice, drops some from each end and totals the rest; 0 if none is left. With `score`,
 * dice are still ranked by their faces but add their scores.
 */
export function keepRanks(pool: Pool, ranks: Ranks, budget: Budget, score?: Score): Distribution {
  budget.checkDice(poolSize(pool));
  if (ranks.dropLowest + ranks.dropHighest === 0) {
    return sumPool(score ? mapFaces(pool, score, budget) : pool, budget);
  }
  const keepAmong = (groups: readonly Group[]): Distribution =>
    keepFromNearerEnd(regrouped(groups, budget), ranks, score, budget);
  if (score || !isUnbranched(pool)) return mixBranches(pool, keepAmong, budget);
  const key = ["keep", ranks.dropLowest, ranks.dropHighest, ...keyOfGroups(pool)];
  return rememberedRoll(key, budget, () => keepAmong(pool));
}

/** The methods work from the top and stop at the last kept die, so the nearer end goes on top. */
function keepFromNearerEnd(
  pool: readonly Group[],
  { dropLowest, dropHighest }: Ranks,
  score: Score | undefined,
  budget: Budget,
): Distribution {
  const keep = poolSize(pool) - dropLowest - dropHighest;
  if (keep <= 0) return constant(0).withRemaining(poolRemaining(pool, budget));
  // Turned over, the dice of one family are all unlike. That makes keeping middle dice much slower.
  const partsFamilies = (): boolean =>
    dropLowest > 0 && isDice(pool) && familiesOf(pool, budget).length < pool.length;
  if (dropHighest <= dropLowest || partsFamilies()) {
    return keepFromTop({ pool, skip: dropHighest, keep }, score, budget);
  }
  const mirrored = pool.map((group) => relabelGroup(group, (faces) => negate(faces, budget)));
  const mirroredScore = score && ((face: number): number => 0 - score(0 - face));
  const window = { pool: mirrored, skip: dropLowest, keep };
  return negate(keepFromTop(window, mirroredScore, budget), budget);
}

function keepFromTop(
  { pool, skip, keep }: RankWindow<Group>,
  score: Score | undefined,
  budget: Budget,
): Distribution {
  if (!isDice(pool)) return keepOfCards({ pool, skip, keep }, score ?? itself, budget);
  const window = { pool, skip, keep };
  const [total, remaining] = [poolWays(pool), poolRemaining(pool, budget)];
  const [only] = pool;
  const isTopOfLikeDice = only !== undefined && pool.length === 1 && skip === 0 && !score;
  if (
    isTopOfLikeDice &&
    keep === only.count - 1 &&
    keep >= DICE_PER_FACE * only.die.support.length
  ) {
    return dropLowestDie(only, budget).withRemaining(remaining);
  }
  if (isTopOfLikeDice && isUniform(only.die)) {
    const sums = keepOfPlainDice(only.count, only.die.support.length, keep, budget);
    const grid = { origin: safeOutcome(only.die.minimum() * keep), stride: 1 };
    return fromPolynomial(sums, grid, total, remaining, budget);
  }

  if (keep === 1) {
    const die = keepSingleDie(window, budget).withRemaining(remaining);
    return score ? mapValues(die, score, budget) : die;
  }

  const scoring = scoringOf(window, score ?? itself, budget);
  if (!scoring) return keepByFold(window, score ?? itself, budget).withRemaining(remaining);
  const families = familiesOf(pool, budget);
  let sums: bigint[];
  if (families.length === 1) sums = keepOfOneFamily(window, families[0]!, scoring, budget);
  else if (skip === 0) sums = keepByThreshold(window, scoring, budget);
  else sums = keepByPlacing(window, families, scoring, budget);
  return fromPolynomial(sums.reverse(), scoring.grid, total, remaining, budget);
}
