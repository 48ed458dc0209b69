// Arguments whose every result a script's function is called with.
import type { Budget } from "../../../../../common/budget.js";
import { cutAmong } from "../../../../odds/distributions/remaining.js";
import { certainRoll, type Roll } from "../../../../odds/faces/roll.js";
import type { Cut } from "../../../../odds/numbers/cut.js";
import { described, failure, itemsIn, Tuple, type ParameterType } from "../../starlark/index.js";
import { refuseCards } from "../values/cards.js";
import { rollFrom, RollValue, type DiceValue } from "../values/dice.js";
import { faceOf } from "../values/faces.js";
import { withTotalExplained } from "./callback.js";
import { ROLL } from "./types.js";

/** A roll, a pool to be summed, or a fixed number or tuple. */
export const ROLLED: ParameterType<DiceValue> = {
  ...ROLL,
  accept(value, { budget }) {
    refuseCards(value);
    if (value instanceof Tuple) return RollValue.of(certainRoll(faceOf(value)!, budget));
    return rollFrom(value, budget);
  },
};

/** The chance that any of these independent rolls was cut short. */
export function remainingOf(rolls: readonly Roll[], budget: Budget): Cut {
  return cutAmong(
    rolls.map(({ distribution }) => distribution),
    budget,
  );
}

/** Runs the calls of a function, and explains a failure that comes of a pool's being summed. */
export function explainingTotals(rolls: readonly DiceValue[], makeCalls: () => void): void {
  try {
    makeCalls();
  } catch (error) {
    const isSummed = rolls.some((roll) => roll.isSeveralDice && roll.domain.kind === "integers");
    throw isSummed ? withTotalExplained(error) : error;
  }
}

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
