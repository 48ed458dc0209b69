// The slips that people make in notation, each with what they probably meant.
import type { Slip } from "../slips.js";

export const JOINING_ADVICE =
  "Write + to add two rolls, or vs to compare them: 2d6 vs 1d12. For the chance that two tests " +
  "both pass, write (d20+5>=15) + (d8>3) = 2; for at least one, end with >= 1.";

/** The problem and the advice for `@{strength}` and the like. */
export const SHEET_VALUE = [
  "Values from a character sheet are not known here.",
  "Put the number in: d20+3.",
] as const;

const SIGNS = new Map([
  ["plus", "+"],
  ["add", "+"],
  ["minus", "-"],
  ["subtract", "-"],
  ["times", "*"],
  ["divided by", "/"],
  ["at least", ">="],
  ["at most", "<="],
  ["over", ">"],
  ["above", ">"],
  ["under", "<"],
  ["below", "<"],
]);

const USUAL_SIDES = [2, 3, 4, 6, 8, 10, 12, 20, 100];

/** The first that fits applies. */
export const SLIPS: readonly Slip[] = [
  {
    pattern: /^\s*¦\s*$/,
    explain: () => ["There is nothing to work out.", "Try some dice, such as 2d6+3."],
  },
  {
    pattern: /(\d*)d(\d+) ?\.?¦\.{1,3} ?(\d*)d(\d+)/i,
    explain: () => [
      "A range goes between two numbers.",
      "Write (2..5)d6 for a range of dice, or d(4,6,8) for several sizes.",
    ],
    mend: (few, small, many, large) => {
      if (small === large) return [`(${few || 1}..${many || 1})d${small}`];
      const sizes = USUAL_SIDES.filter((sides) => sides >= Number(small) && sides <= Number(large));
      return few === many ? [`${few}d(${sizes.join(",")})`] : [];
    },
  },
  {
    pattern: /\.?¦\.\.|\.¦\./,
    explain: () => [
      "A range needs a number at each end, in a place where one number can stand.",
      "Write d20+7 >= 12..20 for an answer to each target, or {2d6}c[5..9] for a total in a range.",
    ],
  },
  {
    pattern: /([*/]) ?(\d{0,9})¦\.(\d{1,6})|¦\.\d/,
    explain: () => [
      "Dice notation has only whole numbers.",
      "Multiply first and then divide: 2d6*3/2 for 1.5 times, or 2d6/2 for half.",
    ],
    mend: (sign, whole, decimals) => (sign ? [scaling(sign, whole, decimals)] : []),
  },
  {
    pattern:
      /(?:\bvs\.? )?\b(?:dc|ac|tn|target|difficulty|against|beats?)\s*¦\s*:?\s*(\d+)(?![\ddw])/i,
    explain: (target) => [
      "A target needs a sign.",
      `To test a roll against it, write >= ${target} after the roll, or <= ${target} to roll under.`,
    ],
    mend: (target) => [`>= ${target}`, `<= ${target}`],
  },
  {
    pattern: /(?<=[\d!] ?) ?([ts]) ?¦ ?(\d+)(?![\ddw])/i,
    explain: (letter, target) => [
      `${letter}${target} sets no target here.`,
      `To count the dice that show ${target} or more, write >=${target} after them.`,
    ],
    mend: (_, target) => [` >=${target}`],
  },
  {
    pattern: /(?<=[\d\s)]) ?x\s*¦\s*(\d+)(?![\ddw(])/i,
    explain: (amount) => [
      `"x ${amount}" could mean times or explode.`,
      `Write *${amount} to multiply, or !${amount} to explode on ${amount}.`,
    ],
    mend: (amount) => [`*${amount}`, `!${amount}`],
  },
  {
    pattern: /(?<=[\d\s)])x\s*¦\s*(?=[\d(dw])/i,
    explain: () => [
      "x does not multiply here.",
      "Write * to multiply, as in 2*3d6. To roll more dice, raise their number: 6d6.",
    ],
    mend: () => ["*"],
  },
  {
    pattern: /\b(or|and|against|v)\s*¦\s*(?=\d*[dw]\d)/i,
    explain: (word) => [`"${word}" does not join two rolls.`, JOINING_ADVICE],
    mend: (word) => (word.toLowerCase() === "and" ? ["+ ", "vs "] : ["vs "]),
  },
  {
    pattern: /\b(plus|minus|times|add|subtract|divided by)\s*¦/i,
    explain: (word) => [
      `"${word}" is not notation.`,
      "Write arithmetic with the signs + - * and /, as in 2d6+3.",
    ],
    mend: signFor,
  },
  {
    pattern: / ?\b(re-?roll\w*)\s*¦(?: ?(\d+)s?\b)?/i,
    explain: (word) => [
      `"${word}" is not notation.`,
      "Write r1 to reroll every 1, or ro1 to reroll it only once: 4d6r1.",
    ],
    mend: (_, face) => (face ? [`ro${face}`, `rr${face}`] : []),
  },
  {
    pattern: / ?\bexplod\w+(?: on)?\s*¦(?: ?(\d+)s?\b)?|¦(?:output )?\[?explod/i,
    explain: () => [
      "An explosion has a sign of its own.",
      "Write ! to explode on the highest face, or !>=5 to explode on 5 and up: 3d6!.",
    ],
    mend: (face) => (face ? [`!>=${face}`] : []),
  },
  {
    pattern: / ?- ?(\d?)¦([hl])(?:owest|ighest)?\b/i,
    explain: () => [
      "A die is not dropped with a minus.",
      "After the dice, write dl to drop the lowest or dh to drop the highest: 4d6dl1.",
    ],
    mend: (count, end) => [`d${end.toLowerCase()}${count || 1}`],
  },
  {
    pattern:
      /\b(?:keep|drop|best|highest|top|worst|lowest)\s*¦|¦(?:output )?\[?(?:keep|drop|best|highest|top|worst|lowest|middle)\b|¦output [\d{}.,]+@|\d¦@\d*d\d/i,
    explain: () => [
      "It is not clear which dice to keep.",
      "After the dice, write kh or kl to keep the highest or lowest, and dh or dl to drop them: " +
        "4d6kh3, 4d6dl1. To leave out 1s, write 4d6f[>1].",
    ],
  },
  {
    pattern: /\b(at least|at most|over|under|above|below|than)\s*¦(?=\s*\d)/i,
    explain: (words) => [
      `"${words}" is not notation.`,
      "Write a test with >=, <=, > or <, as in d20+5 >= 15.",
    ],
    mend: signFor,
  },
  {
    pattern: /(?:^(.+) )?\b(?:vs\.?|versus)\s+¦(?=(?:with )?(?:adv|dis))/i,
    explain: () => [
      "There is no roll after vs.",
      "Write the whole roll on both sides: d20+5 vs d20+5 adv.",
    ],
    mend: (roll) => (roll ? [`${roll} vs ${roll} `] : []),
  },
  {
    pattern: /¦(?:output )?\[count\b/i,
    explain: () => [
      "Counting is written another way here.",
      "To count dice, write a condition after them: 4d6c[5|6].",
    ],
  },
  {
    pattern: /(?:(?<=\s)¦|[>=]=? ?)(\d+)\+(?:¦?$|\s*¦?(?=[a-z]{2}))/i,
    explain: (target) => [
      `${target}+ is not notation.`,
      `For ${target} or more, write >= ${target} after the dice.`,
    ],
    mend: (target) => [`>= ${target} `],
  },
  {
    pattern: /^¦([/!.][a-z]+) (?:\d+ (?=\d*d\d))?/i,
    explain: (command) => [
      `${command} is another bot's command.`,
      `Leave out ${command}, and send only the roll: 4d6kh3.`,
    ],
    mend: () => [""],
  },
  {
    pattern: /^¦\[(\d*d\d[^[\]]*)\]?/i,
    explain: () => [
      "Square brackets hold a label or a list of numbers.",
      "Leave out the square brackets. Round ones group a roll: (2d6+3)*2.",
    ],
    mend: (roll) => [`(${roll})`],
  },
  {
    pattern: /¦[@?]\{|¦@[a-z]/i,
    explain: () => SHEET_VALUE,
  },
  {
    pattern: /[-+*/]\s*¦([a-z]{3,})\b(?!\()/i,
    explain: (name) => [`"${name}" has no value here.`, "Put its number in, as in d20+3."],
  },
  {
    pattern: /(?<=[<>=] ?)(\d+)%¦$/,
    explain: (target) => [
      "A target is a plain number.",
      `Leave out the % sign: d100 <= ${target}.`,
    ],
    mend: (target) => [target],
  },
  {
    pattern: /\d\s*%\s*¦\s*$/,
    explain: () => [
      "% gives a remainder, and needs a number after it.",
      "Write d% or d100 for percentile dice. For 50% more, write (2d6)*3/2.",
    ],
  },
  {
    pattern: /(?<![a-z])¦[dw](?![a-z])/i,
    explain: () => ["A die needs its sides after the d.", "Write d6, d%, dF or d{1,1,2,3}."],
    mend: () => ["d6"],
  },
  {
    pattern: /(?<=[\d)]|\b)(c|f|t|i|s\^?)(?:¦|\[[^\]]*\]¦\s*\{)(?:\[([^\][]*)$)?/i,
    explain: () => [
      "This condition is incomplete.",
      "Write it in square brackets, like c[>=5], c[2..4] or i[20]{4d6}{2d6}.",
    ],
    mend: (letter, open) => (open ? [`${letter}[${open}]`] : []),
  },
  {
    pattern: /(?<=[\w)\]}]\s+)¦(\d*[dw]\d+|\d+)/i,
    explain: (operand) => [
      `Something is missing before ${operand}.`,
      "Write + to add it, vs to compare with it, or >= to test against it. A remark can go after a #.",
    ],
    mend: (operand) => [`+ ${operand}`, `${/\D/.test(operand) ? "vs" : ">="} ${operand}`],
  },
  {
    pattern: /^¦(\p{L}{2,}[\p{L} ]*) (?=\d*d\d)/u,
    explain: () => [
      "Notation starts with the dice, and has its numbers in digits.",
      "A name goes after the dice or before a colon: Axe: 1d12.",
    ],
  },
  {
    pattern: /(?<=[\d)])¦(?=\()|(?<=\))¦(?=\d)/,
    explain: () => ["A sign is missing here.", "Write * to multiply, as in 2*(1d6+1)."],
    mend: () => ["*"],
  },
];

function signFor(words: string): string[] {
  const sign = SIGNS.get(words.toLowerCase());
  return sign ? [`${sign} `] : [];
}

/** Multiplying or dividing by a decimal number, in whole numbers: `*3/2` for times 1.5. */
export function scaling(sign: string, whole: string, decimals: string): string {
  let [above, below] = [Number(whole + decimals), 10 ** decimals.length];
  for (const factor of [2, 5]) {
    while (above % factor === 0 && below % factor === 0)
      [above, below] = [above / factor, below / factor];
  }
  if (sign === "/") [above, below] = [below, above];
  return (above === 1 ? "" : `*${above}`) + (below === 1 ? "" : `/${below}`);
}
