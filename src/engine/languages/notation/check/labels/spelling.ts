// Letters after dice that are no modifier, and what they were probably meant to be.
import { errorAt, replaced, textOf, type Span } from "../../../../../grammar/input/source.js";
import { SHEET_VALUE } from "../../../../../grammar/notation/slips.js";
import type { Label } from "../../../../../grammar/notation/tree.js";
import { quoted } from "../../quoting.js";

const MISSPELT_MODIFIERS: readonly (readonly [RegExp, advice: string, ...mends: string[]])[] = [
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

/** @throws DiceError if a bare label is a misspelt modifier, setting or comparison. */
export function checkSpelling({ text, span }: Label): void {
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

export function refuseModifier(span: Span, word = textOf(span).toLowerCase()): never {
  if (span.source.code[span.start - 1] === "@") {
    const [problem, advice] = SHEET_VALUE;
    throw errorAt(span, "syntax", problem, { advice });
  }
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
    MISSPELT_MODIFIERS.find(([pattern]) => pattern.test(letters)) ?? [];
  return [
    problem,
    advice,
    ...modifiers.map((each) => each + (number || (each === "!" ? "" : "1"))),
  ];
}
