import type { Limits } from "./limits.js";

export type DiceErrorKind = "syntax" | "evaluation" | "limit";

/** A stretch of one line of what the user typed. Lines and columns count from 1. */
export interface Place {
  readonly line: number;
  readonly column: number;
  readonly width: number;
  readonly lineText: string;
}

/** A refusal of the input. Its message is written for the person who typed it. */
export class DiceError extends Error {
  override readonly name = "DiceError";
  readonly kind: DiceErrorKind;
  line: number | undefined;
  column: number | undefined;
  /** @internal */
  place: Place | undefined;

  constructor(kind: DiceErrorKind, message: string, options?: ErrorOptions) {
    super(message, options);
    this.kind = kind;
  }

  /**
   * Points at a place. The first one given stays, as it is the innermost.
   * @internal
   */
  at(place: Place): this {
    this.place ??= place;
    this.line = this.place.line;
    this.column = this.place.column;
    return this;
  }
}

/** Says which limit was met, so that a caller with a cheaper method can fall back on it. */
export class LimitError extends DiceError {
  readonly limit: keyof Limits;

  constructor(limit: keyof Limits, message: string) {
    super("limit", message);
    this.limit = limit;
  }
}

/** The refusal that an attempt throws, as a value. */
export function orRefusal<T>(attempt: () => T): T | DiceError {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof DiceError) return error;
    throw error;
  }
}
