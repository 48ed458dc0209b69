/** A quoted string in some text. */
export interface Quoted {
  /** The plain quote, or three of them, that its delimiters stand for. */
  readonly delimiter: string;
  /** Just past the closing delimiter. */
  readonly end: number;
}

const FAMILIES = [
  { straight: '"', curly: "“”„‟＂" },
  { straight: "'", curly: "‘’‚‛＇" },
];

/** The only words that a string may touch: its prefixes, and keywords. */
const WORD_BEFORE_STRING = /(?:^|\W)(?:[rbf]|r[bf]|[bf]r|and|or|not|in|if|elif|else|return)$/i;
const LONGEST_SUCH_WORD = "return".length;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

export function isLineBreak(character: string): boolean {
  return character === "\n" || character === "\r";
}

/**
 * The string that opens at `start` and closes before `limit`, if there is one. An apostrophe, or a
 * quote that never closes, opens none. Callers step over a backslash with the character after it:
 * then a search fails only for the last quote of its kind on a line, which keeps scanning linear.
 */
export function quotedAt(text: string, start: number, limit = text.length): Quoted | undefined {
  const opener = text.charAt(start);
  const family = FAMILIES.find((each) => opener === each.straight || each.curly.includes(opener));
  if (!family || (family.straight === "'" && isApostrophe(text, start))) return undefined;

  const { straight, curly } = family;
  const [own, other] = opener === straight ? [straight, curly] : [curly, straight];
  const width = isRunOf(own, 3, text, start) ? 3 : 1;
  const end =
    closingOf(own, width, text, start + width, limit) ??
    closingOf(other, width, text, start + width, limit);
  return end === undefined ? undefined : { delimiter: straight.repeat(width), end };
}

function isApostrophe(text: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - LONGEST_SUCH_WORD - 1), at);
  return LETTER_OR_DIGIT.test(text.charAt(at - 1)) && !WORD_BEFORE_STRING.test(before);
}

function closingOf(
  quotes: string,
  width: number,
  text: string,
  from: number,
  limit: number,
): number | undefined {
  for (let at = from; at + width <= limit; at++) {
    const character = text.charAt(at);
    if (character === "\\") at += text.startsWith("\r\n", at + 1) ? 2 : 1;
    else if (width === 1 && isLineBreak(character)) return undefined;
    else if (isRunOf(quotes, width, text, at) && !isCurlInWord(text, at)) return at + width;
  }
  return undefined;
}

/** As in ‘Bob’s axe’. */
function isCurlInWord(text: string, at: number): boolean {
  return text[at] === "’" && isApostrophe(text, at) && LETTER_OR_DIGIT.test(text.charAt(at + 1));
}

function isRunOf(quotes: string, length: number, text: string, start: number): boolean {
  for (let at = start; at < start + length; at++) {
    if (at >= text.length || !quotes.includes(text.charAt(at))) return false;
  }
  return true;
}
