// The linear equations of a component, which shooting.ts or elimination.ts solves.
import type { Budget } from "../../../common/budget.js";
import { LOOKUP_COST } from "../numbers/costs.js";

/** Σ terms[j] × x[j] = constant. Equation i has a term for x[i]. */
export interface Equation {
  readonly terms: Map<number, bigint>;
  constant: bigint;
}

/** Each unknown is its numerator over the one denominator, which is positive. */
export interface Unknowns {
  readonly numerators: bigint[];
  readonly denominator: bigint;
}

export const SOLVING = "Solving the loops of this process";

/** For each unknown, the equations that have a term for it. */
export function usersOf(equations: readonly Equation[], budget: Budget): Set<number>[] {
  const users = equations.map(() => new Set<number>());
  equations.forEach(({ terms }, row) => {
    budget.spend(terms.size * 2 * LOOKUP_COST, SOLVING);
    for (const unknown of terms.keys()) users[unknown]!.add(row);
  });
  return users;
}
