// Sets aside the words of a text that are no part of its question: a name that opens it, and in
// somebody's talk the clauses that ask nothing.
import { textOf, type Span } from "../input/source.js";
import { isAmong, isWeighty, type Token } from "./tokens.js";

const LONGEST_NAME = 8;
/** A longer opening that holds a number or a rule word is a sentence, and no name. */
const LONGEST_WEIGHTY_NAME = 4;
const NEVER_IN_A_NAME = /^(?:@|signed|tight|(?:ac|dc|hp|with|without|not|no|is|if|chance)\b)/;

/** The tokens of `Bite.` or `Level 5 fighter:`, if the text opens with such a name. */
export function openingName(tokens: readonly Token[]): Token[] {
  const end = tokens.findIndex(({ span }) => /^[:.]$/.test(textOf(span)));
  if (end < 1 || end > LONGEST_NAME || !tokens.slice(end).some(isWeighty)) return [];
  const opening = tokens.slice(0, end);
  if (opening.some(isWeighty)) {
    const isSentence = opening.some(({ terminals }) => NEVER_IN_A_NAME.test(terminals));
    if (isSentence || end > LONGEST_WEIGHTY_NAME) return [];
  }
  // A stat block names its attack with any word at all: "Tail. Melee Weapon Attack:".
  const headsStatBlock =
    /^\W*(?:melee|ranged)\b/i.test(tokens[end]!.span.source.code.slice(tokens[end]!.span.end)) &&
    !opening.some((token) => isAmong(token, "rule"));
  const isStrange = opening.some((token) => isAmong(token, "unknown", "unapplied"));
  return headsStatBlock || isStrange ? opening : [];
}

/** The clauses that have an unknown word, and no number, dice, negation or rule word. */
export function idleClauses(tokens: readonly Token[]): Token[][] {
  const clauses: Token[][] = [[]];
  for (const token of tokens) {
    if (token.terminals === ",") clauses.push([]);
    else clauses.at(-1)!.push(token);
  }
  return clauses.filter(
    (clause) =>
      clause.some((token) => isAmong(token, "unknown")) &&
      !clause.some((token) => isWeighty(token) || /\d/.test(textOf(token.span))),
  );
}

export function spanOver(some: readonly { readonly span: Span }[]): Span {
  return { ...some[0]!.span, end: some.at(-1)!.span.end };
}
