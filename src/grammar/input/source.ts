import { DiceError, type ErrorDetails, type Place } from "../../common/errors.js";

/** Cleaned code that remembers where each of its characters was typed. */
export interface SourceText {
  /** The whole input, untouched. */
  readonly typed: string;
  /** What the parsers read. */
  readonly code: string;
  /** For each offset in `code`, and for its end, the offset in `typed`. */
  readonly origins: readonly number[];
}

/** Code that is what was typed, or the start of it. Most texts never need their origins listed. */
export class VerbatimSource implements SourceText {
  readonly typed: string;
  readonly code: string;
  private listed: number[] | undefined;

  constructor(typed: string, code = typed) {
    this.typed = typed;
    this.code = code;
  }

  get origins(): readonly number[] {
    return (this.listed ??= Array.from({ length: this.code.length + 1 }, (_, offset) => offset));
  }
}

/** Offsets into a source's `code`; what Peggy's `range()` returns given `grammarSource: source`. */
export interface Span {
  readonly source: SourceText;
  readonly start: number;
  readonly end: number;
}

/** The offsets of a span in what was typed. */
function typedRange({ source, start, end }: Span): { start: number; end: number } {
  const origin = (offset: number): number => source.origins[offset] ?? source.typed.length;
  return { start: origin(start), end: end > start ? origin(end - 1) + 1 : origin(start) };
}

export function textOf(span: Span): string {
  return span.source.code.slice(span.start, span.end);
}

/** From the start of one span to the end of another. */
export function spanOver(first: Span, last: Span): Span {
  return { source: first.source, start: first.start, end: last.end };
}

export function placeOf(span: Span): Place {
  const { typed } = span.source;
  const { start, end } = typedRange(span);
  const linesBefore = typed.slice(0, start).split(/\r\n|\r|\n/);
  const lead = linesBefore.at(-1) ?? "";
  const [rest = ""] = typed.slice(start).split(/[\r\n]/, 1);
  return {
    line: linesBefore.length,
    column: Array.from(lead).length + 1,
    width: Math.max(1, Array.from(rest.slice(0, end - start)).length),
    lineText: lead + rest,
  };
}

export function errorAt(
  span: Span,
  kind: "syntax" | "evaluation",
  problem: string,
  details?: ErrorDetails,
): DiceError {
  return new DiceError(kind, problem, details).at(placeOf(span));
}

/** All that was typed, with other text in place of the span: a mend, or another reading. */
export function replaced(span: Span, text: string): string {
  const { typed } = span.source;
  const { start, end } = typedRange(span);
  return typed.slice(0, start) + text + typed.slice(end);
}

/** For a `catch`: gives a refusal that has no place yet this one. Other errors pass unchanged. */
export function located(error: unknown, span: Span): unknown {
  return error instanceof DiceError && !error.place ? error.at(placeOf(span)) : error;
}

/** Gives the refusals of some work a place in the text. */
export function locating<T>(span: Span, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw located(error, span);
  }
}
