// Finds the parts of a plan that depend on each other, because `@`, `$n` or a branch looks at dice
// that were rolled elsewhere. The rest are independent, and each can be replaced by its distribution.
import type { Budget } from "../../../../common/budget.js";
import {
  partsOf,
  type BranchPlan,
  type Instruction,
  type Plan,
  type Reference,
  type SetPlan,
} from "./plan.js";
import { changesValues } from "./rules.js";

/** Something that looks at the dice of another set. */
export type Watcher = SetPlan | BranchPlan | Reference;

/** Nodes are numbered parts first, so that a plan and all within it are one run of numbers. */
interface NumberedPlan {
  readonly plan: Plan;
  readonly number: number;
  readonly firstWithin: number;
  readonly parts: readonly NumberedPlan[];
  readonly position: Position;
  /** The lowest and highest numbers that anything within it looks at or is looked at by. */
  lowest: number;
  highest: number;
  canBeCut: boolean;
}

interface Position {
  readonly inArm: boolean;
  /** Whether its value may decide which arm of a branch is rolled. */
  readonly decides: boolean;
}

const WHAT = "Working out which rolls depend on each other";
const NODE_COST = 60;

export class Dependencies {
  /** Every instruction that the plan needs, in order. */
  readonly earlier: readonly Instruction[] = [];
  /** Those that are used once, and so are as good as written in place. */
  readonly inlined = new Set<Instruction>();
  /** Those that only lend plain dice to one independent set, which may treat them as its pool. */
  readonly pooled = new Set<Instruction>();
  /** False for a part of an instruction whose `@` looks at dice outside it. */
  isComplete = true;
  private readonly watchers = new Map<SetPlan, Watcher[]>();
  private readonly nodes = new Map<Plan, NumberedPlan>();
  private readonly independent = new Set<Plan>();
  private readonly uses = new Map<Instruction, number>();
  /** Most plans have none, and then every part is independent. */
  private hasWatchers = false;
  private readonly budget: Budget;

  constructor(root: Plan, budget: Budget) {
    this.budget = budget;
    this.countUses(root);
    if (!this.hasWatchers) return;
    // The map grows while it is walked, which follows references to any depth.
    for (const instruction of this.uses.keys()) this.countUses(instruction.plan);
    this.earlier = [...this.uses.keys()].sort((a, b) => a.number - b.number);
    for (const { plan } of this.earlier) this.number(plan, { inArm: false, decides: true });
    this.number(root, { inArm: false, decides: false });
    for (const node of this.nodes.values()) this.link(node);
    this.findIndependent();
  }

  isIndependent(plan: Plan): boolean {
    return !this.hasWatchers || this.independent.has(plan);
  }

  watchersOf(set: SetPlan): readonly Watcher[] {
    return this.watchers.get(set) ?? [];
  }

  private countUses(plan: Plan): void {
    this.budget.spend(NODE_COST, WHAT);
    this.hasWatchers ||= isWatcher(plan);
    for (const instruction of instructionsUsedBy(plan)) {
      this.budget.spend(NODE_COST / 4, WHAT);
      this.uses.set(instruction, (this.uses.get(instruction) ?? 0) + 1);
    }
    for (const part of partsOf(plan)) this.countUses(part);
  }

  private number(plan: Plan, position: Position): NumberedPlan {
    const firstWithin = this.nodes.size;
    const parts = partsOf(plan).map((part) =>
      this.number(part, positionWithin(plan, part, position)),
    );
    const number = this.nodes.size;
    const canBeCut = hasCap(plan) || parts.some((part) => part.canBeCut);
    const node = {
      plan,
      number,
      firstWithin,
      parts,
      position,
      lowest: number,
      highest: number,
      canBeCut,
    };
    this.nodes.set(plan, node);
    return node;
  }

  private link(node: NumberedPlan): void {
    const { plan } = node;
    if (!isWatcher(plan)) return;
    for (const set of setsWatchedBy(plan)) {
      this.budget.spend(NODE_COST / 4, WHAT);
      const watched = this.nodes.get(set);
      if (!watched) {
        this.isComplete = false;
        continue;
      }
      node.lowest = Math.min(node.lowest, watched.number);
      watched.highest = Math.max(watched.highest, node.number);
      const watchers = this.watchers.get(set) ?? [];
      watchers.push(plan);
      this.watchers.set(set, watchers);
    }
  }

  private findIndependent(): void {
    const nodes = [...this.nodes.values()];
    // A cut roll is a high one. If such a roll picks an arm that can be cut too, the chance of
    // any cut depends on which values were cut, and a distribution does not tell that.
    const armCanBeCut = nodes.some(({ position, canBeCut }) => position.inArm && canBeCut);
    for (const node of nodes) {
      const { plan, position } = node;
      for (const part of node.parts) {
        node.lowest = Math.min(node.lowest, part.lowest);
        node.highest = Math.max(node.highest, part.highest);
      }
      if (plan.kind === "reference" && !this.inline(plan, position)) node.lowest = -1;
      if (plan.kind === "set" && instructionsUsedBy(plan).length > 0) {
        const isUnwatched = node.highest === node.number;
        node.lowest =
          isUnwatched && !position.inArm && !armCanBeCut && this.pool(plan) ? node.number : -1;
      }
      const isClosed = node.lowest >= node.firstWithin && node.highest <= node.number;
      const hidesCuts = armCanBeCut && position.decides && node.canBeCut;
      if (isClosed && !hidesCuts) this.independent.add(plan);
    }
  }

  private pool(borrower: SetPlan): boolean {
    const lenders = instructionsUsedBy(borrower);
    const isPool = lenders.every(
      (lender) => this.uses.get(lender) === 1 && isPlainSet(lender.plan),
    );
    if (isPool) for (const lender of lenders) this.pooled.add(lender);
    return isPool;
  }

  private inline({ instruction, item }: Reference, position: Position): boolean {
    const isOnlyUse = item === null && !position.inArm && this.uses.get(instruction) === 1;
    if (isOnlyUse && this.independent.has(instruction.plan)) this.inlined.add(instruction);
    return this.inlined.has(instruction);
  }
}

export function instructionsUsedBy(plan: Plan): readonly Instruction[] {
  if (plan.kind === "reference") return [plan.instruction];
  return plan.kind === "set" && plan.source.kind === "borrowed" ? plan.source.instructions : [];
}

function isWatcher(plan: Plan): plan is Watcher {
  if (plan.kind === "set") return "sets" in plan.source;
  return plan.kind === "branch" || plan.kind === "reference";
}

function setsWatchedBy(watcher: Watcher): readonly SetPlan[] {
  if (watcher.kind === "branch") return watcher.sets;
  if (watcher.kind === "reference") return watcher.item === null ? [] : watcher.instruction.sets;
  return "sets" in watcher.source ? watcher.source.sets : [];
}

function positionWithin(plan: Plan, part: Plan, position: Position): Position {
  if (plan.kind === "set")
    return { ...position, decides: position.decides || plan.source.kind === "group" };
  if (plan.kind !== "branch") return position;
  return part === plan.subject ? { ...position, decides: true } : { ...position, inArm: true };
}

function hasCap(plan: Plan): boolean {
  if (plan.kind !== "set" || plan.source.kind !== "dice") return false;
  return plan.source.explosion !== null || plan.source.batches;
}

/** Whether the plan is a fixed number of like dice that are independent, and all stay as rolled. */
function isPlainSet(plan: Plan): boolean {
  if (plan.kind !== "set" || plan.source.kind !== "dice") return false;
  const { source, rules } = plan;
  const areIndependent = !source.unique && !source.batches && source.explosion?.compounds !== false;
  const stayAsRolled = !changesValues(rules) && !rules.filter && rules.selections.length === 0;
  return areIndependent && stayAsRolled && partsOf(plan).every(({ kind }) => kind === "constant");
}
