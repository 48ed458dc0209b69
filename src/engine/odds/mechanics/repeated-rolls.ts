// Rules that keep rolling until something stops them.
import { add, negate } from "../distributions/arithmetic.js";
import type { Budget } from "../../../common/budget.js";
import { productCost } from "../numbers/costs.js";
import { constant, filter, uniform } from "../sources/dice.js";
import type { Distribution } from "../distributions/distribution.js";
import { explode } from "./explosion.js";
import { Fraction } from "../numbers/fraction.js";
import { mixture } from "../distributions/mixture.js";
import { eitherCut } from "../distributions/remaining.js";
import { cutOverCounts } from "../distributions/sums.js";
import { Tally } from "../distributions/tally.js";

/** How many rolls it takes for their sum to reach the target. A cut counts as `maxRolls`. */
export function rollsToReach(
  roll: Distribution,
  target: number,
  maxRolls: number,
  budget: Budget,
): Distribution {
  const each = roll.withRemaining(Fraction.ZERO);
  const isShort = (sum: number): boolean => sum < target;
  let short = filter(constant(0), isShort, budget);
  // The ways to arrive with exactly 0, 1, 2… rolls, each out of the ways to make that many.
  const arrivals = [short ? 0n : 1n];
  while (short && arrivals.length <= maxRolls) {
    const sums = add(short, each, budget);
    short = filter(sums, isShort, budget);
    arrivals.push(sums.total - (short?.total ?? 0n));
  }

  const bits = arrivals.length * roll.bits;
  budget.spend(arrivals.length * productCost(bits, bits), "Counting the rolls");
  const tally = new Tally(budget);
  let unrolledWays = 1n;
  for (let rolls = arrivals.length - 1; rolls >= 0; rolls--) {
    tally.add(rolls, arrivals[rolls]! * unrolledWays);
    unrolledWays *= roll.total;
  }
  if (short) tally.add(maxRolls, short.total);
  const counts = tally.finish();
  const cut = new Fraction(short?.total ?? 0n, counts.total);
  return counts.withRemaining(
    eitherCut(cut, cutOverCounts(counts, roll.remaining, budget), budget),
  );
}

/** Rolemaster's d100: 96 and up adds another roll, 5 and under subtracts one, and those chain. */
export function openEndedD100(maxChain: number, budget: Budget): Distribution {
  const d100 = uniform(1, 100, budget);
  const isHigh = (face: number): boolean => face >= 96;
  const upward = explode({ first: d100, added: d100, triggers: isHigh, depth: maxChain }, budget);
  const downward = negate(upward, budget);
  const resolve = (face: number): number | Distribution => {
    if (face > 5 && !isHigh(face)) return face;
    return add(isHigh(face) ? upward : downward, constant(face), budget);
  };
  return mixture(d100, resolve, budget);
}
