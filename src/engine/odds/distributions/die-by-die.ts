// Adds dice one at a time, as in school, but in doubles. A step is then many times quicker
// than with BigInt, and a gap costs next to nothing, where a packed product pays for it in full.
// A weight is cut into limbs of 32 bits. That leaves a double room to take in a few dice exactly
// before it must carry.
import type { Dice } from "../sources/pool.js";
import { zeros } from "./polynomial.js";

const LIMB = 2 ** 32;
/** By how much a limb can be multiplied, with a carry still to come, and stay a safe integer. */
const ROOM = 2 ** 20;
/** Where two limbs are written side by side, to be read as one bigint. */
const WORD = new DataView(new ArrayBuffer(8));

/** Infinite if a die is too heavy. `length` and `bits` are those of the result. */
export function dieByDieCost(dice: Dice, length: number, bits: number): number {
  let terms = 0;
  for (const { die, count } of dice) {
    if (die.total > ROOM) return Infinity;
    terms += count * (die.support.length + 1);
  }
  const limbs = Math.ceil(bits / 32);
  // The sums grow evenly in length and in bits, so their mean size is a third of the last's.
  return 150 + length * (4 * limbs + (0.2 * terms * (limbs + 1)) / 3);
}

/** The polynomial of the total, which has `length` coefficients. */
export function sumDieByDie(dice: Dice, stride: number, length: number): bigint[] {
  // For each limb, from the least significant, that limb of every coefficient.
  const limbs = [new Float64Array(length)];
  limbs[0]![0] = 1;
  let used = 1;
  // No limb is greater than this.
  let bound = 1;
  for (const { die, count } of dice) {
    const lowest = die.minimum();
    const offsets = die.support.map((face) => (face - lowest) / stride);
    const weights = die.ways.map(Number);
    const total = Number(die.total);
    for (let added = 0; added < count; added++) {
      if (bound * total > LIMB * ROOM) {
        carry(limbs, used);
        bound = LIMB;
      }
      for (const limb of limbs) multiplyInPlace(limb, used, offsets, weights);
      used += offsets[offsets.length - 1]!;
      bound *= total;
    }
  }
  carry(limbs, length);
  return joinLimbs(limbs);
}

/** It goes from the top down, so that no coefficient is added to before it has been read. */
function multiplyInPlace(
  limb: Float64Array,
  used: number,
  offsets: readonly number[],
  weights: readonly number[],
): void {
  for (let at = used - 1; at >= 0; at--) {
    const value = limb[at]!;
    if (value === 0) continue;
    limb[at] = 0;
    for (let term = 0; term < offsets.length; term++) {
      limb[at + offsets[term]!]! += value * weights[term]!;
    }
  }
}

/** Brings every limb under `LIMB`. */
function carry(limbs: Float64Array[], used: number): void {
  for (let place = 0; place < limbs.length; place++) {
    const limb = limbs[place]!;
    for (let at = 0; at < used; at++) {
      if (limb[at]! < LIMB) continue;
      if (place + 1 === limbs.length) limbs.push(new Float64Array(limb.length));
      const over = Math.floor(limb[at]! / LIMB);
      limb[at]! -= over * LIMB;
      limbs[place + 1]![at]! += over;
    }
  }
}

function joinLimbs(limbs: readonly Float64Array[]): bigint[] {
  const coefficients = zeros(limbs[0]!.length);
  for (let place = 0; place < limbs.length; place += 2) {
    const [low, high, shift] = [limbs[place]!, limbs[place + 1], BigInt(32 * place)];
    for (let at = 0; at < low.length; at++) {
      const upper = high ? high[at]! : 0;
      if (low[at] === 0 && upper === 0) continue;
      WORD.setUint32(0, upper);
      WORD.setUint32(4, low[at]!);
      const part = WORD.getBigUint64(0);
      coefficients[at] = place === 0 ? part : coefficients[at]! | (part << shift);
    }
  }
  return coefficients;
}
