import type { z } from "zod";
import { ACKNOWLEDGE_MS, type Answer, type Call, Refusal } from "../stand-in.js";
import { INTENTS } from "./gateway.js";
import type { DiscordStandIn } from "./index.js";
import * as schemas from "./schemas.js";
import {
  APPLICATION_ID,
  BOT,
  type Channel,
  channelJson,
  EPHEMERAL,
  type Interaction,
  type Message,
  messageJson,
  snowflake,
} from "./world.js";

type Handler = (discord: DiscordStandIn, call: Call, ...parts: string[]) => Answer;

const TOKEN_LIFETIME_MS = 15 * 60_000;
const MAX_FILE_BYTES = 10 * 2 ** 20;
const MESSAGE_CONTENT_FLAG = 1 << 19;
/** The callbacks that each type of interaction may have. */
const CALLBACKS = { 2: [4, 5, 9], 3: [4, 5, 6, 9], 4: [8], 5: [4, 5] };

const ORIGINAL = /^\/api\/v10\/webhooks\/\d+\/([^/]+)\/messages\/@original$/;
const MESSAGES = /^\/api\/v10\/channels\/(\d+)\/messages$/;

/** Each name begins with its HTTP method. */
export const ROUTES: Record<string, [RegExp, Handler]> = {
  "GET gateway": [/^\/api\/v10\/gateway\/bot$/, asBot(gateway)],
  "GET application": [/^\/api\/v10\/applications\/@me$/, asBot(application)],
  "PUT commands": [/^\/api\/v10\/applications\/\d+\/commands$/, asBot(setCommands)],
  "GET channel": [/^\/api\/v10\/channels\/(\d+)$/, asBot(getChannel)],
  "GET messages": [MESSAGES, asBot(listMessages)],
  "GET message": [/^\/api\/v10\/channels\/(\d+)\/messages\/(\d+)$/, asBot(getMessage)],
  "POST message": [MESSAGES, asBot(postMessage)],
  "POST callback": [/^\/api\/v10\/interactions\/\d+\/([^/]+)\/callback$/, acknowledge],
  "PATCH original": [ORIGINAL, editOriginal],
  "DELETE original": [ORIGINAL, deleteOriginal],
  "POST follow-up": [/^\/api\/v10\/webhooks\/\d+\/([^/]+)$/, followUp],
  "GET download": [/^\/attachments\/(\d+)\//, download],
};

export function error(status: number, code: number): Answer {
  return { status, body: { code, message: `Error ${code}` } };
}

function refuse(status: number, code: number): never {
  throw new Refusal(error(status, code));
}

function valid<Shape extends z.ZodType>(discord: DiscordStandIn, call: Call, shape: Shape) {
  const { data, error: fault } = shape.safeParse(call.body);
  if (fault) discord.forbid(`${call.name}: ${fault.message}`, error(400, 50035));
  return data as z.infer<Shape>;
}

function asBot(handler: Handler): Handler {
  return (discord, call, ...parts) =>
    call.headers.authorization === `Bot ${discord.env.DISCORD_TOKEN}`
      ? handler(discord, call, ...parts)
      : error(401, 0);
}

function gateway({ origin, options: { shards } }: DiscordStandIn): Answer {
  const session_start_limit = { total: 1000, remaining: 999, reset_after: 1, max_concurrency: 16 };
  return { body: { url: origin.replace("http", "ws"), shards, session_start_limit } };
}

function application({ options }: DiscordStandIn): Answer {
  return { body: { id: APPLICATION_ID, flags: options.messageContent ? MESSAGE_CONTENT_FLAG : 0 } };
}

function setCommands(discord: DiscordStandIn, call: Call): Answer {
  const commands = valid(discord, call, schemas.commands);
  const isForUsers = commands.some((command) => command.integration_types?.includes(1));
  if (isForUsers && !discord.options.userInstall) refuse(400, 50035);
  discord.commands = commands;
  return { body: discord.commands };
}

function download(discord: DiscordStandIn, call: Call, id: string): Answer {
  if (call.headers.authorization) discord.violations.push("sent its token with a download");
  return { body: (discord.files.get(id) ?? refuse(404, 0)).data };
}

function channelOf(discord: DiscordStandIn, id: string): Channel {
  return discord.channels.get(id) ?? refuse(404, 10003);
}

function getChannel(discord: DiscordStandIn, _call: Call, id: string): Answer {
  return { body: channelJson(channelOf(discord, id)) };
}

/** A bot that may not read the history is shown an empty one, and no error. */
function history(discord: DiscordStandIn, id: string): Message[] {
  const { denies, messages } = channelOf(discord, id);
  return denies.includes("read-history") ? [] : messages.filter(({ isEphemeral }) => !isEphemeral);
}

function shown(discord: DiscordStandIn, message: Message): object {
  return messageJson(message, (discord.gateway.intents & INTENTS.content) !== 0);
}

function listMessages(discord: DiscordStandIn, { url }: Call, id: string): Answer {
  const before = BigInt(url.searchParams.get("before") ?? snowflake());
  const earlier = history(discord, id).filter((message) => BigInt(message.id) < before);
  const limit = Number(url.searchParams.get("limit") ?? 50);
  if (limit > 100) discord.forbid("asked for over 100 messages", error(400, 50035));
  const page = earlier.reverse().slice(0, limit);
  return { body: page.map((message) => shown(discord, message)) };
}

function getMessage(discord: DiscordStandIn, _call: Call, channelId: string, id: string): Answer {
  if (channelOf(discord, channelId).denies.includes("read-history")) refuse(403, 50001);
  const message = history(discord, channelId).find((each) => each.id === id);
  return { body: shown(discord, message ?? refuse(404, 10008)) };
}

function postMessage(discord: DiscordStandIn, call: Call, id: string): Answer {
  const channel = channelOf(discord, id);
  const body = valid(discord, call, schemas.messageBody);
  const { nonce, message_reference: reference } = body;
  const needs = ["send-messages", ...(call.files.length > 0 ? ["attach-files"] : [])];
  if (channel.denies.some((denied) => needs.includes(denied))) {
    if (channel.deniesUnseen) refuse(403, 50013);
    discord.forbid("posted what it had been told it may not", error(403, 50013));
  }
  if (reference && channel.denies.includes("read-history")) refuse(400, 160002);
  const replyTo = channel.messages.find((each) => each.id === reference?.message_id);
  if (reference?.fail_if_not_exists && !replyTo) refuse(400, 50035);

  const earlier = body.enforce_nonce && channel.messages.find((each) => each.nonce === nonce);
  if (earlier) return { body: shown(discord, earlier) };
  const message = create(channel, { nonce, replyTo });
  write(discord, message, body, call);
  discord.announce(message);
  return { body: shown(discord, message) };
}

function create(channel: Channel, traits: Partial<Message>): Message {
  return {
    id: snowflake(),
    channel,
    author: BOT,
    content: "",
    files: [],
    components: [],
    ...traits,
  };
}

/** Fills in or edits a message. Files are appended unless `attachments` lists them. */
function write(discord: DiscordStandIn, message: Message, body: schemas.MessageBody, call: Call) {
  if (call.files.some(({ data }) => data.length > MAX_FILE_BYTES)) {
    discord.forbid("sent a file that is too large", error(413, 40005));
  }
  if (body.content === "" && call.files.length === 0) {
    discord.forbid("sent an empty message", error(400, 50006));
  }
  const added = call.files.map(({ field, name, data }) => {
    const listed = body.attachments?.find(({ id }) => `files[${id}]` === field);
    if (body.attachments && !listed) discord.forbid(`${name} is not listed`, error(400, 50035));
    return { ...discord.file(name, data), description: listed?.description };
  });
  const kept = message.files.filter(({ id }) => body.attachments?.some((a) => a.id === id) ?? true);
  message.content = body.content;
  message.files = [...kept, ...added];
  message.components = body.components ?? message.components;
  message.isLoading = false;
  if (!message.channel.messages.includes(message)) message.channel.messages.push(message);
}

function respondWith({ channel }: Interaction, flags = 0): Message {
  return create(channel, { isEphemeral: (flags & EPHEMERAL) !== 0, isInteractionResponse: true });
}

function acknowledge(discord: DiscordStandIn, call: Call, token: string): Answer {
  const interaction = discord.interactions.get(token) ?? refuse(404, 10062);
  if (interaction.callback) refuse(400, 40060);
  if (Date.now() - interaction.sentAt > ACKNOWLEDGE_MS) refuse(404, 10062);
  const callback = valid(discord, call, schemas.callback);
  if (!CALLBACKS[interaction.type].includes(callback.type)) {
    discord.forbid(`answered type ${interaction.type} with ${callback.type}`, error(400, 50035));
  }

  if (callback.type === 4) {
    interaction.original = respondWith(interaction, callback.data.flags);
    write(discord, interaction.original, callback.data, call);
    interaction.answers.push(interaction.original);
  } else if (callback.type === 5) {
    interaction.original = { ...respondWith(interaction, callback.data?.flags), isLoading: true };
    interaction.channel.messages.push(interaction.original);
  } else if (callback.type === 6) {
    interaction.original = interaction.message;
  }
  interaction.callback = callback;
  return { status: 204 };
}

function webhook(discord: DiscordStandIn, token: string): Interaction {
  const interaction = discord.interactions.get(token) ?? refuse(404, 10015);
  const age = Date.now() - interaction.sentAt;
  if (!interaction.callback && age < ACKNOWLEDGE_MS) {
    discord.forbid("used an interaction before acknowledging it", error(404, 10015));
  }
  if (!interaction.callback) refuse(404, 10015);
  return age > TOKEN_LIFETIME_MS ? refuse(401, 50027) : interaction;
}

function editOriginal(discord: DiscordStandIn, call: Call, token: string): Answer {
  const interaction = webhook(discord, token);
  const message = interaction.original ?? refuse(404, 10008);
  write(discord, message, valid(discord, call, schemas.messageBody), call);
  if (!interaction.answers.includes(message)) interaction.answers.push(message);
  return { body: shown(discord, message) };
}

function deleteOriginal(discord: DiscordStandIn, _call: Call, token: string): Answer {
  const interaction = webhook(discord, token);
  const message = interaction.original ?? refuse(404, 10008);
  discord.delete(message);
  interaction.answers = interaction.answers.filter((each) => each !== message);
  interaction.original = undefined;
  return { status: 204 };
}

function followUp(discord: DiscordStandIn, call: Call, token: string): Answer {
  const interaction = webhook(discord, token);
  // Straight after a deferral it fills the placeholder, and its own flags count for nothing.
  if (interaction.original?.isLoading) return editOriginal(discord, call, token);
  const body = valid(discord, call, schemas.messageBody);
  const message = respondWith(interaction, body.flags);
  write(discord, message, body, call);
  interaction.answers.push(message);
  return { body: shown(discord, message) };
}
