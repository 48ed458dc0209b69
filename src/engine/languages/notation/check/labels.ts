// A word after an operand is a label, unless its writer probably expects it to do something.
// Such a text is refused here, and the registry then offers it to the language of words.
import { listed } from "../../../../common/wording.js";
import { errorAt, replaced, textOf, type Span } from "../../../../grammar/input/source.js";
import { JOINING_ADVICE, SHEET_ADVICE } from "../../../../grammar/notation/slips.js";
import type {
  Expression,
  Label,
  Notation,
  Suffix,
  Term,
} from "../../../../grammar/notation/tree.js";
import { spanOver } from "../../../../grammar/words/names.js";
import { refuseProse } from "../../../../grammar/words/prose.js";
import {
  isAmong,
  isWeighty,
  ruleOf,
  unappliedRuleOf,
  wordsOf,
  type Token,
} from "../../../../grammar/words/tokens.js";
import { quoted } from "./context.js";
import { isModifier, isSet, linksOf } from "./links.js";

/** These have a part in sentences, but after dice they name a weapon or a kind of roll. */
const NAMES_TOO = new Set(["normal", "heads", "tails", "fudge", "reach", "natural", "tries"]);
/** `+7 to hit` is a bonus to a d20, and not the number 7. */
const BARE_BONUS = /^\+\d+(?: *[<>]=? *\d+| [a-z ]+)?$|^-\d+ to /i;
/** In `2d4+2, 3 potions` the number is no rival of the roll. */
const NUMBER_OF_THINGS = /^\d+ +[a-z]+[^s\W]s$/i;
/** In `3d6+1 per die` the label would change the sum. */
const PER_DIE = /\b(?:per|each|every) dic?e\b/i;
/** These words have a part in questions, and name no kind of roll. */
const NO_NAMES = new Set(["each", "lose", "gone", "again", "if"]);
const CLAUSE_NAMES = new Set(["ac", "dc", "hp", "attacks"]);
const QUALIFIER = /\b(?:super|or|if|given)$/i;
/** "Chance of doubles: 2d6" is a question, though any other title is a name. */
const ASKING_TITLE = /^(?:chance|with|without|at_least|at_most|exactly|howmany)\b/;

const MISSPELLED_MODIFIERS: readonly (readonly [RegExp, advice: string, ...mends: string[]])[] = [
  [
    /^(?:h|b|k.?)$/,
    "To keep the highest dice write kh, and kl for the lowest: 4d6kh3.",
    "kh",
    "kl",
  ],
  [
    /^(?:l|w|p|d[^co])$/,
    "To keep the lowest dice write kl, or dl to drop them: 4d6dl1.",
    "kl",
    "dl",
  ],
  [/^(?:ra|e|a)$/, "To explode dice, write ! after them, or !(1) to explode only once.", "!"],
  [/^r.?$/, "Say which faces to reroll: r1, or ro<3 to reroll only once.", "ro"],
  [/^(?:c|f)$/, "Successes and failures are written 6d10>=7f1, or with a condition: c[2..4]."],
  [/^(?:i|t)$/, "A condition goes in square brackets: d20i[20]{4d6}{2d6}, or 4d6t[1:0]."],
];

/**
 * The warnings for labels that change nothing, though their writer may think that they do.
 * @throws DiceError if the text is rather a question in words.
 */
export function checkLabels({ instructions, span }: Notation): string[] {
  refuseProse(span.source);
  const terms = instructions.flatMap(({ expression }) => termsIn(expression));
  const ends = terms.flatMap(({ suffixes }) =>
    suffixes.filter((each) => each.kind === "advantage"),
  );
  const isOfBonus = terms.every(({ primary }) => primary.kind === "number");
  const hasBareBonus =
    terms.length > 1 &&
    instructions.some(({ expression }) => BARE_BONUS.test(textOf(expression.span)));
  if (hasBareBonus || (isOfBonus && ends.length > 0)) {
    throw errorAt(span, "syntax", "A bonus needs its die.", {
      advice: "Write it like this: d20+5 >= 15.",
    });
  }
  const things = instructions.find(({ expression }) =>
    NUMBER_OF_THINGS.test(textOf(expression.span)),
  );
  if (things && terms.some(isDice)) {
    throw errorAt(things.expression.span, "syntax", "This would be compared with the roll.", {
      advice: "To repeat a roll, say how often, as in “2d4+2, 3 times”.",
    });
  }
  const [first, second] = ends;
  if (second && first!.end !== second.end && terms.filter(isDice).length === 1) {
    throw errorAt(second.span, "syntax", "A die cannot have both advantage and disadvantage.", {
      advice: "They cancel, so leave both out.",
    });
  }
  const titles = instructions.flatMap(({ title }) => title ?? []);
  const idle = [
    ...titles.filter((title) => isIdleTitle(title, span) && instructions.length === 1),
    ...terms.flatMap((term) => idleWordsOf(term)),
  ];
  if (idle.length === 0) return [];
  const names = listed(
    [...new Set(idle)].slice(0, 4).map((text) => `“${text.slice(0, 60)}”`),
    "and",
  );
  return [
    `${names} ${idle.length === 1 ? "is only a label, and changes" : "are only labels, and change"} nothing.`,
  ];
}

/** Whether a bare label is anything but a damage type, a skill or the like. */
export function isIdleLabel(text: string): boolean {
  return wordsOf(text).some((token) => !isAmong(token, "filler", "link", "topic"));
}

/** The term's labels. Words in a row make one label. */
export function labelsOf(term: Term): string[] {
  idleWordsOf(term);
  return runsOf(term)
    .map((run) => run.map(({ text }) => text).join(" "))
    .filter((text) => text !== "");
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

function termsIn(expression: Expression): Term[] {
  return linksOf(expression).flatMap(({ term }) => {
    const { primary } = term;
    if (primary.kind === "brackets") return [term, ...termsIn(primary.inner)];
    if (primary.kind === "group") return [term, ...primary.members.flatMap(termsIn)];
    return primary.kind === "call" ? [term, ...primary.operands.flatMap(termsIn)] : [term];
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

function runsOf({ suffixes }: Term): Label[][] {
  const runs: Label[][] = [];
  suffixes.forEach((suffix, index) => {
    if (suffix.kind !== "label") return;
    if (suffix.bare && isWord(suffixes[index - 1])) runs.at(-1)!.push(suffix);
    else runs.push([suffix]);
  });
  return runs;
}

function isWord(suffix: Suffix | undefined): boolean {
  return suffix?.kind === "label" && suffix.bare;
}

/** In `8d6 and d4` the last word is a die, though straight after dice it would drop four. */
function looksLikeDie({ kind, span }: Suffix): boolean {
  return kind === "select" && /^d\d/i.test(textOf(span));
}

/** The term's bare labels that may be meant to do something. One that surely is, is refused. */
function idleWordsOf(term: Term): string[] {
  const { primary, suffixes, span } = term;
  if (suffixes.length === 0) return [];
  const before = span.source.code.slice(Math.max(0, span.start - 2), span.start);
  // In `6d10>=7d1` the number is a target, and the d1 drops a die of the set before it.
  const isTarget = /[<>=] ?$/.test(before);
  suffixes.forEach((suffix, index) => {
    if (suffix.kind === "unknown") refuseModifier(suffix.span);
    if (suffix.kind === "label" && suffix.bare) checkSpelling(suffix);
    if (looksLikeDie(suffix) && (isWord(suffixes[index - 1]) || (!isSet(primary) && !isTarget))) {
      throw errorAt(suffix.span, "syntax", JOINING_ADVICE);
    }
  });
  return runsOf(term)
    .filter(([first]) => first!.bare)
    .flatMap((run) => {
      const text = run.map((label) => label.text).join(" ");

      const words = wordsOf(text).filter((word, _, all) => !namesDice(word, all, term));
      const namesRival =
        words[0]?.terminals === "vs" && words.some((word) => isAmong(word, "unknown", "name"));
      const meant = namesRival ? words[0] : words.find((word) => doesSomething(word, words[0]!));
      // In `+7 / 15 AC / 1d8` the slashes part the clauses of a question.
      const followsSlash = before === "/ " && span.source.code[span.start - 3] !== "/";
      const isClause = followsSlash && words.some(({ terminals }) => CLAUSE_NAMES.has(terminals));
      if (meant || isClause || PER_DIE.test(text))
        refuseWord(meant ?? words[0]!, spanOver(run), text);
      return words.every(isPlainName) ? [] : [text];
    });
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

function checkSpelling({ text, span }: Label): void {
  const word = text
    .toLowerCase()
    .match(/[^\s!]+/g)
    ?.find((each) => /\d|^[hklr]$/.test(each));
  if (word) refuseModifier(span, word);
  const next = span.source.code.slice(span.end, span.end + 2);
  if (/^=(?!=)/.test(next)) {
    throw errorAt(span, "syntax", `${quoted(span)} is not a setting.`, {
      advice: "The settings are depth=20 and rounding=ceil; a test is written d20+5 >= 15.",
    });
  }
  if (/^(?:vs|versus|or)$/i.test(text) && !/^ \p{L}/u.test(next)) {
    throw errorAt(span, "syntax", `Something is missing after "${text}".`, {
      advice: "To compare rolls, write 2d6 vs 1d12.",
    });
  }
}

function refuseModifier(span: Span, word = textOf(span).toLowerCase()): never {
  if (span.source.code[span.start - 1] === "@") throw errorAt(span, "syntax", SHEET_ADVICE);
  const [problem, advice, ...mends] = mistakeIn(word.slice(0, 40));
  const gap = span.source.code[span.start - 1] === " " ? 1 : 0;
  throw errorAt(span, "syntax", problem, {
    advice,
    mends: mends.map((mend) => replaced({ ...span, start: span.start - gap }, mend)),
  });
}

/** Each mend takes the word's place. */
function mistakeIn(word: string): readonly [problem: string, advice: string, ...mends: string[]] {
  const [, letters = "", number = ""] = /^(\D*)(\d*)/.exec(word) ?? [];
  const problem = `"${word}" is not a modifier.`;
  if (letters === "+") return [problem, `Take it out of the brackets to add it: d20${word}.`, word];
  if (/^x\d+(?![\ddw])/.test(word)) {
    const advice = `Write *${number} to multiply, or !${number} to explode on ${number}.`;
    return [`x${number} could mean times or explode.`, advice, `*${number}`, `!${number}`];
  }
  if (/^x(?:\d*[dw]\d|$)/.test(word)) {
    return [problem, "Write * to multiply, as in 2*3d6. To roll more dice, raise their number."];
  }
  if (/^(?:dc|ac|tn)$/.test(letters) && number) {
    return [problem, `To test against a target, write >= ${number}.`, ` >= ${number}`];
  }
  if (/^[дк]\d/.test(word))
    return [problem, "Write dice with a d, as in 2d6.", `d${word.slice(1)}`];
  if (word === "d") {
    return ["A die needs its sides after the d.", "Write d6, d%, dF or d{1,1,2,3}.", "d6"];
  }
  const [, advice = `If it is only a name, write [${word}].`, ...modifiers] =
    MISSPELLED_MODIFIERS.find(([pattern]) => pattern.test(letters)) ?? [];
  return [
    problem,
    advice,
    ...modifiers.map((each) => each + (number || (each === "!" ? "" : "1"))),
  ];
}
