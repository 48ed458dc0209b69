// A loop leaves its counter in the titles of its outputs: "1d6", "2d6", "3d6". This finds it again.

/** How some titles differ, when it is only by one or two numbers. */
export interface Numbering {
  /** The titles with a letter for each number that varies: "Nd6". */
  readonly title: string;
  /** One or two, the first as it stands in the titles. */
  readonly counters: readonly Counter[];
}

export interface Counter {
  readonly name: string;
  /** One for each title. */
  readonly values: readonly number[];
}

/** The numbers at one place in the titles, and what to write before the letter that replaces them. */
interface Slot {
  readonly values: readonly number[];
  readonly sign: string;
}

const NUMBER = /((?:[+-] ?)*\d+(?:\.\d+)?)/;
const LETTERS = ["N", "M", "K", "X", "Y", "Z"];
/** Nested loops may fill only a triangle of their grid. Much emptier, and it is no grid. */
const LEAST_FILLED = 0.45;

/** The same for titles that differ only by their numbers, and by the plurals that follow from them. */
export function patternOf(title: string): string {
  return title
    .split(NUMBER)
    .filter((_, index) => index % 2 === 0)
    .join("\0")
    .replace(/(?<=\0)(?:st|nd|rd|th)\b/g, "")
    .replace(/\bdie\b/g, "dice")
    .replace(/(?<=\p{L}{2})[es]+\b/gu, "");
}

/** Null unless one or two counters tell the titles apart and give every other number in them. */
export function findNumbering(titles: readonly string[]): Numbering | null {
  const pattern = patternOf(titles[0]!);
  if (titles.some((title) => patternOf(title) !== pattern)) return null;
  const pieces = titles.map((title) => title.split(NUMBER));
  const counters: Counter[] = [];
  const written = [...pieces.at(-1)!];
  for (let place = 1; place < written.length; place += 2) {
    const { values, sign } = readSlot(pieces.map((parts) => parts[place]!));
    if (values.every((value) => value === values[0])) continue;
    const formula = counters.map((counter) => formulaFor(values, counter)).find(Boolean);
    if (!formula && counters.length === 2) return null;
    if (!formula) counters.push({ name: nameCounter(written, place, counters), values });
    written[place] = sign + (formula ?? counters.at(-1)!.name);
  }
  if (!isGrid(counters, titles.length)) return null;
  return { title: dropAssignments(written.join("")), counters };
}

/** A sign that every title has stays text, as the hyphen of "Level-2" may be no minus. */
function readSlot(texts: readonly string[]): Slot {
  const signs = texts.map((text) => text.replace(/[\d.]+$/, ""));
  const sizes = texts.map((text, index) => Number(text.slice(signs[index]!.length)));
  if (signs.every((sign) => sign === signs[0])) return { values: sizes, sign: signs[0]! };
  const isNegative = (sign: string): boolean => sign.split("-").length % 2 === 0;
  return {
    values: sizes.map((size, index) => (isNegative(signs[index]!) ? 0 - size : size)),
    sign: signs.find((sign) => sign.startsWith("+") && !isNegative(sign)) ?? "",
  };
}

/** "N" or "(2N+1)", if the values follow the counter in a straight line. */
function formulaFor(values: readonly number[], { name, values: counts }: Counter): string | null {
  const other = counts.findIndex((count) => count !== counts[0]);
  const slope = (values[other]! - values[0]!) / (counts[other]! - counts[0]!);
  const offset = values[0]! - slope * counts[0]!;
  const isOnLine = values.every((value, index) => value === slope * counts[index]! + offset);
  if (!isOnLine || !Number.isInteger(slope) || !Number.isInteger(offset)) return null;
  if (slope === 1 && offset === 0) return name;
  const factor = Math.abs(slope) === 1 ? String(slope).replace("1", "") : slope;
  return `(${factor}${name}${offset > 0 ? "+" : ""}${offset || ""})`;
}

/** The name that the titles give it, as in "Hit (dc = 12)", or else a letter that they do not use. */
function nameCounter(pieces: readonly string[], place: number, taken: readonly Counter[]): string {
  const given = /(?:^| \(|, )([A-Za-z_]+) ?= ?$/.exec(pieces[place - 1]!)?.[1];
  const isFree = (name: string): boolean => taken.every((counter) => counter.name !== name);
  if (given && isFree(given)) return given;
  const capitals: string[] = pieces.join("").match(/(?<![A-Za-z])[A-Z](?![a-ce-zA-Z])/g) ?? [];
  const free = LETTERS.filter(isFree);
  return free.find((letter) => !capitals.includes(letter)) ?? free[0]!;
}

/** "Hit (dc = dc)" says no more than "Hit". */
function dropAssignments(title: string): string {
  return title.replace(/ \((?:([A-Za-z_]+) ?= ?\1(?:, )?)+\)$/, "");
}

function isGrid(counters: readonly Counter[], count: number): boolean {
  const places = Array.from({ length: count }, (_, index) =>
    counters.map(({ values }) => values[index]).join(),
  );
  const cells = counters.reduce((product, { values }) => product * new Set(values).size, 1);
  return counters.length > 0 && new Set(places).size === count && count >= cells * LEAST_FILLED;
}
