// What each operator means, for two numbers and for two independent rolls. Every language uses
// these, and adds only its own policy, such as how `/` rounds.
import type { Budget } from "../../../common/budget.js";
import { divide, power, remainder, safeOutcome } from "../numbers/outcome-math.js";
import type { RoundingMode } from "../numbers/rounding.js";
import { add, combine, compare, higher, lower, mapValues, subtract } from "./arithmetic.js";
import type { Distribution } from "./distribution.js";
import { rememberedRoll } from "./remembered.js";

export type Relation = "=" | "!=" | "<" | "<=" | ">" | ">=";

/** `//` always rounds down. `compare` gives -1, 0 or 1, and a relation gives 1 or 0. */
export type Operator =
  "+" | "-" | "*" | "/" | "//" | "%" | "^" | "min" | "max" | "compare" | Relation;

export const RELATIONS: Readonly<Record<Relation, (left: number, right: number) => boolean>> = {
  "=": (left, right) => left === right,
  "!=": (left, right) => left !== right,
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
};

export function isRelation(operator: Operator): operator is Relation {
  return Object.hasOwn(RELATIONS, operator);
}

export function relates(left: number, relation: Relation, right: number): boolean {
  return RELATIONS[relation](left, right);
}

/**
 * @param mode How `/` and a negative power round.
 * @throws DiceError for a division by zero, or a result that is no safe integer.
 */
export function operate(
  left: number,
  operator: Operator,
  right: number,
  mode: RoundingMode,
): number {
  switch (operator) {
    case "+":
      return safeOutcome(left + right);
    case "-":
      return safeOutcome(left - right);
    case "*":
      return safeOutcome(left * right);
    case "/":
      return divide(left, right, mode);
    case "//":
      return divide(left, right, "floor");
    case "%":
      return remainder(left, right);
    case "^":
      return power(left, right, mode);
    case "min":
      return Math.min(left, right);
    case "max":
      return Math.max(left, right);
    case "compare":
      return Math.sign(left - right);
    default:
      return Number(relates(left, operator, right));
  }
}

/** The roll of `operate` on two independent rolls, by the quickest method for the operator. */
export function operateOnRolls(
  left: Distribution,
  operator: Operator,
  right: Distribution,
  mode: RoundingMode,
  budget: Budget,
): Distribution {
  const key = ["operate", operator, mode, keyOf(left), keyOf(right)];
  return rememberedRoll(key, budget, () => operateAfresh(left, operator, right, mode, budget));
}

/** A plain number is made anew for each use, so it counts by its value. */
function keyOf(roll: Distribution): Distribution | number {
  return roll.total === 1n && roll.remaining.isZero() ? roll.minimum() : roll;
}

function operateAfresh(
  left: Distribution,
  operator: Operator,
  right: Distribution,
  mode: RoundingMode,
  budget: Budget,
): Distribution {
  const bothVary = left.total !== 1n && right.total !== 1n;
  if (operator === "+" && bothVary) return add(left, right, budget);
  if (operator === "-" && bothVary) return subtract(left, right, budget);
  if (operator === "max") return higher(left, right, budget);
  if (operator === "min") return lower(left, right, budget);
  if (operator === "compare") return compare(left, right, budget);
  if (isRelation(operator)) {
    const passes = (sign: number): number => Number(relates(sign, operator, 0));
    return mapValues(compare(left, right, budget), passes, budget);
  }
  return combine(left, right, (a, b) => operate(a, operator, b, mode), budget);
}
