import {
  type APIActionRowComponent,
  type APIButtonComponent,
  ButtonStyle,
  ComponentType,
  MessageFlags,
  type RawFile,
} from "discord.js";
import type { Button } from "../../conversation/posts/buttons.js";
import { fitPost } from "../../conversation/posts/fit.js";
import type { Post } from "../../conversation/posts/post.js";
import { toMarkdown } from "./markdown.js";

const MAX_CONTENT = 2000;

export interface MessageBody {
  readonly content: string;
  readonly components: APIActionRowComponent<APIButtonComponent>[];
  readonly attachments: { id: string; filename: string; description: string }[];
  readonly allowed_mentions: { parse: [] };
  readonly flags?: MessageFlags;
}

interface DiscordMessage {
  readonly body: MessageBody;
  readonly files: RawFile[];
}

export function toMessage(whole: Post, canAttach = true): DiscordMessage {
  const post = fitPost(whole, (text) => toMarkdown(text).length <= MAX_CONTENT, canAttach);
  return {
    body: {
      content: toMarkdown(post.text),
      components: post.buttons.map(toRow),
      // An edit keeps the old files unless it lists exactly those that should be there.
      attachments: post.attachments.map(({ name, description }, index) => ({
        id: String(index),
        filename: name,
        description,
      })),
      allowed_mentions: { parse: [] },
    },
    files: post.attachments.map(({ name, data, contentType }) => ({ name, data, contentType })),
  };
}

export function toPrivateMessage(post: Post): DiscordMessage {
  const { body, files } = toMessage(post);
  return { body: { ...body, flags: MessageFlags.Ephemeral }, files };
}

function toRow(buttons: readonly Button[]): APIActionRowComponent<APIButtonComponent> {
  return {
    type: ComponentType.ActionRow,
    components: buttons.map(({ id, label, isCurrent }) => ({
      type: ComponentType.Button,
      custom_id: id,
      label,
      style: isCurrent ? ButtonStyle.Primary : ButtonStyle.Secondary,
    })),
  };
}
