// AnyDice's three types, and the conversions between them. Values never change.
//
// The other files here say what the language does with values: operators.ts, dice.ts for `d`,
// positions.ts for `@`, and builtins.ts. None of them knows of variables or statements.
import type { Budget } from "../../../../common/budget.js";
import { DiceError } from "../../../../common/errors.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { sumOf } from "../../../odds/distributions/sums.js";
import { ROLL_BYTES, weightBytes } from "../../../odds/numbers/costs.js";
import { safeOutcome } from "../../../odds/numbers/outcome-math.js";
import { constant } from "../../../odds/sources/dice.js";
import type { DiceGroup } from "../../../odds/sources/pool.js";

export type Value = number | Sequence | LikeDice | EmptyDie;

export type Sequence = readonly number[];

/** What the `set` statement changes. */
export interface Settings {
  isLowestFirst: boolean;
  explodeDepth: number;
  functionDepth: number;
}

const SEQUENCE_BYTES = 50;
const ELEMENT_BYTES = 8;

/** Independent copies of one die. They are odds, and not a roll: each use rolls them afresh. */
export class LikeDice implements DiceGroup {
  private static made = 0;
  /** Tells this value from all others, in the key of a remembered result. */
  readonly id = LikeDice.made++;
  readonly die: Distribution;
  readonly count: number;
  /** The number of sides that the die was made from, if it was. Only a title shows it. */
  readonly sides: number | undefined;
  private total: Distribution | undefined;

  constructor(die: Distribution, count = 1, sides?: number) {
    this.die = die;
    this.count = count;
    this.sides = sides;
  }

  sum(budget: Budget): Distribution {
    if (this.count === 1) return this.die;
    this.total ??= sumOf(this.die, this.count, budget);
    return this.total;
  }

  /** What it holds in memory. Other values may share these. */
  get rolls(): Distribution[] {
    return this.total ? [this.die, this.total] : [this.die];
  }
}

/** A die with no faces: `d{}`, or what a function gives when it reaches no result. */
export class EmptyDie {
  readonly count: 0 | 1;

  constructor(count: 0 | 1) {
    this.count = count;
  }
}

export const EMPTY = new EmptyDie(0);

export function isSequence(value: unknown): value is Sequence {
  return Array.isArray(value);
}

export function isDice(value: Value): value is LikeDice | EmptyDie {
  return value instanceof LikeDice || value instanceof EmptyDie;
}

/** A number itself, or the sum of a sequence. */
export function totalOf(value: number | Sequence, budget: Budget): number {
  if (typeof value === "number") return value;
  chargeReading(value, budget);
  let total = 0;
  for (const element of value) total = safeOutcome(total + element);
  return total;
}

/** The one die of a value's total. */
export function rollOf(value: number | Sequence | LikeDice, budget: Budget): Distribution {
  return value instanceof LikeDice ? value.sum(budget) : constant(totalOf(value, budget));
}

/**
 * The total of a value where dice will not do.
 * @param role What the value is for: "A position".
 */
export function plainTotalOf(value: Value, role: string, budget: Budget): number {
  if (!isDice(value)) return totalOf(value, budget);
  throw diceWillNotDo(role);
}

export function diceWillNotDo(role: string): DiceError {
  return new DiceError("evaluation", `${role} must be a number, and this is dice.`, {
    advice:
      "Pass the dice to a function with a parameter such as ROLL:n, and use ROLL there. " +
      "It runs once for each number that they can show.",
  });
}

export function chargeReading(sequence: Sequence, budget: Budget): void {
  budget.spend(2 + sequence.length / 2, "Going through this sequence");
}

/** Charges for a sequence that is about to be made. */
export function chargeSequence(length: number, budget: Budget): void {
  budget.allocate(sequenceBytes(length), "This sequence");
  budget.spend(12 + length, "Making this sequence");
}

export function sequenceBytes(length: number): number {
  return SEQUENCE_BYTES + ELEMENT_BYTES * length;
}

export function rollBytes({ support, bits }: Distribution): number {
  return ROLL_BYTES + weightBytes(support.length, bits);
}
