import type { Pool } from "../../../odds/sources/pool.js";
import { failure, intWhere, List, type ParameterType, warn } from "../starlark/index.js";
import { DiceValue, rollFrom } from "./dice-value.js";
import { JOIN_WITH_PLUS } from "./hints.js";
import { NEEDS_A_NUMBER, OfTuples } from "./tuple-values.js";

/** A roll, or a pool to be summed. */
export const ROLL: ParameterType<DiceValue> = {
  description: "a roll (such as d6)",
  accept(value) {
    if (value instanceof OfTuples) throw failure(NEEDS_A_NUMBER);
    return value instanceof DiceValue ? value : undefined;
  },
};

/** A roll, or whatever else can stand for one. */
export const AMOUNT: ParameterType<DiceValue> = {
  description: "a roll (such as d6) or a whole number",
  accept: (value, call) => ROLL.accept(value, call) ?? rollFrom(value, call.budget),
};

export type WithDice = DiceValue & { readonly dice: Pool };

function hasDice(value: DiceValue): value is WithDice {
  return value.dice !== undefined;
}

/** A pool, or a roll that still knows its dice. */
export const POOL: ParameterType<WithDice> = {
  description: "a pool of dice (such as 3d6)",
  accept(value, call) {
    if (value instanceof List) throw failure(JOIN_WITH_PLUS);
    const pool = ROLL.accept(value, call);
    if (!pool) return undefined;
    if (!hasDice(pool)) {
      throw failure(
        "This looks at separate dice, but it got a roll that is already one total. " +
          "Give it a pool, such as dice_pool(3, 6), before any adding, or use " +
          "dice_pool(1, roll) to treat the total as one die.",
      );
    }
    if (pool.hasLumpedDice) {
      warn(
        call,
        "several dice were added up before they joined this pool, so they count as one die. " +
          "To keep them apart, join pools: dice_pool(2, 4) + dice_pool(3, 8).",
      );
    }
    return pool;
  },
};

/** The type, with advice for a value that is often given in its place. */
export function advised<T>(
  type: ParameterType<T>,
  mistaken: abstract new (...args: never[]) => unknown,
  advice: string,
): ParameterType<T> {
  return {
    ...type,
    accept(value, call) {
      if (value instanceof mistaken) throw failure(advice);
      return type.accept(value, call);
    },
  };
}

function intFrom(least: number): ParameterType<number> {
  return intWhere(`a whole number of at least ${least}`, (value) => value >= least);
}

export const FROM_ZERO: ParameterType<number> = intFrom(0);
export const FROM_ONE: ParameterType<number> = intFrom(1);
