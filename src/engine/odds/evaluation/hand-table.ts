// All the hands of a pool at once, in flat arrays, for a rule that is given many of them together.
import type { Budget } from "../../../common/budget.js";
import { weightBytes } from "../numbers/costs.js";
import type { Ways } from "../numbers/ways.js";
import type { Deal } from "../sources/deck.js";
import { partsOf, Placements, type Move, type Unplaced } from "../sources/placements.js";
import {
  isDice,
  poolBits,
  poolSize,
  regrouped,
  type DiceGroup,
  type Pool,
} from "../sources/pool.js";
import type { Cases } from "./expand.js";
import { countPaths, LISTING, multisets } from "./hands.js";

export interface HandTable {
  /** Those of one hand after another. */
  readonly faces: Int32Array;
  readonly ways: readonly Ways[] | Float64Array;
  /** At least the length of the sum of the ways. */
  readonly bits: number;
}

/** The walk through the placements goes one call deeper for each face. */
const MOST_FACES = 200;

interface SmallHandTable extends HandTable {
  readonly ways: Float64Array;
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
    let cell = (ways.push(weight) - 1) * size;
    for (let at = 0; at < lists.length; at++) {
      const list = lists[at]!;
      for (let place = 0; place < list.length; place++) faces[cell++] = list[place]!;
    }
  });
  return { faces, ways, bits: cases.bits };
}

/**
 * The table of the ascending hands of a pool or a deal, in the order of hands.ts but by a quicker
 * method. Undefined if their ways are too many for doubles, or two paths can lead to one hand.
 */
export function sortedHandTable(input: Pool | Deal, budget: Budget): HandTable | undefined {
  const regroupedInput = "sizes" in input ? input : regrouped(input, budget);
  const parts = partsOf(regroupedInput);
  if (poolBits(parts) + Math.log2(poolSize(parts) + 1) > 53) return undefined;
  return isDice(parts) && parts.length === 1
    ? tableOfLikeDice(parts[0]!, budget)
    : tableByPlacements(regroupedInput, budget);
}

function emptyTable(count: number, size: number, bits: number, budget: Budget): SmallHandTable {
  budget.allocate(tableBytes({ count, bits }, size), LISTING);
  budget.spend(200 + count * (2 + size / 2), LISTING);
  return { faces: new Int32Array(count * size), ways: new Float64Array(count), bits };
}

function tableOfLikeDice(group: DiceGroup, budget: Budget): HandTable {
  const { die, count: size } = group;
  const table = emptyTable(multisets(die.support.length, size), size, poolBits([group]), budget);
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

/** Goes depth first through the moves, filling each hand from its highest card down. */
function tableByPlacements(input: Pool | Deal, budget: Budget): HandTable | undefined {
  const placements = new Placements([input], budget);
  const { faces, counts, starts, done } = placements;
  if (starts.size > 1 || faces.length > MOST_FACES) return undefined;
  const layers = placements.layers();
  const movesByDepth = layers.map((layer) => {
    const byId: (readonly Move[] | undefined)[] = [];
    for (const [{ id }, moves] of layer)
      byId[id] = moves.toSorted((a, b) => a.countsCode - b.countsCode);
    return byId;
  });
  if (movesByDepth.some((byId) => byId.some((moves) => haveEqualCounts(moves!)))) return undefined;

  const sizes = "sizes" in input ? input.sizes : [poolSize(input)];
  let size = 0;
  /** For each hand, the place after the last that is still empty. */
  const ends = new Int32Array(sizes.map((each) => (size += each)));
  const count = countPaths(layers, placements);
  const table = emptyTable(count, size, placements.bits, budget);
  const hand = new Int32Array(size);
  let listed = 0;
  let steps = 0;
  const walk = (depth: number, unplaced: Unplaced, ways: number): void => {
    if (unplaced === done) {
      table.faces.set(hand, listed * size);
      table.ways[listed++] = ways;
      budget.spend(steps * (1 + ends.length), LISTING);
      steps = 0;
      return;
    }
    const face = faces[faces.length - 1 - depth]!;
    const moves = movesByDepth[depth]![unplaced.id]!;
    steps += moves.length;
    for (let at = 0; at < moves.length; at++) {
      const move = moves[at]!;
      const shown = counts[move.countsId]!;
      for (let each = 0; each < ends.length; each++) {
        for (let left = shown[each]!; left > 0; left--) hand[--ends[each]!] = face;
      }
      walk(depth + 1, move.next, ways * Number(move.ways));
      for (let each = 0; each < ends.length; each++) ends[each]! += shown[each]!;
    }
  };
  for (const [start, weight] of starts) walk(0, start, Number(weight));
  return table;
}

function haveEqualCounts(sorted: readonly Move[]): boolean {
  return sorted.some((move, at) => at > 0 && move.countsCode === sorted[at - 1]!.countsCode);
}
