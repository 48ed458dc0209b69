// Keeping among cards drawn from one deck. It goes up the sorted deck, and each card is drawn or
// is not. For each number kept so far it holds the polynomial of their total, packed into one
// integer, so that a card costs one sum for each. The cards that are drawn below and above the
// kept ones may be any, so only their binomials matter.
import type { Budget } from "../../../../common/budget.js";
import type { Distribution } from "../../distributions/distribution.js";
import { packingCost, unpack, zeros } from "../../distributions/polynomial.js";
import { additionCost, productCost, quotientCost, weightBytes } from "../../numbers/costs.js";
import { binomial, bitLength } from "../../numbers/integers.js";
import type { Group } from "../../sources/pool.js";
import { ascentOf, type RankWindow, type Scoring } from "./window.js";

export const ADDING_CARDS = "Adding up this many cards";

/** The weights of the kept total, by its shortfall. */
export function keepOfOneDeck(
  { pool, skip, keep }: RankWindow<Group>,
  deck: Distribution,
  scoring: Scoring,
  budget: Budget,
): bigint[] {
  const [cards, { count }] = [Number(deck.total), pool[0]!];
  const dropped = count - skip - keep;
  const slotBits = bitLength(binomial(deck.total, count));
  budget.allocate(weightBytes(2 * scoring.length, slotBits), ADDING_CARDS);
  budget.spend(packingCost(scoring.length, slotBits), ADDING_CARDS);

  // The last holds the hands that are finished. The lowest cards can only be dropped.
  const byKept = zeros(keep + 1).with(0, 1n);
  let [seen, end, width] = [dropped, 0, 0];
  let waysAbove = binomial(BigInt(cards - seen), skip);
  // With fewer kept than this, too few cards are left to fill the hand.
  const fewest = (): number => Math.max(0, keep + skip - (cards - seen));
  const most = (): number => Math.min(keep - 1, seen - dropped);
  const bitsOf = (kept: number): number => (kept * width + 1) * slotBits;
  ascentOf(scoring).forEach(({ widening, exponent }, index) => {
    end += Number(deck.ways[index]);
    if (end <= dropped) return;
    width = Math.max(width + widening, exponent);
    const [states, typicalBits] = [most() - fewest() + 2, bitsOf((fewest() + most()) / 2)];
    budget.allocate((states * typicalBits) / 8, ADDING_CARDS);
    budget.spend(states * additionCost(typicalBits), ADDING_CARDS);
    for (let kept = fewest(); kept <= most(); kept++) {
      byKept[kept]! <<= BigInt(kept * widening * slotBits);
    }
    byKept[keep]! <<= BigInt(keep * widening * slotBits);

    const shift = BigInt(exponent * slotBits);
    for (; seen < Math.min(end, cards - skip); seen++) {
      const [from, to] = [fewest(), most()];
      const perState = (exponent === 0 ? 1 : 2) * additionCost(bitsOf((from + to) / 2));
      const finishing = skip === 0 ? 0 : productCost(bitsOf(to), bitLength(waysAbove));
      const counting = 20 + 2 * quotientCost(slotBits, 64);
      budget.spend((to - from + 1) * perState + finishing + counting, ADDING_CARDS);
      waysAbove = (waysAbove * BigInt(cards - seen - skip)) / BigInt(cards - seen);
      for (let kept = to; kept >= from; kept--) {
        const sums = exponent === 0 ? byKept[kept]! : byKept[kept]! << shift;
        byKept[kept + 1]! += kept + 1 === keep && skip > 0 ? sums * waysAbove : sums;
      }
      if (cards - seen <= keep + skip) byKept[from] = 0n;
      else byKept[0] = (byKept[0]! * BigInt(seen + 1)) / BigInt(seen + 1 - dropped);
    }
  });
  return unpack(byKept[keep]!, scoring.length, slotBits);
}
