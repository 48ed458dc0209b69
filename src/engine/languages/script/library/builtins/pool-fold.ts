// pool_fold: a script's function as the step of the mathematics' fold.
import { foldPools } from "../../../../odds/evaluation/fold.js";
import { sumPool } from "../../../../odds/evaluation/total.js";
import { faceAt, faceKey, type Domain } from "../../../../odds/faces/face.js";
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
import { branchOf, callbackOf } from "../arguments/callback.js";
import type { SeparateDice } from "../arguments/types.js";
import { FoldSteps, type FoldState, type Successors } from "../remembering/fold-steps.js";
import { keyOfRule } from "../remembering/index.js";
import { DealValue } from "../values/cards.js";
import { asOneDie, DiceValue } from "../values/dice.js";
import { valuesOfCodes } from "../values/faces.js";

/** Far more named states than anyone reads as rows. Any later ones come last. */
const MOST_ORDERED = 10_000;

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
  const stepper = new Stepper(stepFn, domain, call);
  const order = new FirstReturned(call);
  // The states of the face being left and of the one being visited, for the census.
  const layers: Value[][] = [[], []];
  let visiting: number | undefined;
  const ends = thread.holding(layers, () =>
    foldPools<FoldState>(
      sources,
      {
        // The start is never merged, so it need not be a value that can serve as a key.
        start: { value: start, key: null, id: undefined },
        step(state, face, counts) {
          if (face !== visiting) layers.splice(0, 2, layers[1]!, []);
          visiting = face;
          return stepper.step(state, face, counts);
        },
        keyOf: (state) => (state.id === undefined ? state.key : state),
        onNewState(state) {
          layers[1]!.push(state.value);
          order.note(state);
        },
      },
      budget,
    ),
  );

  const results = new FaceMixture(budget);
  for (const [{ value }, ways] of order.sorted(ends)) {
    results.add(branchOf(value, "The last state of pool_fold is", budget), ways);
  }
  return results.finish(poolRemaining(pools.flat(), budget));
}

/** Calls the script's function, unless it is known where the call leads. */
class Stepper {
  private readonly callback: (args: readonly Value[]) => Value;
  private readonly valueOfCode: (code: number) => Value;
  private readonly args: Value[] = [];
  private readonly ignoresFace: boolean;
  private readonly steps: FoldSteps | undefined;
  private readonly effects: number;
  /** By the fold's list of counts, of which it has one for each face and counts. */
  private readonly successors = new Map<readonly number[], Successors | undefined>();
  private face: number | undefined;
  private counts: readonly number[] | undefined;
  private present: Successors | undefined;
  private readonly domain: Domain;
  private readonly call: Call;

  constructor(stepFn: Callable, domain: Domain, call: Call) {
    this.callback = callbackOf(stepFn, call, "the state, the face, and one count for each pool");
    this.valueOfCode = valuesOfCodes(domain, call);
    this.ignoresFace = stepFn.ignores(1);
    const rule = keyOfRule(call, stepFn);
    this.steps = rule && FoldSteps.recall(rule, this.ignoresFace, call);
    this.effects = call.thread.effects;
    this.domain = domain;
    this.call = call;
  }

  step(state: FoldState, face: number, counts: readonly number[]): FoldState {
    const { call, steps, args } = this;
    if (counts !== this.counts || face !== this.face) this.moveTo(face, counts);
    const { id } = state;
    const successors =
      id === undefined || call.thread.effects !== this.effects ? undefined : this.present;
    const known = successors?.[id!];
    if (known) return known;

    args[0] = state.value;
    const value = this.callback(args);
    const key = stateKey(value, call);
    if (!steps) return { value, key, id: undefined };
    const next = steps.stateOf(value, key, call);
    if (successors && call.thread.effects === this.effects) steps.keep(successors, id!, next, call);
    return next;
  }

  private moveTo(face: number, counts: readonly number[]): void {
    const { steps, args, call } = this;
    if (face !== this.face) this.successors.clear();
    this.face = face;
    this.counts = counts;
    args[1] = this.valueOfCode(face);
    for (let hand = 0; hand < counts.length; hand++) args[hand + 2] = counts[hand]!;
    if (!steps) return;
    if (!this.successors.has(counts)) {
      const shown = this.ignoresFace ? "" : faceKey(faceAt(this.domain, face));
      const step = `${counts.join()} ${shown}`;
      call.budget.spend(30 + step.length, "Remembering these states");
      this.successors.set(counts, steps.successorsAt(step, call));
    }
    this.present = this.successors.get(counts);
  }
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

  note({ value, key }: FoldState): void {
    const hasName =
      typeof value === "string" ||
      (value instanceof Tuple && value.items.some((item) => typeof item === "string"));
    if (!hasName || this.positions.size >= MOST_ORDERED || this.positions.has(key)) return;
    this.call.thread.retain(key);
    this.positions.set(key, this.positions.size);
  }

  sorted(ends: [FoldState, bigint][]): [FoldState, bigint][] {
    if (this.positions.size === 0) return ends;
    const positionOf = ({ key }: FoldState): number => this.positions.get(key) ?? MOST_ORDERED;
    return ends.sort(([a], [b]) => positionOf(a) - positionOf(b));
  }
}
