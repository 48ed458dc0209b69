// Ranges that can be read in two ways.
import { errorAt, replaced, textOf, type Span } from "../../input/source.js";
import type { Notation } from "../tree.js";
import { operandAt, type FoundRange, type Holder } from "./find.js";

/** `2d6-1..3` takes off 1 to 3, but its writer may have meant a bonus from -1 to 3. */
export function asNegativeStart(found: FoundRange): string | undefined {
  const { expression, step = -1 } = operandAt(found) ?? {};
  const { span, isBracketed } = found.range;
  const operator = expression?.steps[step]?.operator;
  if (operator?.sign !== "-" || isBracketed || !/^\d/.test(textOf(span))) return undefined;
  const fromNegative = replaced({ ...span, start: operator.span.start }, `+(-${textOf(span)})`);
  if (!/[-+]/.test(textOf(span))) return fromNegative;
  throw errorAt(span, "syntax", "The minus before this range would subtract all of it.", {
    advice: `To start the range below 0, write +(-${textOf(span)}).`,
    mends: [fromNegative],
  });
}

/** `2d6 = 5..9` could ask for each of those totals, or for any of them. */
export function refuseAfterEquals(found: FoundRange): void {
  const { span, runs, isBracketed } = found.range;
  if (isBracketed) return;
  const anyOf = runs.map(({ from, to }) => rangeCondition(from, to)).join("|");
  const each = `(${textOf(span)})`;
  const operand = operandAt(found);
  const operator = operand?.expression.steps[operand.step]?.operator;
  const holder = found.around[0] as Holder;

  if (operand && (operator?.sign === "=" || operator?.sign === "!=")) {
    const left = { ...span, start: operand.expression.span.start, end: operator.span.start };
    const whole = { ...left, end: span.end };
    const roll = textOf(left).trim();
    const braced = /^\{[^{}]*\}$/.test(roll) ? roll : `{${roll}}`;
    const total = `${braced}c[${anyOf}] = ${operator.sign === "=" ? 1 : 0}`;
    // `6d6=5` counts dice, so `6d6=5,6` probably does too.
    const [, dice = 0, sides = 0] = /^(\d+)[dw](\d+)$/i.exec(roll)?.map(Number) ?? [];
    const fitsOnDie = runs.every(({ from, to }) => Math.max(from, to) <= sides);
    const counts = operator.sign === "=" && dice > 1 && fitsOnDie;
    const any = counts ? [`${roll}c[${anyOf}]`, total] : [total];
    refuseAnyOrEach(span, whole, any, `${roll} ${operator.sign} ${each}`);
  }
  if (holder.kind === "compare" && holder.relation === "=" && holder.modulus === null) {
    const isInCondition = /[[|&^:(] *$/.test(span.source.code.slice(0, holder.span.start));
    const condition = isInCondition ? `(${anyOf})` : `[${anyOf}]`;
    refuseAnyOrEach(span, holder.span, [condition], `=${each}`);
  }
}

function rangeCondition(from: number, to: number): string {
  return from === to ? String(from) : `${Math.min(from, to)}..${Math.max(from, to)}`;
}

/** `any` and `each` are spellings of all that `whole` covers. */
function refuseAnyOrEach(range: Span, whole: Span, any: readonly string[], each: string): never {
  throw errorAt(range, "syntax", `${textOf(range)} could mean any of these, or each in turn.`, {
    advice: `Write ${any.at(-1)} for any of them, or ${each} for an answer to each.`,
    mends: [...any, each].map((text) => replaced(whole, text)),
  });
}

/** `d20+7 vs 12..20` asks for chances, but as rivals would only chart the numbers 12 to 20. */
export function refuseBareRival({ instructions }: Notation, { range: { span } }: FoundRange): void {
  const [roll, rival, another] = instructions;
  const { start, end } = rival?.expression.span ?? {};
  if (another || rival?.separator !== "versus" || start !== span.start || end !== span.end) return;
  throw errorAt(span, "syntax", "A range of targets needs a sign.", {
    advice: `For the chance of reaching each, write >= ${textOf(span)}.`,
    mends: [replaced({ ...span, start: roll!.expression.span.end }, ` >= ${textOf(span)}`)],
  });
}
