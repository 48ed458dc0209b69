// The games that run by name. Each is a script in examples/ that opens with a header:
//
//     # Blades in the Dark: how does an action roll turn out? Any assumptions.
//     # More assumptions.
//     # Also: bitd, fitd
//     dice = 4  # What the value means
//
// The values down to the first blank line are the ones that are meant to be set. No parser is
// loaded here, so the bots can use this for help and autocomplete.
import type { PresetName } from "../../languages/language.js";
import { SOURCES } from "./sources.generated.js";

export interface Preset extends PresetName {
  /** What it answers. */
  readonly question: string;
  /** The rules that it takes for granted. Empty if they are simply the book's. */
  readonly assumptions: string;
  readonly inputs: readonly PresetInput[];
  readonly source: string;
}

export interface PresetInput {
  readonly name: string;
  /** The code of its default. */
  readonly code: string;
  /** Empty where the name says it all. */
  readonly meaning: string;
}

const OTHER_NAMES = "Also: ";

export const PRESETS: readonly Preset[] = SOURCES.map(([name, source]) => readPreset(name, source));

const BY_NAME = new Map(
  PRESETS.flatMap((preset) => namesOf(preset).map((name) => [name, preset] as const)),
);

function namesOf({ name, otherNames }: Preset): string[] {
  return [name, ...otherNames];
}

function readPreset(name: string, source: string): Preset {
  const lines = source.split(/\r?\n/);
  const header = lines.slice(0, lines.indexOf(""));
  const comments = header.filter((line) => line.startsWith("#")).map((line) => line.slice(2));
  const prose = comments.filter((line) => !line.startsWith(OTHER_NAMES)).join(" ");
  const endOfQuestion = prose.indexOf("?") + 1;
  return {
    name,
    otherNames: comments
      .filter((line) => line.startsWith(OTHER_NAMES))
      .flatMap((line) => line.slice(OTHER_NAMES.length).split(", ")),
    question: prose.slice(0, endOfQuestion),
    assumptions: prose.slice(endOfQuestion).trim(),
    inputs: header.flatMap((line) => {
      const [, input, code, meaning = ""] = /^(\w+) = (.+?)(?: +# (.*))?$/.exec(line) ?? [];
      return input && code ? [{ name: input, code, meaning }] : [];
    }),
    source,
  };
}

/** The preset that has this name, or this as one of its other names, in any case. */
export function findPreset(name: string): Preset | undefined {
  return BY_NAME.get(name.toLowerCase());
}

/** The presets whose names or question hold the text, those with a name that begins with it first. */
export function presetsMatching(text: string): Preset[] {
  const wanted = text.trim().toLowerCase();
  const begins = (preset: Preset): number =>
    Number(namesOf(preset).some((name) => name.startsWith(wanted)));
  return PRESETS.filter((preset) =>
    [...namesOf(preset), preset.question].join(" ").toLowerCase().includes(wanted),
  ).sort((a, b) => begins(b) - begins(a));
}
