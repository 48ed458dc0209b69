import type { Callback, MessageBody } from "./schemas.js";

export const APPLICATION_ID = "900000000000000001";
export const BOT_ID = "900000000000000002";
export const BOT_ROLE_ID = "900000000000000003";
export const GUILD_ID = "900000000000000004";
export const OTHER_GUILD_ID = "900000000000000005";
const MANAGER_ROLE_ID = "900000000000000006";
export const EPHEMERAL = 64;

export const CHANNEL_TYPES = { text: 0, dm: 1, thread: 11, forum: 15 };

const MANAGE_GUILD = 1n << 5n;
const VIEW_CHANNEL = 1n << 10n;
/** What everyone may do unless a channel denies it. Threads have a bit of their own for sending. */
const PERMISSIONS = {
  "send-messages": (1n << 11n) | (1n << 38n),
  "attach-files": 1n << 15n,
  "read-history": 1n << 16n,
};

export interface User {
  readonly id: string;
  readonly username: string;
  readonly bot?: boolean;
  /** They have the Manage Server permission, in every server. */
  readonly isManager?: boolean;
}

export const BOT: User = { id: BOT_ID, username: "dice", bot: true };

export interface Channel {
  readonly id: string;
  readonly type: number;
  readonly parent?: Channel;
  readonly guildId?: string;
  readonly denies: readonly (keyof typeof PERMISSIONS)[];
  /** The gateway has not told the bot of those denials. */
  readonly deniesUnseen?: boolean;
  /** Oldest first, with ephemeral ones and without deleted ones. */
  readonly messages: Message[];
}

export interface File {
  readonly id: string;
  readonly filename: string;
  readonly url: string;
  readonly data: Buffer;
  readonly description?: string;
}

export interface Message {
  readonly id: string;
  readonly channel: Channel;
  readonly author: User;
  content: string;
  files: File[];
  components: NonNullable<MessageBody["components"]>;
  readonly isEphemeral?: boolean;
  /** The "thinking" message of a deferred interaction. */
  isLoading?: boolean;
  readonly replyTo?: Message;
  /** A reply pings the author of what it answers. */
  readonly pings?: boolean;
  readonly isInteractionResponse?: boolean;
  readonly nonce?: string;
  editedAt?: Date;
  /** The message that this one forwards. */
  readonly forwards?: Message;
}

export interface Interaction {
  readonly id: string;
  readonly token: string;
  readonly type: number;
  readonly user: User;
  readonly channel: Channel;
  readonly data: object;
  readonly sentAt: number;
  /** The message whose button was pressed. */
  readonly message?: Message;
  /** The acknowledgement, once it has come in time. */
  callback?: Callback;
  original?: Message;
  /** The messages that it made or edited, and has not deleted. */
  answers: Message[];
}

// Taken from the clock, as Discord's are, so that a service with old data sees no id twice.
let lastId = BigInt(Date.now() - Date.UTC(2015, 0)) << 22n;

export function snowflake(): string {
  return String(++lastId);
}

function guildOf(channel: Channel): { guild_id?: string } {
  return channel.type === CHANNEL_TYPES.dm ? {} : { guild_id: channel.guildId ?? GUILD_ID };
}

function bitsOf(names: readonly (keyof typeof PERMISSIONS)[]): bigint {
  return names.reduce((bits, name) => bits | PERMISSIONS[name], 0n);
}

function memberJson(user: User): object {
  const roles = user === BOT ? [BOT_ROLE_ID] : user.isManager ? [MANAGER_ROLE_ID] : [];
  return { roles, joined_at: new Date(0).toISOString() };
}

export function guildJson(id: string): object {
  const everyone = VIEW_CHANNEL | bitsOf(["send-messages", "attach-files", "read-history"]);
  const roles = [
    { id, name: "@everyone", permissions: String(everyone) },
    { id: BOT_ROLE_ID, name: "dice", permissions: "0", tags: { bot_id: BOT_ID } },
    { id: MANAGER_ROLE_ID, name: "GM", permissions: String(MANAGE_GUILD) },
  ];
  return { id, channels: [], roles, members: [{ user: BOT, ...memberJson(BOT) }] };
}

export function channelJson(channel: Channel): object {
  const { id, type, parent } = channel;
  const thread = parent && { parent_id: parent.id, thread_metadata: { archived: false } };
  const deny = String(bitsOf(channel.deniesUnseen ? [] : channel.denies));
  const everyone = { id: guildOf(channel).guild_id, type: 0, allow: "0", deny };
  const rights = thread ?? { permission_overwrites: [everyone] };
  return { id, type, name: `channel-${id}`, ...guildOf(channel), ...rights };
}

export function fileJson({ id, filename, url, data }: File): object {
  return { id, filename, url, proxy_url: url, size: data.length };
}

/** A message as the bot gets it. Without the Message Content intent, most are blank. */
export function messageJson(message: Message, hasIntent: boolean, isNested = false): object {
  const { id, channel, author, content, replyTo, forwards } = message;
  const named = [...content.matchAll(/<@!?(\d+)>/g)].map(([, userId]) => userId);
  const isPinged = message.pings && replyTo?.author === BOT;
  const isReadable =
    hasIntent ||
    author === BOT ||
    channel.type === CHANNEL_TYPES.dm ||
    named.includes(BOT_ID) ||
    (isPinged && !replyTo.isInteractionResponse);
  const mentioned = new Set([...named, ...(message.pings && replyTo ? [replyTo.author.id] : [])]);
  const isDeleted = replyTo && !replyTo.channel.messages.includes(replyTo);
  return {
    id,
    type: replyTo ? 19 : 0,
    channel_id: channel.id,
    ...guildOf(channel),
    author,
    ...(channel.type !== CHANNEL_TYPES.dm && { member: memberJson(author) }),
    edited_timestamp: message.editedAt?.toISOString() ?? null,
    timestamp: new Date().toISOString(),
    flags: message.isEphemeral ? EPHEMERAL : 0,
    content: isReadable ? content : "",
    attachments: isReadable ? message.files.map(fileJson) : [],
    components: isReadable ? message.components : [],
    embeds: [],
    mentions: [...mentioned].map((userId) => ({ id: userId, username: "someone" })),
    mention_roles: [...content.matchAll(/<@&(\d+)>/g)].map(([, roleId]) => roleId),
    ...(replyTo && { message_reference: { message_id: replyTo.id, channel_id: channel.id } }),
    ...(forwards && {
      message_reference: { type: 1, message_id: forwards.id, channel_id: forwards.channel.id },
      message_snapshots: [{ message: messageJson(forwards, isReadable, true) }],
    }),
    ...(replyTo &&
      !isNested && {
        referenced_message: isDeleted ? null : messageJson(replyTo, hasIntent, true),
      }),
  };
}

export function interactionJson(interaction: Interaction): object {
  const { id, token, type, user, channel, data, message } = interaction;
  const member = {
    user,
    ...memberJson(user),
    permissions: String(user.isManager ? MANAGE_GUILD : 0),
  };
  return {
    id,
    token,
    type,
    version: 1,
    application_id: APPLICATION_ID,
    channel_id: channel.id,
    channel: channelJson(channel),
    ...guildOf(channel),
    ...(channel.type === CHANNEL_TYPES.dm ? { user } : { member }),
    data,
    message: message && messageJson(message, true),
    entitlements: [],
    authorizing_integration_owners: { 0: GUILD_ID },
    attachment_size_limit: 10 * 2 ** 20,
  };
}
