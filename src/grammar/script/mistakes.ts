// Says in plain words why a script could not be parsed, and what was probably meant.
import type { DiceError } from "../../common/errors.js";
import { errorAt, type SourceText, type Span } from "../input/source.js";
import { describeSlip } from "../slips.js";
import { DICE_SLIPS, NAMING_A_DIE } from "./slips/dice.js";
import { HABITS, SIGN_SLIPS } from "./slips/habits.js";
import { LAYOUT_SLIPS } from "./slips/layout.js";

export { notationAdvice } from "./slips/dice.js";

const TOKEN = /^(?:[\p{L}\p{N}_]{1,30}|[=!<>]=|\S)/u;

/** The first that fits applies. */
const SLIPS = [...HABITS, ...DICE_SLIPS, ...SIGN_SLIPS, ...LAYOUT_SLIPS];

/** `code` is what the parser read, and `expected` what it looked for at the offset. */
export function describeMistake(
  source: SourceText,
  code: string,
  offset: number,
  expected: string,
): DiceError {
  const [token = ""] = TOKEN.exec(code.slice(offset, offset + 30)) ?? [];
  // Blanked comments lie between the last token and the end of the line.
  const start = token === "" ? code.slice(0, offset).trimEnd().length : offset;
  const span = { source, start, end: start + token.length };
  const stop = { expected, isOneLine: !source.code.includes("\n") };
  const possible = SLIPS.filter(({ when }) => when?.(stop) ?? true);
  return (
    describeSlip(span, possible, code) ??
    errorAt(span, "syntax", `Expected ${expected} here, but ${found(token)}.`)
  );
}

function found(token: string): string {
  if (token === "") return "the line ends";
  return token === '"' ? "found a quote" : `found "${token}"`;
}

export function describeBadTarget(kind: string, span: Span): DiceError {
  const [problem, advice] =
    kind === "dice"
      ? NAMING_A_DIE
      : [
          "Only a name, or an item of a list or a dict, can be given a value.",
          "To compare, write ==.",
        ];
  return errorAt(span, "syntax", problem, { advice });
}
