import type { IncomingMessage, ServerResponse } from "node:http";
import {
  HTTPReceiver,
  type Receiver,
  type AppOptions,
  SocketModeReceiver,
  webApi,
} from "@slack/bolt";
import { SettingsError, type SlackSettings } from "../../common/settings.js";
import type { Services } from "../platform.js";
import { clientOptions, sdkLogger, type SlackApi, SlackRefusal } from "./api.js";
import { listen } from "./events.js";
import { type Identity, Reader } from "./incoming.js";
import { Intake } from "./intake.js";
import { persistently } from "./persistently.js";
import { QueueFirstApp } from "./queue-first-app.js";

/** The way that Slack's events come in: a socket, which the SDK reopens, or signed HTTP. */
export class Connection {
  private readonly settings: SlackSettings;
  private readonly services: Services;
  private readonly api: SlackApi;
  private readonly receiver: Receiver;
  private app: QueueFirstApp | undefined;
  private isStarted = false;

  constructor(settings: SlackSettings, services: Services, api: SlackApi) {
    this.settings = settings;
    this.services = services;
    this.api = api;
    const { appToken, signingSecret = "" } = settings;
    this.receiver =
      appToken === undefined
        ? new HTTPReceiver({ signingSecret, logger: sdkLogger(services.log) })
        : this.socketReceiver(appToken);
  }

  /** Checks the bot token, and learns whose it is. */
  async identify(): Promise<Identity> {
    try {
      const { user_id, bot_id } = await persistently(() => this.api.whoAmI());
      return { userId: user_id, botId: bot_id };
    } catch (error) {
      if (!(error instanceof SlackRefusal)) throw unreachable(error);
      throw new SettingsError(
        `Slack refused SLACK_BOT_TOKEN (${error.code}). ` +
          "Copy the Bot User OAuth Token from the app's OAuth & Permissions page.",
      );
    }
  }

  async open(): Promise<void> {
    const { log } = this.services;
    const bot = await this.identify();
    const intake = new Intake(this.api, this.services);
    const options: AppOptions = {
      receiver: this.receiver,
      authorize: async () => ({ botId: bot.botId, botUserId: bot.userId }),
      clientOptions: clientOptions(this.settings, log),
      logger: sdkLogger(log),
      convoStore: false,
    };
    this.app = new QueueFirstApp(options, intake);
    this.app.error(async (err) => log.warn({ err }, "Could not read a Slack event"));
    listen(this.app, new Reader(this.settings, this.api, bot), intake.hear.bind(intake));
    if (this.receiver instanceof SocketModeReceiver) await this.receiver.start().catch(explain);
    this.isStarted = true;
    log.info("Connected to Slack");
  }

  async close(): Promise<void> {
    this.isStarted = false;
    // An acknowledgement needs the socket on which its event came.
    await this.app?.inFlight.settled();
    if (this.receiver instanceof SocketModeReceiver) await this.receiver.stop();
    await this.app?.inFlight.settled();
  }

  isOpen(): boolean {
    const receiver = this.receiver;
    if (!(receiver instanceof SocketModeReceiver)) return this.isStarted;
    return this.isStarted && receiver.client.websocket?.isActive() === true;
  }

  /** Slack sends an event again if it is turned away while the service starts or stops. */
  serve(request: IncomingMessage, response: ServerResponse): void {
    const receiver = this.receiver;
    if (receiver instanceof HTTPReceiver && this.isStarted) {
      receiver.requestListener(request, response);
    } else {
      response.writeHead(503).end();
    }
  }

  private socketReceiver(appToken: string): SocketModeReceiver {
    const { log } = this.services;
    // The SDK gives up for good when its retries run out, and by default they grow to hours.
    const retryConfig = { forever: true, maxTimeout: 10_000, unref: true };
    return new SocketModeReceiver({
      appToken,
      logger: sdkLogger(log),
      installerOptions: { clientOptions: { ...clientOptions(this.settings, log), retryConfig } },
    });
  }
}

function explain(error: unknown): never {
  if (!(error instanceof webApi.WebAPIPlatformError)) throw unreachable(error);
  throw new SettingsError(
    `Slack refused SLACK_APP_TOKEN (${error.data.error}). ` +
      "Make an app-level token with connections:write on the app's Basic Information page.",
  );
}

function unreachable(error: unknown): SettingsError {
  const reason = error instanceof Error ? error.message : "the connection closed";
  return new SettingsError(`Could not connect to Slack: ${reason}`);
}
