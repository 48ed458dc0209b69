// A row says where one state leads. A round adds up the rows of its states, each times its ways.
import type { Budget } from "../../../../../common/budget.js";
import { add } from "../../../../odds/distributions/arithmetic.js";
import type { Distribution } from "../../../../odds/distributions/distribution.js";
import { Tally } from "../../../../odds/distributions/tally.js";
import type { Face } from "../../../../odds/faces/face.js";
import type { Collector } from "../../../../odds/faces/mixture.js";
import type { Roll } from "../../../../odds/faces/roll.js";
import { additionCost, LOOKUP_COST, productCost } from "../../../../odds/numbers/costs.js";
import { toBigInt, type Ways } from "../../../../odds/numbers/ways.js";
import { WHAT } from "../calling/combinations.js";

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

  rowOf(ways: ReadonlyMap<number, Ways>, branches: readonly Branch[], budget: Budget): Row {
    budget.spend(50 + ways.size * 2 * LOOKUP_COST, WHAT);
    const pattern: Ways[] = [];
    let first: number | undefined;
    for (const [position, weight] of ways) {
      const value = branches[position];
      if (typeof value !== "number" || Math.abs(value) > FARTHEST_MOVED) return listed(ways);
      pattern.push(value - (first ??= value), weight);
    }
    const before = this.pattern;
    if (pattern.length === before.length && pattern.every((part, at) => part === before[at])) {
      return { shape: (this.shape ??= shapeOf(pattern, budget)), by: first! };
    }
    this.pattern = pattern;
    this.shape = undefined;
    return listed(ways);
  }
}

function shapeOf(pattern: readonly Ways[], budget: Budget): Distribution {
  const tally = new Tally(budget);
  for (let at = 0; at < pattern.length; at += 2) tally.add(Number(pattern[at]), pattern[at + 1]!);
  return tally.finish();
}

function listed(ways: ReadonlyMap<number, Ways>): ListedRow {
  const distinct = new Map<Ways, number>();
  const weightAt: number[] = [];
  for (const weight of ways.values()) {
    if (!distinct.has(weight)) distinct.set(weight, distinct.size);
    weightAt.push(distinct.get(weight)!);
  }
  return { positions: [...ways.keys()], weightAt, weights: [...distinct.keys()].map(toBigInt) };
}

/** The ways to each branch in one round. */
export class Round {
  private readonly sums: (bigint | undefined)[] = [];
  private readonly reached: number[] = [];
  private readonly moves = new Map<Distribution, Tally>();
  private readonly branches: readonly Branch[];
  private readonly productCost: number;
  private readonly sumCost: number;
  private readonly budget: Budget;

  /** The lengths are those of the ways to any state, and of any weight in a row. */
  constructor(branches: readonly Branch[], stateBits: number, rowBits: number, budget: Budget) {
    this.branches = branches;
    this.productCost = 2 + productCost(stateBits, rowBits);
    this.sumCost = 1 + additionCost(stateBits + rowBits);
    this.budget = budget;
  }

  add(row: Row, ways: Ways): void {
    this.budget.spend(3 * LOOKUP_COST + this.sumCost, WHAT);
    if (!("shape" in row)) return this.addListed(row, toBigInt(ways));
    let moves = this.moves.get(row.shape);
    if (!moves) this.moves.set(row.shape, (moves = new Tally(this.budget)));
    moves.add(row.by, ways);
  }

  /** Gives up its sums. Names come in the order that they were first reached. */
  handOver(results: Collector): void {
    for (const position of this.reached.splice(0)) {
      results.add(this.branches[position]!, this.sums[position]!);
      this.sums[position] = undefined;
    }
    for (const [shape, moves] of this.moves) {
      const { support, ways } = add(moves.finish(), shape, this.budget);
      this.budget.spend(support.length * this.sumCost, WHAT);
      support.forEach((value, at) => results.add(value, ways[at]!));
    }
    this.moves.clear();
  }

  private addListed({ positions, weightAt, weights }: ListedRow, ways: bigint): void {
    const { sums } = this;
    this.budget.spend(weights.length * this.productCost + positions.length * this.sumCost, WHAT);
    const products = weights.map((weight) => weight * ways);
    for (let index = 0; index < positions.length; index++) {
      const position = positions[index]!;
      const product = products[weightAt[index]!]!;
      const earlier = sums[position];
      sums[position] = earlier === undefined ? product : earlier + product;
      if (earlier === undefined) this.reached.push(position);
    }
  }
}
