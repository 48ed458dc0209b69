import type { Request } from "../../queue/contracts.js";
import type { Attachment, Paragraph, Reply } from "../../render/reply.js";
import type { Services } from "../platform.js";
import { type Button, buttonRows } from "./buttons.js";
import type { Destination } from "./destination.js";
import { Memory } from "./threads/memory.js";

/** One message, still in plain text: each platform escapes and styles it. */
export interface Post {
  readonly text: readonly Paragraph[];
  readonly attachments: readonly Attachment[];
  readonly buttons: readonly (readonly Button[])[];
}

type AnyRequest = Request<Destination<unknown>>;

/** A longer script would push the chart off a phone's screen, so it goes in a file. */
const MAX_SHOWN_SCRIPT = { characters: 600, lines: 12 };

export function textPost(text: readonly Paragraph[]): Post {
  return { text, attachments: [], buttons: [] };
}

export function textFile(name: string, text: string, description: string): Attachment {
  return { name, contentType: "text/plain", data: Buffer.from(text), description };
}

export function scriptAsFile(script: string): Attachment {
  return textFile("script.dice", script, "The script");
}

/** Makes the post for a reply, and first stores what its buttons and its thread will need. */
export async function compose(
  request: AnyRequest,
  reply: Reply,
  services: Services,
): Promise<Post> {
  const { askedBy, isPrivate, note, showScript, whyAlone } = request.destination;
  const text = [...reply.text];
  if (whyAlone !== undefined && reply.kind === "refusal") {
    text.unshift({ style: "body", text: `${whyAlone}\nTaken alone, your message gives this:` });
  }
  const attachments = [...reply.charts, ...reply.files];

  const script = showScript && reply.kind === "answer" ? reply.resolved?.script.trim() : undefined;
  if (script && !text[0]?.text.startsWith(`${script}:`)) {
    if (isShort(script)) text.push({ style: "code", text: script });
    else attachments.push(scriptAsFile(script));
  }
  if (note !== undefined) {
    text.push({ style: reply.kind === "answer" ? "note" : "body", text: note });
  }
  if (askedBy !== undefined && reply.kind === "answer") {
    const verb = request.view === "roll" ? "Rolled" : "Asked";
    text.push({ style: "note", text: `${verb} by ${askedBy}` });
  }

  const key = await remember(request, reply, new Memory(services.store)).catch((err: unknown) => {
    services.log.warn({ err, requestId: request.id }, "Posting an answer without its buttons");
  });
  const buttons = key ? buttonRows(reply, request.view, isPrivate, key) : [];
  return { text, attachments, buttons };
}

/** For a place that takes no file: the text chart in place of the picture, and the reason. */
export function withoutFiles(post: Post, reply: Reply, reason: string): Post {
  const text = [...post.text];
  if (reply.textChart !== "") {
    text.push({ style: "code", text: reply.textChart });
  }
  if (post.attachments.length > 0) text.push({ style: "note", text: reason });
  return { ...post, text, attachments: [] };
}

function isShort(script: string): boolean {
  const { characters, lines } = MAX_SHOWN_SCRIPT;
  return script.length <= characters && script.split("\n").length <= lines;
}

async function remember(
  { destination, user }: AnyRequest,
  { kind, resolved }: Reply,
  memory: Memory,
): Promise<string | undefined> {
  if (!resolved || (kind !== "answer" && kind !== "refusal")) return undefined;
  const { isPrivate, refusesPrivately, showScript, note, thread, messageId } = destination;
  const owner = isPrivate || (kind === "refusal" && refusesPrivately) ? user : null;
  const key = await memory.remember({ kind, owner, ...resolved, showScript, note });
  if (kind === "answer" && !isPrivate) {
    const ids = [...new Set([thread, messageId])].filter((id) => id !== undefined);
    await Promise.all(ids.map((id) => memory.setLatest(id, { key, messageId })));
  }
  return key;
}
