// The die at one rank. It is at most t exactly when no more than `skip` dice are above t, and
// the ways for j dice to be above t are the coefficient of y^j in Π (below + y·above).
import type { Budget } from "../../../../common/budget.js";
import { LOOKUP_COST, productCost, termCost } from "../../numbers/costs.js";
import type { Distribution } from "../../distributions/distribution.js";
import { binomials } from "../../numbers/integers.js";
import { zeros } from "../../distributions/polynomial.js";
import { poolBits, poolFaces } from "../../sources/pool.js";
import { Tally } from "../../distributions/tally.js";
import { WHAT, type RankWindow } from "./window.js";

export function keepSingleDie({ pool, skip }: RankWindow, budget: Budget): Distribution {
  const faces = poolFaces(pool);
  const bits = poolBits(pool);
  const products = (skip + 1) * (3 + (pool.length - 1) * (skip + 1));
  const perGroup = 4 * LOOKUP_COST + productCost(bits, bits);
  budget.spend(
    faces.length * (pool.length * perGroup + products * termCost(bits / 2, bits / 2)),
    WHAT,
  );

  const choices = pool.map(({ count }) => binomials(count, Math.min(count, skip)));
  const below = pool.map(() => 0n);
  const tally = new Tally(budget);
  let waysUnder = 0n;
  for (const face of faces) {
    let byAbove = [1n];
    pool.forEach(({ die, count }, group) => {
      const atMost = (below[group]! += die.weights.get(face) ?? 0n);
      const product = zeros(skip + 1);
      choices[group]!.forEach((choose, above) => {
        const ways =
          choose * (die.total - atMost) ** BigInt(above) * atMost ** BigInt(count - above);
        for (let j = 0; j < byAbove.length && j + above <= skip; j++) {
          product[j + above]! += byAbove[j]! * ways;
        }
      });
      byAbove = product;
    });
    const waysAtMost = byAbove.reduce((sum, ways) => sum + ways);
    tally.add(face, waysAtMost - waysUnder);
    waysUnder = waysAtMost;
  }
  return tally.finish();
}
