// Functions that apply a script's own rule to the separate dice of pools, or the hands of a deal.
import type { Key } from "../../../../../common/memo.js";
import type { Roll } from "../../../../odds/faces/roll.js";
import { isUnbranched, keyOfGroups } from "../../../../odds/sources/pool.js";
import {
  ANY,
  BOOL,
  builtin,
  FUNCTION,
  optional,
  required,
  type Builtin,
  type Call,
} from "../../starlark/index.js";
import { oneOrList } from "../arguments/expanded.js";
import { POOL } from "../arguments/types.js";
import { keyOfRule, rememberedResult } from "../remembering/index.js";
import { DealValue } from "../values/cards.js";
import { decksOf, RollValue } from "../values/dice.js";
import { poolFold } from "./pool-fold.js";
import { poolMap, poolOf, type PoolInput } from "./pool-map.js";

const MOST_IN_A_KEY = 100;

const INPUTS = oneOrList<PoolInput>({
  ...POOL,
  accept: (value, call) => (value instanceof DealValue ? value : POOL.accept(value, call)),
});

/** The result of a rule on the inputs. It notes hands that look as if they came from one shuffle. */
function applied(
  call: Call,
  name: string,
  inputs: readonly PoolInput[],
  rule: Key | undefined,
  compute: () => Roll,
): RollValue {
  decksOf(
    inputs.map((input) => (input instanceof DealValue ? input : input.value)),
    call,
  );
  let key = rule && [name, ...rule];
  for (const input of inputs) {
    const parts = poolOf(input);
    if (!isUnbranched(parts) || inputs.length + parts.length > MOST_IN_A_KEY) key = undefined;
    else key?.push(input instanceof DealValue, input.domain, ...keyOfGroups(parts));
  }
  return RollValue.of(rememberedResult(call, key, compute));
}

export const POOL_RULES: readonly Builtin[] = [
  builtin({
    name: "pool_map",
    parameters: [
      required("pool", INPUTS),
      required("map_fn", FUNCTION),
      optional("sorted", BOOL, false),
    ],
    summary:
      "Gives your function the list of faces of every roll: one list for each pool of a list, or " +
      "each hand of a deal. With sorted=True it gets each ascending hand once, which is far quicker.",
    example: 'output("Spread", pool_map(5d10, lambda hand: hand[-1] - hand[0], sorted=True))',
    run(call, inputs, mapFn, sorted) {
      const compute = (): Roll => poolMap(call, inputs, mapFn, sorted);
      return applied(call, "pool_map", inputs, keyOfRule(call, mapFn, sorted), compute);
    },
  }),
  builtin({
    name: "pool_fold",
    parameters: [required("pools", INPUTS), required("start", ANY), required("step_fn", FUNCTION)],
    summary:
      "Goes through the faces from high to low, calling step_fn(state, face, count) with one " +
      "count for each pool or dealt hand. Gives the roll of the last state. Quick even for large pools.",
    example: 'output("Pairs", pool_fold(20d10, 0, lambda pairs, face, count: pairs + count // 2))',
    run(call, inputs, start, stepFn) {
      const compute = (): Roll => poolFold(call, inputs, start, stepFn);
      return applied(call, "pool_fold", inputs, keyOfRule(call, stepFn, start), compute);
    },
  }),
];
