// Puts a sweep's ranges into a text that was written for its first point.
import { listed } from "../../../common/wording.js";
import type { Axis } from "../../report/sweep.js";

/** The sign belongs to the number, so that `d20-1` and `d20+3` differ in nothing else. */
const NUMBER = /([-+]?\d+)/;

/**
 * `ends` are the same text with each axis in turn at its last value. A number that differs there
 * is swept. Undefined if the texts differ in more than such numbers, or the style cannot say it.
 */
export function withRanges(
  text: string,
  ends: readonly string[],
  axes: readonly Axis[],
  style: "words" | "notation" | "call",
): string | undefined {
  if (axes.length === 0) return text;
  const first = splitAtNumbers(text);
  const pieces = [...first];
  for (const [index, { values }] of axes.entries()) {
    const last = splitAtNumbers(ends[index]!);
    const width = Number(values.at(-1)) - Number(values[0]);
    const places = first.flatMap((piece, place) => (piece === last[place] ? [] : [place]));
    const isSwept = (place: number): boolean =>
      place % 2 === 1 && Number(last[place]) - Number(first[place]) === width;
    if (last.length !== first.length || !places.every(isSwept)) return undefined;
    if (style !== "words" && places.length > 1) return undefined;
    for (const place of places) {
      const shift = Number(first[place]) - Number(values[0]);
      const range = rangeText(
        values.map((value) => Number(value) + shift),
        style,
        first[place]!,
      );
      const isWholeValue = /\w=$/.test(first[place - 1]!) && /^(?: |$)/.test(first[place + 1]!);
      if (style === "call" && (!isWholeValue || /(?:wanted|damage)=$/.test(first[place - 1]!)))
        return undefined;
      pieces[place] = range;
    }
  }
  return pieces.join("").replaceAll(/\b1d/g, "d");
}

/** A lone die is written without its 1, which would not line up with `2d6`. */
function splitAtNumbers(text: string): string[] {
  return text
    .replaceAll(/(?<![\w)])d(?=\d)/g, "1d")
    .replaceAll(/\b1 (attack|card)\b/g, "1 $1s")
    .split(NUMBER);
}

function rangeText(
  numbers: readonly number[],
  style: "words" | "notation" | "call",
  written: string,
): string {
  const isRun = numbers.every((number, index) => number === numbers[0]! + index);
  const isSigned = /^[-+]/.test(written);
  const all = numbers.map((number) =>
    style === "words" && isSigned && number >= 0 ? `+${number}` : `${number}`,
  );
  const ends = [all[0], all.at(-1)];
  if (style === "words") return isRun ? ends.join(" to ") : listed(all, "or");
  const range = isRun ? ends.join("..") : all.join(",");
  return style === "call" ? range : `${isSigned ? "+" : ""}(${range})`;
}
