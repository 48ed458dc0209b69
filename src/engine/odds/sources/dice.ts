// Single dice, and the rules that change one die's faces.
import { DiceError } from "../../../common/errors.js";
import type { Budget } from "../../../common/budget.js";
import { additionCost, powerBits, productCost, ROLL_BYTES, weightBytes } from "../numbers/costs.js";
import { Distribution } from "../distributions/distribution.js";
import { beforeFilter } from "../numbers/cut.js";
import { Fraction } from "../numbers/fraction.js";
import { safeOutcome } from "../numbers/outcome-math.js";
import { filled } from "../distributions/polynomial.js";
import { eitherCut } from "../distributions/remaining.js";
import { rememberedRoll } from "../distributions/remembered.js";

export type FaceTest = (face: number) => boolean;

export function constant(value: number): Distribution {
  return new Distribution([safeOutcome(value)], [1n], 1n);
}

/** One face for each integer from `lowest` to `highest`. */
export function uniform(lowest: number, highest: number, budget: Budget): Distribution {
  const count = safeOutcome(highest) - safeOutcome(lowest) + 1;
  if (count < 1) throw new DiceError("evaluation", "A die needs at least one face.");
  budget.checkFaces(count);
  return rememberedRoll(["uniform", lowest, highest], budget, () => {
    budget.spend(40 + 5 * count, "Making this die");
    budget.allocate(ROLL_BYTES + 24 * count, "Making this die");
    const support = filled(count, 0);
    for (let index = 0; index < count; index++) support[index] = lowest + index;
    return new Distribution(support, filled(count, 1n), BigInt(count));
  });
}

/** Whether the die has consecutive faces of one way each, as `uniform` makes. */
export function isUniform(die: Distribution): boolean {
  const faces = die.support.length;
  return die.total === BigInt(faces) && die.maximum() - die.minimum() + 1 === faces;
}

/** The die with only the faces that pass, its total shrunk to theirs. Null if none does. */
export function filter(die: Distribution, keeps: FaceTest, budget: Budget): Distribution | null {
  budget.spend(20 + die.support.length * (3 + additionCost(die.bits)), "Choosing among faces");
  budget.allocate(ROLL_BYTES + 24 * die.support.length, "Choosing among faces");
  const support: number[] = [];
  const ways: bigint[] = [];
  let total = 0n;
  die.support.forEach((face, index) => {
    if (!keeps(face)) return;
    support.push(face);
    ways.push(die.ways[index]!);
    total += die.ways[index]!;
  });
  return total === 0n ? null : new Distribution(support, ways, total, die.remaining);
}

/** `filter` for a result that stands by itself, whose cut can only be given as it was before. */
export function conditioned(
  roll: Distribution,
  keeps: FaceTest,
  budget: Budget,
): Distribution | null {
  return filter(roll, keeps, budget)?.withRemaining(beforeFilter(roll.remaining)) ?? null;
}

/** Rerolls a matching face up to `times` times. The last roll stands. */
export function reroll(
  die: Distribution,
  matches: FaceTest,
  times: number,
  budget: Budget,
): Distribution {
  const rerolled = filter(die, matches, budget)?.total;
  if (rerolled === undefined || times === 0) return die;
  const bits = powerBits(die.total, times + 1);
  budget.spend((3 * times + die.support.length) * productCost(bits, die.bits), "Rerolling");
  budget.allocate(ROLL_BYTES + weightBytes(die.support.length, bits), "Rerolling");

  // The ways for the other rolls to fall, given that the face that stands matches or does not.
  let [ifMatching, otherwise, total] = [1n, 1n, die.total];
  let remaining = die.remaining;
  const again = new Fraction(rerolled, die.total);
  for (let time = 0; time < times; time++) {
    ifMatching *= rerolled;
    otherwise = otherwise * die.total + ifMatching;
    total *= die.total;
    if (!remaining.isZero()) remaining = eitherCut(die.remaining, again.times(remaining), budget);
  }
  const ways = die.support.map(
    (face, index) => die.ways[index]! * (matches(face) ? ifMatching : otherwise),
  );
  return new Distribution(die.support, ways, total, remaining);
}
