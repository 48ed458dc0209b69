// Rolls and pools whose outcomes are tuples, such as (hits, ones).
import type { BinaryOperator } from "../../../../grammar/script/tree.js";
import type { Budget } from "../../../../common/budget.js";
import { constant } from "../../../odds/sources/dice.js";
import { combineTuples, tupleBytes, type TupleRoll } from "../../../odds/distributions/tuples.js";
import {
  byName,
  type Call,
  described,
  failure,
  type Measured,
  method,
  type MethodTable,
  ObjectValue,
  type Side,
  Tuple,
  typeWhere,
  type Value,
} from "../starlark/index.js";
import { DiceValue } from "./dice-value.js";
import { measured } from "./memory.js";

const PICK_A_NUMBER =
  "Pick one number out with roll_map, such as roll_map(roll, lambda result: result[0]), " +
  "or name the results with classify.";

export const NEEDS_A_NUMBER = `This roll gives tuples, and a single number is needed here. ${PICK_A_NUMBER}`;

/** True and False count as 1 and 0. */
export function placesOf({ items }: Tuple): number[] {
  return items.map((item) => {
    if (typeof item === "number" || typeof item === "boolean") return Number(item);
    throw failure(
      `A tuple in a roll holds only whole numbers, but this one has ${described(item)}.`,
      item instanceof DiceValue
        ? "Roll it first: roll_map(d8, lambda face: (face, 1))."
        : undefined,
    );
  });
}

/** A roll or a pool of tuples. */
export abstract class OfTuples extends ObjectValue {
  abstract readonly filtered: boolean;
  /** The length of its tuples. */
  abstract readonly places: number;

  abstract total(budget: Budget): TupleRollValue;

  override methods(): MethodTable {
    return METHODS;
  }

  override hintForMethod(): string {
    return PICK_A_NUMBER;
  }

  override hintForItems(): string {
    return PICK_A_NUMBER;
  }

  override compare(_operator: string, other: Value): undefined {
    if (other !== null) throw failure(NEEDS_A_NUMBER);
  }

  override binary(operator: BinaryOperator, other: Value, side: Side, { budget }: Call): Value {
    const operand = other instanceof Tuple ? TupleRollValue.always(placesOf(other)) : other;
    if (!(operand instanceof OfTuples) || (operator !== "+" && operator !== "-")) {
      throw failure(NEEDS_A_NUMBER);
    }
    const [left, right] = side === "left" ? [this, operand] : [operand, this];
    // A plain tuple is a bonus to the total, as a number is.
    const joinsPool =
      other instanceof OfTuples && (this instanceof TuplePool || other instanceof TuplePool);
    if (operator === "+" && joinsPool) {
      const dice = [left, right].flatMap((each) =>
        each instanceof TuplePool ? each.dice : [each.total(budget)],
      );
      return new TuplePool(dice, this.places, budget);
    }
    return left.total(budget).plus(right.total(budget), operator === "+" ? 1 : -1, budget);
  }
}

export class TupleRollValue extends OfTuples {
  readonly roll: TupleRoll;
  readonly filtered: boolean;

  constructor(roll: TupleRoll, filtered: boolean) {
    super();
    this.roll = roll;
    this.filtered = filtered;
  }

  static always(tuple: readonly number[]): TupleRollValue {
    return new TupleRollValue({ tuples: [tuple], positions: constant(0) }, false);
  }

  get places(): number {
    return this.roll.tuples[0]!.length;
  }

  get typeName(): string {
    return "DieRoll";
  }

  override get description(): string {
    return "a roll of tuples";
  }

  bytes(): number {
    return this.roll.tuples.reduce((bytes, tuple) => bytes + tupleBytes(tuple), 100);
  }

  override contents(): Measured[] {
    return [measured(this.roll.positions)];
  }

  total(): TupleRollValue {
    return this;
  }

  plus(other: TupleRollValue, sign: number, budget: Budget): TupleRollValue {
    const roll = combineTuples(this.roll, other.roll, (a, b) => a + sign * b, budget);
    return new TupleRollValue(roll, this.filtered || other.filtered);
  }
}

export class TuplePool extends OfTuples {
  readonly dice: readonly TupleRollValue[];
  readonly filtered: boolean;
  readonly places: number;

  constructor(dice: readonly TupleRollValue[], places: number, budget: Budget) {
    super();
    budget.checkDice(dice.length);
    budget.spend(20 + 4 * dice.length, "Making this pool");
    budget.allocate(100 + 8 * dice.length, "Making this pool");
    this.dice = dice;
    this.filtered = dice.some((die) => die.filtered);
    this.places = places;
  }

  get typeName(): string {
    return "DicePool";
  }

  override get description(): string {
    return "a pool of tuple dice";
  }

  override hintForMethod(): string {
    return "Hand its total to a function with roll_map, or its faces with pool_map or pool_fold.";
  }

  bytes(): number {
    return 100 + 8 * this.dice.length;
  }

  override contents(): readonly Value[] {
    return this.dice;
  }

  total(budget: Budget): TupleRollValue {
    if (this.dice.length === 0)
      return TupleRollValue.always(Array.from({ length: this.places }, () => 0));
    return this.dice.reduce((sum, die) => sum.plus(die, 1, budget));
  }
}

const OF_TUPLES = typeWhere("a roll of tuples", (value) => value instanceof OfTuples);

const METHODS = byName([
  method(OF_TUPLES, { name: "sum", parameters: [], run: ({ budget }, dice) => dice.total(budget) }),
  method(OF_TUPLES, {
    name: "support_size",
    parameters: [],
    run: ({ budget }, dice) => dice.total(budget).roll.positions.support.length,
  }),
]);
