// A loop leaves its counter in the titles of its outputs: "1d6", "2d6", "3d6". This finds it again.
//
// It is the reverse of engine/report/titles.ts, which is given the values of a sweep and only names
// them. Here nothing is known but the titles, so plurals and ordinals must be seen through as well.

/** How some titles differ, when it is only by their numbers. */
export interface Numbering {
  /** The titles with a letter for each number that varies: "Nd6". */
  readonly title: string;
  /** The counter that runs along the axis. */
  readonly along: Counter;
  /** Those of any further loops, whose values give a line each. */
  readonly across: readonly Counter[];
}

export interface Counter {
  readonly name: string;
  /** One for each title. */
  readonly values: readonly number[];
}

/** The numbers at one place in the titles, and what to write before the letter that replaces them. */
interface NumberSlot {
  readonly place: number;
  readonly values: readonly number[];
  readonly sign: string;
}

const NUMBER = /((?:[+-] ?)*\d+(?:\.\d+)?)/;
const LETTERS = ["N", "M", "K", "X", "Y"];
/** Nested loops may fill only a triangle of their grid, which is just over half of it. */
const LEAST_FILLED = 0.5;
const FEWEST_COLUMNS = 3;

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

/** Null unless the titles fill a line or a grid, each at a place of its own. */
export function findNumbering(titles: readonly string[]): Numbering | null {
  const pattern = patternOf(titles[0]!);
  if (titles.some((title) => patternOf(title) !== pattern)) return null;
  const pieces = titles.map((title) => title.split(NUMBER));
  const slots = pieces[0]!
    .flatMap((_, place) => (place % 2 === 1 ? readSlot(pieces, place) : []))
    .filter(({ values }) => new Set(values).size > 1);
  const counters: Counter[] = [];
  let written = pieces.at(-1)!;
  for (const slot of slots) {
    const { values } = slot;
    const formula = counters.map((counter) => formulaFor(values, counter)).find(Boolean);
    if (!formula && counters.length === LETTERS.length) return null;
    if (!formula) counters.push({ name: nameCounter(written, slot.place, counters), values });
    written = fillSlot(written, slot, formula ?? counters.at(-1)!.name);
  }
  const axes = chooseAxes(counters);
  return axes && { title: dropAssignments(written.join("")), ...axes };
}

/** Of two counters the first is the axis, as in a sweep. Of more, that which fills the grid best. */
function chooseAxes(counters: readonly Counter[]): Omit<Numbering, "title"> | null {
  const choices = counters.slice(0, counters.length === 2 ? 1 : undefined).map((along) => {
    const across = counters.filter((counter) => counter !== along);
    const rows = along.values.map((_, index) => valuesAt(across, index).join());
    const columns = new Set(along.values).size;
    const isWideEnough = counters.length <= 2 || columns >= FEWEST_COLUMNS;
    return { along, across, columns, share: isWideEnough ? shareFilled(along.values, rows) : 0 };
  });
  const [best] = choices.sort((a, b) => b.share - a.share || b.columns - a.columns);
  return best && best.share > LEAST_FILLED ? { along: best.along, across: best.across } : null;
}

/** What some counters stood at for the title at an index. */
export function valuesAt(counters: readonly Counter[], index: number): number[] {
  return counters.map(({ values }) => values[index]!);
}

/** The share of a grid's cells that the titles take, or 0 if two of them take the same one. */
function shareFilled(columns: readonly number[], rows: readonly string[]): number {
  const taken = new Set(columns.map((column, index) => `${column} ${rows[index]}`)).size;
  const cells = new Set(columns).size * new Set(rows).size;
  return taken === columns.length ? taken / cells : 0;
}

/** Beside a letter other than the d of dice, a name needs brackets to be seen as one. */
function fillSlot(pieces: readonly string[], { place, sign }: NumberSlot, name: string): string[] {
  const before = sign || pieces[place - 1]!;
  const after = pieces[place + 1]!.replace(/^(?:st|nd|rd)\b/, "th");
  const touchesLetter =
    /(?:[^\P{L}d]|\p{L}d)$/u.test(before) || /^(?!th\b|d(?!\p{L}))\p{L}/u.test(after);
  const isWord = name.length > 1 && (before.endsWith("d") || after.startsWith("d"));
  const needsBrackets = !name.startsWith("(") && (touchesLetter || isWord);
  return pieces.toSpliced(place, 2, sign + (needsBrackets ? `[${name}]` : name), after);
}

/** A sign that every title has stays text, as the hyphen of "Level-2" may be no minus. */
function readSlot(pieces: readonly string[][], place: number): NumberSlot {
  const texts = pieces.map((parts) => parts[place]!);
  const signs = texts.map((text) => text.replace(/[\d.]+$/, ""));
  const sizes = texts.map((text, index) => Number(text.slice(signs[index]!.length)));
  if (signs.every((sign) => sign === signs[0])) return { place, values: sizes, sign: signs[0]! };
  const isNegative = (sign: string): boolean => sign.split("-").length % 2 === 0;
  return {
    place,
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
  if (!isOnLine) return null;
  if (slope === 1 && offset === 0) return name;
  // Any two points lie on a line, and a falling or fractional one is harder to read than its rows.
  const isPlain = slope > 0 && Number.isInteger(slope) && Number.isInteger(offset);
  if (!isPlain || new Set(counts).size < FEWEST_COLUMNS) return null;
  return `(${slope === 1 ? "" : slope}${name}${offset > 0 ? "+" : ""}${offset || ""})`;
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
