import { DiceError } from "../../../../common/errors.js";
import { type Call, type Callable, described, failure, type Value } from "../starlark/index.js";

export type Rule = (args: readonly Value[]) => Value;

/**
 * A script's function, ready to be called back. `receives` completes "It is given …", for when
 * the function cannot take its arguments: the script has no call of its own to point at.
 */
export function ruleOf(callable: Callable, call: Call, receives: string): Rule {
  return (args) => {
    try {
      return callable.call(call, args);
    } catch (error) {
      if (!(error instanceof DiceError) || error.place || error.kind !== "evaluation") throw error;
      throw failure(`${error.message} It is given ${receives}.`);
    }
  };
}

/** For a rule that was handed the total of several dice, and stumbled over its being a number. */
export function withTotalExplained(error: unknown): unknown {
  if (!(error instanceof DiceError) || !error.place) return error;
  const [complaint = ""] = error.message.split(/\.(?: |$)/);
  if (!complaint.endsWith(described(0))) return error;
  return failure(
    `${complaint}. The function is given the total of the dice. To see each die, use pool_map.`,
  ).at(error.place);
}
