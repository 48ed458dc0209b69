import fc from "fast-check";
import { expect, it } from "vitest";
import { Budget } from "../../../src/common/budget.js";
import { ofAKind, straight } from "../../../src/engine/odds/evaluation/events.js";
import { Fraction } from "../../../src/engine/odds/numbers/fraction.js";
import { rollsToReach } from "../../../src/engine/odds/mechanics/repeated-rolls.js";
import { SUCCESS_MODES, successPool } from "../../../src/engine/odds/mechanics/success-pool.js";
import { faceKey } from "../../../src/engine/odds/faces/face.js";
import {
  anyFaces,
  anyGroups,
  bruteForce,
  diceOf,
  everyRoll,
  expectSameChances,
  expectWays,
  plainFaces,
  poolOf,
  repeated,
  total,
  fromFaces,
} from "../../support/brute-force.js";

it("finds sets and straights as looking at every roll does", () => {
  fc.assert(
    fc.property(anyGroups, fc.integer({ min: 1, max: 4 }), (groups, size) => {
      const hasSet = (roll) =>
        roll.some((face) => roll.filter((other) => other === face).length >= size);
      const hasRun = (roll) =>
        roll.some((face) => plainFaces(size).every((step) => roll.includes(face + step - 1)));
      expectWays(
        ofAKind(poolOf(groups), size, new Budget()),
        bruteForce(diceOf(groups), (roll) => Number(hasSet(roll))),
      );
      expectWays(
        straight(poolOf(groups), size, new Budget()),
        bruteForce(diceOf(groups), (roll) => Number(hasRun(roll))),
      );
    }),
  );
});

it("counts the rolls to reach a target, and the chance that they ran out", () => {
  fc.assert(
    fc.property(
      anyFaces,
      fc.integer({ min: -1, max: 12 }),
      fc.integer({ min: 1, max: 4 }),
      (faces, target, most) => {
        const needed = (roll) =>
          [0, ...plainFaces(most)].find((rolls) => total(roll.slice(0, rolls)) >= target);
        const counts = rollsToReach(fromFaces(faces, new Budget()), target, most, new Budget());
        expectSameChances(
          counts,
          bruteForce(repeated(faces, most), (roll) => needed(roll) ?? most),
        );
        const rolls = everyRoll(repeated(faces, most));
        const cut = rolls.filter((roll) => needed(roll) === undefined).length;
        expect(String(counts.remaining)).toBe(
          String(new Fraction(BigInt(cut), BigInt(rolls.length))),
        );
      },
    ),
  );
});

/** Plays the rule round by round, adding each ending's chance to `endings`. */
function playSuccessPool(game, dice, round, score, chance, endings) {
  const { sides, mode, rounds } = game;
  if (dice === 0 || round === rounds) {
    for (const key of [Math.max(0, score), ...(dice > 0 ? ["cut"] : [])]) {
      endings.set(key, (endings.get(key) ?? Fraction.ZERO).plus(chance).reduced());
    }
    return;
  }
  for (const roll of everyRoll(repeated(plainFaces(sides), dice))) {
    const ones = roll.filter((face) => face === 1).length;
    const gained = roll.filter((face) => face % 2 === 0 || face === sides).length;
    const extra =
      mode === "ones_cancel" && ones > 0 ? 0 : roll.filter((face) => face === sides).length;
    for (const penalties of everyRoll(repeated(plainFaces(sides), mode === "implode" ? ones : 0))) {
      const lost =
        mode === "ones_remove" ? ones : penalties.filter((face) => face % 2 === 1).length;
      const share = chance.dividedBy(new Fraction(BigInt(sides ** (dice + penalties.length))));
      playSuccessPool(game, extra, round + 1, score + gained - lost, share, endings);
    }
  }
}

it.each(SUCCESS_MODES)("plays a %s success pool by its rule", (mode) => {
  for (const [count, sides, rounds] of everyRoll([
    [0, 1, 2, 3],
    [1, 2, 3, 4],
    [1, 3],
  ])) {
    const endings = new Map();
    playSuccessPool({ sides, mode, rounds }, count, 0, 0, Fraction.ONE, endings);
    const roll = successPool(count, sides, mode, new Budget(), rounds);
    expect(String(roll.remaining)).toBe(String(endings.get("cut") ?? "0/1"));
    endings.delete("cut");
    expect(
      new Map(roll.values().map((value) => [value, roll.probability(value).reduced()])),
    ).toEqual(endings);
  }
});

it("gives tuples the same key only when they are equal", () => {
  const places = fc.oneof(
    fc.integer({ min: -2, max: 2 }),
    fc.constantFrom(2 ** 23, -(2 ** 23), 2 ** 47, 2 ** 52),
  );
  fc.assert(
    fc.property(fc.array(fc.array(places, { maxLength: 18 }), { minLength: 40 }), (tuples) => {
      expect(new Set(tuples.map(faceKey)).size).toBe(new Set(tuples.map(String)).size);
    }),
  );
});
