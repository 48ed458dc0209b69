// A reply offers texts that were probably meant: mends with a refusal, other readings with an answer.
import { type DiceError, reworded } from "./errors.js";

/** Each becomes a button, and more would crowd the reply. */
export const MOST_SUGGESTIONS = 3;

/**
 * The refusal with only the first few of its mends that work. A mend corrects one place, so where
 * the text has a second mistake, its button would only lead to another refusal.
 */
export function keepWorkingMends(refusal: DiceError, works: (mend: string) => boolean): DiceError {
  const mends: string[] = [];
  for (const mend of new Set(refusal.mends)) {
    if (mends.length < MOST_SUGGESTIONS && works(mend)) mends.push(mend);
  }
  return mends.length === refusal.mends.length ? refusal : reworded(refusal, { mends });
}
