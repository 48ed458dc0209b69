import { Buffer } from "node:buffer";
import type { Expression, Field } from "./tree.js";
import { errorAt, type Span, textOf } from "../input/source.js";

const SUMS_WHAT_IT_FOLLOWS = /\s*[-+*/),\]><=]/y;
const ESCAPE = /\\(?:[0-7]{1,3}|x\p{AHex}{2}|u\p{AHex}{4}|U\p{AHex}{8}|.)|\{\{|\}\}|[^\0-\x7f]+/gsu;

/** What follows a backslash, and the text that the two stand for. */
export const SIMPLE_ESCAPES: ReadonlyMap<string, string> = new Map([
  ["a", "\x07"],
  ["b", "\b"],
  ["f", "\f"],
  ["n", "\n"],
  ["r", "\r"],
  ["t", "\t"],
  ["v", "\v"],
  ["\\", "\\"],
  ['"', '"'],
  ["'", "'"],
  ["\n", ""],
]);

/** The original playground's rule: it looks across line breaks, but not across comments. */
export function isSummed({ source, end }: Span): boolean {
  SUMS_WHAT_IT_FOLLOWS.lastIndex = end;
  return SUMS_WHAT_IT_FOLLOWS.test(source.code);
}

/** A string, bytes or f-string literal, from its prefix and what lies between its quotes. */
export function string(prefix: string, parts: readonly (Span | Field)[], span: Span): Expression {
  const decoded = parts.map((part) => ("value" in part ? part : unescaped(part, prefix)));
  if (prefix.includes("f")) return { kind: "fstring", span, parts: decoded };
  const value = decoded.find((part) => typeof part === "string") ?? "";
  return { kind: prefix.includes("b") ? "bytes" : "constant", span, value };
}

function unescaped(span: Span, prefix: string): string {
  const encode = (text: string): string => {
    return prefix.includes("b") ? Buffer.from(text).toString("latin1") : text;
  };
  return textOf(span).replaceAll(ESCAPE, (match: string, offset: number) => {
    if (match === "{{" || match === "}}") return prefix.includes("f") ? match.charAt(0) : match;
    if (!match.startsWith("\\")) return encode(match);
    const body = match.slice(1);
    if (prefix.includes("r")) return body === '"' || body === "'" ? body : encode(match);
    if (!/^[0-7xuU]/.test(body)) return SIMPLE_ESCAPES.get(body) ?? encode(match);

    const code = Number.parseInt(body.replace(/^[xuU]/, ""), /^\d/.test(body) ? 8 : 16);
    const isSurrogate = code >= 0xd800 && code <= 0xdfff;
    if (/^u/i.test(body) && code <= 0x10ffff && !isSurrogate) {
      return encode(String.fromCodePoint(code));
    }
    if (code < 256) return String.fromCharCode(code);
    const start = span.start + offset;
    throw errorAt(
      { ...span, start, end: start + match.length },
      "syntax",
      `${match} names no character.`,
      { advice: "For a backslash, write two: \\\\." },
    );
  });
}
