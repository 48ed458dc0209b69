const LARGEST_SAFE = BigInt(Number.MAX_SAFE_INTEGER);
const LEADING_BITS = 48;

export function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value;
}

export function bitLength(value: bigint): number {
  const rough = Math.abs(Number(value));
  if (rough < 2 ** 32) return 32 - Math.clz32(rough);
  if (rough < 2 ** 53) return 64 - Math.clz32(rough / 2 ** 32);
  let rest = magnitude(value);
  let bits = 0;
  // A shift copies only the words that it leaves, so this search is far cheaper than printing.
  for (let step = rough === Infinity ? 2 ** 29 : 512; rest > 0xffffffffn; step /= 2) {
    const top = rest >> BigInt(step);
    if (top === 0n) continue;
    rest = top;
    bits += step;
  }
  return bits + 32 - Math.clz32(Number(rest));
}

/**
 * Lehmer's method: Euclid's steps run on the leading bits as doubles while their quotients are
 * certain, and reach the long integers in batches.
 */
export function gcd(first: bigint, second: bigint): bigint {
  let [x, y] = [magnitude(first), magnitude(second)];
  if (x < y) [x, y] = [y, x];
  let bits = y > LARGEST_SAFE ? bitLength(x) : 0;
  while (y > LARGEST_SAFE) {
    let top = x >> BigInt(bits - LEADING_BITS);
    while (top === 0n) {
      bits -= LEADING_BITS;
      top = x >> BigInt(bits - LEADING_BITS);
    }
    bits -= LEADING_BITS - Number(top).toString(2).length;
    const shift = BigInt(bits - LEADING_BITS);
    const [a, b, c, d] = certainSteps(Number(x >> shift), Number(y >> shift));
    if (b === 0) [x, y] = [y, x % y];
    else [x, y] = [BigInt(a) * x + BigInt(b) * y, BigInt(c) * x + BigInt(d) * y];
  }
  while (y !== 0n) [x, y] = [y, x % y];
  return x;
}

/** The matrix of those of Euclid's steps that the leading bits alone decide. */
function certainSteps(x: number, y: number): [number, number, number, number] {
  let [a, b, c, d] = [1, 0, 0, 1];
  while (y + c !== 0 && y + d !== 0) {
    const quotient = Math.floor((x + a) / (y + c));
    if (quotient !== Math.floor((x + b) / (y + d))) break;
    [a, c] = [c, a - quotient * c];
    [b, d] = [d, b - quotient * d];
    [x, y] = [y, x - quotient * y];
  }
  return [a, b, c, d];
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
