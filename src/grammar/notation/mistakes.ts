// Says in plain words why notation could not be parsed, and what was probably meant.
import type { DiceError } from "../../common/errors.js";
import { errorAt, replaced, type SourceText, type Span } from "../input/source.js";
import { describeSlip } from "../slips.js";
import { SLIPS } from "./slips.js";

/** `needed` is what the grammar looked for: "operand", "end", "round" or "curly". */
export function describeMistake(source: SourceText, offset: number, needed: string): DiceError {
  const [token = ""] = /^(?:[\p{L}\p{N}_]+|\S)/u.exec(source.code.slice(offset, offset + 40)) ?? [];
  const span = { source, start: offset, end: offset + token.length };
  return describeSlip(span, SLIPS) ?? generalMistake(span, needed, token);
}

function generalMistake(span: Span, needed: string, token: string): DiceError {
  const refusal = (problem: string, advice: string, ...mends: string[]): DiceError =>
    errorAt(span, "syntax", problem, { advice, mends });
  const upTo = span.source.code.slice(Math.max(0, span.start - 8), span.start);
  const sign = { ...span, start: span.start - /[-+*/^<>=! ]*$/.exec(upTo)![0].length };
  if (needed === "operand" && token === "") {
    const advice = "End it with a number or dice, such as 5 or 1d4.";
    return refusal("This stops too early.", advice, replaced(sign, ""));
  }
  if (needed === "operand") {
    const isSign = /^[*/<>=]$/.test(token);
    return refusal(
      `A number or dice should stand here in place of "${token}".`,
      "Write it as in 2d6+3.",
      ...(isSign ? [replaced(span, ""), replaced(sign, token)] : []),
    );
  }
  if (needed !== "end") {
    const bracket = needed === "round" ? ")" : "}";
    const place = token === "" ? "at the end" : `before "${token}"`;
    const closed = replaced(span, /^[)\]}]$/.test(token) ? bracket : bracket + token);
    return refusal("A bracket is still open.", `Close it with ${bracket} ${place}.`, closed);
  }
  if (")]}".includes(token))
    return refusal(`This ${token} closes no bracket.`, "Take it out.", replaced(span, ""));
  if (token === "[") {
    const end = { ...span, start: span.source.code.length, end: span.source.code.length };
    return refusal("This [ is never closed.", "End it with ].", replaced(end, "]"));
  }
  return refusal(
    `"${token}" has no meaning here.`,
    "Take it out, or put a # before it to make it a remark.",
    ...(/^[^\p{L}\p{N}]$/u.test(token) ? [replaced(span, "")] : []),
  );
}
