// Expanding: call a function for every result or hand of some rolls, and mix what it returns.
import type { Budget } from "../../../common/budget.js";
import type { Distribution } from "../distributions/distribution.js";
import { Mixture } from "../distributions/mixture.js";
import { cutAmong } from "../distributions/remaining.js";
import { additionCost, LOOKUP_COST, waysCost } from "../numbers/costs.js";
import { beforeFilter, type Cut } from "../numbers/cut.js";
import { times, toWays, type Ways } from "../numbers/ways.js";

/** Everything that one argument of the function can be. They are visited, never all held. */
export interface Cases<Case> {
  /** How many there are, or a bound on that. */
  readonly count: number;
  /** The length of the sum of their ways. */
  readonly bits: number;
  readonly remaining: Cut;
  /** A list that is given as a case may be refilled for the next, so copy it to keep it. */
  forEach(visit: (value: Case, ways: Ways) => void): void;
}

export const COMBINING = "Going through every combination of these rolls";

/** The results of a roll, ascending. */
export function resultsOf(roll: Distribution): Cases<number> {
  const { support, bits, remaining } = roll;
  const ways = roll.ways.map(toWays);
  return {
    count: ways.length,
    bits,
    remaining,
    forEach(visit) {
      for (let index = 0; index < ways.length; index++) visit(support[index]!, ways[index]!);
    },
  };
}

export function mapCases<From, To>(cases: Cases<From>, change: (value: From) => To): Cases<To> {
  return { ...cases, forEach: (visit) => cases.forEach((from, ways) => visit(change(from), ways)) };
}

/**
 * Every way to take one case from each of several independent lists; the last changes fastest.
 * Stepping through them is charged in full before the first is visited.
 */
export function combinationsOf<Case>(
  lists: readonly Cases<Case>[],
  budget: Budget,
): Cases<readonly Case[]> {
  const count = lists.reduce((product, cases) => product * cases.count, 1);
  const bits = lists.reduce((sum, cases) => sum + cases.bits, 0);
  const lastBits = lists.at(-1)?.bits ?? 0;
  const units = count * (4 + lists.length + waysCost(bits - lastBits, lastBits));
  return {
    count,
    bits,
    remaining: cutAmong(lists, budget),
    forEach(visit) {
      budget.spend(units, COMBINING);
      forEachCombination(lists, visit);
    },
  };
}

function forEachCombination<Case>(
  lists: readonly Cases<Case>[],
  visit: (values: readonly Case[], ways: Ways) => void,
): void {
  const values: Case[] = [];
  let certainWays: Ways = 1;
  // A list with one case needs no loop. The others double the count at least, so few can nest.
  const varying = lists.flatMap((cases, place) => {
    if (cases.count > 1) return place;
    cases.forEach((value, ways) => {
      values[place] = value;
      certainWays = times(certainWays, ways);
    });
    return [];
  });
  const loop = (depth: number, outerWays: Ways): void => {
    const place = varying[depth]!;
    const isInnermost = depth === varying.length - 1;
    lists[place]!.forEach((value, ways) => {
      values[place] = value;
      const allWays = times(outerWays, ways);
      if (isInnermost) visit(values, allWays);
      else loop(depth + 1, allWays);
    });
  };
  if (varying.length === 0) visit(values, certainWays);
  else loop(0, certainWays);
}

/**
 * The roll of what `branchFor` returns: a number, a further roll, or null to leave that case out
 * and scale the others up. Null if every case is left out.
 */
export function expand<Case>(
  cases: Cases<Case>,
  branchFor: (value: Case, ways: Ways) => number | Distribution | null,
  budget: Budget,
): Distribution | null {
  const mixture = new Mixture(budget);
  const cost = LOOKUP_COST + additionCost(cases.bits);
  let isFiltered = false;
  cases.forEach((value, ways) => {
    budget.spend(cost, COMBINING);
    const branch = branchFor(value, ways);
    if (branch === null) isFiltered = true;
    else mixture.add(branch, ways);
  });
  if (mixture.isEmpty) return null;
  return mixture.finish(isFiltered ? beforeFilter(cases.remaining) : cases.remaining);
}
