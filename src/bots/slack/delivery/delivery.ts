import type { Request } from "../../../queue/contracts.js";
import type { Reply } from "../../../render/reply.js";
import { PATIENCE_MS } from "../../conversation/conversation.js";
import type { Destination } from "../../conversation/destination.js";
import { compose } from "../../conversation/posts/compose.js";
import { type Post, withoutFiles } from "../../conversation/posts/post.js";
import { Steps } from "../../conversation/steps.js";
import type { Services } from "../../platform.js";
import type { Audience, SlackApi } from "../api.js";
import { isRefusal, SlackRefusal, succeeds } from "../failures.js";
import type { SlackConversation, SlackRoute } from "../route.js";
import { filesOf, NO_FILES } from "./content.js";
import { Poster } from "./poster.js";

const NOT_A_MEMBER = ["not_in_channel", "channel_not_found", "no_permission", "invalid_channel"];
const SENT_PRIVATELY = "A private message here takes no files, so they come by direct message.";
const SENT_DIRECTLY =
  "I can only post files where I am a member, so they go to the asker as a direct message. " +
  "Use /invite to add me here.";

/** One attempt to deliver a reply. A later one repeats nothing that an earlier one posted. */
export class Delivery {
  private readonly api: SlackApi;
  private readonly services: Services;
  private readonly request: Request<Destination<SlackRoute>>;
  private readonly route: SlackRoute;
  private readonly reply: Reply;
  private readonly poster: Poster;

  constructor(
    api: SlackApi,
    services: Services,
    request: Request<Destination<SlackRoute>>,
    reply: Reply,
  ) {
    this.api = api;
    this.services = services;
    this.request = request;
    this.route = request.destination.route;
    this.reply = reply;
    const { id, deadline } = request;
    const steps = new Steps(services.store, id);
    this.poster = new Poster(api, { id, askedAt: deadline - PATIENCE_MS, steps });
  }

  async attempt(): Promise<void> {
    const { isPrivate, refusesPrivately } = this.request.destination;
    const post = await compose(this.request, this.reply, this.services);
    if (isPrivate || (refusesPrivately && this.reply.kind !== "answer")) {
      await this.postPrivately(post);
    } else {
      await this.postOpenly(post);
    }
  }

  /** A message that only one user sees takes no file, so its files go by direct message. */
  private async postPrivately(post: Post): Promise<void> {
    const hasFiles = post.attachments.length > 0;
    if (hasFiles && (await this.isInDirectMessages())) return this.postOpenly(post);
    const words = hasFiles ? withoutFiles(post, this.reply, SENT_PRIVATELY) : post;
    if (!(await this.respond("ephemeral", words))) return this.sendDirectly(post);
    if (hasFiles && !(await succeeds(this.sendDirectly(filesOf(post))))) {
      const notice = { text: [NO_FILES], attachments: [], buttons: [] };
      await this.poster.respond(this.step("no-files"), this.route, "ephemeral", notice);
    }
  }

  private async postOpenly(post: Post): Promise<void> {
    try {
      await this.post("post", this.route, post);
    } catch (error) {
      if (isRefusal(error, NOT_A_MEMBER)) return this.postAsOutsider(post);
      if (!(error instanceof SlackRefusal)) throw error;
      const words = withoutFiles(post, this.reply, NO_FILES.text);
      if (await this.respond("in_channel", words)) return;
      if (post.attachments.length === 0) throw error;
      await this.poster.postWords(this.step("text"), this.route, words);
    }
  }

  private async postAsOutsider(post: Post): Promise<void> {
    const words = withoutFiles(post, this.reply, SENT_DIRECTLY);
    if (!(await this.respond("in_channel", words))) return this.sendDirectly(post);
    // The answer is out, so a direct message that Slack refuses is no reason to apologise.
    if (post.attachments.length > 0) await succeeds(this.sendDirectly(post));
  }

  /** With the bot, that is. Other people's direct messages have the same kind of id. */
  private async isInDirectMessages(): Promise<boolean> {
    const { channel, userId } = this.route;
    if (!channel.startsWith("D")) return false;
    const opening = this.api.directChannel(userId);
    return (await succeeds(opening)) && (await opening) === channel;
  }

  private async sendDirectly(post: Post): Promise<void> {
    await this.post("direct", { channel: await this.api.directChannel(this.route.userId) }, post);
  }

  private async post(name: string, place: SlackConversation, post: Post): Promise<void> {
    if (await this.poster.post(this.step(name), place, post)) return;
    // The words are out without their files, so the text chart follows them.
    const rest = withoutFiles({ ...post, text: [], buttons: [] }, this.reply, NO_FILES.text);
    await this.poster.postWords(this.step(`${name}-text-chart`), place, rest);
  }

  private respond(audience: Audience, post: Post): Promise<boolean> {
    return this.poster.respond(this.step("response"), this.route, audience, post);
  }

  /** An apology may follow an answer for the same request, so each has steps of its own. */
  private step(name: string): string {
    return `${this.reply.kind}-${name}`;
  }
}
