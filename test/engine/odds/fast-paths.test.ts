// Each quick method of the mathematics beside a plain one. Counts are tried on both sides of 2^53.
import fc from "fast-check";
import { expect, it } from "vitest";
import { Budget } from "../../../src/common/budget.js";
import { combine, mapValues } from "../../../src/engine/odds/distributions/arithmetic.js";
import { sumDieByDie } from "../../../src/engine/odds/distributions/die-by-die.js";
import { Distribution } from "../../../src/engine/odds/distributions/distribution.js";
import { operateOnRolls } from "../../../src/engine/odds/distributions/operators.js";
import { toPolynomial } from "../../../src/engine/odds/distributions/polynomial.js";
import { foldPools } from "../../../src/engine/odds/evaluation/fold.js";
import { forEachHand } from "../../../src/engine/odds/evaluation/hands.js";
import { keepRanks } from "../../../src/engine/odds/evaluation/keep/index.js";
import { sumPool } from "../../../src/engine/odds/evaluation/total.js";
import { FaceTable } from "../../../src/engine/odds/faces/table.js";
import { bitLength } from "../../../src/engine/odds/numbers/integers.js";
import { plus, times, toWays } from "../../../src/engine/odds/numbers/ways.js";
import { constant, uniform } from "../../../src/engine/odds/sources/dice.js";
import { mapFaces, type Dice } from "../../../src/engine/odds/sources/pool.js";

const nearPowerOfTwo = (...exponents: bigint[]) =>
  fc
    .tuple(fc.constantFrom(...exponents), fc.bigInt(-2n, 2n))
    .map(([exponent, offset]) => (1n << exponent) + offset);

it("adds, multiplies and measures as BigInt does", () => {
  const count = nearPowerOfTwo(1n, 10n, 26n, 27n, 32n, 52n, 53n, 64n, 1023n, 1024n, 2048n, 7168n);
  fc.assert(
    fc.property(count, count, (a, b) => {
      expect(BigInt(plus(toWays(a), toWays(b)))).toBe(a + b);
      expect(BigInt(times(toWays(a), toWays(b)))).toBe(a * b);
      expect(bitLength(a)).toBe(a === 0n ? 0 : a.toString(2).length);
    }),
  );
});

it("folds and lists heavily weighted dice as going through every roll does", () => {
  const die = fc.array(nearPowerOfTwo(2n, 13n, 17n, 26n, 53n), { minLength: 1, maxLength: 3 }).map(
    (ways) =>
      new Distribution(
        [...ways.keys()],
        ways,
        ways.reduce((a, b) => a + b),
      ),
  );
  const group = fc.record({ die, count: fc.integer({ min: 1, max: 3 }) });
  fc.assert(
    fc.property(fc.array(group, { minLength: 1, maxLength: 2 }), (dice) => {
      const expected = sumsOfEveryRoll(dice);
      const ends = foldPools(
        [dice],
        { start: 0, step: (sum, face, [count]) => sum + face * count!, keyOf: (sum) => sum },
        new Budget(),
      );
      expect(new Map(ends)).toEqual(expected);
      const listed = new Map<number, bigint>();
      const add = (hand: readonly number[], ways: bigint): void => {
        const sum = hand.reduce((a, b) => a + b);
        listed.set(sum, (listed.get(sum) ?? 0n) + ways);
      };
      forEachHand(dice, add, new Budget());
      expect(listed).toEqual(expected);
    }),
  );
});

function sumsOfEveryRoll(dice: Dice): Map<number, bigint> {
  let rolls: [sum: number, ways: bigint][] = [[0, 1n]];
  for (const die of dice.flatMap((group) => Array.from({ length: group.count }, () => group.die))) {
    rolls = rolls.flatMap(([sum, ways]) =>
      die.ways.map((more, face): [number, bigint] => [sum + face, ways * more]),
    );
  }
  const sums = new Map<number, bigint>();
  for (const [sum, ways] of rolls) sums.set(sum, (sums.get(sum) ?? 0n) + ways);
  return sums;
}

it("numbers two faces alike only if they are equal", () => {
  const item = fc.constantFrom(0, 1, -1, 7, 8, -8, -9, 255, 256, 4095, 4096, -4096, -4097);
  const face = fc.oneof(
    fc.integer({ min: 0, max: 20 }),
    fc.array(item, { maxLength: 7, size: "xsmall" }),
  );
  fc.assert(
    fc.property(fc.array(face, { minLength: 30 }), (faces) => {
      const table = new FaceTable(new Budget());
      expect(faces.map((each) => table.faces[table.positionOf(each)])).toEqual(faces);
    }),
  );
});

it("gives from memory what a new request works out", () => {
  const small = fc.integer({ min: 1, max: 3 });
  const question = fc.record({
    low: small,
    count: small,
    isDeck: fc.boolean(),
    shift: small,
    dropLowest: fc.nat(1),
    dropHighest: fc.nat(1),
    operator: fc.constantFrom("+" as const, "-" as const, "/" as const),
    mode: fc.constantFrom("floor" as const, "ceil" as const),
  });
  fc.assert(
    fc.property(fc.array(question, { minLength: 20 }), (questions) => {
      const shared = new Budget();
      for (const { low, count, isDeck, shift, operator, mode, ...ranks } of questions) {
        const [remembered, fresh] = [shared, new Budget()].map((budget) => {
          const die = uniform(low, 5, budget);
          const group = isDeck ? { deck: die, count } : { die, count };
          const pool = mapFaces([group], (face) => face % (shift + 2), budget);
          const kept = keepRanks(pool, ranks, budget);
          return [
            sumPool(pool, budget),
            operateOnRolls(kept, operator, constant(shift), mode, budget),
          ];
        });
        expect(remembered).toEqual(fresh);
      }
    }),
    { numRuns: 20 },
  );
});

it("adds dice in limbs of doubles as it does with BigInt", () => {
  const weight = fc.oneof(fc.bigInt(1n, 3n), fc.bigInt(2n ** 18n - 2n, 2n ** 18n));
  const face = fc.tuple(fc.integer({ min: -4, max: 9 }), weight);
  const die = fc
    .uniqueArray(face, { minLength: 1, maxLength: 4, selector: ([value]) => value })
    .map((faces) => {
      const sorted = faces.toSorted(([a], [b]) => a - b);
      const [support, ways] = [sorted.map(([value]) => 3 * value), sorted.map(([, each]) => each)];
      return new Distribution(
        support,
        ways,
        ways.reduce((a, b) => a + b),
      );
    });
  const group = fc.record({ die, count: fc.integer({ min: 1, max: 9 }) });
  fc.assert(
    fc.property(fc.array(group, { minLength: 1, maxLength: 3 }), (dice) => {
      const oneByOne = dice
        .flatMap(({ die, count }) => Array.from({ length: count }, () => die))
        .reduce((sum, next) => combine(sum, next, (a, b) => a + b, new Budget()));
      const expected = toPolynomial(oneByOne, 3);
      expect(sumDieByDie(dice, 3, expected.length)).toEqual(expected);
      expect(sumPool(dice, new Budget()).weights).toEqual(oneByOne.weights);
    }),
    { numRuns: 300 },
  );
});

it("adds plain dice of several sizes as adding them one by one does", () => {
  const group = fc.record({
    low: fc.integer({ min: -2, max: 2 }),
    sides: fc.integer({ min: 1, max: 13 }),
    count: fc.integer({ min: 1, max: 12 }),
    stride: fc.constantFrom(1, 1, 1, 2, -1),
  });
  fc.assert(
    fc.property(fc.array(group, { minLength: 2, maxLength: 4 }), (groups) => {
      const budget = new Budget();
      const dice = groups.map(({ low, sides, count, stride }) => {
        const die = mapValues(
          uniform(low, low + sides - 1, budget),
          (face) => face * stride,
          budget,
        );
        return { die, count };
      });
      const oneByOne = dice
        .flatMap(({ die, count }) => Array.from({ length: count }, () => die))
        .reduce((sum, die) => combine(sum, die, (a, b) => a + b, budget));
      expect(sumPool(dice, budget).weights).toEqual(oneByOne.weights);
    }),
    { numRuns: 40 },
  );
});
