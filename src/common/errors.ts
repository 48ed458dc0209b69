import type { Limits } from "./limits.js";

export type DiceErrorKind = "syntax" | "evaluation" | "limit";

/**
 * What a program may test for, as the wording of a message can change. A `limit` error has the
 * name of the limit that it met.
 */
export type DiceErrorCode =
  /** Any refusal that has no code of its own. */
  | "invalid"
  /** The text is conversation, and asks nothing. */
  | "talk"
  /** The text uses a name that nothing defines. */
  | "unknown-name"
  | keyof Limits;

/** A stretch of one line of what the user typed. Lines and columns count from 1. */
export interface Place {
  readonly line: number;
  readonly column: number;
  readonly width: number;
  readonly lineText: string;
}

/** What a refusal says beside its problem. */
export interface ErrorDetails extends ErrorOptions {
  readonly code?: DiceErrorCode;
  /** What to do about the problem, in whole sentences. */
  readonly advice?: string;
  /** Texts that were probably meant, the likeliest first. Each replaces the whole refused text. */
  readonly mends?: readonly string[];
}

/** A refusal of the input, written for the person who typed it. */
export class DiceError extends Error {
  override readonly name = "DiceError";
  readonly kind: DiceErrorKind;
  readonly code: DiceErrorCode;
  /** What is wrong. `message` is this and then the advice. */
  readonly problem: string;
  readonly advice: string | undefined;
  readonly mends: readonly string[];
  line: number | undefined;
  column: number | undefined;
  /** @internal */
  place: Place | undefined;

  constructor(kind: DiceErrorKind, problem: string, details: ErrorDetails = {}) {
    const { code = "invalid", advice, mends = [] } = details;
    super(advice ? `${problem} ${advice}` : problem, details);
    this.kind = kind;
    this.code = code;
    this.problem = problem;
    this.advice = advice;
    this.mends = mends;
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

  constructor(limit: keyof Limits, problem: string, advice?: string) {
    super("limit", problem, { code: limit, advice });
    this.limit = limit;
  }
}

/** The same refusal, of the same kind and at the same place, with some of what it says replaced. */
export function reworded(
  refusal: DiceError,
  changes: Partial<Pick<DiceError, "problem" | "advice" | "mends">>,
): DiceError {
  const { kind, code, place } = refusal;
  const { problem = refusal.problem, advice = refusal.advice, mends = refusal.mends } = changes;
  const copy =
    refusal instanceof LimitError
      ? new LimitError(refusal.limit, problem, advice)
      : new DiceError(kind, problem, { code, advice, mends });
  return place ? copy.at(place) : copy;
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
