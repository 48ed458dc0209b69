import type { Fraction } from "../numbers/fraction.js";
import { compare } from "./arithmetic.js";
import type { Budget } from "../../../common/budget.js";
import type { Distribution } from "./distribution.js";

export interface Versus {
  readonly higher: Fraction;
  readonly tie: Fraction;
  readonly lower: Fraction;
}

/** How the first of two independent rolls fares against the second. */
export function versus(first: Distribution, second: Distribution, budget: Budget): Versus {
  const sign = compare(first, second, budget);
  return { higher: sign.probability(1), tie: sign.probability(0), lower: sign.probability(-1) };
}
