// A deck, and a deal from one. A hand is a pool.
import type { DiceError } from "../../../../../common/errors.js";
import type { Distribution } from "../../../../odds/distributions/distribution.js";
import type { Domain } from "../../../../odds/faces/face.js";
import type { Roll } from "../../../../odds/faces/roll.js";
import {
  failure,
  isNumeric,
  ObjectValue,
  type MethodTable,
  type Root,
  type Value,
} from "../../starlark/index.js";
import { DiceValue, type Decks } from "./dice.js";
import { measured, VALUE_BYTES } from "./memory.js";

const USE_DRAW = "Take cards from it with .draw(n), .draw_until(spec) or .deal([5, 5]).";

const USE_A_RULE =
  "Its hands depend on one another, so look at them together, with pool_map or pool_fold.";

abstract class Cards extends ObjectValue {
  readonly domain: Domain;
  /** Its weights are the copies of each card. */
  readonly deck: Distribution;
  /** What to do with it, for a script that tries something else. */
  abstract readonly advice: string;

  constructor({ domain, distribution }: Roll) {
    super();
    this.domain = domain;
    this.deck = distribution;
  }

  bytes(): number {
    return VALUE_BYTES;
  }

  override contents(): Root[] {
    return [measured(this.deck), measured(this.domain)];
  }

  override hintForMethod(): string {
    return this.advice;
  }

  override hintForItems(): string {
    return this.advice;
  }

  override binary(): never {
    throw this.notARoll();
  }

  override compare(_operator: string, other: Value): undefined {
    if (other instanceof DiceValue || isNumeric(other)) throw this.notARoll();
  }

  notARoll(): DiceError {
    return failure(`This is ${this.description}, where a roll or a hand is needed.`, this.advice);
  }
}

export class DeckValue extends Cards {
  /** Set by the library's index. */
  static methodTable: MethodTable;
  readonly advice = USE_DRAW;

  get typeName(): string {
    return "Deck";
  }

  override get description(): string {
    return "a deck";
  }

  override fingerprint(): readonly unknown[] {
    return [this.domain, this.deck];
  }

  override methods(): MethodTable {
    return DeckValue.methodTable;
  }
}

export class DealValue extends Cards {
  /** Set by the library's index. */
  static methodTable: MethodTable;
  readonly advice = USE_A_RULE;
  readonly sizes: readonly number[];
  readonly decks: Decks;

  constructor(cards: Roll, sizes: readonly number[], decks: Decks) {
    super(cards);
    this.sizes = sizes;
    this.decks = decks;
  }

  get typeName(): string {
    return "Deal";
  }

  override get description(): string {
    return "a deal";
  }

  override methods(): MethodTable {
    return DealValue.methodTable;
  }
}

/** Refuses a deck or a deal with advice of its own, where the general words would not help. */
export function refuseCards(value: Value): void {
  if (value instanceof Cards) throw value.notARoll();
}
