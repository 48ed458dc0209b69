// The vocabulary: one table from each spelling to what it means.
//
// links.ts, topics.ts and operators.ts have the words that shape a question, rules.ts the rule words,
// and filler.ts those that change nothing. To teach another way to say something, add a spelling
// there. Apostrophes and hyphens do not count, and the longest spelling that fits wins.
import { distance } from "fastest-levenshtein";
import { piecesOf } from "../pieces.js";
import { FILLER, GAMES, NAMES, OFTEN_MISSPELT, SKILLS, VERBS } from "./filler.js";
import { LINKS, type Row } from "./links.js";
import { OPERATORS } from "./operators.js";
import { RULES, UNAPPLIED_RULES } from "./rules.js";
import { CARDS, TOPICS } from "./topics.js";

/** How much a word matters. `number` and `dice` are written with digits too, and so not listed. */
export type WordClass =
  | "filler"
  | "name"
  | "link"
  | "topic"
  | "operator"
  | "rule"
  | "unapplied"
  | "number"
  | "dice"
  | "unknown";

export interface Meaning {
  readonly wordClass: WordClass;
  /** What the grammar reads in its place. Empty for filler and names. */
  readonly terminals: string;
}

const SMALL_NUMBERS = (
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen " +
  "sixteen seventeen eighteen nineteen"
).split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const PLURALS = "zeros ones twos threes fours fives sixes sevens eights nines tens elevens twelves";

const NUMBERS: readonly Row[] = [
  ...SMALL_NUMBERS.map((word, value): Row => [`${value}`, word]),
  ...TENS.flatMap((tens, index) =>
    SMALL_NUMBERS.slice(0, 10).map((units, value): Row => {
      return [`${20 + 10 * index + value}`, value === 0 ? tens : `${tens} ${units}`];
    }),
  ),
  ...PLURALS.split(" ").map((word, value): Row => [`${value}s`, word]),
  ["1", "single, a single"],
  ["2", "a couple of, couple of"],
  ["6", "half a dozen, half dozen"],
  ["12", "dozen, a dozen"],
  ["20s", "twenties"],
  ["100", "hundred, a hundred, one hundred"],
  ["1000", "thousand, a thousand, one thousand"],
];

/** "Come, comes, comed, coming": a form that English lacks does no harm. */
function formsOf(verbs: string): string {
  return verbs.replaceAll(/(\w+?)(e?)\b/g, "$1$2, $1$2s, $1ed, $1ing, $1$2ing");
}

const ROWS: readonly (readonly [WordClass, readonly Row[]])[] = [
  [
    "filler",
    [...VERBS.map(formsOf), ...FILLER, ...SKILLS, ...GAMES].map((spellings) => ["", spellings]),
  ],
  // A plural and a possessive are spelled alike, as apostrophes do not count.
  ["name", NAMES.map((spellings) => ["", `${spellings}, ${spellings.replaceAll(",", "s,")}s`])],
  ["link", LINKS],
  ["topic", TOPICS],
  ["topic", CARDS.map(([, , spellings], index) => [`card:${index}`, spellings])],
  ["topic", [["land", "land"]]],
  ["operator", OPERATORS],
  ["number", NUMBERS],
  ["rule", RULES.map(({ spellings }, index) => [`rule:${index}`, spellings])],
  ["unapplied", UNAPPLIED_RULES.map(({ spellings }, index) => [`unapplied:${index}`, spellings])],
];

/** Each spelling, as its pieces joined by spaces. */
export const VOCABULARY: ReadonlyMap<string, Meaning> = new Map(
  ROWS.flatMap(([wordClass, rows]) =>
    rows.flatMap(([terminals, spellings]) =>
      spellings.split(", ").map((spelling) => [keyOf(spelling), { wordClass, terminals }] as const),
    ),
  ),
);

/** Filler this short is "the", "my" or "get", which most questions have. */
const LONGEST_FUNCTION_WORD = 3;

/** Whether a word has a part in questions, so that no saved rule may be called by it. */
export function isReserved(word: string): boolean {
  const { wordClass = "name" } = VOCABULARY.get(keyOf(word)) ?? {};
  if (wordClass !== "filler") return wordClass !== "name";
  return word.length <= LONGEST_FUNCTION_WORD || OFTEN_MISSPELT.has(word) || GAMES.includes(word);
}

/** The most pieces in one spelling. */
export const LONGEST_SPELLING = 6;

export function keyOf(spelling: string): string {
  if (/^[a-z ]+$/.test(spelling)) return spelling;
  return piecesOf(spelling)
    .map(({ text }) => text)
    .join(" ");
}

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

function isOneSwapApart(word: string, known: string): boolean {
  const at = Array.from(word).findIndex((letter, place) => letter !== known[place]);
  return (
    at >= 0 && word.slice(0, at) + word.charAt(at + 1) + word[at] + word.slice(at + 2) === known
  );
}
