// Once the faces above 6 have been dealt, an unplaced d8 is as good as a d6. So dice that differ
// only in where their faces stop can be counted as one kind, which each joins at its highest face.
// Mixed pools then cost about what like dice do. The idea is Icepool's.
import type { Budget } from "../../../common/budget.js";
import { LOOKUP_COST } from "../numbers/costs.js";
import type { Distribution } from "../distributions/distribution.js";
import { regrouped, type DiceGroup, type Dice } from "./pool.js";

export interface Family {
  /** The die with the most faces. Every other is its lower part. */
  readonly die: Distribution;
  readonly members: Dice;
}

export function familiesOf(pool: Dice, budget: Budget): Family[] {
  const families: { die: Distribution; members: DiceGroup[] }[] = [];
  const longestFirst = regrouped(pool, budget).toSorted(
    (a, b) => b.die.support.length - a.die.support.length,
  );
  for (const group of longestFirst) {
    const { die } = group;
    budget.spend(families.length * (die.support.length + LOOKUP_COST), "Sorting out this pool");
    const family = families.find((longer) => isLowerPart(die, longer.die));
    if (family) family.members.push(group);
    else families.push({ die, members: [group] });
  }
  return families;
}

function isLowerPart(part: Distribution, whole: Distribution): boolean {
  return part.support.every(
    (face, index) => face === whole.support[index] && part.ways[index] === whole.ways[index],
  );
}

/** The dice that have not joined yet, since all their faces are lower. */
export function waitingAt({ members }: Family, face: number): Dice {
  return members.filter(({ die }) => die.maximum() < face);
}
