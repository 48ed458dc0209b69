// Keeping among cards drawn from one deck. It goes down the sorted deck, and each card is drawn or
// is not. For each number drawn so far it holds the packed polynomial of their total, as
// by-placing.ts does, so that a card costs one sum for each. After the last kept card, the rest of
// the hand may be any of the lower cards.
import type { Budget } from "../../../../common/budget.js";
import type { Distribution } from "../../distributions/distribution.js";
import { packingCost, unpack, zeros } from "../../distributions/polynomial.js";
import { additionCost, quotientCost, termCost, weightBytes } from "../../numbers/costs.js";
import { binomial, bitLength } from "../../numbers/integers.js";
import type { Group } from "../../sources/pool.js";
import { keptAmong, type RankWindow, type Scoring } from "./window.js";

export const ADDING_CARDS = "Adding up this many cards";

/** The weights of the kept total, from the lowest up. */
export function keepOfOneDeck(
  window: RankWindow<Group>,
  deck: Distribution,
  scoring: Scoring,
  budget: Budget,
): bigint[] {
  const { count } = window.pool[0]!;
  const last = window.skip + window.keep;
  let lower = Number(deck.total);
  const slotBits = bitLength(binomial(deck.total, count));
  budget.allocate(weightBytes(2 * scoring.length, slotBits), ADDING_CARDS);
  budget.spend(packingCost(scoring.length, slotBits), ADDING_CARDS);

  const byDrawn = zeros(last).with(0, 1n);
  let restOfHand = binomial(deck.total, count - last);
  let [finished, widest] = [0n, 0];
  scoring.faces.forEach((face, index) => {
    const shortfall = scoring.shortfalls[index]!;
    const widening = Math.max(0, shortfall - widest);
    widest += widening;
    const bitsAfter = (drawn: number): number =>
      (keptAmong(window, 0, drawn) * widest + 1) * slotBits;
    const shift = BigInt((widest - shortfall) * slotBits);
    // With fewer drawn than this, too few cards are left to fill the hand.
    const fewest = (): number => Math.max(0, count - lower);
    const most = (): number => Math.min(last - 1, Number(deck.total) - lower);
    const copies = Number(deck.weights.get(face));
    const [states, typicalBits] = [
      Math.max(0, most() - fewest()) + 2,
      bitsAfter((fewest() + most()) / 2),
    ];
    budget.allocate((states * typicalBits) / 8, ADDING_CARDS);
    budget.spend(states * additionCost(typicalBits), ADDING_CARDS);

    finished <<= BigInt(window.keep * widening * slotBits);
    for (let drawn = fewest(); drawn <= most(); drawn++) {
      byDrawn[drawn]! <<= BigInt(keptAmong(window, 0, drawn) * widening * slotBits);
    }
    for (let copy = 0; copy < copies && fewest() < last; copy++) {
      const [from, to] = [fewest(), most()];
      const perState = (shift === 0n ? 1 : 2) * additionCost(bitsAfter((from + to) / 2));
      const finishing = termCost(bitsAfter(to), slotBits) + 2 * quotientCost(slotBits, 64);
      budget.spend((to - from + 1) * perState + finishing, ADDING_CARDS);
      restOfHand = (restOfHand * BigInt(lower - count + last)) / BigInt(lower);
      for (let drawn = to; drawn >= from; drawn--) {
        const sums = drawn < window.skip ? byDrawn[drawn]! : byDrawn[drawn]! << shift;
        if (drawn + 1 < last) byDrawn[drawn + 1]! += sums;
        else finished += sums * restOfHand;
      }
      if (lower-- <= count) byDrawn[from] = 0n;
    }
  });
  return unpack(finished, scoring.length, slotBits);
}
