// The plain method, for faces whose scores lie too far apart to be polynomials.
import type { Budget } from "../../../../common/budget.js";
import type { Distribution } from "../../distributions/distribution.js";
import { safeOutcome } from "../../numbers/outcome-math.js";
import { poolSize, type Group } from "../../sources/pool.js";
import { foldPools } from "../fold.js";
import { Tally } from "../../distributions/tally.js";
import { keptAmong, WHAT, type RankWindow } from "./window.js";

export function keepByFold(
  window: RankWindow<Group>,
  score: (face: number) => number,
  budget: Budget,
): Distribution {
  const { pool, skip, keep } = window;
  // If all are kept their ranks do not matter, and equal sums can merge whatever their dice.
  const mostAbove = keep === poolSize(pool) ? 0 : skip + keep;
  const ends = foldPools(
    [pool],
    {
      start: { above: 0, sum: 0 },
      step: ({ above, sum }, face, [shown = 0]) => {
        budget.spend(30, WHAT);
        const kept = safeOutcome(keptAmong(window, above, shown) * score(face));
        return {
          above: Math.min(above + shown, mostAbove),
          sum: safeOutcome(sum + kept),
        };
      },
      keyOf: ({ above, sum }) => `${above} ${sum}`,
    },
    budget,
  );
  const tally = new Tally(budget);
  for (const [{ sum }, ways] of ends) tally.add(sum, ways);
  return tally.finish();
}
