import { expect, test } from "vitest";
import { help, helpAskedFor, MAIN_TOPICS } from "../../../src/bots/conversation/help/help.js";
import { PRESETS } from "../../../src/engine/questions/presets/catalogue.js";
import { toMarkdown } from "../../../src/bots/discord/delivery/markdown.js";
import { DiceError, orRefusal } from "../../../src/common/errors.js";
import { DICE_BUILTINS } from "../../../src/engine/languages/script/library/index.js";
import { evaluate } from "../../../src/index.js";

const words = async (topic: string) => (await help(topic)).map(({ text }) => text).join("\n");

test.each([
  ["help", ""],
  ["Help?", ""],
  ["/dice help roll.p_ge()", "roll.p_ge"],
  ["help = 3", undefined],
  ["helpers", undefined],
  ["help me with 2d6", undefined],
])("%j asks for help on %j", (text, topic) => expect(helpAskedFor(text)).toBe(topic));

test("every builtin and preset is listed, and has a page", async () => {
  for (const { name, summary, example } of DICE_BUILTINS) {
    expect(await words("scripts")).toContain(name);
    expect(await words(name)).toContain(`${summary}\n${example}`);
  }
  for (const { name, question } of PRESETS) {
    expect(await words("presets")).toMatch(new RegExp(`^${name}: `, "m"));
    expect(await words("presets")).toContain(question.split(": ").at(-1));
    expect(await words(name)).toContain(question);
  }
  expect(await help("roll.p_ge")).toEqual(await help("p_ge"));
  expect(await help("40k")).toEqual(await help("warhammer"));
});

test("every page fits one Discord message", async () => {
  const named = [...DICE_BUILTINS, ...PRESETS].map(({ name }) => name);
  const topics = ["", ...MAIN_TOPICS, ...named];
  const pages = await Promise.all(topics.map(help));
  expect(topics.filter((_, at) => toMarkdown(pages[at]).length > 2000)).toEqual([]);
});

test("every roll on the notation page is notation", async () => {
  const [, { text }] = await help("notation");
  const rolls = text.split("\n").flatMap((line) => line.split(/ {2,}/).slice(0, -1));
  expect(rolls.map((roll) => evaluate(roll).language)).toEqual(rolls.map(() => "notation"));
});

test.each(["", "words", "attack", "crit", "save", "cards", "sweep", "anydice"])(
  "every example of help %s is answered",
  async (topic) => {
    const block = (await help(topic)).find(({ style }) => style === "code");
    const examples = block?.text.split("\n") ?? [];
    expect(examples).not.toEqual([]);
    const isRefused = (text: string) => orRefusal(() => evaluate(text)) instanceof DiceError;
    expect(examples.filter(isRefused)).toEqual([]);
  },
);

test("every topic that the overview names has a page", async () => {
  const topics = (await words(""))
    .split("help and then ")[1]
    .split(/, | or |\./)
    .filter(Boolean);
  expect(topics).toEqual(expect.arrayContaining(["crit", "save", "cards", "table", "sweep"]));
  for (const topic of topics) expect(await words(topic)).not.toContain("no help");
});

test("an unknown topic gets the overview", async () => {
  expect(await words("zzzzzz")).toBe(`I have no help on "zzzzzz".\n${await words("")}`);
});
