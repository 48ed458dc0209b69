import { expect, it } from "vitest";
import { DEFAULT_LIMITS } from "../../src/common/limits.js";
import type { Ask } from "../../src/render/reply.js";
import { respond } from "../../src/render/respond.js";
import { terminalText } from "../../src/render/text/terminal.js";

const reply = (question: Ask["question"], more: Partial<Ask> = {}) =>
  respond({ question, view: "exactly", ...more }, DEFAULT_LIMITS);

it("answers a test with one line, one chart and a way back to the question", async () => {
  const { kind, text, charts, resolved } = await reply({ source: "d20+5 >= 15" });
  expect([kind, text[0].text, charts.length]).toEqual(["answer", "d20+5 >= 15: 55% (11/20)", 1]);
  expect(resolved?.script).toBe("d20+5 >= 15");
});

it("shows an override beside the original", async () => {
  const source = 'dc = 15\noutput("Hit", (d(20) + 5).p_ge(dc))';
  const { text, charts } = await reply({ source, followUps: ["dc = 18"] });
  expect(text.map((paragraph) => paragraph.text)).toEqual([
    "Hit (dc = 18): 40% (2/5)",
    "Hit (original): 55% (11/20)",
  ]);
  expect(charts).toHaveLength(1);
});

it("refuses bad input with its place, and offers it for editing", async () => {
  const source = "roll = 2d6\noutput(rol)";
  const { kind, text, charts, resolved } = await reply({ source });
  expect([kind, charts, resolved?.script]).toEqual(["refusal", [], source]);
  expect(text).toContainEqual({ style: "code", text: "2 | output(rol)\n           ^^^" });
});

it("is silent on talk only when it was not addressed by name", async () => {
  const thanks = { source: "2d6", followUps: ["thanks!"] };
  expect((await reply(thanks, { mayBeTalk: true })).kind).toBe("silence");
  expect((await reply(thanks)).kind).toBe("refusal");
});

it("lets only its own colours reach a terminal", () => {
  const headline = { style: "headline", text: "a\u001b[2J\u202eb" } as const;
  expect(terminalText(headline, false)).toBe("a[2Jb");
  expect(terminalText(headline, true)).toBe("\u001b[1ma[2Jb\u001b[22m");
});

it("rolls words once, so that no miss comes with damage", async () => {
  const question = { source: "+7 to hit, AC 15, 2d6+4 damage", followUps: ["with bless"] };
  const { text } = await reply(question, { view: "roll" });
  const results = text.filter(({ style }) => style === "headline").map((each) => each.text);
  expect(results).toEqual([expect.stringMatching(/^Damage \(with Bless\): rolled \d+$/)]);
  expect(text[1].text).toMatch(/of rolls/);
});

it("says so when there is nothing to roll, and shows the odds", async () => {
  const { text, view } = await reply({ source: "d20 >= 10..12" }, { view: "roll" });
  expect(view).toBe("exactly");
  expect(text.at(-1)?.text).toMatch(/^Nothing was rolled/);
});

it("gives the mean of a swept test's roll once, as it does not change", async () => {
  const { text } = await reply({ source: "d20+7 >= 12..20" });
  expect(text[1].text).toBe("d20+7: mean 17.50");
});

it("keeps the lines of an answer together, above how it was read", async () => {
  const { text } = await reply({ source: "blades dice=1..6" });
  const at = (start: string) => text.findIndex((each) => each.text.startsWith(start));
  expect([at("Partial"), at("Full"), at("Critical"), at("Blades")]).toEqual([1, 2, 3, 4]);
});
