// A set's modifiers, in any written order, become its rules.
import { errorAt, replaced, spanOver, textOf } from "../../../../../grammar/input/source.js";
import type {
  Condition as WrittenCondition,
  Modifier,
  Replacement,
  Validator,
} from "../../../../../grammar/notation/tree.js";
import { groupCounter } from "../../../../odds/evaluation/groups.js";
import type { Selection } from "../../../../odds/evaluation/keep/ranks.js";
import { safeOutcome } from "../../../../odds/numbers/outcome-math.js";
import { matcher } from "../../plan/matcher.js";
import type { Condition, Rules, Scoring } from "../../plan/plan.js";
import { judgesSet } from "../../plan/rules.js";
import { quoted } from "../../quoting.js";
import { type CheckContext } from "../context.js";
import { allOf, type ModifierOf } from "../links.js";
import { noteMark } from "../surprises/modifiers.js";
import { checkRange } from "./faces.js";

const NO_RULES: Rules = {
  floor: null,
  ceiling: null,
  replacements: [],
  filter: null,
  selections: [],
  scoring: { kind: "sum" },
  order: null,
};

/** The one modifier of a list that allows no more. */
export function single<Found extends Modifier>([first, second]: readonly Found[]):
  Found | undefined {
  if (!first || !second) return first;
  const both = `${quoted(first.span)} and ${quoted(second.span)}`;
  throw errorAt(second.span, "syntax", `These dice cannot have both ${both}.`, {
    advice: "Choose one.",
    mends: [replaced(second.span, ""), replaced(first.span, "")],
  });
}

export function checkValidator(validator: Validator): Validator {
  if (validator.kind === "range") checkRange(validator);
  else if (validator.kind === "every") validator.parts.forEach(checkValidator);
  else if (validator.kind === "either") {
    checkValidator(validator.first);
    for (const { part } of validator.rest) checkValidator(part);
  } else if (validator.modulus === 0) {
    throw errorAt(validator.span, "syntax", "There is no remainder of a division by 0.", {
      advice: "For even faces, write %2=0.",
    });
  }
  return validator;
}

export function checkCondition({ scope, validator }: Omit<WrittenCondition, "span">): Condition {
  return { scope, validator, matches: matcher(checkValidator(validator)) };
}

/** `highest` is the top face of the dice, where it is known. */
export function checkRules(
  modifiers: readonly Modifier[],
  highest: number | undefined,
  context: CheckContext,
): Rules {
  if (modifiers.length === 0) return NO_RULES;
  const clamps = allOf(modifiers, "clamp");
  const floor = single(clamps.filter(({ side }) => side === "min"));
  const ceiling = single(clamps.filter(({ side }) => side === "max"));
  if (floor && ceiling && floor.value > ceiling.value) {
    const between = textOf({
      ...floor.span,
      start: clamps[0]!.span.end,
      end: clamps[1]!.span.start,
    });
    const swapped = `min${ceiling.value}${between}max${floor.value}`;
    throw errorAt(ceiling.span, "syntax", "The min is above the max.", {
      advice: "min is the least that a die may show, so swap them.",
      mends: [replaced(spanOver(clamps[0]!.span, clamps[1]!.span), swapped)],
    });
  }
  const filter = single(allOf(modifiers, "filter"));
  const sort = single(allOf(modifiers, "sort"));
  const marks = allOf(modifiers, "mark");
  for (const outcome of [true, false]) single(marks.filter(({ success }) => success === outcome));
  for (const mark of marks) {
    if (mark.threshold) checkValidator(mark.threshold);
    noteMark(mark, highest, context);
  }
  return {
    floor: floor ? safeOutcome(floor.value) : null,
    ceiling: ceiling ? safeOutcome(ceiling.value) : null,
    replacements: (single(allOf(modifiers, "transform"))?.rules ?? []).map(checkReplacement),
    filter: filter ? checkCondition(filter.condition) : null,
    selections: allOf(modifiers, "select").map(checkSelection),
    scoring: checkScoring(modifiers, context),
    order: sort ? (sort.descending ? "descending" : "ascending") : null,
  };
}

function checkReplacement(written: Replacement): Rules["replacements"][number] {
  const condition = checkCondition(written.condition);
  if (judgesSet(condition)) {
    throw errorAt(
      written.condition.span,
      "syntax",
      `t[…] changes one die at a time, so it cannot use ${condition.scope}:.`,
      {
        advice: "Take that out.",
        mends: [
          replaced(written.condition.span, textOf(written.condition.span).replace(/^.*?: */, "")),
        ],
      },
    );
  }
  return { condition, value: safeOutcome(written.value) };
}

function checkSelection({ keeps, end, count, span }: ModifierOf<"select">): Selection {
  if (count === 0)
    throw errorAt(span, "syntax", `${quoted(span)} ${keeps ? "keeps" : "drops"} no dice.`, {
      advice: `${keeps ? "Keep" : "Drop"} at least one die, or take ${quoted(span)} out.`,
      mends: [replaced(span, "")],
    });
  return { keeps, end, count };
}

function checkScoring(modifiers: readonly Modifier[], { budget }: CheckContext): Scoring {
  const scorer = single(allOf(modifiers, "count", "occurrences", "groups"));
  const failures = single(allOf(modifiers, "failures"));
  const successes = scorer?.kind === "count" ? checkCondition(scorer.condition) : null;
  if (failures && (!successes || judgesSet(successes))) {
    throw errorAt(failures.span, "syntax", "Failures are taken from successes.", {
      advice: "Say what succeeds first: 6d10>=7f1.",
    });
  }
  if (successes) {
    const failing = failures && checkCondition({ scope: "each", validator: failures.threshold });
    return { kind: "count", successes, failures: failing ?? null };
  }
  if (scorer?.kind === "occurrences") {
    if (scorer.width === 0)
      throw errorAt(scorer.span, "syntax", "o0 counts nothing.", {
        advice: "Say how many dice must match, 1 or more: o2 counts pairs.",
      });
    const among = scorer.among && checkCondition({ scope: "each", validator: scorer.among });
    return { kind: "occurrences", width: scorer.width, among };
  }
  if (scorer?.kind !== "groups") return { kind: "sum" };
  if (scorer.target === 0)
    throw errorAt(scorer.span, "syntax", "A group cannot add up to 0.", {
      advice: "Say what each group must add up to, 1 or more: g10.",
    });
  return { kind: "groups", target: scorer.target, most: groupCounter(scorer.target, budget) };
}
