import type { DiceError } from "../../common/errors.js";
import { errorAt, type Source } from "../input/source.js";

interface Mistake {
  /** Matches the text around the place where parsing stopped, which is marked by `¦`. */
  readonly pattern: RegExp;
  readonly message: (...found: string[]) => string;
}

const CONTEXT = 40;

export const JOINING_ADVICE =
  "Write + to add two rolls, or vs to compare them: 2d6 vs 1d12. For the chance that two tests " +
  "both pass, write (d20+5>=15) + (d8>3) = 2; for at least one, end with >= 1.";

export const SHEET_ADVICE =
  "Values from a character sheet are not known here. Put the number in: d20+3.";

/** The first that fits applies. */
const MISTAKES: readonly Mistake[] = [
  {
    pattern: /^\s*¦\s*$/,
    message: () => "There is nothing to work out. Try some dice, such as 2d6+3.",
  },
  {
    pattern: /(\d+)(?:¦\.\.|\.¦\.)(\d+)/,
    message: (low, high) =>
      `A range goes in a condition. For a total in it, write {2d6}c[${low}..${high}].`,
  },
  {
    pattern: /¦\.\d/,
    message: () =>
      "Dice notation has only whole numbers. Multiply first and then divide: " +
      "2d6*3/2 for 1.5 times, or 2d6/2 for half.",
  },
  {
    pattern: /\b(?:dc|ac|tn|target|difficulty|against|beats?)\s*¦\s*:?\s*(\d+)(?![\ddw])/i,
    message: (target) =>
      `To test a roll against a target, write >= ${target} after it, or <= ${target} to roll under.`,
  },
  {
    pattern: /(?:\d|\s|\))x\s*¦\s*([\d(dw]\S{0,15})/i,
    message: (amount) =>
      /^\d+$/.test(amount)
        ? `"x ${amount}" could mean times or explode. Write *${amount} to multiply, or !${amount} to explode on ${amount}.`
        : "Write * to multiply, as in 2*3d6. To roll more dice, raise their number: 6d6.",
  },
  {
    pattern: /\b(?:or|and|against|v)\s*¦\s*\d*[dw]\d/i,
    message: () => JOINING_ADVICE,
  },
  {
    pattern: /\b(?:plus|minus|times|add|subtract|divided by)\s*¦/i,
    message: () => "Write arithmetic with the signs + - * and /, as in 2d6+3.",
  },
  {
    pattern: /\b(?:re-?roll\w*)\s*¦/i,
    message: () => "Write r1 to reroll every 1, or ro1 to reroll it only once: 4d6r1.",
  },
  {
    pattern: /\b(?:explod\w+)(?: on)?\s*¦|¦(?:output )?\[?explod/i,
    message: () => "Write ! to explode on the highest face, or !>=5 to explode on 5 and up: 3d6!.",
  },
  {
    pattern:
      /\b(?:keep|drop|best|highest|top|worst|lowest)\s*¦|¦(?:output )?\[?(?:keep|drop|best|highest|top|worst|lowest|middle)\b|- ?¦[hl]\b|¦output [\d{}.,]+@|\d¦@\d*d\d/i,
    message: () =>
      "After the dice, write kh or kl to keep the highest or lowest, and dh or dl to drop them: " +
      "4d6kh3, 4d6dl1. To leave out 1s, write 4d6f[>1].",
  },
  {
    pattern: /\b(?:at least|at most|over|under|above|below|than)\s*¦\s*\d/i,
    message: () => "Write a test with >=, <=, > or <, as in d20+5 >= 15.",
  },
  {
    pattern: /\b(?:vs\.?|versus)\s+¦(?:with )?(?:adv|dis)/i,
    message: () => "Write the whole roll on both sides: d20+5 vs d20+5 adv.",
  },
  {
    pattern: /¦(?:output )?\[count\b/i,
    message: () => "To count dice, write a condition after them: 4d6c[5|6].",
  },
  {
    pattern: /(?:\s¦|[>=] ?)(\d+)\+(?:¦?$|\s*¦?[a-z]{2})/i,
    message: (target) => `For ${target} or more, write >= ${target} after the dice.`,
  },
  {
    pattern: /^¦([/!.][a-z]+) /i,
    message: (command) => `Leave out ${command}, and send only the roll: 4d6kh3.`,
  },
  {
    pattern: /^¦\[\d*d\d/i,
    message: () => "Leave out the square brackets. Round ones group a roll: (2d6+3)*2.",
  },
  {
    pattern: /¦[@?]\{|¦@[a-z]/i,
    message: () => SHEET_ADVICE,
  },
  {
    pattern: /[-+*/]\s*¦([a-z]{3,})\b(?!\()/i,
    message: (name) => `"${name}" has no value here. Put its number in, as in d20+3.`,
  },
  {
    pattern: /[<>=] ?(\d+)%¦$/,
    message: (target) => `Leave out the % sign: d100 <= ${target}.`,
  },
  {
    pattern: /\d\s*%\s*¦\s*$/,
    message: () => "Write d% or d100 for percentile dice. For 50% more, write (2d6)*3/2.",
  },
  {
    pattern: /(?:^|[^a-z])¦[dw](?![a-z])/i,
    message: () => "A die needs its sides after the d: d6, d%, dF or d{1,1,2,3}.",
  },
  {
    pattern: /(?:[\d)]|\b)(?:c|f|t|i|s\^?)(?:¦|\[[^\]]*\]¦\s*\{)(?:\[)?/i,
    message: () =>
      "This condition is incomplete. Write it in square brackets, like c[>=5], c[2..4] or " +
      "i[20]{4d6}{2d6}.",
  },
  {
    pattern: /[\w)\]}]\s+¦(\d*[dw]\d+|\d+)/i,
    message: (operand) =>
      `Something is missing before ${operand}. Write + to add it, vs to compare with it, ` +
      "or >= to test against it. A remark can go after a #.",
  },
  {
    pattern: /(?:^|\n)¦\p{L}{2,}[\p{L} ]* \d*d\d/u,
    message: () =>
      "Start with the dice, and write numbers in digits. A name goes after the dice or before a " +
      "colon: Axe: 1d12.",
  },
  {
    pattern: /[\d)]¦\(|\)¦\d/,
    message: () => "Write * to multiply, as in 2*(1d6+1).",
  },
];

/** Says in plain words why parsing stopped. `needed` is "operand", "end", "round" or "curly". */
export function describeMistake(source: Source, offset: number, needed: string): DiceError {
  const before = source.code.slice(Math.max(0, offset - CONTEXT), offset);
  const after = source.code.slice(offset, offset + CONTEXT);
  const [token = ""] = /^(?:[\p{L}\p{N}_]+|\S)/u.exec(after) ?? [];
  const span = { source, start: offset, end: offset + token.length };
  for (const { pattern, message } of MISTAKES) {
    const found = pattern.exec(`${before.replaceAll("¦", "|")}¦${after.replaceAll("¦", "|")}`);
    if (found) return errorAt(span, "syntax", message(...found.slice(1)));
  }
  return errorAt(span, "syntax", generalMessage(needed, token));
}

function generalMessage(needed: string, token: string): string {
  if (needed === "operand") {
    if (token === "")
      return "This stops too early. End it with a number or dice, such as 5 or 1d4.";
    return `A number or dice should stand here in place of "${token}", as in 2d6+3.`;
  }
  if (needed !== "end") {
    const place = token === "" ? "at the end" : `before "${token}"`;
    return `A bracket is still open. Close it with ${needed === "round" ? ")" : "}"} ${place}.`;
  }
  if (")]}".includes(token)) return `This ${token} closes no bracket. Take it out.`;
  if (token === "[") return "This [ is never closed. End it with ].";
  return `"${token}" has no meaning here. Take it out, or put a # before it to make it a remark.`;
}
