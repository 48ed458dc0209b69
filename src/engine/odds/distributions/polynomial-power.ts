// F = Pⁿ satisfies P·F′ = n·P′·F. Comparing coefficients gives each of F's from a few earlier
// ones, one for each term of P (J. C. P. Miller's recurrence).
//
// For any M, and Q = M·P, that is M·Q·F′ = n·(M·Q′ − M′·Q)·F, which is shorter if Q has few terms.
// Dice have long runs of equal weights, so M = 1 − x serves: a plain die is left with three terms.
// The runs of an exploding die come again every s faces, r times lighter, which calls for
// M = (1 − x)·(r − x^s).
import { additionCost, productCost, quotientCost, termCost } from "../numbers/costs.js";
import { bitLength } from "../numbers/integers.js";
import { toBigInt } from "../numbers/ways.js";
import { countTerms, zeros, type Polynomial } from "./polynomial.js";

/** Adds `(base − k·slope) × f[k − lag]` to `k × lead × f[k]`. */
interface Term {
  readonly lag: number;
  readonly base: bigint;
  readonly slope: bigint;
}

interface Equation {
  readonly lead: bigint;
  readonly terms: readonly Term[];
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
  const { lead, terms } = shortestEquation(die, n);
  const length = (die.length - 1) * count + 1;
  const isSymmetric = die.every((weight, index) => weight === die[die.length - 1 - index]);
  const distinct = isSymmetric ? Math.ceil(length / 2) : length;
  const dieBits = bits / count + bitLength((BigInt(length) * lead) / die[0]!);
  const perTerm = termCost(bits, dieBits) + additionCost(dieBits);
  const perStep = terms.length * perTerm + quotientCost(bits, dieBits);

  const run = (): bigint[] => {
    const result = [die[0]! ** n];
    const factors = terms.map((term) => term.base);
    let divisor = 0n;
    for (let k = 1; k < distinct; k++) {
      let sum = 0n;
      for (let index = 0; index < terms.length; index++) {
        const { lag, slope } = terms[index]!;
        const factor = (factors[index]! -= slope);
        if (lag <= k) sum += factor * result[k - lag]!;
      }
      divisor += lead;
      result.push(sum / divisor);
    }
    for (let k = distinct; k < length; k++) result.push(result[length - 1 - k]!);
    return result;
  };
  return { cost: distinct * perStep + productCost(bits, bits), distinct, run };
}

function shortestEquation(die: Polynomial, n: bigint): Equation {
  // No multiplier leaves fewer terms than a plain die's three.
  if (die.length <= 4) return plainEquation(die, n);
  const first = die[0]!;
  const steps = timesBinomial(die, 1n, 1);
  const byRuns = equationOf([1n, -1n], steps, n);
  const candidates = [byRuns.terms.length < countTerms(die) - 1 ? byRuns : plainEquation(die, n)];
  const period = die.findIndex((weight) => weight !== 0n && weight !== first);
  if (period > 0 && 2 * period < die.length && first % die[period]! === 0n) {
    const ratio = first / die[period]!;
    const multiplier = timesBinomial([1n, -1n], ratio, period);
    candidates.push(equationOf(multiplier, timesBinomial(steps, ratio, period), n));
  }
  return candidates.reduce((best, next) => (next.terms.length < best.terms.length ? next : best));
}

/** That for M = 1. */
function plainEquation(die: Polynomial, n: bigint): Equation {
  const terms: Term[] = [];
  for (let lag = 1; lag < die.length; lag++) {
    const slope = die[lag]!;
    if (slope !== 0n) terms.push({ lag, base: slope * (n + 1n) * toBigInt(lag), slope });
  }
  return { lead: die[0]!, terms };
}

/** Times ratio − x^period. */
function timesBinomial(coefficients: Polynomial, ratio: bigint, period: number): Polynomial {
  return coefficients
    .concat(zeros(period))
    .map((weight, at) => ratio * weight - (at < period ? 0n : coefficients[at - period]!));
}

function equationOf(m: Polynomial, q: Polynomial, n: bigint): Equation {
  const [slopes, bases] = [zeros(m.length + q.length), zeros(m.length + q.length)];
  for (let i = 0; i < m.length; i++) {
    if (m[i] === 0n) continue;
    for (let j = 0; j < q.length; j++) {
      if (q[j] === 0n) continue;
      const product = m[i]! * q[j]!;
      slopes[i + j]! += product;
      bases[i + j]! += product * (n * BigInt(j - i) + BigInt(i + j));
    }
  }
  const terms: Term[] = [];
  for (let lag = 1; lag < slopes.length; lag++) {
    const [slope, base] = [slopes[lag]!, bases[lag]!];
    if (slope !== 0n || base !== 0n) terms.push({ lag, base, slope });
  }
  return { lead: slopes[0]!, terms };
}
