import { counted } from "../../../../../common/wording.js";
import { chargeSteps } from "../values/costs.js";
import { formatValue } from "./format-spec.js";
import { floatText } from "../values/number-text.js";
import { fractionOf, isNumeric, truncated } from "../values/numbers.js";
import { brief, repr, str } from "../values/repr.js";
import { joined } from "../values/sequences.js";
import type { Call } from "../values/thread.js";
import type { NamedArguments } from "../values/callable.js";
import { failure, Float, toInt, Tuple, type Value } from "../values/values.js";

const PERCENT_FIELD = /%([-+ 0]{0,4})([1-9]\d*)?(\.\d+)?(.?)/gs;
const BRACE_FIELD = /\{\{|\}\}|\{([^{}!:]*)(?:!([^{}:]*))?(?::([^{}]*))?\}|[{}]/g;

/** One `{value!conversion:spec}` of an f-string or of `format`. */
export function fieldText(
  value: Value,
  conversion: string | null,
  spec: string,
  call: Call,
): string {
  if (conversion === null) return formatValue(value, spec, call);
  if (conversion !== "r" && conversion !== "s") throw failure("After ! in braces, write r or s.");
  return formatValue((conversion === "r" ? repr : str)(value, call), spec, call);
}

/** `template % values`. */
export function interpolate(template: string, values: Value, call: Call): string {
  const operands = values instanceof Tuple ? values.items : [values];
  let used = 0;
  const text = withFields(template, PERCENT_FIELD, call, (match) => {
    const [field, flags = "", width = "", precision = "", type = ""] = match;
    if (field === "%%") return "%";
    if (!/[srdioxXeEfFgG]/.test(type)) {
      throw failure(
        `${brief(field, call)} is not a placeholder.`,
        "Use %s for any value, %d for a whole " + "number, or %% for a percent sign.",
      );
    }
    const operand = operands[used++];
    if (operand === undefined) throw failure("This text has more % placeholders than values.");
    return percentField(operand, { flags, size: width + precision, type }, call);
  });
  if (used === operands.length) return text;
  throw failure(
    `This text has ${counted(used, "% placeholder")}, but got ${counted(operands.length, "value")}.`,
  );
}

function percentField(
  operand: Value,
  { flags, size, type }: { flags: string; size: string; type: string },
  call: Call,
): string {
  const align = flags.includes("-") ? "<" : ">";
  if (type === "s" || type === "r") return fieldText(operand, type, size && align + size, call);
  if (/g/i.test(type) && flags + size === "" && isNumeric(operand)) {
    const text = floatText(fractionOf(operand), call.budget);
    return type === "G" ? text.toUpperCase() : text;
  }
  const sign = ["+", " "].find((flag) => flags.includes(flag)) ?? "";
  const lead = flags.includes("0") && align === ">" ? `${sign}0` : align + sign;
  const isTruncated = operand instanceof Float && /[diox]/i.test(type);
  const value = isTruncated ? toInt(truncated(operand.exact, call.budget)) : operand;
  return formatValue(value, lead + size + type.replace("i", "d"), call);
}

/** `template.format(*values, **named)`. */
export function format(
  template: string,
  values: readonly Value[],
  named: NamedArguments,
  call: Call,
): string {
  let unnumbered = 0;
  let hasNumbered = false;
  return withFields(template, BRACE_FIELD, call, ([field, name, conversion, spec]) => {
    if (field.length === 2 && name === undefined) return field.charAt(0);
    if (name === undefined) {
      throw failure(`This text has a ${field} with no partner.`, "To show one, write it twice.");
    }
    const isNumbered = /^\d+$/.test(name);
    hasNumbered ||= isNumbered;
    let value: Value | undefined;
    if (name === "") value = values[unnumbered++];
    else value = isNumbered ? values[Number(name)] : named.get(name);
    if (hasNumbered && unnumbered > 0) throw failure("Number every {} in this text, or none.");
    if (value === undefined) throw failure(`format() got no value for ${brief(field, call)}.`);
    return fieldText(value, conversion ?? null, spec ?? "", call);
  });
}

function withFields(
  template: string,
  fields: RegExp,
  call: Call,
  textFor: (match: RegExpExecArray) => string,
): string {
  chargeSteps(call.budget, 100 + template.length / 2);
  const pieces: string[] = [];
  return call.thread.holding(pieces, () => {
    let end = 0;
    for (const match of template.matchAll(fields)) {
      chargeSteps(call.budget, 60);
      pieces.push(template.slice(end, match.index), textFor(match));
      call.budget.allocate(64, "Building this text");
      end = match.index + match[0].length;
    }
    pieces.push(template.slice(end));
    return joined(pieces, call);
  });
}
