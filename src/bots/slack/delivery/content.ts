// A post as Slack's blocks.
import type { types } from "@slack/bolt";
import { markStruck, splitAtStruck } from "../../../render/format/struck.js";
import type { Paragraph } from "../../../render/reply.js";
import type { Button } from "../../conversation/posts/buttons.js";
import { fitPost } from "../../conversation/posts/fit.js";
import { makeCodeInert, makeInert } from "../../conversation/posts/inert.js";
import type { Post } from "../../conversation/posts/post.js";
import type { Content } from "../api.js";

const MAX_BLOCKS = 50;
const MAX_NOTE = 2000;
/** Slack has an unpublished limit on the size of all blocks together, which this is well under. */
const MAX_TEXT = 8000;

export const NO_FILES: Paragraph = {
  style: "note",
  text: "Slack did not let me attach files here.",
};

export function withNote(post: Post, text: string): Post {
  return { ...post, text: [...post.text, { style: "note", text }] };
}

/** The files under the post's first line. No buttons, as those act where they are pressed. */
export function filesOf({ text, attachments }: Post): Post {
  return { text: text.slice(0, 1), attachments, buttons: [] };
}

export function fitForSlack(post: Post, canAttach: boolean): Post {
  const fits = (text: readonly Paragraph[]): boolean =>
    toBlocks(text, false).length + post.buttons.length <= MAX_BLOCKS &&
    text.every(({ style, text }) => style !== "note" || makeInert(text).length <= MAX_NOTE) &&
    toPlainContent(text).text.length <= MAX_TEXT;
  return fitPost(post, fits, canAttach);
}

/** Rich and plain text have no markup, so nothing in them is taken for any. `mark` finds it again. */
export function toContent({ text, attachments, buttons }: Post, mark: string): Content {
  const blocks = [...toBlocks(text, attachments.length > 0), ...buttons.map(toActions)];
  return {
    text: escapeSigns(makeInert(text[0] ? markStruck(text[0], "~") : "")),
    blocks: blocks.map((block, index) => (index === 0 ? { ...block, block_id: mark } : block)),
  };
}

/** The same words without blocks. Only a code block keeps `*` and `_` as they are. */
export function toPlainContent(text: readonly Paragraph[]): Content {
  const whole = text.map((paragraph) => markStruck(paragraph, "~")).join("\n");
  return { text: `\`\`\`\n${escapeSigns(makeCodeInert(whole))}\n\`\`\`` };
}

function escapeSigns(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** Small print takes no styles, and is not known to work on a file. There, notes are plain text. */
function toBlocks(paragraphs: readonly Paragraph[], isOnFile: boolean): types.KnownBlock[] {
  const blocks: types.KnownBlock[] = [];
  for (const paragraph of paragraphs.filter(({ text }) => text.trim() !== "")) {
    const last = blocks.at(-1);
    if (paragraph.style === "note" && !isOnFile && !paragraph.struck?.length) {
      const text = makeInert(paragraph.text);
      blocks.push({ type: "context", elements: [{ type: "plain_text", text, emoji: false }] });
    } else if (last?.type === "rich_text") {
      last.elements.push(toRichText(paragraph));
    } else {
      blocks.push({ type: "rich_text", elements: [toRichText(paragraph)] });
    }
  }
  return blocks;
}

function toRichText(paragraph: Paragraph): types.RichTextBlockElement {
  if (paragraph.style === "code") {
    const text = makeInert(paragraph.text);
    return { type: "rich_text_preformatted", elements: [{ type: "text", text }] };
  }
  const elements = splitAtStruck(paragraph).flatMap((text, index): types.RichTextText[] => {
    if (text === "") return [];
    const style = {
      ...(paragraph.style === "headline" && { bold: true }),
      ...(index % 2 === 1 && { strike: true }),
    };
    return [
      { type: "text", text: makeInert(text), ...(Object.keys(style).length > 0 && { style }) },
    ];
  });
  return { type: "rich_text_section", elements };
}

function toActions(buttons: readonly Button[]): types.ActionsBlock {
  return {
    type: "actions",
    elements: buttons.map(({ id, label, isCurrent }) => ({
      type: "button",
      action_id: id,
      text: { type: "plain_text", text: label, emoji: false },
      ...(isCurrent && { style: "primary" }),
    })),
  };
}
