// A fold calls its function once for each state, face and counts. The same calls come again in a
// fold over a pool of another size, and at every face if the function never looks at the face, as
// rules about pairs and sets do not. So this keeps the state that each call led to.
import type { Key } from "../../../../../common/memo.js";
import {
  listBytes,
  textBytes,
  Tuple,
  type Call,
  type HashKey,
  type Value,
} from "../../starlark/index.js";
import { bytesIn } from "./index.js";

/** A fold's state. Those that are remembered are numbered, and equal ones are then one object. */
export interface FoldState {
  readonly value: Value;
  readonly key: HashKey;
  readonly id: number | undefined;
}

/** For one face and counts: by the id of each state, the one that it leads to. */
export type Successors = (FoldState | undefined)[];

export class FoldSteps {
  private readonly states = new Map<HashKey, FoldState>();
  private readonly successors = new Map<string, Successors>();
  private isFull = false;

  /** Those of a function. Undefined if they are unlikely to be of use, as on a first fold by faces. */
  static recall(rule: Key, ignoresFace: boolean, { budget }: Call): FoldSteps | undefined {
    const { memo } = budget;
    const key = ["fold steps", ...rule];
    const known = memo.recall(key);
    if (known instanceof FoldSteps) return known;
    const steps = new FoldSteps();
    memo.keep(key, steps, 1000 + bytesIn(key));
    return ignoresFace ? steps : undefined;
  }

  stateOf(value: Value, key: HashKey, call: Call): FoldState {
    if (!isPlain(value)) return { value, key, id: undefined };
    let state = this.states.get(key);
    if (state) return state;
    const keyBytes = typeof key === "string" ? 2 * textBytes(key.length) : 0;
    const bytes = 100 + keyBytes + (value instanceof Tuple ? listBytes(value.items.length) : 0);
    if (!this.makeRoom(bytes, call)) return { value, key, id: undefined };
    this.states.set(key, (state = { value, key, id: this.states.size }));
    return state;
  }

  /** `step` says which face and counts. Undefined if there is no room for another. */
  successorsAt(step: string, call: Call): Successors | undefined {
    let successors = this.successors.get(step);
    if (!successors && this.makeRoom(200 + textBytes(step.length), call)) {
      this.successors.set(step, (successors = []));
    }
    return successors;
  }

  keep(successors: Successors, from: number, to: FoldState, call: Call): void {
    const added = from + 1 - successors.length;
    if (to.id === undefined || (added > 0 && !this.makeRoom(12 * added, call))) return;
    while (successors.length < from) successors.push(undefined);
    successors[from] = to;
  }

  private makeRoom(bytes: number, { budget }: Call): boolean {
    budget.spend(bytes / 12, "Remembering these states");
    this.isFull ||= !budget.memo.makeRoom(bytes);
    return !this.isFull;
  }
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
