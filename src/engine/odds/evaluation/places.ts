// For a rule that reads only some places of a sorted hand, such as the lowest die and the highest.
// Hands that agree at those places are all one to it, and they can be counted without being listed.
import type { Budget } from "../../../common/budget.js";
import { quotientCost, waysCost } from "../numbers/costs.js";
import { over, plus, times, toWays, type Ways } from "../numbers/ways.js";
import { poolBits, type DiceGroup } from "../sources/pool.js";
import { LISTING, type HandVisitor } from "./hands.js";

/**
 * Of the ascending hands that agree at the `places`, which ascend too, visits the first in
 * dictionary order, with the ways to roll any of them. The visits are in dictionary order.
 */
export function forEachHandByPlaces(
  group: DiceGroup,
  places: readonly number[],
  visit: HandVisitor,
  budget: Budget,
): void {
  const { die, count } = group;
  const bits = poolBits([group]);
  const termCost = 2 * waysCost(bits, die.bits) + (bits <= 53 ? 0 : quotientCost(bits, 64));
  const hand = Array.from({ length: count }, () => die.minimum());
  let higher = die.total;
  const waysAbove = die.ways.map((ways) => toWays((higher -= ways)));

  /** The ways for so many dice, if each is among those of `lower` or falls in `weight` new ways. */
  const waysFor = (dice: number, lower: readonly Ways[], weight: Ways): Ways => {
    budget.spend((dice + 1) * termCost, LISTING);
    let sum = lower[dice] ?? 0;
    let choices: Ways = 1;
    for (let added = 1; added <= dice; added++) {
      choices = over(times(choices, times(weight, dice - added + 1)), added);
      sum = plus(sum, times(choices, lower[dice - added] ?? 0));
    }
    return sum;
  };

  /** `below[k]` is the ways for k dice to lie under the face `from` and fill `filled` places. */
  const walk = (from: number, filled: number, below: readonly Ways[]): void => {
    for (let index = from; index < die.support.length; index++) {
      const weight = toWays(die.ways[index]!);
      const upToFace: Ways[] = [];
      for (let dice = 0; dice <= count; dice++) upToFace.push(waysFor(dice, below, weight));
      for (let reached = places.length; reached > filled; reached--) {
        hand.fill(die.support[index]!, places[filled]);
        const [last, next] = [places[reached - 1]!, places[reached] ?? count];
        const ways = upToFace.map((each, dice) => (dice > last && dice <= next ? each : 0));
        if (reached < places.length) walk(index + 1, reached, ways);
        else visit(hand, waysFor(count, ways, waysAbove[index]!));
      }
      below = upToFace.slice(0, places[filled]! + 1);
    }
  };
  walk(0, 0, [1]);
}
