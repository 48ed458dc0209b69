// How the chance of a cut explosion follows rolls that are used together.
import type { Budget } from "../../../common/budget.js";
import { gcdCost, powerBits, productCost } from "../numbers/costs.js";
import { cutFrom, type Cut } from "../numbers/cut.js";
import { Fraction } from "../numbers/fraction.js";
import { bitLength, lcm } from "../numbers/integers.js";

const WHAT = "Following the chance of a cut explosion";

/** The chance that at least one of two independent rolls is cut. */
export function eitherCut(first: Cut, second: Cut, budget: Budget): Cut {
  if (first.isZero()) return second;
  if (second.isZero()) return first;
  budget.spend(4 * productCost(bitLength(first.denominator), bitLength(second.denominator)), WHAT);
  const neither = Fraction.ONE.minus(first).times(Fraction.ONE.minus(second));
  return cutFrom(Fraction.ONE.minus(neither), first, second);
}

/** The same for any number of independent rolls. */
export function cutAmong(rolls: readonly { readonly remaining: Cut }[], budget: Budget): Cut {
  return rolls.reduce<Cut>(
    (cut, { remaining }) => eitherCut(cut, remaining, budget),
    Fraction.ZERO,
  );
}

/** The chance that at least one of `count` like rolls is cut. */
export function anyCut(each: Cut, count: number, budget: Budget): Cut {
  if (each.isZero() || count === 1) return each;
  if (count === 0) return Fraction.ZERO;
  const bits = powerBits(each.denominator, count);
  budget.spend(2 * productCost(bits, bits), WHAT);
  const total = each.denominator ** BigInt(count);
  const none = (each.denominator - each.numerator) ** BigInt(count);
  return cutFrom(new Fraction(total - none, total), each);
}

/** `sum + weight × chance`, over the least common denominator so that long sums stay short. */
export function plusWeighted(sum: Cut, weight: bigint, chance: Cut, budget: Budget): Cut {
  if (chance.isZero()) return sum;
  const denominator = commonMultiple(sum.denominator, chance.denominator, budget);
  budget.spend(2 * productCost(bitLength(weight), bitLength(denominator)), WHAT);
  const numerator =
    sum.numerator * (denominator / sum.denominator) +
    weight * chance.numerator * (denominator / chance.denominator);
  return cutFrom(new Fraction(numerator, denominator), sum, chance);
}

/** The mean chance of a cut, from its sum by `plusWeighted` and the sum of the weights. */
export function meanCut(sum: Cut, weights: bigint, budget: Budget): Cut {
  budget.spend(4 * productCost(bitLength(sum.denominator), bitLength(weights)), WHAT);
  return cutFrom(sum.dividedBy(new Fraction(weights)), sum);
}

/** The least common multiple. It is cheap where one divides the other, as totals mostly do. */
export function commonMultiple(first: bigint, second: bigint, budget: Budget): bigint {
  const [small, large] = first < second ? [first, second] : [second, first];
  const [smallBits, largeBits] = [bitLength(small), bitLength(large)];
  budget.spend(8 * productCost(smallBits, largeBits), "Mixing these rolls");
  if (large % small === 0n) return large;
  budget.spend(gcdCost(smallBits), "Mixing these rolls");
  return lcm(large, small);
}
