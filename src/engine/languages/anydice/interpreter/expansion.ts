// Dice given to a `:n` or `:s` parameter are expanded: the body runs for every total or sorted
// hand that they can show, and the results are mixed into one die.
import type { Budget } from "../../../../common/budget.js";
import type { ParameterType } from "../../../../grammar/anydice/tree.js";
import {
  combinationsOf,
  expand,
  mapCases,
  resultsOf,
  type Cases,
} from "../../../odds/evaluation/expand.js";
import { handsOf } from "../../../odds/evaluation/hands.js";
import { Fraction } from "../../../odds/numbers/fraction.js";
import { poolWays } from "../../../odds/sources/pool.js";
import { asRead, type Deferred } from "../shortcuts/deferred.js";
import {
  chargeSequence,
  EMPTY,
  EmptyDie,
  isDice,
  isSequence,
  LikeDice,
  rollOf,
  totalOf,
  type Sequence,
  type Value,
} from "../values/values.js";
import type { Binding, Machine } from "./machine.js";
import { MixtureSize } from "./mixture-size.js";

export interface Expansion {
  readonly types: readonly ParameterType[];
  /** The converted arguments. None of the expanded ones is the empty die. */
  readonly values: readonly Value[];
  /** The places of those that are expanded. */
  readonly expanded: readonly number[];
  readonly run: (values: readonly Value[]) => Value;
}

/** The shortcuts that a body allows, because its runs may be merged and reordered. */
export interface ExpansionPlan {
  /** Runs the body with numbers that are not chosen yet. */
  readonly run: (bindings: readonly Binding[]) => Value;
  /** The hands for the parameter at a place, if fewer will do than its dice can show. */
  readonly fewerHands: (place: number, dice: LikeDice) => Cases<Sequence> | undefined;
}

const EXPANSION_COST = 250;

/** Gives each argument its parameter's type. Dice that are to be expanded stay dice. */
export function convertArguments(
  types: readonly ParameterType[],
  args: readonly Value[],
  budget: Budget,
): Value[] {
  return args.map((value, place) => {
    const type = types[place];
    if (type === "s") return typeof value === "number" ? [value] : value;
    // A sequence for `:n` is an expansion with one case, so the call gives a die.
    const becomesDie = type === "d" ? !isDice(value) : type === "n" && isSequence(value);
    if (!becomesDie || isDice(value)) return value;
    budget.spend(10, "Making this die");
    return new LikeDice(rollOf(value, budget));
  });
}

export function expandedAmong(types: readonly ParameterType[], values: readonly Value[]): number[] {
  const places: number[] = [];
  for (let place = 0; place < types.length; place++) {
    if ((types[place] === "n" || types[place] === "s") && isDice(values[place]!))
      places.push(place);
  }
  return places;
}

/**
 * Mixes the results of all runs. A run that gives the empty die is left out, and the others are
 * scaled up; `leftOut` is the chance of such a run.
 */
export function expandCall(
  expansion: Expansion,
  machine: Machine,
  plan?: ExpansionPlan,
): { value: Value; leftOut: Fraction } {
  const { budget, held } = machine;
  budget.spend(EXPANSION_COST * expansion.expanded.length, "Calling this function");
  const results = plan ? plannedRuns(expansion, plan, machine) : plainRuns(expansion, machine);
  const size = new MixtureSize(results.bits, budget.limits.outcomes);
  let emptyWays = 0n;
  held.push(size);
  const roll = expand(
    results,
    (result, ways) => {
      if (result instanceof EmptyDie) {
        emptyWays += BigInt(ways);
        return null;
      }
      const branch = result instanceof LikeDice ? result.sum(budget) : totalOf(result, budget);
      size.add(branch);
      return branch;
    },
    budget,
  );
  held.pop();
  const dice = expansion.expanded.map((place) => diceAt(place, expansion));
  const leftOut = emptyWays === 0n ? Fraction.ZERO : new Fraction(emptyWays, poolWays(dice));
  return { value: roll ? new LikeDice(roll) : EMPTY, leftOut };
}

/** The result of every run, in AnyDice's order: the leftmost argument changes fastest. */
function plainRuns(expansion: Expansion, machine: Machine): Cases<Value> {
  const places = expansion.expanded.toReversed();
  const lists = places.map((place) => casesAt(place, expansion, machine));
  const bound = [...expansion.values];
  return mapCases(combinationsOf(lists, machine.budget), (cases) => {
    bind<Value>(bound, places, cases);
    return expansion.run(bound);
  });
}

/** Hands are dealt first. Under each deal, a number is expanded only if the body reads it. */
function plannedRuns(expansion: Expansion, plan: ExpansionPlan, machine: Machine): Cases<Value> {
  const { types, values, expanded } = expansion;
  const { budget } = machine;
  const deferred = expanded.length > 1 ? expanded.filter((place) => types[place] === "n") : [];
  const dealt = expanded.filter((place) => !deferred.includes(place));
  const lists = dealt.map(
    (place) =>
      (types[place] === "s" && plan.fewerHands(place, diceAt(place, expansion))) ||
      casesAt(place, expansion, machine),
  );
  const rolls = deferred.map((place) => diceAt(place, expansion).sum(budget));
  const bound: Binding[] = [...values];
  const runWith = (deal: readonly Binding[], numbers: readonly Deferred[]): Value => {
    bind(bound, dealt, deal);
    bind(bound, deferred, numbers);
    return plan.run(bound);
  };
  return asRead(combinationsOf(lists, budget), rolls, runWith, budget);
}

function bind<Bound>(bound: Bound[], places: readonly number[], cases: readonly Bound[]): void {
  for (let at = 0; at < places.length; at++) bound[places[at]!] = cases[at]!;
}

function diceAt(place: number, { values }: Expansion): LikeDice {
  return values[place] as LikeDice;
}

function casesAt(place: number, expansion: Expansion, machine: Machine): Cases<number | Sequence> {
  const dice = diceAt(place, expansion);
  return expansion.types[place] === "n"
    ? resultsOf(dice.sum(machine.budget))
    : sortedHands(dice, machine);
}

/** Hands come in the dictionary order of the setting, but the faces of one die always ascend. */
export function sortedHands(dice: LikeDice, { settings, budget }: Machine): Cases<Sequence> {
  const order = settings.isLowestFirst || dice.count === 1 ? "ascending" : "descending";
  return mapCases(handsOf([dice], order, budget), (hand) => {
    chargeSequence(hand.length, budget);
    return hand.slice();
  });
}
