// An expression's flat list of terms becomes a plan. This is where a comparison gets its meaning.
import {
  errorAt,
  replaced,
  spanOver,
  textOf,
  type Span,
} from "../../../../grammar/input/source.js";
import type { Expression, Relation, Term } from "../../../../grammar/notation/tree.js";
import { isRelation } from "../../../odds/distributions/operators.js";
import { MIRRORED } from "../../../report/outputs.js";
import { pairOf, type Plan, type SetPlan, type TotalTest } from "../plan/plan.js";
import { quoted } from "../quoting.js";
import { moveAdvantage } from "./advantage.js";
import { byPrecedence, type Operand } from "./arithmetic.js";
import { addLabels, deeper, ifCheap, note, type CheckContext } from "./context.js";
import {
  absorbCounts,
  checkCountVaries,
  comparisonOf,
  countsDice,
  noteCountReading,
  noteTotalReading,
} from "./counts.js";
import { refuseQualified } from "./labels/term.js";
import { isComparison, isSet, linksOf, type Link } from "./links.js";
import { checkCondition } from "./sets/rules.js";
import { checkDashedCount, dashedRange, refuseDashedTarget } from "./surprises/arithmetic.js";
import { noteStrictness } from "./surprises/modifiers.js";
import { checkTerm } from "./term.js";
import { splitTrigger } from "./triggers.js";

interface Checked {
  readonly plan: Plan;
  readonly test: TotalTest | null;
}

/** A comparison, and the operand after it. */
interface Compared {
  readonly relation: Relation;
  readonly signSpan: Span;
  readonly right: Operand;
  readonly span: Span;
}

const TERM_COST = 2000;

/** An expression inside brackets. */
export function checkExpression(expression: Expression, context: CheckContext): Plan {
  return new ExpressionChecker(expression, false, context).check().plan;
}

export function checkInstruction(expression: Expression, context: CheckContext): Checked {
  return new ExpressionChecker(expression, true, context).check();
}

/** Moves what was written on one term, but belongs to another or between two. */
function regrouped(links: readonly Link[], context: CheckContext): readonly Link[] {
  if (links.every(({ term }) => term.suffixes.length === 0)) return links;
  const split = links.flatMap((link) => splitTrigger(link, context));
  for (const { term } of split) refuseQualified(term);
  return absorbCounts(moveAdvantage(split, context));
}

/** Checks the terms of one expression from left to right. */
class ExpressionChecker {
  private readonly span: Span;
  private readonly links: readonly Link[];
  private readonly comparisons: number;
  /** Whether the expression stands outside all brackets, and has exactly one comparison. */
  private readonly isQuestion: boolean;
  private readonly context: CheckContext;
  private readonly operands: Operand[] = [];
  /** The set that the last operand is, if a comparison after it could count its dice. */
  private countable: SetPlan | null = null;
  private lastCount: Compared | null = null;
  private test: (Compared & { readonly at: number }) | null = null;
  /** The other reading of a lone set's count. */
  private total: (Compared & { readonly set: SetPlan }) | null = null;

  constructor(expression: Expression, isOutermost: boolean, context: CheckContext) {
    this.span = expression.span;
    this.links = regrouped(linksOf(expression), context);
    this.comparisons = this.links.filter(isComparison).length;
    this.isQuestion = isOutermost && this.comparisons === 1;
    this.context = context;
  }

  check(): Checked {
    const { context, operands } = this;
    const { nesting } = context;
    this.links.forEach((link, index) => {
      if (link.operator?.sign !== "^") context.nesting = nesting;
      deeper(link.term.span, context);
      this.add(link, index);
    });
    context.nesting = nesting;

    if (this.total) {
      const { set, relation, right, signSpan } = this.total;
      const wholeRight = byPrecedence([right, ...operands.slice(1)], context);
      noteTotalReading(set, relation, wholeRight, spanOver(signSpan, this.span), context);
    }
    if (!this.test) return { plan: byPrecedence(operands, context), test: null };
    const { at, relation } = this.test;
    const left = byPrecedence(operands.slice(0, at), context);
    const right = byPrecedence(operands.slice(at), context);
    const leftSpan = spanOver(this.span, operands[at - 1]!.span);
    const rightSpan = spanOver(operands[at]!.span, this.span);
    const test: TotalTest =
      left.kind === "constant" && right.kind !== "constant"
        ? {
            left: right,
            relation: MIRRORED[relation],
            right: left,
            leftSpan: rightSpan,
            rightSpan: leftSpan,
          }
        : { left, relation, right, leftSpan, rightSpan };
    return { plan: pairOf(left, relation, right, this.span), test };
  }

  private add({ operator, term }: Link, index: number): void {
    const { context } = this;
    context.budget.spend(TERM_COST, "Reading this");
    const earlier = (): Term[] => this.links.slice(0, index).map((link) => link.term);
    const setsBefore = context.sets.length;
    const plan = checkTerm(term, earlier, context);
    const sign = operator?.sign ?? "+";
    const operand: Operand = {
      sign: isRelation(sign) ? "+" : sign,
      negated: term.negated,
      plan,
      span: term.span,
    };
    this.checkAbsorbedCount(term, setsBefore);
    if (operator && sign === "//") this.noteDivision(operator.span, plan);

    if (operator && isRelation(sign)) {
      const compared = {
        relation: sign,
        signSpan: operator.span,
        right: operand,
        span: spanOver(operator.span, term.span),
      };
      const hasDice = context.sets.length > setsBefore;
      const set = this.countable;
      const isCount = !hasDice && this.tryCount(compared, index);
      const range = dashedRange(this.links.slice(index, index + 3));
      if (range && isCount) checkDashedCount(range, set!, context);
      if (isCount) return;
      if (range) refuseDashedTarget(range, { ...this.span, end: operator.span.start });
      this.startTest(compared, index);
    }
    this.operands.push(operand);
    const isOpenSet =
      isSet(term.primary) && plan.kind === "set" && plan.rules.scoring.kind === "sum";
    this.countable = isOpenSet ? plan : null;
  }

  private checkAbsorbedCount(term: Term, setsBefore: number): void {
    const count = term.suffixes.find((suffix) => suffix.kind === "count");
    const validator = count?.condition.validator;
    if (!count || validator?.kind !== "compare" || !validator.bare) return;
    const set = this.context.sets.slice(setsBefore).findLast(({ span }) => span === term.span);
    noteStrictness(validator, this.context);
    if (set)
      checkCountVaries(set, { ...term.span, end: count.span.start }, count.span, this.context);
  }

  private noteDivision({ source, start }: Span, divisor: Plan): void {
    if (source.code[start - 1] !== " " || !this.context.labels.has(divisor)) return;
    note(
      this.context,
      "// before a number divides, rounding down. To start a remark, write #.",
      replaced({ source, start, end: start + 2 }, "#"),
    );
  }

  /** Makes the comparison the count of the set before it, if that is how it reads. */
  private tryCount(compared: Compared, index: number): boolean {
    const { context, countable: set, isQuestion } = this;
    const left = this.operands.at(-1)!;
    if (!set || (isQuestion && (index > 1 || left.negated))) return false;
    const value = this.fixedValue(compared.right);
    if (value === undefined) return false;
    const validator = comparisonOf(compared.relation, value, compared.span);
    const successes = checkCondition({ scope: "each", validator });
    if (isQuestion) {
      if (!countsDice(set, validator, context)) {
        noteCountReading(set, validator, context);
        return false;
      }
      this.total = { ...compared, set: { ...set } };
    }
    set.rules = { ...set.rules, scoring: { kind: "count", successes, failures: null } };
    const meant = this.comparisons === 1 ? spanOver(this.span, left.span) : left.span;
    if (!isQuestion) checkCountVaries(set, meant, compared.span, context);
    noteStrictness(validator, context);
    addLabels(set, context.labels.get(compared.right.plan) ?? [], context);
    this.operands[this.operands.length - 1] = { ...left, span: spanOver(left.span, compared.span) };
    this.countable = null;
    this.lastCount = compared;
    return true;
  }

  private fixedValue({ plan, negated }: Operand): number | undefined {
    if (plan.kind === "constant") return negated ? 0 - plan.value : plan.value;
    const roll = ifCheap(
      negated ? { kind: "negate", span: plan.span, operand: plan } : plan,
      this.context,
    );
    return roll?.total === 1n ? roll.minimum() : undefined;
  }

  private startTest(compared: Compared, index: number): void {
    const isLast = !this.links.slice(index + 1).some(isComparison);
    if (this.test || (!isLast && !this.lastCount)) {
      throw errorAt(compared.signSpan, "syntax", "One roll takes one test.", {
        advice:
          "For a range, write {2d6}c[5..9]. To add up tests, put each in " +
          "brackets: (d20+5>=15) + (d20+5>=15). To see them apart, put commas between them.",
        mends: asRangeTest(this.span),
      });
    }
    if (isComparison(this.links[index - 1])) this.refuseRange(compared);
    if (index > 1 && this.countable?.source.kind === "previous") {
      const test = quoted(compared.span);
      const count = spanOver(this.countable.span, compared.span);
      note(
        this.context,
        `${test} tests the whole total here. To count the dice of @, write (@${test}).`,
        replaced(count, `(${textOf(count)})`),
      );
    }
    this.test = { ...compared, at: this.operands.length };
  }

  /** `2d6>=5<=9` looks like a range, but would test how many dice show 5 or more. */
  private refuseRange({ relation, right, span }: Compared): void {
    const count = this.lastCount;
    if (!count?.relation.startsWith(">") || !relation.startsWith("<")) return;
    const [low, high] = [this.fixedValue(count.right), this.fixedValue(right)];
    if (low === undefined || high === undefined || high < low) return;
    const set = { ...this.operands.at(-1)!.span, end: count.span.start };
    const dice = quoted(set).trim();
    const [from, to] = [count.relation === ">" ? low + 1 : low, relation === "<" ? high - 1 : high];
    const within = `{${dice}}c[${from}..${to}]`;
    const ofCount = `{${dice}${quoted(count.span)}}${quoted(span)}`;
    throw errorAt(span, "syntax", "This could be a range, or a test of a count.", {
      advice: `Write ${within} for a total in that range, or ${ofCount} to test the count.`,
      mends: [`${within} = 1`, ofCount].map((text) => replaced(spanOver(set, span), text)),
    });
  }
}

/** Spells `5 <= 2d6 <= 9` and `d20+5 >= 10 <= 15` as one test. */
function asRangeTest(span: Span): string[] {
  const text = textOf(span);
  const { low, roll, high, above, below } =
    (
      /^(?<low>\d+) ?<(?<above>=?)(?<roll>[^<>=]+)<(?<below>=?) ?(?<high>\d+)$/.exec(text) ??
      /^(?<roll>[^<>=]+)>(?<above>=?) ?(?<low>\d+) ?<(?<below>=?) ?(?<high>\d+)$/.exec(text)
    )?.groups ?? {};
  if (!roll) return [];
  const range = `${Number(low) + (above ? 0 : 1)}..${Number(high) - (below ? 0 : 1)}`;
  return [replaced(span, `{${roll.trim()}}c[${range}] = 1`)];
}
