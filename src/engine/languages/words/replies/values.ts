// Values given in words, to a script or a preset: `what if dice is 8`, `pathfinder +9 dc 18`.
import { listed } from "../../../../common/wording.js";
import { errorAt, textOf } from "../../../../grammar/input/source.js";
import type { GivenValue } from "../../../../grammar/words/frame.js";
import { parseSettings } from "../../../../grammar/words/parse.js";
import { sourceOf, tokensOf, type Token } from "../../../../grammar/words/tokens.js";
import { keyOf, VOCABULARY, type Meaning } from "../../../../grammar/words/vocabulary/index.js";
import type { NamedValue, Program, Values } from "../../language.js";
import { quote } from "../quote.js";

/** Names that stand for each other, where a program has only one of them. */
const SYNONYMS = [
  ["dc", "ac", "target", "difficulty"],
  ["hp", "hit_points"],
  ["need", "needed"],
  ["bonus", "modifier", "stat", "skill", "hit"],
];
const YES_OR_NO = new Set(["True", "False"]);

/** Undefined unless the text is nothing but values of the program. */
export function readValues(text: string, program: Program): Values | undefined {
  const { values } = program;
  const words = wordsFor(values);
  const tokens = tokensOf(sourceOf(text), words).map((token) => asName(token, words));
  // A misspelt name gets its own refusal, which offers the right one.
  if (tokens.some(({ correction, terminals }) => correction && terminals.startsWith("name:")))
    return;
  const settings = parseSettings(
    tokens,
    values.map(({ name }) => name),
  );
  if (!settings) return undefined;
  const entries = settings.map((setting) => entryOf(setting, values));
  if (entries.includes(undefined)) return undefined;
  const given = new Map(entries.filter((entry) => entry !== undefined));
  return given.size === entries.length ? given : undefined;
}

function wordsFor(values: readonly NamedValue[]): Map<string, Meaning> {
  const words = new Map<string, Meaning>();
  const add = (spelling: string, index: number): void => {
    const key = keyOf(spelling.toLowerCase().replaceAll("_", " "));
    if (!words.has(key)) words.set(key, { wordClass: "topic", terminals: `name:${index}` });
  };
  const offered = [...values.entries()].filter(([, { isInternal }]) => !isInternal);
  for (const [index, { name }] of offered) add(name, index);
  for (const [index, { name }] of offered) {
    add(name.endsWith("s") ? name.slice(0, -1) : `${name}s`, index);
    const synonyms = SYNONYMS.find((names) => names.includes(name)) ?? [];
    const isOnly = offered.filter(([, value]) => synonyms.includes(value.name)).length === 1;
    for (const synonym of isOnly ? synonyms : []) add(synonym, index);
  }
  return words;
}

/** "Armor class" and "dmg" name the values that "ac" and "damage" do. */
function asName(token: Token, words: ReadonlyMap<string, Meaning>): Token {
  const meaning = VOCABULARY.has(token.terminals) ? words.get(token.terminals) : undefined;
  return meaning ? { ...token, ...meaning } : token;
}

function entryOf(setting: GivenValue, values: readonly NamedValue[]): [string, string] | undefined {
  const { name, code } = setting;
  const isSwitch = YES_OR_NO.has(values.find((value) => value.name === name)?.code ?? "");
  if (name !== null && (code === null || code === "no")) {
    return isSwitch ? [name, code === null ? "True" : "False"] : undefined;
  }
  if (name !== null) return [name, code!];
  const offered = values.filter(({ isInternal }) => !isInternal);
  const isSigned = /^(?:[-+]|plus|minus)/i.test(textOf(setting.span));
  const fitting = offered.filter((value) => {
    if (code!.includes("d")) return /\bd\d|\dd\d/.test(value.code) || value.name === "damage";
    return isSigned ? SYNONYMS.at(-1)!.includes(value.name) : value.isNumber;
  });
  const meant =
    fitting.length > 1 && isSigned ? fitting.filter((value) => value.name === "bonus") : fitting;
  if (meant.length === 1 && (!code!.includes("d") || offered.length < values.length))
    return [meant[0]!.name, code!];
  if (meant.length === 0 || code!.includes("d")) return undefined;
  const names = meant.map((value) => value.name);
  throw errorAt(setting.span, "syntax", `I cannot tell which value ${quote(setting)} is for.`, {
    advice: `Name it: ${listed(names.slice(0, 8), "or")}.`,
    mends: names.slice(0, 3).map((each) => `${each} = ${code}`),
  });
}
