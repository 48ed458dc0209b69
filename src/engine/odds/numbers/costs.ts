// What V8 takes for BigInt arithmetic, in work units and bytes. `npm run bench` checks the fit.

import { bitLength } from "./integers.js";

/** Allocating the result outweighs the arithmetic until integers reach many words. */
const ALLOCATION = 3;
const ENTRY_BYTES = 32;
const NURSERY_BYTES = 2 ** 21;

/** A distribution's own object, and the spare room of its two arrays. */
export const ROLL_BYTES = 500;

/** Looking a key up in a Map and storing a value under it. */
export const LOOKUP_COST = 8;

/** Past this many entries, a lookup mostly misses the processor's cache. */
export const CACHED_ENTRIES = 30_000;

function words(bits: number): number {
  return bits <= 64 ? 1 : Math.ceil(bits / 64);
}

export function additionCost(bits: number): number {
  return ALLOCATION + 0.2 * words(bits);
}

/** V8 goes from schoolbook through Karatsuba and Toom to FFT as the shorter factor grows. */
export function productCost(firstBits: number, secondBits: number): number {
  const short = words(firstBits < secondBits ? firstBits : secondBits);
  const long = words(firstBits < secondBits ? secondBits : firstBits);
  const perWord =
    short < 42 ? 0.17 * short : Math.min(1.1 * Math.sqrt(short), 4.5 * Math.log2(2 * short));
  return additionCost(firstBits + secondBits) + long * perWord;
}

/** Adding one product to a running sum. */
export function termCost(firstBits: number, secondBits: number): number {
  return productCost(firstBits, secondBits) + additionCost(firstBits + secondBits);
}

/** The same for `Ways`, which are plain numbers while they are short. */
export function waysCost(firstBits: number, secondBits: number): number {
  return firstBits + secondBits <= 53 ? 2 : termCost(firstBits, secondBits);
}

export function quotientCost(dividendBits: number, divisorBits: number): number {
  return 2 * productCost(dividendBits, divisorBits) + 0.6 * words(dividendBits);
}

/** Reducing a fraction whose terms have this length. */
export function gcdCost(bits: number): number {
  return 100 + (bits / 22) * (80 + 6 * additionCost(bits));
}

export function weightBytes(count: number, bits: number): number {
  return count * (ENTRY_BYTES + 8 * words(bits));
}

/** Many integers that are alive at once outlast the collector's nursery, and are copied out of it. */
export function survivalCost(bytes: number): number {
  return bytes > NURSERY_BYTES ? bytes / 8 : 0;
}

/** The length of base^exponent, without computing it. */
export function powerBits(base: bigint, exponent: number): number {
  const asDouble = Number(base);
  const baseBits = Number.isFinite(asDouble) ? Math.log2(asDouble) : bitLength(base);
  return Math.ceil(Math.max(0, baseBits) * exponent) + 1;
}

/** At least the length of C(n, k), without computing it. */
export function binomialBits(n: bigint, k: number): number {
  const whole = Number(n);
  const fewer = Math.min(k, whole - k);
  if (fewer <= 0) return 1;
  // C(n, k) is at most 2^(n·H), where H is the entropy of a coin with the chance k / n.
  const entropy = fewer * Math.log(whole / fewer) - (whole - fewer) * Math.log1p(-fewer / whole);
  return Math.ceil(entropy / Math.LN2) + 1;
}
