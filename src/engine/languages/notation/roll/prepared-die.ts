import type { Budget } from "../../../../common/budget.js";
import { DiceError } from "../../../../common/errors.js";
import { counted, grouped } from "../../../../common/wording.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { filter, reroll, uniform, type FaceTest } from "../../../odds/sources/dice.js";
import { validatorCost } from "../plan/costs.js";
import { matcher } from "../plan/matcher.js";
import type { DiceSource, Rules } from "../plan/plan.js";

/** A number stands for the plain die with that many sides, which sampling need not list. */
export type Faces = number | Distribution;

/** How one die of a set is rolled, once its sides and its explosion limit are known. */
export interface PreparedDie {
  /** After rerolls. */
  readonly first: Faces;
  /** Added dice and unique rerolls use the die as it is. */
  readonly fresh: Faces;
  readonly reroll: DiceSource["reroll"];
  readonly unique: DiceSource["unique"];
  readonly explosion: Explosion | null;
  /** The most batches that are added, or null for dice that do not come in batches. */
  readonly batches: number | null;
}

export interface Explosion {
  readonly triggers: FaceTest;
  readonly triggerCost: number;
  readonly depth: number;
  /** Whether its own limit stops it at `depth`, so that stopping there is no cut. */
  readonly endsByRule: boolean;
  readonly compounds: boolean;
  /** What each added roll loses. */
  readonly penalty: number;
}

export function listFaces(faces: Faces, budget: Budget): Distribution {
  return typeof faces === "number" ? uniform(1, faces, budget) : faces;
}

export function countFaces(faces: Faces): number {
  return typeof faces === "number" ? faces : faces.support.length;
}

export function someFace(faces: Faces, test: FaceTest, testCost: number, budget: Budget): boolean {
  for (let index = 0; index < countFaces(faces); index++) {
    budget.spend(1 + testCost, "Looking through this die's faces");
    if (test(typeof faces === "number" ? index + 1 : faces.support[index]!)) return true;
  }
  return false;
}

export function prepareDie(
  source: DiceSource,
  fresh: Faces,
  limit: number,
  depth: number,
  budget: Budget,
): PreparedDie {
  if (typeof fresh === "number") {
    if (fresh < 1) refuse(`A die cannot have ${grouped(fresh)} sides.`, "It needs at least one.");
    budget.checkFaces(fresh);
  }
  if (source.batches && countFaces(fresh) === 1) {
    refuse("These dice always match, so t would never stop.", "Give them more faces.");
  }
  return {
    first: afterRerolls(source, fresh, budget),
    fresh,
    reroll: source.reroll,
    unique: source.unique,
    explosion: limit > 0 ? explosionOf(source, fresh, limit, depth, budget) : null,
    batches: source.batches ? depth : null,
  };
}

function afterRerolls(source: DiceSource, fresh: Faces, budget: Budget): Faces {
  if (!source.reroll) return fresh;
  const { once, validator } = source.reroll;
  budget.spend(2 * countFaces(fresh) * validatorCost(validator), "Rerolling");
  const [die, matches] = [listFaces(fresh, budget), matcher(validator)];
  if (once) {
    // Rerolling all faces has the odds of rerolling none, and counts the second roll's ways too.
    return reroll(die, die.support.some(matches) ? matches : (): boolean => true, 1, budget);
  }
  return (
    filter(die, (face) => !matches(face), budget) ??
    refuse(
      "Every face would be rerolled, without end.",
      "Reroll fewer faces, or only once with ro.",
    )
  );
}

function explosionOf(
  { explosion }: DiceSource,
  fresh: Faces,
  limit: number,
  depth: number,
  budget: Budget,
): Explosion | null {
  if (!explosion) return null;
  const highest = typeof fresh === "number" ? fresh : fresh.maximum();
  const { trigger, compounds, penetrates } = explosion;
  const triggers = trigger ? matcher(trigger) : (face: number): boolean => face === highest;
  const triggerCost = validatorCost(trigger);
  if (limit === Infinity && !someFace(fresh, (face) => !triggers(face), triggerCost, budget)) {
    refuse(
      "Every face would explode, without end.",
      "Explode on fewer faces, or set a limit such as " +
        "!(3). To test the total, put a space between the ! and the comparison.",
    );
  }
  return {
    triggers,
    triggerCost,
    depth: Math.min(limit, depth),
    endsByRule: limit <= depth,
    compounds,
    penalty: penetrates ? 1 : 0,
  };
}

/** Refuses a number of dice that these rules cannot work with. */
export function checkCount(count: number, dice: PreparedDie, rules: Rules, budget: Budget): void {
  if (count < 0)
    refuse(`That would roll ${grouped(count)} dice.`, "The number of dice cannot be negative.");
  budget.checkDice(count);
  if (count === 0) return;
  const faces = countFaces(dice.fresh);
  if (dice.unique && !dice.unique.once && count > faces) {
    refuse(
      `${grouped(count)} dice cannot all differ with ${counted(faces, "face")}.`,
      "Roll fewer.",
    );
  }
  if (dice.batches !== null && count === 1) {
    refuse("One die always matches itself, so t would never stop.", "Roll two or more, or use !.");
  }
  if (!rules.filter) checkDrops(count, rules);
}

export function checkDrops(count: number, { selections }: Rules): void {
  let left = count;
  for (const { keeps, count: named } of selections) {
    if (!keeps && named >= left) {
      refuse(
        `Dropping ${grouped(named)} of ${counted(left, "die", "dice")} leaves none.`,
        "Drop fewer. To add another die, put a + before it.",
      );
    }
    left = keeps ? Math.min(left, named) : left - named;
  }
}

export function refuseExhausted(): never {
  refuse("These dice can run out of different faces.", "Roll fewer, or reroll only once with uo.");
}

function refuse(problem: string, advice: string): never {
  throw new DiceError("evaluation", problem, { advice });
}
