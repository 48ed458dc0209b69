// A reply such as `+ 2` continues what earlier notation meant, which appending to its text would
// not: `2d6+1` then `* 2` doubles the whole, and `3d6` then `>= 5` tests the total.
import { Budget } from "../../../common/budget.js";
import { DiceError, orRefusal } from "../../../common/errors.js";
import { clean } from "../../../grammar/input/clean.js";
import { spanOver, textOf, type SourceText, type Span } from "../../../grammar/input/source.js";
import { parseContinuation, parseNotation } from "../../../grammar/notation/parse.js";
import type {
  Continuation,
  Expression,
  Modifier,
  Notation,
  Setting,
  Step,
  Term,
} from "../../../grammar/notation/tree.js";
import type { EvaluateOptions } from "../options.js";
import { checkAnyPoint } from "./answer/points.js";
import { isComparison, isSet, linksOf, type Link } from "./check/links.js";
import type { Instruction, NotationPlan, SetPlan } from "./plan/plan.js";
import { settingsFrom } from "./settings.js";

/** An expression's text, split at the comparison that tests its total. */
interface Sides {
  readonly roll: string;
  /** From the sign on; empty if there is no test. */
  readonly test: string;
  /** The terms of the roll, and the operators between them. */
  readonly links: readonly Link[];
}

/**
 * The notation that means the earlier one with the reply applied to each roll of its last
 * comparison. Undefined unless the reply is notation that lacks its first operand.
 */
export function continueNotation(
  tree: Notation,
  reply: SourceText,
  options: EvaluateOptions = {},
): string | undefined {
  const continuation = parsed(reply);
  if (!continuation || !Object.values(continuation).flat().some(Boolean)) return undefined;

  const [settings, budget] = [settingsFrom(options, tree.settings), new Budget()];
  const { instructions, granted } = checkAnyPoint(tree, settings, budget);
  if (replacesPart(continuation, instructions.at(-1)!)) return undefined;
  const asksChance = (notation: string): boolean => {
    const alone = orRefusal(() =>
      checkAnyPoint(parseNotation(clean(notation, budget.limits)), settings, budget),
    );
    return !(alone instanceof DiceError) && alone.instructions[0]!.test !== null;
  };
  const { code } = tree.span.source;
  const firstRival = instructions.findLastIndex(({ separator }) => separator === "next");
  let [text, copied, test] = ["", 0, ""];
  tree.instructions.forEach(({ expression }, index) => {
    if (index < firstRival) return;
    const before = sidesOf(expression, instructions[index]!, granted);
    const sides = continued(withWord(before, continuation.advantage), continuation.steps);
    text += code.slice(copied, expression.span.start) + written(sides, asksChance);
    copied = expression.span.end;
    test = sides.test;
  });
  for (const { separator, title, expression } of continuation.instructions) {
    const added = { roll: textOf(expression.span), test: "", links: linksOf(expression) };
    // A roll set against a chance takes the same test, unless it brings its own.
    const inherits = separator === "versus" && !expression.steps.some(isComparison);
    const name = title === null ? "" : `${title}: `;
    text += `${separator === "next" ? ";" : " vs"} ${name}${written({ ...added, test: inherits ? test : "" }, asksChance)}`;
  }
  return text + endingOf(tree, copied, continuation.settings);
}

/** `vs 18` gives a test a new target, and `with disadvantage` takes the place of an advantage. */
function replacesPart(reply: Continuation, { sets }: Instruction): boolean {
  const { advantage, steps, instructions } = reply;
  const [rival, another] = instructions;
  const isNumber = ({ first, steps: later }: Expression): boolean =>
    first.primary.kind === "number" && later.length === 0;
  if (!advantage && steps.length === 0 && rival?.separator === "versus" && !another)
    return isNumber(rival.expression);
  const keepsOfD20 = ({ source, rules }: SetPlan): boolean =>
    source.kind === "dice" &&
    source.faces.kind === "constant" &&
    source.faces.value === 20 &&
    rules.selections.length > 0;
  return advantage !== null && sets.some(keepsOfD20);
}

/** What follows the last expression, with the reply's settings in place of earlier ones. */
function endingOf(
  { span, settings }: Notation,
  start: number,
  changes: readonly Setting[],
): string {
  const { code } = span.source;
  let [ending, copied] = ["", start];
  for (const setting of settings) {
    const change = changes.findLast(({ name }) => name === setting.name) ?? setting;
    ending += code.slice(copied, setting.span.start) + textOf(change.span);
    copied = setting.span.end;
  }
  ending += code.slice(copied);
  const added = changes.filter((change) => !settings.some(({ name }) => name === change.name));
  const gap = /#|\/\//.test(ending) ? "\n" : " ";
  return [ending, ...added.map((change) => textOf(change.span))].join(gap);
}

function parsed(reply: SourceText): Continuation | undefined {
  const continuation = orRefusal(() => parseContinuation(reply));
  return continuation instanceof DiceError ? undefined : continuation;
}

function sidesOf(
  expression: Expression,
  { test }: Instruction,
  granted: NotationPlan["granted"],
): Sides {
  const all = linksOf(expression);
  if (!test) return { roll: textOf(expression.span), test: "", links: all };
  const { leftSpan, relation, rightSpan } = test;
  const links = all
    .filter(({ term }) => term.span.start >= leftSpan.start && term.span.start < leftSpan.end)
    .map((link, index) => (index === 0 ? { ...link, operator: null } : link));
  // In `d20+5>=15 adv` the last word belongs to the roll, and must outlive the test.
  const [, word] =
    [...granted].find(([die, { span }]) => within(die.span, leftSpan) && within(span, rightSpan)) ??
    [];
  if (!word) return { roll: textOf(leftSpan), test: `${relation} ${textOf(rightSpan)}`, links };
  const before = textOf({ ...rightSpan, end: word.span.start }).replace(/,? ?$/, "");
  const after = textOf({ ...rightSpan, start: word.span.end });
  return withWord({ roll: textOf(leftSpan), test: `${relation} ${before}${after}`, links }, word);
}

/** Ends the roll with `adv` or one of its kin. */
function withWord(sides: Sides, word: Modifier | null): Sides {
  if (!word) return sides;
  const { roll, test, links } = sides;
  const last = links.at(-1)!;
  return {
    roll: `${roll} ${textOf(word.span)}`,
    test,
    links: links.with(-1, {
      ...last,
      term: { ...last.term, suffixes: [...last.term.suffixes, word] },
    }),
  };
}

function continued(sides: Sides, steps: readonly Step[]): Sides {
  const isTest = (step: Step): boolean =>
    isComparison(step) && !step.term.suffixes.some(({ kind }) => kind === "failures");
  const testAt = steps.findIndex(isTest);
  const arithmetic = testAt < 0 ? steps : steps.slice(0, testAt);
  const textOfSteps = (some: readonly Step[]): string =>
    textOf(spanOver(some[0]!.operator.span, some.at(-1)!.term.span));
  const test = testAt < 0 ? sides.test : textOfSteps(steps.slice(testAt));
  if (arithmetic.length === 0) return { ...sides, test };

  const isSum = arithmetic[0]!.operator.sign === "+" || arithmetic[0]!.operator.sign === "-";
  const isOneOperand = sides.links.length === 1 && !sides.links[0]!.term.negated;
  const staysPut =
    !sides.links.some(isComparison) && !sides.links.some(({ term }) => hasLooseEnd(term));
  const isBare = staysPut && (isSum || isOneOperand);
  return {
    roll: `${isBare ? sides.roll : `(${sides.roll})`} ${textOfSteps(arithmetic)}`,
    test,
    links: [{ operator: null, term: arithmetic[0]!.term }, ...arithmetic],
  };
}

/** Whether more text after the term could change what one of its modifiers means. */
function hasLooseEnd({ suffixes }: Term): boolean {
  return suffixes.some(
    (suffix) =>
      suffix.kind === "advantage" || (suffix.kind === "explode" && suffix.trigger !== null),
  );
}

/** Braces make a test one of the total, and are left out where it is that anyway. */
function written({ roll, test, links }: Sides, asksChance: (notation: string) => boolean): string {
  if (test === "") return roll;
  const { primary, suffixes } = links.at(-1)!.term;
  const wouldCount = links.length === 1 && isSet(primary) && !asksChance(`${roll} ${test}`);
  const couldTakeSign = suffixes.some(({ kind }) => kind === "mark" || kind === "failures");
  const needsBraces = wouldCount || couldTakeSign || links.some(isComparison);
  return `${needsBraces ? `{${roll}}` : roll} ${test}`;
}

function within(inner: Span, outer: Span): boolean {
  return inner.start >= outer.start && inner.end <= outer.end;
}
