// Even faces and the highest face succeed, and each highest face adds a die to the next round.
import { mapValues } from "../distributions/arithmetic.js";
import type { Budget } from "../../../common/budget.js";
import { productCost } from "../numbers/costs.js";
import { filter, uniform } from "../sources/dice.js";
import type { Distribution } from "../distributions/distribution.js";
import { explode } from "./explosion.js";
import { Fraction } from "../numbers/fraction.js";
import { mixture } from "../distributions/mixture.js";
import { sumOf } from "../distributions/sums.js";
import { Tally } from "../distributions/tally.js";

export const SUCCESS_MODES = ["baseline", "ones_cancel", "ones_remove", "implode"] as const;
export type SuccessMode = (typeof SUCCESS_MODES)[number];

const ROUNDS = 48;

/** A face stands for its score doubled, plus one if it adds a die. */
const encode = (score: number, addsDie: boolean): number => 2 * score + Number(addsDie);
const scoreOf = (face: number): number => face >> 1;
const addsDie = (face: number): boolean => (face & 1) === 1;

export function successPool(
  count: number,
  sides: number,
  mode: SuccessMode,
  budget: Budget,
  rounds = ROUNDS,
): Distribution {
  const die = uniform(1, sides, budget);
  const plain = (face: number, penalty: number): number =>
    encode(Number(face % 2 === 0 || face === sides) - penalty, face === sides);
  if (mode === "ones_cancel" && count > 0) {
    const withoutOnes = filter(die, (face) => face !== 1, budget);
    // A d1 scores once, and its 1 cancels every extra die.
    if (!withoutOnes) return sumOf(die, count, budget);
    const score = (faces: Distribution): Distribution =>
      mapValues(faces, (face) => plain(face, 0), budget);
    return untilARoundHasAOne(count, score(die), score(withoutOnes), rounds, budget);
  }

  const resolve = (face: number): number | Distribution => {
    if (face === 1 && mode === "implode")
      return mapValues(die, (second) => plain(1, second % 2), budget);
    return plain(face, Number(face === 1 && mode === "ones_remove"));
  };
  const faces = mixture(die, resolve, budget);
  const chain = {
    first: faces,
    added: faces,
    triggers: addsDie,
    depth: rounds - 1,
    worth: scoreOf,
  };
  const sum = sumOf(explode(chain, budget), count, budget);
  return mapValues(sum, (successes) => Math.max(0, successes), budget);
}

/**
 * A 1 on any die stops them all, so the dice are not independent; but "no 1 before round r" is a
 * condition on each die alone. The rolls whose first 1 is in round r are those with none before
 * it, less those with none in it either, and both are plain sums.
 */
function untilARoundHasAOne(
  count: number,
  anyFace: Distribution,
  notOne: Distribution,
  rounds: number,
  budget: Budget,
): Distribution {
  const sides = anyFace.total;
  // One die over `round` rounds with no 1 before the last. It scored in each round it survived.
  const oneDie = (round: number, lastFaces: Distribution): Distribution => {
    const tally = new Tally(budget);
    const ended = filter(notOne, (face) => !addsDie(face), budget);
    for (let survived = 0; ended && survived < round - 1; survived++) {
      const scores = mapValues(ended, (face) => survived + scoreOf(face), budget);
      tally.addAll(scores, sides ** BigInt(round - 1 - survived));
    }
    tally.addAll(
      mapValues(lastFaces, (face) => round - 1 + scoreOf(face), budget),
      1n,
    );
    return tally.finish();
  };

  const tally = new Tally(budget);
  const bits = rounds * count * anyFace.bits;
  for (let round = 1; round <= rounds; round++) {
    const noneBefore = sumOf(oneDie(round, anyFace), count, budget);
    budget.spend(productCost(bits, bits), "Following these rounds");
    const unrolledWays = sides ** BigInt((rounds - round) * count);
    tally.addAll(noneBefore, unrolledWays);
    if (round < rounds) tally.addAll(sumOf(oneDie(round, notOne), count, budget), -unrolledWays);
  }
  const roll = tally.finish();
  // Of one die's ways to show no 1 at all, exactly one is still exploding at the end.
  const never = oneDie(rounds, notOne).total;
  const cut = never ** BigInt(count) - (never - 1n) ** BigInt(count);
  return roll.withRemaining(new Fraction(cut, roll.total));
}
