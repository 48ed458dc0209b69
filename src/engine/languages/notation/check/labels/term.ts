// The labels of one term: which are plain names, which change nothing, and which are refused.
import {
  errorAt,
  replaced,
  spanOver,
  textOf,
  type Span,
} from "../../../../../grammar/input/source.js";
import { JOINING_ADVICE } from "../../../../../grammar/notation/slips.js";
import type { Label, Suffix, Term } from "../../../../../grammar/notation/tree.js";
import {
  isAmong,
  isWeighty,
  ruleOf,
  unappliedRuleOf,
  wordsOf,
  type Token,
} from "../../../../../grammar/words/tokens.js";
import { quoted } from "../../quoting.js";
import { type CheckContext } from "../context.js";
import { isModifier, isSet } from "../links.js";
import { checkSpelling, refuseModifier } from "./spelling.js";

const WORD_KINDS = new Set<Suffix["kind"]>(["label", "unknown", "advantage"]);
/** These have a part in sentences, but after dice they name a weapon or a kind of roll. */
const NAMES_TOO = new Set(["normal", "heads", "tails", "fudge", "reach", "natural", "tries"]);
/** In `3d6+1 per die` the label would change the sum. */
const PER_DIE = /\b(?:per|each|every) dic?e\b/i;
/** These words have a part in questions, and name no kind of roll. */
const NO_NAMES = new Set(["each", "lose", "gone", "again", "if"]);
const CLAUSE_NAMES = new Set(["ac", "dc", "hp", "attacks"]);
const QUALIFIER = /\b(?:super|or|if|given)$/i;
/** In `2d6 odds of a 7` the "a" is an article, and does not explode the dice. */
const ARTICLE = /^a +\d/i;
/** In `4dF chance of +4` what follows the label is asked about, and is not added. */
const ASKS_ABOUT_NEXT = /\b(?:chances?|odds|probability) of$/i;

/** Whether anything after the operand is a word, or might be taken for one. */
export function hasWords({ suffixes }: Term): boolean {
  return suffixes.some((suffix) => WORD_KINDS.has(suffix.kind) || looksLikeDie(suffix));
}

/** The term's labels. Those that change nothing are noted, so that titles leave them out. */
export function checkLabelsOf(term: Term, context: CheckContext): string[] {
  if (!hasWords(term)) return [];
  refuseMisspelt(term);
  const runs = runsOf(term);
  for (const run of runs) checkWords(run, term);
  const words = term.suffixes.filter(isWord);
  if (words.some(({ text }) => isIdleLabel(text)))
    for (const { span } of words) context.idleLabels.push(span);
  return runs.map(textOfRun).filter((text) => text !== "");
}

/** The term's bare labels that may be meant to do something. One that surely is, is refused. */
export function idleWordsOf(term: Term): string[] {
  refuseMisspelt(term);
  return runsOf(term)
    .filter((run) => !checkWords(run, term).every(isPlainName))
    .map(textOfRun);
}

/** "Super advantage" is not advantage with a label. */
export function refuseQualified({ suffixes }: Term): void {
  suffixes.forEach((suffix, index) => {
    const word = suffixes[index - 1];
    const isQualified = word?.kind === "label" && word.bare && QUALIFIER.test(word.text);
    if (!isQualified || !isModifier(suffix) || looksLikeDie(suffix)) return;
    throw errorAt(
      suffix.span,
      "syntax",
      `The word before "${quoted(suffix.span)}" would not change it.`,
      {
        advice: "Leave out what does not apply, or write the dice in full: 3d20kh1.",
      },
    );
  });
}

/** Whether a bare label is anything but a damage type, a skill or the like. */
function isIdleLabel(text: string): boolean {
  return wordsOf(text).some((token) => !isAmong(token, "filler", "link", "topic"));
}

/** Words in a row make one label. */
function runsOf({ suffixes }: Term): Label[][] {
  const runs: Label[][] = [];
  suffixes.forEach((suffix, index) => {
    if (suffix.kind !== "label") return;
    if (suffix.bare && isWord(suffixes[index - 1])) runs.at(-1)!.push(suffix);
    else runs.push([suffix]);
  });
  return runs;
}

function textOfRun(run: readonly Label[]): string {
  return run.map(({ text }) => text).join(" ");
}

function isWord(suffix: Suffix | undefined): suffix is Label & { bare: true } {
  return suffix?.kind === "label" && suffix.bare;
}

/** In `8d6 and d4` the last word is a die, though straight after dice it would drop four. */
function looksLikeDie({ kind, span }: Suffix): boolean {
  return kind === "select" && /^d\d/i.test(textOf(span));
}

function twoCharactersBefore({ source, start }: Span): string {
  return source.code.slice(Math.max(0, start - 2), start);
}

function refuseMisspelt({ primary, suffixes, span }: Term): void {
  // In `6d10>=7d1` the number is a target, and the d1 drops a die of the set before it.
  const canDrop = (): boolean => isSet(primary) || /[<>=] ?$/.test(twoCharactersBefore(span));
  suffixes.forEach((suffix, index) => {
    if (suffix.kind === "unknown") refuseModifier(suffix.span);
    if (isWord(suffix)) checkSpelling(suffix);
    if (isWord(suffixes[index - 1]) && ARTICLE.test(textOf(suffix.span))) {
      throw errorAt(suffix.span, "syntax", `${quoted(suffix.span)} would explode the dice.`, {
        advice: "For that, write it straight after them. For a chance, write 2d6 = 7.",
      });
    }
    if (looksLikeDie(suffix) && (isWord(suffixes[index - 1]) || !canDrop())) {
      throw errorAt(suffix.span, "syntax", JOINING_ADVICE);
    }
  });
}

/**
 * The words of a bare label, less those that only name the term's dice.
 * @throws DiceError if one of them is surely meant to do something.
 */
function checkWords(run: readonly Label[], term: Term): Token[] {
  if (!run[0]!.bare) return [];
  const { span } = term;
  const text = textOfRun(run);
  const words = wordsOf(text).filter((word, _, all) => !namesDice(word, all, term));
  const namesRival =
    words[0]?.terminals === "vs" && words.some((word) => isAmong(word, "unknown", "name"));
  const meant = namesRival ? words[0] : words.find((word) => doesSomething(word, words[0]!));
  // In `+7 / 15 AC / 1d8` the slashes part the clauses of a question.
  const followsSlash =
    twoCharactersBefore(span) === "/ " && span.source.code[span.start - 3] !== "/";
  const isClause = followsSlash && words.some(({ terminals }) => CLAUSE_NAMES.has(terminals));
  if (meant || isClause || PER_DIE.test(text) || ASKS_ABOUT_NEXT.test(text))
    refuseWord(meant ?? words[0]!, spanOver(run[0]!.span, run.at(-1)!.span), text);
  return words;
}

function isPlainName(word: Token): boolean {
  return isAmong(word, "filler", "link", "topic", "name") && !NO_NAMES.has(word.terminals);
}

/** As in `+1d4 bless` and `+3d6 sneak attack`. */
function namesDice(word: Token, all: readonly Token[], { primary }: Term): boolean {
  if (primary.kind !== "dice" || primary.faces.kind !== "number") return false;
  if (all[0]!.terminals === "with" || primary.faces.value === 20) return false;
  return ruleOf(word)?.die?.sides === primary.faces.value || !!unappliedRuleOf(word)?.namesDice;
}

/** `d20+5 hex` may be a name, but `d20+5 with hex` expects something of it. */
function doesSomething(word: Token, first: Token): boolean {
  const isLabel = unappliedRuleOf(word)?.isLabel && first.terminals !== "with";
  return isWeighty(word) && !NAMES_TOO.has(word.terminals) && !isLabel;
}

function refuseWord(word: Token, span: Span, label: string): never {
  const { advice = "Ask in words, or leave it out.", instead } = unappliedRuleOf(word) ?? {};
  throw errorAt(span, "syntax", `"${textOf(word.span).slice(0, 40)}" is not notation.`, {
    advice: `${advice} If it is only a name, write [${label.slice(0, 40)}].`,
    mends: [...(instead ? [replaced(span, instead)] : []), replaced(span, `[${label}]`)],
  });
}
