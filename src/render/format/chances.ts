import { Fraction } from "../../engine/odds/numbers/fraction.js";
import type { Accuracy } from "../../engine/report/report.js";
import { grouped } from "../../common/wording.js";
import { decimal, roundTo, scientific, withoutTrailingZeros, withPoint } from "./numbers.js";

export const EXACT: Accuracy = { remaining: Fraction.ZERO, estimate: null };

const ONE_IN_A_THOUSAND = new Fraction(1n, 1000n);
const ONE_IN_TEN_THOUSAND = new Fraction(1n, 10_000n);
const LARGE_NUMBERS = new Intl.NumberFormat("en-US", {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 3,
});

/** "55.00%". Only an impossible or a certain thing is 0% or 100%; others get "<" or ">". */
export function fixedPercent(chance: Fraction, places: number): string {
  const units = roundTo(chance, places + 2);
  const all = 10n ** BigInt(places + 2);
  if (units === 0n && !chance.isZero()) return `<${withPoint(1n, places)}%`;
  if (units === all && !isCertain(chance)) return `>${withPoint(all - 1n, places)}%`;
  return `${withPoint(units, places)}%`;
}

/** "55%", "16.67%". */
export function percent(chance: Fraction, places: number): string {
  return withoutTrailingZeros(fixedPercent(chance, places));
}

/** A chance in as few characters as are true to it: "55%", "1 in 46,656", "≈12.3%", "<0.47%". */
export function chanceText(chance: Fraction, accuracy: Accuracy): string {
  if (chance.isZero() || isCertain(chance)) return extremeText(chance, accuracy);
  if (accuracy.estimate) return percent(chance, 1).replace(/^(?=\d)/, "≈");
  if (chance.compare(ONE_IN_TEN_THOUSAND) < 0) return oneIn(chance);
  return percent(chance, chance.compare(ONE_IN_A_THOUSAND) < 0 ? 3 : 2);
}

function isCertain(chance: Fraction): boolean {
  return chance.numerator === chance.denominator;
}

/** What never came up may still hide among the rolls that were cut short, or not sampled. */
function extremeText(chance: Fraction, accuracy: Accuracy): string {
  const { remaining, estimate } = accuracy;
  // An event that n samples all miss has a chance under 3/n, with 95% confidence.
  const doubt = estimate ? remaining.plus(new Fraction(3n, BigInt(estimate.samples))) : remaining;
  if (doubt.isZero()) return percent(chance, 0);
  if (accuracy.remainingBeforeFilter) return `≈${percent(chance, 0)}`;
  const bound = new Fraction((doubt.numerator * 10_000n) / doubt.denominator + 1n, 10_000n);
  if (bound.compare(Fraction.ONE) >= 0) return "unknown";
  return chance.isZero() ? `<${percent(bound, 2)}` : `>${percent(Fraction.ONE.minus(bound), 2)}`;
}

function oneIn(chance: Fraction): string {
  const odds = Fraction.ONE.dividedBy(chance);
  const { exponent } = scientific(odds, 3);
  if (exponent < 8) return `1 in ${grouped(roundTo(odds, 0))}`;
  if (exponent < 15) return `1 in ${LARGE_NUMBERS.format(roundTo(odds, 0))}`;
  const power = scientific(odds, 2);
  return `1 in ${power.mantissa} × 10^${power.exponent}`;
}

/** A roll's mean, to two decimals. */
export function meanText(mean: Fraction, accuracy: Accuracy): string {
  return accuracy.estimate ? `≈${decimal(mean)}` : decimal(mean);
}
