// The frame: what a question in words says, as typed clauses that each fill one slot.
// Nothing here says what the clauses mean together. engine/languages/words decides that.
import type { Span } from "../input/source.js";
import type { GameRule } from "./vocabulary/rules.js";

/** A question's clauses, in the order written. */
export type Frame = readonly Clause[];

export type Slot = keyof Slots;

export type Clause<Some extends Slot = Slot> = {
  [Each in Some]: {
    readonly slot: Each;
    readonly value: Slots[Each];
    readonly span: Span;
    /** Present if a range stands for its number. `value` is then that of the first. */
    readonly range?: SweptNumber<Slots[Each]>;
    /** It had a range, and now has one number of that range. */
    readonly isSwept?: boolean;
  };
}[Some];

export interface SweptNumber<Value> {
  /** What the axis of the chart is called. */
  readonly name: string;
  readonly intervals: readonly (readonly [from: number, to: number])[];
  readonly step: number;
  valueAt(number: number): Value;
}

export interface Slots {
  // What is rolled.
  roll: Roll;
  /** `+7`, `+1d4 to hit`. */
  bonus: Bonus;
  select: Selection;
  reroll: Reroll;
  /** The faces that explode, or null for the highest. */
  explode: { readonly faces: Condition | null; readonly isOnce: boolean; readonly leads: boolean };
  scale: Scaling;
  roundUp: true;
  rule: GameRule;
  /** `without bless`, `no rerolls`. */
  without: GameRule | "select" | "reroll" | "explode" | "d20s";
  /** `with and without gwm`. Null where the rule is named elsewhere in the question. */
  withAndWithout: GameRule | null;

  // What it is held against.
  test: RollTest;
  ac: number;
  dc: number;
  /** `vs 15`, `target 15`. */
  target: number;
  hp: number;
  pattern: Pattern;
  /** `at least two dice`, `3 successes`, `no hits`, `20 or more damage`. */
  count: Count;
  /** The 5 of `2 out of 5`, or of `all five`. */
  outOf: number;
  /** `3+ to hit`, `success on 7`. */
  stage: Stage;
  ap: number;

  // How often.
  /** `twice`, `at least 3 times`: repeats, or how many of them must pass. */
  times: Condition;
  tries: { readonly number: number; readonly isWithin: boolean };
  inARow: true;
  always: true;
  attacks: number;
  rounds: number;
  critOn: number;
  /** What a successful save leaves of the damage. */
  onSave: "half" | "none";

  // Cards.
  deck: number;
  draw: number;
  /** `7 cards`, which may be the deck or the draw. */
  cards: number;
  kind: CardKind;

  // What is asked.
  ask: "chance" | "mean" | "count";
  /** `isAsked` if it follows a word such as "chance". */
  outcome: { readonly name: OutcomeName; readonly isAsked: boolean };
  /** `damage per round`: the question is about one of them, however many there are. */
  per: "round" | "try" | "hit";
  not: "not" | "never";
  /** `if I hit`, `if it crits`. */
  given: OutcomeName;
  /** A word that hints at the kind of question, and needs no other use. */
  topic: Topic;

  /** Something that fits no clause, with advice if the grammar knows the phrase. */
  stray: string | null;
}

export type OutcomeName = "hit" | "miss" | "crit" | "pass" | "fail" | "kill" | "survive" | "lose";

export type Topic =
  | "attack"
  | "save"
  | "damage"
  | "total"
  | "coin"
  | "pair"
  | "pool"
  | "cards"
  | "wounds"
  | "versus"
  | "compare"
  | "or"
  | "each"
  | "instead"
  | "also";

export type Term = Dice | Constant;

export interface Dice {
  readonly kind: "dice";
  readonly sign: 1 | -1;
  readonly count: number;
  /** As in notation: `6`, `F`, `{0,1}`. */
  readonly sides: string;
  /** Notation that follows the dice: `kh3`, `*10`. */
  readonly modifiers: string;
  /** Written as `3 dice`, so its sides are only the usual six. */
  readonly isUnsized?: boolean;
  /** A rule word follows as their name. */
  readonly isNamed?: boolean;
}

export interface Constant {
  readonly kind: "constant";
  readonly sign: 1 | -1;
  readonly value: number;
}

export interface Roll {
  readonly terms: readonly Term[];
  readonly role: RollPurpose;
  /** It follows "and" or "plus", and so may be added to the roll before it. */
  readonly isJoined?: boolean;
  /** It stands in braces, so a test is of its total. */
  readonly isTotal?: boolean;
}

export interface Bonus {
  readonly terms: readonly Term[];
  readonly role: RollPurpose;
  /** It follows a word such as "add", so it never takes the place of another. */
  readonly isAdded?: boolean;
}

export type RollPurpose = "hit" | "save" | "damage" | null;

export interface Selection {
  readonly keeps: boolean;
  readonly end: "highest" | "lowest" | "middle";
  readonly count: number;
  /** It stands before its dice: `best 3 of 4d6`. */
  readonly leads: boolean;
}

export interface Reroll {
  readonly faces: Condition | "failures";
  readonly step: StageName | null;
  readonly isRepeated: boolean;
}

export interface Scaling {
  readonly operator: "*" | "/";
  readonly by: number;
  readonly leads: boolean;
}

/** A set of whole numbers. */
export type Condition =
  /** An open end is infinite. `isBare` marks a lone number, whose sense depends on its place. */
  | {
      readonly kind: "intervals";
      readonly intervals: readonly Interval[];
      readonly isBare?: boolean;
    }
  | {
      readonly kind: "remainder";
      readonly modulus: number;
      readonly remainder: number;
      readonly isOpposite?: boolean;
    }
  /** As many as there are. */
  | { readonly kind: "all" };

export type Interval = readonly [low: number, high: number];

export interface RollTest {
  readonly condition: Condition;
  /**
   * `sign` is `>= 5` and `plus` is `5+`, which count dice where notation would. `face` is `6s` or `heads`.
   * `natural` is of the die alone. `article` is `a 6`, and `need` is `need 6`.
   */
  readonly style: "plain" | "sign" | "plus" | "face" | "natural" | "article" | "need";
}

export type Pattern =
  /** So many dice show one face. Null leaves that to a count, as in `all the same`. */
  { readonly kind: "alike"; readonly size: number | null } | { readonly kind: "different" };

export interface Count {
  /** Null asks how many. */
  readonly condition: Condition | null;
  readonly of: Counted;
}

/** `faces` stands straight before its face, as in `two 6s`. `dice` has its face elsewhere. */
export type Counted =
  "faces" | "dice" | "successes" | "failures" | "hits" | "misses" | "crits" | "wounds" | "damage";

export type StageName = "hit" | "wound" | "save" | "ward" | "success";

export interface Stage {
  readonly step: StageName;
  /** Null for `no save`. */
  readonly condition: Condition | null;
}

export interface CardKind {
  readonly name: string;
  /** How many the standard deck has, if it has any. */
  readonly standardCopies: number | null;
  readonly condition: Condition | null;
  /** `supply` follows "with" or "of", and `wanted` follows "chance of" or "draw". */
  readonly role: "supply" | "wanted" | null;
}

/** A value that is given by its name: `dice 8`, `3 attacks`. Either part may be missing. */
export interface GivenValue {
  readonly name: string | null;
  readonly code: string | null;
  readonly span: Span;
}
