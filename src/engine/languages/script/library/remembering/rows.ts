// A row says where one state leads. A round adds up the rows of its states, each times its ways.
import type { Budget } from "../../../../../common/budget.js";
import { add } from "../../../../odds/distributions/arithmetic.js";
import type { Distribution } from "../../../../odds/distributions/distribution.js";
import { filled } from "../../../../odds/distributions/polynomial.js";
import { Tally } from "../../../../odds/distributions/tally.js";
import { COMBINING } from "../../../../odds/evaluation/expand.js";
import type { Face } from "../../../../odds/faces/face.js";
import type { Collector } from "../../../../odds/faces/mixture.js";
import type { Roll } from "../../../../odds/faces/roll.js";
import { additionCost, LOOKUP_COST, productCost } from "../../../../odds/numbers/costs.js";
import { toBigInt, type Ways } from "../../../../odds/numbers/ways.js";

export type Branch = Face | Roll;

/** Dice have few different weights, so each is multiplied only once. */
interface ListedRow {
  /** Positions among the branches, in the order that they were first returned. */
  readonly positions: readonly number[];
  /** For each of those, the position of its ways in `weights`. */
  readonly weightAt: readonly number[];
  readonly weights: readonly bigint[];
}

/**
 * Integers that lie as those of other rows do, only moved, as hit points less damage mostly do.
 * All the rows of one shape together are then a single sum of two rolls.
 */
interface MovedRow {
  readonly shape: Distribution;
  readonly by: number;
}

export type Row = ListedRow | MovedRow;

/** Far enough from the limit on results that differences and sums of them are safe. */
const FARTHEST_MOVED = 2 ** 50;

/** States come in order, so a row is compared only with the one before it. */
export class RowMaker {
  /** The integers of the row before, less its first, each followed by its ways. */
  private pattern: readonly Ways[] = [];
  private shape: Distribution | undefined;

  /** `ways` has one item for each of the `positions`, which are among the branches. */
  rowOf(
    positions: readonly number[],
    ways: readonly Ways[],
    branches: readonly Branch[],
    budget: Budget,
  ): Row {
    budget.spend(50 + positions.length * LOOKUP_COST, COMBINING);
    const pattern: Ways[] = [];
    let first: number | undefined;
    for (let at = 0; at < positions.length; at++) {
      const value = branches[positions[at]!];
      if (typeof value !== "number" || Math.abs(value) > FARTHEST_MOVED)
        return listed(positions, ways);
      pattern.push(value - (first ??= value), ways[at]!);
    }
    if (areEqual(pattern, this.pattern)) {
      return { shape: (this.shape ??= shapeOf(pattern, budget)), by: first! };
    }
    this.pattern = pattern;
    this.shape = undefined;
    return listed(positions, ways);
  }
}

function shapeOf(pattern: readonly Ways[], budget: Budget): Distribution {
  const tally = new Tally(budget);
  for (let at = 0; at < pattern.length; at += 2) tally.add(Number(pattern[at]), pattern[at + 1]!);
  return tally.finish();
}

function areEqual(first: readonly Ways[], second: readonly Ways[]): boolean {
  let at = 0;
  while (at < first.length && first[at] === second[at]) at++;
  return at === first.length && at === second.length;
}

function listed(positions: readonly number[], ways: readonly Ways[]): ListedRow {
  const distinct = new Map<Ways, number>();
  const weightAt: number[] = [];
  const weights: bigint[] = [];
  for (let at = 0; at < ways.length; at++) {
    let position = distinct.get(ways[at]!);
    if (position === undefined) {
      distinct.set(ways[at]!, (position = weights.push(toBigInt(ways[at]!)) - 1));
    }
    weightAt.push(position);
  }
  return { positions, weightAt, weights };
}

/** The ways to each branch in one round. */
export class Round {
  private readonly sums: (bigint | undefined)[];
  private readonly products: bigint[] = [];
  private readonly reached: number[] = [];
  private readonly moves = new Map<Distribution, Tally>();
  private readonly branches: readonly Branch[];
  private readonly productCost: number;
  private readonly sumCost: number;
  private readonly budget: Budget;

  /** The lengths are those of the ways to any state, and of any weight in a row. */
  constructor(branches: readonly Branch[], stateBits: number, rowBits: number, budget: Budget) {
    budget.spend(branches.length / 8, COMBINING);
    this.sums = filled<bigint | undefined>(branches.length, undefined);
    this.branches = branches;
    this.productCost = 2 + productCost(stateBits, rowBits);
    this.sumCost = 1 + additionCost(stateBits + rowBits);
    this.budget = budget;
  }

  add(row: Row, ways: bigint): void {
    if (!("shape" in row)) return this.addListed(row, ways);
    let moves = this.moves.get(row.shape);
    if (!moves) this.moves.set(row.shape, (moves = new Tally(this.budget)));
    moves.add(row.by, ways);
  }

  /** Gives up its sums. Names come in the order that they were first reached. */
  handOver(results: Collector): void {
    const { reached, branches, sums, budget } = this;
    for (let at = 0; at < reached.length; at++)
      results.add(branches[reached[at]!]!, sums[reached[at]!]!);
    for (const [shape, moves] of this.moves) {
      const { support, ways } = add(moves.finish(), shape, budget);
      budget.spend(support.length * this.sumCost, COMBINING);
      for (let at = 0; at < support.length; at++) results.add(support[at]!, ways[at]!);
    }
  }

  private addListed({ positions, weightAt, weights }: ListedRow, ways: bigint): void {
    const { sums, products } = this;
    this.budget.spend(
      weights.length * this.productCost + positions.length * this.sumCost,
      COMBINING,
    );
    for (let index = 0; index < weights.length; index++) products[index] = weights[index]! * ways;
    for (let index = 0; index < positions.length; index++) {
      const position = positions[index]!;
      const product = products[weightAt[index]!]!;
      const earlier = sums[position];
      sums[position] = earlier === undefined ? product : earlier + product;
      if (earlier === undefined) this.reached.push(position);
    }
  }
}
