// The total of plain dice of several sizes, without a long product. Its polynomial is
// F = Π ((1 − x^s) / (1 − x))ⁿ over n dice of each size s, and so
//
//   x·F′ / F = N·x / (1 − x) − Σ n·s·x^s / (1 − x^s),   where N counts all the dice.
//
// Dividing by 1 − x^s is a running sum of every s-th coefficient, so each coefficient of F follows
// from one such sum for each size.
import { additionCost, quotientCost, termCost } from "../numbers/costs.js";
import { toBigInt } from "../numbers/ways.js";
import type { Polynomial } from "./polynomial.js";

/** How many dice there are, by their number of sides. */
export type PlainDice = ReadonlyMap<number, number>;

/** A polynomial is never changed once it is made, so it stays the total of the same dice. */
const ORIGINS = new WeakMap<Polynomial, PlainDice>();

/** Records that the polynomial is the total of these dice. */
export function markPlain<Sum extends Polynomial>(sum: Sum, dice: PlainDice): Sum {
  ORIGINS.set(sum, dice);
  return sum;
}

/** The dice of both polynomials together, if each is known to be the total of plain dice. */
export function plainDiceOf(first: Polynomial, second: Polynomial): PlainDice | undefined {
  const [some, more] = [ORIGINS.get(first), ORIGINS.get(second)];
  if (!some || !more) return undefined;
  const dice = new Map(some);
  for (const [sides, count] of more) dice.set(sides, (dice.get(sides) ?? 0) + count);
  return dice;
}

export function plainSumCost(dice: PlainDice, length: number, bits: number): number {
  const perSum = additionCost(bits) + termCost(bits, 64);
  return 100 + (length / 2) * ((dice.size + 1) * perSum + quotientCost(bits, 64));
}

/** The result is symmetric, so only its first half is worked out. */
export function sumOfPlainDice(dice: PlainDice, length: number): bigint[] {
  const sizes = Array.from(dice, ([sides, count]) => ({
    sides,
    factor: BigInt(sides * count),
    /** By position modulo the sides. */
    runningSums: [] as bigint[],
  }));
  const allDice = BigInt([...dice.values()].reduce((sum, count) => sum + count));
  const coefficients = [1n];
  let earlier = 0n;
  for (let k = 1; k < length / 2; k++) {
    earlier += coefficients[k - 1]!;
    let sum = allDice * earlier;
    for (const { sides, factor, runningSums } of sizes) {
      if (k < sides) continue;
      const running = (runningSums[k % sides] ?? 0n) + coefficients[k - sides]!;
      runningSums[k % sides] = running;
      sum -= factor * running;
    }
    coefficients.push(sum / toBigInt(k));
  }
  for (let k = coefficients.length; k < length; k++)
    coefficients.push(coefficients[length - 1 - k]!);
  return markPlain(coefficients, dice);
}
