// Loops over the calls of one batch. A pick is a position in some list, with one for each call.

/**
 * Fills `picks` for the calls from the one at `start`, for a list of so many choices that moves on
 * to its next after `stride` calls. Once it has gone round, the rest is a copy.
 */
export function fillInTurn(
  picks: Int32Array,
  start: number,
  stride: number,
  choices: number,
): void {
  const period = Math.min(picks.length, stride * choices);
  let pick = Math.floor(start / stride) % choices;
  for (let from = 0, to = stride - (start % stride); from < period; from = to, to += stride) {
    if (stride === 1) picks[from] = pick;
    else picks.fill(pick, from, to);
    pick = pick + 1 < choices ? pick + 1 : 0;
  }
  for (let filled = period; filled < picks.length; filled *= 2) picks.copyWithin(filled, 0, filled);
}

export function multiplyByPicked(
  weights: Float64Array,
  ways: Float64Array,
  picks: Int32Array,
): void {
  for (let at = 0; at < picks.length; at++) weights[at]! *= ways[picks[at]!]!;
}

/**
 * Adds each weight to the sum at its pick, and lists in `met` the picks whose sum was 0.
 * @returns How many those are.
 */
export function addByPicks(
  sums: Float64Array,
  met: Int32Array,
  weights: Float64Array,
  picks: Int32Array,
  from: number,
  to: number,
): number {
  let count = 0;
  for (let at = from; at < to; at++) {
    const pick = picks[at]!;
    if (sums[pick] === 0) met[count++] = pick;
    sums[pick]! += weights[at]!;
  }
  return count;
}

/** Replaces each pick by a number that is not negative. `numberOf` is asked once for each, in order. */
export function renumber(
  picks: Int32Array,
  choices: number,
  numberOf: (pick: number) => number,
): void {
  const numbers = new Int32Array(choices).fill(-1);
  for (let at = renumberKnown(picks, numbers, 0); at < picks.length;) {
    numbers[picks[at]!] = numberOf(picks[at]!);
    at = renumberKnown(picks, numbers, at);
  }
}

/** Stops at the first pick with no number, and returns its position. It is apart to stay quick. */
function renumberKnown(picks: Int32Array, numbers: Int32Array, from: number): number {
  let at = from;
  for (; at < picks.length && numbers[picks[at]!]! >= 0; at++) picks[at] = numbers[picks[at]!]!;
  return at;
}
