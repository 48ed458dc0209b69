// Discord and Slack behind one interface, so that a test of the conversation runs on both.
import * as Discord from "../stand-ins/discord/index.js";
import { OTHER_GUILD_ID } from "../stand-ins/discord/world.js";
import * as Slack from "../stand-ins/slack/index.js";
import { isChart } from "./support.js";

export type Attached = [name: string, content: string | Buffer];

/** A post of the bot's, as a reader sees it. */
export interface Seen {
  readonly words: string;
  readonly hasChart: boolean;
  readonly isPrivate: boolean;
  readonly labels: readonly string[];
  readonly files: ReadonlyMap<string, string>;
  press(label: string, by?: Person): Promise<Seen>;
  /** Presses a button that opens a form. */
  open(label: string): Promise<Form>;
  /** Mentions the bot under this post. */
  followUp(text: string, by?: Person): Promise<Seen>;
}

export interface Form {
  readonly text: string;
  submit(text: string): Promise<Seen>;
}

export interface Mention extends Seen {
  /** Edits the message that this post answers. */
  mend(text: string): Promise<Seen>;
}

export interface Thread {
  editFirst(text: string): void;
  say(text: string, file?: Attached): { edit(text: string): void };
  ask(text: string, file?: Attached): Promise<Mention>;
}

/** One user, in one channel. */
export interface Person {
  readonly user: object;
  slash(text: string): Promise<Seen>;
  editor(text: string): Promise<Form>;
  mention(text: string): Promise<Mention>;
  direct(text: string): Promise<Seen>;
  /** Uses the shortcut on somebody's message. */
  pointAt(talk: string): Promise<Seen>;
  openThread(first: string, file?: Attached): Thread;
  /** Another user in the same channel. */
  neighbour(traits?: { isManager: boolean }): Person;
  inOtherChannel(): Person;
}

export function onDiscord(
  discord: Discord.DiscordStandIn,
  user = discord.user(),
  channel = discord.channel(),
): Person & { inOtherServer(): Person } {
  const as = (by?: Person) => ({ user: (by?.user as Discord.User) ?? user });
  const named = (text: string) => `${Discord.MENTION} ${text}`;
  const files = (file?: Attached) => (file ? [discord.file(...file)] : []);
  const direct = discord.channel("dm");

  const see = (message: Discord.Message): Seen => ({
    words: message.content.replace(/\\(.)|\*\*|^-# |\u200b/gm, "$1"),
    hasChart: isChart(message.files[0]?.data),
    isPrivate: message.isEphemeral === true,
    labels: message.components.flatMap((row) => row.components.map(({ label }) => label)),
    files: new Map(message.files.map(({ filename, data }) => [filename, String(data)])),
    press: (label, by) => answer(discord.press(message, label, as(by))),
    open: (label) => form(discord.press(message, label, as())),
    followUp: (text, by) => answer(discord.say(named(text), { replyTo: message, ...as(by) })),
  });
  const answer = async (asked: Discord.Interaction | Discord.Message) =>
    see(await discord.answerTo(asked));
  const form = async (opener: Discord.Interaction): Promise<Form> => {
    const { text, submit } = await discord.editor(opener);
    return { text, submit: (typed) => answer(submit(typed)) };
  };
  const answerMention = async (asked: Discord.Message): Promise<Mention> => ({
    ...(await answer(asked)),
    async mend(text) {
      const count = discord.answersTo(asked).length;
      discord.edit(asked, named(text));
      return see(await discord.until(() => discord.answersTo(asked)[count]));
    },
  });

  return {
    user,
    slash: (text) => answer(discord.slash({ script: text }, { user, channel })),
    editor: (text) => form(discord.type(`/dice ${text}`, { user, channel })),
    mention: (text) => answerMention(discord.say(named(text), { user, channel })),
    direct: (text) => answer(discord.say(text, { user, channel: direct })),
    pointAt: (talk) => answer(discord.messageCommand(discord.say(talk, { channel }), { user })),
    openThread(text, file) {
      const first = discord.say(text, { channel, files: files(file) });
      const thread = discord.thread(first);
      const say = (said: string, file?: Attached, by?: Discord.User) =>
        discord.say(said, { channel: thread, files: files(file), user: by });
      return {
        editFirst: (edited) => void discord.edit(first, edited),
        say(said, file) {
          const message = say(said, file);
          return { edit: (edited) => void discord.edit(message, edited) };
        },
        ask: (said, file) => answerMention(say(named(said), file, user)),
      };
    },
    neighbour: (traits) => onDiscord(discord, { ...discord.user(), ...traits }, channel),
    inOtherChannel: () => onDiscord(discord, user),
    inOtherServer: () =>
      onDiscord(discord, user, discord.channel("text", { guildId: OTHER_GUILD_ID })),
  };
}

export function onSlack(
  slack: Slack.SlackStandIn,
  user = slack.user(),
  channel = slack.channel(),
): Person {
  const as = (by?: Person) => ({ user: (by?.user as Slack.User) ?? user });
  const named = (text: string) => `${Slack.MENTION} ${text}`;
  const files = (file?: Attached) => (file ? [slack.file(...file)] : []);
  const threadOf = (message: Slack.Message) =>
    message.channel.messages.find(({ ts }) => ts === message.threadTs) ?? message;

  const see = (message: Slack.Message): Seen => ({
    words: Slack.wordsOf(message).replaceAll("\u200b", ""),
    hasChart: isChart(message.files[0]?.data),
    isPrivate: message.onlyFor !== undefined,
    labels: Slack.buttonsOf(message).map(({ text }) => text.text),
    files: new Map(message.files.map(({ name, data }) => [name, String(data)])),
    press: (label, by) => answer(slack.press(message, label, as(by))),
    open: (label) => form(slack.press(message, label, as())),
    followUp: (text, by) =>
      answer(slack.say(named(text), { thread: threadOf(message), ...as(by) })),
  });
  const answer = async (asked: Slack.Exchange | Slack.Message) => see(await slack.answerTo(asked));
  const form = async (opener: Slack.Exchange): Promise<Form> => {
    const editor = await slack.editor(opener);
    return { text: editor.text, submit: (typed) => answer(editor.submit(typed)) };
  };
  const answerMention = async (asked: Slack.Message): Promise<Mention> => ({
    ...(await answer(asked)),
    mend: (text) => answer(slack.edit(asked, named(text))),
  });

  return {
    user,
    slash: (text) => answer(slack.slash(text, { user, channel })),
    editor: (text) => form(slack.slash(text, { user, channel })),
    mention: (text) => answerMention(slack.say(named(text), { user, channel })),
    direct: (text) => answer(slack.say(text, { user, channel: slack.dm(user.id) })),
    pointAt: (talk) => answer(slack.shortcut(slack.say(talk, { channel }), { user })),
    openThread(text, file) {
      const thread = slack.say(text, { channel, files: files(file) });
      const say = (said: string, file?: Attached, by?: Slack.User) =>
        slack.say(said, { thread, files: files(file), user: by });
      return {
        editFirst: (edited) => void slack.edit(thread, edited),
        say(said, file) {
          const message = say(said, file);
          return { edit: (edited) => void slack.edit(message, edited) };
        },
        ask: (said, file) => answerMention(say(named(said), file, user)),
      };
    },
    neighbour: (traits) =>
      onSlack(slack, slack.user("player", { isAdmin: traits?.isManager }), channel),
    inOtherChannel: () => onSlack(slack, user),
  };
}
