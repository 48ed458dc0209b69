// Making users' text safe to show, and short enough.

const BREAKS_AND_TABS = /[\t-\r\u0085\u2028\u2029]+/g;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu;
/** No script stacks more than four marks on a letter; more would spill over other lines. */
const PILED_MARKS = /(\p{M}{4})\p{M}+/gu;
const GRAPHEMES = new Intl.Segmenter("en");

/** One line without control characters or bidi overrides. */
export function toPlain(text: string): string {
  return text.replace(BREAKS_AND_TABS, " ").replace(UNPRINTABLE, "").replace(PILED_MARKS, "$1");
}

/** Like `toPlain`, but line breaks stay. */
export function toPlainLines(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(/[^\n]+/g, toPlain);
}

/** What a reader sees as single characters. */
export function graphemes(text: string): string[] {
  return Array.from(GRAPHEMES.segment(text), ({ segment }) => segment);
}

/** At most `length` code units. It cuts the middle, since similar titles tend to differ at the end. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const tail = Math.floor(length / 3);
  const cut = `${text.slice(0, length - tail - 1)}…${text.slice(text.length - tail)}`;
  return cut.replace(/\p{Cs}/gu, "");
}

/** Shortens labels, but not so that different ones look alike. */
export function shortenApart(labels: readonly string[], length: number): string[] {
  return cutApart(labels, (label) => shorten(label, length));
}

/**
 * Cuts each label. Those that `cut` would make alike first lose the start that they share, and if
 * that is not enough they are numbered by their places in the list.
 */
export function cutApart(labels: readonly string[], cut: (label: string) => string): string[] {
  const cuts = cutAfterSharedStart(labels, cut);
  const owners = new Map<string, Set<string>>();
  cuts.forEach((short, index) =>
    owners.set(short, (owners.get(short) ?? new Set<string>()).add(labels[index]!)),
  );
  return cuts.map((short, index) =>
    owners.get(short)!.size > 1 ? cut(`#${index + 1} ${labels[index]}`) : short,
  );
}

function cutAfterSharedStart(labels: readonly string[], cut: (label: string) => string): string[] {
  const alike = new Map<string, Set<string>>();
  for (const label of labels) {
    const short = cut(label);
    alike.set(short, (alike.get(short) ?? new Set<string>()).add(label));
  }
  const cuts = new Map<string, string>();
  for (const [short, group] of alike) {
    const members = [...group];
    const start = members.length > 1 ? sharedStart(members) : 0;
    const rests = members.map((label) => `…${label.slice(start)}`);
    const apart = start > 1 ? rests.map(cut) : members.map(() => short);
    members.forEach((label, index) => cuts.set(label, apart[index]!));
  }
  return labels.map((label) => cuts.get(label)!);
}

/** The length of the start that some different texts share, less a word that it would split. */
function sharedStart([first = "", ...others]: readonly string[]): number {
  let length = 0;
  while (length < first.length && others.every((text) => text[length] === first[length])) length++;
  return first.slice(0, length).replace(/(?<= )\S{0,8}$|\p{Cs}$/u, "").length;
}
