import { grouped } from "../../common/wording.js";
import type { Fraction } from "../../engine/odds/numbers/fraction.js";
import { magnitude } from "../../engine/odds/numbers/integers.js";

const LARGEST_SHORT_TERM = 1_000_000n;
const LARGEST_IN_FULL = 10n ** 18n;
const LEADING_HEX_DIGITS = 13;

/** Thousands are grouped from five digits on: 3500, but 35,000. */
export function formatWhole(value: number | bigint): string {
  return value > -10_000 && value < 10_000 ? String(value) : grouped(value);
}

/** For pictures, where a hyphen is lost at a small size. Text keeps the hyphen, to be pasted back. */
export function withMinus(figure: string): string {
  return figure.replaceAll("-", "−");
}

/** "3 to 18", or "3" alone. */
export function formatRange(from: number, to: number): string {
  return from === to ? formatWhole(from) : `${formatWhole(from)} to ${formatWhole(to)}`;
}

/** The size of a value in units of 10^-places, rounded exactly, with halves going up. */
export function roundTo({ numerator, denominator }: Fraction, places: number): bigint {
  return (magnitude(numerator) * 10n ** BigInt(places) * 2n + denominator) / (denominator * 2n);
}

/** 1224n with two places is "12.24". */
export function withPoint(units: bigint, places: number): string {
  const unit = 10n ** BigInt(places);
  const decimals = String(units % unit).padStart(places, "0");
  return places === 0 ? formatWhole(units) : `${formatWhole(units / unit)}.${decimals}`;
}

export function withoutTrailingZeros(text: string): string {
  return text.replace(/\.0+(?!\d)|(?<=\.\d*[1-9])0+(?!\d)/, "");
}

/** Two decimals, or as many as it takes to tell a small value from zero. */
export function formatDecimal(value: Fraction): string {
  const sign = value.numerator < 0n ? "-" : "";
  const hundredths = roundTo(value, 2);
  if (value.isZero() || (hundredths > 0n && hundredths < LARGEST_IN_FULL)) {
    return sign + withPoint(hundredths, 2);
  }
  const { mantissa, exponent } = toScientific(value, 2);
  if (exponent > 0 || exponent < -6) return `${sign}${mantissa} × 10^${exponent}`;
  return sign + withPoint(roundTo(value, 1 - exponent), 1 - exponent);
}

/** A number of any kind: whole numbers as they are, others as decimals. */
export function formatAmount(value: Fraction): string {
  return value.numerator % value.denominator === 0n
    ? withoutTrailingZeros(formatDecimal(value))
    : formatDecimal(value);
}

/** The size of a value other than zero, however far beyond the range of a double it lies. */
export function toScientific(
  value: Fraction,
  digits: number,
): { mantissa: number; exponent: number } {
  const logarithm = log10(magnitude(value.numerator)) - log10(value.denominator);
  const exponent = Math.floor(logarithm);
  const mantissa = Number((10 ** (logarithm - exponent)).toPrecision(digits));
  return mantissa === 10 ? { mantissa: 1, exponent: exponent + 1 } : { mantissa, exponent };
}

function log10(value: bigint): number {
  const hex = value.toString(16);
  const leading = hex.slice(0, LEADING_HEX_DIGITS);
  return Math.log10(Number.parseInt(leading, 16)) + (hex.length - leading.length) * Math.log10(16);
}

/**
 * "11/20", or null for a whole number or long terms. It follows the continued fraction and gives up
 * once the terms outgrow the limit, so it never pays for the gcd of two long integers.
 */
export function shortFraction(value: Fraction): string | null {
  let [dividend, divisor] = [magnitude(value.numerator), value.denominator];
  let [top, lastTop, bottom, lastBottom] = [1n, 0n, 0n, 1n];
  while (divisor !== 0n) {
    const quotient = dividend / divisor;
    [dividend, divisor] = [divisor, dividend - quotient * divisor];
    [top, lastTop] = [quotient * top + lastTop, top];
    [bottom, lastBottom] = [quotient * bottom + lastBottom, bottom];
    if (top > LARGEST_SHORT_TERM || bottom > LARGEST_SHORT_TERM) return null;
  }
  return bottom === 1n ? null : `${value.numerator < 0n ? "-" : ""}${top}/${bottom}`;
}

/** The smallest of 1, 2, 5, 10, 20… (or their tenths, and so on) that is at least `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}
