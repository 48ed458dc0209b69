// Recognises a common slip from the text around the place where a parser stopped.
import { DiceError, orRefusal } from "../common/errors.js";
import { keepWorkingMends } from "../common/suggestions.js";
import { errorAt, replaced, type Span } from "./input/source.js";

/** Both functions get the pattern's groups. One that did not take part is empty. */
export interface Slip {
  /** Matches within the line, in which `¦` marks where parsing stopped. */
  readonly pattern: RegExp;
  readonly explain: (...groups: string[]) => readonly [problem: string, advice: string];
  /** What may have been meant in place of all that the pattern matched. */
  readonly mend?: (...groups: string[]) => readonly string[];
}

const MARK = "¦";
/** How much of a long line is looked at, on each side. */
const REACH = 120;

/**
 * The refusal for the first slip that fits. `span` is where parsing stopped, and `code` is what the
 * parser read, at the same offsets as in the source.
 */
export function describeSlip(
  span: Span,
  slips: readonly Slip[],
  code = span.source.code,
): DiceError | undefined {
  const { source, start } = span;
  const unmarked = (from: number, to: number): string[] =>
    code.slice(Math.max(0, from), to).replaceAll(MARK, "|").split("\n");
  const before = unmarked(start - REACH, start).at(-1)!;
  const line = before + MARK + unmarked(start, start + REACH)[0]!;
  const offsetOf = (index: number): number =>
    start - before.length + index - Number(index > before.length);

  for (const { pattern, explain, mend } of slips) {
    const found = pattern.exec(line);
    if (!found) continue;
    const groups = found.slice(1).map((group) => group?.replace(MARK, "") ?? "");
    const [problem, advice] = explain(...groups);
    const slip = {
      source,
      start: offsetOf(found.index),
      end: offsetOf(found.index + found[0].length),
    };
    const mends = mend?.(...groups).map((text) => replaced(slip, text).trimEnd());
    return errorAt(span, "syntax", problem, { advice, mends });
  }
  return undefined;
}

/** Runs the attempt, and leaves in its refusal only the mends that work. */
export function withWorkingMends<Result>(
  attempt: () => Result,
  works: (mend: string) => boolean,
): Result {
  const result = orRefusal(attempt);
  if (result instanceof DiceError) throw keepWorkingMends(result, works);
  return result;
}
