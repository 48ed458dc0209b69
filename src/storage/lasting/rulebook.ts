// The stored form of one owner's rules.
import { z } from "zod";
import type { Question } from "../../engine/questions/question.js";
import type { RecordFormat } from "./records.js";

/** What a rule said at one time. */
export interface Version {
  readonly question: Question;
  /** The id of the user who saved it. */
  readonly author: string;
  /** Milliseconds since the epoch. */
  readonly savedAt: number;
}

export interface Rule extends Version {
  readonly name: string;
  /** What the latest save replaced. */
  readonly previous?: Version | undefined;
}

export interface Rulebook {
  readonly version: 1;
  /** In the order of their names. */
  readonly rules: readonly Rule[];
  /** In a user's rulebook, the servers that may hold a rule of theirs. */
  readonly publishedIn: readonly string[];
}

export const EMPTY_RULEBOOK: Rulebook = { version: 1, rules: [], publishedIn: [] };

const VERSION_V1 = z.object({
  question: z.looseObject({ source: z.string() }),
  author: z.string(),
  savedAt: z.number(),
});

export const RULEBOOKS: RecordFormat<Rulebook> = {
  prefix: "rules.",
  shape: z.object({
    version: z.literal(1),
    rules: z.array(
      z.object({ name: z.string(), ...VERSION_V1.shape, previous: VERSION_V1.optional() }),
    ),
    publishedIn: z.array(z.string()),
  }),
  merge: (stored, restored) => ({
    ...restored.rules.reduce(withRestoredRule, stored),
    publishedIn: [...new Set([...stored.publishedIn, ...restored.publishedIn])],
  }),
};

export function ruleNamed({ rules }: Rulebook, name: string): Rule | undefined {
  return rules.find((rule) => rule.name === name);
}

export function withoutRule(book: Rulebook, name: string): Rulebook {
  return { ...book, rules: book.rules.filter((rule) => rule.name !== name) };
}

/** Adds a rule, in place of any that has its name. */
export function withRule(book: Rulebook, rule: Rule): Rulebook {
  const rules = [...withoutRule(book, rule.name).rules, rule];
  return { ...book, rules: rules.sort((a, b) => (a.name < b.name ? -1 : 1)) };
}

export function versionOf({ question, author, savedAt }: Version): Version {
  return { question, author, savedAt };
}

/** Of two rules with one name the later stands, and the other is there to go back to. */
function withRestoredRule(book: Rulebook, restored: Rule): Rulebook {
  const stored = ruleNamed(book, restored.name);
  if (!stored) return withRule(book, restored);
  if (stored.savedAt === restored.savedAt) return book;
  const [earlier, later] =
    stored.savedAt < restored.savedAt ? [stored, restored] : [restored, stored];
  const hasLaterPrevious = later.previous && later.previous.savedAt > earlier.savedAt;
  return withRule(book, hasLaterPrevious ? later : { ...later, previous: versionOf(earlier) });
}
