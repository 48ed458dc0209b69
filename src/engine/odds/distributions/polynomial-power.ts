// F = Pⁿ satisfies P·F′ = n·P′·F. Comparing coefficients gives each of F's from a few earlier
// ones, one for each term of P (J. C. P. Miller's recurrence).
//
// Dice have long runs of equal weights, so Q = (1 − x)·P has few terms. In terms of Q the
// equation is (1 − x)·Q·F′ = n·((1 − x)·Q′ + Q)·F, which for a plain die leaves three terms.
import { additionCost, productCost, quotientCost, termCost } from "../numbers/costs.js";
import { bitLength } from "../numbers/integers.js";
import type { Polynomial } from "./polynomial.js";

/** Adds `(base − k·slope) × f[k − lag]` to `k × p[0] × f[k]`. */
interface Term {
  readonly lag: number;
  readonly base: bigint;
  readonly slope: bigint;
}

export interface PowerRecurrence {
  readonly cost: number;
  /** How many different integers it makes. */
  readonly distinct: number;
  run(): bigint[];
}

/** Prepares `die` to the power `count`, whose coefficients will have at most `bits`. */
export function powerRecurrence(die: Polynomial, count: number, bits: number): PowerRecurrence {
  const n = BigInt(count);
  const [plain, byRuns] = [millerTerms(die, n), runTerms(die, n)];
  const terms = byRuns.length < plain.length ? byRuns : plain;
  const length = (die.length - 1) * count + 1;
  const isSymmetric = die.every((weight, index) => weight === die[die.length - 1 - index]);
  const distinct = isSymmetric ? Math.ceil(length / 2) : length;
  const dieBits = bits / count + bitLength(BigInt(length));
  const perTerm = termCost(bits, dieBits) + additionCost(dieBits);
  const perStep = terms.length * perTerm + quotientCost(bits, dieBits);

  const run = (): bigint[] => {
    const first = die[0]!;
    const result = [first ** n];
    const factors = terms.map((term) => term.base);
    let divisor = 0n;
    for (let k = 1; k < distinct; k++) {
      let sum = 0n;
      for (let index = 0; index < terms.length; index++) {
        const { lag, slope } = terms[index]!;
        const factor = (factors[index]! -= slope);
        if (lag <= k) sum += factor * result[k - lag]!;
      }
      divisor += first;
      result.push(sum / divisor);
    }
    for (let k = distinct; k < length; k++) result.push(result[length - 1 - k]!);
    return result;
  };
  return { cost: distinct * perStep + productCost(bits, bits), distinct, run };
}

function millerTerms(die: Polynomial, n: bigint): Term[] {
  const terms: Term[] = [];
  for (let lag = 1; lag < die.length; lag++) {
    const slope = die[lag]!;
    if (slope !== 0n) terms.push({ lag, base: (n + 1n) * BigInt(lag) * slope, slope });
  }
  return terms;
}

function runTerms(die: Polynomial, n: bigint): Term[] {
  const terms: Term[] = [];
  let before = die[0]!;
  for (let lag = 1; lag <= die.length + 1; lag++) {
    const step = (die[lag] ?? 0n) - (die[lag - 1] ?? 0n);
    if (step !== 0n || before !== 0n) {
      const slope = step - before;
      terms.push({ lag, base: (n + 1n) * BigInt(lag) * slope + 2n * n * before, slope });
    }
    before = step;
  }
  return terms;
}
