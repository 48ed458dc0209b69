// The total of like dice less the lowest. The lowest is t in the rolls where every die is t or
// more, but not every die is more, and both of those are plain sums. The other methods grow with
// the square of the dice that are kept, which here is nearly all of them.
import type { Budget } from "../../../../common/budget.js";
import { Distribution } from "../../distributions/distribution.js";
import { sumOf } from "../../distributions/sums.js";
import { Tally } from "../../distributions/tally.js";
import { additionCost, LOOKUP_COST } from "../../numbers/costs.js";
import { Fraction } from "../../numbers/fraction.js";
import { filter } from "../../sources/dice.js";
import type { DiceGroup } from "../../sources/pool.js";
import { WHAT } from "./window.js";

export function dropLowestDie({ die, count }: DiceGroup, budget: Budget): Distribution {
  const tally = new Tally(budget);
  const uncut = die.withRemaining(Fraction.ZERO);
  die.support.forEach((lowest, index) => {
    const { support, ways, bits } = sumOf(
      filter(uncut, (face) => face >= lowest, budget)!,
      count,
      budget,
    );
    budget.spend(support.length * 3 * (LOOKUP_COST + additionCost(bits)), WHAT);
    const before = die.support[index - 1];
    support.forEach((sum, at) => {
      tally.add(sum - lowest, ways[at]!);
      if (before !== undefined) tally.add(sum - before, -ways[at]!);
    });
  });
  // Totals that no roll gives have cancelled out.
  const { support, ways, total } = tally.finish();
  const given = [...support.keys()].filter((at) => ways[at] !== 0n);
  return new Distribution(
    given.map((at) => support[at]!),
    given.map((at) => ways[at]!),
    total,
  );
}
