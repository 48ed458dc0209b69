// The rules that choose which of a pool's dice to roll again.
import type { Budget } from "../../../common/budget.js";
import { add } from "../distributions/arithmetic.js";
import type { Distribution } from "../distributions/distribution.js";
import { sumOf } from "../distributions/sums.js";
import { handsOf } from "../evaluation/hands.js";
import { keepRanks } from "../evaluation/keep/index.js";
import { ranksOf, type Selection } from "../evaluation/keep/ranks.js";
import { LOOKUP_COST, termCost, weightBytes } from "../numbers/costs.js";
import { binomials } from "../numbers/integers.js";
import { toBigInt } from "../numbers/ways.js";
import { BRANCH_BYTES } from "../sources/branches.js";
import { constant, filter, type FaceTest } from "../sources/dice.js";
import {
  isSameDie,
  type Branch,
  type Branching,
  type Dice,
  type DiceGroup,
} from "../sources/pool.js";
import { Holdings, REROLLING, type Rerolled } from "../sources/rerolled.js";

/**
 * Rerolls the `count` lowest or highest of the dice that match, or all of those if they are fewer.
 * It goes by the face of the last die to be rerolled: matching dice up to that face are taken, and
 * the others are only known to lie past it or not to match.
 */
export function rerollEnd(
  pool: Rerolled,
  { end, count }: Omit<Selection, "keeps">,
  matches: FaceTest,
  budget: Budget,
): Rerolled {
  const most = Math.min(count, pool.count);
  if (most === 0) return pool;
  const holdings = new Holdings(pool, most, budget);
  const direction = end === "lowest" ? 1 : -1;
  // An endless last face stands for there being too few matches.
  for (const last of [...pool.faces.filter(matches), direction * Infinity]) {
    const isTaken = (face: number): boolean => matches(face) && direction * (face - last) <= 0;
    const splits = new Map<Distribution, Split>();
    const splitOf = (die: Distribution): Split => {
      const split = splits.get(die) ?? splitDie(die, isTaken, last, budget);
      splits.set(die, split);
      return split;
    };
    const lastDie = Number.isFinite(last) ? constant(last) : null;
    for (const branch of pool.branches) {
      for (const { held, taken, ways } of takings(branch, splitOf, most, holdings.bits, budget)) {
        const weight = ways.reduce((sum, some) => sum + some);
        if (weight === 0n) continue;
        if (!lastDie) holdings.add(weight, held, taken);
        else if (taken >= most) {
          holdings.add(weight, [...held, { die: lastDie, count: taken - most }], most);
        }
      }
    }
  }
  return holdings.finish(pool.faces.every(matches) ? totalByRanks(pool, end, most) : undefined);
}

/** In a first reroll among all faces, the dice at the other ranks stay and fresh ones are added. */
function totalByRanks(pool: Rerolled, end: Selection["end"], count: number): Branching["total"] {
  const { weight, groups } = pool.branches[0]!;
  const isFirst =
    pool.branches.length === 1 &&
    weight === 1n &&
    groups.length === 1 &&
    isSameDie(groups[0]!.die, pool.fresh);
  if (!isFirst || count === pool.count) return undefined;
  const ranks = ranksOf([{ keeps: false, end, count }], pool.count);
  return (budget) =>
    add(keepRanks(groups, ranks, budget), sumOf(groups[0]!.die, count, budget), budget);
}

/** A die's weight before the last face and at it, and its other faces. */
interface Split {
  readonly before: bigint;
  readonly at: bigint;
  readonly rest: Distribution | null;
}

function splitDie(die: Distribution, isTaken: FaceTest, last: number, budget: Budget): Split {
  const rest = filter(die, (face) => !isTaken(face), budget);
  const at = die.weights.get(last) ?? 0n;
  return { before: die.total - (rest?.total ?? 0n) - at, at, rest };
}

interface Taking {
  readonly held: Dice;
  readonly taken: number;
  /** By how many of the taken dice come before the last face, which is fewer than are rerolled. */
  readonly ways: readonly bigint[];
}

/** Each choice of how many dice of each group are taken. */
function takings(
  { weight, groups }: Branch<DiceGroup>,
  splitOf: (die: Distribution) => Split,
  most: number,
  bits: number,
  budget: Budget,
): Taking[] {
  let choices: Taking[] = [{ held: [], taken: 0, ways: [weight] }];
  for (const { die, count } of groups) {
    const { before, at, rest } = splitOf(die);
    const mostTaken = before + at === 0n ? 0 : count;
    const length = choices.length * (mostTaken + 1);
    budget.spend(length * (30 + 2 * most * termCost(bits, die.bits)), REROLLING);
    budget.allocate(length * (BRANCH_BYTES + weightBytes(most, bits)), REROLLING);
    const choose = binomials(count, mostTaken);
    choices = choices.flatMap(({ held, taken, ways }) =>
      choose.flatMap((orders, more) => {
        if (more > 0) ways = withOneMore(ways, before, at, most);
        if (!rest && more < count) return [];
        return {
          held: rest ? [...held, { die: rest, count: count - more }] : held,
          taken: taken + more,
          ways: ways.map((some) => some * orders),
        };
      }),
    );
  }
  return choices;
}

/** Times `at + before·y`, without the terms from y^most up. */
function withOneMore(ways: readonly bigint[], before: bigint, at: bigint, most: number): bigint[] {
  const padded = ways.length < most ? [...ways, 0n] : ways;
  return padded.map((some, index) => some * at + (ways[index - 1] ?? 0n) * before);
}

/** Rerolls all but what `hold` returns for each ascending hand, which must be a part of it. */
export function rerollExcept(
  pool: Rerolled,
  hold: (hand: readonly number[]) => readonly number[],
  budget: Budget,
): Rerolled {
  const holdings = new Holdings(pool, pool.count, budget);
  const certain = new Map(pool.faces.map((face) => [face, constant(face)]));
  const hands = handsOf([pool], "ascending", budget);
  budget.foresee(hands.count * 10 * LOOKUP_COST, REROLLING);
  hands.forEach((hand, ways) => {
    const held = hold(hand).map((face) => ({ die: certain.get(face)!, count: 1 }));
    holdings.add(toBigInt(ways), held, pool.count - held.length);
  });
  return holdings.finish();
}
