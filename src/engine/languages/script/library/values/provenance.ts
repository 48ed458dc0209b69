import type { Budget } from "../../../../../common/budget.js";
import type { BinaryOperator } from "../../../../../grammar/script/tree.js";
import type { Distribution } from "../../../../odds/distributions/distribution.js";
import { eitherCut } from "../../../../odds/distributions/remaining.js";
import { rememberedRoll } from "../../../../odds/distributions/remembered.js";
import { Tally } from "../../../../odds/distributions/tally.js";
import { additionCost, LOOKUP_COST } from "../../../../odds/numbers/costs.js";
import type { Cut } from "../../../../odds/numbers/cut.js";
import { Fraction } from "../../../../odds/numbers/fraction.js";
import { bitLength } from "../../../../odds/numbers/integers.js";
import {
  failure,
  Float,
  warn,
  type Annotation,
  type Call,
  type Value,
} from "../../starlark/index.js";

type Role = "chance" | "comparison" | "statistic";

/** Where a number came from, which decides how it is shown and what is said beside it. */
export class Provenance implements Annotation {
  readonly role: Role;
  /** The `remaining` of each capped roll behind the number, once however often it was used. */
  private readonly cuts: readonly Cut[];
  /** Where a chance was asked for. Arithmetic forgets it. */
  private readonly origin: Call | undefined;

  private constructor(role: Role, cuts: readonly Cut[], origin?: Call) {
    this.role = role;
    this.cuts = cuts;
    this.origin = origin;
  }

  static readonly NONE: Provenance = new Provenance("chance", []);

  static of({ remaining }: Distribution, role: Role, origin?: Call): Provenance {
    return new Provenance(role, remaining.isZero() ? Provenance.NONE.cuts : [remaining], origin);
  }

  get description(): string | undefined {
    return this.origin && "a chance";
  }

  merge(annotation: Annotation | undefined, operator: BinaryOperator, call: Call): Provenance {
    const other = annotation instanceof Provenance ? annotation : Provenance.NONE;
    if (operator === "+" && this.role === "comparison" && other.role === "comparison") {
      warn(
        call,
        "this adds two chances, which is right only if they cannot both happen. To count how " +
          "many tests succeed, write dice_pool(2, d20 >= 11).",
      );
    }
    const role = [this.role, other.role].includes("statistic") ? "statistic" : "chance";
    let { cuts } = this;
    if (other.cuts.length > 0) {
      const size = cuts.length + other.cuts.length;
      call.budget.spend(20 + 8 * size, "Following the chance of a cut explosion");
      cuts = [...new Set([...cuts, ...other.cuts])];
    }
    return new Provenance(role, cuts);
  }

  checkCondition(): void {
    const advice =
      "To decide for each result, use roll_map: roll_map(d20, lambda face: d8 if face >= 10 else 0).";
    if (this.role === "comparison") {
      throw failure(
        "Comparing a roll gives a chance, not a yes or a no, so it cannot be a condition.",
        advice,
      );
    }
    // Starlark allows this, and a test for zero before dividing is a fair use of it.
    if (this.origin)
      warn(this.origin, `as a condition, any chance above 0 counts as yes. ${advice}`);
  }

  /** The chance that any roll behind the number was cut. */
  cut(budget: Budget): Cut {
    return this.cuts.reduce((either, cut) => eitherCut(either, cut, budget), Fraction.ZERO);
  }
}

export function provenanceOf(value: Value): Provenance {
  const annotation = value instanceof Float ? value.annotation : undefined;
  return annotation instanceof Provenance ? annotation : Provenance.NONE;
}

/** A comparison such as `d20 >= 11` as the roll that is 1 where it holds, and otherwise 0. */
export function trialOf(value: Value, budget: Budget): Distribution | undefined {
  const provenance = provenanceOf(value);
  if (!(value instanceof Float) || provenance.role !== "comparison") return undefined;
  const { numerator, denominator } = value.exact;
  budget.spend(2 * LOOKUP_COST + additionCost(bitLength(denominator)), "Rolling this comparison");
  const trial = rememberedRoll(["trial", numerator, denominator], budget, () => {
    const tally = new Tally(budget);
    tally.add(0, denominator - numerator);
    tally.add(1, numerator);
    return tally.finish();
  });
  return trial.withRemaining(provenance.cut(budget));
}

/** The chance that the roll gives a value that passes the test. */
export function chanceOf(
  distribution: Distribution,
  test: (value: number) => boolean,
  call: Call,
  role: Role = "chance",
): Float {
  const { budget } = call;
  budget.spend(
    20 + distribution.support.length * additionCost(distribution.bits),
    "Adding up chances",
  );
  budget.allocate(300 + distribution.bits / 8, "Adding up chances");
  return new Float(distribution.matching(test), Provenance.of(distribution, role, call));
}
