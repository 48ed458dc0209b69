import type { EvaluateOptions } from "../languages/options.js";

/** What someone asked, as plain data that survives JSON. Nothing in it has been parsed. */
export interface Question {
  /** The shared text: notation, words, a preset call, a program, or prose with code in it. */
  readonly source: string;
  /** The language of the source. Without it, the language is recognised from the text. */
  readonly language?: string;
  /** Replies to it, oldest first, each less its mention and applied to the result of the last. */
  readonly followUps?: readonly string[];
  /** Top-level names to replace, each with the code of its new value. */
  readonly overrides?: readonly (readonly [name: string, value: string])[];
  readonly options?: Omit<EvaluateOptions, "limits" | "language" | "followUps">;
  /** The source is somebody's talk, in which clauses that ask nothing may be skipped. */
  readonly search?: boolean;
  /** The saved rules that its texts may call by name, as they call presets. */
  readonly rules?: readonly SavedRule[];
  /** The name that it is to be saved under. A name that already means something is refused. */
  readonly saveAs?: string;
}

/** A question that someone has given a name. */
export interface SavedRule {
  /** In lower case. */
  readonly name: string;
  /** Whose it is, as the reply will say it: "Your rule" or "This server's rule". */
  readonly whose: string;
  readonly question: Question;
}

/** A question in its shortest form that gives the same answer. */
export interface Resolved {
  /** Ask it again for another view, or append a follow-up to it. */
  readonly question: Question;
  /** One text with every follow-up and override written in, to show or edit. */
  readonly script: string;
}

/** A question that was probably meant, or another reading of the one that was answered. */
export interface Suggestion {
  /** The text that it would run, or of a longer text the line that differs. */
  readonly label: string;
  readonly question: Question;
}
