import type { Paragraph, View } from "../../render/reply.js";
import { TOO_LONG_TO_EDIT } from "./notices.js";
import { type Post, scriptAsFile, textPost } from "./posts/post.js";

/** What an adapter does by itself, without the queue. */
export type Reaction =
  | Said
  /** Opens the editor. */
  | { readonly kind: "edit"; readonly script: string; readonly view: View }
  /** Opens the form that asks for a name under which to save an answer. */
  | { readonly kind: "name"; readonly key: string }
  | { readonly kind: "ignore" };

export type Said = { readonly kind: "say" } & Post;

export function say(text: string | readonly Paragraph[], extras: Partial<Post> = {}): Said {
  const paragraphs = typeof text === "string" ? [{ style: "body", text } as const] : text;
  return { kind: "say", ...textPost(paragraphs), ...extras };
}

/** What is said in place of an editor that cannot hold the script. */
export function tooLongToEdit(script: string): Said {
  return say(TOO_LONG_TO_EDIT, { attachments: [scriptAsFile(script)] });
}
