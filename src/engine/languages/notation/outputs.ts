// The outputs of a program: exact where the budget allows, and otherwise estimated.
import type { LimitError } from "../../../common/errors.js";
import { compare } from "../../odds/distributions/arithmetic.js";
import type { Budget } from "../../../common/budget.js";
import type { Distribution, Estimate } from "../../odds/distributions/distribution.js";
import { Fraction } from "../../odds/numbers/fraction.js";
import { eitherCut } from "../../odds/distributions/remaining.js";
import type {
  Accuracy,
  ChanceOutput,
  ComparisonOutput,
  Output,
  RollOutput,
} from "../../report/report.js";
import { oneLine } from "./check/context.js";
import { estimate } from "./estimate.js";
import { isTooCostly, Solver } from "./exact/solver.js";
import { relates } from "./operators.js";
import {
  pairOf,
  type Instruction,
  type Plan,
  type Program,
  type Reference,
  type Test,
} from "./plan.js";
import type { Settings } from "./settings.js";
import { Ties } from "./ties.js";

/** An output, waiting for the distributions of some plans. */
interface Question<Answer> {
  readonly plans: readonly Plan[];
  answer(rollOf: (plan: Plan) => Distribution): Answer;
}

/** How one roll fares against another: a roll of -1, 0 or 1. */
interface Contest extends Accuracy {
  readonly sign: Distribution;
}

const SAMPLING_SHARE = 1 / 3;

export function outputsOf(program: Program, settings: Settings, budget: Budget): Output[] {
  const shown = program.instructions.filter((instruction) => !program.merged.has(instruction));
  const questions = statementsOf(program).flatMap((rivals): Question<Output[]>[] => {
    if (rivals.length > 1 && rivals.every(({ test }) => !test))
      return [comparisonOf(rivals, budget)];
    return rivals.map((instruction) =>
      instruction.test
        ? chanceOf(instruction, instruction.test, shown.length === 1, budget)
        : rollOf(instruction),
    );
  });
  const rolls = solveAll(new Set(questions.flatMap(({ plans }) => plans)), settings, budget);
  return questions.flatMap((question) => question.answer((plan) => rolls.get(plan)!));
}

/** The instructions that have a result to show, in runs that are set against each other. */
function statementsOf({ instructions, merged }: Program): Instruction[][] {
  const statements: Instruction[][] = [];
  for (const instruction of instructions) {
    if (instruction.separator === "next") statements.push([]);
    if (!merged.has(instruction)) statements.at(-1)!.push(instruction);
  }
  return statements;
}

function solveAll(
  plans: ReadonlySet<Plan>,
  settings: Settings,
  budget: Budget,
): Map<Plan, Distribution> {
  const solver = new Solver(settings.depth, budget);
  const rolls = new Map<Plan, Distribution>();
  const refusals = new Map<Plan, LimitError>();
  const forSampling = budget.available * SAMPLING_SHARE;
  for (const plan of plans) {
    try {
      rolls.set(
        plan,
        budget.reserving(forSampling, () => solver.distributionOf(plan)),
      );
    } catch (error) {
      if (!isTooCostly(error)) throw error;
      refusals.set(plan, error);
    }
  }
  // Someone who sets the samples may have all the work that is left.
  const units = (settings.samples === undefined ? forSampling : budget.available) / refusals.size;
  for (const [plan, refusal] of refusals) {
    const roll = estimate(plan, settings, units, budget);
    if (!roll) throw refusal;
    rolls.set(plan, roll);
  }
  return rolls;
}

function rollOutput(title: string, distribution: Distribution): RollOutput {
  const { remaining, estimate: sampled } = distribution;
  return { kind: "roll", title, distribution, remaining, estimate: sampled };
}

function rollOf({ title, plan }: Instruction): Question<Output[]> {
  return { plans: [plan], answer: (roll) => [rollOutput(title, roll(plan))] };
}

function chanceOf(
  { title, plan }: Instruction,
  test: Test,
  showsRoll: boolean,
  budget: Budget,
): Question<Output[]> {
  const { left, relation, right, leftSpan } = test;
  const both = pairOf(left, "compare", right, plan.span);
  const contest = contestOf(both, left, right, budget);
  const isTied = contest.plans.includes(both);
  return {
    plans: showsRoll ? [left, ...contest.plans] : contest.plans,
    answer(roll) {
      const { sign, ...accuracy } = contest.answer(roll);
      const chance = sign.matching((side) => relates(side, relation, 0));
      const output: ChanceOutput = { kind: "chance", title, chance, ...accuracy };
      if (!showsRoll) return [output];
      const total = rollOutput(oneLine(leftSpan), roll(left));
      if (isTied || roll(right).support.length > 1) return [output, total];
      const target = roll(right).minimum();
      const testedRoll = { ...total, marked: (value: number) => relates(value, relation, target) };
      return [{ ...output, testedRoll }, testedRoll];
    },
  };
}

function comparisonOf(rivals: readonly Instruction[], budget: Budget): Question<Output[]> {
  const [first, second, third] = rivals;
  const resultOf = (instruction: Instruction): Reference => ({
    kind: "reference",
    span: instruction.plan.span,
    instruction,
    item: null,
  });
  const contest =
    first && second && !third
      ? contestOf(
          pairOf(resultOf(first), "compare", resultOf(second), second.plan.span),
          first.plan,
          second.plan,
          budget,
        )
      : null;
  return {
    plans: [...rivals.map(({ plan }) => plan), ...(contest?.plans ?? [])],
    answer(roll) {
      const rolls = rivals.map(({ title, plan }) => rollOutput(title, roll(plan)));
      const title = rivals.map((rival) => rival.title).join(" vs ");
      if (!contest)
        return [
          { kind: "comparison", title, rolls, versus: null, ...worstAccuracy(rolls, budget) },
        ];
      const { sign, ...accuracy } = contest.answer(roll);
      const versus = {
        higher: sign.probability(1),
        tie: sign.probability(0),
        lower: sign.probability(-1),
      };
      const output: ComparisonOutput = {
        kind: "comparison",
        title,
        rolls,
        versus,
        isContest: true,
        ...accuracy,
      };
      return [output];
    },
  };
}

/** Sides that share no dice are compared by their distributions, so that the figures agree. */
function contestOf(both: Plan, left: Plan, right: Plan, budget: Budget): Question<Contest> {
  const ties = new Ties(both, budget);
  if (!ties.isIndependent(left) || !ties.isIndependent(right) || !ties.isIndependent(both)) {
    return {
      plans: [both],
      answer: (roll) => ({
        sign: roll(both),
        remaining: roll(both).remaining,
        estimate: roll(both).estimate,
      }),
    };
  }
  return {
    plans: [left, right],
    answer(roll) {
      const sign = compare(roll(left), roll(right), budget);
      return {
        sign,
        remaining: sign.remaining,
        estimate: addedMargins(roll(left).estimate, roll(right).estimate),
      };
    },
  };
}

function addedMargins(first: Estimate | null, second: Estimate | null): Estimate | null {
  if (!first || !second) return first ?? second;
  return {
    ...first,
    samples: Math.min(first.samples, second.samples),
    margin: first.margin + second.margin,
  };
}

/** Of rolls that are only shown side by side. */
function worstAccuracy(rolls: readonly RollOutput[], budget: Budget): Accuracy {
  const estimates = rolls.flatMap((roll) => roll.estimate ?? []);
  return {
    remaining: rolls.reduce(
      (cut, { remaining }) => eitherCut(cut, remaining, budget),
      Fraction.ZERO,
    ),
    estimate: estimates.toSorted((a, b) => b.margin - a.margin)[0] ?? null,
  };
}
