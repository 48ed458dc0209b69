import { type types, webApi } from "@slack/bolt";
import type { Logger } from "pino";
import type { SlackSettings } from "../../common/settings.js";
import { RetryLater } from "../../queue/contracts.js";
import type { Attachment } from "../../render/reply.js";
import { download, type FileHosts, fileOrigins } from "../conversation/input/download.js";
import { classify, SlackRefusal } from "./failures.js";
import type { SlackFile, SlackMessage } from "./message.js";
import type { SlackConversation, SlackRoute } from "./route.js";
import { clientOptions, TIMEOUT_MS } from "./sdk.js";

export interface Content {
  /** For notifications, or the message itself if there are no blocks. */
  readonly text: string;
  readonly blocks?: types.KnownBlock[];
}

export interface PageQuery {
  /** The `ts` of the oldest message wanted. */
  readonly oldest?: string | undefined;
  readonly cursor?: string | undefined;
}

export interface MessagePage {
  readonly messages: readonly SlackMessage[];
  readonly hasMore: boolean;
  readonly nextCursor: string | undefined;
}

export type Audience = "in_channel" | "ephemeral";

/** On Enterprise Grid, the first sends a download on to the second. */
const FILE_HOSTS = ["https://files.slack.com", "https://files-origin.slack.com"];
const CLOCK_SKEW_MS = 60_000;
const QUIET = { parse: "none", unfurl_links: false, unfurl_media: false } as const;

/**
 * The calls that the bot makes with one token, each tried once. They reject with `SlackRefusal`,
 * `RetryLater` or a passing fault. Two of these share nothing, so neither waits for the other.
 */
export class SlackApi {
  private readonly client: webApi.WebClient;
  private readonly fileHosts: FileHosts;

  constructor(token: string | undefined, settings: SlackSettings, log: Logger) {
    this.client = new webApi.WebClient(token, clientOptions(settings, log));
    this.fileHosts = {
      origins: fileOrigins(FILE_HOSTS, settings.apiUrl),
      headers: { authorization: `Bearer ${token}` },
    };
  }

  whoAmI(): Promise<webApi.AuthTestResponse> {
    return this.client.auth.test().catch(classify);
  }

  /** The one call that an app-level token is for. The address that it gives is left unused. */
  async checkSocketMode(): Promise<void> {
    await this.client.apps.connections.open().catch(classify);
  }

  /** Whether the user is an owner or an admin of this workspace, and not merely of their own. */
  async isManager(userId: string, teamId: string | undefined): Promise<boolean> {
    const { user = {} } = await this.client.users.info({ user: userId }).catch(classify);
    const teams = user.enterprise_user?.teams ?? [];
    const isMember = [user.team_id ?? teamId, ...teams].includes(teamId);
    return isMember && (user.is_admin === true || user.is_owner === true);
  }

  /** A thread oldest first, or a conversation newest first. Slack may give fewer than asked. */
  async messages({ channel, threadTs }: SlackConversation, range: PageQuery): Promise<MessagePage> {
    const { conversations } = this.client;
    const query = { channel, ...range, inclusive: true, limit: 999 };
    const reading =
      threadTs === undefined
        ? conversations.history(query)
        : conversations.replies({ ...query, ts: threadTs });
    const { messages = [], has_more, response_metadata } = await reading.catch(classify);
    const nextCursor = response_metadata?.next_cursor || undefined;
    const hasMore = has_more === true || nextCursor !== undefined;
    return { messages: messages as SlackMessage[], hasMore, nextCursor };
  }

  /** Whether a post with this mark is there. No if that cannot be told: two are better than none. */
  async hasPost(place: SlackConversation, mark: string, sinceMs: number): Promise<boolean> {
    const oldest = String(Math.floor((sinceMs - CLOCK_SKEW_MS) / 1000));
    try {
      const { messages } = await this.messages(place, { oldest });
      return messages.some(({ blocks }) => blocks?.[0]?.block_id === mark);
    } catch (error) {
      if (error instanceof RetryLater) throw error;
      return false;
    }
  }

  async *download(file: SlackFile): AsyncIterable<Uint8Array> {
    // In a channel shared between workspaces, an event holds only the file's id.
    const url =
      file.url_private ??
      file.url_private_download ??
      (await this.client.files.info({ file: file.id }).catch(classify)).file?.url_private;
    yield* download(url ?? "", this.fileHosts);
  }

  /** The bot's direct messages with a user. */
  async directChannel(users: string): Promise<string> {
    const { channel } = await this.client.conversations.open({ users }).catch(classify);
    if (channel?.id === undefined) throw new SlackRefusal("channel_not_found");
    return channel.id;
  }

  async openForm(trigger_id: string, view: types.ModalView): Promise<void> {
    await this.client.views.open({ trigger_id, view }).catch(classify);
  }

  async post({ channel, threadTs: thread_ts }: SlackConversation, content: Content): Promise<void> {
    const message = { channel, thread_ts, ...content, ...QUIET };
    await this.client.chat.postMessage(message).catch(classify);
  }

  /** Posts files and their words in one call, so that they appear together or not at all. */
  async share(
    place: SlackConversation,
    files: readonly Attachment[],
    content?: Content,
  ): Promise<void> {
    const { channel: channel_id, threadTs: thread_ts } = place;
    const upload = {
      ...(thread_ts === undefined ? { channel_id } : { channel_id, thread_ts }),
      ...(content?.blocks ? { blocks: content.blocks } : { initial_comment: content?.text }),
      file_uploads: files.map(({ name, data, contentType, description }) => ({
        filename: name,
        file: Buffer.from(data),
        alt_txt: contentType === "image/png" ? description : undefined,
      })),
    };
    await this.client.filesUploadV2(upload).catch(classify);
  }
}

/**
 * Posts through the route's `response_url`, which needs no token and no membership, but takes no
 * file. A route without one is refused, as an expired one is.
 */
export async function respond(
  route: SlackRoute,
  audience: Audience,
  content: Content,
): Promise<void> {
  const { responseUrl, threadTs, threadExists } = route;
  if (responseUrl === undefined) throw new SlackRefusal("no_response_url");
  const thread_ts = audience === "in_channel" || threadExists ? threadTs : undefined;
  const message = { response_type: audience, replace_original: false, thread_ts };
  const response = await fetch(responseUrl, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ ...message, ...content, ...QUIET }),
    redirect: "error",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const reason = /invalid_blocks|\w+_url/.exec(await response.text())?.[0];
  if (response.status === 429) {
    throw new RetryLater(1000 * (Number(response.headers.get("retry-after")) || 1));
  }
  if (response.status >= 500) throw new Error(`Slack failed with status ${response.status}`);
  if (!response.ok || reason) throw new SlackRefusal(reason ?? `status ${response.status}`);
}
