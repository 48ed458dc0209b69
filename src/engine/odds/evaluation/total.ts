// The total of any pool.
import type { Budget } from "../../../common/budget.js";
import { add } from "../distributions/arithmetic.js";
import type { Distribution } from "../distributions/distribution.js";
import { rememberedRoll } from "../distributions/remembered.js";
import { packedTotal } from "../distributions/rerolled-total.js";
import { sumOf, sumOfGroups } from "../distributions/sums.js";
import { Tally } from "../distributions/tally.js";
import { LOOKUP_COST } from "../numbers/costs.js";
import { constant } from "../sources/dice.js";
import {
  isDice,
  isUnbranched,
  keyOfGroups,
  originOf,
  regrouped,
  type Branch,
  type Part,
  type Pool,
} from "../sources/pool.js";
import { Rerolled } from "../sources/rerolled.js";
import { keepOfCards } from "./keep/cards.js";

/** An empty pool totals 0. The result's total is the pool's ways. */
export function sumPool(pool: Pool, budget: Budget): Distribution {
  if (!isUnbranched(pool)) return sumParts(pool, budget);
  return rememberedRoll(["sum", ...keyOfGroups(pool)], budget, () => sumParts(pool, budget));
}

function sumParts(pool: Pool, budget: Budget): Distribution {
  const parts = regrouped(pool, budget);
  if (parts.length > 1 && isDice(parts)) return sumOfGroups(parts, budget);
  const sums = parts.map((part) => sumPart(part, budget));
  return sums.length === 0 ? constant(0) : sums.reduce((sum, next) => add(sum, next, budget));
}

function sumPart(part: Part, budget: Budget): Distribution {
  if ("branches" in part) {
    const total =
      part.total?.(budget) ??
      (part instanceof Rerolled ? packedTotal(part, budget) : null) ??
      sumBranches(part.branches, 0, budget);
    return total.withRemaining(part.remaining);
  }
  if ("die" in part) return sumOf(part.die, part.count, budget);
  if (part.count <= 1) return part.count === 1 ? part.deck : constant(0);
  return keepOfCards({ pool: [part], skip: 0, keep: part.count }, (face) => face, budget);
}

/**
 * The total of the branches' groups from `position` on. Branches with the same group there are
 * mixed first, so that it is added only once.
 */
function sumBranches(branches: readonly Branch[], position: number, budget: Budget): Distribution {
  budget.spend(branches.length * 4 * LOOKUP_COST, "Adding up this pool");
  const tally = new Tally(budget);
  const byOrigin = new Map<Distribution, Map<number, Branch[]>>();
  for (const branch of branches) {
    const group = branch.groups[position];
    if (!group) {
      tally.add(0, branch.weight);
      continue;
    }
    const byCount = byOrigin.get(originOf(group)) ?? new Map<number, Branch[]>();
    const alike = byCount.get(group.count) ?? [];
    alike.push(branch);
    byOrigin.set(originOf(group), byCount.set(group.count, alike));
  }
  for (const byCount of byOrigin.values()) {
    for (const alike of byCount.values()) {
      const shared = sumPart(alike[0]!.groups[position]!, budget);
      tally.addAll(add(shared, sumBranches(alike, position + 1, budget), budget), 1n);
    }
  }
  return tally.finish();
}
