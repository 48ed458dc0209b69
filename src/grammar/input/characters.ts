/** What keyboards, word processors and web pages put in place of plain characters. */
const LOOKALIKES: readonly (readonly [RegExp, string])[] = [
  [/\p{Zs}/u, " "],
  [/[\u0085\u2028\u2029]/u, "\n"],
  [/\p{Default_Ignorable_Code_Point}/u, ""],
  [/[−–‐‑‒➖]/u, "-"],
  [/➕/u, "+"],
  [/[×✕✖∗⋅]/u, "*"],
  [/[÷➗∕]/u, "/"],
  [/[≥⩾≧]/u, ">="],
  [/[≤⩽≦]/u, "<="],
  // The space keeps `2d6≠7` from reading as dice that explode on 7.
  [/≠/u, " !="],
  [/[…‥]/u, ".."],
  [/、/u, ","],
];

const FULL_WIDTH = /[！-～]/u;

/** The plain spelling of one character outside a string. */
export function plainForm(character: string): string {
  if (character === "\f" || character === "\v") return " ";
  if (character < "\u0080") return character;
  if (FULL_WIDTH.test(character)) return character.normalize("NFKC");
  return LOOKALIKES.find(([pattern]) => pattern.test(character))?.[1] ?? character;
}
