// The two values that dice make: a roll, which gives one result, and a pool of separate dice or
// cards. Each can stand in for the other where only that makes sense: a pool is summed, and a roll
// such as `(3d8)` remembers its dice. The faces of either may be integers, tuples or names.
import type { Budget } from "../../../../../common/budget.js";
import type { DiceError } from "../../../../../common/errors.js";
import type {
  BinaryOperator,
  ComparisonOperator,
  UnaryOperator,
} from "../../../../../grammar/script/tree.js";
import { negate } from "../../../../odds/distributions/arithmetic.js";
import type { Distribution } from "../../../../odds/distributions/distribution.js";
import { INTEGERS, type Domain } from "../../../../odds/faces/face.js";
import { rollOfIntegers, type FacePool, type Roll } from "../../../../odds/faces/roll.js";
import { totalOf } from "../../../../odds/faces/totals.js";
import { LOOKUP_COST } from "../../../../odds/numbers/costs.js";
import { safeOutcome } from "../../../../odds/numbers/outcome-math.js";
import { constant } from "../../../../odds/sources/dice.js";
import {
  isUnbranched,
  keyOfGroups,
  originOf,
  poolSize,
  type Dice,
  type Pool,
} from "../../../../odds/sources/pool.js";
import {
  failure,
  isInt,
  ObjectValue,
  warn,
  type Call,
  type MethodTable,
  type Root,
  type Side,
  type Value,
} from "../../starlark/index.js";
import { METHOD_HINTS } from "../hints.js";
import { chargeValue, measured, VALUE_BYTES } from "./memory.js";
import { trialOf } from "./provenance.js";

const PART_BYTES = 48;

/** The methods and operators of dice. */
interface Abilities {
  readonly methods: MethodTable;
  binary(
    self: DiceValue,
    operator: BinaryOperator,
    other: Value,
    side: Side,
    call: Call,
  ): Value | undefined;
  compare(
    self: DiceValue,
    operator: ComparisonOperator,
    other: Value,
    call: Call,
  ): Value | undefined;
  among(self: DiceValue, isIn: boolean, collection: Value, call: Call): Value | undefined;
}

/** The decks that a value was drawn from. They are only ever told apart. */
export type Decks = readonly object[];

export const NO_DECKS: Decks = [];

export abstract class DiceValue extends ObjectValue {
  /** Set by the library's index, as they in turn are written in terms of these classes. */
  static abilities: Abilities;

  readonly domain: Domain;
  /** The separate dice, where they are known. */
  abstract readonly parts: Pool | undefined;
  readonly decks: Decks;
  private sum: Roll | undefined;

  constructor(domain: Domain, sum: Roll | undefined, decks: Decks) {
    super();
    this.domain = domain;
    this.sum = sum;
    this.decks = decks;
  }

  /** Whether it is known to be made of more than one die. */
  get isSeveralDice(): boolean {
    return this.parts !== undefined && poolSize(this.parts) > 1;
  }

  /** Whether it is known to be a single die. */
  get isOneDie(): boolean {
    return this.parts !== undefined && poolSize(this.parts) === 1;
  }

  /**
   * Its one result. Nearly every operation asks for this, so it also charges for the value that
   * they return.
   */
  roll(budget: Budget): Roll {
    chargeValue(budget);
    this.sum ??= totalOf({ domain: this.domain, parts: this.parts ?? [] }, budget) ?? undefined;
    if (this.sum) return this.sum;
    throw needsNumbers(this.domain);
  }

  /** Its result, which must be a number. */
  total(budget: Budget): Distribution {
    if (this.domain.kind === "tuples") throw needsNumbers(this.domain);
    const { domain, distribution } = this.roll(budget);
    if (domain.kind !== "integers") throw needsNumbers(domain);
    return distribution;
  }

  /** A roll of numbers that was computed from this one. */
  derive(total: Distribution): RollValue {
    return RollValue.of(rollOfIntegers(total), this.decks);
  }

  bytes(): number {
    return VALUE_BYTES + PART_BYTES * (this.parts?.length ?? 0);
  }

  override contents(): Root[] {
    const sum = this.sum ? [this.sum.distribution, this.sum.domain] : [];
    const parts = (this.parts ?? []).map((part) => ("branches" in part ? part : originOf(part)));
    return [this.domain, ...sum, ...parts].map(measured);
  }

  /** Hands are left out, as notes depend on which deck they are from. */
  override fingerprint(): readonly unknown[] | undefined {
    const { domain, parts, sum } = this;
    if (this.decks.length > 0) return undefined;
    if (!parts) return [domain, sum?.distribution];
    return isUnbranched(parts) ? [domain, ...keyOfGroups(parts)] : undefined;
  }

  override methods(): MethodTable {
    return DiceValue.abilities.methods;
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
    if (this.domain.kind !== "integers") return `<${this.typeName}>`;
    if (this instanceof PoolValue) return `<DicePool of ${poolSize(this.parts)}>`;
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
    call: Call,
  ): Value | undefined {
    return DiceValue.abilities.binary(this, operator, other, side, call);
  }

  override compare(operator: ComparisonOperator, other: Value, call: Call): Value | undefined {
    return DiceValue.abilities.compare(this, operator, other, call);
  }

  override among(operator: "in" | "not in", collection: Value, call: Call): Value | undefined {
    return DiceValue.abilities.among(this, operator === "in", collection, call);
  }
}

export class RollValue extends DiceValue {
  /** Known for one die, and for a roll that is just dice added up. */
  readonly parts: Dice | undefined;

  /** Without `roll`, it is the total of `dice`, worked out when it is first needed. */
  constructor(roll: Roll | undefined, dice: Dice | undefined, decks: Decks) {
    super(roll?.domain ?? INTEGERS, roll, decks);
    this.parts = dice;
  }

  /** A result with no separate dice behind it. */
  static of(roll: Roll, decks = NO_DECKS): RollValue {
    return new RollValue(roll, undefined, decks);
  }

  static total(total: Distribution): RollValue {
    return RollValue.of(rollOfIntegers(total));
  }

  static die(roll: Roll): RollValue {
    return new RollValue(roll, [{ die: roll.distribution, count: 1 }], NO_DECKS);
  }

  get typeName(): string {
    return "DieRoll";
  }

  override get description(): string {
    return this.domain.kind === "integers" ? "a roll" : `a roll of ${this.domain.kind}`;
  }
}

export class PoolValue extends DiceValue {
  readonly parts: Pool;
  /** Whether a total of several dice joined it as one die, which may not be meant. */
  readonly hasLumpedDice: boolean;

  constructor({ domain, parts }: FacePool, decks = NO_DECKS, hasLumpedDice = false) {
    super(domain, undefined, decks);
    this.parts = parts;
    this.hasLumpedDice = hasLumpedDice;
  }

  override fingerprint(): readonly unknown[] | undefined {
    return this.hasLumpedDice ? undefined : super.fingerprint();
  }

  get typeName(): string {
    return "DicePool";
  }

  override get description(): string {
    return this.decks.length > 0 ? "a hand of cards" : "a pool of dice";
  }
}

/** Charges for a value that lists so many parts. */
export function chargeParts(count: number, budget: Budget): void {
  budget.spend(40 + 4 * count, "Joining these dice");
  budget.allocate(VALUE_BYTES + PART_BYTES * count, "Joining these dice");
}

/** The refusal of tuples or names where only numbers will do. */
export function needsNumbers({ kind }: Domain): DiceError {
  if (kind === "tuples") {
    return failure(
      "This roll gives tuples, and a single number is needed here.",
      "Pick one number out with roll_map, such as roll_map(roll, lambda result: result[0]), " +
        "or name the results with classify. To see each die, use pool_map.",
    );
  }
  return failure(
    "These faces include names, which have no total.",
    'Count some of them, as in .count("hit"), or give each a worth, as in .score({"hit": 1, "crit": 2}).',
  );
}

/** The roll as a pool of one die, whatever it was made of. */
export function asOneDie({ domain, distribution }: Roll): FacePool {
  return { domain, parts: [{ die: distribution, count: 1 }] };
}

/** What can stand for a roll: dice, a whole number, or a comparison, which is 1 or 0. */
export function rollFrom(value: Value, budget: Budget): DiceValue | undefined {
  if (value instanceof DiceValue) return value;
  if (isInt(value)) return RollValue.total(constant(safeOutcome(Number(value))));
  const trial = trialOf(value, budget);
  return trial && RollValue.die(rollOfIntegers(trial));
}

/** The decks behind values that are used together. It notes one that they would seem to share. */
export function decksOf(values: readonly { readonly decks: Decks }[], call: Call): Decks {
  if (values.every(({ decks }) => decks.length === 0)) return NO_DECKS;
  const all = values.flatMap(({ decks }) => decks);
  call.budget.spend(20 + all.length * LOOKUP_COST, "Joining these hands");
  const distinct = [...new Set(all)];
  if (distinct.length < all.length) {
    warn(
      call,
      "these hands come from separate shuffles of one deck, so the same card can be in both. " +
        "For hands from one shuffle, use deck.deal([5, 5]) with pool_map or pool_fold.",
    );
  }
  return distinct;
}
