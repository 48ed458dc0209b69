// The most groups, each reaching a target, that can be made of some dice.
//
// This is bin covering, which has no quick method for every hand. The search asks whether so many
// groups can be made, starting from the most that the dice's sum allows. Two bounds cut it short:
// what groups overshoot by cannot exceed what the sum has to spare, and large dice need partners.
import type { Budget } from "../../../common/budget.js";
import { LimitError } from "../../../common/errors.js";
import { grouped } from "../../../common/wording.js";

const WHAT = "Finding the best way to group these dice";
/** The search recurses once for each die. */
const MOST_DICE = 500;
const REMEMBERED_HANDS = 100_000;

export function groupCounter(
  target: number,
  budget: Budget,
): (values: readonly number[]) => number {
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
    const alone = values.filter((value) => value >= target).length;
    const sum = small.reduce((total, value) => total + value, 0);
    let groups = Math.min(Math.floor(sum / target), Math.floor(small.length / 2));
    if (groups <= 1) return alone + groups;
    const search = new GroupSearch(small, target, budget);
    while (!search.canMake(groups, sum - groups * target)) groups--;
    return alone + groups;
  };
}

class GroupSearch {
  /** Descending, positive and below the target. */
  private readonly faces: number[] = [];
  /** How many dice of each face are not yet in a group. */
  private readonly counts: number[] = [];
  /** For some counts, a number of groups that they cannot make. */
  private readonly failures = new Map<string, number>();
  private readonly target: number;
  private readonly budget: Budget;

  constructor(descending: readonly number[], target: number, budget: Budget) {
    for (const value of descending) {
      if (value !== this.faces.at(-1)) {
        this.faces.push(value);
        this.counts.push(0);
      }
      this.counts[this.counts.length - 1]!++;
    }
    this.target = target;
    this.budget = budget;
  }

  /** `spare` is the sum of the dice less what the groups need. Some best grouping uses the highest. */
  canMake(groups: number, spare: number): boolean {
    if (groups <= 1) return true;
    const { faces, counts, failures } = this;
    this.budget.spend(15 + faces.length * (2 + faces.length / 3), WHAT);
    if (this.lacksPartners(groups)) return false;
    const key = counts.join();
    if ((failures.get(key) ?? Infinity) <= groups) return false;

    const highest = counts.findIndex((count) => count > 0);
    counts[highest]!--;
    const isMade = this.canFinish(highest, this.target - faces[highest]!, Infinity, groups, spare);
    counts[highest]!++;
    if (failures.size >= REMEMBERED_HANDS) failures.clear();
    if (!isMade) failures.set(key, groups);
    return isMade;
  }

  /**
   * Finishes a group that is `short` of the target, and makes the others. The lowest die that
   * finishes it alone is no worse than other dice worth as much, so only sums `under` it are tried.
   */
  private canFinish(
    from: number,
    short: number,
    under: number,
    groups: number,
    spare: number,
  ): boolean {
    const { faces, counts } = this;
    this.budget.spend(5 + faces.length / 2, WHAT);
    const finisher = faces.findLastIndex((face, index) => face >= short && counts[index]! > 0);
    const finishes = faces[finisher] ?? Infinity;
    if (finishes < under && finishes - short <= spare) {
      counts[finisher]!--;
      const isMade = this.canMake(groups - 1, spare - (finishes - short));
      counts[finisher]!++;
      if (isMade) return true;
    }
    const limit = Math.min(under, finishes);
    if (limit <= short) return false;
    for (let index = Math.max(from, finisher + 1); index < faces.length; index++) {
      if (counts[index] === 0) continue;
      const face = faces[index]!;
      counts[index]!--;
      const isMade = this.canFinish(index, short - face, limit - face, groups, spare);
      counts[index]!++;
      if (isMade) return true;
    }
    return false;
  }

  /**
   * Pick any `half` up to half the target. Let a small die weigh its value but at most `half`, and
   * a large die twice `half` less what it lacks of the target, but at least `half`. Every group
   * then weighs twice `half` or more, so dice that weigh too little cannot make the groups.
   */
  private lacksPartners(groups: number): boolean {
    const { faces, counts, target } = this;
    return faces.some((pivot, at) => {
      if (counts[at] === 0) return false;
      const half = Math.min(pivot, target - pivot);
      let weight = 0;
      for (let index = 0; index < faces.length; index++) {
        const face = faces[index]!;
        const each =
          2 * face <= target ? Math.min(face, half) : Math.max(half, 2 * half - (target - face));
        weight += counts[index]! * each;
      }
      return weight < 2 * half * groups;
    });
  }
}
