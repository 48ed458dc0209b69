// Dice that are written as in chat, where a script needs them written another way.
import { expecting, type ScriptSlip } from "./slip.js";

export const NAMING_A_DIE = [
  "Words such as d6 are dice, so they cannot be names.",
  "Try die6.",
] as const;

export function notationAdvice(text: string): string {
  return explainNotation(text).join(" ");
}

function explainNotation(text: string): [string, string] {
  return ["That is chat notation.", `In a script, write notation("${text}").`];
}

const asNotation = (text: string): string[] => [`notation("${text}")`];

const VARYING = [
  "Dice that are written with a d have fixed numbers.",
  "For a number of dice or faces that can vary, write dice_pool(count, sides).",
] as const;

const MODIFIER = String.raw`(?:[\w!%]|[<>]=?(?=\d)|=(?=\d)|\{[\w ,-]*\})`;
/** The second sign of `3 < d6 < 5` starts no modifier. */
const NOT_CHAINED = String.raw`(?!(?<=[<>]=? *\w+¦)[<>])`;

export const DICE_SLIPS: readonly ScriptSlip[] = [
  { when: expecting("a name"), pattern: /¦d(?:\d+|F)\b/i, explain: () => NAMING_A_DIE },
  {
    pattern: new RegExp(
      String.raw`(?<![\w%])(?=\d*¦?d¦?[\d%{F])((?:\w+[<>]=?(?=\d))?[\w%]+¦${NOT_CHAINED}${MODIFIER}+)`,
      "i",
    ),
    explain: explainNotation,
    mend: asNotation,
  },
  {
    pattern: /\b(\d*d\d+(?: *[-+] *\d+)? +¦(?:adv|dis|keep|drop)\w*(?: \w+){0,2})/i,
    explain: explainNotation,
    mend: asNotation,
  },
  {
    pattern: /(?:(?<![\w)])(\d+|\([^()]*\))|[\d)]) *¦d(?: *(\d+|\([^()]*\))|[( ])/,
    explain: () => [
      "A script does not read these as dice.",
      "Write dice with no spaces or brackets, as in 3d6, or as dice_pool(count, sides).",
    ],
    mend: asPool,
  },
  { pattern: /\b(\d+)¦d([a-z_]\w*)/i, explain: () => VARYING, mend: asPool },
  {
    when: expecting("a comma or )"),
    pattern: /(\w+) +¦d(\d+)/,
    explain: () => VARYING,
    mend: asPool,
  },
  { pattern: /(\w*) *¦@ *(\d*)d(\d+|\()/, explain: () => VARYING },
  {
    pattern: /(?:\b(\d*d\d+ *[-+] *\d+)|\b\d+)\.?¦\.?(?=[a-z_]\w+\()/,
    explain: () => [
      "This method follows a plain number.",
      "A method needs its whole roll in brackets: (d20 + 5).p_ge(15).",
    ],
    mend: (roll) => (roll ? [`(${roll}).`] : []),
  },
  {
    pattern: /(?<=[(,] *)(?:¦([<>]=?) *(\d*)|(\d+)\+¦(?=\)))/,
    explain: () => [
      "This is a comparison with nothing to compare.",
      "Write faces as a range: 8.. for 8 or more, and ..2 for 2 or less.",
    ],
    mend: (sign, bound, least) => {
      if (least || !bound) return least ? [`${least}..`] : [];
      const step = sign.endsWith("=") ? 0 : 1;
      return [sign.startsWith(">") ? `${Number(bound) + step}..` : `..${Number(bound) - step}`];
    },
  },
  {
    pattern: /(?<=[(,=] *|^\s*)([\w+-]+) +¦vs +([\w+-]+)(?= *(?:[),]|$))|¦vs\b/,
    explain: () => ["vs is chat notation.", "In a script, compare two rolls with versus(a, b)."],
    mend: (first, second) => (first ? [`versus(${first}, ${second})`] : []),
  },
];

function asPool(count: string, sides: string): string[] {
  const bare = (amount: string): string => amount.replace(/^\((.*)\)$/, "$1");
  return count && sides ? [`dice_pool(${bare(count)}, ${bare(sides)})`] : [];
}
