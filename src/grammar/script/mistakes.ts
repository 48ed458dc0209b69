import type { DiceError } from "../../common/errors.js";
import { errorAt, type Source } from "../input/source.js";

/** Where the parser stopped, with the rest of that logical line on either side. */
interface Stop {
  readonly before: string;
  readonly after: string;
  readonly expected: string;
  readonly isOneLine: boolean;
}

/** Enough to recognise a mistake by, and little enough that no pattern can be slow. */
const CONTEXT = 200;
const TOKEN = /^(?:[\p{L}\p{N}_]{1,30}|[=!<>]=|\S)/u;
const END_OF_LINE = "the end of the line";

const COMMENTS = "In a script, a comment starts with #.";

const RESERVED: readonly (readonly [RegExp, string])[] = [
  [/^while\b/, "Scripts have no while. Use for i in range(100): and stop early with break."],
  [/^(?:import|from|load)\b/, "Scripts load nothing: every dice function is already there."],
  [/^is\b/, "Scripts have no is. Compare with == or !=, as in x == None."],
  [
    /^(?:try|except|finally|raise|assert)\b/,
    'Scripts have no exceptions. Check with if, and stop with fail("why").',
  ],
  [/^(?:global|nonlocal)\b/, "A function cannot set a name outside itself. Return the new value."],
  [/^class\b/, "Scripts have no classes. Keep related values in a dict or a tuple."],
  [/^del\b/, "Scripts have no del. Use .pop() to take an item out of a list or a dict."],
  [/^(?:as|async|await|with|yield)\b/, "This word is reserved, and scripts do not use it."],
];

const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/&&$/, "Write the word and in place of &&."],
  [/\|\|$/, "Write the word or in place of ||."],
  [/[=!]==$/, "Compare with == or !=, which have two signs each."],
  [/(?:=>|=<)$/, "Write >= for at least, and <= for at most. A function is lambda x: x + 1."],
  [/\*\/$|\/\*$|^\s*\/$/, COMMENTS],
];

const NAMING_A_DIE = "Words such as d6 are dice, so they cannot be names. Try die6.";

/** A syntax error in plain words, with what to try. `code` is what the parser read. */
export function describeMistake(
  source: Source,
  code: string,
  offset: number,
  expected: string,
): DiceError {
  const lead = code.slice(Math.max(0, offset - CONTEXT), offset);
  const before = lead.slice(lead.lastIndexOf("\n") + 1);
  const [after = ""] = code.slice(offset, offset + CONTEXT).split("\n", 1);
  const stop = { before, after, expected, isOneLine: !source.code.includes("\n") };
  const [token = ""] = TOKEN.exec(after) ?? [];
  const throughSign = [1, 2].map((length) => before + after.slice(0, length));
  const message =
    RESERVED.find(([word]) => word.test(after))?.[1] ??
    SPELLINGS.find(([signs]) => throughSign.some((text) => signs.test(text)))?.[1] ??
    aboutDice(stop) ??
    aboutSigns(stop) ??
    aboutLayout(stop) ??
    `Expected ${expected} here, but ${found(token)}.`;
  // Blanked comments lie between the last token and the end of the line.
  const start = token === "" ? code.slice(0, offset).trimEnd().length : offset;
  return errorAt({ source, start, end: start + token.length }, "syntax", message);
}

function found(token: string): string {
  if (token === "") return "the line ends";
  return token === '"' ? "found a quote" : `found "${token}"`;
}

export function notationAdvice(text: string): string {
  return `That is chat notation. In a script, write notation("${text}").`;
}

function aboutDice({ before, after, expected }: Stop): string | undefined {
  // The second sign of `3 < d6 < 5` starts no modifier.
  if (/^[<>]/.test(after) && /[<>]=? *\w+$/.test(before)) return undefined;
  if (expected === "a name" && /^d(?:\d+|F)\b/i.test(after)) return NAMING_A_DIE;
  const lead = /(?:\b\d*d\d\w*[<>]=?(?=\d))?[\w%]*$/.exec(before)?.[0] ?? "";
  const tail = /^(?:[\w!%]|[<>]=?(?=\d)|=(?=\d)|\{[\w ,-]*\})*/.exec(after)?.[0] ?? "";
  if (tail !== "" && /^\d*d(?:[\d%{]|F)/i.test(lead + tail) && lead !== "") {
    return notationAdvice(lead + tail);
  }
  const [, dice] = /\b(\d*d\d+(?: *[-+] *\d+)?) +$/i.exec(before) ?? [];
  const [modifier] = /^(?:adv|dis|keep|drop)\w*(?: \w+){0,2}/.exec(after) ?? [];
  if (dice && modifier) return notationAdvice(`${dice} ${modifier}`);
  if (/^d(?:\d|\(| )/.test(after) && /[\d)] *$/.test(before)) {
    return "Write dice with no spaces or brackets, as in 3d6, or as dice_pool(count, sides).";
  }
  const hasNamedSides = /\b\d+$/.test(before) && /^d[a-z_]/i.test(after);
  const hasNamedCount = expected === "a comma or )" && /\w +$/.test(before) && /^d\d/.test(after);
  if (hasNamedSides || hasNamedCount || /^@ *\d*d[\d(]/.test(after)) {
    return "For a number of dice or faces that can vary, write dice_pool(count, sides).";
  }
  if (/\b\d+\.?$/.test(before) && /^\.?[a-z_]\w+\(/.test(after)) {
    return "A method needs its whole roll in brackets: (d20 + 5).p_ge(15).";
  }
  const opensWithSign = /[(,] *$/.test(before) && /^[<>]/.test(after);
  if (opensWithSign || (/[(,] *\d+\+$/.test(before) && after.startsWith(")"))) {
    return "Write faces as a range: 8.. for 8 or more, and ..2 for 2 or less.";
  }
  return /^vs\b/.test(after) ? "In a script, compare two rolls with versus(a, b)." : undefined;
}

function aboutSigns({ before, after, expected }: Stop): string | undefined {
  if (/^=(?!=)/.test(after) && expected !== "a value") {
    const isChain = expected === END_OF_LINE && /^\s*\w+ *= *\w+ *$/.test(before);
    return isChain
      ? "Set one name at a time. To compare, write ==."
      : "To compare, write ==. One = sets a name.";
  }
  if (/^(?:[<>]|[=!]=)/.test(after) && /[<>]|[=!]=/.test(before) && expected !== "a value") {
    return (
      "Comparisons do not chain. Join two with the word and, as in 1 < x and x < 5. " +
      "For the chance that a roll is in a range, write roll in 7..9."
    );
  }
  if (/^!(?!=)/.test(after) && expected === "a value") return "Write the word not in place of !.";
  if (after.startsWith("?")) return "To choose between two values, write a if condition else b.";
  if (/(?:\+\+|--) *$/.test(before)) return "To add or take away one, write x += 1 or x -= 1.";
  if (/\b0$/.test(before) && /^\d/.test(after)) {
    return "Leave out the 0 at the start of this number.";
  }
  if (expected === "a value" && /\d *% *$/.test(before)) {
    return "Write a percentage as a decimal: 0.5 for 50%.";
  }
  if (expected === "a colon and a value") {
    return "A dict is written {key: value}. For a list, use [ and ].";
  }
  if (expected === "a closing quote") return "To show a brace in an f-string, write it twice: }}.";
  if (expected === "a comma or )" && /^for\b/.test(after)) {
    return "Put square brackets around this: [x for x in items].";
  }
  return undefined;
}

function aboutLayout({ before, after, expected, isOneLine }: Stop): string | undefined {
  if (expected === "a colon") {
    if (/^if\b/.test(after) && /^\s*else\b/.test(before)) return "Write elif in place of else if.";
    return "A colon is missing here. Lines that start with def, if, elif, else or for end in one.";
  }
  if (/^\s*(?:print|output) +$/.test(before)) return `Put brackets around it: ${before.trim()}(…).`;
  if (/^\s*(?:let|var|const) +$/.test(before)) {
    return `Leave out ${before.trim()}: write name = value.`;
  }
  if (/^\s*(?:function|func|fn) +$/.test(before)) return "A function starts with def name(…):";
  const startsWithDot = before.trim() === "" && /^\.[a-z_]/i.test(after);
  const endsInSign = after.trim() === "" && /(?:[-+*/]|\band|\bor) *$/.test(before);
  if (expected === "a value" && !isOneLine && (startsWithDot || endsInSign)) {
    return "To carry a value on over several lines, put round brackets around all of it.";
  }
  if (/ \/\/ *\w+ +$/.test(before)) return COMMENTS;

  const startsStatement = /^(?:\w+ *(?:[-+]?=|\(|\.\w)|(?:def|for|if|elif|else|return)\b)/.test(
    after,
  );
  const isInHalfIf = expected.startsWith("else") && after.startsWith(":");
  const isPastStatement =
    expected === END_OF_LINE || (expected === "a value" && /[:;] *$/.test(before));
  if (!isInHalfIf && !(startsStatement && isPastStatement)) return undefined;
  if (!isOneLine) return "A new statement seems to start here. Put it on a line of its own.";
  return (
    "Several lines seem to have run together, as they do in a slash command. Put ; between " +
    "simple statements, or send /dice with no text to open an editor that keeps the lines."
  );
}

export function describeBadTarget(kind: string): string {
  if (kind === "dice") return NAMING_A_DIE;
  return "Only a name, or an item of a list or a dict, can be given a value. To compare, write ==.";
}
