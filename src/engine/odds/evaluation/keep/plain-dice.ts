// Keeping the highest k of n dice with faces 0 to s − 1.
//
// Fix the value t of the lowest kept die and the number j of dice above it. Each of those adds
// (x − x^(s−t)) / (1 − x) to a base of k·t, so the answer is Σ Nⱼ(x) / (1 − x)^j, where the
// numerators Nⱼ have few terms. Horner's rule sums that, and dividing by 1 − x is a running sum.
import type { Budget } from "../../../../common/budget.js";
import {
  additionCost,
  powerBits,
  productCost,
  termCost,
  weightBytes,
} from "../../numbers/costs.js";
import { binomials } from "../../numbers/integers.js";
import { zeros } from "../../distributions/polynomial.js";
import { WHAT } from "./window.js";

/** The weights of the totals from 0 up. */
export function keepOfPlainDice(
  count: number,
  sides: number,
  keep: number,
  budget: Budget,
): bigint[] {
  const length = keep * (sides - 1) + 1;
  budget.checkOutcomes(length);
  const bits = powerBits(BigInt(sides), count);
  const terms = (sides * keep * (keep + 1)) / 2;
  budget.allocate(weightBytes(length + 2 * sides, bits + keep), WHAT);
  budget.spend(
    terms * termCost(bits / 2, keep / 2) +
      keep * length * additionCost(bits) +
      sides * (productCost(bits, bits) + 3 * keep * termCost(bits, count)),
    WHAT,
  );

  const dropped = count - keep;
  const chooseAbove = binomials(count, keep);
  const allUnder = Array.from({ length: sides + 1 }, (_, t) => BigInt(t) ** BigInt(dropped));
  // For each t: the ways for the n − j other dice to be at most t, with at least k − j equal to t.
  const completions = allUnder.slice(1);
  let chooseDropped = 1n;
  const sums = zeros(length);
  for (let above = keep - 1; above >= 0; above--) {
    const signed = binomials(above).map((ways, i) => (i % 2 === 0 ? ways : -ways));
    for (let t = 0; t < sides; t++) {
      const oneShort = chooseDropped * allUnder[t]! * BigInt(t);
      completions[t] = completions[t]! * BigInt(t + 1) - oneShort;
      const ways = completions[t]! * chooseAbove[above]!;
      const step = sides - 1 - t;
      for (let i = 0, at = keep * t + above; i <= above && at < length; i++, at += step) {
        sums[at]! += signed[i]! * ways;
      }
    }
    if (above > 0) for (let index = 1; index < length; index++) sums[index]! += sums[index - 1]!;
    chooseDropped = (chooseDropped * BigInt(count - above)) / BigInt(keep - above);
  }
  return sums;
}
