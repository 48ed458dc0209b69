import type { Budget } from "../../../common/budget.js";
import type { Distribution } from "../distributions/distribution.js";
import { zeros } from "../distributions/polynomial.js";
import { commonMultiple } from "../distributions/remaining.js";
import { Tally } from "../distributions/tally.js";
import {
  gcdCost,
  LOOKUP_COST,
  powerBits,
  productCost,
  termCost,
  weightBytes,
} from "../numbers/costs.js";
import { Fraction } from "../numbers/fraction.js";
import { bitLength, gcd } from "../numbers/integers.js";
import type { Chain } from "./chain.js";

const WHAT = "Following this process step by step";

/**
 * The roll of how many steps it takes. Longer runs count as `most`, and are its cut.
 *
 * In a fight every state has the same chance that nothing happens, which would keep them all in
 * play for every step. So the least such chance is taken out, the other steps are counted, and the
 * idle ones are put back in between them.
 */
export function stepCounts(chain: Chain, most: number, budget: Budget): Distribution {
  const idle = leastIdleChance(chain, budget);
  if (idle.isZero()) return followSteps(chain, most, budget);
  const steps = chain.steps.map((step, state) => step && withoutIdling(step, state, idle, budget));
  const moves = followSteps({ ...chain, steps, bytes: 2 * chain.bytes }, most, budget);
  return withIdling(moves, idle, most, budget);
}

function leastIdleChance({ steps }: Chain, budget: Budget): Fraction {
  let least: Fraction | undefined;
  for (const [state, step] of steps.entries()) {
    if (!step) continue;
    budget.spend(30 + step.support.length + 2 * productCost(step.bits, step.bits), WHAT);
    const idle = new Fraction(step.ways[step.support.indexOf(state)] ?? 0n, step.total);
    if (!least || idle.compare(least) < 0) least = idle;
  }
  return least?.reduced() ?? Fraction.ZERO;
}

/** The step, given that it is not one of those that make up the chance `idle`. */
function withoutIdling(
  step: Distribution,
  state: number,
  idle: Fraction,
  budget: Budget,
): Distribution {
  budget.spend(gcdCost(step.bits) + step.ways.length * 2 * LOOKUP_COST, WHAT);
  const common = gcd(step.total, idle.denominator);
  const [scale, idleWays] = [idle.denominator / common, idle.numerator * (step.total / common)];
  const tally = new Tally(budget);
  step.support.forEach((next, at) => {
    tally.add(next, step.ways[at]! * scale - (next === state ? idleWays : 0n));
  });
  return tally.finish();
}

/** From the count of the moves to that of all steps, where each step is idle with some chance. */
function withIdling(
  moves: Distribution,
  idle: Fraction,
  most: number,
  budget: Budget,
): Distribution {
  const { numerator: idles, denominator: all } = idle;
  const [longest, bits] = [moves.maximum(), powerBits(all, most)];
  const perStep = longest * (2 * termCost(bits, 64) + termCost(bits / 2, moves.bits));
  budget.spend(most * (perStep + productCost(bits, bits)), WHAT);
  budget.allocate(weightBytes(most + longest, bits + moves.bits), WHAT);
  // The runs that were cut are among those with the most moves, but they have not ended.
  const endingAfter = (count: number): bigint =>
    (moves.weights.get(count) ?? 0n) - (count === most ? moves.remaining.numerator : 0n);
  const total = moves.total * all ** BigInt(most);
  const tally = new Tally(budget);
  let unended = total;
  const end = (steps: number, ways: bigint): void => {
    const scaled = ways * all ** BigInt(most - steps);
    tally.add(steps, scaled);
    unended -= scaled;
  };
  end(0, endingAfter(0));
  // The ways for the steps so far to hold each number of moves.
  let byMoves = [1n];
  for (let steps = 1; steps <= most; steps++) {
    const moved = byMoves.map((ways) => ways * (all - idles));
    end(
      steps,
      moved.reduce((sum, ways, before) => sum + ways * endingAfter(before + 1), 0n),
    );
    byMoves = [0n, ...moved]
      .slice(0, longest)
      .map((ways, count) => ways + (byMoves[count] ?? 0n) * idles);
  }
  tally.add(most, unended);
  return tally.finish(unended === 0n ? Fraction.ZERO : new Fraction(unended, total));
}

/** The plain method: it moves the ways to be in each state on, one step at a time. */
function followSteps({ start, steps, bytes }: Chain, most: number, budget: Budget): Distribution {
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
      if (step) {
        totals.add(step.total);
        unended += ways;
      } else {
        round.ended += ways;
      }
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
