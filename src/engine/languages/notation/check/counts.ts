// Telling a comparison that counts dice from one that tests a total.
import type { Comparison, Modifier, Relation, Term } from "../../../../grammar/notation/tree.js";
import { errorAt, type Span } from "../../../../grammar/input/source.js";
import type { Fraction } from "../../../odds/numbers/fraction.js";
import { isRelation } from "../operators.js";
import { pairOf, type Condition, type Plan, type SetPlan } from "../plan.js";
import { oneDieOf } from "../rules.js";
import { ifCheap, quoted, spanOver, type Context } from "./context.js";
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
export function variesInSize(set: SetPlan): boolean {
  return set.rules.filter !== null || canGrow(set) || diceRolled(set) === Infinity;
}

function canGrow({ source }: SetPlan): boolean {
  return source.kind === "dice" && (source.batches || source.explosion?.compounds === false);
}

/** A single die is one whatever it explodes into: `d8! >= 4` asks about its total. */
export function hasOneLiveDie(set: SetPlan): boolean {
  let dice = canGrow(set) && diceRolled(set) > 1 ? Infinity : diceRolled(set);
  for (const { keeps, count } of set.rules.selections)
    dice = keeps ? Math.min(dice, count) : dice - count;
  return dice <= 1;
}

/** Whether a live die can meet the condition, and whether one can miss it. */
export function outcomesOfCount(
  set: SetPlan,
  condition: Condition,
  context: Context,
): { meets: boolean; misses: boolean } {
  const happens = (matches: Condition["matches"]): boolean => {
    const scoring = {
      kind: "count" as const,
      successes: { ...condition, matches },
      failures: null,
    };
    // One die shows all the faces that many do, at a fraction of the cost.
    return ifCheap(oneDieOf(set, scoring), context)?.maximum() !== 0;
  };
  return {
    meets: happens(condition.matches),
    misses: happens((value) => !condition.matches(value)),
  };
}

/** Refuses a count that can only be 0, or only the number of dice. `left` is all before the sign. */
export function checkCountVaries(set: SetPlan, left: Span, test: Span, context: Context): void {
  const { source, rules } = set;
  if (rules.scoring.kind !== "count" || rules.scoring.failures) return;
  // A list has one value, whatever is done with it.
  if (source.kind === "group" && source.members.every(({ kind }) => kind === "constant")) return;
  const { meets, misses } = outcomesOfCount(set, rules.scoring.successes, context);
  if (meets && (misses || variesInSize(set))) return;
  throw errorAt(
    test,
    "syntax",
    `Here ${quoted(test)} counts single dice, and ${meets ? "every" : "no"} die meets it. ` +
      `To test the total, write {${quoted(left)}}${quoted(test)}, which is worth 1 or 0.`,
  );
}

/** Gives the other reading of a comparison that was taken as a count. */
export function noteTotalReading(
  total: SetPlan,
  relation: Relation,
  right: Plan,
  test: Span,
  context: Context,
): void {
  const chance = ifCheap(pairOf(total, relation, right, test), context)?.probability(1);
  const question = `{${quoted(total.span)}}${quoted(test)}`;
  context.notes.add(
    `This counts the dice that match. For the total, write ${question}${chance ? `: its chance is ${percentage(chance)}` : ""}.`,
  );
}

function percentage(chance: Fraction): string {
  const rounded = Number((100 * chance.toNumber()).toFixed(2));
  if (rounded === 0 && !chance.isZero()) return "under 0.01%";
  if (rounded === 100 && chance.numerator !== chance.denominator) return "over 99.99%";
  return `${rounded}%`;
}
