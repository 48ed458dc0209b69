import type { Builtin } from "../../engine/languages/script/starlark/index.js";
import { SECTIONS } from "../../engine/languages/script/library/index.js";
import { nearest } from "../../common/spelling.js";
import type { Paragraph } from "../../render/reply.js";
import { type Preset, PRESETS } from "./presets.js";

type Page = readonly [topic: string, text: readonly Paragraph[]];

const headline = (text: string): Paragraph => ({ style: "headline", text });
const body = (text: string): Paragraph => ({ style: "body", text });
const note = (text: string): Paragraph => ({ style: "note", text });
const code = (...lines: readonly string[]): Paragraph => ({
  style: "code",
  text: lines.join("\n"),
});

const OVERVIEW = [
  headline("I work out the exact odds of any roll, and chart them."),
  code(
    "4d6kh3          keep the highest 3 of 4d6",
    "d20+5 >= 15     the chance of success",
    "2d6 vs 1d12     compare two rolls",
    "blades dice=3   a game's preset",
  ),
  body("Ask with /dice, mention me, or choose Dice odds in any message's menu."),
  body("Under an answer or a script, mention me with a change, such as >= 15 or dc = 18."),
  note("More: help notation, help threads, help presets, help scripts, help explode."),
];

const NOTATION = [
  headline("Notation"),
  code(
    "2d6+3  d%  4dF  d{1,1,2,3}   dice",
    "4d6kh3  4d6dl1  2d20kl1      keep or drop",
    "d20+5 adv  d20+5 dis         advantage",
    "3d6!  d8!>=7                 explode",
    "2d6r1  2d6ro<3               reroll",
    "6d10>=7  6d10>=7f1           count successes",
    "d20+5 >= 15  {3d6}>=12       chance of a total",
    "2d6 vs 1d12  d6, d8, d10     compare",
  ),
  note("Every answer says how I read the roll, as dice bots disagree about some signs."),
];

const THREADS = [
  headline("Follow-ups"),
  body("Mention me in a thread, or in a reply, and I run your message against the script there."),
  code(
    "(nothing)       run the script",
    ">= 15           test the roll",
    "+ 2             change the roll",
    "vs 2d8          compare with another",
    "dc = 18         change a value, beside the original",
    "roll.p_ge(12)   ask something new of the script",
  ),
];

const SCRIPTS = [
  headline("Scripts are written like Python, with dice as values."),
  code("dc = 15", "roll = d20 + 5", 'output("Hit", roll.p_ge(dc))'),
  ...SECTIONS.map(({ title, builtins }) => body(`${title}: ${names(builtins)}`)),
  note("Each has its own help, such as: help explode."),
];

const PRESET_LIST = [
  headline("Presets are ready scripts for games."),
  code(names(PRESETS)),
  body("Run one by its name, with any values to change: blades dice=3."),
  note("Each has its own help, such as: help blades."),
];

const PAGES = byTopic([
  ["notation", NOTATION],
  ["threads", THREADS],
  ["scripts", SCRIPTS],
  ["presets", PRESET_LIST],
  ...PRESETS.map(presetPage),
  ...SECTIONS.flatMap(({ builtins, receiver }) => builtins.map((b) => builtinPage(b, receiver))),
]);

/** The topic in `help explode`, or "" for help in general. Undefined if the text is not asking. */
export function helpAskedFor(text: string): string | undefined {
  const match = /^(?:\/dice\s+)?(?:help|\?)(?:\s+([\w.-]+)(?:\(\))?)?\s*[?!]?$/i.exec(text);
  return match ? (match[1] ?? "") : undefined;
}

export function help(asked: string): Paragraph[] {
  // `roll.p_ge` is filed under `p_ge`.
  const topic = asked.toLowerCase().replace(/^\w*\./, "");
  if (topic === "" || topic === "me") return OVERVIEW;
  const page = PAGES.get(topic);
  if (page) return page;

  const meant = nearest(topic, PAGES.keys());
  const unknown = `I have no help on "${asked}".`;
  if (meant === undefined) return [body(unknown), ...OVERVIEW];
  return [note(`${unknown} This is the nearest: ${meant}.`), ...help(meant)];
}

/** Things that share a name, such as a function and a method, share a page. */
function byTopic(pages: readonly Page[]): Map<string, Paragraph[]> {
  const merged = new Map<string, Paragraph[]>();
  for (const [name, page] of pages) {
    const topic = name.toLowerCase();
    merged.set(topic, [...(merged.get(topic) ?? []), ...page]);
  }
  return merged;
}

function presetPage({ name, question, settings }: Preset): Page {
  const advice = note(`Run it as ${name}, followed by any of these that you want to change.`);
  return [name, [headline(question), code(...settings), advice]];
}

function builtinPage({ name, signature, summary, example }: Builtin, receiver?: string): Page {
  const call = receiver === undefined ? signature : `${receiver}.${signature}`;
  return [name, [headline(call), body(summary), code(example)]];
}

function names(things: readonly { readonly name: string }[]): string {
  return things.map(({ name }) => name).join(", ");
}
