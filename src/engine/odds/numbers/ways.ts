/**
 * A count of ways, exact either way. Arithmetic on a `number` is many times faster than on a
 * `bigint`, and most counts are small, so a count is a number for as long as it is a safe integer.
 */
export type Ways = number | bigint;

const LARGEST_SAFE = BigInt(Number.MAX_SAFE_INTEGER);

export function toWays(count: bigint): Ways {
  return count <= LARGEST_SAFE && count >= 0n ? Number(count) : count;
}

// Counts are never negative as numbers, and rounding never takes an unsafe result back to a safe
// one. So a result that is safe is exact.

export function plus(first: Ways, second: Ways): Ways {
  if (typeof first === "number" && typeof second === "number") {
    const sum = first + second;
    if (sum <= Number.MAX_SAFE_INTEGER) return sum;
  }
  return toBigInt(first) + toBigInt(second);
}

export function times(first: Ways, second: Ways): Ways {
  if (typeof first === "number" && typeof second === "number") {
    const product = first * second;
    if (product <= Number.MAX_SAFE_INTEGER) return product;
  }
  if (first === 1 || second === 1) return first === 1 ? second : first;
  return toBigInt(first) * toBigInt(second);
}

/** The quotient, which must be whole. */
export function over(ways: Ways, divisor: number): Ways {
  if (typeof ways === "number") return ways / divisor;
  return divisor === 1 ? ways : ways / toBigInt(divisor);
}

/** Making a bigint takes as long as multiplying two, so the smallest are made in advance. */
const SMALL = Array.from({ length: 1024 }, (_, count) => BigInt(count));

export function toBigInt(ways: Ways): bigint {
  if (typeof ways === "bigint") return ways;
  return ways < SMALL.length ? SMALL[ways]! : BigInt(ways);
}
