import type { types } from "@slack/bolt";
import { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import { Conversation } from "../../conversation/conversation.js";
import type { Destination } from "../../conversation/destination.js";
import type { Actor } from "../../conversation/input/actor.js";
import type { Input } from "../../conversation/input/input.js";
import { NO_EDITOR, UNAVAILABLE } from "../../conversation/notices.js";
import type { Post } from "../../conversation/posts/post.js";
import { say, tooLongToEdit } from "../../conversation/reaction.js";
import type { Services } from "../../platform.js";
import { respond, type SlackApi } from "../api.js";
import { toContent } from "../delivery/content.js";
import { SlackRefusal, withRetries } from "../failures.js";
import { conversationId, PLATFORM, type SlackRoute, type Team, threadId } from "../route.js";
import type { Workspace, Workspaces } from "../workspaces/workspaces.js";
import { editorForm, MAX_EDITOR_TEXT, nameForm } from "./forms.js";
import { Notice } from "./notice.js";

/** One delivery of an event. */
export interface Delivered {
  /** The same for every delivery of the event. */
  readonly id: string;
  readonly team: Team;
  readonly isRedelivery: boolean;
}

/** What someone did, and where the reply belongs. */
export interface Action extends Omit<Destination<SlackRoute>, "platform" | "thread" | "channel"> {
  /** Reading a message takes the bot's name and token there. Undefined if it is to be ignored. */
  read(this: void, workspace: Workspace): Input | undefined;
  /** Lets a form open, for three seconds. */
  readonly triggerId?: string;
}

const NOT_INSTALLED =
  "I have no installation for this workspace. Ask whoever runs me for the Add to Slack link.";

/** Queues what someone did, or responds to it without the queue: with a notice, or a form. */
export class Intake {
  private readonly workspaces: Workspaces;
  private readonly conversation: Conversation;
  private readonly log: Logger;
  private readonly awaitingNotice = new LRUCache<string, true>({ max: 5000 });
  private readonly awaitingStorage = new LRUCache<string, true>({ max: 5000 });

  constructor(workspaces: Workspaces, services: Services) {
    this.workspaces = workspaces;
    this.conversation = new Conversation(services);
    this.log = services.log;
  }

  /** Something is still to be done for the event, and nothing but this process knows it. */
  isUnsettled(id: string): boolean {
    return this.awaitingNotice.has(id) || this.awaitingStorage.has(id);
  }

  async receive(delivered: Delivered, action: Action): Promise<void> {
    const { id, team, isRedelivery } = delivered;
    const { read, triggerId = "", ...where } = action;
    const route = { ...where.route, ...team };
    const workspace = await this.open(delivered, route);
    const input = workspace && read(workspace);
    if (!workspace || !input) return;
    const { api } = workspace;
    const notice = new Notice(api, route, id);
    // A process that is gone may have posted a notice, while the store that could say so was down.
    if (isRedelivery && (await notice.wasPosted())) {
      this.awaitingNotice.delete(id);
      return;
    }

    const places = { thread: threadId(route), channel: conversationId(route.channel) };
    const disposition = await this.conversation.receive({
      id,
      actor: this.actor(api, route),
      input,
      destination: { platform: PLATFORM, ...where, ...places, route },
    });
    const tell = (post: Post): Promise<void> => this.tell(id, notice, post);
    const open = (form: types.ModalView): Promise<void> =>
      api.openForm(triggerId, form).catch(() => tell(say(NO_EDITOR)));
    switch (disposition.kind) {
      case "queued":
        this.awaitingNotice.delete(id);
        return;
      case "say":
        return tell(disposition);
      case "edit": {
        const { script, view } = disposition;
        if (script.length > MAX_EDITOR_TEXT) return tell(tooLongToEdit(script));
        return open(editorForm(script, { route, view, isPrivate: action.isPrivate }));
      }
      case "name":
        return open(nameForm({ route, key: disposition.key }));
      case "ignore":
        return;
    }
  }

  /** Unless the token is deleted, the event stays unacknowledged, and Slack sends it again. */
  async uninstall({ id, team, isRedelivery }: Delivered): Promise<void> {
    this.awaitingStorage.set(id, true);
    await this.workspaces.uninstall(team, isRedelivery);
    this.awaitingStorage.delete(id);
  }

  /** Undefined if there is no token. Then a command's sender is told, and a message comes again. */
  private async open({ id, team }: Delivered, route: SlackRoute): Promise<Workspace | undefined> {
    const isSentAgain = route.responseUrl === undefined;
    if (isSentAgain) this.awaitingStorage.set(id, true);
    try {
      const workspace = await withRetries(() => this.workspaces.open(team));
      this.awaitingStorage.delete(id);
      return workspace;
    } catch (err) {
      this.log.warn({ err, requestId: id, ...team }, "There is no token for a Slack workspace");
      const isFinal = err instanceof SlackRefusal;
      if (isFinal) this.awaitingStorage.delete(id);
      const content = toContent(say(isFinal ? NOT_INSTALLED : UNAVAILABLE), id);
      if (!isSentAgain) await respond(route, "ephemeral", content);
      return undefined;
    }
  }

  private actor(api: SlackApi, { userId, teamId, enterpriseId }: SlackRoute): Actor {
    const tenant = teamId ?? enterpriseId;
    return {
      platform: PLATFORM,
      tenant: tenant && conversationId(tenant),
      user: conversationId(userId),
      managesTenant: () =>
        withRetries(() => api.isManager(userId, teamId)).catch((err: unknown) => {
          if (!(err instanceof SlackRefusal)) throw err;
          this.log.warn({ err }, "Slack does not say who manages. Add the scope users:read");
          return false;
        }),
    };
  }

  private async tell(id: string, notice: Notice, post: Post): Promise<void> {
    const warn = (err: unknown): void =>
      this.log.warn({ err, requestId: id }, "Could not respond on Slack");
    this.awaitingNotice.set(id, true);
    try {
      const hasFilesLeft = await notice.post(post);
      // Uploads take longer than Slack waits for an acknowledgement.
      this.awaitingNotice.delete(id);
      if (hasFilesLeft) await notice.sendFiles(post).catch(warn);
    } catch (err) {
      warn(err);
      // After a passing fault the notice is still awaited, and Slack's next delivery is a new try.
      if (err instanceof SlackRefusal) this.awaitingNotice.delete(id);
      else this.conversation.forget(id);
    }
  }
}
