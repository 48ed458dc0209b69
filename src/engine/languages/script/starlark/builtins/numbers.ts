import { Fraction } from "../../../../odds/numbers/fraction.js";
import { builtin, type Builtin } from "../functions/builtin.js";
import { order } from "../operations/compare.js";
import { chargeSteps } from "../values/costs.js";
import {
  chargeDigits,
  chargeInteger,
  fractionOf,
  isNumeric,
  multiply,
  parseDecimal,
  power,
  roundScaled,
  scaledByTen,
  truncated,
} from "../values/numbers.js";
import { binary, unary } from "../operations/operators.js";
import { ANY, INT, ITEMS, NUMBER, optional, required } from "../functions/parameters.js";
import { brief } from "../values/repr.js";
import type { Call } from "../values/thread.js";
import { failure, Float, isInt, toInt, type Int, type Value } from "../values/values.js";
import { quickAbs, quickInt, quickSum } from "./shortcuts.js";

const PREFIXES = new Map([
  ["0b", 2],
  ["0o", 8],
  ["0x", 16],
]);
/** Ten digits of any base fit a double. */
const SAFE_DIGITS = 10;

function parseInteger(text: string, base: number, call: Call): Int | undefined {
  if (base !== 0 && (base < 2 || base > 36)) throw failure("A base is from 2 to 36, or 0.");
  chargeDigits(call.budget, text.length / 4);
  chargeSteps(call.budget, 20 + text.length * 3);
  const unsigned = text.replace(/^[+-]/, "").toLowerCase();
  const prefixed = PREFIXES.get(unsigned.slice(0, 2));
  const radix = base === 0 ? (prefixed ?? 10) : base;
  const digits = prefixed === radix ? unsigned.slice(2) : unsigned;
  if (digits === "" || (base === 0 && /^0+[1-9]/.test(unsigned))) return undefined;
  for (const digit of digits) if (Number.isNaN(Number.parseInt(digit, radix))) return undefined;
  const value = valueOfDigits(digits, radix, call);
  return toInt(text.startsWith("-") ? -value : value);
}

/** By halves, which keeps a long number from taking quadratic time. */
function valueOfDigits(digits: string, radix: number, call: Call): bigint {
  if (digits.length <= SAFE_DIGITS) return BigInt(Number.parseInt(digits, radix));
  const half = Math.floor(digits.length / 2);
  const scale = power(BigInt(radix), BigInt(half), call.budget);
  const high = multiply(valueOfDigits(digits.slice(0, -half), radix, call), scale, call.budget);
  return high + valueOfDigits(digits.slice(-half), radix, call);
}

function asInt(value: Value, base: number | undefined, call: Call): Int | undefined {
  if (typeof value === "string") return parseInteger(value, base ?? 10, call);
  if (base !== undefined) throw failure("int() takes a base only with text.");
  if (typeof value === "boolean") return Number(value);
  if (!(value instanceof Float)) return isInt(value) ? value : undefined;
  // `int(a > b)` counts a condition, so what cannot be a condition must not quietly become 0.
  value.annotation?.checkCondition?.();
  return toInt(truncated(value.exact, call.budget));
}

function asFraction(value: Value, call: Call): Fraction | undefined {
  if (typeof value === "string") return parseDecimal(value, call.budget);
  if (typeof value === "boolean") return value ? Fraction.ONE : Fraction.ZERO;
  return isNumeric(value) ? fractionOf(value) : undefined;
}

export const NUMBER_BUILTINS: readonly Builtin[] = [
  builtin({
    name: "abs",
    parameters: [required("x", NUMBER)],
    shortcut: quickAbs,
    run: (call, x) => (order(x, 0, call) < 0 ? unary("-", x, call) : x),
  }),
  builtin({
    name: "float",
    parameters: [optional("x", ANY, 0)],
    run(call, value) {
      if (value instanceof Float) return value;
      chargeInteger(call.budget, 16);
      const exact = asFraction(value, call);
      if (exact) return new Float(exact);
      if (typeof value === "string" && /^[+-]?(?:inf|nan)/i.test(value)) {
        throw failure(
          "Numbers here are exact, so none is infinite.",
          "Use a large one, such as 1e100.",
        );
      }
      throw failure(`float() cannot read ${brief(value, call)} as a number.`);
    },
  }),
  builtin({
    name: "int",
    parameters: [required("x", ANY), optional("base", INT)],
    shortcut: quickInt,
    run(call, value, base) {
      const result = asInt(value, base, call);
      if (result !== undefined) return result;
      throw failure(`int() cannot read ${brief(value, call)} as a whole number.`);
    },
  }),
  builtin({
    name: "round",
    parameters: [required("x", NUMBER), optional("digits", INT)],
    run({ budget }, x, digits) {
      const rounded = roundScaled(fractionOf(x), digits ?? 0, budget);
      if (digits === undefined) return toInt(rounded);
      const exact = scaledByTen(rounded, -digits, budget);
      return x instanceof Float ? new Float(exact, x.annotation) : toInt(truncated(exact, budget));
    },
  }),
  builtin({
    name: "sum",
    parameters: [required("value", ITEMS), optional("start", ANY)],
    shortcut: quickSum,
    run(call, items, start) {
      chargeSteps(call.budget, items.length);
      let total = start;
      for (const each of items) {
        // As in Python, `sum([n >= 5 for n in numbers])` counts.
        const item = typeof each === "boolean" ? Number(each) : each;
        const quick = typeof total === "number" && typeof item === "number" ? total + item : NaN;
        if (Number.isSafeInteger(quick)) total = quick;
        else if (total !== undefined) total = binary("+", total, item, call);
        else total = item;
      }
      return total === undefined ? 0 : total;
    },
  }),
];
