// A fold calls its function once for each state, face and counts. Rules about pairs and sets never
// look at the face, so their calls come again at every face, and in a fold over a pool of another
// size. This keeps the state that each of those calls led to.
import type { Key } from "../../../../../common/memo.js";
import type { Steps } from "../../../../odds/evaluation/fold.js";
import { LOOKUP_COST } from "../../../../odds/numbers/costs.js";
import {
  ABANDONED,
  hashKeyOf,
  listBytes,
  textBytes,
  Tuple,
  type Call,
  type HashKey,
  type Value,
} from "../../starlark/index.js";
import { renumber } from "../calling/picks.js";
import type { Rule } from "../calling/rule.js";
import { takeSteps } from "../calling/steps.js";
import { bytesIn, takeRoom } from "./index.js";

const WHAT = "Remembering these states";
const UNKNOWN = -1;

export class FoldSteps {
  /** Every state met so far. Its position here is its id. */
  private readonly states: Value[] = [];
  private readonly ids = new Map<HashKey, number>();
  /** For each counts: by the id of each state, the id of the one that it leads to. */
  private readonly successors = new Map<string, number[]>();
  private isAbandoned = false;

  static recall(rule: Key, { budget }: Call): FoldSteps {
    const { memo } = budget;
    const key = ["fold steps", ...rule];
    const known = memo.recall(key);
    if (known instanceof FoldSteps) return known;
    const steps = new FoldSteps();
    memo.keep(key, steps, 1000 + bytesIn(key));
    return steps;
  }

  /**
   * As `takeSteps`. Undefined, with no trace left, if a call has an effect or fails, or there is a
   * state that cannot be kept.
   */
  take(
    rule: Rule,
    steps: Steps<Value>,
    numberOf: (state: Value) => number,
  ): Int32Array | undefined {
    if (this.isAbandoned) return undefined;
    const ids = new Int32Array(steps.stateOfStep.length);
    this.isAbandoned = !rule.call.thread.tryWithoutEffects(undefined, () =>
      this.findSuccessors(rule, steps, ids),
    );
    if (this.isAbandoned) return undefined;
    rule.call.budget.spend(this.states.length / 16, WHAT);
    renumber(ids, this.states.length, (id) => numberOf(this.states[id]!));
    return ids;
  }

  private findSuccessors(rule: Rule, steps: Steps<Value>, found: Int32Array): void {
    const { call } = rule;
    const { states, counts, stateOfStep, countsOfStep } = steps;
    call.budget.spend(100 + found.length, WHAT);
    const ids = states.map((state) => this.idOf(state, call));
    const tables = counts.map((shown) => this.successorsFor(shown, call));
    const missing = lookUp(steps, ids, tables, found);
    if (missing.length === 0) return;
    const newSteps = {
      states,
      counts,
      stateOfStep: picked(stateOfStep, missing),
      countsOfStep: picked(countsOfStep, missing),
    };
    const next = takeSteps(rule, newSteps, null, (state) => this.idOf(state, call));
    for (let at = 0; at < missing.length; at++) {
      const step = missing[at]!;
      found[step] = tables[countsOfStep[step]!]![ids[stateOfStep[step]!]!] = next[at]!;
    }
  }

  private idOf(state: Value, call: Call): number {
    if (!isPlain(state)) throw ABANDONED;
    call.budget.spend(2 * LOOKUP_COST, WHAT);
    const key = hashKeyOf(state, call);
    let id = this.ids.get(key);
    if (id === undefined) {
      const keyBytes = typeof key === "string" ? 2 * textBytes(key.length) : 0;
      chargeRoom(
        100 + keyBytes + (state instanceof Tuple ? listBytes(state.items.length) : 0),
        call,
      );
      this.ids.set(key, (id = this.states.push(state) - 1));
    }
    return id;
  }

  /** With a place for every state so far. */
  private successorsFor(counts: readonly number[], call: Call): number[] {
    const key = counts.join();
    const table = this.successors.get(key) ?? [];
    if (table.length === 0) this.successors.set(key, table);
    chargeRoom((table.length === 0 ? 200 : 0) + 12 * (this.states.length - table.length), call);
    while (table.length < this.states.length) table.push(UNKNOWN);
    return table;
  }
}

/** Fills `found` from the tables, and returns the steps that they lack. */
function lookUp(
  { stateOfStep, countsOfStep }: Steps<Value>,
  ids: readonly number[],
  tables: readonly (readonly number[])[],
  found: Int32Array,
): number[] {
  const missing: number[] = [];
  for (let step = 0; step < found.length; step++) {
    found[step] = tables[countsOfStep[step]!]![ids[stateOfStep[step]!]!]!;
    if (found[step] === UNKNOWN) missing.push(step);
  }
  return missing;
}

function picked(items: Int32Array, positions: readonly number[]): Int32Array {
  const chosen = new Int32Array(positions.length);
  for (let at = 0; at < positions.length; at++) chosen[at] = items[positions[at]!]!;
  return chosen;
}

function chargeRoom(bytes: number, call: Call): void {
  call.budget.spend(20 + bytes / 24, WHAT);
  takeRoom(bytes, call);
}

/** Whether every value with its key is the same to a script. 1.0 has the key of 1, and is not. */
function isPlain(value: Value): boolean {
  if (!(value instanceof Tuple)) return typeof value !== "object" || value === null;
  const { items } = value;
  for (let place = 0; place < items.length; place++) {
    const item = items[place]!;
    if (typeof item === "object" && item !== null) return false;
  }
  return true;
}
