// The cells of a CSV file.
import type { Fraction } from "../../engine/odds/numbers/fraction.js";
import { toScientific } from "../format/numbers.js";

const SIGNIFICANT_DIGITS = 10;

export function decimalCell(value: Fraction): string {
  if (value.isZero()) return "0";
  const [top, bottom] = [Number(value.numerator), Number(value.denominator)];
  if (bottom === 1 && Number.isSafeInteger(top)) return String(top);
  if (Number.isFinite(top) && Number.isFinite(bottom)) {
    return String(Number((top / bottom).toPrecision(SIGNIFICANT_DIGITS)));
  }
  const { mantissa, exponent } = toScientific(value, SIGNIFICANT_DIGITS);
  const text = `${value.numerator < 0n ? "-" : ""}${mantissa}e${exponent}`;
  return Math.abs(exponent) < 7 ? String(Number(text)) : text;
}

/**
 * An apostrophe stops a spreadsheet from running the text as a formula. One also goes after each
 * semicolon, which is what parts cells in much of the world.
 */
export function textCell(text: string): string {
  const inert = text.replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
