import type {
  BinaryOperator,
  ComparisonOperator,
  UnaryOperator,
} from "../../../../grammar/script/tree.js";
import { add, combine, compare, negate, subtract } from "../../../odds/distributions/arithmetic.js";
import type { Budget } from "../../../../common/budget.js";
import { constant } from "../../../odds/sources/dice.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { safeOutcome, divide, power, remainder } from "../../../odds/numbers/outcome-math.js";
import { poolSize, sumPool, type Pool } from "../../../odds/sources/pool.js";
import {
  type Call,
  described,
  divide as floorAndRest,
  failure,
  Float,
  fractionOf,
  holds,
  isInt,
  isNumeric,
  isSequence,
  type Measured,
  type MethodTable,
  type Numeric,
  ObjectValue,
  Range,
  type Side,
  type Value,
  warn,
} from "../starlark/index.js";
import { Band, FACE_SPEC } from "./band.js";
import { METHOD_HINTS } from "./hints.js";
import { chargeValue, measured, VALUE_BYTES } from "./memory.js";
import { chanceOf, trialOf, type Roll } from "./provenance.js";

const GROUP_BYTES = 48;

interface Parts {
  readonly isPool?: boolean;
  readonly dice?: Pool;
  readonly total?: Distribution;
  readonly filtered?: boolean;
  readonly hasLumpedDice?: boolean;
}

/**
 * A roll or a pool. One class serves both, because a pool is summed wherever only a total makes
 * sense, and a roll such as `(3d8)` still serves where only its dice do.
 */
export class DiceValue extends ObjectValue {
  /** Filled by the library's index, as the methods themselves depend on this class. */
  static methodTable: MethodTable;

  readonly isPool: boolean;
  /** The separate dice: always known for a pool, and for a roll that is just dice added up. */
  readonly dice: Pool | undefined;
  readonly filtered: boolean;
  /** Whether a total of several dice joined this pool as one die, which may not be meant. */
  readonly hasLumpedDice: boolean;
  private sum: Distribution | undefined;

  constructor({ isPool = false, dice, total, filtered = false, hasLumpedDice = false }: Parts) {
    super();
    this.isPool = isPool;
    this.dice = dice;
    this.sum = total;
    this.filtered = filtered;
    this.hasLumpedDice = hasLumpedDice;
  }

  static die(die: Distribution, filtered = false): DiceValue {
    return new DiceValue({ dice: [{ die, count: 1 }], total: die, filtered });
  }

  get typeName(): string {
    return this.isPool ? "DicePool" : "DieRoll";
  }

  override get description(): string {
    return this.isPool ? "a pool of dice" : "a roll";
  }

  /** Whether it is known to be made of more than one die. */
  get isSeveralDice(): boolean {
    return this.dice !== undefined && poolSize(this.dice) > 1;
  }

  /** Whether it is known to be a single die. */
  get isOneDie(): boolean {
    return this.dice !== undefined && poolSize(this.dice) === 1;
  }

  /** Nearly every operation asks for this, so it also charges for the value that they return. */
  total(budget: Budget): Distribution {
    chargeValue(budget);
    this.sum ??= sumPool(this.dice ?? [], budget);
    return this.sum;
  }

  roll(budget: Budget): Roll {
    return { distribution: this.total(budget), filtered: this.filtered };
  }

  /** A roll computed from this one. */
  derive(total: Distribution): DiceValue {
    return new DiceValue({ total, filtered: this.filtered });
  }

  bytes(): number {
    return VALUE_BYTES + GROUP_BYTES * (this.dice?.length ?? 0);
  }

  override contents(): Measured[] {
    const dice = (this.dice ?? []).map(({ die }) => die);
    return (this.sum ? [this.sum, ...dice] : dice).map(measured);
  }

  override methods(): MethodTable {
    return DiceValue.methodTable;
  }

  override hintForMethod(name: string): string | undefined {
    return METHOD_HINTS.get(name);
  }

  override hintForItems(): string {
    return this.isSeveralDice
      ? "To look at the faces, use .count(6) or .p_any(6), or hand them to a function with pool_map."
      : "To look at each result, hand it to a function with roll_map.";
  }

  override repr(call: Call): string {
    warn(call, "a roll has no single value to write as text. To see its odds, use output(…).");
    if (this.isPool) return `<DicePool of ${poolSize(this.dice ?? [])}>`;
    const total = this.total(call.budget);
    return `<DieRoll from ${total.minimum()} to ${total.maximum()}>`;
  }

  override unary(operator: UnaryOperator, { budget }: Call): Value | undefined {
    if (operator === "~") return undefined;
    return this.derive(operator === "-" ? negate(this.total(budget), budget) : this.total(budget));
  }

  override binary(
    operator: BinaryOperator,
    other: Value,
    side: Side,
    { budget }: Call,
  ): Value | undefined {
    const operand = rollFrom(other, budget);
    const isFractional = operand ? operator === "/" : other instanceof Float;
    if (isFractional) {
      throw failure(
        "A roll's results are whole numbers, so it cannot be used with / or a decimal number. " +
          "Use // to divide and round down: roll // 2, or roll * 3 // 2 for one and a half times.",
      );
    }
    if (!operand) return undefined;
    const [left, right] = side === "left" ? [this, operand] : [operand, this];
    if (operator === "+" && other instanceof DiceValue) return joined(left, right, budget);
    const operate = ARITHMETIC.get(operator);
    return operate && applied(operate, left, right, budget);
  }

  override compare(operator: ComparisonOperator, other: Value, call: Call): Value | undefined {
    const { budget } = call;
    if (isNumeric(other)) {
      const signOf = signsAgainst(other, budget);
      const passes = (total: number): boolean => holds(operator, signOf(total), 0);
      return chanceOf(this.roll(budget), passes, call, "comparison");
    }
    if (namesTotals(other)) {
      throw failure(
        `A roll cannot be compared with ${described(other)}. For the chance that its total is ` +
          "among several, write roll in [7, 11] or roll in 7..9.",
      );
    }
    if (!(other instanceof DiceValue)) return undefined;
    const signs = applied(compare, this, other, budget).roll(budget);
    return chanceOf(signs, (sign) => holds(operator, sign, 0), call, "comparison");
  }

  override among(operator: "in" | "not in", collection: Value, call: Call): Value | undefined {
    const spec = namesTotals(collection) ? FACE_SPEC.accept(collection, call) : undefined;
    if (!spec) return undefined;
    const passes = (total: number): boolean => spec.matches(total) === (operator === "in");
    return chanceOf(this.roll(call.budget), passes, call, "comparison");
  }
}

/** Whether it is a range, or a list that starts with a number. */
function namesTotals(value: Value): boolean {
  if (isSequence(value)) return typeof value.items[0] === "number";
  return value instanceof Band || value instanceof Range;
}

/** So many like dice. No dice make no group, so that the die's faces do not count as possible. */
export function poolOf(die: Distribution, count: number): Pool {
  return count === 0 ? [] : [{ die, count }];
}

export type Operation = (left: Distribution, right: Distribution, budget: Budget) => Distribution;

function pairwise(operate: (left: number, right: number) => number): Operation {
  return (left, right, budget) => combine(left, right, operate, budget);
}

const ARITHMETIC = new Map<BinaryOperator, Operation>([
  ["+", add],
  ["-", subtract],
  ["*", pairwise((left, right) => left * right)],
  ["//", pairwise((left, right) => divide(left, right, "floor"))],
  ["%", pairwise(remainder)],
  ["**", pairwise((left, right) => power(left, right, "floor"))],
]);

/** Gives the sign of an integer less the number, without a fraction for each integer. */
function signsAgainst(number: Numeric, budget: Budget): (value: number) => number {
  const { numerator, denominator } = fractionOf(number);
  const [whole, rest] = floorAndRest(numerator, denominator, budget);
  const floor = Number(whole);
  return (value) => (value === floor && rest !== 0n ? -1 : value - floor);
}

export function isOperand(value: Value): value is DiceValue | number | bigint {
  return value instanceof DiceValue || isInt(value);
}

export function asDice(value: DiceValue | number | bigint): DiceValue {
  if (value instanceof DiceValue) return value;
  return new DiceValue({ total: constant(safeOutcome(Number(value))) });
}

/** What can stand for a roll: dice, a whole number, or a comparison, which is 1 or 0. */
export function rollFrom(value: Value, budget: Budget): DiceValue | undefined {
  if (isOperand(value)) return asDice(value);
  const trial = trialOf(value, budget);
  return trial && DiceValue.die(trial.distribution, trial.filtered);
}

/** The roll of an operation on two totals. */
export function applied(
  operate: Operation,
  left: DiceValue,
  right: DiceValue,
  budget: Budget,
): DiceValue {
  const total = operate(left.total(budget), right.total(budget), budget);
  return new DiceValue({ total, filtered: left.filtered || right.filtered });
}

/** A pool takes a roll in as one more die. Two rolls add, and remember their dice if they can. */
function joined(left: DiceValue, right: DiceValue, budget: Budget): DiceValue {
  const sides = [left, right];
  const isPool = left.isPool || right.isPool;
  if (!isPool && !(left.dice && right.dice)) return applied(add, left, right, budget);

  const dice = sides.flatMap((side) => {
    return side.dice && side.isPool === isPool
      ? side.dice
      : [{ die: side.total(budget), count: 1 }];
  });
  budget.spend(40 + 4 * dice.length, "Joining these dice");
  budget.allocate(VALUE_BYTES + GROUP_BYTES * dice.length, "Joining these dice");
  if (!isPool && poolSize(dice) > budget.limits.dice) return applied(add, left, right, budget);
  budget.checkDice(poolSize(dice));
  return new DiceValue({
    isPool,
    dice,
    filtered: left.filtered || right.filtered,
    hasLumpedDice: sides.some(
      (side) => side.hasLumpedDice || (isPool && !side.isPool && side.isSeveralDice),
    ),
  });
}
