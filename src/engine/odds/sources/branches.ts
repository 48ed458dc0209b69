// Taking a pool apart into its possible make-ups, for rules that need to know which one they have.
import type { Budget } from "../../../common/budget.js";
import type { Distribution } from "../distributions/distribution.js";
import { Tally } from "../distributions/tally.js";
import { productCost, weightBytes } from "../numbers/costs.js";
import { constant } from "./dice.js";
import {
  isUnbranched,
  poolBits,
  poolRemaining,
  poolSize,
  poolWays,
  type Branch,
  type Group,
  type Pool,
} from "./pool.js";

const WHAT = "Following each way this pool can be made up";

/** What one branch takes in memory, apart from its weight and its dice. */
export const BRANCH_BYTES = 300;

/** One branch for each choice among those of the pool's parts. */
export function branchesOf(pool: Pool, budget: Budget): readonly Branch[] {
  const certain = pool.filter((part): part is Group => !("branches" in part));
  let branches: readonly Branch[] = [{ weight: 1n, groups: certain }];
  for (const part of pool) {
    if (!("branches" in part)) continue;
    const [count, bits] = [branches.length * part.branches.length, poolBits(pool)];
    budget.spend(count * (20 + pool.length + productCost(bits / 2, bits / 2)), WHAT);
    budget.allocate(count * (BRANCH_BYTES + 8 * pool.length) + weightBytes(count, bits), WHAT);
    branches = branches.flatMap((first) =>
      part.branches.map(({ weight, groups }) => ({
        weight: first.weight * weight,
        groups: [...first.groups, ...groups],
      })),
    );
  }
  return branches;
}

export function waysOfBranches(branches: readonly Branch[]): bigint {
  return branches.reduce((ways, { weight, groups }) => ways + weight * poolWays(groups), 0n);
}

/** Mixes what `evaluate` gives for each branch. Its total must divide the ways of the groups. */
export function mixBranches(
  pool: Pool,
  evaluate: (groups: readonly Group[]) => Distribution,
  budget: Budget,
): Distribution {
  if (isUnbranched(pool)) return evaluate(pool);
  const tally = new Tally(budget);
  const bits = poolBits(pool);
  for (const { weight, groups } of branchesOf(pool, budget)) {
    budget.spend((4 + groups.length) * (10 + productCost(bits, bits)), WHAT);
    const roll = evaluate(groups);
    tally.addAll(roll, (weight * poolWays(groups)) / roll.total);
  }
  return tally.finish(poolRemaining(pool, budget));
}

export function sizeVaries(pool: Pool): boolean {
  return pool.some(
    (part) =>
      "branches" in part && part.branches.some(({ groups }) => poolSize(groups) < part.count),
  );
}

/** Evaluates a rule that depends on how many dice or cards there are, which may vary. */
export function withSize(
  pool: Pool,
  evaluate: (pool: Pool, size: number) => Distribution,
  budget: Budget,
): Distribution {
  if (!sizeVaries(pool)) return evaluate(pool, poolSize(pool));
  return mixBranches(pool, (groups) => evaluate(groups, poolSize(groups)), budget);
}

/** The roll of how many dice and cards the pool has. */
export function sizesOf(pool: Pool, budget: Budget): Distribution {
  return withSize(pool, (_, size) => constant(size), budget);
}
