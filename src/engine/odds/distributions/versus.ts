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
  return versusFrom(compare(first, second, budget));
}

/** The same from the roll of -1, 0 or 1 that says which is higher. */
export function versusFrom(sign: Distribution): Versus {
  return { higher: sign.probability(1), tie: sign.probability(0), lower: sign.probability(-1) };
}
