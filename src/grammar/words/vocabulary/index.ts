// The vocabulary: one table from each spelling to what it means.
//
// links.ts, topics.ts and operators.ts have the words that shape a question, rules.ts the rule words,
// and filler.ts and names.ts those that change nothing. To teach another way to say something, add
// a spelling there. Apostrophes and hyphens do not count, and the longest spelling that fits wins.
import { piecesOf } from "../pieces.js";
import { FILLER, GAMES, OFTEN_MISSPELT, VERBS } from "./filler.js";
import { LINKS, type Spellings } from "./links.js";
import { NAMES, SKILLS } from "./names.js";
import { NUMBERS } from "./numbers.js";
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

/** "Come, comes, comed, coming": a form that English lacks does no harm. */
function formsOf(verbs: string): string {
  return verbs.replaceAll(/(\w+?)(e?)\b/g, "$1$2, $1$2s, $1ed, $1ing, $1$2ing");
}

const CLASSES: readonly (readonly [WordClass, readonly Spellings[]])[] = [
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
  CLASSES.flatMap(([wordClass, rows]) =>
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
export const LONGEST_SPELLING = Math.max(
  ...Array.from(VOCABULARY.keys(), (key) => key.split(" ").length),
);

/** A spelling as the vocabulary lists it. */
export function keyOf(spelling: string): string {
  if (/^[a-z ]+$/.test(spelling)) return spelling;
  return piecesOf(spelling)
    .map(({ text }) => text)
    .join(" ");
}
