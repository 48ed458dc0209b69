// Solves sparse linear equations without fractions, by Bareiss's method: each step multiplies a
// row by the new pivot and divides it by the one before, which is always exact. A row that a step
// would only rescale is left alone, and caught up when it is next used.
import type { Budget } from "../../../common/budget.js";
import { LOOKUP_COST, productCost, quotientCost, weightBytes } from "../numbers/costs.js";
import { bitLength } from "../numbers/integers.js";
import { WorkingMemory } from "../numbers/working-memory.js";
import { SOLVING, usersOf, type Equation, type Unknowns } from "./equations.js";

/** A term's entries in a map and a set, with the room that those keep spare. */
const TERM_BYTES = 160;

/**
 * The equations are used up. No pivot may come to 0, which holds for those of a component of
 * states that the process can leave.
 */
export function solveByElimination(equations: readonly Equation[], budget: Budget): Unknowns {
  const memory = new WorkingMemory(SOLVING, budget);
  /** An equation leaves these once it has been used as a pivot. */
  const users = usersOf(equations, budget);
  /** The pivot that each equation was last brought up to date with. */
  const scales = equations.map(() => 1n);
  const waiting = new Set(equations.keys());
  const order: number[] = [];
  const constantBits = equations.reduce((most, row) => Math.max(most, bitLength(row.constant)), 0);
  const costOf = (terms: number, bits: number): number =>
    terms * (2 * LOOKUP_COST + 2 * productCost(bits, bits) + quotientCost(bits, bits)) +
    4 * productCost(bits + constantBits, bits);
  const sizes = equations.map(() => 0);
  const measure = (row: number, bits: number): void => {
    const { size } = equations[row]!.terms;
    const bytes = weightBytes(size + 1, bits) + size * TERM_BYTES + constantBits / 8;
    memory.grow(bytes - sizes[row]!);
    sizes[row] = bytes;
  };

  let previous = 1n;
  while (waiting.size > 0) {
    const chosen = cheapestPivot(waiting, equations, users, budget);
    waiting.delete(chosen);
    order.push(chosen);
    const row = equations[chosen]!;
    for (const unknown of row.terms.keys()) users[unknown]!.delete(chosen);
    if (scales[chosen] !== previous) rescale(row, previous, scales[chosen]!);
    const pivot = row.terms.get(chosen)!;
    const bits = bitLength(pivot);
    budget.spend(costOf(row.terms.size, bits), SOLVING);
    measure(chosen, bits);
    for (const user of users[chosen]!) {
      const target = equations[user]!;
      budget.spend(costOf(target.terms.size + row.terms.size / 2, bits), SOLVING);
      eliminate(target, row, chosen, scales[user]!);
      scales[user] = pivot;
      for (const unknown of row.terms.keys()) if (unknown !== chosen) users[unknown]!.add(user);
      measure(user, bits);
    }
    previous = pivot;
  }

  const numerators = equations.map(() => 0n);
  const bits = bitLength(previous);
  for (const unknown of order.reverse()) {
    const { terms, constant } = equations[unknown]!;
    budget.spend((terms.size + 3) * 2 * productCost(bits + constantBits, bits), SOLVING);
    let sum = constant * previous;
    // Its own numerator is still 0.
    for (const [other, factor] of terms) sum -= factor * numerators[other]!;
    numerators[unknown] = sum / terms.get(unknown)!;
  }
  return { numerators, denominator: previous };
}

/** Markowitz's rule: the pivot that can add the fewest new terms to the other equations. */
function cheapestPivot(
  waiting: ReadonlySet<number>,
  equations: readonly Equation[],
  users: readonly ReadonlySet<number>[],
  budget: Budget,
): number {
  budget.spend(2 * waiting.size, SOLVING);
  let [cheapest, fewest] = [0, Infinity];
  for (const row of waiting) {
    const added = (equations[row]!.terms.size - 1) * (users[row]!.size - 1);
    if (added < fewest) [cheapest, fewest] = [row, added];
  }
  return cheapest;
}

function rescale(equation: Equation, factor: bigint, divisor: bigint): void {
  const { terms } = equation;
  for (const [unknown, term] of terms) terms.set(unknown, (term * factor) / divisor);
  equation.constant = (equation.constant * factor) / divisor;
}

/** Takes `unknown` out of the target, with the help of its own equation. */
function eliminate(target: Equation, own: Equation, unknown: number, divisor: bigint): void {
  const { terms } = target;
  const [pivot, factor] = [own.terms.get(unknown)!, terms.get(unknown)!];
  for (const other of own.terms.keys()) if (!terms.has(other)) terms.set(other, 0n);
  terms.delete(unknown);
  for (const [other, term] of terms) {
    terms.set(other, (term * pivot - factor * (own.terms.get(other) ?? 0n)) / divisor);
  }
  target.constant = (target.constant * pivot - factor * own.constant) / divisor;
}
