import type { Output } from "../../engine/report/report.js";

/** What some outputs' titles have in common, and what is left of each. */
export interface Names {
  /** Empty if the names are the whole titles. */
  readonly shared: string;
  readonly names: readonly string[];
}

/** Titles up to this length fit in a legend whole. */
const LONGEST_WHOLE_NAME = 30;
const SHORTEST_SHARED = 12;
/** Abbreviations that are typed in lower case as names, but read in capitals. */
const ABBREVIATIONS = new Set(["ac", "dc", "hp", "tn"]);

/** Names that tell outputs apart: their variants' labels, or the words by which long titles differ. */
export function nameOutputs(outputs: readonly Output[]): Names {
  const shared = outputs[0]!.variant?.of;
  if (shared !== undefined && outputs.every(({ variant }) => variant?.of === shared)) {
    return { shared, names: outputs.map(({ variant }) => variant!.label) };
  }
  const titles = outputs.map(({ title }) => title);
  if (titles.length > 1 && titles.every((title) => title === titles[0])) {
    return { shared: titles[0]!, names: titles.map((_, index) => `#${index + 1}`) };
  }
  const isLong = titles.length > 1 && titles.some(({ length }) => length > LONGEST_WHOLE_NAME);
  return isLong ? splitSharedWords(titles) : { shared: "", names: titles };
}

function splitSharedWords(titles: readonly string[]): Names {
  const words = titles.map((title) => title.split(" "));
  const first = words[0]!;
  // Every name keeps a word of its own.
  const spare = Math.min(...words.map(({ length }) => length)) - 1;
  const isShared = (place: number): boolean =>
    words.every((each) => each.at(place) === first.at(place));
  let [head, tail] = [0, 0];
  while (head < spare && isShared(head)) head++;
  while (head + tail < spare && isShared(-1 - tail)) tail++;
  const shared = [...first.slice(0, head), "…", ...first.slice(first.length - tail)].join(" ");
  // Taking out a word or two saves less than it costs to read around the gap.
  if (shared.length < SHORTEST_SHARED) return { shared: "", names: titles };
  return { shared, names: words.map((each) => each.slice(head, each.length - tail).join(" ")) };
}

/** A parameter's name as it is read: "AC" for `ac`, and "hit points" for `hit_points`. */
export function nameParameter(parameter: string): string {
  return parameter
    .split("_")
    .map((word) => (ABBREVIATIONS.has(word) ? word.toUpperCase() : word))
    .join(" ");
}

/** "AC 16", as players say it, but "dice = 4". */
export function nameValue(parameter: string, value: string): string {
  if (parameter === "") return value;
  return `${parameter}${ABBREVIATIONS.has(parameter.toLowerCase()) ? " " : " = "}${value}`;
}
