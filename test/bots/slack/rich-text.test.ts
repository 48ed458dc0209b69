import { expect, test } from "vitest";
import { fromMrkdwn, fromRichText } from "../../../src/bots/slack/intake/rich-text.js";
import { composed } from "../../stand-ins/slack/composer.js";

test.each([
  "d20 < 5 && d20 > 2 &lt;",
  "2*d6*3 + 4*d4*2",
  "_hidden_ = pool.one",
  "x[:100:2] and `2d6` or `3d6`",
  "Look:\n```\nif a < b:\n    pool.top[:1234:]\n```\nGood?",
])("%j survives Slack's message box", (typed) => {
  const { text, blocks } = composed(`<@UBOT> ${typed}`);
  expect(fromMrkdwn(text)).toBe(typed);
  expect(fromRichText(blocks)?.replace(/```\n\n/, "```\n")).toBe(typed);
});

test("emphasis on the whole message is dropped", () => {
  expect(fromRichText(composed("<@UBOT> *4d6kh3*").blocks)).toBe("4d6kh3");
});

test.each([
  ["= 15", ">= 15"],
  ["15", ">15"],
  ["2d6", "2d6"],
])("the quotation %j was typed as %j", (text, typed) => {
  const quote = { type: "rich_text_quote", elements: [{ type: "text", text }] };
  expect(fromRichText([{ type: "rich_text", elements: [quote] }])).toBe(typed);
});

test("signs that arrive unescaped are not taken for a link", () => {
  expect(fromMrkdwn("d6<3 or d6>4")).toBe("d6<3 or d6>4");
});
