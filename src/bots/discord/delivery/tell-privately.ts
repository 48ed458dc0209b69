import { RESTJSONErrorCodes } from "discord.js";
import { type Post, textPost } from "../../conversation/posts/post.js";
import type { Steps } from "../../conversation/steps.js";
import { type DiscordApi, isKnownToHaveFailed, isRefusal } from "../api.js";
import type { InteractionRoute } from "../route.js";
import { toMessage, toPrivateMessage } from "./outgoing.js";

const APOLOGY = "Sorry, that could not be answered. If no private message says why, ask again.";

/** Answers a deferred interaction so that only the asker sees it, however it was deferred. */
export async function tellPrivately(
  api: DiscordApi,
  steps: Steps,
  route: InteractionRoute,
  post: Post,
): Promise<void> {
  if (route.original === "private") await api.editOriginal(route, toMessage(post));
  else if (route.original === "answer") await api.followUp(route, toPrivateMessage(post));
  else await replacePlaceholder(api, steps, route, post);
}

/**
 * A follow-up has no nonce, so one that may have arrived is not sent again. The public placeholder
 * becomes an apology, and is deleted only once the follow-up is known to be there.
 */
async function replacePlaceholder(
  api: DiscordApi,
  steps: Steps,
  route: InteractionRoute,
  post: Post,
): Promise<void> {
  // While the store is down, this is how the user is told so.
  if (!(await steps.isTaken("follow-up").catch(() => false))) {
    // Until the placeholder is edited, a follow-up would fill it, and so be public.
    await api.editOriginal(route, toMessage(textPost([{ style: "note", text: APOLOGY }])));
    if (!(await steps.take("follow-up-begun").catch(() => true))) return;
    await api.followUp(route, toPrivateMessage(post)).catch(async (error: unknown) => {
      if (isKnownToHaveFailed(error)) await steps.undo("follow-up-begun");
      throw error;
    });
    await steps.take("follow-up").catch(() => {});
  }
  await api.deleteOriginal(route).catch((error: unknown) => {
    if (!isRefusal(error, RESTJSONErrorCodes.UnknownMessage)) throw error;
  });
}
