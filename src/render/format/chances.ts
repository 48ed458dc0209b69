import { grouped } from "../../common/wording.js";
import { Fraction } from "../../engine/odds/numbers/fraction.js";
import type { Accuracy } from "../../engine/report/report.js";
import {
  formatDecimal,
  roundTo,
  toScientific,
  withoutTrailingZeros,
  withPoint,
} from "./numbers.js";

export const EXACT: Accuracy = { remaining: Fraction.ZERO, estimate: null };

const ONE_IN_A_THOUSAND = new Fraction(1n, 1000n);
const ONE_IN_TEN_THOUSAND = new Fraction(1n, 10_000n);
const LARGE_NUMBERS = new Intl.NumberFormat("en-US", {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 3,
});

/** "55.00%". Only an impossible or a certain thing is 0% or 100%; others get "<" or ">". */
export function formatFixedPercent(chance: Fraction, places: number): string {
  const units = roundTo(chance, places + 2);
  const all = 10n ** BigInt(places + 2);
  if (units === 0n && !chance.isZero()) return `<${withPoint(1n, places)}%`;
  if (units === all && !isCertain(chance)) return `>${withPoint(all - 1n, places)}%`;
  return `${withPoint(units, places)}%`;
}

/** "55%", "16.67%". */
export function formatPercent(chance: Fraction, places: number): string {
  return withoutTrailingZeros(formatFixedPercent(chance, places));
}

/** A chance in as few characters as are true to it: "55%", "1 in 46,656", "≈12.3%", "<0.47%". */
export function formatChance(chance: Fraction, accuracy: Accuracy): string {
  if (chance.isZero() || isCertain(chance)) return formatExtreme(chance, accuracy);
  if (accuracy.estimate) return formatPercent(chance, 1).replace(/^(?=\d)/, "≈");
  if (chance.compare(ONE_IN_TEN_THOUSAND) < 0) return formatOneIn(chance);
  return formatPercent(chance, chance.compare(ONE_IN_A_THOUSAND) < 0 ? 3 : 2);
}

function isCertain(chance: Fraction): boolean {
  return chance.numerator === chance.denominator;
}

/** What never came up may still hide among the rolls that were cut short, or not sampled. */
function formatExtreme(chance: Fraction, accuracy: Accuracy): string {
  const { remaining, estimate } = accuracy;
  // An event that n samples all miss has a chance under 3/n, with 95% confidence.
  const doubt = estimate ? remaining.plus(new Fraction(3n, BigInt(estimate.samples))) : remaining;
  if (doubt.isZero()) return formatPercent(chance, 0);
  if (accuracy.remainingBeforeFilter) return `≈${formatPercent(chance, 0)}`;
  const bound = new Fraction((doubt.numerator * 10_000n) / doubt.denominator + 1n, 10_000n);
  if (bound.compare(Fraction.ONE) >= 0) return "unknown";
  return chance.isZero()
    ? `<${formatPercent(bound, 2)}`
    : `>${formatPercent(Fraction.ONE.minus(bound), 2)}`;
}

function formatOneIn(chance: Fraction): string {
  const odds = Fraction.ONE.dividedBy(chance);
  const { exponent } = toScientific(odds, 3);
  if (exponent < 8) return `1 in ${grouped(roundTo(odds, 0))}`;
  if (exponent < 15) return `1 in ${LARGE_NUMBERS.format(roundTo(odds, 0))}`;
  const power = toScientific(odds, 2);
  return `1 in ${power.mantissa} × 10^${power.exponent}`;
}

/** A roll's mean, to two decimals. */
export function formatMean(mean: Fraction, accuracy: Accuracy): string {
  return accuracy.estimate ? `≈${formatDecimal(mean)}` : formatDecimal(mean);
}
