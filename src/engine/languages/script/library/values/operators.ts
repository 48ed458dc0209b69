// What the signs of arithmetic and comparison do to rolls and pools.
import type { Budget } from "../../../../../common/budget.js";
import type { BinaryOperator, ComparisonOperator } from "../../../../../grammar/script/tree.js";
import { compare } from "../../../../odds/distributions/arithmetic.js";
import { operateOnRolls, type Operator } from "../../../../odds/distributions/operators.js";
import { sumPool } from "../../../../odds/evaluation/total.js";
import type { Face } from "../../../../odds/faces/face.js";
import {
  certainRoll,
  overOneDomain,
  replaceFaces,
  rollOfIntegers,
} from "../../../../odds/faces/roll.js";
import { totalOf } from "../../../../odds/faces/totals.js";
import { poolSize } from "../../../../odds/sources/pool.js";
import {
  described,
  divide,
  failure,
  Float,
  fractionOf,
  holds,
  isNumeric,
  isSequence,
  Range,
  Tuple,
  warn,
  type Call,
  type Numeric,
  type Side,
  type Value,
} from "../../starlark/index.js";
import { FACE_SPEC, specOfFaces, testOfCodes } from "../arguments/spec.js";
import { Band } from "./band.js";
import {
  asOneDie,
  chargeParts,
  decksOf,
  DiceValue,
  needsNumbers,
  NO_DECKS,
  PoolValue,
  rollFrom,
  RollValue,
} from "./dice.js";
import { faceOf } from "./faces.js";
import { chanceOf } from "./provenance.js";

const ARITHMETIC = new Map<BinaryOperator, Operator>([
  ["+", "+"],
  ["-", "-"],
  ["*", "*"],
  ["//", "//"],
  ["%", "%"],
  ["**", "^"],
]);

/** The roll of an operation on two totals. */
export function operated(
  left: DiceValue,
  operator: Operator,
  right: DiceValue,
  call: Call,
): RollValue {
  const { budget } = call;
  const total = operateOnRolls(left.total(budget), operator, right.total(budget), "floor", budget);
  return RollValue.of(rollOfIntegers(total), decksOf([left, right], call));
}

export function calculate(
  self: DiceValue,
  operator: BinaryOperator,
  other: Value,
  side: Side,
  call: Call,
): Value | undefined {
  const { budget } = call;
  const isBonus = self.domain.kind === "tuples" && other instanceof Tuple;
  const operand = isBonus
    ? RollValue.of(certainRoll(faceOf(other)!, budget))
    : rollFrom(other, budget);
  if (operand ? operator === "/" : other instanceof Float) {
    self.total(budget);
    throw failure(
      "A roll's results are whole numbers, so it cannot be used with / or a decimal number.",
      "Use // to divide and round down: roll // 2, or roll * 3 // 2 for one and a half times.",
    );
  }
  if (!operand) return undefined;
  const [left, right] = side === "left" ? [self, operand] : [operand, self];
  if (operator === "+" && other instanceof DiceValue) return join(left, right, call);
  const areTuples = left.domain.kind === "tuples" && right.domain.kind === "tuples";
  if (areTuples && (operator === "+" || operator === "-")) {
    return addTuples(left, operator, right, call);
  }
  if (operator === "*" && typeof other === "number") noteProduct(self, other, side, call);
  const arithmetic = ARITHMETIC.get(operator);
  return arithmetic && operated(left, arithmetic, right, call);
}

/** `4 * attack` reads as four attacks. `d6 * 10` does not: plain dice have `10d6` for that. */
function noteProduct(roll: DiceValue, times: number, side: Side, call: Call): void {
  if (times < 2 || (side === "left" && roll.parts)) return;
  warn(
    call,
    `this rolls once and multiplies the result by ${times}. ` +
      `To roll ${times} times and add those up, write dice_pool(${times}, roll).`,
  );
}

function addTuples(left: DiceValue, operator: "+" | "-", right: DiceValue, call: Call): RollValue {
  const { budget } = call;
  const addend = asOneDie(right.roll(budget));
  const negated = (face: Face): Face => (face as readonly number[]).map((value) => 0 - value);
  const { domain, pools } = overOneDomain(
    [
      asOneDie(left.roll(budget)),
      operator === "+" ? addend : replaceFaces(addend, negated, budget),
    ],
    budget,
  );
  const total = totalOf({ domain, parts: pools.flat() }, budget)!;
  return RollValue.of(total, decksOf([left, right], call));
}

/** A pool takes a roll in as one more die, and so does a roll with names. Other rolls add. */
function join(left: DiceValue, right: DiceValue, call: Call): DiceValue {
  const { budget } = call;
  const sides = [left, right];
  const hasNames = sides.some(({ domain }) => domain.kind === "names");
  const ofTuples = sides.find(({ domain }) => domain.kind === "tuples");
  if (ofTuples && !hasNames && left.domain.kind !== right.domain.kind) {
    throw needsNumbers(ofTuples.domain);
  }
  if (!hasNames && left instanceof RollValue && right instanceof RollValue) {
    return ofTuples ? addTuples(left, "+", right, call) : addRolls(left, right, call);
  }

  const { domain, pools } = overOneDomain(
    sides.map((side) => (side instanceof PoolValue ? side : asOneDie(side.roll(budget)))),
    budget,
  );
  const parts = pools.flat();
  chargeParts(parts.length, budget);
  budget.checkDice(poolSize(parts));
  const hasLumpedDice = sides.some((side) =>
    side instanceof PoolValue ? side.hasLumpedDice : side.isSeveralDice,
  );
  return new PoolValue({ domain, parts }, decksOf(sides, call), hasLumpedDice);
}

/** The total remembers its dice if it can. */
function addRolls(left: RollValue, right: RollValue, call: Call): RollValue {
  const { budget } = call;
  if (!left.parts || !right.parts) return operated(left, "+", right, call);
  const dice = [...left.parts, ...right.parts];
  chargeParts(dice.length, budget);
  if (poolSize(dice) > budget.limits.dice) return operated(left, "+", right, call);
  return new RollValue(undefined, dice, NO_DECKS);
}

/** The chance that the comparison holds. */
export function compareRoll(
  self: DiceValue,
  operator: ComparisonOperator,
  other: Value,
  call: Call,
): Value | undefined {
  const { budget } = call;
  if (other === null) return undefined;
  if (
    other instanceof Band ||
    other instanceof Range ||
    (isFaceList(other) && !isFace(self, other))
  ) {
    throw failure(
      `A roll cannot be compared with ${described(other)}.`,
      "For the chance that its total is among several, write roll in [7, 11] or roll in 7..9.",
    );
  }
  const areNumbers =
    self.domain.kind === "integers" &&
    (!(other instanceof DiceValue) || other.domain.kind === "integers");
  if (!areNumbers && (operator === "==" || operator === "!=")) {
    return chanceOfSameFace(self, operator === "==", other, call);
  }
  if (isNumeric(other)) {
    const signOf = signsAgainst(other, budget);
    const passes = (total: number): boolean => holds(operator, signOf(total), 0);
    return chanceOf(self.total(budget), passes, call, "comparison");
  }
  if (!(other instanceof DiceValue)) {
    if (areNumbers) return undefined;
    throw needsNumbers(self.domain);
  }
  const signs = operated(self, "compare", other, call).total(budget);
  return chanceOf(signs, (sign) => holds(operator, sign, 0), call, "comparison");
}

function chanceOfSameFace(self: DiceValue, isEqual: boolean, other: Value, call: Call): Value {
  const { budget } = call;
  const roll = self.roll(budget);
  if (other instanceof DiceValue) {
    decksOf([self, other], call);
    const { pools } = overOneDomain([asOneDie(roll), asOneDie(other.roll(budget))], budget);
    const signs = compare(sumPool(pools[0]!, budget), sumPool(pools[1]!, budget), budget);
    return chanceOf(signs, (sign) => (sign === 0) === isEqual, call, "comparison");
  }
  const face = faceOf(other);
  if (face === undefined) throw needsNumbers(self.domain);
  const matches = testOfCodes(specOfFaces([face]), roll.domain, call);
  return chanceOf(roll.distribution, (code) => matches(code) === isEqual, call, "comparison");
}

/** The chance that the roll is, or is not, among some faces. */
export function chanceAmong(
  self: DiceValue,
  isIn: boolean,
  collection: Value,
  call: Call,
): Value | undefined {
  const isSpec =
    collection instanceof Band ||
    collection instanceof Range ||
    (self.domain.kind === "integers" ? isFaceList(collection) : isSequence(collection));
  const spec = isSpec ? FACE_SPEC.accept(collection, call) : undefined;
  if (!spec) return undefined;
  const { domain, distribution } = self.roll(call.budget);
  const matches = testOfCodes(spec, domain, call);
  return chanceOf(distribution, (code) => matches(code) === isIn, call, "comparison");
}

/** Whether it is a list whose first item, after any names, is a number. */
function isFaceList(value: Value): boolean {
  return (
    isSequence(value) && typeof value.items.find((item) => typeof item !== "string") === "number"
  );
}

/** Whether it is a tuple, and so could be one of the roll's faces. */
function isFace({ domain }: DiceValue, value: Value): boolean {
  return domain.kind !== "integers" && value instanceof Tuple;
}

/** Gives the sign of an integer less the number, without a fraction for each integer. */
function signsAgainst(number: Numeric, budget: Budget): (value: number) => number {
  if (typeof number === "number") return (value) => value - number;
  const { numerator, denominator } = fractionOf(number);
  const [whole, rest] = divide(numerator, denominator, budget);
  const floor = Number(whole);
  return (value) => (value === floor && rest !== 0n ? -1 : value - floor);
}
