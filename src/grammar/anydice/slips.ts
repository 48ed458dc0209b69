// What people write in AnyDice that belongs to another roller or another programming language.
import { plainForm } from "../input/characters.js";

export interface Mistake {
  readonly problem: string;
  readonly advice: string;
  readonly start: number;
  readonly end: number;
  /** The whole code, with this kind of mistake put right. */
  readonly mended?: string;
}

interface SlipPattern {
  /** Matched against masked code. It is the slip if the grammar stopped within a match. */
  readonly pattern: RegExp;
  readonly problem: string;
  /** By default, the mend of the match. */
  readonly advice?: string;
  /** Given the match and its groups. */
  readonly mend?: (found: string, ...groups: string[]) => string;
}

export const KEYWORDS = "output named function result if else loop over set".split(" ");
/** A slip lies this near to where the grammar stopped. Looking no further keeps a search short. */
const REACH = 200;
const DIGITS = ["ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE"];

const sameEnd = (letter: string): string => (/^l/i.test(letter) ? "lowest" : "highest");
const otherEnd = (letter: string): string => (/^h/i.test(letter) ? "lowest" : "highest");

/** Where two match, the earlier is the slip. */
const SLIPS: readonly SlipPattern[] = [
  {
    pattern: /[“”„‟＂][^"“”„‟＂\r\n]{0,200}["“”„‟＂]|(?<=named )['‘][^'’\r\n]{0,200}['’]/g,
    problem: "AnyDice reads only straight double quotes.",
    mend: (found) => `"${found.slice(1, -1)}"`,
  },
  {
    pattern: /\bnamed +([^\s"][^"\r\n]{0,200})$/gm,
    problem: "A title needs double quotes.",
    mend: (_, title) => `named "${title.trim()}"`,
  },
  {
    pattern: /(?<![\d.])(\d+)d(\d+) ?(?:k|keep ?)(h|l|highest|lowest|) ?(\d*)(?![a-z])/gi,
    problem: "AnyDice keeps dice with a function.",
    mend: (_, count, sides, letter, kept) =>
      `[${sameEnd(letter)} ${kept || 1} of ${count}d${sides}]`,
  },
  {
    pattern:
      /(?<![\d.])(\d+)d(\d+) ?(?:d(?=[hl])|(?:drop|remove) ?|-(?=l\b))(h|l|highest|lowest|) ?(\d*)(?![a-z])/gi,
    problem: "AnyDice drops dice by keeping the others.",
    mend: (_, count, sides, letter, dropped) =>
      `[${otherEnd(letter)} ${Math.max(0, Number(count) - Number(dropped || 1))} of ${count}d${sides}]`,
  },
  {
    pattern: /(?<!\d)(\d*)d(\d+)!(?![=<>!\da-z])/g,
    problem: "AnyDice explodes dice with a function.",
    mend: (_, count, sides) => `${Number(count) > 1 ? `${count}d` : ""}[explode d${sides}]`,
  },
  { pattern: /d%/g, problem: "AnyDice has no d%.", mend: () => "d100" },
  {
    pattern: /(?<![A-Za-z_\d])(\d*)D(\d+)/g,
    problem: "A capital D is a variable, and dice have a small d.",
    mend: (_, count, sides) => `${count}d${sides}`,
  },
  {
    pattern: /(?<!\[ {0,9})\b(?:(?:highest|lowest|middle) \d+ of|explode) \d*d\d+/g,
    problem: "A function call needs square brackets.",
    mend: (found) => `[${found}]`,
  },
  {
    pattern: /\boutput *:/gi,
    problem: "No colon follows output.",
    advice: "Write it like this: output 3d6.",
    mend: () => "output ",
  },
  {
    pattern:
      /\b(?:Output|OUTPUT|Named|NAMED|Function|Result|If|IF|Else|ELSE|Loop|LOOP|Over|Set)\b/g,
    problem: "AnyDice's own words have no capitals.",
    mend: (found) => found.toLowerCase(),
  },
  { pattern: /\breturn\b:?/g, problem: "AnyDice has no return.", mend: () => "result:" },
  { pattern: /\b(?:elif|elseif)\b/g, problem: "These are two words.", mend: () => "else if" },
  { pattern: /\bas(?= +")/g, problem: "A title follows the word named.", mend: () => "named" },
  {
    pattern: /(?<=(?:^|[{}])[ \t]{0,40})([A-Za-z_]+) *=(?!=)/gm,
    problem: "A variable is set with a colon.",
    mend: (_, name) => `${name}:`,
  },
  {
    pattern: /==|&&|\|\|/g,
    problem: "AnyDice has this sign once.",
    mend: (found) => found.slice(1),
  },
  { pattern: /=>|=</g, problem: "The = comes second.", mend: (found) => `${found.slice(1)}=` },
  {
    pattern: /\b(?:and|or)\b/g,
    problem: "AnyDice writes and as &, and or as |.",
    advice: "Put a whole test on each side: X > 2 & X < 5.",
  },
  {
    pattern: /(?<=[\d)\]] ?)x(?= ?[\d([])/g,
    problem: "AnyDice does not multiply with x.",
    mend: () => "*",
  },
  {
    pattern: /;/g,
    problem: "AnyDice has no semicolons.",
    advice: "Leave it out.",
    mend: () => " ",
  },
  {
    pattern: /(?:\/\/|(?<=^|\s)# )([^\\\r\n]{0,200})$/gm,
    problem: "A comment stands between backslashes.",
    mend: (_, words) => `\\ ${words.trim()} \\`,
  },
  {
    pattern: /(?<![\d.])\d*\.\d+/g,
    problem: "AnyDice has only whole numbers.",
    advice: "Multiply and then divide: X * 3 / 2 for X * 1.5.",
  },
  {
    pattern: /%/g,
    problem: "AnyDice has no remainder operator.",
    advice: "Write A - A / B * B, in a function with :n parameters if A or B is dice.",
  },
  {
    pattern: /, *\}/g,
    problem: "A sequence cannot end with a comma.",
    advice: "Take the comma out.",
    mend: () => "}",
  },
  { pattern: /\\/g, problem: "This comment is never closed.", advice: "End it with a backslash." },
];

/** The known slip, if any, at which the grammar stopped. `bare` is the code, masked. */
export function slipAt(code: string, bare: string, at: number): Mistake | undefined {
  for (const { pattern, problem, advice, mend } of SLIPS) {
    const match = matchAround(bare, pattern, at);
    if (!match) continue;
    const mendOf = ([found, ...groups]: RegExpExecArray): string => mend!(found, ...groups);
    return {
      problem,
      advice: advice ?? `Write ${mendOf(match)} instead.`,
      start: match.index,
      end: match.index + match[0].length,
      ...(mend && { mended: withEachReplaced(code, bare, pattern, mendOf) }),
    };
  }
  return lookalikeAt(code, bare, at) ?? misnamedVariableAt(code, bare, at);
}

function matchAround(bare: string, pattern: RegExp, at: number): RegExpExecArray | undefined {
  const search = new RegExp(pattern);
  search.lastIndex = Math.max(0, at - REACH);
  for (const match of bare.slice(0, at + 2 * REACH).matchAll(search)) {
    if (match.index <= at && at < match.index + match[0].length) return match;
  }
  return undefined;
}

/** Comments and strings stay as they are, and so does a match that takes one in. */
function withEachReplaced(
  code: string,
  bare: string,
  pattern: RegExp,
  replace: (match: RegExpExecArray) => string,
): string {
  let [mended, done] = ["", 0];
  for (const match of bare.matchAll(pattern)) {
    if (!code.startsWith(match[0], match.index)) continue;
    mended += code.slice(done, match.index) + replace(match);
    done = match.index + match[0].length;
  }
  return mended + code.slice(done);
}

function lookalikeAt(code: string, bare: string, at: number): Mistake | undefined {
  const character = bare.charAt(at);
  const plain = plainForm(character);
  if (plain === character) return undefined;
  const point = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  return {
    problem: `AnyDice cannot read this character, U+${point}.`,
    advice:
      plain.trim() === "" ? "Type a plain space in its place." : `Type ${plain.trim()} instead.`,
    start: at,
    end: at + 1,
    mended: withEachReplaced(code, bare, /[^\0-~]/g, ([found]) => plainForm(found)),
  };
}

/** A name that is set somewhere, with small letters or digits in it. */
function misnamedVariableAt(code: string, bare: string, at: number): Mistake | undefined {
  const match = matchAround(bare, /[A-Za-z_]\w*/g, at);
  if (!match) return undefined;
  const [name] = match;
  const isSet = new RegExp(`\\b${name} *:|\\bloop +${name}\\b`, "i").test(bare);
  if (!isSet || KEYWORDS.includes(name) || /^[A-Z_]+$/.test(name)) return undefined;
  const proper = name.toUpperCase().replaceAll(/\d/g, (digit) => `_${DIGITS[Number(digit)]}`);
  // After the d of `3dx`, a name starts without a break.
  const uses = new RegExp(`(?<![A-Za-z_:])(?:|(?<=\\d)d)${name}\\b`, "g");
  return {
    problem: "A variable's name has only capitals and underscores.",
    advice: `Write ${proper} instead.`,
    start: match.index,
    end: match.index + name.length,
    mended: withEachReplaced(code, bare, uses, ([found]) => found.slice(0, -name.length) + proper),
  };
}
