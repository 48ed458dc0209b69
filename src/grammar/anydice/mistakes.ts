// Says why the grammar stopped, and what to write instead.
import type { DiceError } from "../../common/errors.js";
import { errorAt, type Source } from "../input/source.js";
import { masked, sourceOf } from "./clean.js";
import { slipAt, type Mistake } from "./slips.js";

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
  source: Source,
  stop: Stop,
  stopIn: (mended: Source) => Stop | undefined,
): DiceError {
  const { problem, advice, start, end, mended } = mistakeAt(source.code, stop);
  const mends = mended === undefined ? [] : fullyMended(mended, stopIn);
  return errorAt({ source, start, end }, "syntax", problem, { advice, mends });
}

/** Goes on mending until the text parses. A text that still has a mistake is not offered. */
function fullyMended(first: string, stopIn: (mended: Source) => Stop | undefined): string[] {
  const rounds = Math.min(MOST_MENDING_ROUNDS, MOST_CHARACTERS_PARSED / first.length);
  let code: string | undefined = first;
  for (let round = 0; round < rounds && code !== undefined; round++) {
    const stop = stopIn(sourceOf(code));
    if (!stop) return [code];
    code = mistakeAt(code, stop).mended;
  }
  return [];
}

function mistakeAt(code: string, stop: Stop): Mistake {
  const { expected, at } = stop;
  const bare = masked(code);
  TOKEN.lastIndex = at;
  const [token] = TOKEN.exec(bare)!;
  const lastEnd = bare.slice(0, at).trimEnd().length;
  // At the end of the text there is nothing to point at but the token before.
  const place = token === "" ? { start: Math.max(0, lastEnd - 1), end: lastEnd } : undefined;
  const here = place ?? { start: at, end: at + token.length };
  const [problem, advice] = WORDING[expected];
  return (
    slipAt(code, bare, at) ??
    bracketMistake(code, bare, stop, lastEnd) ??
    (expected === "statement" ? statementMistake(code, bare, stop, token) : undefined) ?? {
      ...here,
      problem,
      advice,
      ...(expected === "colon" && { mended: inserted(code, lastEnd, ":") }),
    }
  );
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

function statementMistake(
  code: string,
  bare: string,
  { at, opener }: Stop,
  token: string,
): Mistake | undefined {
  const place = { start: at, end: at + token.length };
  if (["output", "set", "function"].includes(token)) {
    const advice = "Close the function with } first. A function gives its value with result:.";
    return { ...place, problem: `A function cannot hold ${token}.`, advice };
  }
  if (token === "result") {
    const advice = "Show a value with output.";
    return { ...place, problem: "Only a function can have a result.", advice };
  }
  if (!/^(?:[\dA-Z_([{#!-]|d$)/.test(token)) return undefined;
  if (!/(?:^|[\r\n{}])[ \t]*$/.test(bare.slice(Math.max(0, at - 100), at))) {
    const advice =
      "Put an operator such as + or * between the values, or give each its own output.";
    return { ...place, problem: "This value follows another with nothing between them.", advice };
  }
  return {
    ...place,
    problem: "A value cannot stand alone in AnyDice.",
    advice: `Write output before it${opener === undefined ? "" : ", or result: in a function"}.`,
    mended: inserted(code, at, "output "),
  };
}

function inserted(code: string, at: number, text: string): string {
  return code.slice(0, at) + text + code.slice(at);
}
