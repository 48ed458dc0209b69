// Calling a script's own function, and reading what it returns.
import type { Budget } from "../../../../../common/budget.js";
import { DiceError } from "../../../../../common/errors.js";
import type { Face } from "../../../../odds/faces/face.js";
import type { Roll } from "../../../../odds/faces/roll.js";
import {
  described,
  failure,
  Float,
  List,
  truth,
  type Call,
  type Callable,
  type Value,
} from "../../starlark/index.js";
import { END_IN_A_RETURN } from "../hints.js";
import { refuseCards } from "../values/cards.js";
import { DiceValue, rollFrom } from "../values/dice.js";
import { faceOf, valueOfFace } from "../values/faces.js";

export type Callback = (args: readonly Value[]) => Value;

/**
 * `receives` completes "It is given …", for when the function cannot take its arguments: the
 * script has no call of its own to point at.
 */
export function callbackOf(callable: Callable, call: Call, receives: string): Callback {
  return (args) => {
    try {
      return callable.call(call, args);
    } catch (error) {
      if (!(error instanceof DiceError) || error.place || error.kind !== "evaluation") throw error;
      throw failure(error.message, `It is given ${receives}.`);
    }
  };
}

/** A function that says yes or no of a face. */
export function predicateOf(
  callable: Callable,
  call: Call,
  receives: string,
): (face: Face) => boolean {
  const callback = callbackOf(callable, call, receives);
  return (face) => {
    const answer = callback([valueOfFace(face)]);
    if (!(answer instanceof DiceValue)) return truth(answer);
    throw failure(
      `This function must return True or False, but it returned ${described(answer)}.`,
      "Roll first, and let it decide on the result.",
    );
  };
}

/**
 * What a function returned, as one branch of a roll.
 * @param source Starts a refusal's sentence: "The function given to roll_map returned".
 */
export function branchOf(result: Value, source: string, budget: Budget): Face | Roll {
  if (typeof result === "number") return result;
  const branch = faceOf(result) ?? rollFrom(result, budget)?.roll(budget);
  if (branch !== undefined) return branch;
  refuseCards(result);
  throw failure(
    `${source} ${described(result)}, but a roll is made of whole numbers, names, tuples of ` +
      `those, or other rolls.`,
    adviceForResult(result),
  );
}

export function adviceForResult(result: Value): string | undefined {
  if (result === null) return END_IN_A_RETURN;
  if (result instanceof List) return "Write a tuple, with round brackets: (hits, ones).";
  if (!(result instanceof Float)) return undefined;
  return "Divide with // rather than /, and for a further test, write it as d20 >= 11.";
}

/** For a function that was handed the total of several dice, and stumbled over its being a number. */
export function withTotalExplained(error: unknown): unknown {
  if (!(error instanceof DiceError) || !error.place) return error;
  const [complaint = ""] = error.problem.split(/\.(?: |$)/);
  if (!complaint.endsWith(described(0))) return error;
  return failure(
    `${complaint}.`,
    "The function is given the total of the dice. To see each die, use pool_map.",
  ).at(error.place);
}
