// A word after an operand is a label, unless its writer probably expects it to do something.
import { distance } from "fastest-levenshtein";
import { JOINING_ADVICE, SHEET_ADVICE } from "../../../../grammar/notation/mistakes.js";
import type { Label, Suffix, Term } from "../../../../grammar/notation/tree.js";
import { errorAt, textOf, type Span } from "../../../../grammar/input/source.js";
import { quoted } from "./context.js";
import { isModifier, isSet } from "./links.js";

const ROUNDING_ADVICE = "To round up, write ceil(8d6/2). Division otherwise rounds down.";

/** Words that suggest a mechanic, and how to write it. */
const MECHANICS: readonly (readonly [words: string, advice: string])[] = [
  ["half halve halved halves halving resisted resistant resistance", "To halve, write /2: 8d6/2."],
  ["quarter quartered divide divided", "To divide, write /: 8d6/4."],
  [
    "double doubled dbl twice triple tripled thrice quadruple times multiply multiplied vulnerable vulnerability",
    "To multiply the result, write *2. To roll more dice, raise their number: 4d6.",
  ],
  ["doubles triples pairs matches", "To count the faces that come up twice, write o: 3d6o."],
  [
    "crit crits critical criticals critting",
    "For a critical hit, write the dice that it rolls, such as 4d6+3, or a branch: d20i[20]{4d6}{2d6}.",
  ],
  [
    "best highest higher high top largest biggest keep keeping kept k",
    "To keep the highest dice, write kh and how many: 4d6kh3.",
  ],
  [
    "worst lowest lower low bottom smallest",
    "To keep the lowest dice, write kl and how many: 2d20kl1.",
  ],
  [
    "drop drops dropped dropping discard",
    "To drop the lowest or highest die, write dl1 or dh1: 4d6dl1.",
  ],
  ["elven", "For the best of three dice, write 3d20kh1."],
  ["successes", "To count successes, say what succeeds: 6d10>=7."],
  ["middle", "To keep the middle die, drop both ends: 3d20dh1dl1."],
  [
    "explode explodes exploded exploding expl acing aces open-ended compounding penetrating again",
    "To explode dice, write ! straight after them: 3d6!.",
  ],
  [
    "reroll rerolls rerolled rerolling re-roll re-rolls re-rolling r ro rr gwf",
    "To reroll 1s, write r1, or ro1 to reroll only once: 2d6ro1.",
  ],
  ["plus add adding added minus subtract", "Write arithmetic with + and -: 2d6+3."],
  [
    "advantage adv adva advan advant advantaged vantage",
    "For advantage, write adv after the die: d20 adv.",
  ],
  [
    "disadvantage dis disa disad disadv disadvan disadvantaged",
    "For disadvantage, write dis after the die: d20 dis.",
  ],
  [
    "max maximum maximized maximised maxed min minimum capped",
    "To limit each die, write min or max and a number: 2d6min2. For the total, write max(1, d4-1).",
  ],
  ["unique distinct", "For dice that all differ, write u: 3d6u."],
  ["squared", "To square, write ^2: 2d6^2."],
  ["rounded rounding ceil", ROUNDING_ADVICE],
  ["less more", "Write a test with >= or <=, and arithmetic with + or -: d20+5 >= 15."],
  [
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen " +
      "sixteen seventeen eighteen nineteen twenty thirty forty fifty hundred thousand dozen " +
      "ones twos threes fours fives sixes sevens eights nines tens",
    "Write numbers in digits, with a sign: 2d6+3, or 4d6r1 to reroll 1s.",
  ],
];

const ADVICE = new Map(
  MECHANICS.flatMap(([words, advice]) => words.split(" ").map((word) => [word, advice] as const)),
);

/** Only words that few labels resemble, with the most edits that still suggest them. */
const OFTEN_MISSPELLED = new Map([
  ["advantage", 2],
  ["disadvantage", 3],
  ["exploding", 2],
  ["explode", 1],
  ["reroll", 1],
  ["highest", 1],
  ["lowest", 1],
  ["critical", 1],
  ["double", 1],
  ["halved", 1],
  ["half", 0],
  ["twice", 1],
  ["rerolling", 1],
  ["crit", 0],
  ["best", 0],
  ["worst", 0],
  ["plus", 0],
  ["drop", 0],
  ["adv", 0],
]);

const QUALIFIER = /\b(?:no|not|never|without|super|or|if|unless|don.?t)$/i;

const ORDINARY = new Set(["exploring", "exploiting", "explore", "slowest", "doable"]);

const MISSPELLED_MODIFIERS: readonly (readonly [RegExp, string])[] = [
  [/^(?:h|b|k.?)$/, "To keep the highest dice write kh, and kl for the lowest: 4d6kh3."],
  [/^(?:l|w|p|d[^co])$/, "To keep the lowest dice write kl, or dl to drop them: 4d6dl1."],
  [/^(?:ra|e|a)$/, "To explode dice, write ! after them, or !(1) to explode only once."],
  [/^r.?$/, "Say which faces to reroll: r1, or ro<3 to reroll only once."],
  [/^(?:c|f)$/, "Successes and failures are written 6d10>=7f1, or with a condition: c[2..4]."],
  [/^(?:i|t)$/, "A condition goes in square brackets: d20i[20]{4d6}{2d6}, or 4d6t[1:0]."],
];

function adviceFor(word: string): string | undefined {
  if (ADVICE.has(word) || ORDINARY.has(word)) return ADVICE.get(word);
  for (const [known, edits] of OFTEN_MISSPELLED) {
    if (Math.abs(known.length - word.length) > edits) continue;
    const isShuffled = word[0] === known[0] && sortedLetters(word) === sortedLetters(known);
    if (isShuffled || distance(word, known) <= edits) return ADVICE.get(known);
  }
  return undefined;
}

function sortedLetters(word: string): string {
  return word.split("").sort().join("");
}

/** The term's labels. Words in a row make one label. */
export function labelsOf({ primary, suffixes }: Term): string[] {
  const labels: string[] = [];
  let continues = false;
  for (const suffix of suffixes) {
    if (suffix.kind === "unknown") refuseModifier(suffix.span);
    if (looksLikeDie(suffix) && (continues || !isSet(primary)))
      throw errorAt(suffix.span, "syntax", JOINING_ADVICE);
    const isWord = suffix.kind === "label" && suffix.bare;
    if (isWord) checkWords(suffix);
    if (isWord && continues) labels.push(`${labels.pop()} ${suffix.text}`);
    else if (suffix.kind === "label" && suffix.text !== "") labels.push(suffix.text);
    continues = isWord;
  }
  return labels;
}

/** In `8d6 and d4` the last word is a die, though straight after dice it would drop four. */
function looksLikeDie({ kind, span }: Suffix): boolean {
  return kind === "select" && /^d\d/i.test(textOf(span));
}

/** "No advantage" is not advantage with a label. */
export function refuseQualified({ suffixes }: Term): void {
  suffixes.forEach((suffix, index) => {
    const word = suffixes[index - 1];
    const isQualified = word?.kind === "label" && word.bare && QUALIFIER.test(word.text);
    if (!isQualified || !isModifier(suffix) || looksLikeDie(suffix)) return;
    throw errorAt(
      suffix.span,
      "syntax",
      `The word before "${quoted(suffix.span)}" would not change it. Leave out what does not ` +
        "apply, or write the dice in full: 3d20kh1.",
    );
  });
}

function checkWords({ text, span }: Label): void {
  if (/\bround up\b/i.test(span.source.code.slice(span.start, span.end + 4)))
    throw errorAt(span, "syntax", ROUNDING_ADVICE);
  for (const word of text.toLowerCase().match(/[^\s!]+/g) ?? []) {
    if (/\d/.test(word)) refuseModifier(span, word);
    // In "half-damage" the first part is the mechanic, but "two-handed" holds no number.
    const parts = word.split("-").map(adviceFor);
    const advice = adviceFor(word) ?? parts.find((each) => each && each !== ADVICE.get("two"));
    if (advice) {
      const message = `"${word}" is not notation. ${advice} If it is only a name, write [${word}].`;
      throw errorAt(span, "syntax", message);
    }
  }
  const next = span.source.code.slice(span.end, span.end + 2);
  if (/^=(?!=)/.test(next)) {
    throw errorAt(
      span,
      "syntax",
      `${quoted(span)} is not a setting. The settings are depth=20 and rounding=ceil; a test is written d20+5 >= 15.`,
    );
  }
  if (/^(?:vs|versus|or)$/i.test(text) && !/^ \p{L}/u.test(next)) {
    throw errorAt(
      span,
      "syntax",
      `Something is missing after "${text}". To compare rolls, write 2d6 vs 1d12.`,
    );
  }
}

function refuseModifier(span: Span, word = textOf(span).toLowerCase()): never {
  const isSheetValue = span.source.code[span.start - 1] === "@";
  throw errorAt(span, "syntax", isSheetValue ? SHEET_ADVICE : modifierAdvice(word.slice(0, 40)));
}

function modifierAdvice(word: string): string {
  const [, letters = "", number = ""] = /^(\D*)(\d*)/.exec(word) ?? [];
  if (letters === "+") return `Take ${word} out of the brackets to add it: d20${word}.`;
  if (/^x\d+(?![\ddw])/.test(word)) {
    return `x${number} could mean times or explode. Write *${number} to multiply, or !${number} to explode on ${number}.`;
  }
  if (/^x(?:\d*[dw]\d|$)/.test(word))
    return "Write * to multiply, as in 2*3d6. To roll more dice, raise their number.";
  if (/^(?:dc|ac|tn)$/.test(letters) && number)
    return `To test against a target, write >= ${number}.`;
  if (/^[дк]\d/.test(word)) return "Write dice with a d, as in 2d6.";
  if (word === "d") return "A die needs its sides after the d: d6, d%, dF or d{1,1,2,3}.";
  const advice =
    MISSPELLED_MODIFIERS.find(([pattern]) => pattern.test(letters))?.[1] ?? adviceFor(letters);
  return `"${word}" is not a modifier. ${advice ?? `If it is only a name, write [${word}].`}`;
}
