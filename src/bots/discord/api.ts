import {
  type APIInteractionResponse,
  type APIMessage,
  DiscordAPIError,
  HTTPError,
  type InternalRequest,
  RateLimitError,
  type RawFile,
  RequestMethod,
  REST,
  type RESTOptions,
  Routes,
} from "discord.js";
import type { DiscordSettings } from "../../common/settings.js";
import { RetryLater, Undeliverable } from "../../queue/contracts.js";

/** The most messages that Discord gives in one call. */
export const PAGE_SIZE = 100;

/** What lets any process answer an interaction, for 15 minutes. */
export interface Webhook {
  readonly applicationId: string;
  readonly token: string;
}

interface Outgoing {
  readonly body: object;
  readonly files?: RawFile[];
}

/** Discord said no. Unlike the SDK's errors, this holds neither a token nor the user's text. */
export class DiscordRefusal extends Undeliverable {
  readonly status: number;
  readonly code: number | string;

  constructor(status: number, code: number | string) {
    super(`Discord refused the call with status ${status}, code ${code}`);
    this.status = status;
    this.code = code;
  }
}

class DiscordFailure extends Error {
  override readonly name = "DiscordFailure";
}

/** Discord answered the call with an error. Otherwise the call may yet have had its effect. */
export function isKnownToHaveFailed(error: unknown): boolean {
  return [DiscordRefusal, DiscordFailure, RetryLater].some((kind) => error instanceof kind);
}

export function isRefusal(error: unknown, ...codes: readonly number[]): boolean {
  return error instanceof DiscordRefusal && codes.some((code) => code === error.code);
}

/** The queue retries a delivery, and waits out a rate limit without holding a worker. */
export const FOR_DELIVERY: Partial<RESTOptions> = {
  timeout: 10_000,
  retries: 0,
  rejectOnRateLimit: () => true,
};

/** Nothing else retries what the intake says, and a user is waiting for it. */
export const FOR_INTAKE: Partial<RESTOptions> = {
  timeout: 5000,
  retries: 2,
  rejectOnRateLimit: ({ retryAfter }) => retryAfter > 5000,
};

export function restOptions({ apiUrl }: DiscordSettings): Partial<RESTOptions> {
  // The SDK keeps a handler for every interaction's token until it sweeps, by default hourly.
  const options = { handlerSweepInterval: 10_000 };
  return apiUrl === undefined ? options : { ...options, api: apiUrl };
}

/** The calls that the bot makes. They reject with `DiscordRefusal`, `RetryLater` or a passing fault. */
export class DiscordApi {
  private readonly token: string;
  private readonly bot: REST;
  private readonly interactions: REST;

  constructor(settings: DiscordSettings, timing: Partial<RESTOptions>) {
    const options = { ...restOptions(settings), ...timing };
    this.token = settings.token;
    this.bot = new REST(options);
    // Interactions are exempt from the global rate limit, which the SDK would apply to them.
    this.interactions = new REST({ ...options, globalRequestsPerSecond: Infinity });
  }

  application(): Promise<{ readonly flags?: number }> {
    return this.asBot({ method: RequestMethod.Get, fullRoute: Routes.currentApplication() });
  }

  setCommands(applicationId: string, body: readonly object[]): Promise<unknown> {
    const fullRoute = Routes.applicationCommands(applicationId);
    return this.asBot({ method: RequestMethod.Put, fullRoute, body });
  }

  message(channelId: string, messageId: string): Promise<APIMessage> {
    const fullRoute = Routes.channelMessage(channelId, messageId);
    return this.asBot({ method: RequestMethod.Get, fullRoute });
  }

  /** Newest first. */
  messagesBefore(channelId: string, before: string): Promise<APIMessage[]> {
    const query = new URLSearchParams({ before, limit: String(PAGE_SIZE) });
    const fullRoute = Routes.channelMessages(channelId);
    return this.asBot({ method: RequestMethod.Get, fullRoute, query });
  }

  post(channelId: string, message: Outgoing): Promise<APIMessage | undefined> {
    const fullRoute = Routes.channelMessages(channelId);
    return this.asBot({ method: RequestMethod.Post, fullRoute, ...message });
  }

  respond(
    id: string,
    token: string,
    body: APIInteractionResponse,
    files?: RawFile[],
  ): Promise<void> {
    const fullRoute = Routes.interactionCallback(id, token);
    return this.byToken({ method: RequestMethod.Post, fullRoute, body, files });
  }

  editOriginal(
    { applicationId, token }: Webhook,
    message: Outgoing,
  ): Promise<APIMessage | undefined> {
    const fullRoute = Routes.webhookMessage(applicationId, token);
    return this.byToken({ method: RequestMethod.Patch, fullRoute, ...message });
  }

  deleteOriginal({ applicationId, token }: Webhook): Promise<void> {
    const fullRoute = Routes.webhookMessage(applicationId, token);
    return this.byToken({ method: RequestMethod.Delete, fullRoute });
  }

  followUp({ applicationId, token }: Webhook, message: Outgoing): Promise<void> {
    const fullRoute = Routes.webhook(applicationId, token);
    return this.byToken({ method: RequestMethod.Post, fullRoute, ...message });
  }

  private asBot<Result>(request: InternalRequest): Promise<Result> {
    // The SDK forgets its token after any 401.
    return call(this.bot.setToken(this.token), request);
  }

  private byToken<Result>(request: InternalRequest): Promise<Result> {
    return call(this.interactions, { ...request, auth: false });
  }
}

async function call<Result>(rest: REST, request: InternalRequest): Promise<Result> {
  try {
    return (await rest.request(request)) as Result;
  } catch (error) {
    if (error instanceof RateLimitError) throw new RetryLater(error.retryAfter);
    if (error instanceof DiscordAPIError) throw new DiscordRefusal(error.status, error.code);
    if (error instanceof HTTPError) throw new DiscordFailure(`Discord answered ${error.status}`);
    throw error;
  }
}
