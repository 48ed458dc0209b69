// A condition, as notation, as a value of a preset, and in words.
import { listed } from "../../../../common/wording.js";
import type { Condition, Interval } from "../../../../grammar/words/frame.js";

export function between(low: number, high: number): Condition {
  return { kind: "intervals", intervals: [[low, high]] };
}

export function atLeast(least: number): Condition {
  return between(least, Infinity);
}

export const AT_LEAST_ONE = atLeast(1);
export const ALL: Condition = { kind: "all" };
export const NONE = between(0, 0);

/** The number, if the condition is a lone number with no word such as "exactly". */
export function bareNumber(condition: Condition | null | undefined): number | undefined {
  return condition?.kind === "intervals" && condition.isBare
    ? condition.intervals[0]![0]
    : undefined;
}

export function orMore(condition: Condition): Condition {
  const number = bareNumber(condition);
  return number === undefined ? condition : atLeast(number);
}

/** A condition on how many of `size` things: a bare count is a least count. */
export function asCount(condition: Condition, size: number): Condition {
  if (condition.kind === "all") return between(size, size);
  return bareNumber(condition) === 0 ? NONE : orMore(condition);
}

export function holds(condition: Condition, value: number): boolean {
  if (condition.kind === "remainder") {
    return ((value - condition.remainder) % condition.modulus === 0) !== !!condition.isOpposite;
  }
  return intervalsOf(condition).some(([low, high]) => low <= value && value <= high);
}

export function isSame(first: Condition, second: Condition): boolean {
  return inNotation(first) === inNotation(second);
}

/** The 15 of "15 or more". Undefined for any other condition. */
export function leastOf(condition: Condition): number | undefined {
  const [only, another] = intervalsOf(condition);
  return !another && only?.[1] === Infinity ? only[0] : undefined;
}

/** The numbers that the condition names. */
export function boundsOf(condition: Condition): number[] {
  return intervalsOf(condition).flat().filter(Number.isFinite);
}

/** In order, and joined where they meet. */
function intervalsOf(condition: Condition): Interval[] {
  const intervals: Interval[] = [];
  if (condition.kind !== "intervals") return intervals;
  for (const [low, high] of condition.intervals.toSorted(([a], [b]) =>
    a < b ? -1 : Number(a > b),
  )) {
    const last = intervals.at(-1);
    if (last && low <= last[1] + 1)
      intervals[intervals.length - 1] = [last[0], Math.max(high, last[1])];
    else intervals.push([low, high]);
  }
  return intervals;
}

export function opposite(condition: Condition): Condition {
  if (condition.kind === "remainder") return { ...condition, isOpposite: !condition.isOpposite };
  const edges = [-Infinity, ...intervalsOf(condition).flat(), Infinity];
  const gaps = edges.flatMap((edge, index): Interval[] =>
    index % 2 === 0 && edge !== edges[index + 1] ? [[edge + 1, edges[index + 1]! - 1]] : [],
  );
  return { kind: "intervals", intervals: gaps };
}

/** What goes between the brackets of `c[…]`. */
export function inNotation(condition: Condition): string {
  if (condition.kind === "remainder") {
    return `%${condition.modulus}${condition.isOpposite ? "!=" : "="}${condition.remainder}`;
  }
  return intervalsOf(condition)
    .map(([low, high]) => {
      if (high === Infinity) return `>=${low}`;
      return low === -Infinity ? `<=${high}` : low === high ? `${low}` : `${low}..${high}`;
    })
    .join("|");
}

/** `>= 15`. Undefined if one comparison cannot say it. */
export function asComparison(condition: Condition): string | undefined {
  const [only, another] = intervalsOf(condition);
  const hole = holeIn(condition);
  if (hole !== undefined) return `!= ${hole}`;
  if (!only || another) return undefined;
  const [low, high] = only;
  if (low === high) return `= ${low}`;
  if (high === Infinity) return `>= ${low}`;
  return low === -Infinity ? `<= ${high}` : undefined;
}

/** The one number that fails. */
function holeIn(condition: Condition): number | undefined {
  const [gap, another] = condition.kind === "intervals" ? intervalsOf(opposite(condition)) : [];
  return gap && !another && gap[0] === gap[1] ? gap[0] : undefined;
}

/** The most numbers that a value of a preset lists one by one. */
const LONGEST_LIST = 200;

/** `2..`, `[0, 2]`. Results are from 0 to `most`. Undefined if that would take too long a list. */
export function asSpec(condition: Condition, most: number): string | undefined {
  const [only, another] = intervalsOf(condition);
  if (only && !another) {
    const [low, high] = only.map((end) => (Number.isFinite(end) ? `${end}` : ""));
    return low === high ? low : `${low}..${high}`;
  }
  if (most > LONGEST_LIST) return undefined;
  const all = Array.from({ length: most + 1 }, (_, value) => value);
  return `[${all.filter((value) => holds(condition, value)).join(",")}]`;
}

/** "15 or more", "7 or 11", "even". */
export function inWords(condition: Condition): string {
  if (condition.kind === "remainder") {
    const { modulus, remainder, isOpposite = false } = condition;
    if (modulus === 2) return (remainder === 0) === isOpposite ? "odd" : "even";
    return `${isOpposite ? "not " : ""}a multiple of ${modulus}`;
  }
  const isOpenAtBothEnds = holds(condition, -Infinity) && holds(condition, Infinity);
  if (isOpenAtBothEnds && boundsOf(condition).length > 0)
    return `anything but ${inWords(opposite(condition))}`;
  const parts = intervalsOf(condition).map(([low, high]) => {
    if (high === Infinity) return `${low} or more`;
    if (low === -Infinity) return `${high} or less`;
    return low === high ? `${low}` : `${low} ${high === low + 1 ? "or" : "to"} ${high}`;
  });
  return listed(parts, "or");
}

/** "at least 2", "exactly 3", "none". */
export function countInWords(condition: Condition): string {
  const [only, another] = intervalsOf(condition);
  if (!only || another) return inWords(condition);
  const [low, high] = only;
  if (high === 0) return "none";
  if (high === Infinity) return `at least ${low}`;
  return low === high
    ? `exactly ${low}`
    : low === -Infinity
      ? `at most ${high}`
      : inWords(condition);
}
