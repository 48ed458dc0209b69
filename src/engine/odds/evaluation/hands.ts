// Listing the ways a pool can fall, for rules that look at all of its dice at once.
import type { Budget } from "../../../common/budget.js";
import { productCost, quotientCost } from "../numbers/costs.js";
import { negate } from "../distributions/arithmetic.js";
import { mapCases, type Cases } from "./expand.js";
import { foldPools } from "./fold.js";
import {
  poolBits,
  poolFaces,
  poolRemaining,
  poolSize,
  regrouped,
  type DiceGroup,
  type Pool,
} from "../sources/pool.js";

/** The list is reused between calls, so a visitor that keeps it must copy it. */
export type HandVisitor = (faces: readonly number[], ways: bigint) => void;

const WHAT = "Listing every way these dice can fall";

/** Visits every sequence of faces, given the weights of each die's faces in order. */
export function forEachOrdering(
  dice: readonly (readonly bigint[])[],
  visit: (faceIndexes: readonly number[], ways: bigint) => void,
): void {
  const indexes = dice.map(() => 0);
  // waysBefore[i] is the product of the weights of the dice before die i.
  const waysBefore = [1n];
  for (let changed = 0; changed >= 0;) {
    for (let die = changed; die < dice.length; die++) {
      waysBefore[die + 1] = waysBefore[die]! * dice[die]![indexes[die]!]!;
    }
    visit(indexes, waysBefore[dice.length]!);
    for (changed = dice.length - 1; changed >= 0; changed--) {
      if (++indexes[changed]! < dice[changed]!.length) break;
      indexes[changed] = 0;
    }
  }
}

/** At least as many as the pool has different ascending hands; exact for like dice. */
export function countHands(pool: Pool): number {
  const multisets = (faces: number, count: number): number => {
    let hands = 1;
    for (let die = 1; die <= count; die++) hands *= (faces - 1 + die) / die;
    return Math.round(hands);
  };
  const byGroup = pool.reduce(
    (all, { die, count }) => all * multisets(die.support.length, count),
    1,
  );
  return Math.min(byGroup, multisets(poolFaces(pool).length, poolSize(pool)));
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
    const mirrored = pool.map(({ die, count }) => ({ die: negate(die, budget), count }));
    return mapCases(handsOf(mirrored, "ascending", budget), (hand) => hand.map((face) => 0 - face));
  }
  return {
    count: countHands(regrouped(pool, budget)),
    bits: poolBits(pool),
    remaining: poolRemaining(pool, budget),
    forEach: (visit) => forEachHand(pool, visit, budget),
  };
}

/** Visits each ascending hand once, with all the ways to roll it. */
export function forEachHand(pool: Pool, visit: HandVisitor, budget: Budget): void {
  const groups = regrouped(pool, budget);
  if (groups.length === 1) {
    forEachHandOfLikeDice(groups[0]!, visit, budget);
    return;
  }
  const hands = foldPools<number[]>(
    [groups],
    {
      start: [],
      step: (hand, face, [count = 0]) => {
        budget.spend(30 + 5 * (hand.length + count), WHAT);
        return Array.from({ length: count }, () => face).concat(hand);
      },
      keyOf: (hand) => hand.join(),
    },
    budget,
  );
  for (const [hand, ways] of hands) visit(hand, ways);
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
    budget.spend((count - changed) * dieCost, WHAT);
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
