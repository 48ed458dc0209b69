// The tree of chat notation.
//
// A text gets here in three steps. clean.ts takes off what other rollers put around it, parse.ts runs
// the grammar in notation.peggy, and ranges/ turns any ranges into a sweep. Where the grammar stops,
// mistakes.ts says why, from the common slips that slips.ts lists.
import type { Span } from "../input/source.js";

interface Spanned {
  readonly span: Span;
}

/** Notation as it was written. Nothing in it has been checked. */
export interface Notation extends Spanned {
  readonly instructions: readonly Instruction[];
  readonly settings: readonly Setting[];
  /** Present if a range or a list stands for a number. The tree then has the first of each. */
  readonly sweep?: Sweep;
}

export interface Sweep {
  /** In the order written. */
  readonly ranges: readonly SweptNumber[];
  /** The tree with one number for each of the ranges. Its spans still cover the ranges. */
  readonly at: (numbers: readonly number[]) => Notation;
}

/** `12..20`, `(0..5)` or `10, 15, 20` in place of a number. */
export interface SweptNumber extends Spanned {
  /** Each may go up or down. */
  readonly runs: readonly { readonly from: number; readonly to: number }[];
  /** What the number stands for: "target", "dice", or the label written after it. */
  readonly name: string;
  /** A text for the other way to read it: `2d6-1..3` may go from -1 to 3. */
  readonly otherReading?: string;
}

/** A reply that goes on from earlier notation: `+ 2`, `>= 15`, `vs 2d8`. */
export interface Continuation {
  readonly advantage: Modifier | null;
  readonly steps: readonly Step[];
  readonly instructions: readonly Instruction[];
  readonly settings: readonly Setting[];
}

export interface Instruction {
  /** `versus` sets it against the instruction before. */
  readonly separator: "next" | "versus";
  /** The words before a colon: `Axe: 1d12`. */
  readonly title: string | null;
  readonly expression: Expression;
}

export interface Setting extends Spanned {
  readonly name: "depth" | "rounding";
  readonly value: string;
}

/** A flat list, since what a comparison applies to depends on the dice around it. */
export interface Expression extends Spanned {
  readonly first: Term;
  readonly steps: readonly Step[];
}

export interface Step {
  readonly operator: { readonly sign: Arithmetic | Relation; readonly span: Span };
  readonly term: Term;
}

export type Arithmetic = "+" | "-" | "*" | "/" | "//" | "%" | "^";
export type Relation = "=" | "!=" | "<" | "<=" | ">" | ">=";

export interface Term extends Spanned {
  readonly negated: boolean;
  readonly primary: Primary;
  readonly suffixes: readonly Suffix[];
}

export type Primary =
  | Amount
  | Dice
  | FunctionCall
  | (Spanned &
      (
        | { readonly kind: "list"; readonly values: readonly number[] }
        | { readonly kind: "result"; readonly number: number; readonly item: number | null }
        | { readonly kind: "previous" }
        | {
            readonly kind: "borrowed";
            readonly numbers: readonly number[];
            readonly merges: boolean;
          }
        | { readonly kind: "text" | "texts" }
      ));

/** What can stand before or after the `d`. */
export type Amount = Spanned &
  (
    | { readonly kind: "number"; readonly value: number }
    | { readonly kind: "brackets"; readonly inner: Expression }
    | { readonly kind: "group"; readonly members: readonly Expression[] }
  );

export interface FunctionCall extends Spanned {
  readonly kind: "call";
  readonly name: "floor" | "ceil" | "round" | "abs" | "min" | "max" | "repeat";
  readonly operands: readonly Expression[];
}

export interface Dice extends Spanned {
  readonly kind: "dice";
  readonly count: Amount | null;
  readonly faces: Amount | FixedFaces;
}

export type FixedFaces =
  | { readonly kind: "percentile" }
  | { readonly kind: "fudge"; readonly variant: number }
  | { readonly kind: "listed"; readonly runs: readonly (FaceRange & Weighted)[] }
  | {
      readonly kind: "symbols";
      readonly symbols: readonly ({ readonly name: string } & Weighted)[];
    }
  | { readonly kind: "named"; readonly name: string };

/** How many of the die's faces show it: `d{0:6,1}`. */
interface Weighted {
  readonly weight: number;
}

export type Suffix = Modifier | Branch | Label | (Spanned & { readonly kind: "unknown" });

export type End = "highest" | "lowest";

export type Modifier =
  | Explode
  | Select
  | (Spanned &
      (
        | { readonly kind: "reroll"; readonly once: boolean; readonly threshold: Validator }
        | { readonly kind: "unique"; readonly once: boolean }
        | { readonly kind: "batch" }
        | { readonly kind: "clamp"; readonly side: "min" | "max"; readonly value: number }
        | { readonly kind: "transform"; readonly rules: readonly Replacement[] }
        | { readonly kind: "filter"; readonly condition: Condition }
        | { readonly kind: "advantage"; readonly end: End }
        | { readonly kind: "count"; readonly condition: Condition }
        | { readonly kind: "failures"; readonly threshold: Validator }
        | { readonly kind: "occurrences"; readonly width: number; readonly among: Validator | null }
        | { readonly kind: "groups"; readonly target: number }
        | { readonly kind: "mark"; readonly success: boolean; readonly threshold: Validator | null }
        | { readonly kind: "style" }
        | { readonly kind: "sort"; readonly descending: boolean }
      ));

export interface Explode extends Spanned {
  readonly kind: "explode";
  readonly compounds: boolean;
  readonly penetrates: boolean;
  /** Null for the highest face. */
  readonly trigger: Validator | null;
  readonly limit: Expression | "once" | null;
}

interface Select extends Spanned {
  readonly kind: "select";
  readonly keeps: boolean;
  readonly end: End;
  readonly count: number;
}

export interface Replacement {
  readonly condition: Condition;
  readonly value: number;
}

export interface Branch extends Spanned {
  readonly kind: "branch";
  readonly cases: readonly { readonly condition: Condition; readonly arm: Expression }[];
  readonly otherwise: Expression | null;
  /** The plain switch, whose result is a list. */
  readonly lists: boolean;
}

export interface Label extends Spanned {
  readonly kind: "label";
  readonly text: string;
  /** Not in square brackets or quotes, so its writer may have meant it to do something. */
  readonly bare: boolean;
}

export interface Condition extends Spanned {
  readonly scope: "each" | "die" | "all" | "any" | "total";
  readonly validator: Validator;
}

export type Validator =
  | Comparison
  | (FaceRange & { readonly kind: "range" })
  | { readonly kind: "every"; readonly parts: readonly Validator[] }
  | {
      readonly kind: "either";
      readonly first: Validator;
      readonly rest: readonly { readonly exclusive: boolean; readonly part: Validator }[];
    };

export interface Comparison extends Spanned {
  readonly kind: "compare";
  readonly relation: Relation;
  readonly value: number;
  readonly modulus: number | null;
  /** Written with its sign and without brackets: `>=7`. */
  readonly bare?: boolean;
}

export interface FaceRange extends Spanned {
  readonly low: number;
  readonly high: number;
}
