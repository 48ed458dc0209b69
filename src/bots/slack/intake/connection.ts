import type { IncomingMessage, ServerResponse } from "node:http";
import { HTTPReceiver, SocketModeReceiver } from "@slack/bolt";
import { SettingsError, type SlackSettings } from "../../../common/settings.js";
import type { Services } from "../../platform.js";
import { SlackApi } from "../api.js";
import { classify, SlackRefusal } from "../failures.js";
import { clientOptions, sdkLogger } from "../sdk.js";
import { INSTALL_PATH, REDIRECT_PATH } from "../workspaces/oauth.js";
import type { Workspaces } from "../workspaces/workspaces.js";
import { listen } from "./events.js";
import { Intake } from "./intake.js";
import { QueueFirstApp } from "./queue-first-app.js";

const EVENTS_PATH = "/slack/events";

const WHERE_TO_FIND = {
  SLACK_BOT_TOKEN: "Copy the Bot User OAuth Token from the app's OAuth & Permissions page.",
  SLACK_APP_TOKEN:
    "Make an app-level token with connections:write on the app's Basic Information page.",
};

/** The way that Slack's events come in: a socket, which the SDK reopens, or signed HTTP. */
export class Connection {
  private readonly settings: SlackSettings;
  private readonly services: Services;
  private readonly workspaces: Workspaces;
  private readonly receiver: HTTPReceiver | SocketModeReceiver;
  private readonly app: QueueFirstApp;
  private isStarted = false;

  constructor(settings: SlackSettings, services: Services, workspaces: Workspaces) {
    const { log } = services;
    const { appToken, signingSecret = "" } = settings;
    this.settings = settings;
    this.services = services;
    this.workspaces = workspaces;
    this.receiver =
      appToken === undefined
        ? new HTTPReceiver({ signingSecret, logger: sdkLogger(log) })
        : this.socketReceiver(appToken);

    const intake = new Intake(workspaces, services);
    const options = {
      receiver: this.receiver,
      // The intake finds the token. If Bolt failed to, it would acknowledge the event and drop it.
      authorize: async () => ({}),
      clientOptions: clientOptions(settings, log),
      logger: sdkLogger(log),
      convoStore: false as const,
    };
    this.app = new QueueFirstApp(options, intake);
    this.app.error(async (err) => log.warn({ err }, "Could not handle a Slack event"));
    listen(this.app, intake);
  }

  /** Rejects with a `SettingsError` if Slack refuses a token, and with another error in an outage. */
  async verify(): Promise<void> {
    const { appToken } = this.settings;
    await this.workspaces.home().catch(explainRefusalOf("SLACK_BOT_TOKEN"));
    if (appToken !== undefined) await this.checkAppToken(appToken);
  }

  /** Rejects as `verify` does, and may then be called again. */
  async open(): Promise<void> {
    await this.workspaces.home().catch(explainRefusalOf("SLACK_BOT_TOKEN"));
    if (this.receiver instanceof SocketModeReceiver) {
      await this.receiver.start().catch(classify).catch(explainRefusalOf("SLACK_APP_TOKEN"));
    }
    this.isStarted = true;
    this.services.log.info("Connected to Slack");
  }

  async close(): Promise<void> {
    this.isStarted = false;
    // An acknowledgement needs the socket on which its event came.
    await this.app.inFlight.settled();
    if (this.receiver instanceof SocketModeReceiver) await this.receiver.stop();
    await this.app.inFlight.settled();
  }

  isOpen(): boolean {
    const receiver = this.receiver;
    if (receiver instanceof HTTPReceiver) return this.isStarted;
    return this.isStarted && receiver.client.websocket?.isActive() === true;
  }

  /** Answers a request for any path under `/slack/`. */
  serve(request: IncomingMessage, response: ServerResponse): void {
    const { receiver } = this;
    const { oauth } = this.workspaces;
    const [path] = (request.url ?? "").split("?");
    const page = (serving: Promise<void>): void =>
      this.app.inFlight.add(serving.catch(() => response.writeHead(500).end()));

    if (request.method === "POST" && path === EVENTS_PATH && receiver instanceof HTTPReceiver) {
      // Slack sends an event again if it is turned away while the service starts or stops.
      if (this.isStarted) receiver.requestListener(request, response);
      else response.writeHead(503).end();
    } else if (request.method === "GET" && path === INSTALL_PATH && oauth) {
      page(oauth.offer(request, response));
    } else if (request.method === "GET" && path === REDIRECT_PATH && oauth) {
      page(oauth.complete(request, response));
    } else {
      response.writeHead(404).end();
    }
  }

  private socketReceiver(appToken: string): SocketModeReceiver {
    // The SDK gives up for good when its retries run out, and by default they grow to hours.
    const retryingForever = {
      ...clientOptions(this.settings, this.services.log),
      retryConfig: { forever: true, maxTimeout: 10_000, unref: true },
      rejectRateLimitedCalls: false,
    };
    const receiver = new SocketModeReceiver({
      appToken,
      logger: sdkLogger(this.services.log),
      installerOptions: { clientOptions: retryingForever },
    });
    // If the token was revoked, the SDK stops reopening the socket and tells no one.
    receiver.client.on("close", () => {
      if (!this.isStarted) return;
      this.checkAppToken(appToken).catch((error: unknown) => {
        if (error instanceof SettingsError) this.services.fail(error);
      });
    });
    return receiver;
  }

  private checkAppToken(appToken: string): Promise<void> {
    const api = new SlackApi(appToken, this.settings, this.services.log);
    return api.checkSocketMode().catch(explainRefusalOf("SLACK_APP_TOKEN"));
  }
}

/** Turns Slack's refusal of a token into advice. Any other failure is an outage. */
function explainRefusalOf(variable: keyof typeof WHERE_TO_FIND): (error: unknown) => never {
  return (cause) => {
    if (!(cause instanceof SlackRefusal)) throw new Error("Could not connect to Slack", { cause });
    throw new SettingsError(
      `Slack refused ${variable} (${cause.code}). ${WHERE_TO_FIND[variable]}`,
    );
  };
}
