// Totals of many dice.
import { counted } from "../../../common/wording.js";
import { add } from "./arithmetic.js";
import type { Budget } from "../../../common/budget.js";
import { additionCost, powerBits, productCost, weightBytes } from "../numbers/costs.js";
import { constant } from "../sources/dice.js";
import { poolBits, poolRemaining, poolWays, type Dice } from "../sources/pool.js";
import type { Distribution } from "./distribution.js";
import { dieByDieCost, sumDieByDie } from "./die-by-die.js";
import { Fraction } from "../numbers/fraction.js";
import { mixture } from "./mixture.js";
import { safeOutcome } from "../numbers/outcome-math.js";
import { markPlain } from "./plain-sums.js";
import { powerRecurrence } from "./polynomial-power.js";
import {
  commonStride,
  fromPolynomial,
  gridLength,
  multiply,
  packingCost,
  toPolynomial,
} from "./polynomial.js";
import { anyCut, eitherCut, meanCut, plusWeighted } from "./remaining.js";

/** Polynomials of dice with more gaps than this for each face are mostly zeros. */
export const SPARSE_GAPS = 64;

/** The total of two or more groups of dice. */
export function sumOfGroups(dice: Dice, budget: Budget): Distribution {
  const stride = commonStride(...dice.map(({ die }) => die.support));
  let [length, longest, isSparse] = [1, 1, false];
  for (const { die, count } of dice) {
    budget.checkDice(count);
    const width = gridLength(die, stride);
    isSparse ||= width > SPARSE_GAPS * die.support.length;
    length += (width - 1) * count;
    longest = Math.max(longest, (width - 1) * count + 1);
  }
  const bits = poolBits(dice);
  const cost = dieByDieCost(dice, length, bits);
  // Each group takes a recurrence and a packed product, of which the last is the longest.
  const lastProduct = productCost(longest * bits, (length - longest) * bits);
  const byGroups = dice.length * (500 + 10 * length + packingCost(length, bits)) + 2 * lastProduct;
  if (isSparse || length > budget.limits.outcomes || byGroups < cost) {
    const sums = dice.map(({ die, count }) => sumOf(die, count, budget));
    return sums.reduce((sum, next) => add(sum, next, budget));
  }

  budget.allocate(weightBytes(length, 3 * bits), "Adding these dice");
  budget.spend(cost, "Adding these dice");
  const origin = dice.reduce(
    (sum, { die, count }) => safeOutcome(sum + safeOutcome(die.minimum() * count)),
    0,
  );
  const [sum, remaining] = [sumDieByDie(dice, stride, length), poolRemaining(dice, budget)];
  return fromPolynomial(sum, { origin, stride }, poolWays(dice), remaining, budget);
}

/** The total of `count` rolls of `die`. No dice are worth 0. */
export function sumOf(die: Distribution, count: number, budget: Budget): Distribution {
  budget.checkDice(count);
  if (count <= 1) return count === 1 ? die : constant(0);
  const faces = die.support.length;
  budget.checkOutcomes((faces - 1) * count + 1);
  const what = `Adding ${counted(count, "die", "dice")}`;
  const stride = commonStride(die.support);
  const width = gridLength(die, stride);
  const length = (width - 1) * count + 1;
  if (width > SPARSE_GAPS * faces || length > 4 * budget.limits.outcomes) {
    return sumOneByOne(die, count, budget);
  }

  const bits = powerBits(die.total, count);
  budget.spend(15 * width + 8 * faces * additionCost(die.bits), what);
  const recurrence = powerRecurrence(toPolynomial(die, stride), count, bits);
  const halfPacked = (length * bits) / 2;
  const doublingCost = 1.5 * (productCost(halfPacked, halfPacked) + 2 * packingCost(length, bits));
  if (doublingCost < Math.min(recurrence.cost, budget.available)) {
    return sumByDoubling(die, count, budget);
  }

  budget.allocate(weightBytes(recurrence.distinct, bits), what);
  budget.spend(recurrence.cost, what);
  const grid = { origin: safeOutcome(die.minimum() * count), stride };
  const remaining = anyCut(die.remaining, count, budget);
  const sum = recurrence.run();
  if (die.total === BigInt(width) && width === faces) markPlain(sum, new Map([[faces, count]]));
  return fromPolynomial(sum, grid, die.total ** BigInt(count), remaining, budget);
}

function sumOneByOne(die: Distribution, count: number, budget: Budget): Distribution {
  let sum = die;
  for (let added = 1; added < count; added++) sum = add(sum, die, budget);
  return sum;
}

function sumByDoubling(die: Distribution, count: number, budget: Budget): Distribution {
  if (count === 1) return die;
  const half = sumByDoubling(die, count >>> 1, budget);
  const doubled = add(half, half, budget);
  return count % 2 === 1 ? add(doubled, die, budget) : doubled;
}

/**
 * Rolls `counts`, which is never negative, then totals that many dice. The result is a
 * polynomial in the die, so Horner's rule gives it with one product for each further die.
 */
export function sumOfRolledCount(
  counts: Distribution,
  die: Distribution,
  budget: Budget,
): Distribution {
  const [fewest, most] = [counts.minimum(), counts.maximum()];
  budget.checkDice(most);
  const width = gridLength(die, 1);
  const isSparse = Math.max(width, die.minimum()) > SPARSE_GAPS * die.support.length;
  if (isSparse || die.minimum() < 0 || most > 4 * counts.support.length) {
    return mixture(counts, (count) => sumOf(die, count, budget), budget);
  }

  const what = `Adding up to ${counted(most, "die", "dice")}`;
  const [longest, mostBits] = [most * die.maximum() + 1, powerBits(die.total, most)];
  // The products grow evenly in length and in bits, so their mean size is a third of the last's.
  budget.foresee((most * longest * additionCost(mostBits)) / 3, what);
  const factor = { coefficients: toPolynomial(die, 1), bits: die.bits };
  const gap = Array.from({ length: die.minimum() }, () => 0n);
  let coefficients = [counts.ways.at(-1)!];
  let unrolledWays = 1n;
  for (let count = most - 1; count >= 0; count--) {
    const bits = counts.bits + powerBits(die.total, most - 1 - count);
    budget.spend(coefficients.length + gap.length, what);
    coefficients = gap.concat(multiply({ coefficients, bits }, factor, what, budget));
    unrolledWays *= die.total;
    if (count >= fewest) coefficients[0]! += (counts.weights.get(count) ?? 0n) * unrolledWays;
  }
  const remaining = cutOverCounts(counts, die.remaining, budget);
  const total = counts.total * unrolledWays;
  return fromPolynomial(coefficients, { origin: 0, stride: 1 }, total, remaining, budget);
}

/** The chance of a cut in rolling `counts`, or in any of that many dice. */
export function cutOverCounts(counts: Distribution, each: Fraction, budget: Budget): Fraction {
  if (each.isZero()) return counts.remaining;
  let weighted = Fraction.ZERO;
  counts.support.forEach((count, index) => {
    weighted = plusWeighted(weighted, counts.ways[index]!, anyCut(each, count, budget), budget);
  });
  return eitherCut(counts.remaining, meanCut(weighted, counts.total, budget), budget);
}
