import { quotedAt } from "../input/quotes.js";
import { errorAt, replaced, type SourceText, type Span } from "../input/source.js";

const CLOSERS = new Map([
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
]);

/** Brackets, quotes, comments, backslashes, line breaks and control characters. */
const NOTABLE = /[()[\]{}"'#\\]|[^\t -\uffff]/g;

function nextNotable(code: string, from: number): number {
  NOTABLE.lastIndex = from;
  return NOTABLE.test(code) ? NOTABLE.lastIndex - 1 : code.length;
}

/**
 * The code with spaces in place of its comments, and of line breaks that do not end a statement.
 * Offsets stay as they were. Refuses brackets and quotes that do not pair up.
 */
export function logicalLines(source: SourceText): string {
  const { code } = source;
  let [blanked, copied] = ["", 0];
  const blank = (start: number, end: number): void => {
    blanked += code.slice(copied, start) + " ".repeat(end - start);
    copied = end;
  };
  const open: number[] = [];
  const over = (start: number, end = start + 1): Span => ({ source, start, end });
  const mistake = (at: number, problem: string, advice: string, ...mends: string[]): Error =>
    errorAt(over(at), "syntax", problem, { advice, mends });
  /** The text with a closing sign on the line of the offset, before what `tail` matches. */
  const closedAtLineEnd = (at: number, closer: string, tail = /\s*$/): string => {
    const [rest = ""] = code.slice(at).split("\n", 1);
    const end = at + rest.replace(/#[^"']*$/, "").search(tail);
    return replaced(over(end - 1), code.charAt(end - 1) + closer);
  };

  for (let at = nextNotable(code, 0); at < code.length; at = nextNotable(code, at + 1)) {
    const character = code.charAt(at);
    if (character === "#") {
      const lineEnd = code.indexOf("\n", at);
      blank(at, lineEnd < 0 ? code.length : lineEnd);
      at = copied - 1;
    } else if (character === "\\") {
      if (code[at + 1] === "\n") blank(at, at + 2);
      at++;
    } else if (character === "\n") {
      if (open.length > 0) blank(at, at + 1);
    } else if (character === '"' || character === "'") {
      const quoted = quotedAt(code, at);
      if (!quoted) {
        const closed = closedAtLineEnd(at, character, /(?:,[^"']*|\)*)\s*$/);
        throw mistake(at, "This quote is never closed.", `End the text with ${character}.`, closed);
      }
      at = quoted.end - 1;
    } else if (character < " ") {
      throw mistake(
        at,
        "There is an invisible control character here.",
        "Type this line again.",
        replaced(over(at), ""),
      );
    } else if (CLOSERS.has(character)) {
      open.push(at);
    } else {
      const opener = code.charAt(open.pop() ?? -1);
      if (opener === "") {
        throw mistake(
          at,
          `This ${character} closes nothing.`,
          "Remove it, or open it.",
          replaced(over(at), ""),
        );
      }
      const closer = CLOSERS.get(opener)!;
      if (closer !== character) {
        throw mistake(
          at,
          `The ${opener} is still open.`,
          `Close the ${opener} with ${closer} before this ${character}.`,
          replaced(over(at), closer + character),
          replaced(over(at), closer),
        );
      }
    }
  }
  const unclosed = open.at(-1);
  if (unclosed === undefined) return blanked + code.slice(copied);
  const closers = open.map((at) => CLOSERS.get(code.charAt(at))).reverse();
  const opener = code.charAt(unclosed);
  throw mistake(
    unclosed,
    `This ${opener} is never closed.`,
    `Add ${CLOSERS.get(opener)} where it ends.`,
    closedAtLineEnd(unclosed, closers.join("")),
  );
}
