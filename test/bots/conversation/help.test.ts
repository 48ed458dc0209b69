import { expect, test } from "vitest";
import { help, helpAskedFor } from "../../../src/bots/conversation/help.js";
import { PRESETS } from "../../../src/bots/conversation/presets.js";
import { toMarkdown } from "../../../src/bots/discord/markdown.js";
import { DICE_BUILTINS } from "../../../src/engine/languages/script/library/index.js";
import { evaluate } from "../../../src/index.js";

const words = (topic: string) =>
  help(topic)
    .map(({ text }) => text)
    .join("\n");

test.each([
  ["help", ""],
  ["Help?", ""],
  ["/dice help roll.p_ge()", "roll.p_ge"],
  ["help = 3", undefined],
  ["helpers", undefined],
  ["help me with 2d6", undefined],
])("%j asks for help on %j", (text, topic) => expect(helpAskedFor(text)).toBe(topic));

test("every builtin and preset is listed, and has a page", () => {
  for (const { name, summary, example } of DICE_BUILTINS) {
    expect(words("scripts")).toContain(name);
    expect(words(name)).toContain(`${summary}\n${example}`);
  }
  for (const { name, question } of PRESETS) {
    expect(words("presets")).toContain(name);
    expect(words(name)).toContain(question);
  }
  expect(help("roll.p_ge")).toEqual(help("p_ge"));
});

test("every page fits one Discord message", () => {
  const named = [...DICE_BUILTINS, ...PRESETS].map(({ name }) => name);
  const topics = ["", "notation", "threads", "scripts", "presets", ...named];
  expect(topics.filter((topic) => toMarkdown(help(topic)).length > 2000)).toEqual([]);
});

test("every roll on the notation page is notation", () => {
  const [, { text }] = help("notation");
  const rolls = text.split("\n").flatMap((line) => line.split(/ {2,}/).slice(0, -1));
  expect(rolls.map((roll) => evaluate(roll).language)).toEqual(rolls.map(() => "notation"));
});

test("an unknown topic gets the overview", () => {
  expect(words("zzzzzz")).toBe(`I have no help on "zzzzzz".\n${words("")}`);
});
