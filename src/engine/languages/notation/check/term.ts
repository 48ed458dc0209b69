// One operand, with its modifiers, branches and labels.
import type {
  Amount,
  Branch,
  Call,
  Dice,
  Expression,
  Modifier,
  Suffix,
  Term,
} from "../../../../grammar/notation/tree.js";
import { errorAt, located, type Span } from "../../../../grammar/input/source.js";
import { safeOutcome } from "../../../odds/numbers/outcome-math.js";
import type { RoundingMode } from "../../../odds/numbers/rounding.js";
import type { BranchPlan, DiceSource, Plan, SetPlan } from "../plan.js";
import { judgesSet } from "../rules.js";
import { checkDrops } from "../throw.js";
import { addLabels, deeper, quoted, spanOver, type Context } from "./context.js";
import { checkExplosion, checkReroll, noteSurprises, withAdvantage } from "./dice.js";
import { checkExpression } from "./expression.js";
import { checkFaces } from "./faces.js";
import { labelsOf } from "./labels.js";
import { diceTermsIn, isModifier, isSet } from "./links.js";
import { borrowedDice, instructionAt, previousDice } from "./references.js";
import { allOf, checkCondition, checkRules, single } from "./rules.js";

const ROUNDING: Readonly<Record<"floor" | "ceil" | "round", RoundingMode>> = {
  floor: "floor",
  ceil: "ceil",
  round: "halfExpand",
};

/** `earlier` are the terms before it in its expression. The term's sign is left to the caller. */
export function checkTerm(term: Term, earlier: () => readonly Term[], context: Context): Plan {
  try {
    const labels = labelsOf(term);
    const firstSet = context.sets.length;
    const firstBranch = term.suffixes.findIndex(({ kind }) => kind === "branch");
    const misplaced = term.suffixes.find(
      (suffix, index) =>
        isModifier(suffix) && (!isSet(term.primary) || (firstBranch >= 0 && index > firstBranch)),
    );
    if (misplaced) refuseMisplaced(misplaced, [...earlier(), term]);

    const branches = term.suffixes.filter((suffix) => suffix.kind === "branch");
    const { nesting } = context;
    // Each further branch has all before it inside.
    for (const { span } of branches.slice(1)) deeper(span, context);
    let plan = checkPrimary(term, term.suffixes.filter(isModifier), context);
    for (const branch of branches) plan = checkBranch(plan, branch, firstSet, context);
    context.nesting = nesting;
    addLabels(plan, labels, context);
    return plan;
  } catch (error) {
    throw located(error, term.span);
  }
}

function refuseMisplaced({ span, kind }: Suffix, terms: readonly Term[]): never {
  const dice = terms.flatMap(diceTermsIn).at(-1);
  const modifier = quoted(span);
  if (/^x$/i.test(modifier)) throw errorAt(span, "syntax", "Write * to multiply, as in 2*3d6.");
  if (!dice && kind === "select" && /^k\d/i.test(modifier))
    throw errorAt(span, "syntax", "Name the dice. Roll and keep, as in 5k3, is written 5d10!!kh3.");
  const place = `${dice ? quoted(dice.primary.span) : "4d6"}${/^[a-z]{4}|\s/i.test(modifier) ? " " : ""}${modifier}`;
  const onTotal =
    kind === "count" || kind === "clamp"
      ? ` For a total, put it in braces: {d20+5}${modifier}.`
      : "";
  throw errorAt(
    span,
    "syntax",
    `${modifier} works on dice, so it goes straight after them, as in ${place}.${onTotal}`,
  );
}

function checkPrimary(
  { primary, span }: Term,
  modifiers: readonly Modifier[],
  context: Context,
): Plan {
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
      checkLoneMember(primary.members, modifiers, context);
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
      throw errorAt(
        primary.span,
        "evaluation",
        'A text has no odds to work out. Use numbers in its place, such as {1}{0} for {"hit"}{"miss"}.',
      );
    case "texts":
      throw errorAt(
        primary.span,
        "evaluation",
        "A list of texts has no odds to work out. Number them and roll a die: d{1,2,2,2} for L[x,y[3]].",
      );
  }
}

function checkAmount(amount: Amount, context: Context): Plan {
  if (amount.kind === "number")
    return { kind: "constant", value: safeOutcome(amount.value), span: amount.span };
  if (amount.kind === "brackets") return checkExpression(amount.inner, context);
  throw errorAt(
    amount.span,
    "syntax",
    "Dice have one count and one number of sides. For listed faces, write d{1,1,2,3}.",
  );
}

function checkCall({ name, operands, span }: Call, context: Context): Plan {
  if (name === "repeat") {
    throw errorAt(
      span,
      "evaluation",
      "repeat gives a list, and each roll in it has the same odds. Ask for one roll, or add them: 4d6kh3 + 4d6kh3.",
    );
  }
  const takesSeveral = name === "min" || name === "max";
  if (takesSeveral !== operands.length > 1) {
    const keep =
      name === "max" ? "highest of some dice, write 3d6kh1" : "lowest of some dice, write 3d6kl1";
    const advice = takesSeveral
      ? `two or more things: ${name}(d6, d8). For the ${keep}`
      : `one thing: ${name}(3d6/2)`;
    throw errorAt(span, "syntax", `${name} takes ${advice}.`);
  }
  const { rounding } = context;
  if (!takesSeveral && name !== "abs") context.rounding = ROUNDING[name];
  const plans = operands.map((operand) => checkExpression(operand, context));
  context.rounding = rounding;
  const first = plans[0]!;
  if (name === "abs") return { kind: "abs", span, operand: first };
  if (!takesSeveral) return first;
  return {
    kind: "fold",
    span,
    first,
    rounding,
    steps: plans.slice(1).map((operand) => ({ operator: name, operand })),
  };
}

function checkDice(written: Dice, own: readonly Modifier[], span: Span, context: Context): SetPlan {
  const granted = context.granted.get(written);
  const [dice, modifiers] = withAdvantage(written, granted ? [...own, granted] : own);
  const count: Plan = dice.count
    ? checkAmount(dice.count, context)
    : { kind: "constant", value: 1, span };
  if (count.kind === "constant") context.budget.checkDice(count.value);
  const faces =
    "span" in dice.faces
      ? checkAmount(dice.faces, context)
      : checkFaces(dice.faces, dice.span, context);
  if (faces.kind === "constant" && faces.value === 0) {
    throw errorAt(
      dice.span,
      "evaluation",
      "A die needs at least one side. For percentile dice, write d100.",
    );
  }
  const source: DiceSource = {
    kind: "dice",
    count,
    faces,
    reroll: checkReroll(modifiers, context),
    unique: single(allOf(modifiers, "unique")) ?? null,
    explosion: checkExplosion(dice, modifiers, (limit) => checkExpression(limit, context), context),
    batches: single(allOf(modifiers, "batch")) !== undefined,
  };
  noteSurprises(dice, modifiers, context);
  return setOf(source, modifiers, span, context);
}

function setOf(
  source: SetPlan["source"],
  modifiers: readonly Modifier[],
  span: Span,
  context: Context,
): SetPlan {
  const [rolling] = allOf(modifiers, "reroll", "unique", "explode", "batch", "advantage");
  if (rolling && source.kind !== "dice") {
    const modifier = quoted(rolling.span);
    throw errorAt(
      rolling.span,
      "syntax",
      `${modifier} acts while dice are rolled, so it goes straight after the dice themselves, as in 2d6${modifier}.`,
    );
  }
  const rules = checkRules(modifiers, context);
  if (source.kind === "group") context.budget.checkDice(source.members.length);
  if (source.kind === "group" && !rules.filter) checkDrops(source.members.length, rules);
  const set: SetPlan = { kind: "set", span, source, rules };
  context.sets.push(set);
  if (source.kind !== "previous") context.latest = [set];
  return set;
}

function checkMembers(members: readonly Expression[], context: Context): Plan[] {
  return members.map((member) => {
    context.latest = [];
    return checkExpression(member, context);
  });
}

/** In Roll20, `{4d6}kh3` keeps three dice. Here the braces hold one total. */
function checkLoneMember(
  [member, another]: readonly Expression[],
  modifiers: readonly Modifier[],
  { notes }: Context,
): void {
  const [select] = allOf(modifiers, "select");
  if (!member || another || !select) return;
  const advice =
    `Braces make one total of ${quoted(member.span)}, so ${quoted(select.span)} has nothing to choose from. ` +
    "To choose among dice, write 4d6kh3, or 3d6; 3d8; m[1,2]kh3 for mixed dice.";
  if (!select.keeps || select.count > 1) throw errorAt(select.span, "syntax", advice);
  notes.add(advice);
}

function checkBranch(
  subject: Plan,
  branch: Branch,
  firstSet: number,
  context: Context,
): BranchPlan {
  if (branch.lists) {
    throw errorAt(
      branch.span,
      "evaluation",
      "A plain switch gives a list, which has no odds to work out. Write S^ to take the first case that matches.",
    );
  }
  const natural = branch.cases.find(({ condition }) => condition.scope === "die");
  if (natural)
    throw errorAt(
      natural.condition.span,
      "syntax",
      "A branch cannot use die:. Write any:, all:, total: or nothing.",
    );
  const conditions = branch.cases.map(({ condition }) => checkCondition(condition));
  const sets = conditions.some(judgesSet) ? context.sets.slice(firstSet) : [];

  const before = context.latest;
  const latest = new Set(before);
  const checkArm = (arm: Expression): Plan => {
    context.latest = before;
    const plan = checkExpression(arm, context);
    context.budget.spend(20 * context.latest.length, "Reading these branches");
    for (const set of context.latest) latest.add(set);
    return plan;
  };
  const cases = branch.cases.map(({ arm }, index) => ({
    condition: conditions[index]!,
    arm: checkArm(arm),
  }));
  const otherwise = branch.otherwise && checkArm(branch.otherwise);
  context.latest = [...latest];
  return {
    kind: "branch",
    span: spanOver(subject.span, branch.span),
    subject,
    sets,
    cases,
    otherwise,
  };
}
