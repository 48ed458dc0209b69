// The points of a sweep have plans of their own, but mostly the same rolls in them. This keeps
// each distribution under what its plan says, so that `100d20kh50 >= 700..800` is solved once.
import type { Budget } from "../../../../common/budget.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { weightBytes } from "../../../odds/numbers/costs.js";
import { partsOf, type Plan } from "../plan/plan.js";

/** The share of the memory limit that is kept. Later rolls are solved each time. */
const MEMORY_SHARE = 1 / 4;
const KEY_CHARACTER_COST = 3;

export class SharedRolls {
  private readonly budget: Budget;
  private readonly keys = new WeakMap<Plan, string | null>();
  private readonly rolls = new Map<string, Distribution>();
  private bytes = 0;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  get(plan: Plan): Distribution | undefined {
    const key = this.keyOf(plan);
    return key === null ? undefined : this.rolls.get(key);
  }

  /** Only for an exact distribution. */
  keep(plan: Plan, roll: Distribution): void {
    const key = this.keyOf(plan);
    if (key === null) return;
    const bytes = this.bytes + key.length + weightBytes(roll.support.length, roll.bits / 2);
    if (bytes > this.budget.limits.memoryBytes * MEMORY_SHARE) return;
    this.bytes = bytes;
    this.rolls.set(key, roll);
  }

  /** Equal for plans that mean the same. Null for one that looks at dice rolled elsewhere. */
  keyOf(plan: Plan): string | null {
    let key = this.keys.get(plan);
    if (key === undefined) {
      key = standsAlone(plan) ? JSON.stringify(plan, withoutDerived) : null;
      this.budget.spend((key?.length ?? 0) * KEY_CHARACTER_COST, "Comparing the rolls of a sweep");
      this.keys.set(plan, key);
    }
    return key;
  }
}

function standsAlone(plan: Plan): boolean {
  const looksElsewhere =
    plan.kind === "reference" ||
    (plan.kind === "set" && "sets" in plan.source) ||
    (plan.kind === "branch" && plan.sets.length > 0);
  return !looksElsewhere && partsOf(plan).every(standsAlone);
}

/** Where a plan was written does not matter, and a die with listed faces has them in its name. */
function withoutDerived(field: string, value: unknown): unknown {
  return field === "span" || field === "die" ? undefined : value;
}
