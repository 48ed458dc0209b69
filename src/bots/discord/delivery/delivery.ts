import { setTimeout } from "node:timers/promises";
import { type APIMessage, RESTJSONErrorCodes as Codes } from "discord.js";
import type { Request } from "../../../queue/contracts.js";
import type { Reply } from "../../../render/reply.js";
import type { Destination } from "../../conversation/destination.js";
import { compose, memoryOf } from "../../conversation/posts/compose.js";
import { leaveOutFiles, type Post, withoutFiles } from "../../conversation/posts/post.js";
import { keyAmong } from "../../conversation/posts/press.js";
import { Steps } from "../../conversation/steps.js";
import type { Services } from "../../platform.js";
import { type DiscordApi, isRefusal } from "../api.js";
import { conversationId } from "../ids.js";
import type { DiscordRoute, InteractionRoute, MessageRoute } from "../route.js";
import { toMessage } from "./outgoing.js";
import { tellPrivately } from "./tell-privately.js";

/** The step that the intake records once Discord has taken its deferral. */
export const ACKNOWLEDGED = "acknowledged";

const MAX_NONCE = 25;
const FILES_REFUSED = [Codes.MissingPermissions, Codes.RequestEntityTooLarge];
const MAY_NOT_POST = [Codes.MissingPermissions, Codes.MissingAccess];
const NO_FILES = "I could not attach files here. For charts, I need the Attach Files permission.";

export async function deliver(
  api: DiscordApi,
  services: Services,
  request: Request<Destination<DiscordRoute>>,
  reply: Reply,
): Promise<void> {
  if (reply.kind === "silence") return;
  const { route } = request.destination;
  const post = await compose(request, reply, services);

  if (route.kind === "interaction") {
    const steps = new Steps(services.store, request.id);
    await untilAcknowledged(steps, route);
    const isError =
      route.original === "answer" ? reply.kind !== "answer" : reply.kind === "refusal";
    if (isError) return tellPrivately(api, steps, route, post);
  }
  const send = (what: Post, canAttach: boolean): Promise<APIMessage | undefined> =>
    route.kind === "message"
      ? replyTo(api, { ...route, canAttach }, what)
      : api.editOriginal(route, toMessage(what, canAttach));
  const sendText = (): Promise<APIMessage | undefined> =>
    send(withoutFiles(post, reply, NO_FILES), false);
  const sendWhole = (): Promise<APIMessage | undefined> =>
    send(post, true).catch((error: unknown) => {
      if (!isRefusal(error, ...FILES_REFUSED) || post.attachments.length === 0) throw error;
      return sendText();
    });
  const takesFiles = route.kind === "interaction" || route.canAttach !== false;
  const posted = await (takesFiles ? sendWhole() : sendText()).catch((err: unknown) => {
    if (route.kind !== "message" || !isRefusal(err, ...MAY_NOT_POST)) throw err;
    // An apology would be refused as well, and Discord counts every such call against the bot.
    services.log.warn({ err, requestId: request.id }, "I may not post in that channel");
  });

  // A thread started on this message will have its id. Should this fail, the buttons hold the key.
  const key = keyAmong(post.buttons.flat().map(({ id }) => id));
  if (posted?.id && key && reply.kind === "answer" && !request.destination.isPrivate) {
    const memory = memoryOf(request, services);
    await memory.setLatest(conversationId(posted.id), { key }).catch(() => {});
  }
}

/** The nonce makes Discord return the first post, and make no second, when this is repeated. */
export async function replyTo(
  api: DiscordApi,
  { channelId, messageId, editedAt, canAttach = true }: MessageRoute,
  post: Post,
): Promise<APIMessage | undefined> {
  const { body: content, files } = toMessage(
    canAttach ? post : leaveOutFiles(post, NO_FILES),
    canAttach,
  );
  const edit = editedAt === undefined ? "" : editedAt.toString(36);
  const nonce = `${messageId}${edit}`.slice(-MAX_NONCE);
  const body = { ...content, nonce, enforce_nonce: true };
  const message_reference = { message_id: messageId, fail_if_not_exists: false };
  try {
    return await api.post(channelId, { body: { ...body, message_reference }, files });
  } catch (error) {
    if (!isRefusal(error, Codes.CannotReplyWithoutPermissionToReadMessageHistory)) throw error;
    return api.post(channelId, { body, files });
  }
}

/** A request is queued before it is acknowledged, and there is nothing to edit until then. */
async function untilAcknowledged(steps: Steps, { acknowledgeBy }: InteractionRoute): Promise<void> {
  for (let pause = 4; Date.now() < acknowledgeBy; pause = Math.min(2 * pause, 50)) {
    if (await steps.isTaken(ACKNOWLEDGED).catch(() => false)) return;
    await setTimeout(pause);
  }
}
