import type { SlackSettings } from "../../common/settings.js";
import { keyAmong } from "../conversation/buttons.js";
import {
  type ChatMessage,
  Declined,
  type ScriptFile,
  type Surroundings,
} from "../conversation/input.js";
import { download, type FileHosts, fileOrigins } from "../conversation/script-files.js";
import type { History, SlackApi } from "./api.js";
import { persistently } from "./persistently.js";
import { type Element, fromMrkdwn, fromRichText } from "./rich-text.js";
import type { Place } from "./route.js";

export const PLATFORM = "slack";

/** On Enterprise Grid, the first sends a download on to the second. */
const FILE_HOSTS = ["https://files.slack.com", "https://files-origin.slack.com"];
const UNREADABLE =
  "Slack did not let me read this thread just now. " +
  "Open the menu of the message with the script, and choose the Dice odds shortcut.";

/** A message, as far as it is read here. */
export interface SlackMessage {
  readonly ts: string;
  readonly thread_ts?: string | undefined;
  readonly user?: string | undefined;
  readonly bot_id?: string | undefined;
  readonly text?: string | undefined;
  readonly blocks?: readonly Element[] | undefined;
  readonly files?: readonly SlackFile[] | undefined;
}

interface SlackFile {
  readonly id: string;
  readonly name?: string | null;
  readonly mode?: string;
  readonly url_private?: string;
  readonly url_private_download?: string;
}

/** The bot, as messages name it. */
export interface Identity {
  readonly userId: string | undefined;
  readonly botId: string | undefined;
}

/** The conversation's name for a Slack user, event or thread. */
export function conversationId(...parts: readonly string[]): string {
  return [PLATFORM, ...parts].join("-").replace(/[^A-Za-z\d]/g, "-");
}

export function threadId({ channel, threadTs }: Place): string {
  return conversationId(channel, threadTs ?? "all");
}

/** Translates what Slack sends. It counts on no field that a message can do without. */
export class Reader {
  private readonly api: SlackApi;
  private readonly bot: Identity;
  private readonly hosts: FileHosts;

  constructor({ apiUrl, botToken }: SlackSettings, api: SlackApi, bot: Identity) {
    this.api = api;
    this.bot = bot;
    this.hosts = {
      origins: fileOrigins(FILE_HOSTS, apiUrl),
      headers: { authorization: `Bearer ${botToken}` },
    };
  }

  message(channel: string, message: SlackMessage): ChatMessage {
    const { ts, user, bot_id, text = "", blocks = [], files = [] } = message;
    const { userId, botId } = this.bot;
    const buttons = blocks.flatMap(({ elements = [] }) => elements);
    return {
      id: conversationId(channel, ts),
      text: fromRichText(blocks) ?? fromMrkdwn(text),
      files: files.filter(({ mode }) => mode !== "tombstone").map((file) => this.file(file)),
      isOwn: (user !== undefined && user === userId) || (bot_id !== undefined && bot_id === botId),
      mentionsBot: text.includes(`<@${userId}>`) || text.includes(`<@${userId}|`),
      answerKey: keyAmong(buttons.map(({ action_id = "" }) => action_id)),
    };
  }

  /** The thread around a message. One call reads it all, as Slack may allow only one a minute. */
  surroundings(channel: string, { ts, thread_ts: threadTs }: SlackMessage): Surroundings {
    if (threadTs === undefined || threadTs === ts) return {};
    const nothing: History = { messages: [], isWhole: false };
    let reading: Promise<History> | undefined;
    const read = (): Promise<History> =>
      (reading ??= persistently(() => this.api.messages({ channel, threadTs })).catch(
        () => nothing,
      ));
    return {
      earlier: async () => {
        const { messages, isWhole } = await read();
        const replies = isWhole ? messages.slice(1) : [];
        const earlier = replies.filter((message) => Number(message.ts) < Number(ts));
        return earlier.map((message) => this.message(channel, message)).reverse();
      },
      first: async () => {
        const [first] = (await read()).messages;
        if (!first) throw new Declined(UNREADABLE);
        return this.message(channel, first);
      },
    };
  }

  private file(file: SlackFile): ScriptFile {
    return {
      name: file.name ?? "the file",
      isSnippet: file.mode === "snippet",
      open: () => this.download(file),
    };
  }

  private async *download(file: SlackFile): AsyncIterable<Uint8Array> {
    // In a channel shared between workspaces, an event holds only the file's id.
    const url = file.url_private ?? file.url_private_download ?? (await this.api.fileUrl(file.id));
    yield* download(url ?? "", this.hosts);
  }
}
