// Finds the distributions that outputs wait for: exact where the budget allows, else estimated.
import type { Budget } from "../../../../common/budget.js";
import type { LimitError } from "../../../../common/errors.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { signOf } from "../../../report/outputs.js";
import { SharedRolls } from "../exact/shared-rolls.js";
import { isTooCostly, Solver } from "../exact/solver.js";
import type { Plan } from "../plan/plan.js";
import { estimate, estimateSign } from "../roll/estimate.js";
import type { Settings } from "../settings.js";
import type { Pending } from "./outputs.js";

/** The share of the work that exact methods may not touch, so that an estimate remains possible. */
const SAMPLING_SHARE = 1 / 3;

/** Solves one question, or the points of a sweep one after the other. */
export class Answerer {
  private readonly settings: Settings;
  private readonly budget: Budget;
  private readonly shared: SharedRolls | undefined;
  private readonly estimates = new Map<Plan | string, Distribution>();
  /** The different rolls that are yet to be solved, any of which may need samples. */
  private readonly unsolved = new Set<Plan | string>();

  /** `points` are all that `answer` will be asked. */
  constructor(points: readonly Pending<unknown>[], settings: Settings, budget: Budget) {
    this.settings = settings;
    this.budget = budget;
    this.shared = points.length > 1 ? new SharedRolls(budget) : undefined;
    for (const { plans } of points) {
      for (const plan of plans)
        if (plan.kind !== "constant") this.unsolved.add(this.identity(plan));
    }
  }

  /** @throws LimitError if a roll is too large even to be estimated. */
  answer<Result>(pending: Pending<Result>): Result {
    const { settings, budget } = this;
    const solver = new Solver(settings.depth, budget, this.shared);
    const rolls = new Map<Plan, Distribution>();
    const refusals = new Map<Plan, LimitError>();
    const forSampling = budget.available * SAMPLING_SHARE;
    for (const plan of pending.plans) {
      try {
        const roll =
          this.estimates.get(this.identity(plan)) ??
          budget.reserving(forSampling, () => solver.distributionOf(plan));
        rolls.set(plan, roll);
        this.unsolved.delete(this.identity(plan));
      } catch (error) {
        if (!isTooCostly(error)) throw error;
        refusals.set(plan, error);
      }
    }
    // Someone who sets the samples may have all the work that is left.
    const units = settings.samples === undefined ? forSampling : budget.available;
    const unitsEach = units / Math.max(this.unsolved.size, refusals.size);
    for (const [plan, refusal] of refusals) {
      const roll = estimate(plan, settings, unitsEach, budget);
      if (!roll) throw refusal;
      rolls.set(plan, roll);
      this.estimates.set(this.identity(plan), roll);
      this.unsolved.delete(this.identity(plan));
    }
    const roll = (plan: Plan): Distribution => rolls.get(plan)!;
    return pending.complete({ roll, sign: (left, right) => this.sign(roll(left), roll(right)) });
  }

  private sign(left: Distribution, right: Distribution): Distribution {
    const { settings, budget } = this;
    try {
      return signOf(left, right, budget);
    } catch (error) {
      if (!isTooCostly(error) || left.estimate || right.estimate) throw error;
      return estimateSign(left, right, settings, budget);
    }
  }

  private identity(plan: Plan): Plan | string {
    return this.shared?.keyOf(plan) ?? plan;
  }
}
