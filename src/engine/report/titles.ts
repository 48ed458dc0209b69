// One title for outputs whose own titles hold a number that differs between them.
import type { Axis, Point } from "./sweep.js";

/** A minus belongs to the number, so "+3" and "-1" differ in nothing else. */
const NUMBER = /([-+]?\d+(?:\.\d+)?)/;

const SYMBOLS = ["N", "M"];

/** The same for titles that differ only in their numbers. */
export function withoutNumbers(title: string): string {
  return title
    .split(NUMBER)
    .filter((_, place) => place % 2 === 0)
    .join("\n");
}

/**
 * "Passing DC 10" and "Passing DC 11" share "Passing DC N". A second axis is M, a number that keeps
 * its distance from an axis is written as "(N+1)", and any other that varies is "#". Where the words
 * differ too, as in "1 die" and "2 dice", the last title's words are used.
 */
export function sharedTitle(
  titles: readonly string[],
  points: readonly Point[] = [],
  axes: readonly Axis[] = [],
): string {
  const last = titles.at(-1) ?? "";
  const pattern = withoutNumbers(last);
  const alike = titles.flatMap((title, index) =>
    withoutNumbers(title) === pattern
      ? [{ pieces: title.split(NUMBER), point: points[index] }]
      : [],
  );
  const isSettled = alike.length > 1 || titles.length === 1;
  return last
    .split(NUMBER)
    .map((piece, place) => {
      if (place % 2 === 0) return piece;
      const varies = alike.some(({ pieces }) => pieces[place] !== piece);
      if (isSettled && !varies) return piece;
      const numbers = alike.map(({ pieces }) => Number(pieces[place]));
      const distances = axes.map(
        (_, axis) =>
          new Set(alike.map(({ point }, index) => numbers[index]! - Number(point?.[axis]))),
      );
      const isAdded = alike.every(({ pieces }) => /^[-+]/.test(pieces[place]!));
      const symbol = symbolFor(distances, varies);
      return symbol === undefined ? piece : `${isAdded ? "+" : ""}${symbol}`;
    })
    .join("");
}

/** `distances` holds, for each axis, how far the number is from that axis's value at each point. */
function symbolFor(distances: readonly Set<number>[], varies: boolean): string | undefined {
  const axis = distances.findIndex(({ size }) => size === 1);
  const [distance] = distances[axis] ?? [];
  if (distance === 0) return SYMBOLS[axis];
  if (!varies) return undefined;
  if (distances.length === 0) return SYMBOLS[0];
  return distance === undefined ? "#" : `(${SYMBOLS[axis]}${distance > 0 ? "+" : ""}${distance})`;
}
