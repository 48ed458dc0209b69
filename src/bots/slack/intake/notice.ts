// What the intake says by itself. It relies on no store, as it must be able to say that one is down.
import type { Post } from "../../conversation/posts/post.js";
import { respond, type SlackApi } from "../api.js";
import { filesOf, fitForSlack, NO_FILES, toContent, withNote } from "../delivery/content.js";
import { succeeds, withRetries } from "../failures.js";
import type { SlackConversation, SlackRoute } from "../route.js";

/** Slack's last delivery of an event comes about six minutes after its first. */
const REDELIVERY_MS = 10 * 60_000;
const FILES_FOLLOW = "The files are for you alone, so they come by direct message.";

/**
 * The notice for one event. A command's is private, and a message's goes where its answer would.
 * Its files are the asker's rules or script, so they never go to a channel.
 */
export class Notice {
  private readonly api: SlackApi;
  private readonly route: SlackRoute;
  private readonly id: string;

  constructor(api: SlackApi, route: SlackRoute, id: string) {
    this.api = api;
    this.route = route;
    this.id = id;
  }

  wasPosted(): Promise<boolean> {
    return this.isThere(this.route, this.id);
  }

  /** Resolves once the words are out, with whether `sendFiles` has still to send their files. */
  async post(post: Post): Promise<boolean> {
    const { channel, responseUrl } = this.route;
    const hasFiles = post.attachments.length > 0;
    const isDirect = responseUrl === undefined && channel.startsWith("D");
    if (hasFiles && isDirect && (await succeeds(this.postOnce(this.route, post, this.id))))
      return false;
    const words = { ...post, attachments: [] };
    await this.say(hasFiles ? withNote(words, FILES_FOLLOW) : words, this.id);
    return hasFiles;
  }

  async sendFiles(post: Post): Promise<void> {
    try {
      await this.postDirectly(filesOf(post), `${this.id}-files`);
    } catch (error) {
      await this.say({ text: [NO_FILES], attachments: [], buttons: [] }, `${this.id}-no-files`);
      throw error;
    }
  }

  private async say(words: Post, mark: string): Promise<void> {
    const { route } = this;
    if (route.responseUrl === undefined) return this.postOnce(route, words, mark);
    const content = toContent(fitForSlack(words, false), mark);
    // An editor can stay open for longer than its `response_url` works.
    if (!(await succeeds(withRetries(() => respond(route, "ephemeral", content))))) {
      await this.postDirectly(words, mark);
    }
  }

  private async postDirectly(post: Post, mark: string): Promise<void> {
    const channel = await withRetries(() => this.api.directChannel(this.route.userId));
    await this.postOnce({ channel }, post, mark);
  }

  private postOnce(place: SlackConversation, post: Post, mark: string): Promise<void> {
    const { attachments: files } = post;
    const content = toContent(fitForSlack(post, false), mark);
    return withRetries(async (isRetry) => {
      if (isRetry && (await this.isThere(place, mark))) return;
      await (files.length > 0
        ? this.api.share(place, files, content)
        : this.api.post(place, content));
    });
  }

  private isThere(place: SlackConversation, mark: string): Promise<boolean> {
    return this.api.hasPost(place, mark, Date.now() - REDELIVERY_MS).catch(() => false);
  }
}
