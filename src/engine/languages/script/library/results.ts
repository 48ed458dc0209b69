import type { Budget } from "../../../../common/budget.js";
import type { Fraction } from "../../../odds/numbers/fraction.js";
import { Mixture } from "../../../odds/distributions/mixture.js";
import { safeOutcome } from "../../../odds/numbers/outcome-math.js";
import { TupleTable } from "../../../odds/distributions/tuples.js";
import { described, failure, Float, List, Tuple, type Value } from "../starlark/index.js";
import { DiceValue, rollFrom } from "./dice-value.js";
import { END_IN_A_RETURN } from "./hints.js";
import { OfTuples, placesOf, TupleRollValue } from "./tuple-values.js";

/** Gathers weighted values of a script, such as what a callback returned, into one roll. */
export class Results {
  private readonly mixture: Mixture;
  private readonly source: string;
  private readonly budget: Budget;
  private tuples: TupleTable | undefined;
  private hasNumbers = false;
  private filtered = false;

  /** `source` starts a refusal's sentence: "The function given to roll_map returned". */
  constructor(source: string, budget: Budget) {
    this.mixture = new Mixture(budget);
    this.source = source;
    this.budget = budget;
  }

  add(result: Value, weight: bigint): void {
    const { mixture, budget } = this;
    if (typeof result === "number") {
      this.hasNumbers = true;
      mixture.add(result, weight);
    } else if (typeof result === "boolean" || typeof result === "bigint") {
      this.add(safeOutcome(Number(result)), weight);
    } else if (result instanceof Tuple) {
      this.tuples ??= new TupleTable(budget);
      mixture.add(this.tuples.positionOf(placesOf(result)), weight);
    } else if (result instanceof OfTuples) {
      this.tuples ??= new TupleTable(budget);
      this.filtered ||= result.filtered;
      mixture.add(this.tuples.adopt(result.total(budget).roll), weight);
    } else {
      const roll = rollFrom(result, budget) ?? this.refuse(result);
      this.hasNumbers = true;
      this.filtered ||= roll.filtered;
      mixture.add(roll.total(budget), weight);
    }
  }

  private refuse(result: Value): never {
    throw failure(
      `${this.source} ${described(result)}, but a roll is made of whole numbers, tuples of ` +
        `them, or other rolls.`,
      adviceFor(result),
    );
  }

  /** `remaining` and `filtered` are those of the dice that led to the results. */
  finish(remaining: Fraction, filtered: boolean): DiceValue | TupleRollValue {
    if (this.tuples && this.hasNumbers) {
      throw failure(`${this.source} both numbers and tuples. Use one or the other throughout.`);
    }
    const total = this.mixture.finish(remaining);
    filtered ||= this.filtered;
    if (!this.tuples) return new DiceValue({ total, filtered });
    return new TupleRollValue({ tuples: this.tuples.tuples, positions: total }, filtered);
  }
}

function adviceFor(result: Value): string | undefined {
  if (result === null) return END_IN_A_RETURN;
  if (typeof result === "string") {
    return "Return a number for each case, and name those numbers with classify or bucket.";
  }
  if (result instanceof List) return "Write a tuple, with round brackets: (hits, ones).";
  if (!(result instanceof Float)) return undefined;
  return "Divide with // rather than /, and for a further test, write it as d20 >= 11.";
}
