// One title for outputs whose own titles hold a number that differs between them.
import type { Axis, Point } from "./sweep.js";

/** A minus belongs to the number, so "+3" and "-1" differ in nothing else. */
const NUMBER = /([-+]?\d+(?:\.\d+)?)/;

export function withoutNumbers(title: string): string {
  return title
    .split(NUMBER)
    .filter((_, place) => place % 2 === 0)
    .join("\n");
}

/**
 * "Passing DC 10" and "Passing DC 11" share "Passing DC [dc]". A number that varies but is not
 * the value of an axis becomes "[N]". Where the words differ too, as in "1 die" and "2 dice", the
 * last title's words are used.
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
      const axis = axes.find((_, index) =>
        alike.every(({ pieces, point }) => Number(pieces[place]) === Number(point?.[index])),
      );
      if (!axis && !varies) return piece;
      const isAdded = alike.every(({ pieces }) => /^[-+]/.test(pieces[place]!));
      return `${isAdded ? "+" : ""}[${axis?.name ?? "N"}]`;
    })
    .join("");
}
