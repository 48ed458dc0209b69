// Deals a `:s` parameter only the hands that its body can tell apart.
//
// A body that only counts, as `ROLL >= 8` does, cannot tell an 8 from a 10: such faces are merged,
// and 20d10 has 21 hands in place of ten million. One that only reads `1@ROLL` and `2@ROLL` is
// dealt those two dice. Any other use of the parameter needs every hand.
import type { Budget } from "../../../../common/budget.js";
import {
  childrenOf,
  type Definition,
  type Expression,
  type Statement,
} from "../../../../grammar/anydice/tree.js";
import { mapValues } from "../../../odds/distributions/arithmetic.js";
import { RELATIONS, type Relation } from "../../../odds/distributions/operators.js";
import type { Cases } from "../../../odds/evaluation/expand.js";
import { countHands } from "../../../odds/evaluation/hands.js";
import { poolBits, poolRemaining } from "../../../odds/sources/pool.js";
import { countingIn } from "../values/builtins.js";
import { isComparison } from "../values/operators.js";
import { foldRanks, ranksAt } from "../values/positions.js";
import {
  chargeSequence,
  isDice,
  LikeDice,
  type Sequence,
  type Settings,
  type Value,
} from "../values/values.js";
import type { Effects } from "./effects.js";

/** One way in which a body looks at a hand. `other` is what it is looked at with. */
export type Use<Other = Expression> =
  | { readonly kind: "position" | "count" | "contains"; readonly other: Other }
  | {
      readonly kind: "comparison";
      readonly other: Other;
      readonly relation: Relation;
      readonly isHandOnLeft: boolean;
    };

/** Gathering positions costs several times more for each hand than plain dealing does. */
const GATHERING_FACTOR = 4;

/** Every use of a parameter, apart from `#`. Undefined if one of them may see the whole hand. */
export function usesOf(name: string, definition: Definition, effects: Effects): Use[] | undefined {
  if (effects.of(definition).assigned.has(name)) return undefined;
  const uses: Use[] = [];
  const isHand = (node: Expression | Statement): boolean =>
    node.kind === "variable" && node.name === name;

  function isUnderstood(node: Expression | Statement): boolean {
    if (isHand(node)) return false;
    if (node.kind === "prefix" && node.operator === "#" && isHand(node.operand)) return true;
    if (node.kind === "call" && effects.inputsOf(node.shape)?.has(name)) return false;
    const children = childrenOf(node);
    const use = useIn(node, isHand, effects);
    if (!use) return children.every(isUnderstood);
    uses.push(use);
    // The hand and the other are the first two operands, in either order.
    return [use.other, ...children.slice(2)].every(isUnderstood);
  }
  return definition.body.every(isUnderstood) ? uses : undefined;
}

function useIn(
  node: Expression | Statement,
  isHand: (node: Expression) => boolean,
  effects: Effects,
): Use | undefined {
  if (node.kind === "chain") {
    const { operator, operand } = node.links[0]!;
    if (operator === "@" && isHand(operand)) return { kind: "position", other: node.first };
    const isHandOnLeft = isHand(node.first);
    if (!isComparison(operator) || !(isHandOnLeft || isHand(operand))) return undefined;
    const other = isHandOnLeft ? operand : node.first;
    return { kind: "comparison", other, relation: operator, isHandOnLeft };
  }
  // A program's own version of a builtin may do anything.
  if (node.kind !== "call" || effects.inputsOf(node.shape)) return undefined;
  const [first, second] = node.args;
  if (!first || !second) return undefined;
  if (node.shape === "? contains ?" && isHand(first)) return { kind: "contains", other: second };
  if (node.shape !== "count ? in ?" || !(isHand(first) || isHand(second))) return undefined;
  return { kind: "count", other: isHand(first) ? second : first };
}

/** The dice with each face replaced by the lowest that all the uses treat alike, if they only count. */
export function withFacesMerged(
  dice: LikeDice,
  uses: readonly Use<Value>[],
  budget: Budget,
): LikeDice | undefined {
  const scores = uses.map((use) => scoringOf(use, budget));
  if (!scores.every((score) => score !== undefined)) return undefined;
  budget.spend(dice.die.support.length * (20 + 8 * uses.length), "Merging faces that count alike");
  const lowestAlike = new Map<string, number>();
  const merge = (face: number): number => {
    const key = scores.map((score) => score(face)).join();
    if (!lowestAlike.has(key)) lowestAlike.set(key, face);
    return lowestAlike.get(key)!;
  };
  return new LikeDice(mapValues(dice.die, merge, budget), dice.count);
}

/** All that a use can learn from one face, if it learns no more from the hand than from its faces. */
function scoringOf(use: Use<Value>, budget: Budget): ((face: number) => number) | undefined {
  const { other } = use;
  if (use.kind === "position" || isDice(other)) return undefined;
  if (typeof other !== "number")
    return use.kind === "count" ? countingIn(other, budget) : undefined;
  if (use.kind !== "comparison") return (face) => Number(face === other);
  const holds = RELATIONS[use.relation];
  return (face) => Number(use.isHandOnLeft ? holds(face, other) : holds(other, face));
}

/** Hands that are right at the positions which the uses read, if they only read a few. */
export function handsAtPositions(
  dice: LikeDice,
  uses: readonly Use<Value>[],
  settings: Settings,
  budget: Budget,
): Cases<Sequence> | undefined {
  const positions: Sequence[] = [];
  for (const { kind, other } of uses) {
    if (kind !== "position" || isDice(other)) return undefined;
    positions.push(typeof other === "number" ? [other] : other);
  }
  const ranks = [...new Set(positions.flatMap((some) => ranksAt(some, dice, settings, budget)))];
  ranks.sort((a, b) => a - b);
  const fewer = countHands([{ die: dice.die, count: ranks.length }]);
  if (fewer * GATHERING_FACTOR > countHands([dice])) return undefined;

  const take = (faces: Sequence, face: number, times: number): Sequence =>
    faces.concat(Array.from({ length: times }, () => face));
  const deals = foldRanks<Sequence>(dice, ranks, [], take, budget);
  const blank = Array.from({ length: dice.count }, () => 0);
  return {
    count: deals.length,
    bits: poolBits([dice]),
    remaining: poolRemaining([dice], budget),
    forEach(visit) {
      for (const [faces, ways] of deals) {
        chargeSequence(dice.count, budget);
        const hand = blank.slice();
        ranks.forEach((rank, at) => (hand[rank] = faces[at]!));
        visit(settings.isLowestFirst ? hand.reverse() : hand, ways);
      }
    },
  };
}
