import { Fraction } from "../../../../odds/numbers/fraction.js";
import { chargeSteps, chargeText } from "../values/costs.js";
import {
  exponentText,
  fixedText,
  floatText,
  generalText,
  integerText,
} from "../values/number-text.js";
import { fractionOf, isNumeric, type Numeric } from "../values/numbers.js";
import { brief, str } from "../values/repr.js";
import { detached, joined } from "../values/sequences.js";
import type { Call } from "../values/thread.js";
import { described, failure, isInt, type Value } from "../values/values.js";

/** Python's: [[fill]align][sign][0][width][,][.precision][type]. */
const SPEC = /^(?:(.)?([<>^=]))?([-+ ])?(0)?([1-9]\d*)?([,_])?(?:\.(\d+))?([sdboxXeEfFgG%])?$/u;
const RADIXES = new Map([
  ["d", 10],
  ["b", 2],
  ["o", 8],
  ["x", 16],
]);
const HUNDRED = new Fraction(100n);
const DEFAULT_PRECISION = 6;

/** A value as the part after the colon in `{value:>8.1%}` asks for it. */
export function formatValue(value: Value, spec: string, call: Call): string {
  if (spec === "") return str(value, call);
  chargeSteps(call.budget, 120 + spec.length);
  const match = SPEC.exec(spec);
  if (!match) {
    throw failure(
      `${brief(spec, call)} is not a format.`,
      "Try .2f for two decimals, .1% for a percentage, " + "or >8 to fill eight places.",
    );
  }
  const [, fill, align, sign, zero, width, separator, decimals, type] = match;
  const precision = decimals === undefined ? undefined : Math.min(Number(decimals), 2 ** 40);
  const padding = { width: Number(width ?? 0), fill: fill ?? zero ?? " " };

  if (type === "s" || (type === undefined && !isNumeric(value))) {
    const text = detached(str(value, call).slice(0, precision), call);
    return padded("", text, align ?? "<", padding, call);
  }
  if (!isNumeric(value)) throw failure(`This format needs a number, but got ${described(value)}.`);
  const lowerCase = unsignedText(value, type?.toLowerCase(), precision, call);
  const digits = type === type?.toLowerCase() ? lowerCase : lowerCase.toUpperCase();
  const prefix = fractionOf(value).numerator < 0n ? "-" : (sign?.replace("-", "") ?? "");
  const body = separator ? inThousands(digits, separator, call) : digits;
  return padded(prefix, body, align ?? (zero ? "=" : ">"), padding, call);
}

function unsignedText(
  value: Numeric,
  type: string | undefined,
  precision: number | undefined,
  { budget }: Call,
): string {
  const exact = fractionOf(value);
  const places = precision ?? DEFAULT_PRECISION;
  const radix = RADIXES.get(type ?? "");
  if (radix !== undefined && !isInt(value)) {
    throw failure(`The format ${type} needs a whole number.`, "For a decimal number, try .0f.");
  }
  if (type === "%") return `${fixedText(exact.times(HUNDRED), places, budget)}%`;
  if (type === "f") return fixedText(exact, places, budget);
  if (type === "e") return exponentText(exact, places, budget);
  if (type === "g" || (type === undefined && precision !== undefined)) {
    return generalText(exact, Math.max(1, places), budget);
  }
  const text = isInt(value) ? integerText(value, budget, radix) : floatText(exact, budget);
  return text.replace(/^-/, "");
}

function inThousands(text: string, separator: string, call: Call): string {
  const end = text.search(/\D|$/);
  chargeText(call.budget, text.length, end);
  const groups: string[] = [];
  for (let stop = end; stop > 0; stop -= 3) groups.push(text.slice(Math.max(0, stop - 3), stop));
  return groups.reverse().join(separator) + text.slice(end);
}

function padded(
  sign: string,
  body: string,
  align: string,
  { width, fill }: { width: number; fill: string },
  call: Call,
): string {
  const gap = Math.max(0, width - sign.length - body.length);
  chargeText(call.budget, gap * fill.length);
  if (align === "=") return joined([sign, fill.repeat(gap), body], call);
  const before = align === "<" ? 0 : Math.floor(align === "^" ? gap / 2 : gap);
  return joined([fill.repeat(before), sign, body, fill.repeat(gap - before)], call);
}
