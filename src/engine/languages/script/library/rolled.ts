// Dice as a script's own function sees them: each face a value that it can be handed.
import type { Budget } from "../../../../common/budget.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import type { Pool } from "../../../odds/sources/pool.js";
import { compareTuples, TupleTable } from "../../../odds/distributions/tuples.js";
import {
  type Call,
  chargeList,
  described,
  failure,
  itemsIn,
  type ParameterType,
  Tuple,
  type Value,
} from "../starlark/index.js";
import { rollFrom } from "./dice-value.js";
import { Outcomes } from "./outcomes.js";
import { POOL, ROLL, type WithDice } from "./parameter-types.js";
import type { Roll } from "./provenance.js";
import { OfTuples, placesOf, TuplePool, TupleRollValue } from "./tuple-values.js";

export interface Rolled extends Roll {
  /** What the script is handed for each value of the distribution, in order. */
  readonly values: readonly Value[];
  /** Whether those are the totals of several dice, which a rule may take for their faces. */
  readonly isSummed?: boolean;
}

/** Anything with results to go through: a roll, a pool's total, named results or a fixed value. */
export const ROLLED: ParameterType<Rolled> = {
  ...ROLL,
  accept(value, { budget }) {
    const dice = rollFrom(value, budget);
    if (dice) {
      const roll = dice.roll(budget);
      return { ...roll, values: roll.distribution.support, isSummed: dice.isSeveralDice };
    }
    if (value instanceof Outcomes) {
      const { ranks, scale } = value;
      return {
        ...ranks,
        values: ranks.distribution.support.map((rank) => scale.steps[rank]!.label),
      };
    }
    const ofTuples = value instanceof Tuple ? TupleRollValue.always(placesOf(value)) : value;
    if (!(ofTuples instanceof OfTuples)) return undefined;
    const { tuples, positions } = ofTuples.total(budget).roll;
    chargeList(budget, 0, tuples.length);
    const values = positions.support.map((position) => new Tuple(tuples[position]!));
    return { distribution: positions, filtered: ofTuples.filtered, values };
  },
};

export type AnyPool = WithDice | TuplePool;

export const ANY_POOL: ParameterType<AnyPool> = {
  ...POOL,
  accept(value, call) {
    if (value instanceof TupleRollValue) return new TuplePool([value], value.places, call.budget);
    return value instanceof TuplePool ? value : POOL.accept(value, call);
  },
};

/** Takes one value of the type, or a list of them. */
export function oneOrList<T extends object>(type: ParameterType<T>): ParameterType<T[]> {
  return {
    description: `${type.description} or a list of them`,
    takesList: true,
    accept(value, call) {
      const items = itemsIn(value, call);
      if (!items) {
        const only = type.accept(value, call);
        return only && [only];
      }
      return items.map((item, index) => {
        const accepted = type.accept(item, call);
        if (accepted) return accepted;
        throw failure(
          `Item ${index + 1} of this list must be ${type.description}, but it is ${described(item)}.`,
        );
      });
    },
  };
}

export interface NumberedPools {
  readonly pools: readonly Pool[];
  readonly valueOf: (face: number) => Value;
}

/** The pools with integer faces. Tuples are numbered in their order, alike in every pool. */
export function numbered(pools: readonly AnyPool[], { budget }: Call): NumberedPools {
  const ofTuples = pools.filter((pool) => pool instanceof TuplePool);
  if (ofTuples.length === 0) {
    return {
      pools: pools.flatMap((pool) => (pool instanceof TuplePool ? [] : [pool.dice])),
      valueOf: (face) => face,
    };
  }
  if (ofTuples.length < pools.length) {
    throw failure("Either all of these pools must show tuples, or none of them.");
  }
  const { dice, tuples } = inOrder(new Set(ofTuples.flatMap((pool) => pool.dice)), budget);
  return {
    pools: ofTuples.map((pool) => pool.dice.map((die) => ({ die: dice.get(die)!, count: 1 }))),
    valueOf: (face) => tuples[face]!,
  };
}

function inOrder(
  kinds: ReadonlySet<TupleRollValue>,
  budget: Budget,
): { dice: Map<TupleRollValue, Distribution>; tuples: Tuple[] } {
  const faces = [...kinds].flatMap(({ roll }) => roll.tuples);
  budget.spend(faces.length * 10 * Math.log2(faces.length + 1), "Sorting these faces");
  const table = new TupleTable(budget);
  for (const tuple of faces.sort(compareTuples)) table.positionOf(tuple);
  return {
    dice: new Map([...kinds].map((die) => [die, table.adopt(die.roll)])),
    tuples: table.tuples.map((tuple) => new Tuple(tuple)),
  };
}
