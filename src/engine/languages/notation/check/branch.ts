// `i[…]{…}{…}` and `S^[…]{…}`: one roll chooses which is rolled next.
import { errorAt, replaced, spanOver, textOf } from "../../../../grammar/input/source.js";
import type { Branch, Expression } from "../../../../grammar/notation/tree.js";
import type { BranchPlan, Plan } from "../plan/plan.js";
import { judgesSet } from "../plan/rules.js";
import { type CheckContext } from "./context.js";
import { checkCondition } from "./sets/rules.js";

/** `firstSet` is how many sets the instruction had before the subject. */
export function checkBranch(
  subject: Plan,
  branch: Branch,
  firstSet: number,
  checkExpression: (arm: Expression) => Plan,
  context: CheckContext,
): BranchPlan {
  if (branch.lists) {
    throw errorAt(
      branch.span,
      "evaluation",
      "A plain switch gives a list, which has no odds to work out.",
      {
        advice: "Write S^ to take the first case that matches.",
        mends: [replaced(branch.span, textOf(branch.span).replace(/^s/i, "S^"))],
      },
    );
  }
  const natural = branch.cases.find(({ condition }) => condition.scope === "die");
  if (natural)
    throw errorAt(natural.condition.span, "syntax", "A branch cannot use die:.", {
      advice: "Write any:, all:, total: or nothing.",
      mends: [
        replaced(natural.condition.span, textOf(natural.condition.span).replace(/^die/i, "any")),
      ],
    });
  const conditions = branch.cases.map(({ condition }) => checkCondition(condition));
  const sets = conditions.some(judgesSet) ? context.sets.slice(firstSet) : [];

  const before = context.latest;
  const latest = new Set(before);
  const checkArm = (arm: Expression): Plan => {
    context.latest = before;
    const plan = checkExpression(arm);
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
