import {
  type APIInteraction,
  ApplicationFlags,
  Client,
  Events,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  GatewayIntentBits,
  type GatewayMessageCreateDispatchData,
  Options,
} from "discord.js";
import { type DiscordSettings, SettingsError } from "../../common/settings.js";
import { Conversation } from "../conversation/conversation.js";
import { InFlight } from "../in-flight.js";
import type { Services } from "../platform.js";
import { DiscordApi, DiscordRefusal, FOR_INTAKE, restOptions } from "./api.js";
import { invitation, registerCommands } from "./commands.js";
import { conversationId } from "./ids.js";
import type { IntakeContext } from "./intake/intake.js";
import { onInteraction } from "./intake/interactions.js";
import { onMessage, onMessageUpdate } from "./intake/messages.js";
import { DiscordReader } from "./intake/reader.js";

const WRONG_TOKEN =
  "Discord refused DISCORD_TOKEN. Reset the token on the application's Bot page, and copy it again.";
const NO_CONTENT =
  "Switch on the Message Content intent on Discord's Bot page, so I can read threads";
const CONTENT_FLAGS =
  ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited;
const INTENTS =
  GatewayIntentBits.Guilds | GatewayIntentBits.GuildMessages | GatewayIntentBits.DirectMessages;

/** The connection on which Discord sends its events. The SDK resumes it when it drops. */
export class Gateway {
  private readonly settings: DiscordSettings;
  private readonly services: Services;
  private readonly api: DiscordApi;
  private readonly inFlight = new InFlight();
  private readonly connectedShards = new Set<number>();
  private client: Client | undefined;
  private isStarted = false;

  constructor(settings: DiscordSettings, services: Services) {
    this.settings = settings;
    this.services = services;
    this.api = new DiscordApi(settings, FOR_INTAKE);
  }

  /** Checks the token, and gives the application's flags if they can be had. */
  async readFlags(): Promise<number | undefined> {
    try {
      return (await this.api.application()).flags;
    } catch (err) {
      if (err instanceof DiscordRefusal && err.status === 401) throw new SettingsError(WRONG_TOKEN);
      this.services.log.warn({ err }, "Could not read the Discord application's settings");
      return undefined;
    }
  }

  async open(): Promise<void> {
    const { log } = this.services;
    const client = await this.connect(await this.readFlags()).catch(explain);
    this.isStarted = true;
    const applicationId = client.application?.id;
    if (applicationId === undefined) return;
    await registerCommands(this.api, applicationId).catch((err: unknown) => {
      log.warn({ err }, "Could not register the Discord commands. Any from before still work");
    });
    log.info(`Connected to Discord. Add the bot to a server: ${invitation(applicationId)}`);
  }

  async close(): Promise<void> {
    this.isStarted = false;
    await this.client?.destroy();
    this.connectedShards.clear();
    await this.inFlight.settled();
  }

  isOpen(): boolean {
    const shards = this.connectedShards.size;
    return shards > 0 && shards === this.client?.ws.shards.size;
  }

  /**
   * Discord closes a connection that asks for an intent which the application lacks. So the flags
   * decide whether to ask for messages' content, and where they are unknown, a try does.
   */
  private async connect(flags: number | undefined): Promise<Client> {
    if (flags === undefined || (flags & CONTENT_FLAGS) !== 0) {
      try {
        return await this.logIn(INTENTS | GatewayIntentBits.MessageContent);
      } catch (error) {
        if (!(error instanceof Error && /disallowed intents/i.test(error.message))) throw error;
      }
    }
    this.services.log.warn(NO_CONTENT);
    return this.logIn(INTENTS);
  }

  private async logIn(intents: number): Promise<Client> {
    this.client = this.createClient(intents);
    // When this fails, the SDK closes the client, so a later try can make another.
    await this.client.login(this.settings.token);
    return this.client;
  }

  private createClient(intents: number): Client {
    const { log, fail } = this.services;
    const client = new Client({
      intents,
      shards: "auto",
      rest: { ...restOptions(this.settings), ...FOR_INTAKE },
      // Events are read as they come, so only channels, roles and the bot's own roles are worth keeping.
      makeCache: Options.cacheWithLimits({
        MessageManager: 0,
        UserManager: 0,
        GuildMemberManager: {
          maxSize: 0,
          keepOverLimit: ({ id, client }) => id === client.user.id,
        },
      }),
    });
    const intake: IntakeContext = {
      ...this.services,
      api: this.api,
      client,
      conversation: new Conversation(this.services),
      reader: new DiscordReader(this.settings.apiUrl),
    };
    const track = (eventId: string, work: Promise<void>): void => {
      const requestId = conversationId(eventId);
      this.inFlight.add(
        work.catch((err: unknown) => log.warn({ err, requestId }, "Could not respond on Discord")),
      );
    };

    // The raw events, because the SDK holds its own back until every server of every shard is in.
    client.ws.on(GatewayDispatchEvents.InteractionCreate, (event: APIInteraction) =>
      track(event.id, onInteraction(event, intake)),
    );
    client.ws.on(GatewayDispatchEvents.MessageCreate, (event: GatewayMessageCreateDispatchData) =>
      track(event.id, onMessage(event, intake)),
    );
    client.ws.on(GatewayDispatchEvents.MessageUpdate, (event: GatewayMessageCreateDispatchData) =>
      track(event.id, onMessageUpdate(event, intake)),
    );
    for (const connected of [GatewayDispatchEvents.Ready, GatewayDispatchEvents.Resumed]) {
      client.ws.on(connected, (_event, shard) => this.connectedShards.add(shard));
    }
    client.on(Events.ShardReconnecting, (shard) => this.connectedShards.delete(shard));
    client.on(Events.ShardDisconnect, ({ code }, shard) => {
      this.connectedShards.delete(shard);
      if (!this.isStarted) return;
      const why = `Discord closed the connection for good, with code ${code}. Check the Bot page.`;
      fail(new SettingsError(code === GatewayCloseCodes.AuthenticationFailed ? WRONG_TOKEN : why));
    });
    client.on(Events.ShardError, (err, shard) =>
      log.warn({ err, shard }, "Discord connection error"),
    );
    client.on(Events.Error, (err) => log.warn({ err }, "Discord client error"));
    return client;
  }
}

/** Only a refused token is the operator's to mend. Anything else is an outage, and is retried. */
function explain(error: Error & { code?: string }): never {
  const isWrongToken = error.code === "TokenInvalid" || /authentication/i.test(error.message);
  if (isWrongToken) throw new SettingsError(WRONG_TOKEN);
  throw new Error(`Could not connect to Discord: ${error.message}`);
}
