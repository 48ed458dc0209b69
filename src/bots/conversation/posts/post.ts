// A message of the bot's, before any platform has styled it.
import { toPlainLines } from "../../../render/format/plain.js";
import type { Attachment, Paragraph, Reply } from "../../../render/reply.js";
import type { Button } from "./buttons.js";

/** One message, still in plain text: each platform escapes and styles it. */
export interface Post {
  readonly text: readonly Paragraph[];
  readonly attachments: readonly Attachment[];
  readonly buttons: readonly (readonly Button[])[];
}

/** What the conversation adds to a reply. */
export type Remark = Pick<Post, "text" | "buttons">;

/** A longer script would push the chart off a phone's screen, so it goes in a file. */
const MAX_SHOWN_SCRIPT = { characters: 600, lines: 12 };

export function textPost(text: readonly Paragraph[]): Post {
  return {
    text: text.map(({ style, text }) => paragraph(style, text)),
    attachments: [],
    buttons: [],
  };
}

/** Any text may quote a user's, so it loses what could reorder or hide the words around it. */
export function paragraph(style: Paragraph["style"], text: string): Paragraph {
  return { style, text: toPlainLines(text.replaceAll("\t", "    ")) };
}

export function textFile(name: string, text: string, description: string): Attachment {
  return { name, contentType: "text/plain", data: Buffer.from(text), description };
}

export function scriptAsFile(script: string): Attachment {
  return textFile("script.dice", script, "The script");
}

export function withScript(post: Post, script: string): Post {
  const { characters, lines } = MAX_SHOWN_SCRIPT;
  return script.length <= characters && script.split("\n").length <= lines
    ? { ...post, text: [...post.text, paragraph("code", script)] }
    : { ...post, attachments: [...post.attachments, scriptAsFile(script)] };
}

/** For a place that takes no file: the text chart in place of the picture, and the reason. */
export function withoutFiles(post: Post, { textChart }: Reply, reason: string): Post {
  const chart = textChart === "" ? [] : [paragraph("code", textChart)];
  return leaveOutFiles({ ...post, text: [...post.text, ...chart] }, reason);
}

export function leaveOutFiles(post: Post, reason: string): Post {
  if (post.attachments.length === 0) return post;
  return { ...post, text: [...post.text, paragraph("note", reason)], attachments: [] };
}
