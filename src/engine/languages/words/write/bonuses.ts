// Two numbers that could each be the bonus: "+7 and +5" may be two rolls, and is not +12.
import { errorAt, replaced, textOf } from "../../../../grammar/input/source.js";
import type { Clause } from "../../../../grammar/words/frame.js";
import { isAmong, wordsOf } from "../../../../grammar/words/tokens.js";
import { quote } from "../quote.js";
import { isD20Roll, isDice, sumOfConstants } from "./terms.js";

/** What may stand between two parts of one bonus: "+5 +2", "+3 dex +2", "+4 to hit, with a +1 sword". */
const JOINS = /^\s*$|^(?!.*\band\b).*\bwith (?:an? )?$|\b(?:also|another|extra|additional) $/is;
/** A second number with a minus is a penalty, unless it is listed as a choice. */
const LISTS = /(?:\/|\bor) *$/i;

/** @throws DiceError if a bonus among `clauses` is listed after another, and nothing says to add it. */
export function refuseListedBonuses(clauses: readonly Clause<"roll" | "bonus">[]): void {
  const numbers = clauses
    .filter(({ value }) => !value.terms.every(isDice))
    .toSorted((a, b) => a.span.start - b.span.start);
  for (const [index, clause] of numbers.entries()) {
    const before = numbers
      .slice(0, index)
      .findLast(({ span }) => span.source === clause.span.source);
    if (!before || clause.slot !== "bonus" || !isListed(before, clause)) continue;
    const { span } = clause;
    const gap = { ...span, start: before.span.end, end: span.start };
    const isNext = /^\W*(?:and|then)?\W*$/i.test(textOf(gap));
    throw errorAt(
      span,
      "syntax",
      `I cannot tell whether ${quote(clause)} is added, or is another roll.`,
      {
        advice: "Give one bonus in full, or put “or” between them to see each.",
        mends: isNext ? [replaced(gap, " or "), replaced(gap, " ")] : [],
      },
    );
  }
}

function isListed(before: Clause<"roll" | "bonus">, { value, span }: Clause<"bonus">): boolean {
  const gap = span.source.code.slice(before.span.end, span.start);
  if (value.isAdded || value.role === "damage" || JOINS.test(gap)) return false;
  if (sumOfConstants(value.terms) < 0) return LISTS.test(gap);
  // After dice, a comma often sets off a further bonus: "d20+5, +2 from the potion".
  if (before.slot === "roll") return isD20Roll(before.value) && /\b(?:and|or|then)\b/i.test(gap);
  return wordsOf(gap).some((word) => !isAmong(word, "filler")) || /\bthen\b/i.test(gap);
}
