// A rule often settles the matter before it looks at its last roll, as when a miss needs no damage.
// It would do the same for every result of that roll, so one call stands for them all.
import { combinationsOf, type Cases } from "../../../../odds/evaluation/expand.js";
import type { Collector } from "../../../../odds/faces/mixture.js";
import { waysCost } from "../../../../odds/numbers/costs.js";
import { plus, times, type Ways } from "../../../../odds/numbers/ways.js";
import type { Call, Probe, Value } from "../../starlark/index.js";
import { WHAT, type Branch } from "./rows.js";

type BranchFor = (args: readonly Value[], probe?: Probe) => Branch;

/** The calls of one function with every combination of the results of some rolls. */
export class Calls {
  private readonly earlier: Cases<readonly Value[]>;
  private readonly lastValues: Value[] = [];
  private readonly lastWays: Ways[] = [];
  private lastTotal: Ways = 0;
  private readonly callCost: number;
  /** Undefined where effects are not watched. */
  private readonly effects: number | undefined;
  private readonly branchFor: BranchFor;
  private readonly call: Call;

  /** `isWatched` if the function has a fingerprint, so that any effect of a call will show. */
  constructor(
    lists: readonly Cases<Value>[],
    branchFor: BranchFor,
    isWatched: boolean,
    call: Call,
  ) {
    const last = lists.at(-1);
    this.earlier = combinationsOf(lists.slice(0, -1), call.budget);
    this.callCost = 4 + waysCost(this.earlier.bits, last?.bits ?? 0);
    call.budget.spend(this.callCost * (last?.count ?? 0), WHAT);
    last?.forEach((value, ways) => {
      this.lastValues.push(value);
      this.lastWays.push(ways);
      this.lastTotal = plus(this.lastTotal, ways);
    });
    this.effects = isWatched ? call.thread.effects : undefined;
    this.branchFor = branchFor;
    this.call = call;
  }

  /** Collects what every call would give, in order. The `leading` arguments go before the results. */
  collect(leading: readonly Value[], results: Collector): void {
    const { lastValues, lastWays, branchFor } = this;
    const { budget, thread } = this.call;
    if (lastValues.length === 0) return results.add(branchFor(leading), 1);
    budget.spend(this.earlier.count * lastValues.length * this.callCost, WHAT);
    const args = [...leading];
    this.earlier.forEach((values, ways) => {
      let place = leading.length;
      for (let at = 0; at < values.length; at++) args[place++] = values[at]!;
      args[place] = lastValues[0]!;
      const probe = { wasIgnored: false };
      const first = branchFor(args, probe);
      if (probe.wasIgnored && thread.effects === this.effects) {
        return results.add(first, times(ways, this.lastTotal));
      }
      results.add(first, times(ways, lastWays[0]!));
      for (let at = 1; at < lastValues.length; at++) {
        args[place] = lastValues[at]!;
        results.add(branchFor(args), times(ways, lastWays[at]!));
      }
    });
  }
}
