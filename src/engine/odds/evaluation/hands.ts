// The sorted hands of a pool, for rules that look at all of its dice at once.
import type { Budget } from "../../../common/budget.js";
import { LOOKUP_COST, productCost, quotientCost, waysCost } from "../numbers/costs.js";
import { Fraction } from "../numbers/fraction.js";
import { over, plus, times, toBigInt, toWays, type Ways } from "../numbers/ways.js";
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
export type HandVisitor = (faces: readonly number[], ways: Ways) => void;

type Hands = readonly (readonly number[])[];

export const LISTING = "Listing every way these dice can fall";

export function multisets(faces: number, count: number): number {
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
    const forEach = (visit: HandVisitor): void => {
      if (parts.length === 1) forEachHandOfLikeDice(parts[0]!, visit, budget);
      else dealtHandsOf(parts, budget).forEach((hands, ways) => visit(hands[0]!, ways));
    };
    return { count: countHands(parts), bits, remaining, forEach };
  }
  const hands = mapCases(dealtHandsOf(parts, budget), (dealt) => dealt[0]!);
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
export function forEachHand(
  dice: Dice,
  visit: (faces: readonly number[], ways: bigint) => void,
  budget: Budget,
): void {
  const hands = handsOf(dice, "ascending", budget);
  hands.forEach((faces, ways) => visit(faces, toBigInt(ways)));
}

export function countPaths(layers: Layers, { starts, done }: Placements): number {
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
  /** How many faces it has been through. */
  readonly depth: number;
  /** How many show the last of those in each hand, and the prefix before that. */
  readonly countsCode: number;
  readonly before: Prefix | null;
  readonly unplaced: Unplaced[];
  readonly ways: Ways[];
}

/** Goes depth first. Moves that show the same counts are followed together, so no hand repeats. */
function walk(
  layers: Layers,
  placements: Placements,
  size: number,
  visit: (hands: Hands, ways: Ways) => void,
  budget: Budget,
): void {
  const { starts, done, bits } = placements;
  const moveCost = LOOKUP_COST + waysCost(bits / 2, bits / 2);
  const [unplaced, ways] = [[...starts.keys()], [...starts.values()].map(toWays)];
  const pending: Prefix[] = [{ depth: 0, countsCode: 0, before: null, unplaced, ways }];
  for (let prefix = pending.pop(); prefix; prefix = pending.pop()) {
    if (prefix.unplaced.length === 1 && prefix.unplaced[0] === done) {
      budget.spend(10 + (prefix.depth / 2 + 5) * placements.hands + size, LISTING);
      visit(handsIn(prefix, placements), prefix.ways[0]!);
      continue;
    }
    const layer = layers[prefix.depth]!;
    for (const list of prefix.unplaced) budget.spend(layer.get(list)!.length * moveCost, LISTING);
    // The fewest of this face come off the stack first, so that lower hands are visited first.
    const longer = extensionsOf(prefix, layer, budget);
    for (let index = longer.length - 1; index >= 0; index--) pending.push(longer[index]!);
  }
}

/** The prefixes that are one face longer, in order of their counts. */
function extensionsOf(before: Prefix, layer: Layers[number], budget: Budget): Prefix[] {
  const longer: Prefix[] = [];
  let isInOrder = true;
  for (let from = 0; from < before.unplaced.length; from++) {
    for (const { next, countsCode, ways: moveWays } of layer.get(before.unplaced[from]!)!) {
      isInOrder &&= longer.length === 0 || longer[longer.length - 1]!.countsCode < countsCode;
      const ways = [times(before.ways[from]!, moveWays)];
      longer.push({ depth: before.depth + 1, countsCode, before, unplaced: [next], ways });
    }
  }
  if (isInOrder) return longer;
  budget.spend(longer.length * 4 * Math.log2(longer.length), LISTING);
  return merged(
    longer.sort((a, b) => a.countsCode - b.countsCode || a.unplaced[0]!.id - b.unplaced[0]!.id),
  );
}

/** Joins sorted prefixes, of one list each, that show the same counts. */
function merged(prefixes: readonly Prefix[]): Prefix[] {
  const distinct: Prefix[] = [];
  for (const prefix of prefixes) {
    const last = distinct[distinct.length - 1];
    if (last?.countsCode !== prefix.countsCode) {
      distinct.push(prefix);
    } else if (last.unplaced[last.unplaced.length - 1] === prefix.unplaced[0]) {
      last.ways.push(plus(last.ways.pop()!, prefix.ways[0]!));
    } else {
      last.unplaced.push(prefix.unplaced[0]!);
      last.ways.push(prefix.ways[0]!);
    }
  }
  return distinct;
}

function handsIn(whole: Prefix, placements: Placements): Hands {
  const { faces } = placements;
  const hands: number[][] = [];
  for (let at = 0; at < placements.hands; at++) {
    const hand: number[] = [];
    for (let prefix = whole; prefix.before; prefix = prefix.before) {
      const face = faces[faces.length - prefix.depth]!;
      for (let left = placements.countIn(at, prefix.countsCode); left > 0; left--) hand.push(face);
    }
    hands.push(hand);
  }
  return hands;
}

/**
 * Counts up through the hands like an odometer whose digits never descend. The ways for the
 * first i dice are i! over the factorials of their runs, times their weights, so each die
 * updates them with one product and one exact quotient.
 */
function forEachHandOfLikeDice(group: DiceGroup, visit: HandVisitor, budget: Budget): void {
  const { die, count } = group;
  const bits = poolBits([group]);
  const dieCost = bits <= 53 ? 2 : 2 * productCost(bits, die.bits) + quotientCost(bits, 64);
  const weights = die.ways.map(toWays);
  const [indexes, hand, runs]: [number[], number[], number[]] = [[], [], []];
  const waysBefore: Ways[] = [1];
  const highest = die.support.length - 1;
  for (let changed = 0, index = 0; ; index = indexes[changed]! + 1) {
    budget.spend((count - changed) * dieCost, LISTING);
    for (let at = changed; at < count; at++) {
      const run = at > 0 && indexes[at - 1] === index ? runs[at - 1]! + 1 : 1;
      waysBefore[at + 1] = over(times(waysBefore[at]!, times(weights[index]!, at + 1)), run);
      indexes[at] = index;
      hand[at] = die.support[index]!;
      runs[at] = run;
    }
    visit(hand, waysBefore[count]!);
    changed = count - 1;
    while (changed >= 0 && indexes[changed] === highest) changed--;
    if (changed < 0) return;
  }
}
