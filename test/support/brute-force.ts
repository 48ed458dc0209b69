// The plain way to get odds: list every roll. The engine's fast paths are held equal to it.
import fc from "fast-check";
import { expect } from "vitest";
import { Budget } from "../../src/common/budget.js";
import { Tally } from "../../src/engine/odds/distributions/tally.js";

/** Every sequence of faces of the dice, each given as a list of equally likely faces. */
export function everyRoll(dice) {
  return dice.reduce(
    (rolls, faces) => rolls.flatMap((roll) => faces.map((face) => [...roll, face])),
    [[]],
  );
}

/** Every order of the cards, with equal cards told apart. */
export function everyShuffle(cards) {
  if (cards.length === 0) return [[]];
  return cards.flatMap((card, index) =>
    everyShuffle(cards.toSpliced(index, 1)).map((rest) => [card, ...rest]),
  );
}

/** `[value, ways]` in ascending order of value. */
export function waysByValue(values) {
  const ways = new Map();
  for (const value of values) ways.set(value + 0, (ways.get(value + 0) ?? 0n) + 1n);
  return [...ways].sort(([a], [b]) => a - b);
}

export const bruteForce = (dice, rule) => waysByValue(everyRoll(dice).map(rule));
export const total = (faces) => faces.reduce((sum, face) => sum + face, 0);
export const ascending = (faces) => faces.toSorted((a, b) => a - b);
export const plainFaces = (sides) => Array.from({ length: sides }, (_, index) => index + 1);
export const repeated = (item, count) => Array.from({ length: count }, () => item);

/** The very weights, not only their ratios. */
export function expectWays(roll, expected) {
  expect([...roll.weights]).toEqual(expected);
  expect(roll.total).toBe(expected.reduce((sum, [, ways]) => sum + ways, 0n));
}

export function expectSameChances(roll, expected) {
  const all = expected.reduce((sum, [, ways]) => sum + ways, 0n);
  expect([...roll.weights].map(([value, ways]) => [value, ways * all])).toEqual(
    expected.map(([value, ways]) => [value, ways * roll.total]),
  );
}

/** Plain, weighted, evenly spaced and widely scattered dice, as each takes another path. */
export const anyFaces = fc.oneof(
  fc.integer({ min: 1, max: 5 }).map(plainFaces),
  fc.array(fc.integer({ min: -3, max: 6 }), { minLength: 1, maxLength: 5 }),
  fc.array(
    fc.integer({ min: -2, max: 3 }).map((face) => 7 * face + 2),
    { minLength: 1, maxLength: 4 },
  ),
  fc.array(fc.constantFrom(-5000, 1, 2, 1_000_000), { minLength: 1, maxLength: 4 }),
);

const groupsOf = (faces) =>
  fc.array(fc.record({ faces, count: fc.integer({ min: 0, max: 5 }) }), {
    minLength: 1,
    maxLength: 3,
  });

/** Dice that are lower parts of one die, as a d4 and a d6 are of a d8. */
const family = anyFaces.chain((faces) =>
  groupsOf(fc.constantFrom(...faces).map((highest) => faces.filter((face) => face <= highest))),
);

/** Groups of like dice, few enough to list every roll. */
export const anyGroups = fc
  .oneof(
    groupsOf(anyFaces),
    family,
    fc.tuple(family, family).map((both) => both.flat()),
  )
  .filter(
    (groups) => groups.reduce((ways, { faces, count }) => ways * faces.length ** count, 1) < 4000,
  );

export const diceOf = (groups) => groups.flatMap(({ faces, count }) => repeated(faces, count));

export const poolOf = (groups) =>
  groups.map(({ faces, count }) => ({ die: fromFaces(faces, new Budget()), count }));

/** The die of equally likely faces, which may repeat. */
export function fromFaces(faces: readonly number[], budget: Budget) {
  const tally = new Tally(budget);
  for (const face of faces) tally.add(face, 1n);
  return tally.finish();
}
