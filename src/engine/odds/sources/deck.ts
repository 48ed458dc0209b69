// Cards. A deck is a distribution whose weights are its copies of each card, so that its total is
// its size, and cards of equal worth merge as a die's faces do.
import type { Budget } from "../../../common/budget.js";
import type { Distribution } from "../distributions/distribution.js";
import { Tally } from "../distributions/tally.js";
import { LOOKUP_COST, powerBits, quotientCost, weightBytes } from "../numbers/costs.js";
import { Fraction } from "../numbers/fraction.js";
import { gcd } from "../numbers/integers.js";
import { BRANCH_BYTES, waysOfBranches } from "./branches.js";
import { filter, type FaceTest } from "./dice.js";
import { poolFaces, type Branch, type Branching, type Hand, type Relabel } from "./pool.js";

/** Several hands from one shuffle. */
export interface Deal {
  readonly deck: Distribution;
  readonly sizes: readonly number[];
}

/** The deck less so many copies of some cards, which it has. At least one card must be left. */
export function withoutCards(
  deck: Distribution,
  removed: ReadonlyMap<number, bigint>,
  budget: Budget,
): Distribution {
  budget.spend(deck.support.length * 2 * LOOKUP_COST, "Taking these cards out");
  const left = new Tally(budget);
  deck.support.forEach((card, at) => left.add(card, deck.ways[at]! - (removed.get(card) ?? 0n)));
  return left.finish();
}

/**
 * The cards up to and including the last of so many matches. Given how many other cards came,
 * the matches and the others are two independent hands, so there is a branch for each number.
 */
export class DrawnUntil implements Branching {
  /** The matches that are drawn. */
  readonly matches: Hand;
  /** The rest of the deck. Null if every card matches. */
  readonly others: Distribution | null;
  readonly branches: readonly Branch[];
  readonly faces: readonly number[];
  readonly count: number;
  readonly ways: bigint;
  readonly remaining = Fraction.ZERO;
  private readonly weights: readonly bigint[];

  /** `weights` has one for each number of other cards, from 0 up. */
  constructor(
    matches: Hand,
    others: Distribution | null,
    weights: readonly bigint[],
    ways?: bigint,
  ) {
    this.matches = matches;
    this.others = others;
    this.weights = weights;
    this.branches = weights.map((weight, count) => ({
      weight,
      groups: others ? [matches, { deck: others, count }] : [matches],
    }));
    this.faces = poolFaces(this.branches[0]!.groups);
    this.count = matches.count + weights.length - 1;
    this.ways = ways ?? waysOfBranches(this.branches);
  }

  relabelled(relabel: Relabel): DrawnUntil {
    const { matches, others, weights, ways } = this;
    const relabelled = { deck: relabel(matches.deck), count: matches.count };
    return new DrawnUntil(relabelled, others && relabel(others), weights, ways);
  }
}

/** Draws until `times` cards have matched. Null if the deck has too few that do. */
export function drawUntil(
  deck: Distribution,
  isMatch: FaceTest,
  times: number,
  budget: Budget,
): DrawnUntil | null {
  const matching = filter(deck, isMatch, budget);
  if (!matching || matching.total < times) return null;
  const others = filter(deck, (card) => !isMatch(card), budget);
  const most = Number(others?.total ?? 0n);
  budget.checkDice(most + times);
  const [what, bits] = ["Drawing until these cards come", powerBits(deck.total, most)];
  const perBranch = 4 * quotientCost(bits, bits / 2) + (most + times) * quotientCost(most, 64);
  budget.spend((most + 1) * (100 + perBranch), what);
  budget.allocate((most + 1) * BRANCH_BYTES + weightBytes(most + 1, bits), what);

  // The shuffles that start with one given set of cards and end that run on a match number
  // times × (drawn − 1)! × (size − drawn)!. Only the ratios between those matter.
  const undrawn = deck.total - BigInt(times);
  let first = 1n;
  for (let other = 0; other < most; other++) first *= undrawn - BigInt(other);
  const weights = [first];
  for (let other = 0; other < most; other++) {
    weights.push((weights[other]! * BigInt(other + times)) / (undrawn - BigInt(other)));
  }
  const divisor = weights.reduce((common, weight) => gcd(common, weight));
  const reduced = weights.map((weight) => weight / divisor);
  return new DrawnUntil({ deck: matching, count: times }, others, reduced);
}
