import type { Budget } from "../../../common/budget.js";
import { additionCost, LOOKUP_COST, powerBits, weightBytes } from "../numbers/costs.js";
import type { Distribution } from "../distributions/distribution.js";
import type { Ranks } from "./keep/ranks.js";
import { safeOutcome } from "../numbers/outcome-math.js";
import { Tally } from "../distributions/tally.js";

const WHAT = "Adding up dice that must all differ";

/**
 * The total of `count` dice that are rerolled until they all differ, given what each of the
 * equally likely faces is worth. All sets of faces are equally likely, so it is enough to
 * count the sets by their size and sum, taking in one face at a time. With the faces in order of
 * rank, a set's size is also the rank of its newest face, which tells whether that one is dropped.
 */
export function sumOfUniqueFaces(
  worths: readonly number[],
  count: number,
  { dropLowest, dropHighest }: Ranks,
  budget: Budget,
): Distribution {
  const faces = worths.length;
  const width = worths.reduce((a, b) => Math.max(a, b)) - worths.reduce((a, b) => Math.min(a, b));
  const bits = powerBits(BigInt(faces), count);
  const mostSums = Math.min((count - dropLowest - dropHighest) * width + 1, faces ** count);
  budget.allocate(weightBytes(count * mostSums, bits), WHAT);
  const stepCost = 2 * LOOKUP_COST + additionCost(bits);
  // A step meets a quarter of the most sums, on average.
  const usualSums = count === 1 ? 1 : mostSums / 4;
  budget.foresee(((faces - count + 1) * count * usualSums * stepCost) / 2, WHAT);

  const bySize = Array.from({ length: count + 1 }, () => new Map<number, bigint>());
  bySize[0]!.set(0, 1n);
  for (const [index, worth] of worths.entries()) {
    // A smaller set could not be filled from the faces that are left.
    const smallest = Math.max(1, count - (faces - 1 - index));
    for (let size = Math.min(count, index + 1); size >= smallest; size--) {
      const sums = bySize[size]!;
      const added = size > dropLowest && size <= count - dropHighest ? worth : 0;
      budget.spend(LOOKUP_COST + (bySize[size - 1]!.size * stepCost) / 2, WHAT);
      for (const [smaller, sets] of bySize[size - 1]!) {
        const sum = safeOutcome(smaller + added);
        sums.set(sum, (sums.get(sum) ?? 0n) + sets);
      }
    }
  }

  // A set can be rolled in any order, and each die but the first has a roll that may be rerolled.
  let waysPerSet = 1n;
  for (let die = 2; die <= count; die++) waysPerSet *= BigInt(die * faces);
  const tally = new Tally(budget);
  for (const [sum, sets] of bySize[count]!) tally.add(sum, sets * waysPerSet);
  return tally.finish();
}
