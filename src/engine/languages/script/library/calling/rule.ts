// A script's function, as the mathematics calls it: very many times, and in batches where it can.
import {
  Batcher,
  type BatchArgument,
  type Call,
  type Callable,
  type Value,
} from "../../starlark/index.js";
import { callbackOf, type Callback } from "../arguments/callback.js";
import type { Choices } from "./listing.js";

/** Storing the arguments and taking the fingerprint cost about as much as this many plain calls. */
const FEWEST_IN_A_BATCH = 40;

export class Rule {
  readonly call: Call;
  readonly callOnce: Callback;
  private batcher: Batcher | undefined;
  private readonly callable: Callable;

  /** `receives` completes "It is given …", for when the function cannot take its arguments. */
  constructor(callable: Callable, call: Call, receives: string) {
    this.call = call;
    this.callOnce = callbackOf(callable, call, receives);
    this.callable = callable;
  }

  /** Whether so many calls are worth getting ready for `callAll`. */
  mayBatch(count: number): boolean {
    if (count < FEWEST_IN_A_BATCH) return false;
    this.batcher ??= new Batcher(this.callable, this.call);
    return !this.batcher.isAbandoned;
  }

  /** As `Batcher.callAll`. The nth call is given each parameter's choice at its nth pick. */
  callAll(
    parameters: readonly Choices[],
    picks: readonly Int32Array[],
    returned: Int32Array,
  ): Value[] | undefined {
    if (!this.mayBatch(returned.length)) return undefined;
    const args: BatchArgument[] = [];
    for (const [at, choices] of parameters.entries()) {
      const stored = choices.stored();
      if (!stored) return undefined;
      args.push({ stored, picks: picks[at]! });
    }
    return this.batcher!.callAll(args, returned);
  }
}
