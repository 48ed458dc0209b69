// Solves the equations of a long, narrow component, such as a walk along a line. Given the first
// few unknowns, one equation gives the next, another the one after that, and so on, all with short
// factors. The few equations that are left over then say what the first unknowns must be. Only
// those need long products, of which elimination takes some for every equation.
import type { Budget } from "../../../common/budget.js";
import { LOOKUP_COST, productCost, quotientCost, termCost, weightBytes } from "../numbers/costs.js";
import { bitLength, magnitude } from "../numbers/integers.js";
import { zeros } from "../distributions/polynomial.js";
import { SOLVING, usersOf, type Equation, type Unknowns } from "./equations.js";

/** An equation as arrays, which are quicker to go through than its map. */
interface Row {
  readonly unknowns: readonly number[];
  readonly factors: readonly bigint[];
  readonly constant: bigint;
}

/** An equation that gives one unknown from earlier ones. `pivot` is that unknown's factor. */
interface Link {
  readonly row: Row;
  readonly unknown: number;
  readonly pivot: bigint;
}

export interface Course {
  /** The unknowns that have to be given. */
  readonly free: readonly number[];
  readonly links: readonly Link[];
  /** As many as there are free unknowns. */
  readonly leftOver: readonly Row[];
}

/** Null if so many unknowns would be free that elimination is likely to be quicker. */
export function planCourse(equations: readonly Equation[], budget: Budget): Course | null {
  const users = usersOf(equations, budget);
  // Elimination works out at least about this many terms, and the free unknowns take their cube.
  const leastTerms = equations.reduce(
    (sum, { terms }, row) => sum + (terms.size - 1) * (users[row]!.size - 1),
    0,
  );
  const free: number[] = [];
  const links: Link[] = [];
  const rows = equations.map(({ terms, constant }): Row => {
    return { unknowns: [...terms.keys()], factors: [...terms.values()], constant };
  });
  const isKnown = equations.map(() => false);
  /** For each equation, how many of its unknowns are not known yet. */
  const open = equations.map(({ terms }) => terms.size);
  const ready: number[] = [];
  const learn = (unknown: number): void => {
    isKnown[unknown] = true;
    budget.spend(20 + users[unknown]!.size * LOOKUP_COST, SOLVING);
    for (const row of users[unknown]!) if (--open[row]! === 1) ready.push(row);
  };

  const unused = new Set(rows);
  while (free.length + links.length < equations.length) {
    const next = ready.pop() ?? leastOpen(open, budget);
    if (open[next] === 0) continue;
    const [row, { terms }] = [rows[next]!, equations[next]!];
    // The shortest factor is the best to divide by.
    const [unknown, ...others] = row.unknowns
      .filter((each) => !isKnown[each])
      .sort((a, b) => Number(magnitude(terms.get(a)!) - magnitude(terms.get(b)!)));
    if ((free.length + others.length) ** 3 > leastTerms) return null;
    free.push(...others);
    others.forEach(learn);
    links.push({ row, unknown: unknown!, pivot: terms.get(unknown!)! });
    unused.delete(row);
    learn(unknown!);
  }
  return { free, links, leftOver: [...unused] };
}

function leastOpen(open: readonly number[], budget: Budget): number {
  budget.spend(2 * open.length, SOLVING);
  const least = open.reduce((low, count) => (count > 0 ? Math.min(low, count) : low), Infinity);
  return open.indexOf(least);
}

export function solveByShooting(course: Course, budget: Budget): Unknowns {
  const { free, links, leftOver } = course;
  charge(course, budget);
  // With everything this many times too large, each division by a pivot is exact.
  const scale = links.reduce((product, { pivot }) => product * pivot, 1n);
  const missesOf = (given: readonly bigint[], times: bigint): bigint[] => {
    const values = shoot(course, given, times);
    return leftOver.map((row) => miss(row, values, times));
  };
  const none = zeros(free.length);
  const columns = free.map((_, place) => missesOf(none.with(place, scale), 0n));
  const matrix = missesOf(none, scale).map((constant, row) => [
    ...columns.map((column) => -column[row]!),
    constant,
  ]);
  const { numerators, denominator } = solveDense(matrix, scale);
  return { numerators: shoot(course, numerators, denominator), denominator };
}

/** Every unknown, from the free ones and with the constants multiplied by `times`. */
function shoot({ free, links }: Course, given: readonly bigint[], times: bigint): bigint[] {
  const values = zeros(free.length + links.length);
  free.forEach((unknown, place) => (values[unknown] = given[place]!));
  // Its own value is still 0.
  for (const { row, unknown, pivot } of links) values[unknown] = miss(row, values, times) / pivot;
  return values;
}

/** By how much the values fall short of the equation. */
function miss(
  { unknowns, factors, constant }: Row,
  values: readonly bigint[],
  times: bigint,
): bigint {
  let rest = constant * times;
  for (let at = 0; at < unknowns.length; at++) rest -= factors[at]! * values[unknowns[at]!]!;
  return rest;
}

/** Bareiss's method on rows that end in their constants, going on from the pivot `previous`. */
function solveDense(rows: bigint[][], previous: bigint): Unknowns {
  const size = rows.length;
  for (let column = 0; column < size; column++) {
    const chosen = rows.findIndex((row, index) => index >= column && row[column] !== 0n);
    const own = rows[chosen]!;
    [rows[chosen], rows[column]] = [rows[column]!, own];
    for (const row of rows.slice(column + 1)) {
      for (let at = column + 1; at <= size; at++) {
        row[at] = (row[at]! * own[column]! - row[column]! * own[at]!) / previous;
      }
    }
    previous = own[column]!;
  }
  const [numerators, denominator] = [zeros(size), magnitude(previous)];
  for (let column = size - 1; column >= 0; column--) {
    const row = rows[column]!;
    let sum = row[size]! * denominator;
    for (let at = column + 1; at < size; at++) sum -= row[at]! * numerators[at]!;
    numerators[column] = sum / row[column]!;
  }
  return { numerators, denominator };
}

function charge({ free, links, leftOver }: Course, budget: Budget): void {
  const rows = [...links.map(({ row }) => row), ...leftOver];
  // Every value is a minor, and so about as long as the rows' greatest factors together.
  let [terms, bits, constantBits] = [0, 0, 0];
  for (const { factors, constant } of rows) {
    terms += factors.length;
    bits += bitLength(factors.reduce((a, b) => (a > b ? a : b)));
    constantBits = Math.max(constantBits, bitLength(constant));
  }
  const factorBits = bits / rows.length;
  const shot = (valueBits: number): number =>
    terms * termCost(valueBits, factorBits) + rows.length * quotientCost(valueBits, factorBits);
  const step = (valueBits: number): number =>
    2 * productCost(valueBits, bits) + quotientCost(valueBits, bits);
  const { length } = free;
  budget.allocate(weightBytes(2 * rows.length + length ** 2, bits + constantBits), SOLVING);
  budget.spend(length * shot(bits / 2) + 2 * shot(bits + constantBits), SOLVING);
  budget.spend((length ** 3 / 3) * step(bits) + length ** 2 * step(bits + constantBits), SOLVING);
  budget.spend(2 * rows.length * productCost(constantBits, bits), SOLVING);
}
