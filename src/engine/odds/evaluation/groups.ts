// The most groups, each reaching a target, that can be made of some dice.
import { LimitError } from "../../../common/errors.js";
import { grouped } from "../../../common/wording.js";
import type { Budget } from "../../../common/budget.js";

const WHAT = "Finding the best way to group these dice";
/** The search recurses once for each die. */
const MOST_DICE = 500;
const REMEMBERED_HANDS = 100_000;

/** The counter remembers its searches, as the hands of one pool leave the same dice over. */
export function groupCounter(
  target: number,
  budget: Budget,
): (values: readonly number[]) => number {
  const known = new Map<string, number>();

  /** `dice` are descending, positive and below the target. Some best grouping uses the highest. */
  const most = (dice: readonly number[]): number => {
    budget.spend(10 + dice.length, WHAT);
    const sum = dice.reduce((total, value) => total + value, 0);
    const bound = Math.min(Math.floor(sum / target), Math.floor(dice.length / 2));
    if (bound <= 1) return bound;
    budget.spend(25 + 4 * dice.length, WHAT);
    const name = dice.join();
    let groups = known.get(name);
    if (groups === undefined) {
      groups = complete(dice.slice(1), 0, target - dice[0]!, Infinity, bound);
      if (known.size >= REMEMBERED_HANDS) known.clear();
      known.set(name, groups);
    }
    return groups;
  };

  /**
   * Finishes a group that is `short` of the target, and groups the rest. The lowest die that
   * finishes it alone is no worse than other dice worth as much, so only sums `under` it are tried.
   */
  const complete = (
    dice: readonly number[],
    from: number,
    short: number,
    under: number,
    bound: number,
  ): number => {
    budget.spend(15 + 2 * dice.length, WHAT);
    const finisher = dice.findLastIndex((value) => value >= short);
    const finishes = dice[finisher] ?? Infinity;
    let best = finishes < under ? 1 + most(dice.toSpliced(finisher, 1)) : 0;
    const limit = Math.min(under, finishes);
    if (limit <= short) return best;
    const start = Math.max(from, finisher + 1);
    for (let index = start; index < dice.length && best < bound; index++) {
      const value = dice[index]!;
      if (index > start && value === dice[index - 1]) continue;
      best = Math.max(
        best,
        complete(dice.toSpliced(index, 1), index, short - value, limit - value, bound),
      );
    }
    return best;
  };

  return (values) => {
    budget.spend(20 + 8 * values.length, WHAT);
    const small = values.filter((value) => value > 0 && value < target).sort((a, b) => b - a);
    if (small.length > MOST_DICE) {
      throw new LimitError(
        "dice",
        `Groups can be made of at most ${grouped(MOST_DICE)} dice.`,
        "Try fewer.",
      );
    }
    return values.filter((value) => value >= target).length + most(small);
  };
}
