// Calling the rule of a fold with each state and counts that come up at one face.
import type { Steps } from "../../../../odds/evaluation/fold.js";
import { MOST_IN_A_BATCH, SCRIPT, type Value } from "../../starlark/index.js";
import { choicesOf } from "./listing.js";
import { renumber } from "./picks.js";
import type { Rule } from "./rule.js";

const FIRST_CHOICE = new Int32Array(MOST_IN_A_BATCH);

/**
 * For each step, what `numberOf` gives for the state that it leads to. That is given the states in
 * the order of the steps, but perhaps only once for equal ones.
 */
export function takeSteps(
  rule: Rule,
  steps: Steps<Value>,
  face: Value,
  numberOf: (state: Value) => number,
): Int32Array {
  const { states, counts, stateOfStep, countsOfStep } = steps;
  const numbers = new Int32Array(stateOfStep.length);
  const batched = rule.mayBatch(numbers.length)
    ? inBatches(rule, steps, face, numberOf, numbers)
    : 0;
  const args: Value[] = [null, face];
  for (let step = batched; step < numbers.length; step++) {
    const shown = counts[countsOfStep[step]!]!;
    args[0] = states[stateOfStep[step]!]!;
    for (let hand = 0; hand < shown.length; hand++) args[hand + 2] = shown[hand]!;
    numbers[step] = numberOf(rule.callOnce(args));
  }
  return numbers;
}

/** Fills in the first of the `numbers`, as far as batches can, and tells how many those are. */
function inBatches(
  rule: Rule,
  { states, counts, stateOfStep, countsOfStep }: Steps<Value>,
  face: Value,
  numberOf: (state: Value) => number,
  numbers: Int32Array,
): number {
  const { budget, thread } = rule.call;
  budget.spend(2 * counts.length * counts[0]!.length, SCRIPT);
  const hands = counts[0]!.map((_, hand) => counts.map((shown) => shown[hand]!));
  const parameters = [states, [face], ...hands].map((values) => choicesOf(values, budget));
  for (let start = 0; start < numbers.length; start += MOST_IN_A_BATCH) {
    const end = start + MOST_IN_A_BATCH;
    const shown = countsOfStep.subarray(start, end);
    const picks = [stateOfStep.subarray(start, end), FIRST_CHOICE, ...hands.map(() => shown)];
    const returned = numbers.subarray(start, end);
    const values = rule.callAll(parameters, picks, returned);
    if (!values) return start;
    thread.holding(values, () => renumber(returned, values.length, (at) => numberOf(values[at]!)));
  }
  return numbers.length;
}
