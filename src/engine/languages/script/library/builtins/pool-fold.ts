// pool_fold: a script's function as the step of the mathematics' fold.
import { foldInBulk } from "../../../../odds/evaluation/fold.js";
import { sumPool } from "../../../../odds/evaluation/total.js";
import { FaceMixture } from "../../../../odds/faces/mixture.js";
import { overOneDomain, type Roll } from "../../../../odds/faces/roll.js";
import { poolRemaining } from "../../../../odds/sources/pool.js";
import {
  failure,
  hashKeyOf,
  List,
  Tuple,
  type Call,
  type Callable,
  type HashKey,
  type Value,
} from "../../starlark/index.js";
import { branchOf } from "../arguments/callback.js";
import type { SeparateDice } from "../arguments/types.js";
import { Rule } from "../calling/rule.js";
import { takeSteps } from "../calling/steps.js";
import { FoldSteps } from "../remembering/fold-steps.js";
import { keyOfRule } from "../remembering/index.js";
import { DealValue } from "../values/cards.js";
import { asOneDie, DiceValue } from "../values/dice.js";
import { valuesOfCodes } from "../values/faces.js";

/** Far more named states than anyone reads as rows. Any later ones come last. */
const MOST_ORDERED = 10_000;

const RECEIVES = "the state, the face, and one count for each pool";

export function poolFold(
  call: Call,
  inputs: readonly (SeparateDice | DealValue)[],
  start: Value,
  stepFn: Callable,
): Roll {
  const { budget, thread } = call;
  const { domain, pools } = overOneDomain(
    inputs.map((input) =>
      input instanceof DealValue
        ? asOneDie({ domain: input.domain, distribution: input.deck })
        : input,
    ),
    budget,
  );
  const sources = inputs.map((input, at) =>
    input instanceof DealValue
      ? { deck: sumPool(pools[at]!, budget), sizes: input.sizes }
      : pools[at]!,
  );
  const rule = new Rule(stepFn, call, RECEIVES);
  const valueOfCode = valuesOfCodes(domain, call);
  const order = new FirstReturned(call);
  const ends = foldInBulk<Value>(
    sources,
    {
      start,
      keyOf: (state) => stateKey(state, call),
      stepAll(steps, code, next) {
        const met = next.states.length;
        const positionOf = (state: Value): number => next.positionOf(state);
        // An effect may have changed what the function reaches, so its key is taken at each face.
        const key = stepFn.ignores(1) ? keyOfRule(call, stepFn) : undefined;
        const positions = thread.holding(
          [steps.states, next.states],
          () =>
            (key && FoldSteps.recall(key, call).take(rule, steps, positionOf)) ??
            takeSteps(rule, steps, valueOfCode(code), positionOf),
        );
        order.noteAll(next.states.slice(met));
        return positions;
      },
    },
    budget,
  );

  const results = new FaceMixture(budget);
  for (const [state, ways] of order.sorted(ends)) {
    results.add(branchOf(state, "The last state of pool_fold is", budget), ways);
  }
  return results.finish(poolRemaining(pools.flat(), budget));
}

function stateKey(state: Value, call: Call): HashKey {
  if (typeof state === "number") return state;
  if (state instanceof List) {
    throw failure("The state cannot be a list.", "Use a tuple, such as () or (0, 0).");
  }
  if (state instanceof DiceValue) {
    throw failure(
      "The state cannot be a roll.",
      "Count in the state, and roll afterwards with roll_map.",
    );
  }
  return hashKeyOf(state, call);
}

/** Names are shown in the order that the function first returned them, not as the fold ends. */
class FirstReturned {
  private readonly positions = new Map<HashKey, number>();
  private readonly call: Call;

  constructor(call: Call) {
    this.call = call;
  }

  noteAll(states: readonly Value[]): void {
    for (const state of states.filter(hasName)) {
      if (this.positions.size >= MOST_ORDERED) return;
      const key = hashKeyOf(state, this.call);
      if (this.positions.has(key)) continue;
      this.call.thread.retain(key);
      this.positions.set(key, this.positions.size);
    }
  }

  sorted(ends: [Value, bigint][]): [Value, bigint][] {
    if (this.positions.size === 0) return ends;
    const positions = new Map(
      ends.map(([state]) => [state, this.positions.get(hashKeyOf(state, this.call))]),
    );
    const positionOf = (state: Value): number => positions.get(state) ?? MOST_ORDERED;
    return ends.sort(([a], [b]) => positionOf(a) - positionOf(b));
  }
}

function hasName(state: Value): boolean {
  if (!(state instanceof Tuple)) return typeof state === "string";
  for (let place = 0; place < state.items.length; place++) {
    if (typeof state.items[place] === "string") return true;
  }
  return false;
}
