// Presets and saved rules that are named among words: `pathfinder +9 dc 18`, `blades with 3 dice`.
import { DiceError } from "../../../common/errors.js";
import { nearest } from "../../../common/spelling.js";
import { VOCABULARY } from "../../../grammar/words/vocabulary/index.js";
import type { Context, Program } from "../language.js";
import { programOf, withReply } from "./program.js";
import { readReply } from "./read/index.js";
import { frameOf } from "./replies/frames.js";
import { readValues } from "./replies/values.js";

const CALL_AND_WORDS = /^\s*((?:attack|save)(?: +\w+=\S+)+) +(\S.*)$/is;
/** As words, these open questions of their own. */
const ASKED_IN_WORDS = new Set(["attack", "save", "draw", "tries"]);

/** `attack ac=15 with bless` is a call with a follow-up, and keeps the preset's other values. */
export function readChangedCall(text: string, context: Context): Program | undefined {
  const [, call, words] = CALL_AND_WORDS.exec(text) ?? [];
  const frame = call && frameOf(context.read(call, "preset"));
  if (!frame) return undefined;
  return {
    ...programOf(withReply({ frame, text, notes: [] }, readReply(words!, context)), context),
    text,
  };
}

/** A preset or saved rule that the text names, with the values that it gives. */
export function readCall(text: string, context: Context): Program | undefined {
  const words = text.toLowerCase().split(/[^\w-]+/);
  // "vs blades" sets the preset against something, and is no call of it alone.
  if (/^\W*(?:vs?|versus|against|or|and|plus)\b/i.test(text)) return undefined;
  // Nor is "advantage vs +5" a call with that bonus.
  if (/^\W*\w+ (?:vs?|versus|or) (?:an? )?[-+]\d/i.test(text)) return undefined;
  for (const word of new Set(words)) {
    const preset = context.presets.find(
      ({ name, otherNames }) => name === word || otherNames.includes(word),
    );
    if (!preset || ASKED_IN_WORDS.has(preset.name)) continue;
    // A word of the vocabulary, such as "hits", names a preset only where it opens the text.
    if (VOCABULARY.get(word)?.terminals && word !== words[0]) continue;
    const at = new RegExp(`(?<![\\w-])${word}(?![\\w-])`, "i");
    const [named, rest] = [
      context.read(preset.name, "preset"),
      text.replace(at, " ".repeat(word.length)),
    ];
    const values = readValues(rest, named);
    // `cleave with advantage` is a saved rule with a follow-up.
    const followUp = !values && word === words[0] ? named.continueWith(rest.trim()) : undefined;
    if (followUp && followUp.kind !== "values") return followUp.program;
    if (!values) continue;
    const assignments = Array.from(values, ([name, code]) => `${name}=${code}`);
    return context.read([preset.name, ...assignments].join(" "), "preset");
  }
  return undefined;
}

/** @throws DiceError if the text is a call but for a slip in its name: `blade dice=3`. */
export function refuseMisspeltCall(text: string, { presets }: Context): void {
  const [, typed = "", values] = /^\s*([a-z-]+)( +\w+=.*)$/is.exec(text) ?? [];
  const names = presets.map(({ name }) => name);
  const meant = values && !names.includes(typed.toLowerCase()) && nearest(typed, names);
  if (!meant) return;
  throw new DiceError("syntax", `There is no preset named ${typed}.`, {
    advice: `Did you mean ${meant}?`,
    mends: [meant + values],
  });
}
