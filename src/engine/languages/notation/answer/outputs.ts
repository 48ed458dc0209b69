// Decides which outputs a plan has, and which distributions each of them needs.
import type { Budget } from "../../../../common/budget.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { relates } from "../../../odds/distributions/operators.js";
import {
  chanceOutput,
  comparisonOutput,
  rollOutput,
  withTestedRoll,
} from "../../../report/outputs.js";
import type { Output } from "../../../report/report.js";
import { Dependencies } from "../plan/dependencies.js";
import {
  pairOf,
  type Instruction,
  type NotationPlan,
  type Plan,
  type Reference,
  type TotalTest,
} from "../plan/plan.js";

/** A result that waits for the distributions of some plans. */
export interface Pending<Result> {
  readonly plans: readonly Plan[];
  complete(solved: Solved): Result;
}

export interface Solved {
  roll(plan: Plan): Distribution;
  /** The roll of -1, 0 or 1, as the first of two independent plans is lower, level or higher. */
  sign(left: Plan, right: Plan): Distribution;
}

export function pendingOutputs(notation: NotationPlan, budget: Budget): Pending<Output[]> {
  const only = notation.instructions.length === 1 && notation.instructions[0];
  if (only) return outputsOf(only, true, budget);
  const statements = statementsOf(notation);
  const isOneResult = statements.flat().length === 1;
  const parts = statements.flatMap((rivals): Pending<Output[]>[] => {
    if (rivals.length > 1 && rivals.every(({ test, symbols }) => !test && symbols.length === 0))
      return [comparisonOf(rivals, budget)];
    return rivals.map((instruction) => outputsOf(instruction, isOneResult, budget));
  });
  return {
    plans: [...new Set(parts.flatMap(({ plans }) => plans))],
    complete: (solved) => parts.flatMap((part) => part.complete(solved)),
  };
}

/** The instructions that have a result to show, in runs that are set against each other. */
function statementsOf({ instructions, merged }: NotationPlan): Instruction[][] {
  const statements: Instruction[][] = [];
  for (const instruction of instructions) {
    if (instruction.separator === "next") statements.push([]);
    if (!merged.has(instruction)) statements.at(-1)!.push(instruction);
  }
  return statements;
}

/** A test that is the only result also shows the roll that it tests. */
function outputsOf(instruction: Instruction, isOnly: boolean, budget: Budget): Pending<Output[]> {
  const { test } = instruction;
  return test ? chanceOf(instruction, test, isOnly, budget) : rollOf(instruction, budget);
}

function rollOf({ title, plan, symbols }: Instruction, budget: Budget): Pending<Output[]> {
  if (symbols.length === 0)
    return { plans: [plan], complete: (solved) => [rollOutput(title, solved.roll(plan))] };
  return {
    plans: symbols.map((symbol) => symbol.plan),
    complete(solved) {
      const rolls = symbols.map((symbol) => rollOutput(symbol.name, solved.roll(symbol.plan)));
      return [comparisonOutput(title, rolls, null, budget)];
    },
  };
}

function chanceOf(
  { title, rollTitle, plan }: Instruction,
  { left, relation, right }: TotalTest,
  showsRoll: boolean,
  budget: Budget,
): Pending<Output[]> {
  const both = pairOf(left, "compare", right, plan.span);
  const sign = signBetween(both, left, right, budget);
  return {
    plans: showsRoll ? [...new Set([left, ...sign.plans])] : sign.plans,
    complete(solved) {
      const chance = chanceOutput(title, sign.complete(solved), (side) =>
        relates(side, relation, 0),
      );
      if (!showsRoll) return [chance];
      const target = sign.plans.includes(both) ? null : solved.roll(right);
      return withTestedRoll(chance, rollOutput(rollTitle, solved.roll(left)), relation, target);
    },
  };
}

function comparisonOf(rivals: readonly Instruction[], budget: Budget): Pending<Output[]> {
  const [first, second, third] = rivals;
  const sign = first && second && !third ? signBetweenResults(first, second, budget) : null;
  return {
    plans: [...rivals.map(({ plan }) => plan), ...(sign?.plans ?? [])],
    complete(solved) {
      const rolls = rivals.map(({ title, plan }) => rollOutput(title, solved.roll(plan)));
      const title = rivals.map((rival) => rival.title).join(" vs ");
      const output = comparisonOutput(title, rolls, sign && sign.complete(solved), budget);
      return [sign ? { ...output, isContest: true } : output];
    },
  };
}

function signBetweenResults(
  first: Instruction,
  second: Instruction,
  budget: Budget,
): Pending<Distribution> {
  const resultOf = (instruction: Instruction): Reference => ({
    kind: "reference",
    span: instruction.plan.span,
    instruction,
    item: null,
  });
  const both = pairOf(resultOf(first), "compare", resultOf(second), second.plan.span);
  return signBetween(both, first.plan, second.plan, budget);
}

/**
 * The roll of -1, 0 or 1 that `both` gives. Sides that share no dice are compared by their
 * distributions, so that the figures agree with those shown for the sides.
 */
function signBetween(both: Plan, left: Plan, right: Plan, budget: Budget): Pending<Distribution> {
  const dependencies = new Dependencies(both, budget);
  return [left, right, both].every((plan) => dependencies.isIndependent(plan))
    ? { plans: [left, right], complete: (solved) => solved.sign(left, right) }
    : { plans: [both], complete: (solved) => solved.roll(both) };
}
