const LARGEST_SAFE = BigInt(Number.MAX_SAFE_INTEGER);
const LEADING_BITS = 48;

type Matrix = [number, number, number, number];

export function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value;
}

export function bitLength(value: bigint): number {
  const rough = Math.abs(Number(value));
  if (rough < 2 ** 32) return 32 - Math.clz32(rough);
  if (rough < 2 ** 53) return 64 - Math.clz32(rough / 2 ** 32);
  const size = magnitude(value);
  // The double may have been rounded up to a power of two, so it only says where to look.
  const shift = rough < Infinity ? Math.floor(Math.log2(rough)) - 16 : halfWidthOf(size);
  return shift + bitLength(size >> BigInt(shift));
}

/** The greatest power of two that is less than the length of a long integer. */
function halfWidthOf(size: bigint): number {
  let half = 512;
  while (BigInt.asUintN(2 * half, size) !== size) half *= 2;
  return half;
}

/**
 * Lehmer's method: Euclid's steps run on the leading bits as doubles while their quotients are
 * certain, and reach the long integers in batches.
 */
export function gcd(first: bigint, second: bigint): bigint {
  let x = magnitude(first);
  let y = magnitude(second);
  if (x < y) return gcd(y, x);
  let bits = y > LARGEST_SAFE ? bitLength(x) : 0;
  while (y > LARGEST_SAFE) {
    let top = x >> BigInt(bits - LEADING_BITS);
    while (top === 0n) {
      bits -= LEADING_BITS;
      top = x >> BigInt(bits - LEADING_BITS);
    }
    bits -= LEADING_BITS - bitLength(top);
    const shift = BigInt(bits - LEADING_BITS);
    const [a, b, c, d] = certainSteps(Number(x >> shift), Number(y >> shift));
    if (b === 0) [x, y] = [y, x % y];
    else [x, y] = [BigInt(a) * x + BigInt(b) * y, BigInt(c) * x + BigInt(d) * y];
  }
  return y === 0n ? x : BigInt(smallGcd(Number(y), Number(x % y)));
}

/** For safe integers that are not negative. */
export function smallGcd(first: number, second: number): number {
  return second === 0 ? first : smallGcd(second, first % second);
}

/** The matrix of those of Euclid's steps that the leading bits alone decide. */
function certainSteps(x: number, y: number, a = 1, b = 0, c = 0, d = 1): Matrix {
  if (y + c === 0 || y + d === 0) return [a, b, c, d];
  const quotient = Math.floor((x + a) / (y + c));
  if (quotient !== Math.floor((x + b) / (y + d))) return [a, b, c, d];
  return certainSteps(y, x - quotient * y, c, d, a - quotient * c, b - quotient * d);
}

export function lcm(first: bigint, second: bigint): bigint {
  if (first % second === 0n) return first;
  return (first / gcd(first, second)) * second;
}

/** C(n, 0) to C(n, last). */
export function binomials(n: number | bigint, last = Number(n)): bigint[] {
  const [row, whole] = [[1n], BigInt(n)];
  for (let k = 1; k <= last; k++) row.push((row[k - 1]! * (whole - BigInt(k - 1))) / BigInt(k));
  return row;
}

/** base^0 to base^last. */
export function powers(base: bigint, last: number): bigint[] {
  const row = [1n];
  for (let k = 1; k <= last; k++) row.push(row[k - 1]! * base);
  return row;
}

/** C(n, k), for k from 0 to n. */
export function binomial(n: bigint, k: number): bigint {
  const fewer = BigInt(k) * 2n > n ? n - BigInt(k) : BigInt(k);
  let ways = 1n;
  for (let chosen = 1n; chosen <= fewer; chosen++) ways = (ways * (n - chosen + 1n)) / chosen;
  return ways;
}
