// Signs that other games and rollers use for something other than arithmetic.
import {
  errorAt,
  replaced,
  spanOver,
  textOf,
  type Span,
} from "../../../../../grammar/input/source.js";
import type { Expression } from "../../../../../grammar/notation/tree.js";
import { hasDice, type Plan, type SetPlan } from "../../plan/plan.js";
import { quoted } from "../../quoting.js";
import type { Operand } from "../arithmetic.js";
import { note, type CheckContext } from "../context.js";
import type { Link } from "../links.js";

/** A larger factor is a unit, as in `100*d6` coins, and no number of attacks. */
const MOST_REPEATS = 8;

/** Some bots write advantage as `+d20` and disadvantage as `-d20`. */
export function noteLeadingSign({ first }: Expression, context: CheckContext): void {
  const { span, primary, suffixes, negated } = first;
  if (span.start === primary.span.start) return;
  if (!/^[-+] ?1?[dw]20$/i.test(textOf({ ...span, end: primary.span.end }))) return;
  if (suffixes.some(({ kind }) => kind === "advantage")) return;
  const meant = `${quoted(primary.span)} ${negated ? "dis" : "adv"}`;
  const here = negated ? "makes it negative. For disadvantage" : "changes nothing. For advantage";
  note(
    context,
    `The ${negated ? "minus" : "plus"} before ${quoted(primary.span)} ${here}, write ${meant}.`,
    replaced({ ...span, end: primary.span.end }, meant),
  );
}

/** Looks at the factors of one product. */
export function noteProduct(factors: readonly Operand[], context: CheckContext): void {
  const [first, second, third] = factors;
  if (!first || !second) return;
  const both = spanOver(first.span, second.span);
  if (context.sweep?.hasRangeIn(both)) return;
  if (second.sign === "*") noteRepeats(first, second, context);
  if (second.sign !== "/") return;
  if (isDice(second.plan) && /^\d*[dw]/i.test(textOf(second.span))) {
    noteDivisionByDice(first, second, context);
  } else if (first.plan.kind === "constant" && second.plan.kind === "constant") {
    if (second.plan.value === 0 || first.plan.value % second.plan.value === 0) return;
    const scaled = third && `${textOf(third.span)}*${textOf(both)}`;
    note(
      context,
      `${quoted(both)} is rounded to a whole number at once. To scale a roll, multiply first and ` +
        "divide last: 2d6*3/2.",
      third?.sign === "*" ? replaced(spanOver(both, third.span), scaled!) : undefined,
    );
  }
}

/** `2*(2d6+4)` is one roll doubled, which has the mean of two rolls but not their spread. */
function noteRepeats(factor: Operand, roll: Operand, context: CheckContext): void {
  const times = factor.plan.kind === "constant" ? factor.plan.value : 0;
  if (times < 2 || times > MOST_REPEATS || !hasDice(roll.plan)) return;
  if (/[@$]|[bm]\[/i.test(textOf(roll.span))) return;
  const both = spanOver(factor.span, roll.span);
  const sum = Array.from({ length: times }, () => textOf(roll.span)).join(" + ");
  const isAlone = textOf(both) === both.source.code;
  note(
    context,
    `${quoted(both)} is one roll multiplied by ${times}. For ${times} separate rolls, add them up.`,
    replaced(both, isAlone ? sum : `(${sum})`),
  );
}

/** `1/2d6` is half a die in some games, and `1/1d8` is two separate losses in others. */
function noteDivisionByDice(first: Operand, second: Operand, context: CheckContext): void {
  const both = spanOver(first.span, second.span);
  const [, divisor, die] = /^1 ?\/ ?([2-4]) ?([dw].*)$/i.exec(textOf(both)) ?? [];
  const meant = die ? `${die}/${divisor}` : `${textOf(first.span)}, ${textOf(second.span)}`;
  const isAlone = textOf(both) === both.source.code;
  note(
    context,
    `${quoted(both)} divides by the roll of ${quoted(second.span)}. ` +
      `For ${die ? "a part of one die" : "two separate results"}, write ${meant}.`,
    die || isAlone ? replaced(both, meant) : undefined,
  );
}

/** Whether a comparison's target is written as a rising range with a dash: `>= 18-20`. */
export function dashedRange([target, next, more]: readonly Link[]): DashedRange | undefined {
  if (!target?.operator || next?.operator?.sign !== "-" || more) return undefined;
  const span = spanOver(target.term.span, next.term.primary.span);
  const [, low, high] = /^(\d+) ?- ?(\d+)$/.exec(textOf(span))?.map(Number) ?? [];
  return low! < high! ? { low: low!, high: high!, span, sign: target.operator } : undefined;
}

export interface DashedRange {
  readonly low: number;
  readonly high: number;
  readonly span: Span;
  readonly sign: NonNullable<Link["operator"]>;
}

/** `d20 >= 18-20` would compare with -2. */
export function refuseDashedTarget({ low, high, span, sign }: DashedRange, roll: Span): never {
  const within = `{${textOf(roll).trim()}}c[${low}..${high}] = ${sign.sign === "!=" ? 0 : 1}`;
  const each = `(${low}..${high})`;
  throw errorAt(span, "syntax", `${quoted(span)} is a subtraction here, and gives ${low - high}.`, {
    advice: `For a total in that range, write ${within}. For an answer to each target, write ${each}.`,
    mends: [replaced(spanOver(roll, span), within), replaced(span, each)],
  });
}

/** `6d10>=8-10` counts the dice and then takes off 10. */
export function checkDashedCount(range: DashedRange, set: SetPlan, context: CheckContext): void {
  const { low, high, span, sign } = range;
  if (set.source.kind !== "dice") return;
  const { count, faces } = set.source;
  if (count.kind !== "constant" || faces.kind !== "constant" || high > faces.value) return;
  const condition = `c[${low}..${high}]`;
  const meant = replaced(spanOver({ ...set.span, start: set.span.end }, span), condition);
  const problem = `${quoted(spanOver(sign.span, span))} is a count and then a subtraction of ${high}.`;
  const advice = `To count the dice in that range, write ${condition}.`;
  if (high >= count.value) throw errorAt(span, "syntax", problem, { advice, mends: [meant] });
  note(context, `${problem} ${advice}`, meant);
}

function isDice(plan: Plan): boolean {
  return plan.kind === "set" && plan.source.kind === "dice";
}
