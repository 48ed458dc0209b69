// Looks a text's pieces up in the vocabulary.
import { plainForm } from "../input/characters.js";
import type { SourceText, Span } from "../input/source.js";
import { piecesOf, type Piece } from "./pieces.js";
import { correctionOf } from "./vocabulary/corrections.js";
import { LONGEST_SPELLING, VOCABULARY, type Meaning, type WordClass } from "./vocabulary/index.js";
import { RULES, UNAPPLIED_RULES, type GameRule, type UnappliedRule } from "./vocabulary/rules.js";

export interface Token extends Meaning {
  readonly span: Span;
  /** The known word that it was taken for, if it is misspelt. */
  readonly correction?: string;
}

/** Looking for a near word is slow, and a text with more unknown words is no question anyway. */
const MOST_CORRECTIONS = 12;
/** The label of a code fence, which is no part of the question. */
const FENCE_LABEL = /(?<=```)(?:dice|words)\s/gi;

/** The whole of what was typed, in plain characters. Unlike `clean`, it keeps the prose. */
export function sourceOf(typed: string): SourceText {
  const origins: number[] = [];
  let [code, offset] = ["", 0];
  for (const character of typed.replace(FENCE_LABEL, (label) => " ".repeat(label.length))) {
    const plain = /[‘’ʼ´]/.test(character) ? "'" : plainForm(character).replace("\r", "\n");
    for (let index = 0; index < plain.length; index++) {
      origins.push(offset + Math.min(index, character.length - 1));
    }
    code += plain;
    offset += character.length;
  }
  return { typed, code, origins: [...origins, typed.length] };
}

/** `ownWords` come before the vocabulary: they are the names of a program's values. */
export function tokensOf(source: SourceText, ownWords?: ReadonlyMap<string, Meaning>): Token[] {
  const pieces = piecesOf(source.code);
  const tokens: Token[] = [];
  let unknownWords = 0;
  for (let index = 0; index < pieces.length;) {
    const piece = pieces[index]!;
    const { meaning, length } = longestAt(pieces, index, ownWords);
    const span = { source, start: piece.start, end: pieces[index + length - 1]!.end };
    const mayBeSlip = meaning.wordClass === "unknown" && piece.kind === "word";
    const correction =
      mayBeSlip && unknownWords++ < MOST_CORRECTIONS ? correctionOf(piece.text) : undefined;
    tokens.push({ ...(correction ? VOCABULARY.get(correction)! : meaning), span, correction });
    index += length;
  }
  return tokens;
}

/** The tokens of a text that stands alone, such as a label. */
export function wordsOf(text: string): Token[] {
  return tokensOf(sourceOf(text));
}

function longestAt(
  pieces: readonly Piece[],
  index: number,
  ownWords: ReadonlyMap<string, Meaning> | undefined,
): { meaning: Meaning; length: number } {
  let found = { meaning: meaningOf(pieces[index]!), length: 1 };
  let key = "";
  for (const [place, piece] of pieces.slice(index, index + LONGEST_SPELLING).entries()) {
    if (piece.kind === "name" || piece.kind === "aside") break;
    key += place === 0 ? piece.text : ` ${piece.text}`;
    const meaning = ownWords?.get(key) ?? VOCABULARY.get(inFull(key, pieces[index - 1]));
    if (meaning && !endsInNextPhrase(key, pieces[index + place + 1]))
      found = { meaning, length: place + 1 };
  }
  return found;
}

/** "Up" is filler, but "5 up" is "5 and up". */
function inFull(key: string, before: Piece | undefined): string {
  const followsNumber =
    before && (before.kind === "number" || VOCABULARY.get(before.text)?.wordClass === "number");
  return followsNumber && /^(?:on )?(?:up|ups)$/.test(key) ? "and up" : key;
}

/** As in "twenty six-sided dice", "2d8 and under 12" and "3 up to hit". */
function endsInNextPhrase(key: string, next: Piece | undefined): boolean {
  if (key === "up to") return /^(?:hit|wound|save)$/.test(next?.text ?? "");
  if (next?.text === "sided") return /ty \w+$/.test(key);
  return next?.kind === "number" && /^and (?:under|below|over|above)$/.test(key);
}

function meaningOf({ kind, text }: Piece): Meaning {
  switch (kind) {
    case "dice":
      return { wordClass: "dice", terminals: `@${text}` };
    case "number":
      return { wordClass: "number", terminals: text };
    case "sign":
      return { wordClass: "link", terminals: text };
    case "name":
    case "aside":
      return { wordClass: "filler", terminals: "" };
    case "word":
    case "other":
      return { wordClass: "unknown", terminals: "unknown" };
  }
}

export function isAmong({ wordClass }: Meaning, ...classes: WordClass[]): boolean {
  return classes.includes(wordClass);
}

/** Whether leaving it out could change the answer to a question. */
export function isWeighty(token: Token): boolean {
  return isAmong(token, "dice", "number", "operator", "rule", "unapplied");
}

export function ruleOf({ terminals }: Token): GameRule | undefined {
  const [, index] = /^rule:(\d+)$/.exec(terminals) ?? [];
  return index === undefined ? undefined : RULES[Number(index)];
}

export function unappliedRuleOf({ terminals }: Token): UnappliedRule | undefined {
  const [, index] = /^unapplied:(\d+)$/.exec(terminals) ?? [];
  return index === undefined ? undefined : UNAPPLIED_RULES[Number(index)];
}
