// Keeping among cards, or cards and dice together. It follows the pool's placements from the top.
// Each state holds the polynomial of the total so far, packed into one integer, so that a move is
// a product and a sum; exponents count up from the worst score so far, as in by-placing.ts. Once
// the last kept card is placed, only the number of ways to place the others matters.
import type { Budget } from "../../../../common/budget.js";
import type { Distribution } from "../../distributions/distribution.js";
import { fromPolynomial, packingCost, unpack } from "../../distributions/polynomial.js";
import { additionCost, LOOKUP_COST, termCost, weightBytes } from "../../numbers/costs.js";
import { toBigInt } from "../../numbers/ways.js";
import { Placements, type Layers, type Unplaced } from "../../sources/placements.js";
import { poolRemaining, poolWays, type Group, type Hand } from "../../sources/pool.js";
import { keepByFold } from "./by-fold.js";
import { ADDING_CARDS, keepOfOneDeck } from "./one-deck.js";
import { keptAmong, scoringOf, type RankWindow, type Scoring } from "./window.js";

/** With so few faces a state has about one total, and a polynomial would be all zeros. */
const FEW_FACES = 3;

export function keepOfCards(
  window: RankWindow<Group>,
  score: (face: number) => number,
  budget: Budget,
): Distribution {
  const { pool } = window;
  const remaining = poolRemaining(pool, budget);
  const scoring = scoringOf(window, score, budget);
  if (!scoring || scoring.faces.length <= FEW_FACES) {
    return keepByFold(window, score, budget).withRemaining(remaining);
  }
  const only = pool.length === 1 ? pool[0]! : null;
  const sums =
    only && "deck" in only && hasFewCopies(only)
      ? keepOfOneDeck(window, only.deck, scoring, budget).reverse()
      : keptSums(window, scoring, budget);
  return fromPolynomial(sums, scoring.grid, poolWays(pool), remaining, budget);
}

/** Going card by card is slower once a face has more copies than are drawn, or than stay undrawn. */
function hasFewCopies({ deck, count }: Hand): boolean {
  const cards = Number(deck.total);
  return cards / deck.support.length <= Math.min(count, cards - count) + 1;
}

/** The weights of the kept total, from the lowest up. */
function keptSums(window: RankWindow<Group>, scoring: Scoring, budget: Budget): bigint[] {
  const placements = new Placements([window.pool], budget);
  const slotBits = placements.bits;
  budget.allocate(weightBytes(2 * scoring.length, slotBits), ADDING_CARDS);
  budget.spend(packingCost(scoring.length, slotBits), ADDING_CARDS);
  const layers = placements.layers();
  const completions = completionsOf(layers, placements, budget);

  let states = new Map<Unplaced, { placed: number; sums: bigint }>();
  for (const [start, sums] of placements.starts) states.set(start, { placed: 0, sums });
  let [finished, widest] = [0n, 0];
  layers.forEach((layer, index) => {
    const shortfall = scoring.shortfalls[index]!;
    const widening = Math.max(0, shortfall - widest);
    widest += widening;
    const bitsAfter = (placed: number): number =>
      (keptAmong(window, 0, placed) * widest + 1) * slotBits;
    const reached = layers[index + 1]?.size ?? 0;
    budget.allocate((Math.min(reached, 2 * states.size) * bitsAfter(Infinity)) / 8, ADDING_CARDS);
    const next: typeof states = new Map();
    finished <<= BigInt(window.keep * widening * slotBits);
    for (const [unplaced, { placed, sums: narrow }] of states) {
      budget.spend(additionCost(bitsAfter(placed)), ADDING_CARDS);
      const sums = narrow << BigInt(keptAmong(window, 0, placed) * widening * slotBits);
      const shifted = (ways: bigint, shown: number): bigint => {
        const bits = bitsAfter(placed + shown);
        budget.spend(2 * LOOKUP_COST + termCost(bits, 64), ADDING_CARDS);
        const exponent = keptAmong(window, placed, shown) * (widest - shortfall);
        const product = ways === 1n ? sums : sums * ways;
        return exponent === 0 ? product : product << BigInt(exponent * slotBits);
      };
      let finishing = 0n;
      for (const move of layer.get(unplaced)!) {
        const shown = move.countsCode;
        if (placed + shown >= window.skip + window.keep) {
          finishing += toBigInt(move.ways) * completions[index + 1]!.get(move.next)!;
          continue;
        }
        const state = next.get(move.next) ?? { placed: placed + shown, sums: 0n };
        next.set(move.next, state);
        state.sums += shifted(toBigInt(move.ways), shown);
      }
      if (finishing !== 0n) finished += shifted(finishing, Infinity);
    }
    states = next;
  });
  return unpack(finished, scoring.length, slotBits);
}

/** For each face and after the last, the ways to place all that is unplaced there. */
function completionsOf(
  layers: Layers,
  { done, bits }: Placements,
  budget: Budget,
): ReadonlyMap<Unplaced, bigint>[] {
  const completions = [new Map([[done, 1n]])];
  for (const layer of layers.toReversed()) {
    const [after, here] = [completions.at(-1)!, new Map<Unplaced, bigint>()];
    for (const [unplaced, moves] of layer) {
      budget.spend(2 * moves.length * (LOOKUP_COST + termCost(bits / 2, bits / 2)), ADDING_CARDS);
      here.set(
        unplaced,
        moves.reduce((sum, { ways, next }) => sum + toBigInt(ways) * after.get(next)!, 0n),
      );
    }
    completions.push(here);
  }
  return completions.reverse();
}
