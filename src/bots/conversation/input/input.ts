import type { View } from "../../../render/reply.js";
import type { Press } from "../posts/press.js";

/** What someone did, in words that fit every platform. */
export type Input = Typed | Pointed | Addressed | Pressed | Named | Unreadable;

/** A slash command, or the editor. */
export interface Typed {
  readonly kind: "typed";
  readonly text: string;
  readonly file?: ScriptFile | undefined;
  readonly preset?: string | undefined;
  readonly view: View;
  readonly isFromEditor?: boolean;
}

/** The shortcut or the message command, used on a message. */
interface Pointed {
  readonly kind: "pointed";
  readonly message: ChatMessage;
}

/** A message to the bot. */
export interface Addressed {
  readonly kind: "addressed";
  readonly message: ChatMessage;
  /** `reply` is a reply to one of the bot's messages that does not name it. */
  readonly by: "name" | "direct-message" | "reply" | "console";
  readonly surroundings: Surroundings;
  /** Its sender has changed it, and it is to be answered again. */
  readonly isEdit?: boolean;
}

export interface Pressed {
  readonly kind: "pressed";
  readonly press: Press;
}

/** The name that someone gave in the form that a Save button opens. */
export interface Named {
  readonly kind: "named";
  /** The key of the answer to save. */
  readonly key: string;
  readonly name: string;
}

/** A message that the platform has altered past reading. */
interface Unreadable {
  readonly kind: "declined";
  /** What to tell its sender. */
  readonly reason: string;
}

export interface ChatMessage {
  /**
   * Unique among platforms. A thread that is started on the message has the same. In one channel,
   * the numbers in a later message's id are greater.
   */
  readonly id: string;
  /** As it was typed, less its mentions. */
  readonly text: string;
  readonly files: readonly ScriptFile[];
  /** The bot wrote it. */
  readonly isOwn: boolean;
  readonly mentionsBot: boolean;
  /** The key that its buttons carry. */
  readonly answerKey?: string | undefined;
  /** Present when the platform hid the content: what the user can do about that. */
  readonly hidden?: string | undefined;
  /** When it was last edited. Only this shows the edit of a hidden message. */
  readonly editedAt?: string | undefined;
}

export interface ScriptFile {
  readonly name: string;
  /** It is text, whatever its name says. */
  readonly isSnippet?: boolean;
  open(): AsyncIterable<Uint8Array>;
}

/** The messages around one that addresses the bot. Each is fetched only if it is needed. */
export interface Surroundings {
  /** The message that it answers. */
  repliedTo?(): Promise<ChatMessage>;
  /**
   * The thread's earlier replies, newest first and with no gap. It throws where it cannot go on.
   * It may end after the message with the id `since`, as none older is needed.
   */
  history?(since?: string): AsyncIterable<ChatMessage>;
  /** The thread's first message. */
  first?(): Promise<ChatMessage>;
}

/** We cannot do what was asked. The message tells the user why, and what to try. */
export class Declined extends Error {
  override readonly name = "Declined";
}
