// A set's modifiers, in any written order, become its rules.
import type {
  Condition as WrittenCondition,
  Modifier,
  Replacement,
  Validator,
} from "../../../../grammar/notation/tree.js";
import { errorAt } from "../../../../grammar/input/source.js";
import { groupCounter } from "../../../odds/evaluation/groups.js";
import { safeOutcome } from "../../../odds/numbers/outcome-math.js";
import { matcher } from "../operators.js";
import type { Condition, Rules, Scoring, Selection } from "../plan.js";
import { judgesSet } from "../rules.js";
import { quoted, type Context } from "./context.js";
import { checkRange } from "./faces.js";

type Of<Kind extends Modifier["kind"]> = Extract<Modifier, { kind: Kind }>;

export function allOf<Kind extends Modifier["kind"]>(
  modifiers: readonly Modifier[],
  ...kinds: Kind[]
): Of<Kind>[] {
  return modifiers.filter((modifier): modifier is Of<Kind> =>
    kinds.some((kind) => kind === modifier.kind),
  );
}

/** The one modifier of a list that allows no more. */
export function single<Found extends Modifier>([first, second]: readonly Found[]):
  Found | undefined {
  if (!first || !second) return first;
  const both = `${quoted(first.span)} and ${quoted(second.span)}`;
  throw errorAt(second.span, "syntax", `These dice cannot have both ${both}. Choose one.`);
}

export function checkValidator(validator: Validator): Validator {
  if (validator.kind === "range") checkRange(validator);
  else if (validator.kind === "every") validator.parts.forEach(checkValidator);
  else if (validator.kind === "either") {
    checkValidator(validator.first);
    for (const { part } of validator.rest) checkValidator(part);
  } else if (validator.modulus === 0) {
    throw errorAt(
      validator.span,
      "syntax",
      "There is no remainder of a division by 0. For even faces, write %2=0.",
    );
  }
  return validator;
}

export function checkCondition({ scope, validator }: Omit<WrittenCondition, "span">): Condition {
  return { scope, validator, matches: matcher(checkValidator(validator)) };
}

export function checkRules(modifiers: readonly Modifier[], context: Context): Rules {
  const clamps = allOf(modifiers, "clamp");
  const floor = single(clamps.filter(({ side }) => side === "min"));
  const ceiling = single(clamps.filter(({ side }) => side === "max"));
  if (floor && ceiling && floor.value > ceiling.value) {
    throw errorAt(
      ceiling.span,
      "syntax",
      "The min is above the max. min is the least that a die may show, so swap them.",
    );
  }
  const filter = single(allOf(modifiers, "filter"));
  const sort = single(allOf(modifiers, "sort"));
  const marks = allOf(modifiers, "mark");
  for (const outcome of [true, false]) single(marks.filter(({ success }) => success === outcome));
  for (const mark of marks) noteMark(mark, context);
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
      `t[…] changes one die at a time, so it cannot use ${condition.scope}:. Take that out.`,
    );
  }
  return { condition, value: safeOutcome(written.value) };
}

function checkSelection({ keeps, end, count, span }: Of<"select">): Selection {
  if (count === 0)
    throw errorAt(
      span,
      "syntax",
      `${keeps ? "Keep" : "Drop"} at least one die, or take ${quoted(span)} out.`,
    );
  return { keeps, end, count };
}

function checkScoring(modifiers: readonly Modifier[], { budget }: Context): Scoring {
  const scorer = single(allOf(modifiers, "count", "occurrences", "groups"));
  const failures = single(allOf(modifiers, "failures"));
  const successes = scorer?.kind === "count" ? checkCondition(scorer.condition) : null;
  if (failures && (!successes || judgesSet(successes))) {
    throw errorAt(
      failures.span,
      "syntax",
      "Failures are taken from successes, so say what succeeds first: 6d10>=7f1.",
    );
  }
  if (successes) {
    const failing = failures && checkCondition({ scope: "each", validator: failures.threshold });
    return { kind: "count", successes, failures: failing ?? null };
  }
  if (scorer?.kind === "occurrences") {
    if (scorer.width === 0)
      throw errorAt(
        scorer.span,
        "syntax",
        "Say how many dice must match, 1 or more: o2 counts pairs.",
      );
    const among = scorer.among && checkCondition({ scope: "each", validator: scorer.among });
    return { kind: "occurrences", width: scorer.width, among };
  }
  if (scorer?.kind !== "groups") return { kind: "sum" };
  if (scorer.target === 0)
    throw errorAt(scorer.span, "syntax", "Say what each group must add up to, 1 or more: g10.");
  return { kind: "groups", target: scorer.target, most: groupCounter(scorer.target, budget) };
}

function noteMark({ threshold, success, span }: Of<"mark">, { notes }: Context): void {
  if (!threshold) return;
  checkValidator(threshold);
  const count = `c[${quoted(span)
    .slice(2)
    .trim()
    .replace(/^\[|\]$/g, "")}]`;
  notes.add(
    `${quoted(span)} only marks critical ${success ? "successes" : "failures"}, and changes ` +
      `nothing. Foundry counts dice with it; to count them here, write ${count}.`,
  );
}
