import type { ArithmeticOperator, BinaryOperator } from "../../../../../grammar/script/tree.js";
import type { Budget } from "../../../../../common/budget.js";
import { Fraction } from "../../../../odds/numbers/fraction.js";
import { gcd, magnitude } from "../../../../odds/numbers/integers.js";
import { wordsOf } from "./costs.js";
import type { Call } from "./thread.js";
import { failure, Float, type Int, isInt, toInt, type Value } from "./values.js";

export type Numeric = Int | Float;

const ARITHMETIC = "Arithmetic on numbers this long";

export function isNumeric(value: Value): value is Numeric {
  return isInt(value) || value instanceof Float;
}

export function fractionOf(value: Numeric): Fraction {
  return value instanceof Float ? value.exact : new Fraction(BigInt(value));
}

/** A new integer of `words` words, which takes `units` beyond the work of copying it. */
export function chargeInteger(budget: Budget, words: number, units = 0): void {
  budget.spend(Math.ceil(16 + (words > 15 ? 100 : 0) + words + units), ARITHMETIC);
  budget.allocate(16 + words * 8, ARITHMETIC);
}

/** Schoolbook for a short factor. V8's faster methods then hold the cost of each word down. */
function productUnits(first: number, second: number): number {
  const shorter = Math.min(first, second);
  return Math.max(first, second) * Math.min(shorter / 4, 2 * Math.sqrt(shorter), 120);
}

export function multiply(x: bigint, y: bigint, budget: Budget): bigint {
  const [first, second] = [wordsOf(x), wordsOf(y)];
  chargeInteger(budget, first + second, productUnits(first, second));
  return x * y;
}

/** The quotient, rounded down, and the remainder, which has the divisor's sign. */
export function divide(x: bigint, y: bigint, budget: Budget): [bigint, bigint] {
  if (y === 0n) throw divisionByZero();
  const [top, bottom] = [wordsOf(x), wordsOf(y)];
  chargeInteger(budget, top + bottom, top + 4 * productUnits(Math.max(1, top - bottom), bottom));
  const quotient = x / y;
  const remainder = x - quotient * y;
  const isTruncatedUp = remainder !== 0n && remainder < 0n !== y < 0n;
  return isTruncatedUp ? [quotient - 1n, remainder + y] : [quotient, remainder];
}

export function power(base: bigint, exponent: bigint, budget: Budget): bigint {
  if (magnitude(base) <= 1n) return base ** (exponent > 2n ? 2n - (exponent & 1n) : exponent);
  const bits = Math.min(Math.log2(Math.abs(Number(base))), wordsOf(base) * 64);
  const words = Math.ceil((bits * Number(exponent)) / 64);
  chargeInteger(budget, words, 20 + productUnits(words, words));
  return base ** exponent;
}

function commonDivisor(x: bigint, y: bigint, budget: Budget): bigint {
  const [first, second] = [wordsOf(x), wordsOf(y)];
  const shorter = Math.min(first, second);
  const steps = shorter === 1 ? 3 * Math.log2(2 + Math.abs(Number(first === 1 ? x : y))) : 0;
  const batches = shorter === 1 ? 0 : shorter * (400 + 5 * shorter);
  chargeInteger(budget, first + second, steps + batches + 4 * productUnits(first, second));
  return gcd(x, y);
}

export function reduce(value: Fraction, budget: Budget): Fraction {
  const divisor = commonDivisor(value.numerator, value.denominator, budget);
  if (divisor === 1n) return value;
  return new Fraction(value.numerator / divisor, value.denominator / divisor);
}

function divisionByZero(): Error {
  return failure("This divides by zero.", "Check the divisor with an if first.");
}

/** `undefined` where the operator needs whole numbers and has none. */
export function arithmetic(
  operator: BinaryOperator,
  left: Numeric,
  right: Numeric,
  call: Call,
): Numeric | undefined {
  if (isInt(left) && isInt(right) && operator !== "/" && !(operator === "**" && right < 0)) {
    return toInt(onIntegers(operator, BigInt(left), BigInt(right), call.budget));
  }
  if (!isArithmetic(operator)) return undefined;
  const exact = onFractions(operator, fractionOf(left), fractionOf(right), call.budget);
  const [first, second] = [left, right].map((x) => (x instanceof Float ? x.annotation : undefined));
  chargeInteger(call.budget, 12);
  return new Float(
    exact,
    first ? first.merge(second, operator, call) : second?.merge(undefined, operator, call),
  );
}

function isArithmetic(operator: BinaryOperator): operator is ArithmeticOperator {
  return !["&", "|", "^", "<<", ">>"].includes(operator);
}

function onIntegers(
  operator: Exclude<BinaryOperator, "/">,
  x: bigint,
  y: bigint,
  budget: Budget,
): bigint {
  if (operator === "*") return multiply(x, y, budget);
  if (operator === "**") return power(x, y, budget);
  if (operator === "//" || operator === "%") return divide(x, y, budget)[operator === "//" ? 0 : 1];
  if ((operator === "<<" || operator === ">>") && y < 0n) {
    throw failure(`The number after ${operator} cannot be negative.`);
  }
  const growth = operator === "<<" && x !== 0n ? Number(y) / 64 : 0;
  chargeInteger(budget, Math.max(wordsOf(x), wordsOf(y)) + Math.ceil(growth));
  switch (operator) {
    case "+":
      return x + y;
    case "-":
      return x - y;
    case "&":
      return x & y;
    case "|":
      return x | y;
    case "^":
      return x ^ y;
    case "<<":
      return x << y;
    case ">>":
      return x >> y;
  }
}

function onFractions(
  operator: ArithmeticOperator,
  x: Fraction,
  y: Fraction,
  budget: Budget,
): Fraction {
  switch (operator) {
    case "+":
    case "-":
      return sum(operator, x, y, budget);
    case "*":
      return product(x, y, budget);
    case "/":
      return product(x, reciprocal(y), budget);
    case "**":
      return raised(x, y, budget);
    case "//":
    case "%": {
      const [quotient, remainder] = divide(...crossProducts(x, y, budget), budget);
      if (operator === "//") return new Fraction(quotient);
      return reduce(
        new Fraction(remainder, multiply(x.denominator, y.denominator, budget)),
        budget,
      );
    }
  }
}

/** The numerators of two fractions over one denominator. */
export function crossProducts(x: Fraction, y: Fraction, budget: Budget): [bigint, bigint] {
  return [
    multiply(x.numerator, y.denominator, budget),
    multiply(y.numerator, x.denominator, budget),
  ];
}

/** Over the least common denominator. Numbers that are added often share theirs, so it stays unreduced. */
function sum(operator: "+" | "-", x: Fraction, y: Fraction, budget: Budget): Fraction {
  if (x.denominator === y.denominator) {
    chargeInteger(budget, wordsOf(x.denominator));
    return new Fraction(onIntegers(operator, x.numerator, y.numerator, budget), x.denominator);
  }
  const scales = reduce(new Fraction(x.denominator, y.denominator), budget);
  const left = multiply(x.numerator, scales.denominator, budget);
  const right = multiply(y.numerator, scales.numerator, budget);
  const denominator = multiply(x.denominator, scales.denominator, budget);
  return new Fraction(onIntegers(operator, left, right, budget), denominator);
}

/** Cancels across first, which is cheap whenever one factor is short. */
function product(x: Fraction, y: Fraction, budget: Budget): Fraction {
  if (x.isZero() || y.isZero()) return Fraction.ZERO;
  const first = reduce(new Fraction(x.numerator, y.denominator), budget);
  const second = reduce(new Fraction(y.numerator, x.denominator), budget);
  return new Fraction(
    multiply(first.numerator, second.numerator, budget),
    multiply(first.denominator, second.denominator, budget),
  );
}

function reciprocal(value: Fraction): Fraction {
  if (value.isZero()) throw divisionByZero();
  return new Fraction(value.denominator, value.numerator);
}

function raised(base: Fraction, exponent: Fraction, budget: Budget): Fraction {
  const [times, remainder] = divide(exponent.numerator, exponent.denominator, budget);
  if (remainder !== 0n) {
    throw failure("The power after ** must be a whole number, so that the result stays exact.");
  }
  const { numerator, denominator } = reduce(times < 0n ? reciprocal(base) : base, budget);
  return new Fraction(
    power(numerator, magnitude(times), budget),
    power(denominator, magnitude(times), budget),
  );
}

/** The nearest integer to `value` × 10^places. Halves go away from zero, as taught in school. */
export function roundScaled(value: Fraction, places: number, budget: Budget): bigint {
  const scale = power(10n, BigInt(Math.abs(places)), budget);
  const top = multiply(magnitude(value.numerator), places > 0 ? scale : 1n, budget);
  const bottom = multiply(value.denominator, places < 0 ? scale : 1n, budget);
  const [quotient, remainder] = divide(top, bottom, budget);
  const rounded = remainder * 2n >= bottom ? quotient + 1n : quotient;
  return value.numerator < 0n ? -rounded : rounded;
}

/** `digits` × 10^exponent. */
export function scaledByTen(digits: bigint, exponent: number, budget: Budget): Fraction {
  const scale = power(10n, BigInt(Math.min(Math.abs(exponent), Number.MAX_SAFE_INTEGER)), budget);
  return exponent < 0 ? new Fraction(digits, scale) : new Fraction(multiply(digits, scale, budget));
}

/** The exact value of text such as "-1.5e3". */
export function parseDecimal(text: string, budget: Budget): Fraction | undefined {
  const match = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text);
  if (!match) return undefined;
  const [, sign = "", whole = "", decimals = "", exponent = "0"] = match;
  chargeDigits(budget, text.length / 19);
  return scaledByTen(BigInt(sign + whole + decimals), Number(exponent) - decimals.length, budget);
}

/** Converting an integer of so many words to or from its digits. */
export function chargeDigits(budget: Budget, words: number): void {
  chargeInteger(budget, Math.ceil(words * 5), 10 * productUnits(words, words));
}

export function truncated({ numerator, denominator }: Fraction, budget: Budget): bigint {
  const [quotient] = divide(magnitude(numerator), denominator, budget);
  return numerator < 0n ? -quotient : quotient;
}
