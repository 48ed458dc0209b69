import { type APIAttachment, type APIMessage, ComponentType } from "discord.js";
import { download, fileOrigins } from "../../conversation/input/download.js";
import type { ChatMessage, ScriptFile } from "../../conversation/input/input.js";
import { MENTION, withoutMentions } from "../../conversation/input/mentions.js";
import { keyAmong } from "../../conversation/posts/press.js";
import { conversationId } from "../ids.js";

const FILE_HOSTS = ["https://cdn.discordapp.com", "https://media.discordapp.net"];
const HIDDEN =
  "Discord does not let me read that message. Open its menu and choose Apps, then Dice odds, " +
  "or ask whoever runs me to switch on the Message Content intent.";
const ROLE_HIDDEN =
  "You mentioned my role, and Discord does not let me read such a message. Mention me again and " +
  "pick the entry with my picture, or use /dice.";

/** The bot, as messages name it. */
export interface DiscordIdentity {
  readonly userId: string;
  /** The role that a server makes for the bot, which has its name and is often picked instead. */
  readonly roleId?: string | undefined;
  /** Discord shows it what every message says. */
  readonly readsContent: boolean;
}

/** Translates what Discord sends. It counts on no field that a message can do without. */
export class DiscordReader {
  private readonly origins: readonly string[];

  constructor(apiUrl: string | undefined) {
    this.origins = fileOrigins(FILE_HOSTS, apiUrl);
  }

  file({ filename, url }: APIAttachment): ScriptFile {
    return { name: filename, open: () => download(url, { origins: this.origins }) };
  }

  message(message: Partial<APIMessage> & { id: string }, bot: DiscordIdentity): ChatMessage {
    // A forwarded message keeps what it says in a snapshot, where a mention is only quoted.
    const forwarded = message.message_snapshots?.[0]?.message;
    const { content = "", attachments = [], ...said } = forwarded ?? message;
    const botIds = bot.roleId === undefined ? [bot.userId] : [bot.userId, bot.roleId];
    const roles = said.mention_roles ?? [];
    const named = [...botIds, ...(said.mentions ?? []).map(({ id }) => id), ...roles];
    let namesBot = false;
    const text = content.replace(/<@[!&]?([\w-]+)>/g, (mention, id: string) => {
      namesBot ||= botIds.includes(id);
      return named.includes(id) ? MENTION : mention;
    });
    const isBlanked = !bot.readsContent && content === "" && attachments.length === 0;
    const namesRoleUnseen = isBlanked && roles.some((id) => id === bot.roleId);
    const whyHidden = namesRoleUnseen ? ROLE_HIDDEN : HIDDEN;
    return {
      id: conversationId(message.id),
      text: withoutMentions(text),
      files: attachments.map((attachment) => this.file(attachment)),
      isOwn: message.author?.id === bot.userId,
      mentionsBot: !forwarded && (namesBot || namesRoleUnseen),
      answerKey: keyAmong(buttonIds(message)),
      hidden: isBlanked ? whyHidden : undefined,
      editedAt: message.edited_timestamp ?? undefined,
    };
  }
}

function buttonIds({ components = [] }: Partial<APIMessage>): string[] {
  return components
    .flatMap((row) => (row.type === ComponentType.ActionRow ? row.components : []))
    .flatMap((component) => ("custom_id" in component ? [component.custom_id] : []));
}
