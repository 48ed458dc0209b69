// Functions that apply a rule to the separate dice of pools.
import { LimitError } from "../../../../common/errors.js";
import { grouped } from "../../../../common/wording.js";
import type { Budget } from "../../../../common/budget.js";
import { additionCost, LOOKUP_COST, productCost } from "../../../odds/numbers/costs.js";
import {
  countHands,
  forEachHand,
  forEachOrdering,
  type HandVisitor,
} from "../../../odds/evaluation/hands.js";
import { foldPools } from "../../../odds/evaluation/fold.js";
import {
  poolBits,
  poolRemaining,
  poolSize,
  regrouped,
  type Pool,
} from "../../../odds/sources/pool.js";
import {
  ANY,
  BOOL,
  builtin,
  type Builtin,
  type Call,
  type Callable,
  chargeList,
  failure,
  FUNCTION,
  type HashKey,
  hashKeyOf,
  List,
  optional,
  required,
  type Value,
} from "../starlark/index.js";
import { DiceValue } from "./dice-value.js";
import { Results } from "./results.js";
import { ANY_POOL, numbered, oneOrList, type AnyPool } from "./rolled.js";
import { ruleOf } from "./rule.js";

/** The least that one call of a rule takes, with its list of faces. */
const CALL_COST = 20;

function forEachSequence(pool: Pool, visit: HandVisitor, budget: Budget): void {
  const dice = pool.flatMap(({ die, count }) => Array.from({ length: count }, () => die));
  const faces = dice.map(() => 0);
  const bits = poolBits(pool);
  const cost = dice.length + 2 * productCost(bits, dice.at(-1)?.bits ?? 0);
  forEachOrdering(
    dice.map(({ ways }) => ways),
    (indexes, ways) => {
      budget.spend(cost, "pool_map");
      for (let at = 0; at < dice.length; at++) faces[at] = dice[at]!.support[indexes[at]!]!;
      visit(faces, ways);
    },
  );
}

function tooLarge(sorted: boolean, budget: Budget): LimitError {
  const wayOut = sorted
    ? "Use pool_fold, which goes face by face."
    : "If the order of the dice does not matter, add sorted=True. For still more dice, use pool_fold.";
  return new LimitError(
    "work",
    `pool_map has too many ${sorted ? "hands" : "rolls"} to go through within the limit of ` +
      `${grouped(budget.limits.work)} work units. ${wayOut}`,
  );
}

function poolMap(call: Call, value: AnyPool, rule: Callable, sorted: boolean): Value {
  const { budget } = call;
  const { pools, valueOf } = numbered([value], call);
  const pool = pools[0]!;
  const size = poolSize(pool);
  const calls = sorted
    ? countHands(regrouped(pool, budget))
    : pool.reduce((count, group) => count * group.die.support.length ** group.count, 1);
  if (calls * (CALL_COST + size) > budget.available) throw tooLarge(sorted, budget);

  const results = new Results("The function given to pool_map returned", budget);
  const cost = LOOKUP_COST + additionCost(poolBits(pool));
  const apply = ruleOf(rule, call, "one list, of all the faces");
  const visit: HandVisitor = (faces, ways) => {
    budget.spend(cost, "pool_map");
    chargeList(budget, size);
    results.add(apply([new List(faces.map(valueOf))]), ways);
  };
  try {
    (sorted ? forEachHand : forEachSequence)(pool, visit, budget);
  } catch (error) {
    // With few calls, the fault lies in the rule, and its own refusal points there.
    const ranOut = error instanceof LimitError && error.limit === "work" && calls > 10_000;
    throw ranOut ? tooLarge(sorted, budget) : error;
  }
  return results.finish(poolRemaining(pool, budget), value.filtered);
}

function stateKey(state: Value, call: Call): HashKey {
  if (typeof state === "number") return state;
  if (state instanceof List) {
    throw failure("The state cannot be a list. Use a tuple, such as () or (0, 0).");
  }
  if (state instanceof DiceValue) {
    throw failure(
      "The state cannot be a roll. Count in the state, and roll afterwards with roll_map.",
    );
  }
  return hashKeyOf(state, call);
}

function poolFold(call: Call, values: readonly AnyPool[], start: Value, rule: Callable): Value {
  const { budget, thread } = call;
  const { pools, valueOf } = numbered(values, call);
  const args: Value[] = [null, null, ...pools.map(() => null)];
  const apply = ruleOf(rule, call, "the state, the face, and one count for each pool");
  // The states of the face being left and of the one being visited, for the census.
  const layers: Value[][] = [[], []];
  let visiting: number | undefined;
  const step = (state: Value, face: number, counts: readonly number[]): Value => {
    if (face !== visiting) layers.splice(0, 2, layers[1]!, []);
    visiting = face;
    args[0] = state;
    args[1] = valueOf(face);
    for (let pool = 0; pool < counts.length; pool++) args[pool + 2] = counts[pool]!;
    return apply(args);
  };
  const keep = (state: Value): number => layers[1]!.push(state);
  const ends = thread.holding(layers, () =>
    foldPools(
      pools,
      { start, step, keyOf: (state) => stateKey(state, call), onNewState: keep },
      budget,
    ),
  );

  const results = new Results("The last state of pool_fold is", budget);
  for (const [state, ways] of ends) results.add(state, ways);
  return results.finish(
    poolRemaining(pools.flat(), budget),
    values.some(({ filtered }) => filtered),
  );
}

export const POOL_RULES: readonly Builtin[] = [
  builtin({
    name: "pool_map",
    parameters: [
      required("pool", ANY_POOL),
      required("map_fn", FUNCTION),
      optional("sorted", BOOL, false),
    ],
    summary:
      "Gives your function the list of faces of every roll. With sorted=True it gets each " +
      "ascending hand once, which is far quicker.",
    example: 'output("Spread", pool_map(5d10, lambda hand: hand[-1] - hand[0], sorted=True))',
    run: poolMap,
  }),
  builtin({
    name: "pool_fold",
    parameters: [
      required("pools", oneOrList(ANY_POOL)),
      required("start", ANY),
      required("step_fn", FUNCTION),
    ],
    summary:
      "Goes through the faces from high to low, calling step_fn(state, face, count) with one " +
      "count for each pool. Gives the roll of the last state. Quick even for large pools.",
    example: 'output("Pairs", pool_fold(20d10, 0, lambda pairs, face, count: pairs + count // 2))',
    run: poolFold,
  }),
];
