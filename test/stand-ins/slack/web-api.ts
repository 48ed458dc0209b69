import type { z } from "zod";
import { ACKNOWLEDGE_MS, type Answer, type Call, Refusal } from "../stand-in.js";
import type { SlackServer } from "./server.js";
import * as schemas from "./schemas.js";
import {
  type App,
  type Channel,
  fileJson,
  type Message,
  messageJson,
  newId,
  newTs,
  repliesTo,
} from "./world.js";

export const TOKENS = { bot: "xoxb-stand-in", app: "xapp-stand-in" };

const RESPONSE_URL = { uses: 5, lifetimeMs: 30 * 60_000 };
/** The blocks that are known to work on a file. Slack answers others with `internal_error`. */
const BLOCKS_ON_FILES = ["section", "actions", "rich_text"];

export type Fields = Record<string, string | undefined>;
type Method = (slack: SlackServer, fields: Fields, app: App) => object;

const METHODS: Record<string, Method> = {
  "auth.test": (slack, _fields, { bot, enterpriseId }) => ({
    user_id: bot.id,
    bot_id: bot.botId,
    team_id: enterpriseId ?? slack.teams.find(({ app }) => app.bot === bot)?.id,
    url: `${slack.origin}/`,
  }),
  "users.info": (slack, { user: id = "" }) => {
    const { team, isAdmin = false } = slack.users.get(id) ?? refuse("user_not_found");
    return { user: { id, team_id: team?.id, is_admin: isAdmin, is_owner: false } };
  },
  "chat.postMessage": (slack, fields, app) => {
    const channel = joined(slack, app, fields.channel);
    return { ts: post(slack, channel, { ...fields, blocks: json(fields.blocks) }).ts };
  },
  "conversations.open": (slack, { users = "" }) => ({ channel: { id: slack.dm(users).id } }),
  "conversations.history": (slack, fields, app) =>
    page(
      slack,
      readable(slack, app, fields)
        .filter(({ threadTs }) => !threadTs)
        .reverse(),
      fields,
    ),
  "conversations.replies": (slack, fields, app) => {
    const inThread = ({ ts, threadTs }: Message): boolean => [ts, threadTs].includes(fields.ts);
    const [first, ...replies] = readable(slack, app, fields).filter(inThread);
    if (!first) refuse("thread_not_found");
    // Every page starts with the thread's first message.
    const { messages, ...more } = page(slack, replies, fields);
    return { messages: [messageJson(first), ...messages], ...more };
  },
  "files.info": (slack, { file = "" }) => ({
    file: fileJson(slack.files.get(file) ?? refuse("file_not_found")),
  }),
  "files.getUploadURLExternal": (slack, { filename = "", length, alt_txt: altText }) => {
    const id = newId("F");
    if (altText && altText.length > 1000) slack.forbid("alt text is too long", error("alt_txt"));
    const url = `${slack.origin}/download/${id}`;
    slack.files.set(id, {
      id,
      name: filename,
      url,
      mode: "hosted",
      length: Number(length),
      altText,
    });
    return { file_id: id, upload_url: `${slack.origin}/upload/${id}` };
  },
  "files.completeUploadExternal": completeUpload,
  "views.open": openModal,
};

export function error(code: string): Answer {
  return { body: { ok: false, error: code } };
}

export function refuse(code: string): never {
  throw new Refusal(error(code));
}

export function answer(slack: SlackServer, call: Call): Answer {
  const id = call.url.pathname.split("/").at(-1) ?? "";
  if (call.name === "upload") return upload(slack, call, id);
  if (call.name === "download") return download(slack, call, id);
  if (call.name === "response_url") return respond(slack, call, id);

  const fields = call.body as Fields;
  const app = appOf(slack, call);
  const code = slack.refuses(call.name, fields, app);
  if (code === "ratelimited")
    return { ...error(code), status: 429, headers: { "retry-after": "1" } };
  if (code) return error(code);
  if (call.name === "oauth.v2.access") return ok(slack.oauth.grant(fields));
  if (call.name === "apps.connections.open") {
    if (tokenOf(call) !== TOKENS.app) return error("invalid_auth");
    return ok({ url: `${slack.origin.replace("http", "ws")}/socket` });
  }

  const method = METHODS[call.name] ?? slack.forbid(`called ${call.name}`, error("unknown_method"));
  if (!app) return error("invalid_auth");
  if (app.tokens.get(tokenOf(call))! < Date.now()) {
    slack.forbid("used a token that had expired", error("token_expired"));
  }
  return ok(method(slack, fields, app));
}

function ok(fields: object): Answer {
  return { body: { ok: true, ...fields } };
}

export function tokenOf({ headers }: Call): string {
  return headers.authorization?.replace(/^Bearer /, "") ?? "";
}

function appOf(slack: SlackServer, call: Call): App | undefined {
  return slack.teams.find(({ app }) => app.tokens.has(tokenOf(call)))?.app;
}

function json(field: string | undefined) {
  return field === undefined ? undefined : JSON.parse(field);
}

function valid<Shape extends z.ZodType>(slack: SlackServer, shape: Shape, value: unknown) {
  const { data, error: fault } = shape.safeParse(value);
  if (fault) slack.forbid(`invalid blocks: ${fault.message}`, error("invalid_blocks"));
  return data as z.infer<Shape>;
}

function joined(slack: SlackServer, app: App, id = ""): Channel {
  const channel = slack.channels.get(id) ?? refuse("channel_not_found");
  if (channel.team.app !== app) {
    slack.forbid("used another workspace's token", error("channel_not_found"));
  }
  return channel.isMember ? channel : refuse("not_in_channel");
}

function readable(slack: SlackServer, app: App, fields: Fields): Message[] {
  const { oldest = "", inclusive } = fields;
  const isWanted = ({ ts }: Message): boolean =>
    ts === fields.ts || ts > oldest || (inclusive === "true" && ts === oldest);
  const { messages } = joined(slack, app, fields.channel);
  return messages.filter((message) => !message.onlyFor && isWanted(message));
}

function page(slack: SlackServer, messages: Message[], { limit = "100", cursor = "0" }: Fields) {
  const end = Number(cursor) + Math.min(Number(limit), slack.pageSize);
  const has_more = end < messages.length;
  return {
    messages: messages.slice(Number(cursor), end).map(messageJson),
    has_more,
    response_metadata: { next_cursor: has_more ? String(end) : "" },
  };
}

function post(
  slack: SlackServer,
  channel: Channel,
  fields,
  traits: Partial<Message> = {},
): Message {
  const { text = "", thread_ts: threadTs } = fields;
  if (/[<>]|&(?!amp;|lt;|gt;)/.test(text)) slack.violations.push(`did not escape: ${text}`);
  if (text.length > 40_000) slack.forbid("the text is too long", error("msg_too_long"));
  if (fields.blocks && slack.refusesBlocks) refuse("invalid_blocks");
  const blocks = valid(slack, schemas.blocks, fields.blocks ?? []);
  if (threadTs && channel.messages.find(({ ts }) => ts === threadTs)?.threadTs) {
    slack.violations.push("gave a reply's ts as the thread");
  }
  const message = {
    ts: newTs(),
    channel,
    threadTs,
    author: channel.team.app.bot,
    text,
    blocks,
    files: [],
    ...traits,
  };
  channel.messages.push(message);
  slack.announce(message);
  return message;
}

function upload(slack: SlackServer, { files: [part] }: Call, id: string): Answer {
  const file = slack.files.get(id);
  if (!file || part?.data.length !== file.length) slack.forbid("a wrong upload", { status: 400 });
  file.data = part.data;
  return { body: `OK - ${file.length}` };
}

function download(slack: SlackServer, call: Call, id: string): Answer {
  if (appOf(slack, call) && slack.mayReadFiles) {
    return { body: slack.files.get(id)?.data };
  }
  return {
    headers: { "content-type": "text/html" },
    body: "<!DOCTYPE html><title>Sign in</title>",
  };
}

/** Each file can be completed once, and `initial_comment` suppresses `blocks`. */
function completeUpload(slack: SlackServer, fields: Fields, app: App): object {
  const channel = joined(slack, app, fields.channel_id);
  if (json(fields.blocks)?.some(({ type }) => !BLOCKS_ON_FILES.includes(type))) {
    slack.forbid("put a block on a file that may not work there", error("internal_error"));
  }
  const files = json(fields.files).map(({ id }) => slack.files.get(id));
  if (files.length > 10 || files.some((file) => !file?.data || file.isShared)) {
    slack.forbid("completed files that it could not", error("file_not_found"));
  }
  const { initial_comment: text, thread_ts } = fields;
  post(
    slack,
    channel,
    { text, thread_ts, blocks: text ? undefined : json(fields.blocks) },
    { files },
  );
  for (const file of files) file.isShared = true;
  return { files: files.map(({ id, name }) => ({ id, title: name })) };
}

function openModal(slack: SlackServer, { trigger_id = "", view }: Fields, app: App): object {
  const exchange = slack.exchanges.get(trigger_id) ?? refuse("invalid_trigger_id");
  if (exchange.channel.team.app !== app) refuse("invalid_trigger_id");
  if (exchange.isTriggerUsed) slack.forbid("used a trigger twice", error("exchanged_trigger_id"));
  if (Date.now() - exchange.sentAt > ACKNOWLEDGE_MS) refuse("expired_trigger_id");
  exchange.isTriggerUsed = true;
  exchange.modal = valid(slack, schemas.modal, json(view));
  return { view: { id: newId("V") } };
}

function respond(slack: SlackServer, { body, files }: Call, id: string): Answer {
  const exchange = slack.exchanges.get(id);
  if (!exchange || Date.now() - exchange.sentAt > RESPONSE_URL.lifetimeMs) {
    return { status: 404, body: "expired_url" };
  }
  if (exchange.responses >= RESPONSE_URL.uses || files.length > 0) {
    slack.forbid("misused a response_url", { status: 404, body: "used_url" });
  }
  if (body.replace_original !== false) slack.violations.push("may have replaced a message");
  const onlyFor = body.response_type === "in_channel" ? undefined : exchange.user;
  if (
    onlyFor &&
    body.thread_ts &&
    repliesTo(exchange.channel, body.thread_ts as string).length === 0
  ) {
    slack.forbid("sent a private message to a thread that does not exist", { body: "ok" });
  }
  post(slack, exchange.channel, body, { onlyFor });
  exchange.responses++;
  return { body: "ok" };
}
