// What notation means, once checked. The roller runs a plan, the solver finds its distribution,
// and the reading describes it.
//
// A plan is a tree of numbers, operations, branches and sets. A set is some dice (its source) and
// the rules that act on them once they are rolled. rules.ts applies those rules, costs.ts says what
// that costs, and dependencies.ts finds the parts that look at each other's dice.
import type { Span } from "../../../../grammar/input/source.js";
import type { Dice, Modifier, Relation, Validator } from "../../../../grammar/notation/tree.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import type { Operator } from "../../../odds/distributions/operators.js";
import type { Selection } from "../../../odds/evaluation/keep/ranks.js";
import type { RoundingMode } from "../../../odds/numbers/rounding.js";

export interface NotationPlan {
  readonly instructions: readonly Instruction[];
  /** Those whose dice `m[…]` took, and which have no result of their own to show. */
  readonly merged: ReadonlySet<Instruction>;
  readonly labels: ReadonlyMap<Plan, readonly string[]>;
  /** Each note, with the text of the other reading that it offers. */
  readonly notes: ReadonlyMap<string, string | undefined>;
  /** Each `adv` or `dis` that was written elsewhere than on its die. */
  readonly granted: ReadonlyMap<Dice, Modifier>;
}

export interface Instruction {
  readonly number: number;
  readonly title: string;
  /** The title of the roll that its test looks at. */
  readonly rollTitle: string;
  readonly name: string | null;
  readonly separator: "next" | "versus";
  readonly plan: Plan;
  /** Present when the plan is a test of a total, worth 1 or 0. */
  readonly test: TotalTest | null;
  readonly sets: readonly SetPlan[];
  /** For dice of symbols, which have no total: the plan that counts each symbol. */
  readonly symbols: readonly { readonly name: string; readonly plan: Plan }[];
}

/** A comparison of a whole total, as against one that counts dice. */
export interface TotalTest {
  readonly left: Plan;
  readonly relation: Relation;
  readonly right: Plan;
  /** Each side as it was written, with its labels. `15 <= d20` has its sides swapped. */
  readonly leftSpan: Span;
  readonly rightSpan: Span;
}

export type Plan = Constant | Operations | Unary | SetPlan | BranchPlan | Reference;

export interface Constant {
  readonly kind: "constant";
  readonly span: Span;
  readonly value: number;
}

/** Operations from left to right. */
export interface Operations {
  readonly kind: "operations";
  readonly span: Span;
  readonly first: Plan;
  readonly steps: readonly { readonly operator: Operator; readonly operand: Plan }[];
  readonly rounding: RoundingMode;
}

interface Unary {
  readonly kind: "negate" | "abs";
  readonly span: Span;
  readonly operand: Plan;
}

/** The result of an earlier instruction, or one of its dice. */
export interface Reference {
  readonly kind: "reference";
  readonly span: Span;
  readonly instruction: Instruction;
  readonly item: number | null;
}

export interface BranchPlan {
  readonly kind: "branch";
  readonly span: Span;
  readonly subject: Plan;
  /** The sets within the subject, if a case looks at their dice. */
  readonly sets: readonly SetPlan[];
  readonly cases: readonly { readonly condition: Condition; readonly arm: Plan }[];
  readonly otherwise: Plan | null;
}

export interface SetPlan {
  readonly kind: "set";
  readonly span: Span;
  readonly source: DiceSource | GroupSource | ReusedSource;
  /** A comparison after the set may turn out to be its count. */
  rules: Rules;
}

/** Dice to roll, with the modifiers that act while they are rolled. */
export interface DiceSource {
  readonly kind: "dice";
  readonly count: Plan;
  /** The number of sides, or the faces of any other die. */
  readonly faces: Plan | ListedFaces;
  readonly reroll: { readonly once: boolean; readonly validator: Validator } | null;
  readonly unique: { readonly once: boolean } | null;
  readonly explosion: ExplosionPlan | null;
  /** Whether dice that all show one value are rolled again. */
  readonly batches: boolean;
}

export interface ListedFaces {
  readonly kind: "faces";
  readonly die: Distribution;
  /** As the reading shows it: "dF", "d{0:6,1}". */
  readonly name: string;
  /** For a die of symbols, their names. Each face of `die` is an index into them. */
  readonly symbols?: readonly string[];
}

export interface ExplosionPlan {
  readonly compounds: boolean;
  readonly penetrates: boolean;
  /** Null for the highest face. */
  readonly trigger: Validator | null;
  readonly limit: Plan | null;
}

/** Totals, or the values of a list, each acting as one die. */
interface GroupSource {
  readonly kind: "group";
  readonly members: readonly Plan[];
}

/** Dice that other sets rolled: for `@`, the last of them that was rolled, and otherwise all. */
export interface ReusedSource {
  readonly kind: "previous" | "borrowed";
  readonly sets: readonly SetPlan[];
  readonly instructions: readonly Instruction[];
}

/** The modifiers that act on dice once they lie on the table, in the order in which they apply. */
export interface Rules {
  readonly floor: number | null;
  readonly ceiling: number | null;
  readonly replacements: readonly { readonly condition: Condition; readonly value: number }[];
  readonly filter: Condition | null;
  readonly selections: readonly Selection[];
  readonly scoring: Scoring;
  readonly order: "ascending" | "descending" | null;
}

export type Scoring =
  | { readonly kind: "sum" }
  | { readonly kind: "count"; readonly successes: Condition; readonly failures: Condition | null }
  | { readonly kind: "occurrences"; readonly width: number; readonly among: Condition | null }
  | { readonly kind: "groups"; readonly target: number; readonly most: GroupCounter };

type GroupCounter = (values: readonly number[]) => number;

export interface Condition {
  readonly scope: "each" | "die" | "all" | "any" | "total";
  readonly validator: Validator;
  readonly matches: (value: number) => boolean;
}

export interface Die {
  /** Before clamps and replacements. */
  readonly natural: number;
  readonly value: number;
}

/** The plans directly inside one, in the order in which they are rolled. */
export function partsOf(plan: Plan): Plan[] {
  switch (plan.kind) {
    case "constant":
    case "reference":
      return [];
    case "negate":
    case "abs":
      return [plan.operand];
    case "operations":
      return [plan.first, ...plan.steps.map(({ operand }) => operand)];
    case "branch":
      return [plan.subject, ...armsOf(plan)];
    case "set":
      return partsOfSet(plan.source);
  }
}

function armsOf({ cases, otherwise }: BranchPlan): Plan[] {
  const arms = cases.map(({ arm }) => arm);
  return otherwise ? [...arms, otherwise] : arms;
}

function partsOfSet(source: SetPlan["source"]): Plan[] {
  if (source.kind === "group") return [...source.members];
  if (source.kind !== "dice") return [];
  const parts = [source.count];
  if (source.faces.kind !== "faces") parts.push(source.faces);
  if (source.explosion?.limit) parts.push(source.explosion.limit);
  return parts;
}

export function hasDice(plan: Plan): boolean {
  return (plan.kind === "set" && plan.source.kind === "dice") || partsOf(plan).some(hasDice);
}

export function pairOf(first: Plan, operator: Operator, operand: Plan, span: Span): Operations {
  return { kind: "operations", span, first, steps: [{ operator, operand }], rounding: "floor" };
}
