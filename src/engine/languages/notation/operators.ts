// What operators and validators mean for single values.
import type { Relation, Validator } from "../../../grammar/notation/tree.js";
import { safeOutcome, divide, power, remainder } from "../../odds/numbers/outcome-math.js";
import type { RoundingMode } from "../../odds/numbers/rounding.js";
import type { Operator } from "./plan.js";

const RELATIONS: Readonly<Record<Relation, (left: number, right: number) => boolean>> = {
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

export function matcher(validator: Validator): (value: number) => boolean {
  switch (validator.kind) {
    case "compare": {
      const { modulus, value: bound } = validator;
      const holds = RELATIONS[validator.relation];
      if (modulus === null) return (value) => holds(value, bound);
      return (value) => holds(remainder(value, modulus), bound);
    }
    case "range":
      return (value) => value >= validator.low && value <= validator.high;
    case "every": {
      const parts = validator.parts.map(matcher);
      return (value) => parts.every((part) => part(value));
    }
    case "either": {
      const first = matcher(validator.first);
      const rest = validator.rest.map(({ exclusive, part }) => ({
        exclusive,
        test: matcher(part),
      }));
      return (value) => {
        let holds = first(value);
        for (const { exclusive, test } of rest) {
          holds = exclusive ? holds !== test(value) : holds || test(value);
        }
        return holds;
      };
    }
  }
}
