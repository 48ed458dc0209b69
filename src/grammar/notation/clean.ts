// Takes off what other dice rollers and virtual tabletops put around notation.
import type { Limits } from "../../common/limits.js";
import { clean, cut, type Dialect } from "../input/clean.js";
import type { Line } from "../input/scanner.js";
import type { SourceText } from "../input/source.js";

/** People who know AnyDice write `output 4d6kh3`. */
const OUTPUT_WORD = /^[ \t]*output[ \t]+(?=-?(?:\d|d[\d%{F]))/i;

/** Each matches a wrapper, with the roll inside it as its first group. */
const WRAPPERS: readonly RegExp[] = [
  // Foundry: [[/r 1d20+5 # Attack]]{+5}, and [[/damage 2d6 type=fire]].
  /\[\[ ?\/(?:r|roll|dice|[bps]r|gmr|(?:gm|blind|public|self)roll|damage|heal|healing) +(?:formula=)?([^#]{1,200}?)(?:#[^\]]{0,200}| [a-z]+=[^\]]{0,200}| average| extended)?\]\](?!\])(?:\{[^{}]{0,200}\})?/dgi,
  // Pathfinder on Foundry: @Damage[2d6[fire],1d4[cold]|options:area-damage]{Burn}.
  /@Damage\[((?:[^[\]|]|\[[^[\]]{0,60}\]){1,200})(?:\|[^\]]{0,200})?\](?:\{[^{}]{0,200}\})?/dgi,
  // 5etools: {@damage 2d6+3}.
  /\{@(?:dice|damage) ([^{}|]{1,200})(?:\|[^{}]{0,200})?\}/dgi,
  // Forums: [roll=Attack]1d20+5[/roll].
  /\[(?:roll\d*|dice)(?:=[^\]]{0,60})?\](.{1,200}?)\[\/(?:roll\d*|dice)\]/dgi,
];

/** Roll20 puts the result into its turn order. */
const TRACKER = /&\{tracker\}/gi;

export const NOTATION_DIALECT: Dialect = {
  language: "notation",
  tidying: { signs: /output|[[{]/i, tidy },
};

export function cleanNotation(typed: string, limits: Limits): SourceText {
  return clean(typed, limits, NOTATION_DIALECT);
}

function tidy(line: Line): void {
  if (!line.continues) cut(line, 0, OUTPUT_WORD.exec(line.text)?.[0].length ?? 0);
  if (!/[[{]/.test(line.text)) return;
  for (const wrapper of WRAPPERS) {
    const found = Array.from(line.text.matchAll(wrapper), ({ indices }) => indices!);
    unwrap(
      line,
      found.map(([whole, roll]) => ({ whole: whole!, roll: roll! })),
    );
  }
  line.text = line.text.replaceAll(TRACKER, (tracker) => " ".repeat(tracker.length));
  unwrap(line, inlineRolls(line.text.slice(0, line.comment)));
}

type Offsets = readonly [start: number, end: number];

interface Wrapped {
  readonly whole: Offsets;
  readonly roll: Offsets;
}

/** A wrapper around the whole line goes, and any other becomes round brackets. */
function unwrap(line: Line, all: readonly Wrapped[]): void {
  const wrapped = all.filter(({ whole }) => whole[0] < (line.comment ?? Infinity));
  if (wrapped.length === 0) return;
  const characters = line.text.split("");
  for (const { whole, roll } of wrapped) {
    const [start, end] = whole;
    if (/^(?:@damage|\[\[ ?\/damage)/i.test(line.text.slice(start, start + 10)))
      addParts(characters, roll);
    characters.fill("", start, roll[0]).fill("", roll[1], end);
    if (start === 0 && /^\s*(?:#|$)/.test(line.text.slice(end))) continue;
    [characters[start], characters[end - 1]] = ["(", ")"];
  }
  line.text = characters.join("");
  line.origins = line.origins.filter((_, offset) => characters[offset] !== "");
  line.comment = line.text.includes("#") ? line.text.indexOf("#") : undefined;
}

/** The parts of one damage roll are joined by commas or `&`, and add up. */
function addParts(characters: string[], [start, end]: Offsets): void {
  for (let at = start, depth = 0; at < end; at++) {
    const character = characters[at]!;
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character)) depth--;
    else if (depth === 0 && ",&".includes(character)) characters[at] = "+";
  }
}

/** Roll20's `[[1d8+2]]`: doubled square brackets with no comma directly between them. */
function inlineRolls(code: string): Wrapped[] {
  const rolls: Wrapped[] = [];
  const open: { at: number; isRoll: boolean }[] = [];
  for (const { 0: mark, index: at } of code.matchAll(/[()[\]{},]/g)) {
    const inner = open.at(-1);
    if (mark === ",") {
      if (inner) inner.isRoll = false;
    } else if ("([{".includes(mark)) {
      open.push({ at, isRoll: mark === "[" });
    } else if (open.pop()?.isRoll && inner && code[at + 1] === "]") {
      const outer = open.at(-1);
      if (outer?.isRoll && outer.at === inner.at - 1) {
        rolls.push({ whole: [outer.at, at + 2], roll: [inner.at + 1, at] });
        outer.isRoll = false;
      }
    }
  }
  return rolls;
}
