import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { decodeText } from "../../src/common/decode.js";
import { evaluate, toJson } from "../../src/index.js";

const SCRIPT = fs.readFileSync(new URL("../fixtures/duel.dice", import.meta.url), "utf8");
const LITERATE = `\`\`\`dice\n${SCRIPT}\`\`\`\n\nThe duellist's \`hits\` rule.\n`;

const utf8 = (text: string) => Buffer.from(text);
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
const SAVES: [string, (text: string) => Buffer][] = [
  ["a byte order mark", (text) => utf8(`\uFEFF${text}`)],
  ["Windows line ends", (text) => utf8(text.replaceAll("\n", "\r\n"))],
  ["old Mac line ends", (text) => utf8(text.replaceAll("\n", "\r"))],
  ["no last line end", (text) => utf8(text.trimEnd())],
  ["trailing spaces", (text) => utf8(text.replaceAll("\n", " \t\n"))],
  ["tabs of four", (text) => utf8(text.replaceAll("    ", "\t"))],
  ["tabs of eight", (text) => utf8(text.replaceAll("        ", "\t"))],
  ["non-breaking indentation", (text) => utf8(text.replaceAll("  ", "\u00a0 "))],
  ["everything indented", (text) => utf8(text.replaceAll(/^/gm, "  "))],
  ["curly quotes", (text) => utf8(text.replace(/"(.*)"/, "“$1”"))],
  ["UTF-16LE", (text) => utf16(text.replaceAll("\n", "\r\n"))],
  ["UTF-16BE", (text) => utf16(text).swap16()],
  ["Windows-1252", (text) => Buffer.from(text.replace("–", "\x96"), "latin1")],
];

describe.each([
  ["a script", SCRIPT],
  ["a Markdown file", LITERATE],
])("%s", (_, text) => {
  it.each(SAVES)("gives the same answer saved with %s", (_, save) => {
    const { outputs } = toJson(evaluate(decodeText(save(text))));
    expect(outputs).toMatchObject([{ title: "Épée – à 1,5 m", chance: "11/20" }]);
  });
});
