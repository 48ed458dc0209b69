import fc from "fast-check";
import { expect, it } from "vitest";
import { Fraction } from "../../../../../src/index.js";
import {
  anyFaces,
  anyGroups,
  ascending,
  bruteForce,
  diceOf,
  everyRoll,
  expectSameChances,
  plainFaces,
  repeated,
  total,
} from "../../../../support/brute-force.js";
import { figureOf, lastOutput, rollOf } from "../../../../support/scripts.js";

const die = (faces) => `die_faces([${faces.join(", ")}])`;
const pool = (groups) =>
  `(${groups.map(({ faces, count }) => `dice_pool(${count}, ${die(faces)})`).join(" + ")})`;
const pools = anyGroups.filter((groups) => diceOf(groups).length >= 2);
const high = (face) => face >= 2;
const widest = (roll) =>
  Math.max(...roll.map((face) => roll.filter((other) => other === face).length));
const hasRun = (roll, length) =>
  roll.some((face) => plainFaces(length).every((step) => roll.includes(face + step - 1)));

it.each([
  ["pool.sum()", total],
  ["pool.count(2..)", (roll) => roll.filter(high).length],
  ["count(pool, [1, 3])", (roll) => roll.filter((face) => face === 1 || face === 3).length],
  ["pool.convert(..1, 4)", (roll) => total(roll.map((face) => (high(face) ? face : 4)))],
  ["pool.ignore(2..)", (roll) => total(roll.filter((face) => !high(face)))],
  ["pool.keep_highest(2)", (roll) => total(ascending(roll).slice(-2))],
  ["pool.keep_lowest(3)", (roll) => total(ascending(roll).slice(0, 3))],
  ["pool.drop_highest(1)", (roll) => total(ascending(roll).slice(0, -1))],
  ["pool.drop_lowest(1)", (roll) => total(ascending(roll).slice(1))],
  ["pool.order_stat(2)", (roll) => ascending(roll).at(-2)],
  [
    "middle_of(pool, 2)",
    (roll) =>
      total(
        ascending(roll)
          .slice((roll.length - 2) >> 1)
          .slice(0, 2),
      ),
  ],
  ["pool.clamp(0, 5)", (roll) => Math.min(5, Math.max(0, total(roll)))],
  ["abs(3 - pool) % 4", (roll) => Math.abs(3 - total(roll)) % 4],
  ["max(-pool // 3, -1)", (roll) => Math.max(Math.floor(-total(roll) / 3), -1)],
  ["pool_map(pool, lambda f: 2 * f[0] - f[-1])", (roll) => 2 * roll[0] - roll.at(-1)],
  [
    "pool_map(pool, lambda f: 2 * f[0] - f[-1], sorted=True)",
    (roll) => 2 * Math.min(...roll) - Math.max(...roll),
  ],
  ["pool_fold(pool, 0, lambda s, face, n: max(s, n))", widest],
  [
    "roll_map(pool_fold(pool, (0, 0), lambda s, face, n: (face, 1) if n and not s[1] else s), lambda s: s[0])",
    (roll) => Math.max(...roll),
  ],
])("%s equals listing every roll", (expression, rule) => {
  fc.assert(
    fc.property(pools, (groups) => {
      expectSameChances(
        rollOf(`pool = ${pool(groups)}\n${expression}`),
        bruteForce(diceOf(groups), rule),
      );
    }),
    { numRuns: 30 },
  );
});

it.each([
  ["pool.p_any(2..)", (roll) => roll.some(high)],
  ["pool.p_none(2..)", (roll) => !roll.some(high)],
  ["pool.p_at_least(2, 2..)", (roll) => roll.filter(high).length >= 2],
  ["pool.p_of_a_kind(3)", (roll) => widest(roll) >= 3],
  ["pool.p_straight()", (roll) => hasRun(roll, roll.length)],
  ["pool.p_all_equal()", (roll) => widest(roll) === roll.length],
  ["pool.p_all_different()", (roll) => widest(roll) === 1],
  ["pool > 4.5", (roll) => total(roll) > 4.5],
  ["-2.5 >= pool", (roll) => total(roll) <= -2.5],
  ["pool != 4", (roll) => total(roll) !== 4],
])("%s is the share of rolls in which it holds", (expression, holds) => {
  fc.assert(
    fc.property(pools, (groups) => {
      const rolls = everyRoll(diceOf(groups));
      const share = new Fraction(BigInt(rolls.filter(holds).length), BigInt(rolls.length));
      expect(figureOf(lastOutput(`pool = ${pool(groups)}\n${expression}`))).toBe(String(share));
    }),
    { numRuns: 30 },
  );
});

it("keeps, removes and rerolls each die of a pool", () => {
  const withOneAndTwo = anyFaces.map((faces) => [1, 2, ...faces.slice(0, 3)]);
  fc.assert(
    fc.property(withOneAndTwo, (faces) => {
      const two = `dice_pool(2, ${die(faces)})`;
      expectSameChances(
        rollOf(`${two}.keep(2..)`),
        bruteForce(repeated(faces.filter(high), 2), total),
      );
      expectSameChances(
        rollOf(`${two}.remove(1)`),
        bruteForce(
          repeated(
            faces.filter((face) => face !== 1),
            2,
          ),
          total,
        ),
      );
      const rerolled = ([a, b, c, d]) => (a === 1 ? b : a) + (c === 1 ? d : c);
      expectSameChances(rollOf(`${two}.reroll(1)`), bruteForce(repeated(faces, 4), rerolled));
    }),
    { numRuns: 30 },
  );
});

it("maps several rolls to numbers and to further rolls", () => {
  fc.assert(
    fc.property(anyFaces, anyFaces, anyFaces, (a, b, c) => {
      expectSameChances(
        rollOf(`roll_map([${die(a)}, ${die(b)}], lambda a, b: ${die(c)} + a if a > b else a == b)`),
        bruteForce([a, b, c], ([x, y, z]) => (x > y ? z + x : Number(x === y))),
      );
    }),
  );
});

it.each([
  [
    "roll_map(dice, lambda t: 100 * t[0] + t[1])",
    (roll) => total(roll.map(([a, b]) => 100 * a + b)),
  ],
  [
    "roll_map(die - die + sum([die]) + (1, 0), lambda t: t[0])",
    ([x, y, z]) => x[0] - y[0] + z[0] + 1,
  ],
  ["pool_map(dice, lambda f: f[0][0] - f[2][1])", (roll) => roll[0][0] - roll[2][1]],
  ["pool_map(dice, lambda f: f[0][0], sorted=True)", (roll) => Math.min(...roll.map(([a]) => a))],
  [
    "pool_fold(dice, 0, lambda s, face, n: s + n * face[0] * face[1])",
    (roll) => total(roll.map(([a, b]) => a * b)),
  ],
])("with tuples, %s equals listing every roll", (expression, rule) => {
  const place = fc.integer({ min: -2, max: 2 });
  fc.assert(
    fc.property(fc.array(fc.tuple(place, place), { minLength: 1, maxLength: 5 }), (faces) => {
      const script = `die = ${die(faces.map((face) => `(${face.join()})`))}\ndice = dice_pool(2, die) + die\n${expression}`;
      expectSameChances(rollOf(script), bruteForce(repeated(faces, 3), rule));
    }),
    { numRuns: 30 },
  );
});
