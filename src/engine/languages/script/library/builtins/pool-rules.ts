// Functions that apply a script's own rule to the separate dice of pools, or the hands of a deal.
import type { Budget } from "../../../../../common/budget.js";
import { LimitError } from "../../../../../common/errors.js";
import { grouped } from "../../../../../common/wording.js";
import { combinationsOf, mapCases, type Cases } from "../../../../odds/evaluation/expand.js";
import { foldPools } from "../../../../odds/evaluation/fold.js";
import { dealtHandsOf, handsOf } from "../../../../odds/evaluation/hands.js";
import { dealtSequencesOf, sequencesOf } from "../../../../odds/evaluation/sequences.js";
import { sumPool } from "../../../../odds/evaluation/total.js";
import { FaceMixture } from "../../../../odds/faces/mixture.js";
import { overOneDomain } from "../../../../odds/faces/roll.js";
import { partsOf } from "../../../../odds/sources/placements.js";
import { poolRemaining, poolSize } from "../../../../odds/sources/pool.js";
import {
  ANY,
  BOOL,
  builtin,
  failure,
  FUNCTION,
  hashKeyOf,
  List,
  optional,
  required,
  Tuple,
  type Builtin,
  type Call,
  type Callable,
  type HashKey,
  type Value,
} from "../../starlark/index.js";
import { branchOf, callbackOf } from "../arguments/callback.js";
import { oneOrList } from "../arguments/expanded.js";
import { POOL, type SeparateDice } from "../arguments/types.js";
import { DealValue } from "../values/cards.js";
import { asOneDie, decksOf, DiceValue, RollValue } from "../values/dice.js";
import { listsOfCodes, valuesOfCodes } from "../values/faces.js";

/** The least that one call of a function takes, with its list of faces. */
const CALL_COST = 20;

/** Far more named states than anyone reads as rows. Any later ones come last. */
const MOST_ORDERED = 10_000;

type Input = SeparateDice | DealValue;

const INPUTS = oneOrList<Input>({
  ...POOL,
  accept: (value, call) => (value instanceof DealValue ? value : POOL.accept(value, call)),
});

/** Notes hands that look as if they came from one shuffle. */
function noteShuffles(inputs: readonly Input[], call: Call): void {
  decksOf(
    inputs.map((input) => (input instanceof DealValue ? input : input.value)),
    call,
  );
}

function tooLarge(sorted: boolean, budget: Budget): LimitError {
  return new LimitError(
    "work",
    `pool_map has too many ${sorted ? "hands" : "rolls"} to go through within the limit of ` +
      `${grouped(budget.limits.work)} work units.`,
    sorted
      ? "Use pool_fold, which goes face by face."
      : "If the order does not matter, add sorted=True. For still more, use pool_fold.",
  );
}

/** Each way for a pool or a deal to fall, as one list of codes for each of its hands. */
function handsIn(
  input: Input,
  sorted: boolean,
  budget: Budget,
): Cases<readonly (readonly number[])[]> {
  if (input instanceof DealValue) return (sorted ? dealtHandsOf : dealtSequencesOf)(input, budget);
  const { parts } = input;
  const hands = sorted ? handsOf(parts, "ascending", budget) : sequencesOf(parts, budget);
  const only: (readonly number[])[] = [];
  return mapCases(hands, (hand) => {
    only[0] = hand;
    return only;
  });
}

function poolMap(call: Call, inputs: readonly Input[], mapFn: Callable, sorted: boolean): Value {
  const { budget } = call;
  noteShuffles(inputs, call);
  const listsOf = inputs.map(({ domain }) => listsOfCodes(domain, call));
  const hands = inputs.map((input) => handsIn(input, sorted, budget));
  const cases = combinationsOf(hands, budget);
  const size = poolSize(
    inputs.flatMap((input) => (input instanceof DealValue ? partsOf(input) : input.parts)),
  );
  if (cases.count * (CALL_COST + size) > budget.available) throw tooLarge(sorted, budget);

  const callback = callbackOf(mapFn, call, "one list of faces for each pool or hand");
  const results = new FaceMixture(budget);
  const args: Value[] = [];
  try {
    cases.forEach((chosen, ways) => {
      let count = 0;
      for (let input = 0; input < chosen.length; input++) {
        for (const hand of chosen[input]!) args[count++] = listsOf[input]!(hand);
      }
      results.add(
        branchOf(callback(args), "The function given to pool_map returned", budget),
        ways,
      );
    });
  } catch (error) {
    // With few calls, the fault lies in the function, and its own refusal points there.
    const ranOut = error instanceof LimitError && error.limit === "work" && cases.count > 10_000;
    throw ranOut ? tooLarge(sorted, budget) : error;
  }
  return RollValue.of(results.finish(cases.remaining));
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

  note(state: Value): void {
    const hasName =
      typeof state === "string" ||
      (state instanceof Tuple && state.items.some((item) => typeof item === "string"));
    if (!hasName || this.positions.size >= MOST_ORDERED) return;
    const key = stateKey(state, this.call);
    if (this.positions.has(key)) return;
    this.call.thread.retain(key);
    this.positions.set(key, this.positions.size);
  }

  sorted(ends: [Value, bigint][]): [Value, bigint][] {
    if (this.positions.size === 0) return ends;
    const positionOf = (state: Value): number =>
      this.positions.get(stateKey(state, this.call)) ?? MOST_ORDERED;
    return ends
      .map((end) => ({ end, position: positionOf(end[0]) }))
      .sort((a, b) => a.position - b.position)
      .map(({ end }) => end);
  }
}

function poolFold(call: Call, inputs: readonly Input[], start: Value, stepFn: Callable): Value {
  const { budget, thread } = call;
  noteShuffles(inputs, call);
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
  const valueOf = valuesOfCodes(domain, call);
  const callback = callbackOf(stepFn, call, "the state, the face, and one count for each pool");
  const args: Value[] = [];
  // The states of the face being left and of the one being visited, for the census.
  const layers: Value[][] = [[], []];
  let visiting: number | undefined;
  const step = (state: Value, face: number, counts: readonly number[]): Value => {
    if (face !== visiting) layers.splice(0, 2, layers[1]!, []);
    visiting = face;
    args[0] = state;
    args[1] = valueOf(face);
    for (let hand = 0; hand < counts.length; hand++) args[hand + 2] = counts[hand]!;
    return callback(args);
  };
  const order = new FirstReturned(call);
  const keep = (state: Value): void => {
    layers[1]!.push(state);
    order.note(state);
  };
  const ends = thread.holding(layers, () =>
    foldPools(
      sources,
      { start, step, keyOf: (state) => stateKey(state, call), onNewState: keep },
      budget,
    ),
  );

  const results = new FaceMixture(budget);
  for (const [state, ways] of order.sorted(ends)) {
    results.add(branchOf(state, "The last state of pool_fold is", budget), ways);
  }
  return RollValue.of(results.finish(poolRemaining(pools.flat(), budget)));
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
    run: poolMap,
  }),
  builtin({
    name: "pool_fold",
    parameters: [required("pools", INPUTS), required("start", ANY), required("step_fn", FUNCTION)],
    summary:
      "Goes through the faces from high to low, calling step_fn(state, face, count) with one " +
      "count for each pool or dealt hand. Gives the roll of the last state. Quick even for large pools.",
    example: 'output("Pairs", pool_fold(20d10, 0, lambda pairs, face, count: pairs + count // 2))',
    run: poolFold,
  }),
];
