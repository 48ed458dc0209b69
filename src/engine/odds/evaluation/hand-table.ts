// All the hands of a pool at once, in flat arrays, for a rule that is given many of them together.
import type { Budget } from "../../../common/budget.js";
import { weightBytes } from "../numbers/costs.js";
import type { Ways } from "../numbers/ways.js";
import { isDice, poolBits, regrouped, type Pool } from "../sources/pool.js";
import type { Cases } from "./expand.js";
import { LISTING, multisets } from "./hands.js";

export interface HandTable {
  /** Those of one hand after another. */
  readonly faces: Int32Array;
  readonly ways: readonly Ways[] | Float64Array;
  /** At least the length of the sum of the ways. */
  readonly bits: number;
}

type Extent = Pick<Cases<unknown>, "count" | "bits">;

export function tableBytes({ count, bits }: Extent, size: number): number {
  return 4 * count * size + (bits <= 53 ? 16 * count : weightBytes(count, bits));
}

/** The lists of each case have `size` faces in all, and every face fits 32 bits. */
export function tableOf(
  cases: Cases<readonly (readonly number[])[]>,
  size: number,
  budget: Budget,
): HandTable {
  budget.allocate(tableBytes(cases, size), LISTING);
  budget.spend(cases.count * (2 + size / 2), LISTING);
  const faces = new Int32Array(cases.count * size);
  const ways: Ways[] = [];
  cases.forEach((lists, weight) => {
    let start = (ways.push(weight) - 1) * size;
    for (let at = 0; at < lists.length; start += lists[at++]!.length) faces.set(lists[at]!, start);
  });
  return { faces, ways, bits: cases.bits };
}

/**
 * The table of the ascending hands, by a quicker method. Undefined unless the dice are alike and
 * have few enough ways to be counted in doubles.
 */
export function sortedHandTable(pool: Pool, budget: Budget): HandTable | undefined {
  const parts = regrouped(pool, budget);
  const bits = poolBits(parts);
  if (!isDice(parts) || parts.length !== 1) return undefined;
  const { die, count: size } = parts[0]!;
  if (bits + Math.log2(size) > 53) return undefined;
  const count = multisets(die.support.length, size);
  budget.allocate(tableBytes({ count, bits }, size), LISTING);
  budget.spend(200 + count * (2 + size / 2), LISTING);
  const table = { faces: new Int32Array(count * size), ways: new Float64Array(count), bits };
  const weights = new Float64Array(die.ways.map(Number));
  fillAscending(table.faces, table.ways, size, new Int32Array(die.support), weights);
  return table;
}

/** The odometer of hands.ts, with every count a double. */
function fillAscending(
  faces: Int32Array,
  ways: Float64Array,
  size: number,
  support: Int32Array,
  weights: Float64Array,
): void {
  const indexes = new Int32Array(size);
  const runs = new Int32Array(size);
  const waysBefore = new Float64Array(size + 1).fill(1);
  const highest = support.length - 1;
  for (let hand = 0, changed = 0, index = 0; hand < ways.length; hand++) {
    for (let at = changed; at < size; at++) {
      runs[at] = at > 0 && indexes[at - 1] === index ? runs[at - 1]! + 1 : 1;
      waysBefore[at + 1] = (waysBefore[at]! * weights[index]! * (at + 1)) / runs[at]!;
      indexes[at] = index;
    }
    for (let at = 0; at < size; at++) faces[hand * size + at] = support[indexes[at]!]!;
    ways[hand] = waysBefore[size]!;
    changed = size - 1;
    while (changed > 0 && indexes[changed] === highest) changed--;
    index = indexes[changed]! + 1;
  }
}
