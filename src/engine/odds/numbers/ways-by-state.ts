// The inner loop of a fold. Nearly all of its counts are safe integers even where their total is
// not, so it adds them up unboxed, and only a term that would be unsafe goes to a bigint.
import { toBigInt, type Ways } from "./ways.js";

/** The states that can be reached, ascending, with the ways to each. */
export interface Reached {
  readonly states: readonly number[];
  /** Exact wherever it is a safe integer. */
  readonly rough: readonly number[];
  /** Filled in as they are needed, where `rough` is exact. */
  readonly exact: (bigint | undefined)[];
}

export function exactAt({ rough, exact }: Reached, at: number): bigint {
  return (exact[at] ??= toBigInt(rough[at]!));
}

export const UNKNOWN = -1;

/** The position of the state that each state leads to, found when it is first needed. */
export interface Successors {
  readonly known: number[];
  find(state: number): number;
}

/** The ways to each state, by its position. Each is the sum of a short part and a long one. */
export class WaysByState {
  /** How many terms have been added as bigints, and to how many states. */
  longTerms = 0;
  longSums = 0;
  // V8 recompiles the loop whenever an array changes its kind of items. -0 makes this one hold
  // doubles from the start, and `undefined` makes the other hold objects.
  private readonly short: number[] = [-0];
  private readonly long: (bigint | undefined)[] = [undefined];

  /** The ways to state 0 alone. */
  static of(ways: bigint): WaysByState {
    const only = new WaysByState();
    only.long[0] = ways;
    return only;
  }

  /** How many items its arrays hold. */
  get length(): number {
    return this.short.length + this.long.length;
  }

  /** Adds the ways to each source, times `factor`, to those of its successor. */
  addMoved(sources: Reached, successors: Successors, factor: Ways): void {
    const { known } = successors;
    const { states, rough } = sources;
    const { short, long } = this;
    const roughFactor = Number(factor);
    let exactFactor: bigint | undefined;
    for (let at = 0; at < states.length; at++) {
      const from = states[at]!;
      let to = known[from]!;
      if (to === UNKNOWN) to = known[from] = successors.find(from);
      while (short.length <= to) short.push(0);
      // Both factors are at least 1, so the sum is safe only if they and their product are.
      const sum = short[to]! + rough[at]! * roughFactor;
      if (sum <= Number.MAX_SAFE_INTEGER) {
        short[to] = sum;
        continue;
      }
      const term = exactAt(sources, at) * (exactFactor ??= toBigInt(factor));
      while (long.length <= to) long.push(undefined);
      const earlier = long[to];
      long[to] = earlier === undefined ? term : earlier + term;
      this.longTerms++;
      if (earlier === undefined) this.longSums++;
    }
  }

  /** The sums, which may not be added to afterwards. */
  listed(): Reached {
    const { short, long } = this;
    const states: number[] = [];
    const exact: (bigint | undefined)[] = [];
    for (let state = 0; state < short.length; state++) {
      const ways = short[state]!;
      const more = state < long.length ? long[state] : undefined;
      if (ways === 0 && more === undefined) continue;
      const whole = more === undefined || ways === 0 ? more : more + toBigInt(ways);
      short[states.length] = whole === undefined ? ways : Number(whole);
      states.push(state);
      exact.push(whole);
    }
    return { states, rough: short, exact };
  }
}
