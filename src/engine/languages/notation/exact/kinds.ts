// Keeping, or finding repeats, among a number of dice that is itself rolled, by explosions or by a filter.
//
// Sort the faces into a few kinds: first or added roll, exploding or not, filtered out or live.
// Once it is known how many dice there are of each kind, they are independent again, and form an
// ordinary mixed pool. So deal hands of kinds, and work out the pool that each stands for.
import type { Budget } from "../../../../common/budget.js";
import { add, mapValues } from "../../../odds/distributions/arithmetic.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { Tally } from "../../../odds/distributions/tally.js";
import { keepRanks } from "../../../odds/evaluation/keep/index.js";
import { ranksOf, type Ranks, type Selection } from "../../../odds/evaluation/keep/ranks.js";
import { Fraction } from "../../../odds/numbers/fraction.js";
import { constant, filter } from "../../../odds/sources/dice.js";
import { isSameDie, type Dice } from "../../../odds/sources/pool.js";
import { dieCost } from "../plan/costs.js";
import type { Rules } from "../plan/plan.js";
import { plainDie, refined } from "../plan/rules.js";
import { listFaces, type Faces, type PreparedDie } from "../roll/prepared-die.js";
import { listHands } from "./hands.js";
import type { SummaryKey, Summary } from "./summary.js";

type Score = ((value: number) => number) | undefined;

interface Sorted {
  /** The final values that a die of each kind can show. */
  readonly kinds: readonly Distribution[];
  /** Rolls kinds in place of faces. */
  readonly standIn: PreparedDie;
}

const WHAT = "Keeping among these dice";
const FILTERED_OUT = -1;

export function keepAmongKinds(
  dice: PreparedDie,
  count: number,
  rules: Rules,
  score: Score,
  budget: Budget,
): Distribution {
  const sorted = byKinds(dice, rules, budget);
  const keeper = new Keeper(sorted.kinds, rules.selections, score, budget);
  if (dice.explosion) keeper.foreseeAll(count, dice.explosion.depth);
  const [selection] = rules.selections;
  const enough = selection?.keeps ? selection.count : Infinity;
  return overHands(sorted, count, enough, (counts) => keeper.keep(counts), budget);
}

export function repeatsAmongKinds(
  dice: PreparedDie,
  count: number,
  rules: Rules,
  width: number,
  repeatsIn: (pool: Dice) => Distribution,
  budget: Budget,
): Distribution {
  const sorted = byKinds(dice, rules, budget);
  const poolOf = (counts: SummaryKey): Dice =>
    sorted.kinds
      .map((die, kind) => ({ die, count: counts[kind]! }))
      .filter(({ count }) => count > 0);
  return overHands(sorted, count, width, (counts) => repeatsIn(poolOf(counts)), budget);
}

function byKinds(dice: PreparedDie, rules: Rules, budget: Budget): Sorted {
  const kinds: Distribution[] = [];
  const first = dieOfKinds(dice.first, 0, dice, rules, kinds, budget);
  if (!dice.explosion) return { kinds, standIn: { ...dice, first, fresh: first } };
  const fresh = dieOfKinds(dice.fresh, dice.explosion.penalty, dice, rules, kinds, budget);
  const explosion = { ...dice.explosion, triggers: isExploding, triggerCost: 1, penalty: 0 };
  return { kinds, standIn: { ...dice, first, fresh, explosion } };
}

/** Of dice that all show one value, more than `enough` must make no difference to `worthOf`. */
function overHands(
  { kinds, standIn }: Sorted,
  count: number,
  enough: number,
  worthOf: (counts: SummaryKey) => Distribution,
  budget: Budget,
): Distribution {
  const hands = listHands(standIn, count, countsByKind(kinds, enough), budget);
  const tally = new Tally(budget);
  let cutWays = 0n;
  for (const { key, ways, isCut } of hands.list) {
    // A hand's ways already count the faces within each kind, so the quotient is whole.
    const worth = worthOf(key);
    tally.addAll(worth, ways / worth.total);
    if (isCut) cutWays += ways;
  }
  return tally.finish(cutWays === 0n ? Fraction.ZERO : new Fraction(cutWays, hands.total));
}

function isExploding(standInFace: number): boolean {
  return standInFace % 2 !== 0;
}

/**
 * A die that stands in for the real one. Each face is twice the number of a kind, plus one if it
 * explodes. The final values of new kinds are added to `kinds`.
 */
function dieOfKinds(
  faces: Faces,
  penalty: number,
  { explosion }: PreparedDie,
  rules: Rules,
  kinds: Distribution[],
  budget: Budget,
): Distribution {
  const die = listFaces(faces, budget).withRemaining(Fraction.ZERO);
  budget.spend(4 * die.support.length * (dieCost(rules) + (explosion?.triggerCost ?? 0)), WHAT);
  const valueOf = (face: number): number | undefined =>
    refined(rules, plainDie(face - penalty))?.value;
  const explodes = (face: number): number => Number(explosion?.triggers(face) ?? false);
  const kindOf = [0, 1].map((exploding) => {
    const live = filter(
      die,
      (face) => explodes(face) === exploding && valueOf(face) !== undefined,
      budget,
    );
    if (!live) return FILTERED_OUT;
    const values = mapValues(live, (face) => valueOf(face)!, budget);
    const kind = values.support.length === 1 ? constant(values.minimum()) : values;
    const known = kinds.findIndex((other) => isSameDie(other, kind));
    return known >= 0 ? known : kinds.push(kind) - 1;
  });
  return mapValues(
    die,
    (face) =>
      2 * (valueOf(face) === undefined ? FILTERED_OUT : kindOf[explodes(face)]!) + explodes(face),
    budget,
  );
}

function countsByKind(kinds: readonly Distribution[], enough: number): Summary {
  const most = kinds.map(({ total }) => (total === 1n ? enough : Infinity));
  return {
    empty: kinds.map(() => 0),
    dieCost: kinds.length,
    of: ({ natural }) => kinds.map((_, kind) => Number(kind === Math.floor(natural / 2))),
    join: (first, second) => first.map((dice, kind) => Math.min(most[kind]!, dice + second[kind]!)),
  };
}

class Keeper {
  private readonly kinds: readonly Distribution[];
  private readonly highestFirst: readonly number[];
  private readonly selections: readonly Selection[];
  private readonly score: Score;
  private readonly budget: Budget;
  private readonly known = new Map<string, Distribution>();

  constructor(
    kinds: readonly Distribution[],
    selections: readonly Selection[],
    score: Score,
    budget: Budget,
  ) {
    this.kinds = kinds;
    this.highestFirst = [...kinds.keys()].sort(
      (a, b) =>
        kinds[b]!.maximum() - kinds[a]!.maximum() || kinds[b]!.minimum() - kinds[a]!.minimum(),
    );
    this.selections = selections;
    this.score = score;
    this.budget = budget;
  }

  /** Times the pool in which nothing exploded, to refuse at once if its many variants cannot fit. */
  foreseeAll(count: number, depth: number): void {
    const available = this.budget.available;
    this.keep(this.kinds.map((_, kind) => (kind === 0 ? count : 0)));
    const { dropLowest, dropHighest } = ranksOf(this.selections, count);
    const kept = count - dropLowest - dropHighest;
    const pools = kept * (1 + kept / (2 * depth + 2));
    // Most variants keep fewer of the costly dice, and take a fraction of the time.
    this.budget.foresee(((available - this.budget.available) * pools) / 4, WHAT);
  }

  /** A kind whose values all lie above the others' takes the top ranks, and is kept on its own. */
  keep(counts: SummaryKey): Distribution {
    this.budget.spend(100, WHAT);
    const present = this.highestFirst.filter((kind) => counts[kind]! > 0);
    let size = counts.reduce((sum, count) => sum + count, 0);
    let { dropLowest, dropHighest } = ranksOf(this.selections, size);
    let kept = constant(0);
    while (present.length > 0 && dropLowest + dropHighest < size) {
      const [top, next] = present.map((kind) => this.kinds[kind]!);
      const layer = present.splice(0, next && next.maximum() > top!.minimum() ? present.length : 1);
      const dice = counts.map((count, kind) => (layer.includes(kind) ? count : 0));
      const inLayer = dice.reduce((sum, count) => sum + count, 0);
      size -= inLayer;
      const ranks = {
        dropHighest: Math.min(dropHighest, inLayer),
        dropLowest: Math.max(0, dropLowest - size),
      };
      kept = add(kept, this.keepOfPool(dice, ranks), this.budget);
      dropHighest -= ranks.dropHighest;
      dropLowest -= ranks.dropLowest;
    }
    return kept;
  }

  private keepOfPool(counts: SummaryKey, ranks: Ranks): Distribution {
    const name = `${counts.join()} ${ranks.dropLowest} ${ranks.dropHighest}`;
    let kept = this.known.get(name);
    if (!kept) {
      const pool = this.kinds.map((die, kind) => ({ die, count: counts[kind]! }));
      kept = keepRanks(pool, ranks, this.budget, this.score);
      this.known.set(name, kept);
    }
    return kept;
  }
}
