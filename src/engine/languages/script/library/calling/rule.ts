// A script's function, as the mathematics calls it: very many times, and in batches where it can.
import { Batcher, type Call, type Callable, type Value } from "../../starlark/index.js";
import { callbackOf, type Callback } from "../arguments/callback.js";
import type { Choices } from "./listing.js";

/** Setting up a batch costs about as much as this many calls. */
const FEWEST_IN_A_BATCH = 40;

export class Rule {
  readonly call: Call;
  readonly callOnce: Callback;
  private batcher: Batcher | undefined;
  private readonly callable: Callable;
  private readonly shared: readonly Value[];

  /**
   * @param receives Completes "It is given …", for when the function cannot take its arguments.
   * @param shared Any list or dict that more than one call may be given.
   */
  constructor(callable: Callable, call: Call, receives: string, shared: readonly Value[] = []) {
    this.call = call;
    this.callOnce = callbackOf(callable, call, receives);
    this.callable = callable;
    this.shared = shared;
  }

  /** Whether so many calls are worth getting ready for `callAll`. */
  mayBatch(count: number): boolean {
    if (count < FEWEST_IN_A_BATCH) return false;
    this.batcher ??= new Batcher(this.callable, this.call, this.shared);
    return !this.batcher.isAbandoned;
  }

  /** As `Batcher.callAll`. The nth call is given each parameter's choice at its nth pick. */
  callAll(
    parameters: readonly Choices[],
    picks: readonly Int32Array[],
    returned: Int32Array,
  ): Value[] | undefined {
    if (!this.mayBatch(returned.length)) return undefined;
    const args = parameters.map((choices, at) => ({ stored: choices.stored(), picks: picks[at]! }));
    return this.batcher!.callAll(args, returned);
  }
}
