import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Budget } from "../../../src/common/budget.js";
import { uniform } from "../../../src/engine/odds/sources/dice.js";
import { countHands, forEachHand } from "../../../src/engine/odds/evaluation/hands.js";
import { keepByFold } from "../../../src/engine/odds/evaluation/keep/by-fold.js";
import { keepOfCards } from "../../../src/engine/odds/evaluation/keep/cards.js";
import { keepRanks } from "../../../src/engine/odds/evaluation/keep/index.js";
import { keepOfOneFamily } from "../../../src/engine/odds/evaluation/keep/one-family.js";
import { scoringOf } from "../../../src/engine/odds/evaluation/keep/window.js";
import { fromPolynomial } from "../../../src/engine/odds/distributions/polynomial.js";
import { familiesOf } from "../../../src/engine/odds/sources/families.js";
import { foldPools } from "../../../src/engine/odds/evaluation/fold.js";
import { sumPool } from "../../../src/engine/odds/evaluation/total.js";
import { packedTotal } from "../../../src/engine/odds/distributions/rerolled-total.js";
import { rerollEnd } from "../../../src/engine/odds/mechanics/partial-rerolls.js";
import { rerollable } from "../../../src/engine/odds/sources/rerolled.js";
import {
  anyGroups,
  ascending,
  bruteForce,
  diceOf,
  everyRoll,
  expectWays,
  fromFaces,
  poolOf,
  total,
} from "../../support/brute-force.js";

function tallied(keys) {
  const ways = new Map();
  for (const key of keys) ways.set(key, (ways.get(key) ?? 0n) + 1n);
  return ways;
}

describe("keeping by rank", () => {
  const drops = fc.oneof(fc.constant(0), fc.integer({ min: 0, max: 3 }));
  const scores = fc.constantFrom(
    undefined,
    (face) => Number(face > 2) - Number(face === 1),
    (face) => (face * face) % 5,
  );

  it("equals sorting every roll", () => {
    fc.assert(
      fc.property(anyGroups, drops, drops, scores, (groups, dropLowest, dropHighest, score) => {
        const dice = diceOf(groups);
        fc.pre(dice.length > dropLowest + dropHighest);
        const kept = (roll) => ascending(roll).slice(dropLowest, roll.length - dropHighest);
        expectWays(
          keepRanks(poolOf(groups), { dropLowest, dropHighest }, new Budget(), score),
          bruteForce(dice, (roll) => total(score ? kept(roll).map(score) : kept(roll))),
        );
      }),
      { numRuns: 1500 },
    );
  });

  it("gives the same weights by the plain-dice formula as face by face, on large pools", () => {
    const sizes = fc.integer({ min: 2, max: 25 });
    fc.assert(
      fc.property(sizes, sizes, fc.nat(), fc.boolean(), (count, sides, drop, fromTop) => {
        const pool = [{ die: uniform(-2, sides - 3, new Budget()), count }];
        const dropped = drop % count;
        const ranks = { dropLowest: fromTop ? dropped : 0, dropHighest: fromTop ? 0 : dropped };
        const placed = keepRanks(pool, ranks, new Budget(), (face) => face);
        expectWays(keepRanks(pool, ranks, new Budget()), [...placed.weights]);
      }),
    );
  });

  it("gives the same weights for dice of one family as by folding", () => {
    const faces = fc.array(fc.integer({ min: -3, max: 6 }), { minLength: 2, maxLength: 14 });
    const members = fc.array(fc.tuple(fc.nat(9), fc.integer({ min: 1, max: 5 })), {
      minLength: 1,
      maxLength: 3,
    });
    fc.assert(
      fc.property(faces, members, fc.nat(), fc.nat(), scores, (all, tops, over, kept, rule) => {
        const budget = new Budget();
        const pool = tops.map(([top, count]) => {
          const highest = Math.min(...all) + top;
          const lower = all.filter((face) => face <= highest);
          return { die: fromFaces(lower, budget), count };
        });
        const size = total(tops.map(([, count]) => count));
        const skip = over % size;
        const window = { pool, skip, keep: 1 + (kept % (size - skip)) };
        const score = rule ?? ((face) => face);
        const [scoring, [family]] = [scoringOf(window, score, budget), familiesOf(pool, budget)];
        const plain = keepByFold(window, score, budget);
        const sums = keepOfOneFamily(window, family, scoring, budget).reverse();
        expectWays(fromPolynomial(sums, scoring.grid, plain.total, plain.remaining, budget), [
          ...plain.weights,
        ]);
      }),
      { numRuns: 500 },
    );
  });

  it("gives the same weights card by card as by folding, for any hand from one deck", () => {
    const cards = fc.array(fc.integer({ min: -3, max: 9 }), {
      minLength: 2,
      maxLength: 24,
      size: "max",
    });
    fc.assert(
      fc.property(cards, fc.nat(), fc.nat(), fc.nat(), scores, (faces, drawn, over, kept, rule) => {
        const [deck, count] = [fromFaces(faces, new Budget()), 1 + (drawn % faces.length)];
        const skip = over % count;
        const window = { pool: [{ deck, count }], skip, keep: 1 + (kept % (count - skip)) };
        const score = rule ?? ((face) => face);
        expectWays(keepOfCards(window, score, new Budget()), [
          ...keepByFold(window, score, new Budget()).weights,
        ]);
      }),
      { numRuns: 500 },
    );
  });

  it("totals the middle of three dozen mixed dice, with the mean of those ranks", () => {
    const pool = [4, 6, 8, 10, 12, 20].map((sides) => ({
      die: uniform(1, sides, new Budget()),
      count: 6,
    }));
    const meanOf = (dropLowest, dropHighest) =>
      keepRanks(pool, { dropLowest, dropHighest }, new Budget()).mean();
    const ranks = [14, 15, 16, 17].map((below) => meanOf(below, 35 - below));
    expect(meanOf(14, 18).compare(ranks.reduce((sum, mean) => sum.plus(mean)))).toBe(0);
  });

  it("is worth 0 when nothing is left", () => {
    const pool = [{ die: uniform(1, 6, new Budget()), count: 2 }];
    expect(keepRanks(pool, { dropLowest: 1, dropHighest: 1 }, new Budget()).values()).toEqual([0]);
  });
});

it("totals a mixed pool", () => {
  fc.assert(
    fc.property(anyGroups, (groups) => {
      expectWays(sumPool(poolOf(groups), new Budget()), bruteForce(diceOf(groups), total));
    }),
  );
});

it("totals a rerolled pool as adding up each branch does", () => {
  const faces = fc.array(fc.integer({ min: -3, max: 7 }), { minLength: 1, maxLength: 7 });
  const reroll = fc.tuple(fc.constantFrom("lowest", "highest"), fc.nat(4), fc.nat(6));
  const rerolls = fc.array(reroll, { minLength: 1, maxLength: 2 });
  fc.assert(
    fc.property(faces, fc.integer({ min: 1, max: 6 }), rerolls, (sides, dice, rules) => {
      const budget = new Budget();
      const pool = rules.reduce(
        (before, [end, count, upTo]) =>
          rerollEnd(before, { end, count }, (face) => face <= upTo, budget),
        rerollable([{ die: fromFaces(sides, budget), count: dice }], budget),
      );
      const { branches, faces, count, ways, remaining } = pool;
      const plain = sumPool([{ branches, faces, count, ways, remaining }], budget);
      expectWays(packedTotal(pool, budget), [...plain.weights]);
    }),
  );
});

it("visits each sorted hand once, with the ways to roll it", () => {
  fc.assert(
    fc.property(anyGroups, (groups) => {
      const visits = [];
      forEachHand(poolOf(groups), (hand, ways) => visits.push([hand.join(), ways]), new Budget());
      const expected = tallied(everyRoll(diceOf(groups)).map((roll) => ascending(roll).join()));
      expect(new Map(visits)).toEqual(expected);
      expect(visits).toHaveLength(expected.size);
      expect(countHands(poolOf(groups))).toBeGreaterThanOrEqual(expected.size);
    }),
  );
});

it("folds two pools as every roll would be, asking each question once", () => {
  const step = (state, face, [ours, theirs]) =>
    (state * 3 + ours * (Math.abs(face) % 7) + 2 * theirs) % 11;
  fc.assert(
    fc.property(anyGroups, fc.nat(3), (groups, cut) => {
      const sides = [groups.slice(0, cut), groups.slice(cut)];
      const questions = [];
      const asking = (...question) => (questions.push(question.join(" ")), step(...question));
      const ends = foldPools(
        sides.map(poolOf),
        { start: 1, step: asking, keyOf: (state) => state },
        new Budget(),
      );

      const faces = ascending([...new Set(groups.flatMap((group) => group.faces))]).reverse();
      const ours = diceOf(sides[0]).length;
      const play = (roll) => {
        const hands = [roll.slice(0, ours), roll.slice(ours)];
        const counts = (face) => hands.map((hand) => hand.filter((shown) => shown === face).length);
        return faces.reduce((state, face) => step(state, face, counts(face)), 1);
      };
      expect(new Map(ends)).toEqual(tallied(everyRoll(diceOf(groups)).map(play)));
      expect(new Set(questions).size).toBe(questions.length);
    }),
  );
});
