// Finds the known word that a misspelt one was meant for.
import { distance } from "fastest-levenshtein";
import { isOneSwapApart } from "../../../common/spelling.js";
import { OFTEN_MISSPELT } from "./filler.js";
import { VOCABULARY, type Meaning } from "./index.js";

/** In a shorter word, one letter makes another word too often: "hex" and "hey". */
const SHORTEST_SLIP = 4;
/** A word that changes the answer is guessed at only if it is this long, or has its letters swapped. */
const SHORTEST_WEIGHTY_SLIP = 6;

const SINGLE_WORDS = [...VOCABULARY].filter(
  ([word, { wordClass }]) =>
    /^[a-z]{3,}$/.test(word) &&
    (wordClass === "filler"
      ? OFTEN_MISSPELT.has(word)
      : wordClass !== "number" && wordClass !== "name"),
);

/** The known words that are one wrong, missing, extra or swapped letter away. */
export function wordsNear(word: string): string[] {
  if (word.length < SHORTEST_SLIP) return [];
  return SINGLE_WORDS.filter(
    ([known]) =>
      Math.abs(known.length - word.length) <= 1 &&
      (distance(word, known) === 1 || isOneSwapApart(word, known)),
  ).map(([known]) => known);
}

/** The word that was meant, if every near word means the same and little hangs on the guess. */
export function correctionOf(word: string): string | undefined {
  // Chat draws words out and drops a g: "soooo", "rerollin".
  const plain = [
    word.replaceAll(/(.)\1{2,}/g, "$1$1"),
    word.replaceAll(/(.)\1{2,}|(.)\2$/g, "$1$2"),
    word.replace(/in$/, "ing"),
  ];
  const spelled = plain.find((each) => each.length > 1 && VOCABULARY.has(each));
  if (spelled) return spelled;
  const near = wordsNear(word);
  const meanings = near.map((known) => VOCABULARY.get(known)!);
  const isLight = ({ wordClass, terminals }: Meaning): boolean =>
    wordClass === "filler" || wordClass === "link" || /^(?:chance|mean)$/.test(terminals);
  if (meanings.every(isLight)) {
    return near.find((_, index) => meanings[index]!.wordClass !== "filler") ?? near[0];
  }
  const isOneMeaning = new Set(meanings.map(({ terminals }) => terminals)).size === 1;
  const isLong =
    Math.max(word.length, near[0]!.length) >= SHORTEST_WEIGHTY_SLIP ||
    isOneSwapApart(word, near[0]!);
  return isOneMeaning && isLong && word[0] === near[0]![0] ? near[0] : undefined;
}
