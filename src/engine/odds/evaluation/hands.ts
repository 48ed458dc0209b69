// The sorted hands of a pool, for rules that look at all of its dice at once.
import type { Budget } from "../../../common/budget.js";
import { filled } from "../distributions/polynomial.js";
import { LOOKUP_COST, productCost, quotientCost, termCost } from "../numbers/costs.js";
import { Fraction } from "../numbers/fraction.js";
import { sizeVaries } from "../sources/branches.js";
import type { Deal } from "../sources/deck.js";
import { partsOf, Placements, type Layers, type Unplaced } from "../sources/placements.js";
import {
  isDice,
  mapFaces,
  poolBits,
  poolFaces,
  poolRemaining,
  poolSize,
  regrouped,
  type Dice,
  type DiceGroup,
  type Pool,
} from "../sources/pool.js";
import { mapCases, type Cases } from "./expand.js";

/** The list is reused between calls, so a visitor that keeps it must copy it. */
export type HandVisitor = (faces: readonly number[], ways: bigint) => void;

type Hands = readonly (readonly number[])[];

export const LISTING = "Listing every way these dice can fall";

function multisets(faces: number, count: number): number {
  let hands = 1;
  for (let die = 1; die <= count; die++) hands *= (faces - 1 + die) / die;
  return Math.round(hands);
}

/** At least as many as the dice have different ascending hands; exact for like dice. */
export function countHands(dice: Dice): number {
  const byGroup = dice.reduce(
    (all, { die, count }) => all * multisets(die.support.length, count),
    1,
  );
  return Math.min(byGroup, multisets(poolFaces(dice).length, poolSize(dice)));
}

/**
 * Each different hand of a pool, sorted. Those of like dice come in dictionary order: 11, 12, … 66
 * when ascending, and 66, 65, … 11 when descending.
 */
export function handsOf(
  pool: Pool,
  order: "ascending" | "descending",
  budget: Budget,
): Cases<readonly number[]> {
  if (order === "descending") {
    const mirrored = mapFaces(pool, (face) => 0 - face, budget);
    return mapCases(handsOf(mirrored, "ascending", budget), (hand) => hand.map((face) => 0 - face));
  }
  const parts = regrouped(pool, budget);
  const [bits, remaining] = [poolBits(parts), poolRemaining(parts, budget)];
  if (isDice(parts)) {
    const forEach = (visit: HandVisitor): void => forEachHand(parts, visit, budget);
    return { count: countHands(parts), bits, remaining, forEach };
  }
  const hands = mapCases(dealtHandsOf(parts, budget), ([hand]) => hand!);
  // One hand can come from several branches. Where the size varies, "no card" is one more face.
  const most = multisets(poolFaces(parts).length + Number(sizeVaries(parts)), poolSize(parts));
  return { ...hands, count: Math.min(hands.count, most), remaining };
}

/** Each different deal, as one ascending list for each hand. A pool is a deal of one hand. */
export function dealtHandsOf(input: Pool | Deal, budget: Budget): Cases<Hands> {
  const placements = new Placements([input], budget);
  const layers = placements.layers();
  const size = poolSize(partsOf(input));
  return {
    count: countPaths(layers, placements),
    bits: placements.bits,
    remaining: Fraction.ZERO,
    forEach: (visit) => walk(layers, placements, size, visit, budget),
  };
}

/** Visits each ascending hand once, with all the ways to roll it. */
export function forEachHand(dice: Dice, visit: HandVisitor, budget: Budget): void {
  const groups = regrouped(dice, budget);
  if (groups.length === 1) forEachHandOfLikeDice(groups[0]!, visit, budget);
  else dealtHandsOf(groups, budget).forEach(([hand], ways) => visit(hand!, ways));
}

function countPaths(layers: Layers, { starts, done }: Placements): number {
  let paths = new Map([...starts.keys()].map((start) => [start, 1]));
  for (const layer of layers) {
    const after = new Map<Unplaced, number>();
    for (const [unplaced, count] of paths) {
      for (const { next } of layer.get(unplaced)!) after.set(next, (after.get(next) ?? 0) + count);
    }
    paths = after;
  }
  return paths.get(done)!;
}

/** The higher cards of some hands, and the ways to leave each list unplaced after them. */
interface Prefix {
  readonly depth: number;
  readonly hands: Hands;
  readonly ways: Map<Unplaced, bigint>;
}

/** Goes depth first. Moves that show the same counts are followed together, so no hand repeats. */
function walk(
  layers: Layers,
  { starts, done, faces, bits, hands: handCount }: Placements,
  size: number,
  visit: (hands: Hands, ways: bigint) => void,
  budget: Budget,
): void {
  const moveCost = 2 * LOOKUP_COST + termCost(bits / 2, bits / 2);
  const empty = Array.from({ length: handCount }, () => []);
  const pending: Prefix[] = [{ depth: 0, hands: empty, ways: new Map(starts) }];
  for (let prefix = pending.pop(); prefix; prefix = pending.pop()) {
    const { depth, hands } = prefix;
    if (prefix.ways.size === 1 && prefix.ways.has(done)) {
      visit(hands, prefix.ways.get(done)!);
      continue;
    }
    const face = faces[faces.length - 1 - depth]!;
    const longer = new Map<number, Prefix>();
    for (const [unplaced, ways] of prefix.ways) {
      const moves = layers[depth]!.get(unplaced)!;
      budget.spend(moves.length * moveCost, LISTING);
      for (const { next, counts, countsCode, ways: moveWays } of moves) {
        let child = longer.get(countsCode);
        if (!child) {
          budget.spend(20 + 5 * handCount + size, LISTING);
          const extended = hands.map((hand, at) => withLower(hand, face, counts[at]!));
          longer.set(countsCode, (child = { depth: depth + 1, hands: extended, ways: new Map() }));
        }
        child.ways.set(next, (child.ways.get(next) ?? 0n) + ways * moveWays);
      }
    }
    // The fewest of this face come off the stack first, so that lower hands are visited first.
    for (const [, child] of [...longer].sort(([a], [b]) => b - a)) pending.push(child);
  }
}

function withLower(hand: readonly number[], face: number, count: number): readonly number[] {
  return count === 0 ? hand : filled(count, face).concat(hand);
}

/**
 * Counts up through the hands like an odometer whose digits never descend. The ways for the
 * first i dice are i! over the factorials of their runs, times their weights, so each die
 * updates them with one product and one exact quotient.
 */
function forEachHandOfLikeDice(group: DiceGroup, visit: HandVisitor, budget: Budget): void {
  const { die, count } = group;
  const bits = poolBits([group]);
  const dieCost = 2 * productCost(bits, die.bits) + quotientCost(bits, 64);
  const wholes = Array.from({ length: count + 1 }, (_, whole) => BigInt(whole));
  const [indexes, hand, runs]: [number[], number[], number[]] = [[], [], []];
  const waysBefore = [1n];
  const highest = die.support.length - 1;
  for (let changed = 0, index = 0; changed >= 0; index = indexes[changed]! + 1) {
    budget.spend((count - changed) * dieCost, LISTING);
    for (let at = changed; at < count; at++) {
      const run = at > 0 && indexes[at - 1] === index ? runs[at - 1]! + 1 : 1;
      const ways = waysBefore[at]! * wholes[at + 1]! * die.ways[index]!;
      waysBefore[at + 1] = run === 1 ? ways : ways / wholes[run]!;
      indexes[at] = index;
      hand[at] = die.support[index]!;
      runs[at] = run;
    }
    visit(hand, waysBefore[count]!);
    changed = indexes.findLastIndex((shown) => shown < highest);
  }
}
