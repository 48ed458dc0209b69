// What can be asked of any pool of numbers, each with the plain rule for one list of its faces.
import { ascending, total } from "../../../../support/brute-force.js";

const widest = (hand) => Math.max(...hand.map((face) => hand.filter((f) => f === face).length));
const flipped = (face) => (face === 1 ? 5 : face);

export const POOL_RULES: [string, (hand: number[]) => number][] = [
  ["pool.sum()", total],
  ["pool.size()", (hand) => hand.length],
  ["pool.count(2..)", (hand) => hand.filter((face) => face >= 2).length],
  ["pool.ignore(2)", (hand) => total(hand.filter((face) => face !== 2))],
  ["pool.keep_highest(2)", (hand) => total(ascending(hand).slice(-2))],
  ["pool.keep_lowest(2)", (hand) => total(ascending(hand).slice(0, 2))],
  ["pool.drop_lowest()", (hand) => total(ascending(hand).slice(hand.length > 1 ? 1 : 0))],
  ["pool.convert(1, 5).keep_highest(2)", (hand) => total(ascending(hand.map(flipped)).slice(-2))],
  ["middle_of(pool, 1)", (hand) => ascending(hand)[(hand.length - 1) >> 1]],
  [
    "roll_map(pool.score(lambda face: (face, face > 1)), lambda t: t[0] * t[1])",
    (hand) => total(hand) * hand.filter((face) => face > 1).length,
  ],
  [
    "roll_map(pool.score(lambda face: (face * 2 ** 30, 2 ** 30)), lambda t: (t[0] + 3 * t[1]) // 2 ** 30)",
    (hand) => total(hand) + 3 * hand.length,
  ],
  ["pool_fold(pool, 0, lambda most, face, n: max(most, n))", widest],
  [
    "pool_map(pool, lambda hand: 3 * hand[0] - hand[-1] + len(hand), sorted=True)",
    (hand) => 3 * Math.min(...hand) - Math.max(...hand) + hand.length,
  ],
];
