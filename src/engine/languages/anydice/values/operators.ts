// What each operator does with each pair of types.
import type { Budget } from "../../../../common/budget.js";
import { DiceError } from "../../../../common/errors.js";
import type {
  BinaryOperator,
  Expression,
  PrefixOperator,
} from "../../../../grammar/anydice/tree.js";
import { combine, mapValues, negate } from "../../../odds/distributions/arithmetic.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import {
  operate,
  operateOnRolls,
  RELATIONS,
  type Relation,
} from "../../../odds/distributions/operators.js";
import { makeDice } from "./dice.js";
import { select } from "./positions.js";
import {
  chargeReading,
  EMPTY,
  EmptyDie,
  isDice,
  isSequence,
  LikeDice,
  rollOf,
  totalOf,
  type Sequence,
  type Settings,
  type Value,
} from "./values.js";

/** The operators that give a number for two numbers, whatever the settings. */
export type NumericOperator = Exclude<BinaryOperator, "d" | "@">;

export const ON_NUMBERS: Readonly<
  Record<NumericOperator, (left: number, right: number) => number>
> = {
  "+": (left, right) => operate(left, "+", right, "trunc"),
  "-": (left, right) => operate(left, "-", right, "trunc"),
  "*": (left, right) => operate(left, "*", right, "trunc"),
  "/": (left, right) => (right === 0 ? 0 : operate(left, "/", right, "trunc")),
  "^": power,
  "&": (left, right) => Number(left !== 0 && right !== 0),
  "|": (left, right) => Number(left !== 0 || right !== 0),
  "=": asNumber("="),
  "!=": asNumber("!="),
  "<": asNumber("<"),
  "<=": asNumber("<="),
  ">": asNumber(">"),
  ">=": asNumber(">="),
};

function asNumber(relation: Relation): (left: number, right: number) => number {
  const holds = RELATIONS[relation];
  return (left, right) => (holds(left, right) ? 1 : 0);
}

function power(base: number, exponent: number): number {
  if (base !== 0 || exponent >= 0) return operate(base, "^", exponent, "trunc");
  throw new DiceError("evaluation", `One possible result is 0 ^ ${exponent}, which has no value.`, {
    advice: "Keep the base away from 0, or the exponent from going below it.",
  });
}

export function isComparison(operator: BinaryOperator): operator is Relation {
  return Object.hasOwn(RELATIONS, operator);
}

/** The two sides of an expression whose last step is a comparison. */
export function sidesOf(
  node: Expression,
): { left: Expression; relation: Relation; right: Expression } | undefined {
  if (node.kind !== "chain") return undefined;
  const { operator, operand } = node.links.at(-1)!;
  if (!isComparison(operator)) return undefined;
  const links = node.links.slice(0, -1);
  const left = links.length > 0 ? { ...node, links, span: links.at(-1)!.span } : node.first;
  return { left, relation: operator, right: operand };
}

export function applyBinary(
  left: Value,
  operator: BinaryOperator,
  right: Value,
  settings: Settings,
  budget: Budget,
): Value {
  if (operator === "d") return makeDice(left, right, budget);
  if (operator === "@") return select(left, right, settings, budget);
  if (left instanceof EmptyDie || right instanceof EmptyDie) {
    const other = left instanceof EmptyDie ? right : left;
    if (other instanceof EmptyDie || !["+", "-", "|"].includes(operator)) return EMPTY;
    if (operator === "+" && other instanceof LikeDice) return other;
    return other === left
      ? applyBinary(left, operator, 0, settings, budget)
      : applyBinary(0, operator, right, settings, budget);
  }
  if (isDice(left) || isDice(right)) {
    return new LikeDice(onRolls(rollOf(left, budget), operator, rollOf(right, budget), budget));
  }
  if (isComparison(operator)) return compareElements(left, operator, right, budget);
  return ON_NUMBERS[operator](totalOf(left, budget), totalOf(right, budget));
}

function onRolls(
  left: Distribution,
  operator: NumericOperator,
  right: Distribution,
  budget: Budget,
): Distribution {
  if (operator === "&" || operator === "|") {
    const truthOf = (roll: Distribution): Distribution =>
      mapValues(roll, (value) => Number(value !== 0), budget);
    return combine(truthOf(left), truthOf(right), ON_NUMBERS[operator], budget);
  }
  if (operator === "/" || operator === "^")
    return combine(left, right, ON_NUMBERS[operator], budget);
  return operateOnRolls(left, operator, right, "trunc", budget);
}

/** A sequence against a number counts the elements that pass. Two go in dictionary order. */
function compareElements(
  left: number | Sequence,
  relation: Relation,
  right: number | Sequence,
  budget: Budget,
): number {
  const test = ON_NUMBERS[relation];
  if (typeof left === "number") {
    if (typeof right === "number") return test(left, right);
    chargeReading(right, budget);
    return right.reduce((passed, element) => passed + test(left, element), 0);
  }
  chargeReading(left, budget);
  if (typeof right === "number") {
    return left.reduce((passed, element) => passed + test(element, right), 0);
  }
  const at = left.findIndex((element, index) => element !== right[index]);
  return at < 0 || at >= right.length
    ? test(left.length, right.length)
    : test(left[at]!, right[at]!);
}

export function applyPrefix(operator: PrefixOperator, value: Value, budget: Budget): Value {
  switch (operator) {
    case "d":
      return makeDice(1, value, budget);
    case "+":
      return value;
    case "#":
      if (typeof value === "number") return String(Math.abs(value)).length;
      return isSequence(value) ? value.length : value.count;
    case "-":
      if (value instanceof LikeDice) return new LikeDice(negate(value.die, budget), value.count);
      return value instanceof EmptyDie ? value : 0 - totalOf(value, budget);
    case "!":
      if (value instanceof LikeDice) {
        return new LikeDice(mapValues(value.sum(budget), (total) => Number(total === 0), budget));
      }
      return value instanceof EmptyDie ? value : Number(totalOf(value, budget) === 0);
  }
}
