// Dice given to a `:n` or `:s` parameter are expanded: the body runs for every total or sorted
// hand that they can show, and the results are mixed into one die.
import type { Budget } from "../../../../common/budget.js";
import type { ParameterType } from "../../../../grammar/anydice/tree.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import {
  combinationsOf,
  expand,
  mapCases,
  resultsOf,
  type Cases,
} from "../../../odds/evaluation/expand.js";
import { handsOf } from "../../../odds/evaluation/hands.js";
import { weightBytes } from "../../../odds/numbers/costs.js";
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
import type { Binding, Machine, Unfinished } from "./machine.js";

export interface Expansion<Bound extends Binding = Binding> {
  readonly types: readonly ParameterType[];
  /** The converted arguments. None of the expanded ones is the empty die. */
  readonly values: readonly Value[];
  /** The places of those that are expanded. */
  readonly expanded: readonly number[];
  run(this: void, values: readonly Bound[]): Value;
}

/** The shortcuts that a body allows, because its runs may be merged and reordered. */
export interface Plan {
  /** The hands for the parameter at a place, if fewer will do than its dice can show. */
  fewerHands(place: number, dice: LikeDice): Cases<Sequence> | undefined;
}

const EXPANSION_COST = 150;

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
  expansion: Expansion<Value>,
  machine: Machine,
): { value: Value; leftOut: Fraction };
export function expandCall(
  expansion: Expansion,
  machine: Machine,
  plan: Plan | undefined,
): { value: Value; leftOut: Fraction };
export function expandCall(
  expansion: Expansion,
  machine: Machine,
  plan?: Plan,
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
        emptyWays += ways;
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
  const bound: Binding[] = [...expansion.values];
  return mapCases(combinationsOf(lists, machine.budget), (cases) => {
    bind(bound, places, cases);
    return expansion.run(bound);
  });
}

/** Hands are dealt first. Under each deal, a number is expanded only if the body reads it. */
function plannedRuns(expansion: Expansion, plan: Plan, machine: Machine): Cases<Value> {
  const { types, values, expanded, run } = expansion;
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
    return run(bound);
  };
  return asRead(combinationsOf(lists, budget), rolls, runWith, budget);
}

function bind(bound: Binding[], places: readonly number[], cases: readonly Binding[]): void {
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

/** Bounds the memory of the results so far, for the census: nested expansions all hold theirs. */
class MixtureSize implements Unfinished {
  private readonly bits: number;
  private readonly mostValues: number;
  private values = 0;
  private lowest = Infinity;
  private highest = -Infinity;

  constructor(bits: number, mostValues: number) {
    this.bits = bits;
    this.mostValues = mostValues;
  }

  add(branch: number | Distribution): void {
    const isNumber = typeof branch === "number";
    this.values += isNumber ? 1 : branch.support.length;
    this.lowest = Math.min(this.lowest, isNumber ? branch : branch.minimum());
    this.highest = Math.max(this.highest, isNumber ? branch : branch.maximum());
  }

  get bytes(): number {
    const width = Math.max(0, this.highest - this.lowest + 1);
    return 2 * weightBytes(Math.min(this.values, width, this.mostValues), this.bits);
  }
}
