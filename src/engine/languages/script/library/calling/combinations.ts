// Calling a rule with every combination of some listings, the last changing fastest.
import { COMBINING } from "../../../../odds/evaluation/expand.js";
import { LOOKUP_COST, waysCost } from "../../../../odds/numbers/costs.js";
import { times, type Ways } from "../../../../odds/numbers/ways.js";
import { MOST_IN_A_BATCH, type Value } from "../../starlark/index.js";
import type { Listing } from "./listing.js";
import { addByPicks, fillInTurn, multiplyByPicked } from "./picks.js";
import type { Rule } from "./rule.js";

export interface ResultVisitor<Result> {
  /** Given what the calls returned in the order of the calls, but perhaps only once for equal values. */
  read(value: Value): Result;
  /** `first` is the position in the first listing, where results are kept apart by it. */
  add(result: Result, ways: Ways, first: number): void;
}

export function forEachResult<Result>(
  rule: Rule,
  listings: readonly Listing[],
  visitor: ResultVisitor<Result>,
): void {
  new Combinations(rule, listings, visitor, 0).visitAll();
}

/** The same, with the results kept apart by the position in the first listing, which ascends. */
export function forEachResultByFirst<Result>(
  rule: Rule,
  listings: readonly Listing[],
  visitor: ResultVisitor<Result>,
): void {
  new Combinations(rule, listings, visitor, 1).visitAll();
}

/**
 * The ways of the last few listings multiply to safe integers, so a batch adds them up unboxed for
 * each different result. That is done for each combination of the leading listings in turn.
 */
class Combinations<Result> {
  private readonly count: number;
  /** For each listing, how many calls go by before it changes. */
  private readonly strides: number[] = [];
  private readonly leading: number;
  private readonly resultCost: number;
  private readonly rule: Rule;
  private readonly listings: readonly Listing[];
  private readonly visitor: ResultVisitor<Result>;

  constructor(
    rule: Rule,
    listings: readonly Listing[],
    visitor: ResultVisitor<Result>,
    fewestLeading: number,
  ) {
    let count = 1;
    let bits = 0;
    let leading = fewestLeading;
    for (let at = listings.length - 1; at >= 0; at--) {
      this.strides[at] = count;
      count *= listings[at]!.ways.length;
      bits += listings[at]!.bits;
      if (bits > 53) leading = Math.max(leading, at + 1);
    }
    const lastBits = listings.at(-1)?.bits ?? 0;
    this.count = count;
    this.leading = leading;
    this.resultCost = 4 + listings.length + waysCost(bits - lastBits, lastBits);
    this.rule = rule;
    this.listings = listings;
    this.visitor = visitor;
  }

  visitAll(): void {
    const { count, rule } = this;
    rule.call.budget.foresee(count * (1 + this.listings.length), COMBINING);
    const batched = rule.mayBatch(count) ? this.visitInBatches() : 0;
    if (batched < count) this.visitOneByOne(batched);
  }

  private visitOneByOne(start: number): void {
    const { count, rule, listings, visitor } = this;
    rule.call.budget.spend((count - start) * this.resultCost, COMBINING);
    const positions = listings.map((_, at) => this.positionAt(at, start));
    const args: Value[] = [];
    for (let index = start; index < count; index++) {
      let ways: Ways = 1;
      let given = 0;
      for (let at = 0; at < listings.length; at++) {
        const { parameters, ways: each } = listings[at]!;
        const position = positions[at]!;
        ways = times(ways, each[position]!);
        for (let hand = 0; hand < parameters.length; hand++) {
          args[given++] = parameters[hand]!.valueAt(position);
        }
      }
      visitor.add(visitor.read(rule.callOnce(args)), ways, positions[0] ?? 0);
      for (let at = listings.length - 1; at >= 0; at--) {
        if (++positions[at]! < listings[at]!.ways.length) break;
        positions[at] = 0;
      }
    }
  }

  /** Returns how many of the calls it made. */
  private visitInBatches(): number {
    const { count, rule, listings, strides, leading } = this;
    const { budget, thread } = rule.call;
    const parameters = listings.flatMap((listing) => listing.parameters);
    // The calls are spread evenly, so that the last batch is not a handful.
    const size = Math.ceil(count / Math.ceil(count / MOST_IN_A_BATCH));
    const allPicks = listings.map(() => new Int32Array(size));
    const allReturned = new Int32Array(size);
    const weights = new Float64Array(size);
    const shortWays = listings.slice(leading).map(({ ways }) => asDoubles(ways));
    for (let start = 0; start < count; start += size) {
      budget.spend(300 + size * (0.5 + listings.length / 4), COMBINING);
      const picks = allPicks.map((all) => all.subarray(0, count - start));
      picks.forEach((each, at) => fillInTurn(each, start, strides[at]!, listings[at]!.ways.length));
      const returned = allReturned.subarray(0, count - start);
      const picksOfParameters = listings.flatMap((each, at) =>
        each.parameters.map(() => picks[at]!),
      );
      const values = rule.callAll(parameters, picksOfParameters, returned);
      if (!values) return start;
      weights.fill(1);
      shortWays.forEach((ways, at) => multiplyByPicked(weights, ways, picks[leading + at]!));
      thread.holding(values, () => this.visitResults(start, values, returned, weights));
    }
    return count;
  }

  private visitResults(
    start: number,
    values: readonly Value[],
    picks: Int32Array,
    weights: Float64Array,
  ): void {
    const { listings, leading, visitor } = this;
    const run = leading > 0 ? this.strides[leading - 1]! : this.count;
    const sums = new Float64Array(values.length);
    const met = new Int32Array(values.length);
    const read: (Result | undefined)[] = values.map(() => undefined);
    for (let from = 0; from < picks.length;) {
      const index = start + from;
      const to = Math.min(picks.length, from + run - (index % run));
      const count = addByPicks(sums, met, weights, picks, from, to);
      this.rule.call.budget.spend(LOOKUP_COST + count * this.resultCost, COMBINING);
      let factor: Ways = 1;
      for (let at = 0; at < leading; at++) {
        factor = times(factor, listings[at]!.ways[this.positionAt(at, index)]!);
      }
      const first = this.positionAt(0, index);
      for (let at = 0; at < count; at++) {
        const pick = met[at]!;
        const ways = times(factor, sums[pick]!);
        visitor.add((read[pick] ??= visitor.read(values[pick]!)), ways, first);
        sums[pick] = 0;
      }
      from = to;
    }
  }

  private positionAt(listing: number, index: number): number {
    return Math.floor(index / this.strides[listing]!) % this.listings[listing]!.ways.length;
  }
}

/** They must all be safe integers. */
function asDoubles(ways: Listing["ways"]): Float64Array {
  return ways instanceof Float64Array ? ways : new Float64Array(ways.map(Number));
}
