// Patterns among a pool's faces. Each result is a roll of 1 (it happened) or 0.
import type { Budget } from "../../../common/budget.js";
import { LOOKUP_COST, productCost } from "../numbers/costs.js";
import type { Distribution } from "../distributions/distribution.js";
import { sizeVaries } from "../sources/branches.js";
import { foldPools } from "./fold.js";
import {
  isDice,
  poolBits,
  poolFaces,
  poolRemaining,
  poolSize,
  poolWays,
  regrouped,
  type Dice,
  type Pool,
} from "../sources/pool.js";
import { Tally } from "../distributions/tally.js";

/** The state of a fold once its pattern is found; nothing after that matters. */
const FOUND = -1;

function search(
  pool: Pool,
  step: (progress: number, face: number, shown: number) => number,
  budget: Budget,
): Distribution {
  const ends = foldPools(
    [pool],
    {
      start: 0,
      step: (progress, face, [shown = 0]) =>
        progress === FOUND ? FOUND : step(progress, face, shown),
      keyOf: (progress) => progress,
    },
    budget,
  );
  return happening(pool, new Map(ends).get(FOUND) ?? 0n, budget);
}

function happening(pool: Pool, ways: bigint, budget: Budget): Distribution {
  const bits = poolBits(pool);
  budget.spend(2 * productCost(bits, bits), "Counting the ways to roll this pool");
  const tally = new Tally(budget);
  tally.add(0, poolWays(pool) - ways);
  tally.add(1, ways);
  return tally.finish(poolRemaining(pool, budget));
}

/** Some face appears at least `count` times. */
export function ofAKind(parts: Pool, count: number, budget: Budget): Distribution {
  const pool = regrouped(parts, budget);
  const size = poolSize(pool);
  const faces = poolFaces(pool);
  // With more dice than the faces can hold apart it is certain; with no die to spare, one product.
  if (size > faces.length * (count - 1) && !sizeVaries(pool))
    return happening(pool, poolWays(pool), budget);
  if (count > size) return happening(pool, 0n, budget);
  if (count === size && isDice(pool)) {
    const dice: Dice = pool;
    const bits = poolBits(pool);
    budget.spend(
      faces.length * pool.length * (LOOKUP_COST + productCost(bits, bits)),
      "Matching these dice",
    );
    const allShowing = (face: number): bigint =>
      dice.reduce(
        (ways, group) => ways * (group.die.weights.get(face) ?? 0n) ** BigInt(group.count),
        1n,
      );
    return happening(
      pool,
      faces.reduce((ways, face) => ways + allShowing(face), 0n),
      budget,
    );
  }
  return search(pool, (_progress, _face, shown) => (shown >= count ? FOUND : 0), budget);
}

/** At least `length` consecutive values appear. */
export function straight(dice: Pool, length: number, budget: Budget): Distribution {
  const pool = regrouped(dice, budget);
  const possible = new Set(poolFaces(pool));
  const extend = (run: number, face: number, shown: number): number => {
    if (shown === 0) return 0;
    const longer = possible.has(face + 1) ? run + 1 : 1;
    return longer >= length ? FOUND : longer;
  };
  return search(pool, extend, budget);
}
