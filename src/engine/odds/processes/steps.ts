import type { Budget } from "../../../common/budget.js";
import type { Distribution } from "../distributions/distribution.js";
import { zeros } from "../distributions/polynomial.js";
import { commonMultiple } from "../distributions/remaining.js";
import { Tally } from "../distributions/tally.js";
import { productCost, termCost, weightBytes } from "../numbers/costs.js";
import { Fraction } from "../numbers/fraction.js";
import { bitLength } from "../numbers/integers.js";
import type { Chain } from "./chain.js";

const WHAT = "Following this process step by step";

/** The roll of how many steps it takes. Longer runs count as `most`, and are its cut. */
export function stepCounts(
  { start, steps, bytes }: Chain,
  most: number,
  budget: Budget,
): Distribution {
  let waysAt = zeros(steps.length);
  start.support.forEach((state, at) => (waysAt[state] = start.ways[at]!));
  // For each count of steps: the ways to end with it, and by what the next step multiplies all ways.
  const rounds: { ended: bigint; factor: bigint }[] = [];
  let [bits, unended] = [start.bits, 0n];
  for (;;) {
    budget.spend(steps.length * (2 + termCost(bits, 1) / 2), WHAT);
    const round = { ended: 0n, factor: 1n };
    const totals = new Set<bigint>();
    rounds.push(round);
    unended = 0n;
    waysAt.forEach((ways, state) => {
      if (ways === 0n) return;
      const step = steps[state];
      if (step) totals.add(step.total);
      if (step) unended += ways;
      else round.ended += ways;
    });
    if (unended === 0n || rounds.length > most) break;

    for (const total of totals) round.factor = commonMultiple(round.factor, total, budget);
    bits += bitLength(round.factor);
    budget.allocate(bytes + weightBytes(2 * steps.length + rounds.length, bits), WHAT);
    const after = zeros(steps.length);
    waysAt.forEach((ways, state) => {
      const step = steps[state];
      if (ways === 0n || !step) return;
      budget.spend((step.ways.length + 2) * termCost(bits, step.bits), WHAT);
      const each = ways * (round.factor / step.total);
      step.support.forEach((next, at) => (after[next]! += each * step.ways[at]!));
    });
    waysAt = after;
  }

  budget.spend(rounds.length * productCost(bits / 2, bits / 2), WHAT);
  const tally = new Tally(budget);
  tally.add(most, unended);
  let later = 1n;
  for (let count = rounds.length - 1; count >= 0; count--) {
    later *= rounds[count]!.factor;
    tally.add(count, rounds[count]!.ended * later);
  }
  const counts = tally.finish();
  return unended === 0n ? counts : counts.withRemaining(new Fraction(unended, counts.total));
}
