import { setTimeout } from "node:timers/promises";
import type { WebSocket } from "ws";
import { type Answer, type Call, StandIn } from "../stand-in.js";
import { OAuthServer } from "./oauth.js";
import { eventFrom, messageEvent } from "./payloads.js";
import { HttpTransport, SIGNING_SECRET, SocketTransport } from "./transport.js";
import { answer, error, type Fields, TOKENS } from "./web-api.js";
import {
  type App,
  type Channel,
  type Exchange,
  type File,
  type Message,
  newId,
  newTeam,
  newTs,
  type Team,
  type User,
} from "./world.js";

const HOME_BOT: User = { id: "UBOT", name: "dice", botId: "BBOT" };

/** Names the bot in the workspace of `SLACK_BOT_TOKEN`. */
export const MENTION = `<@${HOME_BOT.id}>`;

/** Slack sends an unacknowledged event again at once, after a minute and after five. */
const RETRY_PAUSES_MS = [0, 2000, 10_000];

export type Where = Pick<Exchange, "user" | "channel" | "threadTs">;

/** What Slack holds, its Web API, and its sending of events to the bot. */
export class SlackServer extends StandIn {
  readonly socket = new SocketTransport();
  /** In HTTP mode, set its `port` once the bot listens. */
  readonly http = new HttpTransport();
  readonly oauth = new OAuthServer(this);
  /** The workspace of `SLACK_BOT_TOKEN`. */
  readonly home = newTeam({ bot: HOME_BOT, tokens: new Map([[TOKENS.bot, Infinity]]) }, "T0001");
  readonly teams = [this.home];
  readonly users = new Map<string, User>();
  readonly channels = new Map<string, Channel>();
  readonly files = new Map<string, File>();
  /** By trigger id, or for an event by the `ts` of its message or of that one's edit. */
  readonly exchanges = new Map<string, Exchange>();
  mayReadFiles = true;
  refusesBlocks = false;
  /** The most messages that one call gives. Slack may give fewer than were asked for. */
  pageSize = Infinity;
  /** Gives the error, if any, with which to answer a call to the Web API. */
  refuses: (method: string, fields: Fields, app?: App) => string | undefined = () => undefined;
  /** Fields to leave out of every event, at any depth. */
  omitted: readonly string[] = [];
  protected readonly mode: "socket" | "http";
  #isClosed = false;

  protected constructor(mode: "socket" | "http") {
    super();
    this.mode = mode;
  }

  /** The settings that point the service here. */
  get env(): Record<string, string> {
    const common = { SLACK_BOT_TOKEN: TOKENS.bot, SLACK_API_URL: `${this.origin}/api/` };
    return this.mode === "socket"
      ? { ...common, SLACK_APP_TOKEN: TOKENS.app }
      : { ...common, SLACK_SIGNING_SECRET: SIGNING_SECRET };
  }

  async connected(): Promise<void> {
    await this.until(() => this[this.mode].isConnected);
  }

  override close(): Promise<void> {
    this.#isClosed = true;
    return super.close();
  }

  user(name = "player", { team = this.home, isAdmin = false } = {}): User {
    const user = { id: newId("U"), name, team, isAdmin };
    this.users.set(user.id, user);
    return user;
  }

  channel({ isMember = true, id = newId("C"), team = this.home } = {}): Channel {
    const channel = { id, team, isMember, messages: [] };
    this.channels.set(id, channel);
    return channel;
  }

  /** A user's direct messages with the bot. */
  dm(userId: string): Channel {
    const id = `D${userId}`;
    return this.channels.get(id) ?? this.channel({ id, team: this.users.get(userId)?.team });
  }

  file(name: string, content: string | Buffer, traits: Partial<File> = {}): File {
    const id = newId("F");
    const url = `${this.origin}/download/${id}`;
    const file: File = { id, name, url, mode: "hosted", data: Buffer.from(content), ...traits };
    this.files.set(id, file);
    return file;
  }

  /** Sends the event for a new or changed message, if the bot's subscriptions cover it. */
  announce(message: Message, before?: object): void {
    const { ts, editedTs = ts, channel, author: user, threadTs } = message;
    const event = messageEvent(message, before);
    if (!event) return;
    const where = {
      user,
      channel,
      threadTs: channel.id.startsWith("D") ? threadTs : (threadTs ?? ts),
    };
    this.begin(editedTs, "events_api", eventFrom(channel.team, event), where);
  }

  /** Sends an event that is about the app itself, such as `app_uninstalled`. */
  notify(team: Team, event: object): Exchange {
    const where = { user: team.app.bot, channel: this.channel({ team }), threadTs: undefined };
    return this.begin(newTs(), "events_api", eventFrom(team, event), where);
  }

  protected begin(id: string, type: Exchange["type"], whole: object, where: Where): Exchange {
    const payload = JSON.parse(JSON.stringify(whole), (key, value) =>
      this.omitted.includes(key) ? undefined : value,
    );
    const progress = { since: newTs(), sentAt: Date.now(), isAcknowledged: false, responses: 0 };
    const exchange = { type, payload, ...where, ...progress };
    this.exchanges.set(id, exchange);
    void this.#send(exchange);
    return exchange;
  }

  async #send(exchange: Exchange): Promise<void> {
    const pauses = exchange.type === "events_api" ? RETRY_PAUSES_MS : [];
    for (let retry = 0; !this.#isClosed; retry++) {
      exchange.isAcknowledged = await this[this.mode].send(exchange, retry);
      this.changed();
      if (exchange.isAcknowledged || retry === pauses.length) return;
      await setTimeout(pauses[retry], undefined, { ref: false });
    }
  }

  protected nameOf(_method: string, path: string): string {
    const [, first, second] = path.split("/");
    return first === "api" ? second : first;
  }

  protected answer(call: Call): Answer {
    return answer(this, call);
  }

  protected failure(fault: "rate-limit" | "permanent"): Answer {
    if (fault === "permanent") return error("posting_to_channel_denied");
    return { ...error("ratelimited"), status: 429, headers: { "retry-after": "1" } };
  }

  protected onSocket(socket: WebSocket): void {
    this.socket.accept(socket);
    this.changed();
  }
}
