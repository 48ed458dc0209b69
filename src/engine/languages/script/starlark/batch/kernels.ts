// The loops of a batch. Each goes once through the lanes that are still running. They call nothing
// and touch only typed arrays, so V8 compiles them early and never has to compile them again.
// Lanes differ at random, so the loops choose by masks: a jump would often be mispredicted. The
// difference of two cells always fits 32 bits, and shifting it right by 31 leaves its sign.

/** Where a column starts in `cells`. Its value in a lane is at `start + lane`. */
export type Start = number;

export type Lanes = Int32Array;

/** Scratch space for all columns. Nothing is read from it that the same pass has not written. */
export const SCRATCH = new Int32Array(2 ** 21);

/** V8 builds the address of a private constant into a loop, but looks up an exported one. */
const cells = SCRATCH;

/** `first × factor + second`, modulo 2^32. */
export function addScaled(
  lanes: Lanes,
  out: Start,
  first: Start,
  factor: number,
  second: Start,
): void {
  for (let at = 0; at < lanes.length; at++) {
    const lane = lanes[at]!;
    cells[out + lane] = (Math.imul(cells[first + lane]!, factor) + cells[second + lane]!) | 0;
  }
}

export function multiply(lanes: Lanes, out: Start, first: Start, second: Start): void {
  for (let at = 0; at < lanes.length; at++) {
    const lane = lanes[at]!;
    cells[out + lane] = Math.imul(cells[first + lane]!, cells[second + lane]!);
  }
}

/** Rounds down, and gives the remainder instead if `isRemainder`. Every divisor is above 0. */
export function divide(
  lanes: Lanes,
  out: Start,
  dividends: Start,
  divisors: Start,
  isRemainder: boolean,
): void {
  for (let at = 0; at < lanes.length; at++) {
    const lane = lanes[at]!;
    const dividend = cells[dividends + lane]!;
    const divisor = cells[divisors + lane]!;
    const truncated = (dividend / divisor) | 0;
    const quotient = truncated + ((dividend - Math.imul(truncated, divisor)) >> 31);
    cells[out + lane] = isRemainder ? dividend - Math.imul(quotient, divisor) : quotient;
  }
}

export function pickExtreme(
  lanes: Lanes,
  out: Start,
  first: Start,
  second: Start,
  isHigher: boolean,
): void {
  const flip = isHigher ? -1 : 0;
  for (let at = 0; at < lanes.length; at++) {
    const lane = lanes[at]!;
    const b = cells[second + lane]!;
    const lead = cells[first + lane]! - b;
    cells[out + lane] = b + (lead & ((lead >> 31) ^ flip));
  }
}

export const BELOW = 1;
export const LEVEL = 2;
export const ABOVE = 4;

/**
 * Adds 1 to `base` where the first lies against the second as one of the bits of `test` says.
 * @returns How many lanes passed.
 */
export function addPassed(
  lanes: Lanes,
  out: Start,
  base: Start,
  first: Start,
  test: number,
  second: Start,
): number {
  let passed = 0;
  for (let at = 0; at < lanes.length; at++) {
    const lane = lanes[at]!;
    const lead = cells[first + lane]! - cells[second + lane]!;
    const passes = (test >> (1 + (lead >> 31) - ((0 - lead) >> 31))) & 1;
    cells[out + lane] = cells[base + lane]! + passes;
    passed += passes;
  }
  return passed;
}

/** `chosen` where `selector` is `wanted`, and `otherwise` elsewhere. Neither is negative. */
export function choose(
  lanes: Lanes,
  out: Start,
  selector: Start,
  wanted: number,
  chosen: Start,
  otherwise: Start,
): void {
  for (let at = 0; at < lanes.length; at++) {
    const lane = lanes[at]!;
    const isWanted = ((cells[selector + lane]! ^ wanted) - 1) >> 31;
    cells[out + lane] = cells[otherwise + ((chosen - otherwise) & isWanted) + lane]!;
  }
}

export interface Bounds {
  readonly low: number;
  readonly high: number;
}

/** Reads `source[pick × stride]` for each lane's pick. */
export function gather(
  lanes: Lanes,
  out: Start,
  picks: Start,
  source: Int32Array,
  stride: number,
): Bounds {
  let low = source[cells[picks + lanes[0]!]! * stride]!;
  let high = low;
  for (let at = 0; at < lanes.length; at++) {
    const lane = lanes[at]!;
    const value = source[Math.imul(cells[picks + lane]!, stride)]!;
    cells[out + lane] = value;
    low = value < low ? value : low;
    high = value > high ? value : high;
  }
  return { low, high };
}

/** Writes each lane's value, plus `offset`, to `target` at the lane's pick. */
export function scatter(
  lanes: Lanes,
  target: Int32Array,
  picks: Start,
  values: Start,
  offset: number,
): void {
  for (let at = 0; at < lanes.length; at++) {
    const lane = lanes[at]!;
    target[cells[picks + lane]!] = cells[values + lane]! + offset;
  }
}

/** 2^32 over the golden ratio, which spreads keys evenly over a table (Fibonacci hashing). */
const SPREADER = 0x9e3779b1 | 0;
export const EMPTY_SLOT = -1;

/**
 * Numbers the different keys from 0, as they are met. `table` has 2^`bits` empty slots, which must
 * be more than the different keys. Each slot that is used holds the first lane with some key.
 * @returns How many there are. From `firstLanes` on is the first lane with each.
 */
export function numberKeys(
  lanes: Lanes,
  out: Start,
  keys: Start,
  table: Start,
  bits: number,
  firstLanes: Start,
): number {
  let count = 0;
  const lastSlot = (1 << bits) - 1;
  for (let at = 0; at < lanes.length; at++) {
    const lane = lanes[at]!;
    const key = cells[keys + lane]!;
    let slot = (Math.imul(key, SPREADER) >> (32 - bits)) - 1;
    let first: number;
    do {
      slot = (slot + 1) & lastSlot;
      first = cells[table + slot]!;
    } while (first !== EMPTY_SLOT && cells[keys + first] !== key);
    if (first === EMPTY_SLOT) {
      cells[table + slot] = lane;
      cells[firstLanes + count] = lane;
      cells[out + lane] = count++;
    } else {
      cells[out + lane] = cells[out + first]!;
    }
  }
  return count;
}

/**
 * Lists from `out` on the lanes whose flag is 0, and after them those whose flag is 1.
 * @returns How many have 0.
 */
export function partitionByFlags(lanes: Lanes, out: Start, flags: Start): number {
  let front = out;
  let back = out + lanes.length - 1;
  for (let at = 0; at < lanes.length; at++) {
    const lane = lanes[at]!;
    const flag = cells[flags + lane]!;
    cells[front] = cells[back] = lane;
    front += 1 - flag;
    back -= flag;
  }
  return front - out;
}

/** Counts the lanes with each number, in the cells from `sizes` on. */
export function countNumbers(lanes: Lanes, numbers: Start, sizes: Start): void {
  for (let at = 0; at < lanes.length; at++) cells[sizes + cells[numbers + lanes[at]!]!]!++;
}

/** Puts each lane in the cell that `places` gives for its number, and moves that place on. */
export function distribute(lanes: Lanes, numbers: Start, places: Start): void {
  for (let at = 0; at < lanes.length; at++) {
    const lane = lanes[at]!;
    cells[cells[places + cells[numbers + lane]!]!++] = lane;
  }
}

/** Replaces each lane by its value in a column. */
export function replaceByValues(lanes: Lanes, column: Start): void {
  for (let at = 0; at < lanes.length; at++) lanes[at] = cells[column + lanes[at]!]!;
}
