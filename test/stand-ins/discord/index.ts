import type { WebSocket } from "ws";
import { type Answer, type Call, StandIn } from "../stand-in.js";
import { Gateway, INTENTS } from "./gateway.js";
import { error, ROUTES } from "./rest.js";
import { fillIn, type Filled, optionsOf, type OptionValues, typeAfterName } from "./client.js";
import type { Commands } from "./schemas.js";
import {
  BOT_ID,
  type Channel,
  CHANNEL_TYPES,
  channelJson,
  type File,
  type Interaction,
  interactionJson,
  type Message,
  messageJson,
  snowflake,
  type User,
} from "./world.js";

export type { Channel, Interaction, Message, User };

export const MENTION = `<@${BOT_ID}>`;
const TOKEN = "stand-in-discord-token";

interface DiscordOptions {
  /** The application has the Message Content intent. */
  readonly messageContent: boolean;
  /** The application may be installed to a user. */
  readonly userInstall: boolean;
  /** How many shards the bot must open. */
  readonly shards: number;
}

const USUAL: DiscordOptions = { messageContent: true, userInstall: true, shards: 1 };

/** Who acts, and where. By default it is a new user in a new channel. */
export interface Scene {
  readonly user?: User;
  readonly channel?: Channel;
}

export interface Saying extends Scene {
  readonly replyTo?: Message;
  readonly pings?: boolean;
  readonly files?: File[];
  readonly forwards?: Message;
}

/** Discord on loopback: its REST API and gateway for the bot, and a user's hands for the test. */
export class DiscordStandIn extends StandIn {
  readonly options: DiscordOptions;
  readonly gateway: Gateway;
  readonly channels = new Map<string, Channel>();
  readonly files = new Map<string, File>();
  /** By token. */
  readonly interactions = new Map<string, Interaction>();
  commands: Commands = [];

  static start(options: Partial<DiscordOptions> = {}): Promise<DiscordStandIn> {
    return new DiscordStandIn({ ...USUAL, ...options }).listen();
  }

  private constructor(options: DiscordOptions) {
    super();
    this.options = options;
    this.gateway = new Gateway({
      ...options,
      token: TOKEN,
      url: () => this.origin.replace("http", "ws"),
      changed: () => this.changed(),
      violations: this.violations,
    });
  }

  /** The settings that point the service here. */
  get env() {
    return { DISCORD_TOKEN: TOKEN, DISCORD_API_URL: `${this.origin}/api` };
  }

  async connected(): Promise<void> {
    await this.until(() => this.gateway.isConnected);
  }

  user(username = "player"): User {
    return { id: snowflake(), username };
  }

  channel(kind: keyof typeof CHANNEL_TYPES = "text", traits: Partial<Channel> = {}): Channel {
    const channel = {
      id: snowflake(),
      type: CHANNEL_TYPES[kind],
      denies: [],
      messages: [],
      ...traits,
    };
    this.channels.set(channel.id, channel);
    const event = kind === "thread" ? "THREAD_CREATE" : "CHANNEL_CREATE";
    if (kind !== "dm") this.gateway.dispatch(event, channelJson(channel));
    return channel;
  }

  /** A thread has its starter's id, and the starter stays in the parent channel. */
  thread({ id, channel }: Message): Channel {
    const { denies, deniesUnseen, guildId } = channel;
    return this.channel("thread", { id, parent: channel, denies, deniesUnseen, guildId });
  }

  /** A forum post's first message is inside its thread. */
  forumPost(content: string, saying: Saying = {}): Message {
    const channel = this.channel("thread", { parent: this.channel("forum") });
    return this.say(content, { ...saying, channel }, channel.id);
  }

  file(filename: string, content: string | Buffer): File {
    const id = snowflake();
    const url = `${this.origin}/attachments/${id}/${encodeURIComponent(filename)}`;
    const file = { id, filename, url, data: Buffer.from(content) };
    this.files.set(id, file);
    return file;
  }

  say(content: string, saying: Saying = {}, id?: string): Message {
    const { user = this.user(), replyTo, pings = true, files = [], forwards } = saying;
    const channel = saying.channel ?? replyTo?.channel ?? this.channel();
    const written = { author: user, content, files, components: [], replyTo, pings, forwards };
    const message = { id: id ?? snowflake(), channel, ...written };
    channel.messages.push(message);
    this.announce(message);
    return message;
  }

  edit(message: Message, content: string): Message {
    message.content = content;
    message.editedAt = new Date(Math.max(Date.now(), Number(message.editedAt ?? 0) + 1));
    this.announce(message, "MESSAGE_UPDATE");
    return message;
  }

  delete(message: Message): void {
    const { messages } = message.channel;
    messages.splice(messages.indexOf(message), 1);
  }

  /** A command as it is typed, with no option picked: `/dice 4d6kh3`. */
  type(line: string, scene: Scene = {}): Interaction {
    const [, name, text] = /^\/(\S+) ?(.*)$/s.exec(line) ?? [];
    return this.slash(typeAfterName(this.commands, name, text), scene, name);
  }

  /** A command with the options that the bot registered, the required ones among them. */
  slash(values: OptionValues, scene: Scene = {}, name = "dice"): Interaction {
    return this.#interact(2, optionsOf(this.commands, name, values), scene);
  }

  /** `/dice` from a client that still shows the first release's options, of which none is required. */
  staleSlash(values: OptionValues, scene: Scene = {}): Interaction {
    return this.#interact(2, optionsOf([], "dice", values), scene);
  }

  autocomplete(name: string, value: string, scene: Scene = {}): Interaction {
    const options = [{ name, type: 3, value, focused: true }];
    return this.#interact(4, { type: 1, name: "dice", options }, scene);
  }

  /** Its target is readable whatever the intents. */
  messageCommand(target: Message, { user }: Scene = {}): Interaction {
    const resolved = { messages: { [target.id]: messageJson(target, true) } };
    const data = { type: 3, name: "Dice odds", target_id: target.id, resolved };
    return this.#interact(2, data, { user, channel: target.channel });
  }

  press(message: Message, label: string, { user }: Scene = {}): Interaction {
    const buttons = message.components.flatMap((row) => row.components);
    const button = buttons.find((each) => each.label === label && !each.disabled);
    if (!button) throw new Error(`No button "${label}" under: ${message.content}`);
    const data = { component_type: 2, custom_id: button.custom_id };
    return this.#interact(3, data, { user, channel: message.channel }, message);
  }

  /** Waits for the form that an interaction opens. */
  async editor(opener: Interaction) {
    const callback = await this.until(() => opener.callback);
    if (callback.type !== 9) throw new Error(`No editor opened: ${JSON.stringify(callback)}`);
    const { custom_id, components } = callback.data;
    const fields = components.map(({ component }) => component);
    return {
      text: fields.find((field) => field.type === 4)?.value ?? "",
      submit: (text: string, filled: Filled = {}): Interaction =>
        this.#interact(5, { custom_id, ...fillIn(fields, text, filled) }, opener),
    };
  }

  /** What the bot has posted for an interaction, or in reply to a message. */
  answersTo(asked: Interaction | Message): Message[] {
    if ("answers" in asked) return asked.answers;
    const { id, channel } = asked;
    return channel.messages.filter(
      ({ author, replyTo, nonce }) => author.id === BOT_ID && (replyTo === asked || nonce === id),
    );
  }

  /** Waits for the answer. A placeholder in small print, which a private error replaces, is none. */
  answerTo(asked: Interaction | Message, timeoutMs?: number): Promise<Message> {
    const isPlaceholder = ({ content }: Message): boolean => /^-# .*$/.test(content);
    return this.until(() => this.answersTo(asked).find((each) => !isPlaceholder(each)), timeoutMs);
  }

  /** Sends an event, or sends it again. */
  announce(event: Interaction | Message, name = "MESSAGE_CREATE"): void {
    if ("answers" in event)
      return this.gateway.dispatch("INTERACTION_CREATE", interactionJson(event));
    const { intents } = this.gateway;
    const isDirect = event.channel.type === CHANNEL_TYPES.dm;
    if (intents & (isDirect ? INTENTS.directMessages : INTENTS.guildMessages)) {
      this.gateway.dispatch(name, messageJson(event, (intents & INTENTS.content) !== 0));
    }
  }

  #interact(type: number, data: object, scene: Scene, message?: Message): Interaction {
    const { user = this.user(), channel = this.channel() } = scene;
    const id = snowflake();
    const sent = { id, token: `interaction-token-${id}`, sentAt: Date.now(), answers: [] };
    const interaction = { ...sent, type, data, user, channel, message };
    this.interactions.set(interaction.token, interaction);
    this.announce(interaction);
    return interaction;
  }

  protected nameOf(method: string, path: string): string {
    const matches = (name: string): boolean =>
      name.startsWith(method) && ROUTES[name][0].test(path);
    return Object.keys(ROUTES).find(matches) ?? `${method} ${path}`;
  }

  protected answer(call: Call): Answer {
    const [pattern, handler] =
      ROUTES[call.name] ?? this.forbid(`called ${call.name}`, error(404, 0));
    const [, ...parts] = pattern.exec(decodeURIComponent(call.url.pathname)) ?? [];
    return handler(this, call, ...parts);
  }

  protected failure(fault: "rate-limit" | "permanent"): Answer {
    if (fault === "permanent") return error(400, 200_000);
    const body = { message: "You are being rate limited.", retry_after: 0.2, global: false };
    return { status: 429, headers: { "retry-after": "0.2" }, body };
  }

  protected onSocket(socket: WebSocket): void {
    this.gateway.accept(socket);
  }
}
