// The tests of a question, whichever slots they came in.
import { textOf } from "../../../../../grammar/input/source.js";
import type { Clause, Condition, Dice, RollTest } from "../../../../../grammar/words/frame.js";
import { atLeast, bareNumber, boundsOf, holds, orMore } from "../conditions.js";
import type { FrameReader } from "../reader.js";
import { facesOf, isD20Roll, sizeOf } from "../terms.js";

export interface Goal {
  readonly clause: Clause;
  readonly condition: Condition;
  /** `target` is a number to reach, `tn` one that a pool's dice must reach, and `success` is `hit on 4`. */
  readonly style: RollTest["style"] | "target" | "tn" | "success";
}

/** Games with pools have these words for what each die must reach. */
const POOL_TARGET = /^(?:tn|target|diff|threshold)/i;

/** In the order written. */
export function peekGoals(reader: FrameReader): Goal[] {
  const isToHit =
    reader.has("outcome", ({ name }) => name === "hit" || name === "miss") ||
    reader.said("bonus", ({ role }) => role === "hit" || role === "save") ||
    reader.said("roll", (roll) => isD20Roll(roll) && roll.role !== null);
  return reader.frame.flatMap((clause) =>
    reader.isUsed(clause) ? [] : (goalOf(clause, isToHit) ?? []),
  );
}

function goalOf(clause: Clause, isToHit: boolean): Goal | undefined {
  switch (clause.slot) {
    case "test": {
      const { condition, style } = clause.value;
      const isLeast = style === "need" || (isToHit && (style === "plain" || style === "article"));
      return { clause, style, condition: isLeast ? orMore(condition) : condition };
    }
    case "dc":
    case "target":
    case "hp": {
      const style = POOL_TARGET.test(textOf(clause.span)) ? "tn" : "target";
      return { clause, style, condition: atLeast(clause.value) };
    }
    case "stage": {
      const { step, condition } = clause.value;
      if (!condition || step === "wound" || step === "ward") return undefined;
      // "Success on 1s" cannot mean 1 or more.
      return {
        clause,
        style: "success",
        condition: bareNumber(condition) === 1 ? condition : orMore(condition),
      };
    }
    case "count": {
      const { of, condition } = clause.value;
      return of === "damage" && condition
        ? { clause, style: "target", condition: orMore(condition) }
        : undefined;
    }
    default:
      return undefined;
  }
}

/** Whether it is written as people write what each die must show. */
export function namesFaces({ style }: Goal): boolean {
  return ["sign", "plus", "success", "face", "tn"].includes(style);
}

/** Whether there are several dice to count, of whose faces some pass and some do not. */
export function fitsOnDie(condition: Condition, pools: readonly Dice[]): boolean {
  const faces = pools.flatMap((dice) => facesOf(dice) ?? NaN);
  const [low, high] = [Math.min(...faces), Math.max(...faces)];
  const bounds = boundsOf(condition);
  const passesAll = bounds.length === 1 && holds(condition, low) && holds(condition, high);
  return sizeOf(pools) > 1 && bounds.every((bound) => low <= bound && bound <= high) && !passesAll;
}
