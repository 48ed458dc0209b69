import { composed, escaped } from "./composer.js";
import { commandFrom, interactionFrom } from "./payloads.js";
import { SlackServer, type Where } from "./server.js";
import {
  buttonsOf,
  type Channel,
  type Exchange,
  type File,
  type Message,
  messageJson,
  newId,
  newTs,
  type Team,
  type User,
} from "./world.js";

export type { Channel, Exchange, Message, Team, User };
export { MENTION } from "./server.js";
export { buttonsOf, wordsOf } from "./world.js";

/** Who acts, and where. By default it is a new user in a new channel that the bot is in. */
export interface Scene {
  readonly user?: User;
  readonly channel?: Channel;
  /** The workspace of a new user or channel. */
  readonly team?: Team;
}

export interface Saying extends Scene {
  /** The first message of the thread to speak in. */
  readonly thread?: Message;
  readonly files?: File[];
  readonly forwarded?: Message;
  /** Sends `text` alone, as integrations and old clients do. */
  readonly isPlain?: boolean;
}

/** Slack on loopback, with a user's hands and eyes for the test. */
export class SlackStandIn extends SlackServer {
  static start({ mode = "socket" }: { mode?: "socket" | "http" } = {}): Promise<SlackStandIn> {
    return new SlackStandIn(mode).listen();
  }

  say(typed: string, saying: Saying = {}): Message {
    const { thread, files = [], forwarded, isPlain } = saying;
    const { user: author, channel } = this.#cast({ channel: thread?.channel, ...saying });
    const { text, blocks } = composed(typed);
    const content = { text, blocks: isPlain ? [] : blocks, files, forwarded };
    const message = { ts: newTs(), channel, threadTs: thread?.ts, author, ...content };
    channel.messages.push(message);
    this.announce(message);
    return message;
  }

  /** Changes a message in place. Answers to it are then those that come after the edit. */
  edit(message: Message, typed: string): Message {
    const before = messageJson(message);
    Object.assign(message, composed(typed), { editedTs: newTs() });
    this.announce(message, before);
    return message;
  }

  slash(typed: string, scene: Scene = {}): Exchange {
    const { user, channel } = this.#cast(scene);
    const trigger = this.#trigger();
    const payload = { ...trigger, ...commandFrom(user, channel), text: escaped(typed) };
    const where = { user, channel, threadTs: undefined };
    return this.begin(trigger.trigger_id, "slash_commands", payload, where);
  }

  shortcut(message: Message, scene: Scene = {}): Exchange {
    const { channel, ts, threadTs = ts } = message;
    const { user } = this.#cast({ ...scene, channel });
    const action = { type: "message_action", callback_id: "dice_odds", message_ts: ts };
    return this.#interact(
      { ...action, message: messageJson(message) },
      { user, channel, threadTs },
    );
  }

  press(message: Message, label: string, scene: Scene = {}): Exchange {
    const button = buttonsOf(message).find(({ text }) => text.text === label);
    if (!button) throw new Error(`No button "${label}" under: ${message.text}`);
    const { channel, ts, threadTs, onlyFor } = message;
    const { user } = this.#cast({ ...scene, channel });
    const action = {
      type: "block_actions",
      container: { type: "message", message_ts: ts, thread_ts: threadTs, is_ephemeral: !!onlyFor },
      // Slack does not send an ephemeral message back.
      message: onlyFor ? undefined : messageJson(message),
      actions: [{ ...button, block_id: "buttons", action_ts: newTs() }],
    };
    return this.#interact(action, {
      user,
      channel,
      threadTs: threadTs ?? (onlyFor ? undefined : ts),
    });
  }

  /** Waits for the editor, or other form of one field, that an exchange opens. */
  async editor(opener: Exchange): Promise<{ text: string; submit(text: string): Exchange }> {
    const modal = await this.until(() => opener.modal);
    const [{ block_id, element }] = modal.blocks;
    const submit = (value: string): Exchange => {
      const values = { [block_id]: { [element.action_id]: { type: element.type, value } } };
      const view = { ...modal, id: newId("V"), hash: newTs(), state: { values } };
      const action = { type: "view_submission", view, channel: undefined, response_url: undefined };
      return this.#interact(action, opener);
    };
    return { text: element.initial_value ?? "", submit };
  }

  /** The exchange itself, or that of a message's event. Undefined if the bot was sent none. */
  exchangeOf(asked: Exchange | Message): Exchange | undefined {
    return "payload" in asked ? asked : this.exchanges.get(asked.editedTs ?? asked.ts);
  }

  /** What the bot has posted since, where the answer belongs. Slack links no answer to its cause. */
  answersTo(asked: Exchange | Message): Message[] {
    const { user, channel, threadTs, since = "" } = this.exchangeOf(asked) ?? {};
    // What is private goes to the channel itself while the thread has no reply.
    const isThere = (message: Message): boolean =>
      message.threadTs === threadTs || (message.onlyFor === user && !message.threadTs);
    return (channel?.messages ?? []).filter(
      (message) =>
        message.author === channel?.team.app.bot && isThere(message) && message.ts > since,
    );
  }

  answerTo(asked: Exchange | Message, timeoutMs?: number): Promise<Message> {
    return this.until(() => this.answersTo(asked)[0], timeoutMs);
  }

  /** Sends it again, and resolves with whether that was acknowledged. */
  async redeliver(asked: Exchange | Message): Promise<boolean> {
    const exchange = this.exchangeOf(asked);
    return exchange !== undefined && this[this.mode].send(exchange, 1);
  }

  #cast({
    user,
    channel,
    team = channel?.team ?? user?.team,
  }: Scene): Pick<Where, "user" | "channel"> {
    return {
      user: user ?? this.user("player", { team }),
      channel: channel ?? this.channel({ team }),
    };
  }

  #trigger(): { trigger_id: string; response_url: string } {
    const trigger_id = newId("trigger.");
    return { trigger_id, response_url: `${this.origin}/response_url/${trigger_id}` };
  }

  #interact(action: object, where: Where): Exchange {
    const { user, channel, threadTs } = where;
    const trigger = this.#trigger();
    const payload = { ...trigger, ...interactionFrom(user, channel), ...action };
    return this.begin(trigger.trigger_id, "interactive", payload, { user, channel, threadTs });
  }
}
