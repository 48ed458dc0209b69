// The titles of outputs.
import { withoutComments } from "../../../../grammar/anydice/clean.js";
import type { Loop, OutputStatement, Text, Variable } from "../../../../grammar/anydice/tree.js";
import { textOf, type Span } from "../../../../grammar/input/source.js";
import { EmptyDie, isSequence, type Value } from "../values/values.js";

/** Text, or a variable whose value goes there. */
export type TitlePart = string | Variable;

const LONGEST_QUOTE = 80;

/** `[NAME]` stands for a variable. Other bracketed text stays. */
export function titleParts({ text, span }: Text): TitlePart[] {
  let offset = span.start + '"'.length;
  return text.split(/\[([A-Z_]+)\]/).map((piece, place) => {
    const isName = place % 2 === 1;
    const start = offset + Number(isName);
    const end = start + piece.length;
    offset = end + Number(isName);
    return isName ? { kind: "variable", name: piece, span: { ...span, start, end } } : piece;
  });
}

/** An unnamed output is titled by its code, and by where its loops have got to: "Nd6 (N = 3)". */
export function titleFromSource({ value }: OutputStatement, loops: readonly Loop[]): TitlePart[] {
  const counters = new Map(loops.map(({ name, span }) => [name, span]));
  const parts = [...counters].flatMap(([name, span], place): TitlePart[] => [
    `${place === 0 ? " (" : ", "}${name} = `,
    { kind: "variable", name, span },
  ]);
  return [oneLine(value.span), ...parts, parts.length > 0 ? ")" : ""];
}

export function oneLine(span: Span): string {
  return withoutComments(textOf(span)).replaceAll(/\s+/g, " ");
}

/** Code for a message, cut to a length that leaves room for the rest of it. */
export function quoted(span: Span): string {
  const text = oneLine(span);
  return text.length <= LONGEST_QUOTE ? text : `${text.slice(0, LONGEST_QUOTE - 1)}…`;
}

/** A value as AnyDice writes it in a title. */
export function inTitle(value: Value): string {
  if (typeof value === "number") return String(value);
  if (isSequence(value)) return "{?}";
  if (value instanceof EmptyDie) return "d{}";
  return `${value.count > 1 ? value.count : ""}d${value.sides ?? "{?}"}`;
}
