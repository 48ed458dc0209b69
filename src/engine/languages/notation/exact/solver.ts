// Exact distributions of plans. The solver takes the cheapest of three ways for each part.
//
// 1. By formula. A part is independent if nothing outside it looks at its dice, and it looks at
//    none outside itself (plan/dependencies.ts). Its distribution follows from those of its own
//    parts, by the methods of odds/ (set-worth.ts).
// 2. By kinds. Keeping among exploded dice has no formula, as their number varies. So faces are
//    sorted into a few kinds, such as "explodes" and "does not". Once it is known how many dice
//    there are of each kind, they are an ordinary pool again (kinds.ts).
// 3. By rolling. What `@`, `$1` or a branch ties together is rolled in every possible way
//    (every-roll.ts), but not face by face (shortcuts.ts): an independent part is drawn from its
//    distribution, and a set from a list of hands (hands.ts). A summary is the few numbers about
//    a hand that the plan can see, such as its count of 1s, and hands with equal summaries are
//    listed once (summary.ts).
import type { Budget } from "../../../../common/budget.js";
import { LimitError } from "../../../../common/errors.js";
import { located } from "../../../../grammar/input/source.js";
import { mapValues, negate } from "../../../odds/distributions/arithmetic.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { mixture } from "../../../odds/distributions/mixture.js";
import { operateOnRolls } from "../../../odds/distributions/operators.js";
import { productCost, weightBytes } from "../../../odds/numbers/costs.js";
import { bitLength } from "../../../odds/numbers/integers.js";
import { constant } from "../../../odds/sources/dice.js";
import type { DiceGroup } from "../../../odds/sources/pool.js";
import { instructionsUsedBy, Dependencies } from "../plan/dependencies.js";
import {
  partsOf,
  type DiceSource,
  type Instruction,
  type Plan,
  type SetPlan,
} from "../plan/plan.js";
import { oneDieOf } from "../plan/rules.js";
import { checkCount, prepareDie, type Faces } from "../roll/prepared-die.js";
import { Roller } from "../roll/roller.js";
import { worthOfDice, worthOfPool, worthOfRolledCount } from "./set-worth.js";
import type { SharedRolls } from "./shared-rolls.js";
import { ShortcutChooser } from "./shortcuts.js";

/** Shorter sums may have cheaper ways than one long product. */
const LONG_SUM = 100;

/** Whether a refusal leaves room for an estimate. */
export function isTooCostly(error: unknown): error is LimitError {
  return error instanceof LimitError && ["work", "memoryBytes", "outcomes"].includes(error.limit);
}

export class Solver {
  private readonly depth: number;
  private readonly budget: Budget;
  private readonly known = new Map<Plan, Distribution | LimitError>();
  private readonly shared: SharedRolls | undefined;
  private heldBytes = 0;

  /** `shared` holds what other points of a sweep have worked out. */
  constructor(depth: number, budget: Budget, shared?: SharedRolls) {
    this.shared = shared;
    this.depth = depth;
    this.budget = budget;
  }

  distributionOf(plan: Plan): Distribution {
    const dependencies = new Dependencies(plan, this.budget);
    // In order, so that a long chain of references never becomes a deep recursion.
    for (const instruction of dependencies.inlined) this.remembered(instruction.plan, dependencies);
    if (dependencies.isIndependent(plan)) return this.remembered(plan, dependencies);
    const prelude = dependencies.earlier.filter(
      (each) => !dependencies.inlined.has(each) && !dependencies.pooled.has(each),
    );
    return this.remember(plan, () => this.byRolling(plan, prelude, dependencies));
  }

  private remembered(plan: Plan, dependencies: Dependencies): Distribution {
    return this.remember(plan, () => this.independent(plan, dependencies));
  }

  private remember(plan: Plan, compute: () => Distribution): Distribution {
    const known = this.known.get(plan);
    if (known instanceof LimitError) throw known;
    if (known) return known;
    try {
      const roll = compute();
      const heldBytes = this.heldBytes + weightBytes(roll.support.length, roll.bits / 2);
      this.budget.allocate(heldBytes, "Holding all these rolls at once");
      this.heldBytes = heldBytes;
      this.known.set(plan, roll);
      return roll;
    } catch (error) {
      if (isTooCostly(error)) this.known.set(plan, error);
      throw located(error, plan.span);
    }
  }

  private independent(plan: Plan, dependencies: Dependencies): Distribution {
    if (this.known.has(plan)) return this.remembered(plan, dependencies);
    try {
      const known = this.shared?.get(plan);
      if (known) return known;
      const isSeparable = partsOf(plan).every(
        (part) => part.kind === "constant" || dependencies.isIndependent(part),
      );
      const roll = isSeparable ? this.fromParts(plan, dependencies) : null;
      const solved = roll ?? this.byRolling(plan, instructionsUsedBy(plan), dependencies);
      this.shared?.keep(plan, solved);
      return solved;
    } catch (error) {
      throw located(error, plan.span);
    }
  }

  private fromParts(plan: Plan, dependencies: Dependencies): Distribution | null {
    const { budget } = this;
    switch (plan.kind) {
      case "constant":
        return constant(plan.value);
      case "negate":
        return negate(this.independent(plan.operand, dependencies), budget);
      case "abs":
        return mapValues(this.independent(plan.operand, dependencies), Math.abs, budget);
      case "reference":
        return this.remembered(plan.instruction.plan, dependencies);
      case "operations":
        if (["+", "-"].includes(plan.steps[0]!.operator)) {
          const terms = plan.steps.map(({ operator, operand }) => {
            const roll = this.remembered(operand, dependencies);
            return operator === "-" ? negate(roll, budget) : roll;
          });
          return sumOfAll([this.independent(plan.first, dependencies), ...terms], budget);
        }
        return plan.steps.reduce(
          (left, { operator, operand }) =>
            operateOnRolls(
              left,
              operator,
              this.independent(operand, dependencies),
              plan.rounding,
              budget,
            ),
          this.independent(plan.first, dependencies),
        );
      case "set": {
        if (plan.source.kind === "dice") return this.ofDice(plan, plan.source, dependencies);
        const totals = partsOf(plan).map((member) => ({
          die: this.remembered(member, dependencies),
          count: 1,
        }));
        const borrowed = instructionsUsedBy(plan).map((lender) =>
          this.lentBy(lender, dependencies),
        );
        return worthOfPool([...totals, ...borrowed], plan.rules, budget);
      }
      case "branch":
        return null;
    }
  }

  /** Only for a pooled instruction, which is one plain set. */
  private lentBy({ sets }: Instruction, dependencies: Dependencies): DiceGroup {
    const set = sets[0]!;
    const [count] = partsOf(set);
    const die = this.independent(oneDieOf(set, { kind: "sum" }), dependencies);
    return { die, count: this.independent(count!, dependencies).minimum() };
  }

  /** A mixture over whichever of the count, the sides and the limit are rolled. */
  private ofDice(
    { rules }: SetPlan,
    source: DiceSource,
    dependencies: Dependencies,
  ): Distribution | null {
    const { budget, depth } = this;
    let isCovered = true;
    const over = (
      part: Plan,
      next: (value: number) => Distribution | null,
    ): Distribution | null => {
      if (part.kind === "constant") return next(part.value);
      const values = this.remembered(part, dependencies);
      let left = values.support.length;
      const branchFor = (value: number): Distribution | number => {
        const available = budget.available;
        const branch = isCovered ? next(value) : null;
        isCovered = branch !== null;
        // The values ascend, and more dice, sides or explosions never cost less.
        budget.foresee(
          (available - budget.available) * --left,
          "Following each result of this roll",
        );
        return branch ?? 0;
      };
      const mixed = mixture(values, branchFor, budget);
      return isCovered ? mixed : null;
    };
    const withLimit = (faces: Faces, limit: number): Distribution | null => {
      const dice = prepareDie(source, faces, limit, depth, budget);
      if (source.count.kind !== "constant") {
        const counts = this.remembered(source.count, dependencies);
        for (const count of counts.support) checkCount(count, dice, rules, budget);
        const all = worthOfRolledCount(dice, counts, rules, budget);
        if (all) return all;
      }
      return over(source.count, (count) => {
        checkCount(count, dice, rules, budget);
        return worthOfDice(dice, count, rules, budget);
      });
    };
    const withFaces = (faces: Faces): Distribution | null => {
      const limit = source.explosion?.limit;
      return limit ? over(limit, (value) => withLimit(faces, value)) : withLimit(faces, Infinity);
    };
    return source.faces.kind === "faces"
      ? withFaces(source.faces.die)
      : over(source.faces, withFaces);
  }

  private byRolling(
    plan: Plan,
    prelude: readonly Instruction[],
    dependencies: Dependencies,
  ): Distribution {
    const chooser = new ShortcutChooser(
      dependencies,
      (part) => this.remembered(part, dependencies),
      this.budget,
    );
    const roller = new Roller(chooser, this.depth, this.budget);
    return chooser.distributionOf(() => {
      roller.begin(prelude);
      if (plan.kind !== "branch") return roller.rolled(plan);
      const arm = roller.decide(plan);
      if (typeof arm === "number") return arm;
      return dependencies.isIndependent(arm)
        ? this.remembered(arm, dependencies)
        : roller.valueOf(arm);
    });
  }
}

/** By halves, which keeps a long sum from growing by one small die at a time. */
function sumOfAll(rolls: readonly Distribution[], budget: Budget): Distribution {
  if (rolls.length === 1) return rolls[0]!;
  const half = Math.ceil(rolls.length / 2);
  const [left, right] = [rolls.slice(0, half), rolls.slice(half)];
  if (rolls.length >= LONG_SUM) {
    // The last product is of two integers at least this long, and takes half of all the work.
    const bits = rolls.reduce((sum, { total }) => sum + bitLength(total) - 1, 0);
    const length = (part: readonly Distribution[]): number =>
      bits * part.reduce((sum, { support }) => sum + support.length - 1, 1);
    budget.foresee(2 * productCost(length(left), length(right)), "Adding these rolls");
  }
  return operateOnRolls(sumOfAll(left, budget), "+", sumOfAll(right, budget), "floor", budget);
}
