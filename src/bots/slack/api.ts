import { type Logger as SlackLogger, LogLevel, type types, webApi } from "@slack/bolt";
import type { Logger } from "pino";
import type { SlackSettings } from "../../common/settings.js";
import { RetryLater, Undeliverable } from "../../queue/contracts.js";
import type { Attachment } from "../../render/reply.js";
import type { SlackMessage } from "./incoming.js";
import type { Place } from "./route.js";

export interface Content {
  /** For notifications, or the message itself if there are no blocks. */
  readonly text: string;
  readonly blocks?: types.KnownBlock[];
}

export interface History {
  readonly messages: readonly SlackMessage[];
  /** False if there are more than one call gives. */
  readonly isWhole: boolean;
}

/** Slack said no, and would say so again. */
export class SlackRefusal extends Undeliverable {
  readonly code: string;

  constructor(code: string) {
    super(`Slack refused the call: ${code}`);
    this.code = code;
  }
}

const TIMEOUT_MS = 10_000;
const CLOCK_SKEW_MS = 60_000;

/** The errors that Slack documents as its own passing faults. Any other is final. */
const PASSING =
  /^(?:internal_error|fatal_error|service_unavailable|request_timeout|rate_?limited)$/;
const QUIET = { parse: "none", unfurl_links: false, unfurl_media: false } as const;

/** Passes on the SDK's warnings. Its other lines quote whole payloads, scripts and tokens included. */
export function sdkLogger(log: Logger): SlackLogger {
  const warn = (message: unknown): void => log.warn(`Slack SDK: ${String(message)}`);
  const drop = (): void => {};
  const getLevel = (): LogLevel => LogLevel.WARN;
  return { debug: drop, info: drop, warn, error: warn, getLevel, setLevel: drop, setName: drop };
}

export function clientOptions({ apiUrl }: SlackSettings, log: Logger): webApi.WebClientOptions {
  return { slackApiUrl: apiUrl, timeout: TIMEOUT_MS, logger: sdkLogger(log) };
}

/**
 * The calls that the bot makes, each tried once.
 * They reject with `SlackRefusal`, `RetryLater` or a passing fault.
 */
export class SlackApi {
  private readonly client: webApi.WebClient;

  constructor(settings: SlackSettings, log: Logger) {
    this.client = new webApi.WebClient(settings.botToken, {
      ...clientOptions(settings, log),
      retryConfig: { retries: 0 },
      rejectRateLimitedCalls: true,
    });
  }

  whoAmI(): Promise<webApi.AuthTestResponse> {
    return this.client.auth.test().catch(classify);
  }

  /** Oldest first, or for a conversation newest first. */
  async messages({ channel, threadTs }: Place, oldest?: string): Promise<History> {
    const { conversations } = this.client;
    const range = { channel, oldest, limit: 999 };
    const reading =
      threadTs === undefined
        ? conversations.history(range)
        : conversations.replies({ ...range, ts: threadTs });
    const { messages = [], has_more } = await reading.catch(classify);
    return { messages: messages as SlackMessage[], isWhole: !has_more };
  }

  /** Whether a post with this mark is there. No if that cannot be told: two are better than none. */
  async hasPost(place: Place, mark: string, sinceMs: number): Promise<boolean> {
    const oldest = String(Math.floor((sinceMs - CLOCK_SKEW_MS) / 1000));
    try {
      const { messages } = await this.messages(place, oldest);
      return messages.some(({ blocks }) => blocks?.[0]?.block_id === mark);
    } catch (error) {
      if (error instanceof RetryLater) throw error;
      return false;
    }
  }

  async fileUrl(file: string): Promise<string | undefined> {
    return (await this.client.files.info({ file }).catch(classify)).file?.url_private;
  }

  async directChannel(users: string): Promise<string> {
    const { channel } = await this.client.conversations.open({ users }).catch(classify);
    if (channel?.id === undefined) throw new SlackRefusal("channel_not_found");
    return channel.id;
  }

  async openEditor(trigger_id: string, view: types.ModalView): Promise<void> {
    await this.client.views.open({ trigger_id, view }).catch(classify);
  }

  /** Text, buttons and files go in one call, so that they appear together or not at all. */
  async post(place: Place, content: Content, files: readonly Attachment[] = []): Promise<void> {
    const { channel, threadTs: thread_ts } = place;
    if (files.length === 0) {
      const message = { channel, thread_ts, ...content, ...QUIET };
      await this.client.chat.postMessage(message).catch(classify);
      return;
    }
    const upload = {
      ...(thread_ts === undefined ? { channel_id: channel } : { channel_id: channel, thread_ts }),
      ...(content.blocks ? { blocks: content.blocks } : { initial_comment: content.text }),
      file_uploads: files.map(({ name, data, contentType, description }) => ({
        filename: name,
        file: Buffer.from(data),
        alt_txt: contentType === "image/png" ? description : undefined,
      })),
    };
    await this.client.filesUploadV2(upload).catch(classify);
  }

  /** Posts through a `response_url`, which needs no membership but takes no file. */
  async respond(
    url: string,
    audience: "in_channel" | "ephemeral",
    { threadTs }: Place,
    content: Content,
  ): Promise<void> {
    const message = { response_type: audience, replace_original: false, thread_ts: threadTs };
    const response = await fetch(url, {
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
}

function classify(error: unknown): never {
  if (error instanceof webApi.WebAPIRateLimitedError) throw new RetryLater(error.retryAfter * 1000);
  if (error instanceof webApi.WebAPIPlatformError) {
    // The SDK puts a body that is not JSON, such as a proxy's error page, in place of the code.
    const code = error.data.error;
    if (/^\w+$/.test(code) && !PASSING.test(code)) throw new SlackRefusal(code);
  }
  throw error;
}
