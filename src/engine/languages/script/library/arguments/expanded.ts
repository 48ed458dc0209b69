// Arguments whose every result a script's function is called with.
import { casesOf, resultsOf, type Cases } from "../../../../odds/evaluation/expand.js";
import { certainRoll } from "../../../../odds/faces/roll.js";
import {
  described,
  failure,
  itemsIn,
  Tuple,
  type Call,
  type ParameterType,
  type Value,
} from "../../starlark/index.js";
import { refuseCards } from "../values/cards.js";
import { rollFrom, RollValue, type DiceValue } from "../values/dice.js";
import { faceOf, valuesOfCodes } from "../values/faces.js";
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

/** What a function is handed for each result of each roll. */
export function resultsOfEach(rolls: readonly DiceValue[], call: Call): Cases<Value>[] {
  return rolls.map((value): Cases<Value> => {
    const { domain, distribution } = value.roll(call.budget);
    if (domain.kind === "integers") return resultsOf(distribution);
    return casesOf(distribution, distribution.support.map(valuesOfCodes(domain, call)));
  });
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
