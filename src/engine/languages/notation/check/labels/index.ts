// A word after an operand is a label, unless its writer probably expects it to do something.
// Such a text is refused here, and the registry then offers it to the language of words.
//
// This file judges the whole text, term.ts the labels of one term, and spelling.ts the words that
// are misspelt modifiers.
import type { DiceError } from "../../../../../common/errors.js";
import { listed } from "../../../../../common/wording.js";
import { errorAt, textOf, type Span } from "../../../../../grammar/input/source.js";
import type {
  Expression,
  Instruction,
  Notation,
  Term,
} from "../../../../../grammar/notation/tree.js";
import { refuseProse } from "../../../../../grammar/words/prose.js";
import { isAmong, isWeighty, wordsOf } from "../../../../../grammar/words/tokens.js";
import { linksOf } from "../links.js";
import { hasWords, idleWordsOf } from "./term.js";

/** `+7 to hit` is a bonus to a d20, and not the number 7. */
const BARE_BONUS = /^\+\d+(?: *[<>]=? *\d+| [a-z ]+)?$|^-\d+ to /i;
/** In `2d4+2, 3 potions` the number is no rival of the roll. */
const NUMBER_OF_THINGS = /^\d+ +[a-z]+[^s\W]s$/i;
/** In `2d6+2, 7-9` the numbers are a range of totals, and no subtraction. */
const RANGE_OF_TOTALS = /^\d+-\d+$/;
/** "Chance of doubles: 2d6" is a question, though any other title is a name. */
const ASKING_TITLE = /^(?:chance|with|without|at_least|at_most|exactly|howmany)\b/;

/**
 * The warnings for labels that change nothing, though their writer may think that they do.
 * @throws DiceError if the text is rather a question in words.
 */
export function checkLabels(tree: Notation): string[] {
  const { instructions, span } = tree;
  refuseProse(span.source);
  const terms: Term[] = [];
  for (const { expression } of instructions) gatherTerms(expression, terms);
  refuseLooseNumbers(tree, terms);
  if (instructions.every(({ title }) => title === null) && !terms.some(hasWords)) return [];

  refuseLooseAdvantage(terms, span);
  const titles = instructions.flatMap(({ title }) => title ?? []);
  const idle = [
    ...titles.filter((title) => isIdleTitle(title, span) && instructions.length === 1),
    ...terms.flatMap(idleWordsOf),
  ];
  if (idle.length === 0) return [];
  const names = [...new Set(idle)].slice(0, 4).map((text) => `“${text.slice(0, 60)}”`);
  const verdict =
    idle.length === 1 ? "is only a label, and changes" : "are only labels, and change";
  return [`${listed(names, "and")} ${verdict} nothing.`];
}

/** Adds the terms of an expression, and those within their brackets, to a list. */
function gatherTerms(expression: Expression, terms: Term[]): void {
  for (const { term } of linksOf(expression)) {
    const { primary } = term;
    terms.push(term);
    if (primary.kind === "brackets") gatherTerms(primary.inner, terms);
    else if (primary.kind === "group") for (const each of primary.members) gatherTerms(each, terms);
    else if (primary.kind === "call") for (const each of primary.operands) gatherTerms(each, terms);
  }
}

function refuseLooseNumbers({ instructions, span }: Notation, terms: readonly Term[]): void {
  const find = (pattern: RegExp): Instruction | undefined =>
    instructions.find(({ expression }) => pattern.test(textOf(expression.span)));
  if (terms.length > 1 && find(BARE_BONUS)) throw bonusWithoutDie(span);
  const range = find(RANGE_OF_TOTALS);
  if (
    range &&
    terms.some(isDice) &&
    /, *$/.test(span.source.code.slice(0, range.expression.span.start))
  ) {
    throw errorAt(range.expression.span, "syntax", "This would be compared with the roll.", {
      advice: "For a range of totals, write “between 7 and 9 on 2d6”.",
    });
  }
  const things = find(NUMBER_OF_THINGS);
  if (things && terms.some(isDice)) {
    throw errorAt(things.expression.span, "syntax", "This would be compared with the roll.", {
      advice: "To repeat a roll, say how often, as in “2d4+2, 3 times”.",
    });
  }
}

function refuseLooseAdvantage(terms: readonly Term[], whole: Span): void {
  const [first, second] = terms.flatMap(({ suffixes }) =>
    suffixes.filter((suffix) => suffix.kind === "advantage"),
  );
  if (first && terms.every(({ primary }) => primary.kind === "number"))
    throw bonusWithoutDie(whole);
  if (second && first!.end !== second.end && terms.filter(isDice).length === 1) {
    throw errorAt(second.span, "syntax", "A die cannot have both advantage and disadvantage.", {
      advice: "They cancel, so leave both out.",
    });
  }
}

function bonusWithoutDie(span: Span): DiceError {
  return errorAt(span, "syntax", "A bonus needs its die.", {
    advice: "Write it like this: d20+5 >= 15.",
  });
}

function isDice({ primary }: Term): boolean {
  return primary.kind === "dice";
}

function isIdleTitle(title: string, span: Span): boolean {
  const words = wordsOf(title);
  const said = words.filter(({ terminals }) => terminals !== "" && terminals !== "is");
  if (ASKING_TITLE.test(said[0]?.terminals ?? "") && words.some(isWeighty)) {
    throw errorAt(span, "syntax", `"${title}" is no part of the roll.`, {
      advice: `If it is only a name, write [${title}] after the dice.`,
    });
  }
  return (
    words.some((word) => isAmong(word, "rule")) &&
    !/k[hl]|adv|dis|d4|ro/i.test(textOf(span).slice(title.length))
  );
}
