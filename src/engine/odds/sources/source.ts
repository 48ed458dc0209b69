// A source of multisets: whatever can say, face by face from the highest down, how many of its
// dice or cards may show that face and in how many ways. A new kind of randomiser goes here.
import type { Budget } from "../../../common/budget.js";
import type { Distribution } from "../distributions/distribution.js";
import { binomialBits, LOOKUP_COST, quotientCost, weightBytes } from "../numbers/costs.js";
import { binomials } from "../numbers/integers.js";
import { times, toBigInt, toWays, type Ways } from "../numbers/ways.js";
import { WorkingMemory } from "../numbers/working-memory.js";
import type { Deal } from "./deck.js";
import { waitingAt, type Family } from "./families.js";
import { poolSize } from "./pool.js";

/** One way for a source to show a face. */
export interface Showing {
  /** How many show it, in each of the source's hands. */
  readonly counts: readonly number[];
  /** What is then left to place. */
  readonly left: number;
  readonly ways: Ways;
}

/** What is left to place is a number that only the source need understand, and 0 when nothing is. */
export interface Source {
  /**
   * Every showing after which the rest can still be placed on lower faces. Null if the face is not
   * one of the source's own, which changes nothing. Faces that behave alike may share one list.
   */
  showingsAt(face: number, left: number): readonly Showing[] | null;
}

export const PLACING = "Going through this pool face by face";

const MOST_REMEMBERED_DICE = 100;
const MOST_REMEMBERED_SHOWINGS = 10_000;

function chargeShowings(count: number, bits: number, budget: Budget): void {
  budget.spend(count * (6 + quotientCost(bits, 64)), PLACING);
  budget.allocate(weightBytes(count, bits) + 100 * count, PLACING);
}

/** The dice of one family. What is left is how many are unplaced. */
export function diceSource(family: Family, budget: Budget): Source {
  const { die, members } = family;
  // The showings of the last face, by what is unplaced. They serve while its terms stay the same.
  const known = new Map<number, Showing[]>();
  let terms = { face: NaN, weight: 0n, waiting: 0, isLowest: false };
  const visit = (face: number): void => {
    budget.spend(members.length * LOOKUP_COST, PLACING);
    const weight = die.weights.get(face) ?? 0n;
    const [waiting, isLowest] = [poolSize(waitingAt(family, face)), face === die.minimum()];
    if (weight !== terms.weight || waiting !== terms.waiting || isLowest) known.clear();
    terms = { face, weight, waiting, isLowest };
  };
  return {
    showingsAt(face, unplaced) {
      if (face !== terms.face) visit(face);
      const { weight, waiting, isLowest } = terms;
      if (weight === 0n) return null;
      let showings = known.get(unplaced);
      if (showings) return showings;
      const able = unplaced - waiting;
      // At a die's lowest face, all that are left must show it.
      const fewest = isLowest ? able : 0;
      chargeShowings(able - fewest + 1, able * (die.bits + 1), budget);
      showings = [];
      let ways = weight ** BigInt(fewest);
      for (let shown = fewest; shown <= able; shown++) {
        showings.push({ counts: [shown], left: unplaced - shown, ways: toWays(ways) });
        ways = (ways * weight * BigInt(able - shown)) / BigInt(shown + 1);
      }
      if (able <= MOST_REMEMBERED_DICE) known.set(unplaced, showings);
      return showings;
    },
  };
}

/** What is left of a deal is each hand's missing cards, as the digits of one number. */
export function leftOfDeal(sizes: readonly number[]): number {
  return sizes.reduce((states, size) => states * (size + 1), 1) - 1;
}

/** Hands from one shuffle. A single hand may start with fewer cards left than its size. */
export function dealSource({ deck, sizes }: Deal, budget: Budget): Source {
  const lowerCards = cardsBelow(deck, budget);
  const choicesAmong = binomialRows(
    sizes.reduce((a, b) => Math.max(a, b)),
    budget,
  );
  /** With `needed` or more of the cards going to the hands. */
  const showingsOf = (copies: bigint, left: number, needed: number): Showing[] => {
    const missing = digitsOf(left, sizes);
    let later = missing.reduce((sum, count) => sum + count, 0);
    let showings: (Showing & { taken: number })[] = [{ counts: [], left, ways: 1, taken: 0 }];
    let place = 1;
    missing.forEach((most, hand) => {
      later -= most;
      const extended: typeof showings = [];
      for (const { counts, left: before, ways, taken } of showings) {
        const choices = choicesAmong(copies - toBigInt(taken));
        const low = Math.max(0, needed - taken - later);
        const high = Math.min(most, choices.length - 1);
        chargeShowings(2 + high - low, 64 * (hand + 1), budget);
        for (let shown = low; shown <= high; shown++) {
          extended.push({
            counts: hand === 0 ? [shown] : [...counts, shown],
            left: before - shown * place,
            ways: times(ways, choices[shown]!),
            taken: taken + shown,
          });
        }
      }
      showings = extended;
      place *= sizes[hand]! + 1;
    });
    return showings;
  };

  // Kinds with as many copies have the same showings, until the lower cards run short.
  const known = new Map<number, Showing[]>();
  let [knownCopies, knownShowings] = [0n, 0];
  return {
    showingsAt(face, left) {
      const copies = deck.weights.get(face);
      if (copies === undefined) return null;
      // Whatever the lower cards cannot fill must come from this kind.
      const needed = digitsOf(left, sizes).reduce((a, b) => a + b) - lowerCards.get(face)!;
      if (needed > 0) return showingsOf(copies, left, needed);
      if (copies !== knownCopies) {
        known.clear();
        [knownCopies, knownShowings] = [copies, 0];
      }
      let showings = known.get(left);
      if (showings) return showings;
      showings = showingsOf(copies, left, 0);
      knownShowings += showings.length;
      if (knownShowings <= MOST_REMEMBERED_SHOWINGS) known.set(left, showings);
      return showings;
    },
  };
}

/** Gives the ways to choose 0, 1, … up to `most` of so many cards. Each row is made once. */
function binomialRows(most: number, budget: Budget): (cards: bigint) => readonly Ways[] {
  const rows = new Map<bigint, Ways[]>();
  const memory = new WorkingMemory(PLACING, budget);
  return (cards) => {
    let row = rows.get(cards);
    if (row) return row;
    const last = Math.min(most, Number(cards));
    const bits = binomialBits(cards, Math.min(last, Math.ceil(Number(cards) / 2)));
    budget.spend((last + 1) * 2 * quotientCost(bits, 64), PLACING);
    memory.grow(weightBytes(last + 1, bits));
    rows.set(cards, (row = binomials(cards, last).map(toWays)));
    return row;
  };
}

function cardsBelow(deck: Distribution, budget: Budget): Map<number, number> {
  budget.spend(deck.support.length * 4 * LOOKUP_COST, PLACING);
  const below = new Map<number, number>();
  let cards = 0;
  deck.support.forEach((face, index) => {
    below.set(face, cards);
    cards += Number(deck.ways[index]);
  });
  return below;
}

function digitsOf(left: number, sizes: readonly number[]): number[] {
  return sizes.map((size) => {
    const digit = left % (size + 1);
    left = (left - digit) / (size + 1);
    return digit;
  });
}
