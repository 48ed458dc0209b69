import { distance } from "fastest-levenshtein";

/** The candidate that a word is most likely a misspelling of, if any is close enough. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = folded(word);
  let best: string | undefined;
  let fewestEdits = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    const known = folded(candidate);
    if (candidate === word || Math.abs(known.length - typed.length) >= fewestEdits) continue;
    const edits = isOneSwapApart(typed, known) ? 1 : distance(typed, known);
    // Replacing every letter of a short word is not a misspelling of it.
    if (edits < fewestEdits && edits < Math.max(typed.length, known.length)) {
      best = candidate;
      fewestEdits = edits;
    }
  }
  return best;
}

/** Makes `dicePool` the same word as `dice_pool`. */
function folded(word: string): string {
  return word.toLowerCase().replaceAll("_", "");
}

export function isOneSwapApart(typed: string, known: string): boolean {
  let at = 0;
  while (at < typed.length && typed[at] === known[at]) at++;
  const swapped = typed.charAt(at + 1) + typed.charAt(at);
  return typed !== known && typed.slice(0, at) + swapped + typed.slice(at + 2) === known;
}
