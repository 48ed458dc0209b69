// Like dice of which some were rolled again, chosen by how the others fell. They are then no longer
// independent, but they are once it is known what was held: some dice with their faces narrowed
// down, and some fresh ones. So the result is a pool with a branch for each such make-up.
import type { Budget } from "../../../common/budget.js";
import type { Distribution } from "../distributions/distribution.js";
import { eitherCut } from "../distributions/remaining.js";
import { cutOverCounts } from "../distributions/sums.js";
import { Tally } from "../distributions/tally.js";
import { LOOKUP_COST, powerBits, termCost, weightBytes } from "../numbers/costs.js";
import type { Cut } from "../numbers/cut.js";
import { Fraction } from "../numbers/fraction.js";
import { bitLength, powers } from "../numbers/integers.js";
import { WorkingMemory } from "../numbers/working-memory.js";
import { BRANCH_BYTES } from "./branches.js";
import { constant } from "./dice.js";
import {
  isDice,
  poolRemaining,
  poolWays,
  regrouped,
  type Branch,
  type Branching,
  type Dice,
  type DiceGroup,
  type Pool,
  type Relabel,
} from "./pool.js";

export const REROLLING = "Rerolling part of this pool";

/** A die, with a number that only equal dice share. */
interface NumberedDie {
  readonly id: number;
  readonly die: Distribution;
}

export class Rerolled implements Branching {
  /** The die that a reroll uses. */
  readonly fresh: Distribution;
  readonly count: number;
  readonly branches: readonly Branch<DiceGroup>[];
  readonly ways: bigint;
  readonly remaining: Cut;
  readonly total?: Branching["total"];

  constructor({
    fresh,
    count,
    branches,
    ways,
    remaining,
    total,
  }: Omit<Rerolled, "faces" | "relabelled">) {
    this.fresh = fresh;
    this.count = count;
    this.branches = branches;
    this.ways = ways;
    this.remaining = remaining;
    this.total = total;
  }

  get faces(): readonly number[] {
    return this.fresh.support;
  }

  relabelled(relabel: Relabel): Rerolled {
    const { fresh, count, ways, remaining } = this;
    const branches = this.branches.map(({ weight, groups }) => ({
      weight,
      groups: groups.map((group) => ({ die: relabel(group.die), count: group.count })),
    }));
    return new Rerolled({ fresh: relabel(fresh), count, branches, ways, remaining });
  }
}

/** The pool as dice that can be rerolled. Null unless it has some, and they are all alike. */
export function rerollable(pool: Pool, budget: Budget): Rerolled | null {
  const parts = regrouped(pool, budget);
  if (parts.length !== 1) return null;
  if (parts[0] instanceof Rerolled) return parts[0];
  if (!isDice(parts)) return null;
  const { die, count } = parts[0]!;
  const branches = [{ weight: 1n, groups: [{ die: die.withRemaining(Fraction.ZERO), count }] }];
  const [ways, remaining] = [poolWays(parts), poolRemaining(parts, budget)];
  return new Rerolled({ fresh: die, count, branches, ways, remaining });
}

/** Collects what is held before a reroll, and merges what comes to the same. */
export class Holdings {
  private readonly pool: Rerolled;
  /** The ways for the dice that are not rerolled after all to have fallen, by their number. */
  private readonly unrolled: readonly bigint[];
  private readonly dice = new Map<string, NumberedDie>();
  private readonly known = new WeakMap<Distribution, NumberedDie>();
  private readonly byKey = new Map<string, { weight: bigint; groups: Dice }>();
  private readonly freshCounts: Tally;
  private readonly plainDie: Distribution;
  private readonly memory: WorkingMemory;
  private readonly budget: Budget;
  readonly bits: number;

  /** At most `most` dice are rerolled. */
  constructor(pool: Rerolled, most: number, budget: Budget) {
    this.pool = pool;
    this.bits = bitLength(pool.ways) + powerBits(pool.fresh.total, most);
    budget.spend((most + 1) * termCost(this.bits, pool.fresh.bits), REROLLING);
    budget.allocate(weightBytes(most + 1, this.bits), REROLLING);
    this.unrolled = powers(pool.fresh.total, most);
    this.freshCounts = new Tally(budget);
    this.memory = new WorkingMemory(REROLLING, budget);
    this.budget = budget;
    this.plainDie = this.interned(pool.fresh.withRemaining(Fraction.ZERO)).die;
  }

  add(weight: bigint, held: Dice, rerolled: number): void {
    const { bits } = this;
    this.budget.spend(
      (held.length + 2) * (6 * LOOKUP_COST + termCost(bits / 2, bits / 2)),
      REROLLING,
    );
    weight *= this.unrolled.at(-1 - rerolled)!;
    const counts = new Map<NumberedDie, number>();
    const groups = [{ die: this.plainDie, count: rerolled }, ...held];
    if (!this.pool.fresh.remaining.isZero()) {
      this.freshCounts.add(rerolled, weight * poolWays(groups));
    }
    for (const { die, count } of groups) {
      if (count === 0) continue;
      const isCertain = die.support.length === 1 && die.total !== 1n;
      if (isCertain) weight *= die.total ** BigInt(count);
      const kind = this.interned(isCertain ? constant(die.minimum()) : die);
      counts.set(kind, (counts.get(kind) ?? 0) + count);
    }
    const sorted = [...counts].sort(([a], [b]) => a.id - b.id);
    const key = sorted.map(([{ id }, count]) => `${count}d${id}`).join();
    const branch = this.byKey.get(key);
    if (branch) {
      branch.weight += weight;
      return;
    }
    this.memory.grow(BRANCH_BYTES + 60 * sorted.length + weightBytes(1, bits));
    this.byKey.set(key, { weight, groups: sorted.map(([{ die }, count]) => ({ die, count })) });
  }

  finish(total?: Branching["total"]): Rerolled {
    const { pool, freshCounts, budget } = this;
    const { fresh, count } = pool;
    const inRerolls = freshCounts.isEmpty
      ? Fraction.ZERO
      : cutOverCounts(freshCounts.finish(), fresh.remaining, budget);
    return new Rerolled({
      fresh,
      count,
      branches: [...this.byKey.values()],
      ways: pool.ways * this.unrolled.at(-1)!,
      remaining: eitherCut(pool.remaining, inRerolls, budget),
      total,
    });
  }

  /** One object for all equal dice. */
  private interned(die: Distribution): NumberedDie {
    let kind = this.known.get(die);
    if (kind) return kind;
    this.budget.spend(die.support.length * (20 + termCost(die.bits, die.bits)), REROLLING);
    const key = `${die.support.join()} ${die.ways.map((ways) => ways.toString(16)).join()}`;
    kind = this.dice.get(key);
    if (!kind) {
      this.memory.grow(2 * weightBytes(die.support.length, die.bits));
      this.dice.set(key, (kind = { id: this.dice.size, die }));
    }
    this.known.set(die, kind);
    return kind;
  }
}
