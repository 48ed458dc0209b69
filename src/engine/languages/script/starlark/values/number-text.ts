import type { Budget } from "../../../../../common/budget.js";
import type { Fraction } from "../../../../odds/numbers/fraction.js";
import { bitLength } from "../../../../odds/numbers/integers.js";
import { chargeText, wordsOf } from "./costs.js";
import { chargeDigits, chargeInteger, roundScaled } from "./numbers.js";
import type { Int } from "./values.js";

/** A number without its sign, as d.ddd × 10^exponent. */
interface Significand {
  readonly digits: string;
  readonly exponent: number;
}

const DIGITS_OF_A_DOUBLE = 16;

export function integerText(value: Int, budget: Budget, radix = 10): string {
  if (typeof value === "bigint") chargeDigits(budget, wordsOf(value));
  else chargeText(budget, DIGITS_OF_A_DOUBLE);
  return value.toString(radix);
}

/** What `str()` gives: the digits of the nearest double, always with a point or an exponent. */
export function floatText(value: Fraction, budget: Budget): string {
  const text = generalText(value, DIGITS_OF_A_DOUBLE, budget, shortest(value, budget));
  return `${value.numerator < 0n ? "-" : ""}${text}${/[.e]/.test(text) ? "" : ".0"}`;
}

/** Unsigned, with so many digits after the point. */
export function fixedText(value: Fraction, places: number, budget: Budget): string {
  chargeText(budget, places);
  return withPoint(roundedDigits(value, places, budget), places);
}

/** Unsigned, as 1.50e+03. */
export function exponentText(value: Fraction, places: number, budget: Budget): string {
  return withExponent(significand(value, places + 1, budget));
}

/** Unsigned, with at most so many significant digits, and an exponent only where it is needed. */
export function generalText(
  value: Fraction,
  precision: number,
  budget: Budget,
  { digits, exponent } = significand(value, precision, budget),
): string {
  let length = digits.length;
  while (length > 1 && digits[length - 1] === "0") length--;
  const trimmed = digits.slice(0, length);
  if (exponent < -4 || exponent >= precision) return withExponent({ digits: trimmed, exponent });
  return withPoint(trimmed.padEnd(exponent + 1, "0"), Math.max(0, length - 1 - exponent));
}

function shortest(value: Fraction, budget: Budget): Significand {
  chargeMeasuring(value, budget);
  const double = Math.abs(value.toNumber());
  if (double < 1e-300 || double > 1e300) return significand(value, DIGITS_OF_A_DOUBLE, budget);
  const [digits = "", exponent = ""] = double.toExponential().replace(".", "").split("e");
  return { digits, exponent: Number(exponent) };
}

function significand(value: Fraction, count: number, budget: Budget): Significand {
  chargeText(budget, count);
  if (value.isZero()) return { digits: "0".repeat(count), exponent: 0 };
  chargeMeasuring(value, budget);
  // The lengths of the terms give an exponent that is right or a little too low.
  const bits = bitLength(value.numerator) - bitLength(value.denominator) - 1;
  for (let exponent = Math.floor(bits * Math.log10(2)); ; exponent++) {
    const digits = roundedDigits(value, count - 1 - exponent, budget);
    if (digits.length <= count) return { digits, exponent };
  }
}

function chargeMeasuring({ numerator, denominator }: Fraction, budget: Budget): void {
  chargeInteger(budget, 8 * (wordsOf(numerator) + wordsOf(denominator)), 140);
}

function roundedDigits(value: Fraction, places: number, budget: Budget): string {
  return integerText(roundScaled(value, places, budget), budget).replace("-", "");
}

function withPoint(digits: string, places: number): string {
  if (places === 0) return digits;
  const padded = digits.padStart(places + 1, "0");
  return `${padded.slice(0, -places)}.${padded.slice(-places)}`;
}

function withExponent({ digits, exponent }: Significand): string {
  const power = String(Math.abs(exponent)).padStart(2, "0");
  return `${withPoint(digits, digits.length - 1)}e${exponent < 0 ? "-" : "+"}${power}`;
}
