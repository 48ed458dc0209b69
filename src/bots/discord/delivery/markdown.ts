import { markStruck } from "../../../render/format/struck.js";
import type { Paragraph } from "../../../render/reply.js";
import { makeCodeInert, makeInert } from "../../conversation/posts/inert.js";

/** Stands for `~~` until the text has been escaped. No paragraph holds a control character. */
const STRIKE = "\0";

/** Discord's Markdown for plain paragraphs. Nothing in their text is taken as markup. */
export function toMarkdown(paragraphs: readonly Paragraph[]): string {
  return paragraphs.flatMap(styleLines).join("\n");
}

function styleLines(paragraph: Paragraph): string[] {
  const { style, text } = paragraph;
  if (style === "code") return ["```", makeCodeInert(text), "```"];
  // Bold and subtext both end with their line.
  const lines = markStruck(paragraph, STRIKE)
    .split(/\r\n?|\n/)
    .map((line) => escapeLine(line.trim()).replaceAll(STRIKE, "~~"))
    .filter((line) => line !== "");
  if (style === "headline") return lines.map((line) => `**${line}**`);
  return style === "note" ? lines.map((line) => `-# ${line}`) : lines;
}

function escapeLine(line: string): string {
  return makeInert(line)
    .replace(/[\\*_~|`[\]]|:(?=[\w+-]+:)/g, "\\$&")
    .replace(/^(?:[#>]|[-+](?=[\s#]))/, "\\$&")
    .replace(/^(\d+)\.(?=\s)/, "$1\\.");
}
