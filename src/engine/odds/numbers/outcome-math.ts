// Arithmetic on single outcomes, which are safe integers.
import { DiceError } from "../../../common/errors.js";
import { grouped } from "../../../common/wording.js";
import { roundedQuotient, type RoundingMode } from "./rounding.js";

/** Refuses a result too large to be exact, and turns -0 into 0. */
export function safeOutcome(value: number): number {
  if (Number.isSafeInteger(value)) return value + 0;
  throw new DiceError(
    "limit",
    `A result is too large: the limit is ${grouped(Number.MAX_SAFE_INTEGER)} either side of zero.`,
    { advice: "Use smaller numbers." },
  );
}

function refuseZero(expression: string): never {
  throw new DiceError("evaluation", `One possible result is ${expression}, a division by zero.`, {
    advice: "Make sure that it cannot happen, for example with max(1, …).",
  });
}

export function divide(dividend: number, divisor: number, mode: RoundingMode): number {
  if (divisor === 0) refuseZero(`${dividend} / 0`);
  return roundedQuotient(dividend, divisor, mode);
}

/** Takes the divisor's sign. */
export function remainder(dividend: number, divisor: number): number {
  if (divisor === 0) refuseZero(`${dividend} % 0`);
  const rest = dividend % divisor;
  return rest !== 0 && rest < 0 !== divisor < 0 ? rest + divisor : rest + 0;
}

/** A negative exponent gives the rounded quotient 1 / base^-exponent. */
export function power(base: number, exponent: number, mode: RoundingMode): number {
  if (base === 0 && exponent < 0) refuseZero(`0 ^ ${exponent}`);
  const steps = Math.abs(exponent);
  const sign = base < 0 && steps % 2 === 1 ? -1 : 1;
  const size = Math.abs(base);
  if (size <= 1) return size === 0 && steps > 0 ? 0 : sign;
  // Every quotient under a half rounds alike, so 1/3 stands for all of them.
  if (exponent < 0) return roundedQuotient(sign, Math.min(size ** steps, 3), mode);
  let result = 1;
  for (let step = 0; step < steps; step++) result = safeOutcome(result * base);
  return result;
}
