import type { Budget } from "../../../../common/budget.js";
import { ROLL_BYTES, weightBytes } from "../../../odds/numbers/costs.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { Measured } from "../starlark/index.js";

/** A script's value with its small parts, apart from any distribution. */
export const VALUE_BYTES = 250;

/** Charges for the value that an operation on dice is about to return. */
export function chargeValue(budget: Budget): void {
  budget.spend(30, "Working with this many rolls");
  budget.allocate(VALUE_BYTES, "Keeping this many rolls");
}

class MeasuredDistribution extends Measured {
  private readonly size: number;

  constructor({ support, bits }: Distribution) {
    super();
    this.size = ROLL_BYTES + weightBytes(support.length, bits);
  }

  bytes(): number {
    return this.size;
  }
}

const MEASURES = new WeakMap<Distribution, Measured>();

/** Stands for a distribution in the census, so that one shared by many values counts once. */
export function measured(distribution: Distribution): Measured {
  const measure = MEASURES.get(distribution) ?? new MeasuredDistribution(distribution);
  MEASURES.set(distribution, measure);
  return measure;
}
