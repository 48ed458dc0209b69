// Finds a page of help: one that is written by hand, a preset's, or a builtin's.
import { nearest } from "../../../common/spelling.js";
import { findPreset, type Preset, PRESETS } from "../../../engine/questions/presets/catalogue.js";
import { shorten } from "../../../render/format/plain.js";
import type { Paragraph } from "../../../render/reply.js";
import { body, code, headline, type HelpPage, note, OVERVIEW, WRITTEN_PAGES } from "./pages.js";

const ASKING = /^(?:\/dice\s+)?(?:help|\?)(?:\s+([\w.-]+)(?:\(\)|\s+rules)?)?\s*[?!]?$/i;
const MAX_TOPIC = 40;

const PRESET_LIST = [
  headline("Run a preset by its name: blades dice=3"),
  body(PRESETS.map(presetLine).join("\n")),
  note("Each has its own help: help blades"),
];

const MAIN_PAGES: readonly HelpPage[] = [
  ...WRITTEN_PAGES.flatMap(([topics, page]) => topics.map((topic): HelpPage => [topic, page])),
  ["presets", PRESET_LIST],
];

export const MAIN_TOPICS: readonly string[] = [...MAIN_PAGES.map(([topic]) => topic), "scripts"];

const PAGES = [...MAIN_PAGES, ...PRESETS.map(presetPage)];

/** The topic in `help explode`, or "" for help in general. Undefined if the text is not asking. */
export function helpAskedFor(text: string): string | undefined {
  const match = ASKING.exec(text);
  return match ? (match[1] ?? "") : undefined;
}

export async function help(asked: string): Promise<readonly Paragraph[]> {
  // `roll.p_ge` is filed under `p_ge`.
  const topic = asked.toLowerCase().replace(/^\w*\./, "");
  if (topic === "" || topic === "me") return OVERVIEW;

  // The builtins bring the whole engine with them, which a process of bots otherwise never loads.
  const { BUILTIN_PAGES } = await import("./builtins.js");
  const all = [...PAGES, ...BUILTIN_PAGES];
  const page = [...new Set([topic, findPreset(topic)?.name])].flatMap((name) => lookUp(name, all));
  if (page.length > 0) return page;

  const meant = nearest(
    topic,
    all.map(([name]) => name),
  );
  const unknown = `I have no help on "${shorten(asked, MAX_TOPIC)}".`;
  if (meant === undefined) return [body(unknown), ...OVERVIEW];
  return [note(`${unknown} This is the nearest: ${meant}.`), ...lookUp(meant, all)];
}

/** Things that share a name, such as a function and a method, share a page. */
function lookUp(topic: string | undefined, pages: readonly HelpPage[]): Paragraph[] {
  return pages.filter(([name]) => name === topic).flatMap(([, text]) => text);
}

/** The list must fit one message, so it leaves out a game that the preset's name already says. */
function presetLine({ name, question }: Preset): string {
  const [, game = "", asked = question] = /^(.*): (.*)$/.exec(question) ?? [];
  const [firstWord = name] = name.split("-");
  const isImplied =
    ["", "Any game"].includes(game) || game.toLowerCase().replaceAll("-", "").includes(firstWord);
  return isImplied ? `${name}: ${asked}` : `${name}: ${game}, ${asked}`;
}

function presetPage({ name, otherNames, question, assumptions, inputs }: Preset): HelpPage {
  const lines = inputs.map(
    (input) => `${input.name} = ${input.code}${input.meaning && `  # ${input.meaning}`}`,
  );
  const names = [name, ...otherNames].join(" or ");
  return [
    name,
    [
      headline(question),
      ...(assumptions === "" ? [] : [body(assumptions)]),
      code(...lines),
      note(`Run it as ${names}, followed by any of these that you want to change.`),
    ],
  ];
}
