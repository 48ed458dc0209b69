// Arithmetic on independent rolls.
import type { Budget } from "../../../common/budget.js";
import { additionCost, LOOKUP_COST, ROLL_BYTES, termCost } from "../numbers/costs.js";
import { Distribution } from "./distribution.js";
import { safeOutcome } from "../numbers/outcome-math.js";
import { commonStride, fromPolynomial, gridLength, multiply, toPolynomial } from "./polynomial.js";
import { eitherCut } from "./remaining.js";
import { Tally } from "./tally.js";

/** The roll with each value replaced. Values that become equal pool their weights. */
export function mapValues(
  roll: Distribution,
  replace: (value: number, index: number) => number,
  budget: Budget,
): Distribution {
  const { support, ways } = roll;
  budget.spend(40 + support.length * 5, "Changing this roll's results");
  budget.allocate(ROLL_BYTES + support.length * 8, "Changing this roll's results");
  const values = support.map((value, index) => safeOutcome(replace(value, index)));
  if (values.every((value, index) => index === 0 || values[index - 1]! < value)) {
    return new Distribution(values, ways, roll.total, roll.remaining);
  }
  budget.spend(values.length * (LOOKUP_COST + additionCost(roll.bits)), "Merging equal results");
  const tally = new Tally(budget);
  values.forEach((value, index) => tally.add(value, ways[index]!));
  return tally.finish(roll.remaining);
}

export function negate(roll: Distribution, budget: Budget): Distribution {
  budget.spend(20 + roll.support.length * 3, "Negating this roll");
  budget.allocate(ROLL_BYTES + roll.support.length * 16, "Negating this roll");
  const support = roll.support.map((value) => 0 - value).reverse();
  return new Distribution(support, roll.ways.toReversed(), roll.total, roll.remaining);
}

/** Applies any operation to every pair of values. */
export function combine(
  first: Distribution,
  second: Distribution,
  operate: (first: number, second: number) => number,
  budget: Budget,
): Distribution {
  const remaining = eitherCut(first.remaining, second.remaining, budget);
  if (second.total === 1n) {
    const only = second.minimum();
    return mapValues(first, (value) => operate(value, only), budget).withRemaining(remaining);
  }
  if (first.total === 1n) {
    const only = first.minimum();
    return mapValues(second, (value) => operate(only, value), budget).withRemaining(remaining);
  }
  budget.spend(pairwiseCost(first, second), "Combining every pair of results of these rolls");
  const tally = new Tally(budget);
  first.support.forEach((value, index) => {
    const weight = first.ways[index]!;
    for (let other = 0; other < second.support.length; other++) {
      tally.add(operate(value, second.support[other]!), weight * second.ways[other]!);
    }
  });
  return tally.finish(remaining);
}

function pairwiseCost(first: Distribution, second: Distribution): number {
  const pairs = first.support.length * second.support.length;
  return pairs * (LOOKUP_COST + termCost(first.bits, second.bits));
}

export function add(first: Distribution, second: Distribution, budget: Budget): Distribution {
  const [firstSize, secondSize] = [first.support.length, second.support.length];
  budget.checkOutcomes(firstSize + secondSize - 1);
  const stride = commonStride(first.support, second.support);
  const length = gridLength(first, stride) + gridLength(second, stride);
  const isSparse = length > Math.min(firstSize * secondSize, 4 * budget.limits.outcomes);
  if (isSparse) return combine(first, second, (a, b) => a + b, budget);

  const product = multiply(
    { coefficients: toPolynomial(first, stride), bits: first.bits },
    { coefficients: toPolynomial(second, stride), bits: second.bits },
    "Adding these rolls",
    budget,
  );
  const grid = { origin: safeOutcome(first.minimum() + second.minimum()), stride };
  const remaining = eitherCut(first.remaining, second.remaining, budget);
  return fromPolynomial(product, grid, first.total * second.total, remaining, budget);
}

export function subtract(first: Distribution, second: Distribution, budget: Budget): Distribution {
  return add(first, negate(second, budget), budget);
}

/** The higher of two rolls, in one pass: it is at most v when both are. */
export function higher(first: Distribution, second: Distribution, budget: Budget): Distribution {
  const size = first.support.length + second.support.length;
  budget.spend(size * 2 * termCost(first.bits, second.bits), "Taking the higher roll");
  const tally = new Tally(budget);
  let [firstUpTo, secondUpTo] = [0n, 0n];
  alignValues(first, second, (value, firstWeight, secondWeight) => {
    secondUpTo += secondWeight;
    tally.add(value, firstWeight * secondUpTo + firstUpTo * secondWeight);
    firstUpTo += firstWeight;
  });
  return tally.finish(eitherCut(first.remaining, second.remaining, budget));
}

export function lower(first: Distribution, second: Distribution, budget: Budget): Distribution {
  return negate(higher(negate(first, budget), negate(second, budget), budget), budget);
}

/** A roll of -1, 0 or 1, as the first is below, level with or above the second. */
export function compare(first: Distribution, second: Distribution, budget: Budget): Distribution {
  const size = first.support.length + second.support.length;
  budget.spend(size * 2 * termCost(first.bits, second.bits), "Comparing these rolls");
  let [above, level, secondBelow] = [0n, 0n, 0n];
  alignValues(first, second, (_, firstWeight, secondWeight) => {
    above += firstWeight * secondBelow;
    level += firstWeight * secondWeight;
    secondBelow += secondWeight;
  });
  const tally = new Tally(budget);
  tally.add(-1, first.total * second.total - above - level);
  tally.add(0, level);
  tally.add(1, above);
  return tally.finish(eitherCut(first.remaining, second.remaining, budget));
}

/** Visits the values of either roll in ascending order, with its weight in each. */
function alignValues(
  first: Distribution,
  second: Distribution,
  visit: (value: number, firstWeight: bigint, secondWeight: bigint) => void,
): void {
  let [i, j] = [0, 0];
  while (i < first.support.length || j < second.support.length) {
    const [a, b] = [first.support[i] ?? Infinity, second.support[j] ?? Infinity];
    visit(Math.min(a, b), a <= b ? first.ways[i++]! : 0n, b <= a ? second.ways[j++]! : 0n);
  }
}
