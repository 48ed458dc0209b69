// Where a process ends. Chance flows from the start through the components in order. If a
// state's step has `total` ways, and each of them is taken `flow` times on average, then
//
//   flow × total = what the start gives it + Σ (another state's flow × its ways to step here).
//
// Within a component those are simultaneous equations (equations.ts). For a state on its own, they
// only divide out its loop to itself.
import type { Budget } from "../../../common/budget.js";
import { Tally } from "../distributions/tally.js";
import { plusWeighted } from "../distributions/remaining.js";
import type { Face } from "../faces/face.js";
import { rollOfPositions, type Roll } from "../faces/roll.js";
import { gcdCost, productCost, quotientCost, termCost, weightBytes } from "../numbers/costs.js";
import { cutFrom, type Cut } from "../numbers/cut.js";
import { Fraction } from "../numbers/fraction.js";
import { bitLength, gcd } from "../numbers/integers.js";
import type { Chain } from "./chain.js";
import { componentsInOrder } from "./components.js";
import { solveByElimination } from "./elimination.js";
import type { Equation, Unknowns } from "./equations.js";
import { planCourse, solveByShooting } from "./shooting.js";

export interface Solution {
  /** The state in which the process ends. */
  readonly end: Roll;
  readonly meanSteps: Fraction;
}

const WHAT = "Following this process to its end";

/** A numerator, over the denominator that there was when it was last touched. */
interface Amount {
  numerator: bigint;
  over: Stage;
}

/** One value that the denominator has had. */
interface Stage {
  readonly index: number;
  readonly value: bigint;
  readonly bits: number;
  /** From here to the stage with the index `to`, as last worked out. */
  catchUp?: { readonly to: number; readonly factor: bigint; readonly cost: number };
}

/** The one denominator of all amounts. When it grows, each amount catches up as it is next used. */
class Denominator {
  now: Stage;
  private readonly budget: Budget;

  constructor(value: bigint, budget: Budget) {
    this.now = { index: 0, value, bits: bitLength(value) };
    this.budget = budget;
  }

  grow(factor: bigint): void {
    if (factor === 1n) return;
    this.budget.spend(50 + productCost(this.now.bits, bitLength(factor)), WHAT);
    const value = this.now.value * factor;
    this.now = { index: this.now.index + 1, value, bits: bitLength(value) };
  }

  numeratorOf(amount: Amount): bigint {
    if (amount.over === this.now) return amount.numerator;
    if (amount.numerator !== 0n) amount.numerator *= this.factorFrom(amount.over);
    amount.over = this.now;
    return amount.numerator;
  }

  add(amount: Amount, numerator: bigint): void {
    amount.numerator = this.numeratorOf(amount) + numerator;
  }

  private factorFrom(earlier: Stage): bigint {
    const { now, budget } = this;
    if (earlier.catchUp?.to !== now.index) {
      const cost = 5 + productCost(earlier.bits, now.bits - earlier.bits);
      budget.spend(3 * cost, WHAT);
      earlier.catchUp = { to: now.index, factor: now.value / earlier.value, cost };
    }
    budget.spend(earlier.catchUp.cost, WHAT);
    return earlier.catchUp.factor;
  }
}

/** The solution, or else a state that can be reached and from which no end can. */
export function solveProcess(chain: Chain, budget: Budget): Solution | { neverEnds: Face } {
  const { states, start, steps } = chain;
  const components = componentsInOrder(chain, budget);
  const closed = components.find((component) => isClosed(component, chain));
  if (closed) return { neverEnds: states[closed[0]!]! };

  const denominator = new Denominator(start.total, budget);
  const amountOf = (numerator: bigint): Amount => ({ numerator, over: denominator.now });
  const inflows = states.map((_, state) => amountOf(start.weights.get(state) ?? 0n));
  /** The mean number of steps taken, by the chance that each of them is cut. */
  const stepsByCut = new Map<Cut, Amount>();
  let chargedBits = 0;
  for (const component of components) {
    const flows = flowsIn(component, chain, inflows, denominator, budget);
    const { bits } = denominator.now;
    if (bits > 1.25 * chargedBits) {
      chargedBits = bits;
      budget.allocate(chain.bytes + weightBytes(states.length, bits / 2), WHAT);
    }
    component.forEach((state, member) => {
      const [step, flow] = [steps[state]!, flows[member]!];
      budget.spend((step.ways.length + 1) * (3 + termCost(bits, step.bits)), WHAT);
      const { support, ways } = step;
      for (let at = 0; at < support.length; at++)
        denominator.add(inflows[support[at]!]!, flow * ways[at]!);
      const taken = stepsByCut.get(step.remaining) ?? amountOf(0n);
      stepsByCut.set(step.remaining, taken);
      denominator.add(taken, flow * step.total);
    });
    for (const state of component) inflows[state]!.numerator = 0n;
  }

  const ends = new Tally(budget);
  steps.forEach((step, state) => step ?? ends.add(state, denominator.numeratorOf(inflows[state]!)));
  const { value: total } = denominator.now;
  let allSteps = 0n;
  let cuts = plusWeighted(Fraction.ZERO, total, start.remaining, budget);
  for (const [cut, taken] of stepsByCut) {
    allSteps += denominator.numeratorOf(taken);
    cuts = plusWeighted(cuts, taken.numerator, cut, budget);
  }
  // The mean number of cuts bounds the chance of one.
  const meanCuts = cuts.dividedBy(new Fraction(total));
  const bound = meanCuts.compare(Fraction.ONE) > 0 ? Fraction.ONE : meanCuts;
  const remaining = cuts.isZero() ? Fraction.ZERO : cutFrom(bound, cuts);
  return {
    end: rollOfPositions(states, ends.finish(remaining), budget),
    meanSteps: new Fraction(allSteps, total),
  };
}

function isClosed(component: readonly number[], { steps }: Chain): boolean {
  const members = new Set(component);
  return component.every((state) => steps[state]!.support.every((next) => members.has(next)));
}

/** The flow of each state of a component. The denominator grows as little as keeps them whole. */
function flowsIn(
  component: readonly number[],
  chain: Chain,
  inflows: readonly Amount[],
  denominator: Denominator,
  budget: Budget,
): bigint[] {
  const constants = component.map((state) => denominator.numeratorOf(inflows[state]!));
  const { numerators, denominator: determinant } =
    component.length === 1
      ? { numerators: constants, denominator: waysToLeave(component[0]!, chain, budget) }
      : solveEquations(equationsOf(component, constants, chain, budget), budget);
  const bits = bitLength(determinant);
  const quotients = 3 * component.length * quotientCost(denominator.now.bits + bits, bits);
  budget.spend(gcdCost(bits) + quotients, WHAT);
  const common = numerators.reduce((divisor, each) => gcd(divisor, each % divisor), determinant);
  denominator.grow(determinant / common);
  return numerators.map((numerator) => numerator / common);
}

function solveEquations(equations: readonly Equation[], budget: Budget): Unknowns {
  const course = planCourse(equations, budget);
  return course ? solveByShooting(course, budget) : solveByElimination(equations, budget);
}

function waysToLeave(state: number, { steps }: Chain, budget: Budget): bigint {
  const { support, ways, total } = steps[state]!;
  budget.spend(40 + support.length / 4, WHAT);
  const loop = support.indexOf(state);
  return loop < 0 ? total : total - ways[loop]!;
}

function equationsOf(
  component: readonly number[],
  constants: readonly bigint[],
  { steps }: Chain,
  budget: Budget,
): Equation[] {
  const members = new Map(component.map((state, member) => [state, member]));
  const equations = component.map((state, member): Equation => ({
    terms: new Map([[member, steps[state]!.total]]),
    constant: constants[member]!,
  }));
  component.forEach((state, member) => {
    const { support, ways } = steps[state]!;
    budget.spend(150 + 2 * support.length, WHAT);
    support.forEach((next, at) => {
      const row = members.get(next);
      if (row === undefined) return;
      const { terms } = equations[row]!;
      terms.set(member, (terms.get(member) ?? 0n) - ways[at]!);
    });
  });
  return equations;
}
