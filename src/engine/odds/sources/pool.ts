import { add } from "../distributions/arithmetic.js";
import type { Budget } from "../../../common/budget.js";
import { LOOKUP_COST, powerBits, productCost } from "../numbers/costs.js";
import { constant } from "./dice.js";
import type { Distribution } from "../distributions/distribution.js";
import { Fraction } from "../numbers/fraction.js";
import { anyCut, eitherCut } from "../distributions/remaining.js";
import { sumOf } from "../distributions/sums.js";

export interface DiceGroup {
  readonly die: Distribution;
  readonly count: number;
}

/** Independent dice, not yet added up. */
export type Dice = readonly DiceGroup[];

export type Pool = Dice;

export function poolSize(pool: Pool): number {
  return pool.reduce((size, { count }) => size + count, 0);
}

/** The length of `poolWays`. */
export function poolBits(pool: Pool): number {
  return pool.reduce((bits, { die, count }) => bits + powerBits(die.total, count), 1);
}

/** The ways to roll the whole pool. */
export function poolWays(pool: Pool): bigint {
  return pool.reduce((ways, { die, count }) => ways * die.total ** BigInt(count), 1n);
}

export function poolRemaining(pool: Pool, budget: Budget): Fraction {
  return pool.reduce(
    (cut, { die, count }) => eitherCut(cut, anyCut(die.remaining, count, budget), budget),
    Fraction.ZERO,
  );
}

/** Every face of any die of the pool, ascending. */
export function poolFaces(pool: Pool): readonly number[] {
  if (pool.length === 1) return pool[0]!.die.support;
  return [...new Set(pool.flatMap(({ die }) => die.support))].sort((a, b) => a - b);
}

/** The same dice in as few groups as possible, for rules that ignore their order. */
export function regrouped(pool: Pool, budget: Budget): Pool {
  const groups: { die: Distribution; count: number }[] = [];
  for (const { die, count } of pool) {
    if (count === 0) continue;
    budget.spend((groups.length + 1) * (die.support.length + LOOKUP_COST), "Sorting out this pool");
    const like = groups.find((group) => isSameDie(group.die, die));
    if (like) like.count += count;
    else groups.push({ die, count });
  }
  const bits = poolBits(groups);
  budget.spend(productCost(bits, bits), "Counting the ways to roll this pool");
  return groups;
}

export function isSameDie(a: Distribution, b: Distribution): boolean {
  return (
    a === b ||
    (a.total === b.total &&
      a.support.every((face, index) => face === b.support[index]) &&
      a.ways.every((weight, index) => weight === b.ways[index]) &&
      a.remaining.compare(b.remaining) === 0)
  );
}

export function sumPool(pool: Pool, budget: Budget): Distribution {
  const sums = regrouped(pool, budget).map(({ die, count }) => sumOf(die, count, budget));
  return sums.length === 0 ? constant(0) : sums.reduce((sum, next) => add(sum, next, budget));
}
