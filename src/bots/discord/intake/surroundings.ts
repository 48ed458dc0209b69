// Fetches the messages around one that addresses the bot.
import {
  type AnyThreadChannel,
  type GatewayMessageCreateDispatchData as MessageEvent,
  MessageType,
  RESTJSONErrorCodes,
} from "discord.js";
import { type ChatMessage, Declined, type Surroundings } from "../../conversation/input/input.js";
import { isRefusal, PAGE_SIZE } from "../api.js";
import type { IntakeContext } from "./intake.js";
import type { DiscordIdentity } from "./reader.js";

const MAX_PAGES = 10;

// A thread that was not started on a message looks the same as one whose message is gone.
const MISSING =
  "I found no script for this to follow: its message may have been deleted. " +
  "Send me the script itself.";
const UNREADABLE =
  "I could not fetch the message that this follows: I may lack the Read Message History " +
  "permission. Open that message's menu and choose Apps, then Dice odds.";

export function surroundingsOf(
  event: MessageEvent,
  thread: AnyThreadChannel | undefined,
  bot: DiscordIdentity,
  intake: IntakeContext,
): Surroundings {
  const { api, reader } = intake;
  const repliedTo = fetcherOfRepliedTo(event, bot, intake);
  // A forum post's first message is inside its thread, and has the thread's id.
  if (!thread || thread.id === event.id) return { repliedTo };
  return {
    repliedTo,
    history: () => fetchHistory(event, bot, intake),
    first: () =>
      api
        .message(thread.parentId ?? thread.id, thread.id)
        .catch(() => api.message(thread.id, thread.id))
        .then((message) => reader.message(message, bot), decline),
  };
}

/** A person wrote it, where other messages announce a pin or a new member. */
export function isWritten({ type = MessageType.Default }: { type?: MessageType }): boolean {
  return type === MessageType.Default || type === MessageType.Reply;
}

function fetcherOfRepliedTo(
  event: MessageEvent,
  bot: DiscordIdentity,
  { api, reader }: IntakeContext,
): Surroundings["repliedTo"] {
  const { message_reference: reference, referenced_message: referenced } = event;
  const id = referenced?.id ?? reference?.message_id;
  if (id === undefined || event.message_snapshots?.length) return undefined;
  const channelId = reference?.channel_id ?? event.channel_id;
  return async () =>
    reader.message(referenced ?? (await api.message(channelId, id).catch(decline)), bot);
}

async function* fetchHistory(
  { id, channel_id: threadId }: MessageEvent,
  bot: DiscordIdentity,
  { api, reader }: IntakeContext,
): AsyncIterable<ChatMessage> {
  // Discord answers a bot that may not read the history with an empty list. So the first page
  // takes in the asking message itself, and is empty only if the history is hidden.
  let before = String(BigInt(id) + 1n);
  for (let count = 0; count < MAX_PAGES; count++) {
    const page = await api.messagesBefore(threadId, before);
    if (count === 0 && page.length === 0) throw new Declined(UNREADABLE);
    for (const message of page) {
      before = message.id;
      const isReply = message.id !== id && message.id !== threadId;
      if (isReply && (isWritten(message) || message.author.id === bot.userId)) {
        yield reader.message(message, bot);
      }
    }
    if (page.length < PAGE_SIZE) return;
  }
  throw new Error("The thread is too long to read whole");
}

function decline(error: unknown): never {
  throw new Declined(isRefusal(error, RESTJSONErrorCodes.UnknownMessage) ? MISSING : UNREADABLE);
}
