import fc from "fast-check";
import { expect, test } from "vitest";
import { textPost } from "../../../src/bots/conversation/posts/post.js";
import { toMarkdown } from "../../../src/bots/discord/delivery/markdown.js";
import { toMessage } from "../../../src/bots/discord/delivery/outgoing.js";

const PIECES = "`|```|*|_|~~|\\|[|](|<|@|everyone|#|https|://|\n|> |- |1. |a| |:|||".split("|");
const text = (size: number) =>
  fc.string({ unit: fc.constantFrom(...PIECES, "|"), maxLength: size, size: "max" });
const style = fc.constantFrom("headline", "body", "note", "code");
const visible = (markdown: string) => markdown.replaceAll("\u200b", "");

test.each([
  ["headline", "2*d6*3 >= 15", String.raw`**2\*d6\*3 >= 15**`],
  ["note", "one\n\ntwo", "-# one\n-# two"],
  ["body", "# a\n> b\n- c\n-# d\n1. e\n-3", "\\# a\n\\> b\n\\- c\n\\-# d\n1\\. e\n-3"],
  ["code", "a * b\n  ^", "```\na * b\n  ^\n```"],
] as const)("styles a %s", (style, text, markdown) => {
  expect(toMarkdown([{ style, text }])).toBe(markdown);
});

test("strikes through what it is told to, and no tildes of the text's own", () => {
  const paragraph = {
    style: "body",
    text: "~~a~~ [6, 2, 1]",
    struck: [
      [10, 11],
      [13, 14],
    ],
  } as const;
  expect(toMarkdown([paragraph])).toBe(String.raw`\~\~a\~\~ \[6, ~~2~~, ~~1~~\]`);
});

test("text reads the same, with no sign left that Discord would act on", () => {
  fc.assert(
    fc.property(text(30), (typed) => {
      const markdown = toMarkdown([{ style: "body", text: typed }]);
      expect(markdown.replace(/\\./g, "x")).not.toMatch(
        /[`*_~|[\]\\]|<[@#]|@everyone|:\/\/|^[#>]/m,
      );
      const lines = typed.split("\n").map((line) => line.trim());
      expect(visible(markdown.replace(/\\(.)/g, "$1"))).toBe(lines.filter(Boolean).join("\n"));
    }),
  );
});

test("code reads the same, and cannot end its block", () => {
  fc.assert(
    fc.property(text(30), (typed) => {
      const inside = toMarkdown([{ style: "code", text: typed }]).slice(4, -4);
      expect(inside).not.toMatch(/``|@everyone|<@/);
      expect(visible(inside)).toBe(typed);
    }),
  );
});

test("any text fits one message, and what does not is attached whole", () => {
  fc.assert(
    fc.property(fc.array(fc.record({ style, text: text(400) }), { maxLength: 6 }), (paragraphs) => {
      const { body, files } = toMessage(textPost(paragraphs));
      const isWhole = body.content === toMarkdown(paragraphs);
      const whole = paragraphs.map((paragraph) => paragraph.text).join("\n");
      expect(body.content.length).toBeLessThanOrEqual(2000);
      expect(files.map(({ data }) => String(data))).toEqual(isWhole ? [] : [whole]);
      expect(body.content.includes("Shortened to fit")).toBe(!isWhole);
    }),
  );
});

test("a shortened text ends between figures", () => {
  const { body } = toMessage(textPost([{ style: "body", text: "123456 ".repeat(400) }]));
  expect(body.content).toMatch(/^(?:123456 )+…\n-# Shortened/);
});
