/** Making users' text safe to show, and short enough. */

const BREAKS_AND_TABS = /[\t-\r\u0085\u2028\u2029]+/g;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu;
/** No script stacks more than four marks on a letter; more would spill over other lines. */
const PILED_MARKS = /(\p{M}{4})\p{M}+/gu;
const GRAPHEMES = new Intl.Segmenter("en");

/** One line without control characters or bidi overrides. */
export function toPlain(text: string): string {
  return text.replace(BREAKS_AND_TABS, " ").replace(UNPRINTABLE, "").replace(PILED_MARKS, "$1");
}

export function toPlainLines(text: string): string {
  return text
    .split(/\r\n|\r|\n/)
    .map(toPlain)
    .join("\n");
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
