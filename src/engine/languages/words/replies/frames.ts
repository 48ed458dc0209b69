// The frames of questions that were asked in other languages, so that words can follow them up.
import { DiceError, orRefusal } from "../../../../common/errors.js";
import type { Frame } from "../../../../grammar/words/frame.js";
import { parseFrame } from "../../../../grammar/words/parse.js";
import { isAmong, isWeighty, sourceOf, tokensOf } from "../../../../grammar/words/tokens.js";
import type { Program } from "../../language.js";
import { writeFrame } from "../write/index.js";

/** Notation that reads the same as words: sums of dice, comparisons, `vs` and labels. */
const PLAIN_NOTATION = /^[^$@;^\n]*$/;
const LONGEST_NOTATION = 500;

/** How each value of the attack and save presets is said. An empty text leaves it out. */
const SAID = new Map<string, (code: string, preset: string) => string | undefined>([
  ["bonus", (code, preset) => `${preset} bonus ${code}`],
  ["ac", (code) => `ac ${code}`],
  ["dc", (code) => `dc ${code}`],
  ["damage", (code) => `${code.replaceAll('"', "")} damage`],
  ["attacks", (code) => (code === "1" ? "" : `${code} attacks`)],
  ["rounds", (code) => `${code} rounds`],
  ["crit", (code) => (code === "20" ? "" : `crit on ${code}`)],
  ["hp", (code) => (code === "0" ? "" : `${code} hp`)],
  ["advantage", (code) => ["disadvantage", "", "advantage", "elven accuracy"][Number(code) + 1]],
  [
    "extra",
    (code, preset) => (code === "0" ? "" : `${code.replace(/^(?![-+])/, "+")} to ${preset}`),
  ],
  ["half", (code) => switched(code, "half on success")],
  ["lucky", (code) => switched(code, "halfling luck")],
  ["resistant", (code) => switched(code, "resistance")],
  ["vulnerable", (code) => switched(code, "vulnerability")],
  ["ask", (code) => (code.replaceAll('"', "") === "damage" ? "" : undefined)],
  ["wanted", (code) => (code === "None" ? "" : undefined)],
]);

function switched(code: string, words: string): string {
  return /^(?:true|yes|on|1)$/i.test(code) ? words : "";
}

/** Undefined if words cannot say all that the program does. */
export function frameOf(program: Program): Frame | undefined {
  const text = program.language === "preset" ? callInWords(program) : program.text;
  const isNotation =
    program.language === "notation" &&
    PLAIN_NOTATION.test(program.text) &&
    program.text.length <= LONGEST_NOTATION;
  if (text === undefined || !(isNotation || program.language === "preset")) return undefined;
  const tokens = tokensOf(sourceOf(text));
  // Notation has already taken its other words for labels, and what opens it for a title.
  const afterTitle = tokens.slice(
    isNotation ? tokens.findIndex(({ terminals }) => terminals === ":") + 1 : 0,
  );
  const isLabel = (index: number): boolean => {
    const [token, before] = [afterTitle[index]!, afterTitle[index - 1]];
    const touchesDice = before?.span.end === token.span.start && isWeighty(before);
    return (
      isNotation &&
      !touchesDice &&
      isAmong(token, "unknown", "unapplied", "topic") &&
      token.terminals !== "vs" &&
      token.terminals !== "damage"
    );
  };
  if (isNotation && /[\d!a-z]\[/.test(text.replaceAll(/(?<=\d)\[[a-z ]+\]/gi, "")))
    return undefined;
  const frame = parseFrame(afterTitle.filter((_, index) => !isLabel(index)));
  if (frame.length === 0 || frame.some(({ slot }) => slot === "stray")) return undefined;
  const isRead =
    frame.some(({ range }) => range) || !(orRefusal(() => writeFrame(frame)) instanceof DiceError);
  return isRead ? frame : undefined;
}

function callInWords({ text, values }: Program): string | undefined {
  const [, preset] = /^(attack|save)(?: (?!.* vs )|$)/.exec(text) ?? [];
  if (!preset) return undefined;
  const said = values
    .filter(({ isInternal }) => !isInternal)
    .map(({ name, code }) => SAID.get(name)?.(code, preset));
  return said.includes(undefined) ? undefined : said.filter(Boolean).join(", ");
}
