import type { FacePool } from "../../../../odds/faces/roll.js";
import { failure, intWhere, List, warn, type ParameterType } from "../../starlark/index.js";
import { JOIN_WITH_PLUS } from "../hints.js";
import { refuseCards } from "../values/cards.js";
import { asOneDie, DiceValue, needsNumbers, PoolValue, rollFrom } from "../values/dice.js";

/** A roll, or a pool to be summed. */
export const ROLL: ParameterType<DiceValue> = {
  description: "a roll (such as d6)",
  accept(value) {
    if (value instanceof DiceValue) return value;
    refuseCards(value);
    return undefined;
  },
};

/** A roll, or whatever else can stand for one. */
export const AMOUNT: ParameterType<DiceValue> = {
  description: "a roll (such as d6) or a whole number",
  accept: (value, call) => ROLL.accept(value, call) ?? rollFrom(value, call.budget),
};

export interface SeparateDice extends FacePool {
  /** What the script gave. */
  readonly value: DiceValue;
}

/** A pool, or a roll that still knows its dice. A roll of names or tuples is one die. */
export const POOL: ParameterType<SeparateDice> = {
  description: "a pool of dice (such as 3d6)",
  accept(given, call) {
    if (given instanceof List) throw failure("A list is not a pool.", JOIN_WITH_PLUS);
    const value = ROLL.accept(given, call);
    if (!value) return undefined;
    const { domain, parts } = value;
    if (!parts) {
      if (domain.kind !== "integers") return { ...asOneDie(value.roll(call.budget)), value };
      throw failure(
        "This looks at separate dice, but it got a roll that is already one total.",
        "Give it a pool, such as dice_pool(3, 6), before any adding, or use " +
          "dice_pool(1, roll) to treat the total as one die.",
      );
    }
    if (value instanceof PoolValue && value.hasLumpedDice) {
      warn(
        call,
        "several dice were added up before they joined this pool, so they count as one die. " +
          "To keep them apart, join pools: dice_pool(2, 4) + dice_pool(3, 8).",
      );
    }
    return { domain, parts, value };
  },
};

/** A pool whose faces can be ranked and added up. */
export const POOL_OF_NUMBERS: ParameterType<SeparateDice> = {
  ...POOL,
  accept(value, call) {
    const pool = POOL.accept(value, call);
    if (pool && pool.domain.kind !== "integers") throw needsNumbers(pool.domain);
    return pool;
  },
};

/** The type, with a refusal of its own for a value that is often given in its place. */
export function advised<T>(
  type: ParameterType<T>,
  mistaken: abstract new (...args: never[]) => unknown,
  problem: string,
  advice: string,
): ParameterType<T> {
  return {
    ...type,
    accept(value, call) {
      if (value instanceof mistaken) throw failure(problem, advice);
      return type.accept(value, call);
    },
  };
}

function intFrom(least: number): ParameterType<number> {
  return intWhere(`a whole number of at least ${least}`, (value) => value >= least);
}

export const FROM_ZERO: ParameterType<number> = intFrom(0);
export const FROM_ONE: ParameterType<number> = intFrom(1);
