import type { Webhook } from "./api.js";

/** Where a reply goes on Discord. */
export type DiscordRoute = InteractionRoute | MessageRoute;

export interface InteractionRoute extends Webhook {
  readonly kind: "interaction";
  /** What `@original` is: a placeholder that all or only the asker can see, or an earlier answer. */
  readonly original: "public" | "private" | "answer";
  /** After this time, the interaction has been acknowledged or never will be. */
  readonly acknowledgeBy: number;
}

export interface MessageRoute {
  readonly kind: "message";
  readonly channelId: string;
  readonly messageId: string;
  /** When the message was edited, if the reply is to an edit. */
  readonly editedAt?: number | undefined;
  /** False if the bot is known to lack the Attach Files permission there. */
  readonly canAttach?: boolean | undefined;
}
