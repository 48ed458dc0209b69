import type { EvaluateOptions } from "../languages/options.js";

/** What someone asked, as plain data that survives JSON. Nothing in it has been parsed. */
export interface Question {
  /** The shared text: notation, a script, or prose with code in it. */
  readonly source: string;
  /** Replies to it, oldest first, each less its mention and applied to the result of the last. */
  readonly followUps?: readonly string[];
  /** Top-level names to replace, each with the code of its new value. */
  readonly overrides?: readonly (readonly [name: string, value: string])[];
  readonly options?: Omit<EvaluateOptions, "limits">;
  /** The source may be plain talk, in which an expression is to be found. */
  readonly search?: boolean;
}

/** A question in its shortest form that gives the same answer. */
export interface Resolved {
  /** Ask it again for another view, or append a follow-up to it. */
  readonly question: Question;
  /** One text with every follow-up and override written in, to show or edit. */
  readonly script: string;
}
