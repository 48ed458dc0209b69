import fs from "node:fs";
import type { Question } from "../../engine/questions/question.js";

/** A game's script from examples/, to run by name. */
export interface Preset {
  readonly name: string;
  /** What it answers, from the comment on its first line. */
  readonly question: string;
  /** The lines that hold the values to change. */
  readonly settings: readonly string[];
  readonly source: string;
}

const FOLDER = new URL("../../../examples/", import.meta.url);
const NAME_AND_EQUALS = /^([A-Za-z_]\w*)\s*=(?!=)/;

export const PRESETS: readonly Preset[] = fs
  .readdirSync(FOLDER)
  .filter((file) => file.endsWith(".dice"))
  .sort()
  .map(readPreset);

function readPreset(file: string): Preset {
  const source = fs.readFileSync(new URL(file, FOLDER), "utf8");
  const lines = source.split(/\r?\n/);
  const fromFirstSetting = lines.slice(lines.findIndex((line) => NAME_AND_EQUALS.test(line)));
  const count = fromFirstSetting.findIndex((line) => !NAME_AND_EQUALS.test(line));
  return {
    name: file.slice(0, -".dice".length),
    question: lines[0]?.replace(/^#\s*/, "") ?? "",
    settings: fromFirstSetting.slice(0, count),
    source,
  };
}

export function findPreset(name: string): Preset | undefined {
  return PRESETS.find((preset) => preset.name === name.toLowerCase());
}

/** The presets whose name or question holds the text, those that begin with it first. */
export function presetsMatching(text: string): Preset[] {
  const wanted = text.trim().toLowerCase();
  const begins = ({ name }: Preset): number => Number(name.startsWith(wanted));
  return PRESETS.filter(({ name, question }) =>
    `${name} ${question}`.toLowerCase().includes(wanted),
  ).sort((a, b) => begins(b) - begins(a));
}

interface PresetCall {
  readonly question: Question;
  /** Tells readers which values were used, as they do not see the script. */
  readonly caption: string;
}

/** Reads `blades dice=3`. Undefined unless the text is a preset's name and values. */
export function readPresetCall(text: string): PresetCall | undefined {
  const [, name = "", rest = ""] = /^([\w-]+)(?:[\s:,]+(.*))?$/s.exec(text) ?? [];
  const preset = findPreset(name);
  const overrides = preset && readValues(rest);
  if (!overrides) return undefined;
  const defaults = readValues(preset.settings.map((line) => line.replace(/#.*/, "")).join(" "));
  const values = [...new Map([...(defaults ?? []), ...overrides])].map((pair) => pair.join("="));
  return {
    question: { source: preset.source, overrides },
    caption: ["Preset:", preset.name, ...values].join(" "),
  };
}

/** Splits `damage=2d6 + 3, ac=15` at each name that stands outside brackets and quotes. */
function readValues(text: string): [name: string, value: string][] | undefined {
  const values: [string, string][] = [];
  let depth = 0;
  for (const [piece] of text.matchAll(/"[^"]*"|'[^']*'|[A-Za-z_]\w*(?:\s*=(?!=))?|./gs)) {
    const name = depth === 0 ? NAME_AND_EQUALS.exec(piece)?.[1] : undefined;
    const current = values.at(-1);
    if (name !== undefined) values.push([name, ""]);
    else if (current) current[1] += piece;
    else return undefined;
    if ("([{".includes(piece)) depth++;
    if (")]}".includes(piece)) depth--;
  }
  return values.map(([name, value]) => [name, value.trim().replace(/[,;]$/, "")]);
}
