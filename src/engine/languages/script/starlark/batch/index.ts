// A rule is a short function that is called thousands of times with small integers. A batch makes
// many of those calls in one run of the function, as a database runs a query on whole columns.
//
// - Each call is a lane. An argument that differs between lanes is a `Column` (column.ts), and
//   `a + b` on columns is one tight loop (kernels.ts) in place of a step of the interpreter for
//   every call. lockstep.ts does the same for each operator and builtin.
// - Where the lanes disagree about an `if`, each side runs in turn and they join again
//   (branches.ts). If they cannot, the larger part goes on and the rest start again in a later
//   `Pass` (pass.ts). So within a pass every list has one length.
// - Starting again is harmless only if the function changes nothing outside itself, so a batch
//   runs with effects forbidden. An effect, a failure, or something that columns cannot do abandons
//   it. The caller then makes the calls one by one, and meets whatever it was in its proper place.
//
// A new builtin needs nothing here: it is given no column unless builtins.ts names it. New syntax
// that looks at a value or changes a list must go through `Thread.lockstep`, as compile/ does.
import { fingerprintOf } from "../functions/fingerprint.js";
import { ScriptFunction } from "../functions/function.js";
import type { Callable } from "../values/callable.js";
import { chargeSteps } from "../values/costs.js";
import { ABANDONED, type Call } from "../values/thread.js";
import type { Value } from "../values/values.js";
import { Branches } from "./branches.js";
import { numberDistinct } from "./column.js";
import { columnsIn, valueInLane } from "./distinct.js";
import { gather, replaceByValues, scatter, SCRATCH, type Lanes, type Start } from "./kernels.js";
import { ColumnOperations, type Savings } from "./lockstep.js";
import { OUT_OF_ROOM, Pass } from "./pass.js";
import { isShareable, load, valueAt, type Stored } from "./stored.js";

/** Some of the calls of a batch, by their numbers. */
type Calls = Int32Array;

/** One argument of many calls: the nth call is given the stored value at `picks[n]`. */
export interface BatchArgument {
  readonly stored: Stored;
  readonly picks: Int32Array;
}

/** The nth call returned `values[picks[n]]`. A value may be listed more than once. */
interface BatchResults {
  readonly values: Value[];
  readonly picks: Int32Array;
}

/** The columns of a pass this wide stay in the processor's cache. */
export const MOST_IN_A_BATCH = 4096;
/** A pass costs about as much as this many plain calls. */
const FEWEST_LANES = 12;
/** A function whose passes finish fewer calls on average sends nearly every call its own way. */
const FEWEST_FINISHED = 4;

const ALL_LANES: Lanes = new Int32Array(MOST_IN_A_BATCH).map((_, lane) => lane);

/** Makes batches of calls to one function. */
export class Batcher {
  /** Once it is, every later call is made by itself. */
  isAbandoned: boolean;
  private mostLanes = MOST_IN_A_BATCH;
  private passes = 0;
  private finishedLanes = 0;
  private readonly unjoinable = new Set<object>();
  private readonly savings: Savings = { served: 0, applied: 0 };
  private readonly effects: number;
  private readonly callee: Callable;
  private readonly call: Call;

  constructor(callee: Callable, call: Call) {
    // Taking the fingerprint starts the watch on all that the function could change.
    this.isAbandoned = !(callee instanceof ScriptFunction) || !fingerprintOf([callee], call);
    this.effects = call.thread.effects;
    this.callee = callee;
    this.call = call;
  }

  /**
   * Makes one call for each item of `returned`, and sets that to the position of its result.
   * @returns The results, in which a value may come more than once. Undefined if the calls are to
   * be made one by one, and then none of them has left a trace.
   */
  callAll(args: readonly BatchArgument[], returned: Int32Array): Value[] | undefined {
    // An effect since the fingerprint was taken may have brought an unwatched list within reach.
    this.isAbandoned ||= this.call.thread.effects !== this.effects;
    const results: BatchResults = { values: [], picks: returned };
    this.isAbandoned ||= !this.call.thread.tryWithoutEffects(results.values, () => {
      const pending: Calls[] = [ALL_LANES.subarray(0, returned.length)];
      for (let calls = pending.pop(); calls; calls = pending.pop()) {
        if (calls.length < FEWEST_LANES) this.callEach(args, calls, results);
        else for (const later of this.callTogether(args, calls, results)) pending.push(later);
      }
    });
    return this.isAbandoned ? undefined : results.values;
  }

  private callEach(args: readonly BatchArgument[], calls: Calls, results: BatchResults): void {
    const { call } = this;
    for (const at of calls) {
      const values = args.map(({ stored, picks }) => valueAt(stored, picks[at]!, call.budget));
      results.picks[at] = results.values.push(this.callee.call(call, values)) - 1;
    }
  }

  /** Returns the groups of calls that are still to be made. */
  private callTogether(
    args: readonly BatchArgument[],
    calls: Calls,
    results: BatchResults,
  ): Calls[] {
    if (calls.length > this.mostLanes) {
      return [calls.subarray(calls.length >> 1), calls.subarray(0, calls.length >> 1)];
    }
    const { thread, budget } = this.call;
    const pass = new Pass(ALL_LANES.subarray(0, calls.length), budget);
    let deferred: Calls[];
    try {
      deferred = thread.holding(undefined, () => this.run(pass, args, calls, results));
    } catch (error) {
      if (error !== OUT_OF_ROOM) throw error;
      // A quarter, so that few attempts are wasted on the way to a width that fits.
      this.mostLanes = calls.length >> 2;
      return [calls];
    } finally {
      thread.lockstep = undefined;
      pass.end();
    }
    this.passes++;
    this.finishedLanes += pass.lanes.length;
    const isThin = this.finishedLanes < this.passes * FEWEST_FINISHED;
    if (isThin && deferred.length > 0) throw ABANDONED;
    return deferred;
  }

  /** Returns the groups of calls that the pass has deferred. */
  private run(
    pass: Pass,
    args: readonly BatchArgument[],
    calls: Calls,
    results: BatchResults,
  ): Calls[] {
    const { call } = this;
    chargeSteps(call.budget, 100 + calls.length);
    const callOfLane = pass.newColumn();
    SCRATCH.set(calls, callOfLane);
    const loaded = new Map<Int32Array, Start>();
    const picksOfLanes = (picks: Int32Array): Start => {
      const start = pass.newColumn();
      if (calls.length === results.picks.length)
        SCRATCH.set(picks.subarray(0, calls.length), start);
      else gather(pass.lanes, start, callOfLane, picks, 1);
      loaded.set(picks, start);
      return start;
    };
    const values = args.map(({ stored, picks }) =>
      load(stored, loaded.get(picks) ?? picksOfLanes(picks), pass),
    );
    call.thread.lockstep = new ColumnOperations(
      pass,
      new Branches(pass, this.unjoinable),
      this.savings,
    );
    const result = this.callee.call(call, values);
    if (!isShareable(result)) throw ABANDONED;

    const columns = columnsIn([result], call);
    const { numbers, firstLanes } =
      columns.length > 0
        ? numberDistinct(columns)
        : { numbers: pass.constant(0), firstLanes: pass.lanes.subarray(0, 1) };
    scatter(pass.lanes, results.picks, callOfLane, numbers, results.values.length);
    for (let at = 0; at < firstLanes.length; at++) {
      results.values.push(valueInLane(result, firstLanes[at]!, call));
    }
    // The copies outlast the pass, whose cells hold the deferred lanes.
    return pass.deferred.map((lanes) => {
      const later = lanes.slice();
      replaceByValues(later, callOfLane);
      return later;
    });
  }
}
