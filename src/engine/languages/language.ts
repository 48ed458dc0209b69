// The seam between the ways to ask and the rest of the product.
//
// A Language recognises a text and parses it into a Program. A Program runs, lists its named
// values, and takes replies. Follow-ups, sweeps, presets and saved rules (in questions/) are
// written against these two interfaces alone, so a new language needs a folder here, a grammar
// in grammar/, and one line in registry.ts.
import type { Budget } from "../../common/budget.js";
import type { Limits } from "../../common/limits.js";
import type { Report } from "../report/report.js";
import type { EvaluateOptions } from "./options.js";

/**
 * Whether a text looks meant for a language. Every language that does not say `no` may try to
 * parse it, in the registry's order. If all fail, the refusal shown is that of the last `likely`
 * one, or else of the first to try. After `sure`, no later language is tried.
 */
export type Recognition = "sure" | "likely" | "maybe" | "no";

export interface Language {
  /** As in `--language`, a report, a stored question and the label of a code fence. */
  readonly name: string;
  /** Judges by looks. The text is as typed, with any prose and fences around it. */
  recognise(text: string, context: Context): Recognition;
  /** @throws DiceError if the text is not of this language, or has a mistake in it. */
  parse(text: string, context: Context): Program;
  /**
   * Whether a mend that `parse` offered would be answered. Trying one is costly, so the registry
   * asks only about the refusal that it is going to show.
   */
  accepts?(mend: string, context: Context): boolean;
  /**
   * Reads a reply in this language to a program in another, as `with bless` under `d20+7`.
   * Undefined if the reply is no such thing.
   */
  followUp?(before: Program, reply: string, context: Context): FollowUp | undefined;
  /** Whether the word means something here, so that no saved rule may have it as its name. */
  reserves?(word: string): boolean;
}

/**
 * A parsed question. It never changes: each method that alters it returns another. It is a plain
 * object, not an instance of a class, so that callers can wrap it with `{ ...program, run }`.
 */
export interface Program {
  readonly language: string;
  /** A text that parses to this program, without the prose that came around it. */
  readonly text: string;
  /** What the program was written out as, if that is the better text to show and edit. */
  readonly shortForm?: string;
  /** People say such a thing in passing, so a thread does not take it for its shared script. */
  readonly mayBeTalk?: boolean;
  /** @throws DiceError if it fails, or needs more than the budget has left. */
  run(budget: Budget): Report;
  /** What replies, `--set` and sweeps can change. */
  readonly values: readonly NamedValue[];
  /**
   * Gives new code to some of `values`. A sweep calls this at every point, so it should be cheap.
   * @throws DiceError if some code is not a value.
   */
  withValues(values: Values): Program;
  /** True if `withValues` sweeps a range itself. Otherwise it is given one number at a time. */
  readonly takesRanges?: boolean;
  /** Reads a reply in the program's own language. Undefined unless the reply builds on it. */
  continueWith(reply: string): FollowUp | undefined;
}

export interface NamedValue {
  readonly name: string;
  /** Its present value, as it is written. */
  readonly code: string;
  /** Only a number can be swept. */
  readonly isNumber: boolean;
  /** It is a step of the working, which can be set but is not offered. */
  readonly isInternal?: boolean;
}

/** The code of each name's new value, in the order written. */
export type Values = ReadonlyMap<string, string>;

/** What a reply makes of the program that it answers. */
export type FollowUp =
  /** It sets values. The answer stands beside that of the program before any were set. */
  | { readonly kind: "values"; readonly values: Values }
  /** It changes a part. The answer stands beside the one before, under the label. */
  | { readonly kind: "revision"; readonly program: Program; readonly label: string }
  /** It asks something further, which is answered alone. */
  | { readonly kind: "continuation"; readonly program: Program };

/** A program that runs by name: a game's script from examples/, or a saved rule. */
export interface PresetName {
  readonly name: string;
  readonly otherNames: readonly string[];
}

/** What a language may know of the question around a text. */
export interface Context {
  readonly limits: Limits;
  readonly options: EvaluateOptions;
  /** The text is somebody's talk, in which clauses that ask nothing may be skipped. */
  readonly isTalk: boolean;
  readonly presets: readonly PresetName[];
  /**
   * Parses another text, for a language that writes its questions out in a different one.
   * The language of a call such as `blades dice=3` is `preset`.
   * @throws DiceError if the text is refused.
   */
  read(text: string, language?: string): Program;
}
