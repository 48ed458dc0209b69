import type { Budget } from "../../../common/budget.js";
import type { FaceTest } from "../sources/dice.js";
import type { Distribution } from "../distributions/distribution.js";
import { foldPools } from "./fold.js";
import { poolFaces, poolRemaining, type Pool } from "../sources/pool.js";
import { Tally } from "../distributions/tally.js";

/** How many of the faces that `counts` accepts are shown by at least `width` of the dice. */
export function countRepeats(
  pool: Pool,
  width: number,
  counts: FaceTest,
  budget: Budget,
): Distribution {
  const counted = new Set(poolFaces(pool).filter(counts));
  const ends = foldPools(
    [pool],
    {
      start: 0,
      step: (found, face, [shown = 0]) => found + Number(shown >= width && counted.has(face)),
      keyOf: (found) => found,
    },
    budget,
  );
  const tally = new Tally(budget);
  for (const [found, ways] of ends) tally.add(found, ways);
  return tally.finish(poolRemaining(pool, budget));
}
