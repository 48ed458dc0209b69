// One operand, with its modifiers, branches and labels.
import { errorAt, located, replaced, textOf, type Span } from "../../../../grammar/input/source.js";
import type {
  Amount,
  FunctionCall,
  Dice,
  Expression,
  Modifier,
  Term,
} from "../../../../grammar/notation/tree.js";
import { safeOutcome } from "../../../odds/numbers/outcome-math.js";
import type { RoundingMode } from "../../../odds/numbers/rounding.js";
import type { Plan, SetPlan } from "../plan/plan.js";
import { quoted } from "../quoting.js";
import { checkDrops } from "../roll/prepared-die.js";
import { checkBranch } from "./branch.js";
import { addLabels, deeper, type CheckContext } from "./context.js";
import { checkExpression } from "./expression.js";
import { checkLabelsOf } from "./labels/term.js";
import { isModifier, isSet } from "./links.js";
import { checkSource, isRolling, withAdvantage } from "./sets/dice.js";
import { checkFaces } from "./sets/faces.js";
import { borrowedDice, instructionAt, previousDice } from "./sets/references.js";
import { checkRules } from "./sets/rules.js";
import { noteOddChoices, noteOddSides } from "./surprises/dice.js";
import { noteOddModifiers } from "./surprises/modifiers.js";
import { checkLoneMember, refuseMisplaced } from "./surprises/placement.js";

const ROUNDING: Readonly<Record<"floor" | "ceil" | "round", RoundingMode>> = {
  floor: "floor",
  ceil: "ceil",
  round: "halfExpand",
};

/** `earlier` are the terms before it in its expression. The term's sign is left to the caller. */
export function checkTerm(term: Term, earlier: () => readonly Term[], context: CheckContext): Plan {
  try {
    return term.suffixes.length === 0
      ? checkPrimary(term, [], context)
      : checkWithSuffixes(term, earlier, context);
  } catch (error) {
    throw located(error, term.span);
  }
}

function checkWithSuffixes(
  term: Term,
  earlier: () => readonly Term[],
  context: CheckContext,
): Plan {
  const { primary, suffixes } = term;
  const labels = checkLabelsOf(term, context);
  const firstSet = context.sets.length;
  const firstBranch = suffixes.findIndex(({ kind }) => kind === "branch");
  const misplaced = suffixes.find(
    (suffix, index) =>
      isModifier(suffix) && (!isSet(primary) || (firstBranch >= 0 && index > firstBranch)),
  );
  if (misplaced) refuseMisplaced(misplaced, [...earlier(), term]);

  const branches = suffixes.filter((suffix) => suffix.kind === "branch");
  const { nesting } = context;
  // Each further branch has all before it inside.
  for (const { span } of branches.slice(1)) deeper(span, context);
  let plan = checkPrimary(term, suffixes.filter(isModifier), context);
  const checkArm = (arm: Expression): Plan => checkExpression(arm, context);
  for (const branch of branches) plan = checkBranch(plan, branch, firstSet, checkArm, context);
  context.nesting = nesting;
  addLabels(plan, labels, context);
  return plan;
}

function checkPrimary(term: Term, modifiers: readonly Modifier[], context: CheckContext): Plan {
  const { primary, span } = term;
  const set = (source: SetPlan["source"]): SetPlan => setOf(source, modifiers, span, context);
  switch (primary.kind) {
    case "number":
    case "brackets":
      return checkAmount(primary, context);
    case "call":
      return checkCall(primary, context);
    case "dice":
      return checkDice(primary, modifiers, span, context);
    case "group":
      checkLoneMember(term, primary.members, modifiers, context);
      return set({ kind: "group", members: checkMembers(primary.members, context) });
    case "list":
      return set({
        kind: "group",
        members: primary.values.map((value) => ({
          kind: "constant",
          value: safeOutcome(value),
          span,
        })),
      });
    case "previous":
      return set(previousDice(primary.span, context));
    case "borrowed":
      return set(borrowedDice(primary.numbers, primary.merges, primary.span, context));
    case "result":
      return {
        kind: "reference",
        span,
        instruction: instructionAt(primary.number, primary.span, context),
        item: primary.item,
      };
    case "text":
      throw errorAt(primary.span, "evaluation", "A text has no odds to work out.", {
        advice: 'Use numbers in its place, such as {1}{0} for {"hit"}{"miss"}.',
      });
    case "texts":
      throw errorAt(primary.span, "evaluation", "A list of texts has no odds to work out.", {
        advice: "Number them and roll a die: d{1,2,2,2} for L[x,y[3]].",
      });
  }
}

function checkAmount(amount: Amount, context: CheckContext): Plan {
  if (amount.kind === "number")
    return { kind: "constant", value: safeOutcome(amount.value), span: amount.span };
  if (amount.kind === "brackets") return checkExpression(amount.inner, context);
  throw errorAt(amount.span, "syntax", "Dice have one count and one number of sides.", {
    advice: "For listed faces, write d{1,1,2,3}.",
  });
}

function checkCall({ name, operands, span }: FunctionCall, context: CheckContext): Plan {
  if (name === "repeat") {
    throw errorAt(
      span,
      "evaluation",
      "repeat gives a list, and each roll in it has the same odds.",
      {
        advice: "Ask for one roll, or add them: 4d6kh3 + 4d6kh3.",
        mends: [replaced(span, textOf(operands[0]!.span))],
      },
    );
  }
  const takesSeveral = name === "min" || name === "max";
  if (takesSeveral && operands.length === 1) {
    const [end, keep] = name === "max" ? ["highest", "kh1"] : ["lowest", "kl1"];
    throw errorAt(span, "syntax", `${name} takes two or more things: ${name}(d6, d8).`, {
      advice: `For the ${end} of some dice, write 3d6${keep}.`,
      mends: [replaced(span, textOf(operands[0]!.span) + keep)],
    });
  }
  if (!takesSeveral && operands.length > 1)
    throw errorAt(span, "syntax", `${name} takes one thing: ${name}(3d6/2).`);
  const { rounding } = context;
  if (!takesSeveral && name !== "abs") context.rounding = ROUNDING[name];
  const plans = operands.map((operand) => checkExpression(operand, context));
  context.rounding = rounding;
  const first = plans[0]!;
  if (name === "abs") return { kind: "abs", span, operand: first };
  if (!takesSeveral) return first;
  return {
    kind: "operations",
    span,
    first,
    rounding,
    steps: plans.slice(1).map((operand) => ({ operator: name, operand })),
  };
}

function checkDice(
  written: Dice,
  own: readonly Modifier[],
  span: Span,
  context: CheckContext,
): SetPlan {
  const granted = context.granted.get(written);
  const { dice, modifiers } = withAdvantage(written, granted ? [...own, granted] : own);
  const count: Plan = dice.count
    ? checkAmount(dice.count, context)
    : { kind: "constant", value: 1, span };
  if (count.kind === "constant") context.budget.checkDice(count.value);
  const faces =
    "span" in dice.faces
      ? checkAmount(dice.faces, context)
      : checkFaces(dice.faces, dice.span, context);
  if (faces.kind === "constant" && faces.value === 0) {
    throw errorAt(dice.span, "evaluation", "A die needs at least one side.", {
      advice: "For percentile dice, write d100.",
      mends: /d00$/i.test(textOf(dice.span)) ? [replaced(faces.span, "100")] : [],
    });
  }
  const checkLimit = (limit: Expression): Plan => checkExpression(limit, context);
  const source = checkSource(count, faces, modifiers, checkLimit, context);
  const set = setOf(source, modifiers, span, context);
  noteOddSides(dice, context);
  if (modifiers.length > 0) {
    noteOddChoices(dice, modifiers, context);
    noteOddModifiers(dice, source, modifiers, context);
  }
  return set;
}

function setOf(
  source: SetPlan["source"],
  modifiers: readonly Modifier[],
  span: Span,
  context: CheckContext,
): SetPlan {
  const rolling = source.kind !== "dice" && modifiers.find(isRolling);
  if (rolling) {
    const modifier = quoted(rolling.span);
    throw errorAt(
      rolling.span,
      "syntax",
      `${modifier} acts while dice are rolled, so it goes straight after the dice themselves, as in 2d6${modifier}.`,
    );
  }
  const sides = source.kind === "dice" && source.faces.kind === "constant" ? source.faces : null;
  const rules = checkRules(modifiers, sides?.value, context);
  if (source.kind === "group") context.budget.checkDice(source.members.length);
  if (source.kind === "group" && !rules.filter) checkDrops(source.members.length, rules);
  const set: SetPlan = { kind: "set", span, source, rules };
  context.sets.push(set);
  if (source.kind !== "previous") context.latest = [set];
  return set;
}

function checkMembers(members: readonly Expression[], context: CheckContext): Plan[] {
  return members.map((member) => {
    context.latest = [];
    return checkExpression(member, context);
  });
}
