// Telling a comparison that counts dice from one that tests a total.
import {
  errorAt,
  replaced,
  spanOver,
  textOf,
  type Span,
} from "../../../../grammar/input/source.js";
import type { Comparison, Modifier, Relation, Term } from "../../../../grammar/notation/tree.js";
import { isRelation } from "../../../odds/distributions/operators.js";
import type { Fraction } from "../../../odds/numbers/fraction.js";
import { matcher } from "../plan/matcher.js";
import { pairOf, type Condition, type Plan, type SetPlan } from "../plan/plan.js";
import { oneDieOf } from "../plan/rules.js";
import { quoted } from "../quoting.js";
import { ifCheap, note, type CheckContext } from "./context.js";
import { hasSuffix, isModifier, isSet, type Link } from "./links.js";

/** A comparison amid a set's modifiers (`6d10>=7f1`) is one of them, and counts. */
export function absorbCounts(links: readonly Link[]): Link[] {
  const absorbed: Link[] = [];
  for (const link of links) {
    const before = absorbed.at(-1);
    const count = before && countAmidModifiers(before.term, link);
    if (!before || !count) {
      absorbed.push(link);
      continue;
    }
    const suffixes = [...before.term.suffixes, count, ...link.term.suffixes];
    const term = { ...before.term, suffixes, span: spanOver(before.term.span, link.term.span) };
    absorbed[absorbed.length - 1] = { ...before, term };
  }
  return absorbed;
}

function countAmidModifiers(left: Term, { operator, term }: Link): Modifier | undefined {
  if (!operator || !isRelation(operator.sign) || term.primary.kind !== "number") return undefined;
  if (!isSet(left.primary) || hasSuffix(left, "count", "branch")) return undefined;
  const isFollowed = term.suffixes.some(isModifier) || hasSuffix(term, "branch");
  if (!isFollowed && !hasSuffix(left, "failures")) return undefined;
  const span = spanOver(operator.span, term.primary.span);
  const value = term.negated ? 0 - term.primary.value : term.primary.value;
  const validator = comparisonOf(operator.sign, value, span);
  return { kind: "count", span, condition: { scope: "each", validator, span } };
}

export function comparisonOf(relation: Relation, value: number, span: Span): Comparison {
  return { kind: "compare", relation, value, modulus: null, bare: true, span };
}

/** How many dice the set starts with, or Infinity if that is not fixed. */
function diceRolled({ source }: SetPlan): number {
  if (source.kind === "group") return source.members.length;
  return source.kind === "dice" && source.count.kind === "constant" ? source.count.value : Infinity;
}

/** Whether the number of live dice depends on what is rolled. */
function variesInSize(set: SetPlan): boolean {
  return set.rules.filter !== null || canGrow(set) || diceRolled(set) === Infinity;
}

function canGrow({ source }: SetPlan): boolean {
  return source.kind === "dice" && (source.batches || source.explosion?.compounds === false);
}

/** A single die is one whatever it explodes into: `d8! >= 4` asks about its total. */
function hasOneLiveDie(set: SetPlan): boolean {
  let dice = canGrow(set) && diceRolled(set) > 1 ? Infinity : diceRolled(set);
  for (const { keeps, count } of set.rules.selections)
    dice = keeps ? Math.min(dice, count) : dice - count;
  return dice <= 1;
}

/** Whether some live die can show a value that passes. */
function canShow(set: SetPlan, matches: Condition["matches"], context: CheckContext): boolean {
  const { span } = set;
  const successes: Condition = { scope: "each", validator: comparisonOf("=", 0, span), matches };
  // One die shows all the faces that many do, at a fraction of the cost.
  const one = oneDieOf(set, { kind: "count", successes, failures: null });
  return ifCheap(one, context)?.maximum() !== 0;
}

/** Whether the number lies between the lowest and the highest that one die can show. */
function fitsOnDie(set: SetPlan, target: number, context: CheckContext): boolean {
  return (
    canShow(set, (value) => value >= target, context) &&
    canShow(set, (value) => value <= target, context)
  );
}

/** Whether the only comparison of a question counts the dice of the lone set before it. */
export function countsDice(set: SetPlan, test: Comparison, context: CheckContext): boolean {
  const { sweep } = context;
  if (sweep?.hasRangeIn(spanOver(set.span, test.span))) {
    const vote = { allows: fitsOnDie(set, test.value, context), callsFor: !hasOneLiveDie(set) };
    return sweep.decide("counts", test.span, vote);
  }
  const allows = countsAlone(set, test, context);
  return sweep?.decide("counts", test.span, { allows, callsFor: true }) ?? allows;
}

function countsAlone(set: SetPlan, test: Comparison, context: CheckContext): boolean {
  const matches = matcher(test);
  if (hasOneLiveDie(set) || !canShow(set, matches, context)) return false;
  // `(d4)d6>=1` asks how many dice there are, but `3d6! <= 10` puts a bound on the total.
  const asksSize = set.rules.filter !== null || test.relation.startsWith(">");
  return (asksSize && variesInSize(set)) || canShow(set, (value) => !matches(value), context);
}

/** Refuses a count that can only be 0, or only the number of dice. `left` is all before the sign. */
export function checkCountVaries(
  set: SetPlan,
  left: Span,
  test: Span,
  context: CheckContext,
): void {
  const { source, rules } = set;
  if (rules.scoring.kind !== "count" || rules.scoring.failures) return;
  // A list has one value, whatever is done with it.
  if (source.kind === "group" && source.members.every(({ kind }) => kind === "constant")) return;
  const { matches, validator } = rules.scoring.successes;
  const meets = canShow(set, matches, context);
  if (meets && (variesInSize(set) || canShow(set, (value) => !matches(value), context))) return;
  // A sweep over all the faces has such a count at one end.
  const isSwept = context.sweep?.hasRangeIn(spanOver(left, test)) && validator.kind === "compare";
  if (isSwept && fitsOnDie(set, validator.value, context)) return;
  const problem = `Here ${quoted(test)} counts single dice, and ${meets ? "every" : "no"} die meets it.`;
  // Modifiers may follow the comparison, as in `4d6>=15 drop lowest`.
  const later = { ...test, start: test.end, end: Math.max(test.end, set.span.end) };
  const total = `{${textOf(left).trim()}${textOf(later)}}${textOf(test)}`;
  throw errorAt(test, "syntax", problem, {
    advice: `To test the total, write {${quoted(left)}}${quoted(test)}, which is worth 1 or 0.`,
    mends: [replaced(spanOver(left, later), total)],
  });
}

/** Gives the other reading of a comparison that was taken as a count. */
export function noteTotalReading(
  total: SetPlan,
  relation: Relation,
  right: Plan,
  test: Span,
  context: CheckContext,
): void {
  const roll = context.sweep ? null : ifCheap(pairOf(total, relation, right, test), context);
  const chance = roll ? `: its chance is ${percentage(roll.probability(1))}` : "";
  note(
    context,
    `This counts the dice that match. For the total, write {${quoted(total.span)}}${quoted(test)}${chance}.`,
    replaced(total.span, `{${textOf(total.span)}}`),
  );
}

/** Gives the other reading of a sweep that tests the total, if most of its points alone would count. */
export function noteCountReading(set: SetPlan, test: Comparison, context: CheckContext): void {
  if (!context.sweep?.wasClose("counts", test.span)) return;
  const count = `c[${textOf(test.span)
    .replace(/\s/g, "")
    .replace(/^(\W+?)([-\d].*,.*)/, "$1($2)")}]`;
  note(
    context,
    `This tests the total at every point. To count the dice that match, write ${quoted(set.span)}${count}.`,
    replaced({ ...test.span, start: set.span.end }, count),
  );
}

function percentage(chance: Fraction): string {
  const rounded = Number((100 * chance.toNumber()).toFixed(2));
  if (rounded === 0 && !chance.isZero()) return "under 0.01%";
  if (rounded === 100 && chance.numerator !== chance.denominator) return "over 99.99%";
  return `${rounded}%`;
}
