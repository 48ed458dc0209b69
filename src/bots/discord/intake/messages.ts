// Takes the messages that address the bot: mentions, replies and DMs, and edits of them.
import {
  type Client,
  GatewayIntentBits,
  type GatewayMessageCreateDispatchData as MessageEvent,
  type Guild,
} from "discord.js";
import type { Actor } from "../../conversation/input/actor.js";
import type { Addressed, ChatMessage } from "../../conversation/input/input.js";
import { replyTo } from "../delivery/delivery.js";
import { conversationId, PLATFORM } from "../ids.js";
import type { MessageRoute } from "../route.js";
import type { IntakeContext } from "./intake.js";
import { managesServer, mayAttachIn, mayPostIn } from "./permissions.js";
import type { DiscordIdentity } from "./reader.js";
import { isWritten, surroundingsOf } from "./surroundings.js";

/** Discord also reports a pin or a link's preview as an update, with the time of any old edit. */
const FRESH_EDIT_MS = 5 * 60_000;

export async function onMessageUpdate(event: MessageEvent, intake: IntakeContext): Promise<void> {
  const editedAt = Date.parse(event.edited_timestamp ?? "");
  if (Date.now() - editedAt < FRESH_EDIT_MS) await onMessage(event, intake, editedAt);
}

export async function onMessage(
  event: MessageEvent,
  intake: IntakeContext,
  editedAt?: number,
): Promise<void> {
  const { client } = intake;
  const { id, channel_id: channelId } = event;
  const guildId = event.guild_id ?? guildOf(client, channelId);
  const guild = client.guilds.cache.get(guildId ?? "");
  const isDirect = guildId === undefined;
  const bot = identify(client, guild, isDirect);
  if (!bot || !isWritten(event) || event.author.bot || event.webhook_id) return;
  const message = intake.reader.message(event, bot);
  const by = addressedBy(event, message, bot, isDirect);
  if (!by) return;

  // A channel that cannot be looked up is taken to be no thread.
  const channel = isDirect ? null : await client.channels.fetch(channelId).catch(() => null);
  // Discord bans the address of a bot that makes too many forbidden calls.
  if (!mayPostIn(channel)) {
    return intake.log.info({ requestId: message.id }, "A mention came where I may not post");
  }
  const thread = channel?.isThread() ? channel : undefined;
  const surroundings = surroundingsOf(event, thread, bot, intake);
  const canAttach = mayAttachIn(channel);
  const route: MessageRoute = { kind: "message", channelId, messageId: id, editedAt, canAttach };
  const isEdit = editedAt !== undefined;
  const disposition = await intake.conversation.receive({
    id: isEdit ? `${message.id}-${editedAt}` : message.id,
    actor: actorOf(event, guildId, guild),
    input: { kind: "addressed", message, by, surroundings, isEdit },
    destination: {
      platform: PLATFORM,
      route,
      isPrivate: false,
      thread: thread || isDirect ? conversationId(channelId) : undefined,
      channel: conversationId(channelId),
      messageId: message.id,
    },
  });
  if (disposition.kind === "say") await replyTo(intake.api, route, disposition);
}

function actorOf({ author, member }: MessageEvent, guildId?: string, guild?: Guild): Actor {
  return {
    platform: PLATFORM,
    tenant: guildId && conversationId(guildId),
    user: conversationId(author.id),
    managesTenant: async () =>
      guild !== undefined && managesServer(guild, author.id, member?.roles ?? []),
  };
}

function guildOf({ channels }: Client, channelId: string): string | undefined {
  const channel = channels.cache.get(channelId);
  return channel && "guildId" in channel ? channel.guildId : undefined;
}

function identify(
  { user, options }: Client,
  guild: Guild | undefined,
  isDirect: boolean,
): DiscordIdentity | undefined {
  if (!user) return undefined;
  return {
    userId: user.id,
    roleId: guild?.roles.botRoleFor(user)?.id,
    readsContent: isDirect || options.intents.has(GatewayIntentBits.MessageContent),
  };
}

function addressedBy(
  event: MessageEvent,
  { mentionsBot }: ChatMessage,
  { userId }: DiscordIdentity,
  isDirect: boolean,
): Addressed["by"] | undefined {
  const { message_reference: reference, referenced_message: referenced, mentions } = event;
  const isReply = reference !== undefined && !event.message_snapshots?.length;
  // Discord may leave out the message that a reply answers. Then only the ping tells whose it is.
  const isBots = referenced
    ? referenced.author?.id === userId
    : mentions?.some(({ id }) => id === userId);
  if (isReply && isBots && !mentionsBot) return "reply";
  if (isDirect) return "direct-message";
  return mentionsBot ? "name" : undefined;
}
