import type { Blocks, Modal } from "./schemas.js";

export interface User {
  readonly id: string;
  readonly name: string;
  readonly botId?: string;
  readonly team?: Team;
  readonly isAdmin?: boolean;
}

/** The app as a workspace, or an organisation for all of its workspaces, has it. */
export interface App {
  readonly bot: User;
  /** Present if an organisation installed it. */
  readonly enterpriseId?: string;
  /** With token rotation, the seconds that the next token will last. */
  tokenSeconds?: number;
  /** The tokens that work, and when each ends. */
  readonly tokens: Map<string, number>;
  refreshToken?: string;
}

/** A workspace. */
export interface Team {
  readonly id: string;
  readonly app: App;
  /** How a message there names the bot. */
  readonly mention: string;
}

export function newTeam(app: App, id = newId("T")): Team {
  return { id, app, mention: `<@${app.bot.id}>` };
}

export interface Channel {
  readonly id: string;
  readonly team: Team;
  /** The bot is in it. */
  readonly isMember: boolean;
  /** Oldest first, threads and ephemeral messages included. */
  readonly messages: Message[];
}

export interface File {
  readonly id: string;
  readonly name: string;
  readonly url: string;
  readonly mode: "hosted" | "snippet" | "external";
  /** Undefined until it is uploaded. */
  data?: Buffer;
  readonly length?: number;
  readonly altText?: string;
  isShared?: boolean;
  /** Events hold only its id, as in a channel shared between workspaces. */
  readonly isWithheld?: boolean;
}

export interface Message {
  readonly ts: string;
  readonly channel: Channel;
  readonly threadTs?: string;
  readonly author: User;
  text: string;
  blocks: Blocks | object[];
  readonly files: File[];
  readonly forwarded?: Message;
  editedTs?: string;
  /** The only user who sees it. */
  readonly onlyFor?: User;
}

/** Something that a user did, and what has come of it. */
export interface Exchange {
  readonly type: "events_api" | "interactive" | "slash_commands";
  readonly payload: object;
  readonly user: User;
  readonly channel: Channel;
  /** Answers are the bot's messages in this thread, or outside any, that are newer than `since`. */
  readonly threadTs: string | undefined;
  readonly since: string;
  readonly sentAt: number;
  isAcknowledged: boolean;
  isTriggerUsed?: boolean;
  responses: number;
  modal?: Modal;
}

let count = 0;
let lastMicroseconds = 0;

export function newId(prefix: string): string {
  return `${prefix}${String(++count).padStart(8, "0")}`;
}

export function newTs(): string {
  lastMicroseconds = Math.max(lastMicroseconds + 1, Date.now() * 1000);
  return String(lastMicroseconds).replace(/\d{6}$/, ".$&");
}

export function fileJson({ id, name, url, mode }: File): object {
  return { id, name, mode, url_private: url, is_external: mode === "external" };
}

/** The replies that everyone sees. Only a message that has one is a thread. */
export function repliesTo({ messages }: Channel, ts: string): Message[] {
  return messages.filter(({ threadTs, onlyFor }) => threadTs === ts && !onlyFor);
}

export function messageJson(message: Message): object {
  const { ts, threadTs, channel, author, text, blocks, files, forwarded, editedTs } = message;
  const replies = threadTs ? 0 : repliesTo(channel, ts).length;
  const shown = files.map((file) =>
    file.isWithheld ? { id: file.id, file_access: "check_file_info" } : fileJson(file),
  );
  return {
    type: "message",
    ts,
    thread_ts: threadTs,
    user: author.id,
    bot_id: author.botId,
    text,
    ...(blocks.length > 0 && { blocks }),
    ...(files.length > 0 && { files: shown }),
    ...(replies > 0 && { thread_ts: ts, reply_count: replies }),
    ...(editedTs && { edited: { user: author.id, ts: editedTs } }),
    ...(forwarded && { attachments: [forwardJson(forwarded)] }),
  };
}

function forwardJson({ ts, channel, author, text, blocks, files }: Message): object {
  return {
    is_share: true,
    is_msg_unfurl: true,
    channel_id: channel.id,
    ts,
    author_id: author.id,
    text,
    ...(blocks.length > 0 && {
      message_blocks: [{ channel: channel.id, ts, message: { blocks } }],
    }),
    ...(files.length > 0 && { files: files.map(fileJson) }),
  };
}

/** The words of one of the bot's messages, as a reader sees them, with ~~ round struck ones. */
export function wordsOf({ text, blocks }: Message): string {
  const run = (element): string => (element.style?.strike ? `~~${element.text}~~` : element.text);
  const words = (element): string[] => {
    if (element.type === "rich_text_section") return [element.elements.map(run).join("")];
    return typeof element.text === "string"
      ? [element.text]
      : (element.elements ?? []).flatMap(words);
  };
  return blocks.length > 0 ? blocks.flatMap(words).join("\n") : text;
}

export function buttonsOf({ blocks }: Message) {
  return (blocks as Blocks).flatMap((block) => (block.type === "actions" ? block.elements : []));
}
