// A roll is a polynomial: the coefficient of x^k is the weight of its k-th value. Adding
// independent rolls multiplies their polynomials.
import type { Budget } from "../../../common/budget.js";
import {
  additionCost,
  productCost,
  ROLL_BYTES,
  survivalCost,
  termCost,
  weightBytes,
} from "../numbers/costs.js";
import { Distribution } from "./distribution.js";
import type { Fraction } from "../numbers/fraction.js";
import { smallGcd } from "../numbers/integers.js";
import { safeOutcome } from "../numbers/outcome-math.js";
import { plainDiceOf, plainSumCost, sumOfPlainDice } from "./plain-sums.js";

export type Polynomial = readonly bigint[];

/** The values `origin`, `origin + stride`, … that a polynomial's coefficients stand for. */
export interface Grid {
  readonly origin: number;
  readonly stride: number;
}

/** The widest step that reaches every value of each list from its first. */
export function commonStride(...lists: (readonly number[])[]): number {
  let stride = 0;
  for (const values of lists) {
    for (let index = 1; index < values.length && stride !== 1; index++) {
      const gap = Math.abs(values[index]! - values[index - 1]!);
      if (!Number.isSafeInteger(gap)) return 1;
      stride = smallGcd(gap, stride);
    }
  }
  return stride || 1;
}

/** How many coefficients the roll takes, gaps included. */
export function gridLength(roll: Distribution, stride: number): number {
  return (roll.maximum() - roll.minimum()) / stride + 1;
}

/** Sized at once: growing a long array, or `Array.from`, takes many times as long. */
export function filled<T>(length: number, value: T): T[] {
  const items: T[] = [];
  items.length = length;
  return items.fill(value);
}

export function zeros(length: number): bigint[] {
  return filled(length, 0n);
}

export function toPolynomial(roll: Distribution, stride: number): Polynomial {
  const length = gridLength(roll, stride);
  if (length === roll.ways.length) return roll.ways;
  const coefficients = zeros(length);
  const origin = roll.minimum();
  roll.support.forEach((value, index) => {
    coefficients[(value - origin) / stride] = roll.ways[index]!;
  });
  return coefficients;
}

/** The roll may keep the coefficients as its weights, so they must not be changed afterwards. */
export function fromPolynomial(
  coefficients: Polynomial,
  { origin, stride }: Grid,
  total: bigint,
  remaining: Fraction,
  budget: Budget,
): Distribution {
  budget.spend(100 + 5 * coefficients.length, "Listing this roll's results");
  budget.allocate(ROLL_BYTES, "Listing this roll's results");
  const support: number[] = [];
  for (let index = 0, value = origin; index < coefficients.length; index++, value += stride) {
    if (coefficients[index] !== 0n) support.push(safeOutcome(value));
  }
  const hasGaps = support.length < coefficients.length;
  const ways = hasGaps ? coefficients.filter((weight) => weight !== 0n) : coefficients;
  budget.checkOutcomes(support.length);
  return new Distribution(support, ways, total, remaining);
}

/** The polynomial's value at x = 2^slotBits: its coefficients side by side in one integer. */
export function pack(coefficients: Polynomial, slotBits: number): bigint {
  const join = (from: number, to: number): bigint => {
    if (to - from === 1) return coefficients[from]!;
    const middle = (from + to) >>> 1;
    return join(from, middle) | (join(middle, to) << BigInt((middle - from) * slotBits));
  };
  return join(0, coefficients.length);
}

/** Undoes `pack`, provided that every coefficient fits its slot. */
export function unpack(packed: bigint, length: number, slotBits: number): bigint[] {
  const coefficients: bigint[] = [];
  const split = (part: bigint, count: number): void => {
    if (count === 1) {
      coefficients.push(part);
      return;
    }
    const low = count >>> 1;
    split(BigInt.asUintN(low * slotBits, part), low);
    split(part >> BigInt(low * slotBits), count - low);
  };
  split(packed, length);
  return coefficients;
}

export function packingCost(length: number, slotBits: number): number {
  return length * (16 + (Math.log2(length + 1) * slotBits) / 200);
}

/** A polynomial, with the length of the sum of its coefficients. */
export interface Factor {
  readonly coefficients: Polynomial;
  readonly bits: number;
}

/** The product, by whichever method is foreseen to cost least. */
export function multiply(first: Factor, second: Factor, what: string, budget: Budget): bigint[] {
  const [a, b] = [first.coefficients, second.coefficients];
  const length = a.length + b.length - 1;
  const bits = first.bits + second.bits;
  budget.allocate(weightBytes(length, bits), what);
  budget.spend(survivalCost(weightBytes(length, bits)), what);

  for (const [flat, other] of [[b, a] as const, [a, b] as const]) {
    if (flat.every((weight) => weight === 1n)) {
      budget.spend(2 * length * additionCost(bits), what);
      return slidingSums(other, flat.length);
    }
  }

  const termByTerm = countTerms(a) * countTerms(b) * termCost(first.bits, second.bits);
  const packed = productCost(a.length * bits, b.length * bits) + 2 * packingCost(length, bits);
  const dice = plainDiceOf(a, b);
  const plain = dice ? plainSumCost(dice, length, bits) : Infinity;
  if (dice && plain <= Math.min(termByTerm, packed)) {
    budget.spend(plain, what);
    return sumOfPlainDice(dice, length);
  }
  if (termByTerm <= packed) {
    budget.spend(termByTerm + length, what);
    return multiplyTerms(a, b);
  }
  // Kronecker substitution: one long product, for which V8 has faster methods than schoolbook.
  budget.allocate((3 * length * bits) / 8, what);
  budget.spend(packed, what);
  return unpack(pack(a, bits) * pack(b, bits), length, bits);
}

export function countTerms(coefficients: Polynomial): number {
  return coefficients.reduce((count, weight) => (weight === 0n ? count : count + 1), 0);
}

/** Times 1 + x + … + x^(width − 1): each coefficient is the sum of a window, which slides. */
function slidingSums(coefficients: Polynomial, width: number): bigint[] {
  const sums: bigint[] = [];
  let sum = 0n;
  for (let index = 0; index < coefficients.length + width - 1; index++) {
    if (index < coefficients.length) sum += coefficients[index]!;
    if (index >= width) sum -= coefficients[index - width]!;
    sums.push(sum);
  }
  return sums;
}

function multiplyTerms(a: Polynomial, b: Polynomial): bigint[] {
  const product = zeros(a.length + b.length - 1);
  const present = [...b.keys()].filter((index) => b[index] !== 0n);
  a.forEach((weight, offset) => {
    if (weight === 0n) return;
    for (const index of present) product[offset + index]! += weight * b[index]!;
  });
  return product;
}
