// Says why the grammar stopped, and what to write instead.
import type { DiceError } from "../../common/errors.js";
import { errorAt, type SourceText, VerbatimSource } from "../input/source.js";
import { masked } from "./clean.js";
import { KEYWORDS, slipAt, type Mistake } from "./slips.js";

/** What the grammar needed next. */
export type Expected =
  | "statement"
  | "value"
  | "closer"
  | "block"
  | "end of block"
  | "end"
  | "colon"
  | "type"
  | "text"
  | "variable"
  | "over"
  | "to";

export interface Stop {
  readonly expected: Expected;
  readonly at: number;
  /** Where the innermost bracket that is still open stands. */
  readonly opener: number | undefined;
}

/** Each round parses the whole text again, so a long text gets fewer. */
const MOST_MENDING_ROUNDS = 12;
const MOST_CHARACTERS_PARSED = 100_000;

const TOKEN = /[a-z]+|[A-Z_]+|\d+|[^]|$/uy;
const BUILTIN_WORD = /^(?:highest|lowest|middle|count|explode|absolute|maximum|reverse|sort)$/;
const CLOSERS = new Map([
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
]);

const WORDING: Readonly<Record<Expected, readonly [problem: string, advice: string]>> = {
  statement: [
    "A statement cannot start with this.",
    "Start each with output, function:, if, loop, set, or a variable and a colon.",
  ],
  value: [
    "A value is missing here.",
    "Write a number, dice, a VARIABLE, a {sequence} or a [function call].",
  ],
  closer: ["This does not belong here.", "Put an operator before it, or close the bracket."],
  block: ["A { is missing here.", "Put the statements between { and }."],
  "end of block": ["Nothing may follow result: in its block.", "Close the block with }."],
  end: ["The value should end here.", "Give one value, such as 5, 2d6 or {1..4}."],
  colon: ["A colon is missing here.", "Write function: and result: with a colon."],
  type: [
    "This is not a parameter's type.",
    "Write :n for a number, :s for a sequence or :d for dice.",
  ],
  text: ["Text in double quotes is missing here.", 'Write it like this: named "Damage".'],
  variable: [
    "A loop needs a variable in capitals.",
    "Write it like this: loop N over {1..6} { … }.",
  ],
  over: ["The word over is missing here.", "Write it like this: loop N over {1..6} { … }."],
  to: ["The word to is missing here.", 'Write it like this: set "explode depth" to 5.'],
};

/** `stopIn` parses another text, and says where that one stops, if it does. */
export function describeMistake(
  source: SourceText,
  stop: Stop,
  stopIn: (mended: SourceText) => Stop | undefined,
): DiceError {
  const { problem, advice, start, end, mended } = mistakeAt(source.code, stop);
  const mends = mended === undefined ? [] : fullyMended(mended, stopIn);
  return errorAt({ source, start, end }, "syntax", problem, { advice, mends });
}

/** Goes on mending until the text parses. A text that still has a mistake is not offered. */
function fullyMended(first: string, stopIn: (mended: SourceText) => Stop | undefined): string[] {
  const rounds = Math.min(MOST_MENDING_ROUNDS, MOST_CHARACTERS_PARSED / first.length);
  let code: string | undefined = first;
  for (let round = 0; round < rounds && code !== undefined; round++) {
    const stop = stopIn(new VerbatimSource(code));
    if (!stop) return [code];
    code = mistakeAt(code, stop).mended;
  }
  return [];
}

function mistakeAt(code: string, stop: Stop): Mistake {
  const bare = masked(code);
  const lastEnd = bare.slice(0, stop.at).trimEnd().length;
  return (
    openTitleMistake(code, bare, stop) ??
    slipAt(code, bare, stop.at) ??
    bracketMistake(code, bare, stop, lastEnd) ??
    wordMistake(code, bare, stop) ??
    statementMistake(code, bare, stop) ??
    plainMistake(code, bare, stop, lastEnd)
  );
}

function tokenAt(bare: string, start: number): { token: string; start: number; end: number } {
  TOKEN.lastIndex = start;
  const [token] = TOKEN.exec(bare)!;
  return { token, start, end: start + token.length };
}

function plainMistake(code: string, bare: string, stop: Stop, lastEnd: number): Mistake {
  const { token, start, end } = tokenAt(bare, stop.at);
  const [problem, advice] = WORDING[stop.expected];
  // What is missing at the end of a line belongs after that line's last token.
  const isAtLineEnd = token === "" || /[\r\n]/.test(bare.slice(lastEnd, start));
  const lastStart = bare.slice(0, lastEnd).search(/(?<![a-z])[a-z]+$|[<>!]=$|[^]$/u);
  const isAfterLast = isAtLineEnd && stop.expected !== "statement" && lastStart >= 0;
  return {
    ...(isAfterLast ? { start: lastStart, end: lastEnd } : { start, end }),
    problem: isAfterLast ? problem.replace("missing here", "missing after this") : problem,
    advice,
    ...(stop.expected === "colon" && { mended: inserted(code, lastEnd, ":") }),
  };
}

/** A title that lacks its closing quote takes the next title's opening one, and all between. */
function openTitleMistake(code: string, bare: string, { at }: Stop): Mistake | undefined {
  for (const { 0: text, index: start } of bare.matchAll(/"[^"]*(?:"|$)/g)) {
    if (start > at) break;
    const inside = code.slice(start, start + text.length);
    const lineEnd = inside.search(/[\r\n]|$/);
    const isClosed = text.length > 1 && text.endsWith('"');
    if (isClosed && !/^\s*output\b/m.test(inside.slice(lineEnd))) continue;
    return {
      problem: "This text is never closed.",
      advice: "End it with a straight double quote.",
      start,
      end: start + 1,
      mended: inserted(code, start + lineEnd, '"'),
    };
  }
  return undefined;
}

/** A word where a value should be. */
function wordMistake(code: string, bare: string, { expected, at }: Stop): Mistake | undefined {
  const { token, start, end } = tokenAt(bare, at);
  if (expected !== "value" || !/^[a-z]/.test(token) || KEYWORDS.includes(token)) return undefined;
  const callEnd = at + bare.slice(at).search(/(?<!\s)\s+(?:named|output)\b|[\r\n]|$/);
  return {
    problem: "A word cannot stand for a value.",
    advice: "Put a function call in square brackets, and write a variable in capitals.",
    start,
    end,
    ...(BUILTIN_WORD.test(token) && { mended: inserted(inserted(code, callEnd, "]"), at, "[") }),
  };
}

function bracketMistake(
  code: string,
  bare: string,
  { expected, at, opener }: Stop,
  lastEnd: number,
): Mistake | undefined {
  const rest = bare.slice(at);
  const isAtCloser = /^[)\]}]/.test(rest);
  if (opener === undefined) {
    if (!isAtCloser || expected !== "statement") return undefined;
    const mended = code.slice(0, at) + code.slice(at + 1);
    const problem = `This ${rest.charAt(0)} closes nothing.`;
    return { problem, advice: "Take it out, or open it earlier.", start: at, end: at + 1, mended };
  }
  const [bracket, closer] = [bare.charAt(opener), CLOSERS.get(bare.charAt(opener))!];
  const isLeftOpen =
    expected === "closer"
      ? isAtCloser || /^(?:$|"|:|output\b|named\b)/.test(rest)
      : rest === "" && (expected === "statement" || expected === "end of block");
  if (!isLeftOpen) return undefined;
  // A call takes any words, so it has swallowed what should have come after it.
  const swallowed = bare.slice(opener, lastEnd).search(/(?<!\s)\s+(?:output|named)\b/);
  const closeAt = bracket === "[" && swallowed >= 0 ? opener + swallowed : lastEnd;
  return {
    problem: `This ${bracket} is never closed.`,
    advice: `Close it with ${closer}.`,
    start: opener,
    end: opener + 1,
    mended: inserted(code, closeAt, closer),
  };
}

function statementMistake(code: string, bare: string, stop: Stop): Mistake | undefined {
  if (stop.expected !== "statement") return undefined;
  const { token, start, end } = tokenAt(bare, stop.at);
  const mistake = (problem: string, advice: string): Mistake => ({ problem, advice, start, end });
  if (["output", "set", "function"].includes(token)) {
    const advice = "Close the function with } first. A function gives its value with result:.";
    return mistake(`A function cannot hold ${token}.`, advice);
  }
  if (token === "result") return mistake("Only a function has a result.", "Show it with output.");
  const isValue = /^(?:[\dA-Z_([{#!-]|d$)/.test(token);
  if (!/(?:^|[\r\n{}])[ \t]*$/.test(bare.slice(Math.max(0, start - 100), start))) {
    return isValue
      ? mistake(
          "This value follows another with nothing between them.",
          "Put an operator such as + or * between them, or give each its own output.",
        )
      : mistake(
          "AnyDice cannot read this after a value.",
          "Its dice take no modifiers. It has functions such as [highest 3 of 4d6] instead.",
        );
  }
  if (!isValue) return undefined;
  const advice = `Write output before it${stop.opener === undefined ? "" : ", or result: in a function"}.`;
  const mended = inserted(code, start, "output ");
  return { ...mistake("A value cannot stand alone in AnyDice.", advice), mended };
}

function inserted(code: string, at: number, text: string): string {
  return code.slice(0, at) + text + code.slice(at);
}
