// What a comparison means can depend on its numbers: `3d6>=5` counts dice, and `3d6>=7` tests the
// total. A sweep must not change meaning halfway along its chart, so its points decide together.
import type { Span } from "../../../../grammar/input/source.js";
import type { SweptNumber } from "../../../../grammar/notation/tree.js";

/** What one point says about one way to read a sign. */
export interface Vote {
  /** The reading is taken only if every point allows it, */
  readonly allows: boolean;
  /** and some point calls for it. */
  readonly callsFor: boolean;
}

type SignMeaning = "counts" | "triggers";

export class OneReading {
  private readonly ranges: readonly SweptNumber[];
  private readonly outvoted = new Set<string>();
  private readonly verdicts = new Map<string, boolean>();
  private ballots = new Map<string, (Vote & { readonly taken: boolean })[]>();

  constructor(ranges: readonly SweptNumber[]) {
    this.ranges = ranges;
  }

  hasRangeIn({ start, end }: Span): boolean {
    return this.ranges.some(({ span }) => span.start < end && span.end > start);
  }

  /** Whether to read the sign at `span` in this way. Until the points have voted, it is a guess. */
  decide(reading: SignMeaning, span: Span, vote: Vote): boolean {
    const key = `${reading} ${span.start}`;
    const taken = this.verdicts.get(key) ?? (vote.allows && vote.callsFor);
    const ballots = this.ballots.get(key) ?? [];
    ballots.push({ ...vote, taken });
    this.ballots.set(key, ballots);
    return taken;
  }

  /** Whether most points, each asked alone, would have had the reading that was not taken. */
  wasClose(reading: SignMeaning, span: Span): boolean {
    return this.outvoted.has(`${reading} ${span.start}`);
  }

  /** Counts the votes. False if some point guessed wrong, and all must be checked again. */
  settle(): boolean {
    let isSettled = true;
    for (const [key, ballots] of this.ballots) {
      const verdict =
        this.verdicts.get(key) !== false &&
        ballots.every(({ allows }) => allows) &&
        ballots.some(({ callsFor }) => callsFor);
      this.verdicts.set(key, verdict);
      const inFavour = ballots.filter(({ allows, callsFor }) => allows && callsFor).length;
      if (!verdict && 2 * inFavour > ballots.length) this.outvoted.add(key);
      isSettled &&= ballots.every(({ taken }) => taken === verdict);
    }
    this.ballots = new Map();
    return isSettled;
  }
}
