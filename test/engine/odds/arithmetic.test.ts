import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  add,
  combine,
  compare,
  higher,
  lower,
  subtract,
} from "../../../src/engine/odds/distributions/arithmetic.js";
import { Budget } from "../../../src/common/budget.js";
import { constant, reroll, uniform } from "../../../src/engine/odds/sources/dice.js";
import { explode } from "../../../src/engine/odds/mechanics/explosion.js";
import { mixture } from "../../../src/engine/odds/distributions/mixture.js";
import { powerRecurrence } from "../../../src/engine/odds/distributions/polynomial-power.js";
import { multiply, toPolynomial } from "../../../src/engine/odds/distributions/polynomial.js";
import { sumOf, sumOfRolledCount } from "../../../src/engine/odds/distributions/sums.js";
import {
  anyFaces,
  bruteForce,
  everyRoll,
  expectSameChances,
  expectWays,
  repeated,
  total,
  fromFaces,
} from "../../support/brute-force.js";

const die = (faces) => fromFaces(faces, new Budget());

function schoolbook(a, b) {
  const product = repeated(0n, a.length + b.length - 1);
  a.forEach((x, i) => b.forEach((y, j) => (product[i + j] += x * y)));
  return product;
}

it.each([
  ["add", add, ([a, b]) => a + b],
  ["subtract", subtract, ([a, b]) => a - b],
  ["higher", higher, ([a, b]) => Math.max(a, b)],
  ["lower", lower, ([a, b]) => Math.min(a, b)],
  ["compare", compare, ([a, b]) => Math.sign(a - b)],
  ["combine", (a, b, budget) => combine(a, b, (x, y) => x * y - y, budget), ([a, b]) => a * b - b],
])("%s equals listing every pair", (_, operate, rule) => {
  fc.assert(
    fc.property(anyFaces, anyFaces, (a, b) => {
      expectWays(operate(die(a), die(b), new Budget()), bruteForce([a, b], rule));
    }),
  );
});

describe("polynomials", () => {
  const runs = fc
    .array(fc.tuple(fc.bigInt(0n, 2n ** 70n), fc.integer({ min: 1, max: 12 })), { maxLength: 8 })
    .map((list) => [
      3n,
      ...list.flatMap(([weight, length]) => repeated(weight % 3n ? weight : 0n, length)),
    ]);
  const flat = fc.integer({ min: 1, max: 30 }).map((length) => repeated(1n, length));
  const factor = (coefficients) => ({
    coefficients,
    bits: coefficients.reduce((a, b) => a + b).toString(2).length,
  });

  it("multiply as in school", () => {
    fc.assert(
      fc.property(fc.oneof(runs, flat), fc.oneof(runs, flat), (a, b) => {
        expect(multiply(factor(a), factor(b), "Testing", new Budget())).toEqual(schoolbook(a, b));
      }),
    );
  });

  it("are raised to a power as by repeated multiplication", () => {
    fc.assert(
      fc.property(fc.oneof(runs, flat), fc.integer({ min: 1, max: 6 }), (base, count) => {
        expect(powerRecurrence(base, count, 64).run()).toEqual(
          repeated(base, count).reduce(schoolbook),
        );
      }),
    );
  });
});

describe("sums", () => {
  it("of exploding dice equal repeated multiplication", () => {
    const [sizes, depths] = [fc.integer({ min: 2, max: 8 }), fc.nat(9)];
    fc.assert(
      fc.property(sizes, depths, fc.integer({ min: 2, max: 4 }), (sides, depth, count) => {
        const plain = uniform(1, sides, new Budget());
        const triggers = (face) => face === sides;
        const exploded = explode({ first: plain, added: plain, triggers, depth }, new Budget());
        const base = toPolynomial(exploded, 1);
        expect(powerRecurrence(base, count, 64).run()).toEqual(
          repeated(base, count).reduce(schoolbook),
        );
      }),
    );
  });

  it("equal adding the dice one at a time", () => {
    const wide = fc.array(fc.integer({ min: -20, max: 60 }), { minLength: 20, maxLength: 60 });
    fc.assert(
      fc.property(fc.oneof(anyFaces, wide), fc.integer({ min: 1, max: 7 }), (faces, count) => {
        const plain = repeated(die(faces), count).reduce((a, b) =>
          combine(a, b, (x, y) => x + y, new Budget()),
        );
        expectWays(sumOf(die(faces), count, new Budget()), [...plain.weights]);
      }),
    );
  });

  it("of a rolled count equal rolling spare dice and ignoring them", () => {
    const counts = fc.array(fc.nat(4), { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(counts, anyFaces, (countFaces, faces) => {
        const dice = [countFaces, ...repeated(faces, Math.max(...countFaces))];
        expectWays(
          sumOfRolledCount(die(countFaces), die(faces), new Budget()),
          bruteForce(dice, ([count, ...roll]) => total(roll.slice(0, count))),
        );
      }),
    );
  });

  it("refuse a result that a double cannot hold", () => {
    expect(() => sumOf(die([1, 2 ** 52]), 2, new Budget())).toThrow(/too large/);
    expect(() => add(constant(2 ** 52), die([2 ** 52, 0]), new Budget())).toThrow(/too large/);
  });
});

it("rerolls until the face stands or the tries run out", () => {
  fc.assert(
    fc.property(anyFaces, fc.nat(3), fc.nat(4), (faces, times, under) => {
      expectSameChances(
        reroll(die(faces), (face) => face < under, times, new Budget()),
        bruteForce(
          repeated(faces, times + 1),
          (roll) => roll.find((face) => face >= under) ?? roll.at(-1),
        ),
      );
    }),
  );
});

describe("explosions", () => {
  it("equal following every chain, and report the chains that were cut", () => {
    const worth = (face, isAdded) => face - Number(isAdded);
    fc.assert(
      fc.property(anyFaces, anyFaces, fc.nat(3), fc.nat(5), (first, added, depth, from) => {
        const triggers = (face) => face >= from;
        const dice = [first, ...repeated(added, depth)];
        const chain = (roll) =>
          roll.slice(0, roll.findIndex((face) => !triggers(face)) + 1 || roll.length);
        const roll = explode(
          { first: die(first), added: die(added), triggers, depth, worth },
          new Budget(),
        );
        expectSameChances(
          roll,
          bruteForce(dice, (faces) => total(chain(faces).map((face, at) => worth(face, at > 0)))),
        );
        const rolls = everyRoll(dice);
        const cut = rolls.filter((faces) => faces.every(triggers)).length;
        expect(roll.remaining.numerator * BigInt(rolls.length)).toBe(
          BigInt(cut) * roll.remaining.denominator,
        );
      }),
      { numRuns: 300 },
    );
  });

  it("carry their cut through sums and mixtures", () => {
    const budget = new Budget();
    const d2 = uniform(1, 2, budget);
    const capped = explode(
      { first: d2, added: d2, triggers: (face) => face === 2, depth: 1 },
      budget,
    );
    // One die is cut in 1 of 4, and two in 1 − (3/4)².
    expect(String(sumOf(capped, 2, budget).remaining)).toBe("7/16");
    expect(String(subtract(capped, capped, budget).remaining)).toBe("7/16");
    expect(String(sumOfRolledCount(d2, capped, budget).remaining)).toBe("11/32");
    expect(String(mixture(d2, (face) => (face === 1 ? 0 : capped), budget).remaining)).toBe("1/8");
  });
});

it("gives a mixture the least common multiple of its branches' totals", () => {
  const budget = new Budget();
  const roll = mixture(die([4, 6]), (sides) => uniform(1, sides, budget), budget);
  expectWays(roll, [
    [1, 5n],
    [2, 5n],
    [3, 5n],
    [4, 5n],
    [5, 2n],
    [6, 2n],
  ]);
});
