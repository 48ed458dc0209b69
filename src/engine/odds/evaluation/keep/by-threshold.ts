// Keeping the highest k of unlike dice, in time polynomial in how many kinds there are.
//
// The lowest kept die shows t exactly when fewer than k dice are above t, but not fewer than k
// are at t or above. Either way the kept total is that of the j dice past the threshold plus
// k − j times t. So it is enough to know, for each threshold and each j < k, the polynomial of
// the dice past it: the coefficient of y^j in the product, over the dice, of (below + y·above).
import type { Budget } from "../../../../common/budget.js";
import { additionCost, productCost, termCost, weightBytes } from "../../numbers/costs.js";
import { packingCost, unpack } from "../../distributions/polynomial.js";
import { poolBits } from "../../sources/pool.js";
import { WHAT, type RankWindow, type Scoring } from "./window.js";

/** A group's faces on either side of the threshold. */
interface Split {
  readonly count: number;
  /** Their polynomial, packed. */
  above: bigint;
  /** Their weight. */
  below: bigint;
}

/** The weights of the kept total, by its shortfall. */
export function keepByThreshold(window: RankWindow, scoring: Scoring, budget: Budget): bigint[] {
  const { pool, keep } = window;
  const slotBits = poolBits(pool);
  const packedBits = scoring.length * slotBits;
  budget.allocate(weightBytes(2 * scoring.length, slotBits) + (keep * packedBits) / 8, WHAT);
  budget.spend(packingCost(scoring.length, slotBits), WHAT);

  const splits = pool.map(({ die, count }): Split => ({ count, above: 0n, below: die.total }));
  let before = byDiceAbove(splits, keep, { slotBits, width: 0 }, budget);
  let sums = 0n;
  let width = 0;
  scoring.faces.forEach((face, index) => {
    const shortfall = scoring.shortfalls[index]!;
    width = Math.max(width, shortfall);
    splits.forEach((split, group) => {
      const weight = pool[group]!.die.weights.get(face) ?? 0n;
      split.above += weight << BigInt(shortfall * slotBits);
      split.below -= weight;
    });
    const after = byDiceAbove(splits, keep, { slotBits, width }, budget);
    budget.spend((3 * keep + splits.length) * additionCost(packedBits), WHAT);
    for (let above = 0; above < keep; above++) {
      const exactlyHere = (before[above] ?? 0n) - (after[above] ?? 0n);
      sums += exactlyHere << BigInt((keep - above) * shortfall * slotBits);
    }
    before = after;
  });
  return unpack(sums, scoring.length, slotBits);
}

/** For each j < limit, the packed polynomial of the rolls with exactly j dice above. */
function byDiceAbove(
  splits: readonly Split[],
  limit: number,
  { slotBits, width }: { slotBits: number; width: number },
  budget: Budget,
): bigint[] {
  const sums = [1n];
  const dieBits = (width + 1) * slotBits;
  let neverAbove = 1n;
  for (const { count, above, below } of splits) {
    if (above === 0n) {
      budget.spend(2 * productCost(slotBits, slotBits), WHAT);
      neverAbove *= below ** BigInt(count);
      continue;
    }
    for (let die = 0; die < count; die++) {
      if (sums.length < limit) sums.push(0n);
      const typicalBits = (sums.length * dieBits) / 2;
      budget.spend(
        sums.length * (termCost(typicalBits, dieBits) + additionCost(typicalBits)),
        WHAT,
      );
      for (let j = sums.length - 1; j > 0; j--) sums[j] = sums[j]! * below + sums[j - 1]! * above;
      sums[0]! *= below;
    }
  }
  return sums.map((packed) => packed * neverAbove);
}
