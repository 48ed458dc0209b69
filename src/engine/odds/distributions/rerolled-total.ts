// The total of a rerolled pool, with each polynomial packed into one integer. Branches that have
// the same die in the same position are a polynomial in that die, so Horner's rule adds them up
// with one product for each.
import type { Budget } from "../../../common/budget.js";
import type { Distribution } from "./distribution.js";
import {
  fromPolynomial,
  gridLength,
  pack,
  packingCost,
  toPolynomial,
  unpack,
} from "./polynomial.js";
import { LOOKUP_COST, termCost, weightBytes } from "../numbers/costs.js";
import { bitLength } from "../numbers/integers.js";
import { safeOutcome } from "../numbers/outcome-math.js";
import type { Branch, DiceGroup } from "../sources/pool.js";
import type { Rerolled } from "../sources/rerolled.js";

const WHAT = "Adding up this pool";

/** Past so many products of words for each weight, adding up each branch by itself is quicker. */
const MOST_WORD_PRODUCTS = 36;

/** Null if the die is too wide, or the weights too long, for packing to pay. */
export function packedTotal(pool: Rerolled, budget: Budget): Distribution | null {
  const { fresh, count, ways } = pool;
  const [width, slotBits] = [gridLength(fresh, 1), bitLength(ways)];
  if (width * Math.max(1, slotBits / 64) ** 2 > MOST_WORD_PRODUCTS) return null;
  const length = (width - 1) * count + 1;
  budget.allocate(weightBytes(2 * length, slotBits), WHAT);
  budget.spend(packingCost(length, slotBits), WHAT);

  const sumFrom = (
    branches: readonly Branch<DiceGroup>[],
    position: number,
    dice: number,
  ): bigint => {
    budget.spend(branches.length * 4 * LOOKUP_COST, WHAT);
    let sum = 0n;
    const byDie = new Map<Distribution, Branch<DiceGroup>[][]>();
    for (const branch of branches) {
      const group = branch.groups[position];
      if (!group) {
        sum += branch.weight;
        continue;
      }
      const byCount = byDie.get(group.die) ?? [];
      (byCount[group.count] ??= []).push(branch);
      byDie.set(group.die, byCount);
    }
    for (const [die, byCount] of byDie) {
      const span = gridLength(die, 1) - 1;
      budget.spend(packingCost(span + 1, slotBits) + byCount.length, WHAT);
      const packedDie = pack(toPolynomial(die, 1), slotBits);
      const shift = (die.minimum() - fresh.minimum()) * slotBits;
      const counts = [...byCount.keys()].filter((used) => byCount[used]).reverse();
      let partial = 0n;
      counts.forEach((used, index) => {
        const gap = used - (counts[index + 1] ?? 0);
        budget.spend(termCost(dice * width * slotBits, (gap * span + 1) * slotBits), WHAT);
        partial += sumFrom(byCount[used]!, position + 1, dice - used);
        partial = (partial * packedDie ** BigInt(gap)) << BigInt(gap * shift);
      });
      sum += partial;
    }
    return sum;
  };

  const weights = unpack(sumFrom(pool.branches, 0, count), length, slotBits);
  const grid = { origin: safeOutcome(fresh.minimum() * count), stride: 1 };
  return fromPolynomial(weights, grid, ways, pool.remaining, budget);
}
