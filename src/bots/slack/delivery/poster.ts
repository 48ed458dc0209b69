import { listed } from "../../../common/wording.js";
import { RetryLater } from "../../../queue/contracts.js";
import type { Attachment } from "../../../render/reply.js";
import type { Post } from "../../conversation/posts/post.js";
import type { Steps } from "../../conversation/steps.js";
import { type Audience, type Content, respond, type SlackApi } from "../api.js";
import { isInternalError, isRefusal, SlackRefusal, succeeds } from "../failures.js";
import type { SlackConversation, SlackRoute } from "../route.js";
import { fitForSlack, toContent, toPlainContent, withNote } from "./content.js";

/** Refusals of a message's blocks. For some blocks on a file, Slack says only `internal_error`. */
const BAD_BLOCKS = [
  "invalid_blocks",
  "invalid_blocks_format",
  "msg_too_long",
  "msg_blocks_too_long",
  "internal_error",
];
const ONLY_PICTURES = ["file_uploads_except_images_disabled"];

/** The request that posts are made for. */
interface PostedFor {
  readonly id: string;
  /** Milliseconds since the epoch. No post for it is older. */
  readonly askedAt: number;
  readonly steps: Steps;
}

/** Makes each post once, however often it is asked to, in the fullest form that Slack takes. */
export class Poster {
  private readonly api: SlackApi;
  private readonly cause: PostedFor;

  constructor(api: SlackApi, cause: PostedFor) {
    this.api = api;
    this.cause = cause;
  }

  /** False if there is no `response_url`, or it no longer works. */
  async respond(step: string, route: SlackRoute, audience: Audience, post: Post): Promise<boolean> {
    if (route.responseUrl === undefined) return false;
    const send = (content: Content): Promise<void> => respond(route, audience, content);
    return succeeds(this.sendWords(step, route, post, send));
  }

  /** Posts words and buttons, without files. */
  postWords(step: string, place: SlackConversation, post: Post): Promise<void> {
    return this.sendWords(step, place, post, (content) => this.api.post(place, content));
  }

  /**
   * Posts words, buttons and files. Resolves with false if the words went out but the files were
   * refused, and rejects with a `SlackRefusal` if nothing did.
   */
  async post(step: string, place: SlackConversation, whole: Post): Promise<boolean> {
    try {
      return await this.postFitted(step, place, fitForSlack(whole, true));
    } catch (error) {
      if (!isRefusal(error, ONLY_PICTURES) || !whole.attachments.some(isPicture)) throw error;
      return this.postFitted(
        `${step}-pictures`,
        place,
        fitForSlack(withPicturesOnly(whole), false),
      );
    }
  }

  private async postFitted(step: string, place: SlackConversation, post: Post): Promise<boolean> {
    const { attachments: files } = post;
    if (files.length === 0) {
      await this.postWords(step, place, post);
      return true;
    }
    if (await takesBlocks(this.share(step, place, files, (mark) => toContent(post, mark)))) {
      return true;
    }
    // A message takes blocks that a file does not, and posting the two apart keeps the buttons.
    const words = (mark: string): Promise<void> => this.api.post(place, toContent(post, mark));
    if (await takesBlocks(this.once(`${step}-words`, place, words))) {
      return succeeds(this.share(`${step}-files`, place, files));
    }
    await this.share(`${step}-comment`, place, files, () => toPlainContent(post.text));
    return true;
  }

  private sendWords(
    step: string,
    place: SlackConversation,
    whole: Post,
    send: (content: Content) => Promise<void>,
  ): Promise<void> {
    const post = fitForSlack(whole, false);
    return this.once(step, place, async (mark) => {
      if (!(await takesBlocks(send(toContent(post, mark))))) await send(toPlainContent(post.text));
    });
  }

  /** An `internal_error` usually passes. After the second, it is taken as a refusal. */
  private share(
    step: string,
    place: SlackConversation,
    files: readonly Attachment[],
    content?: (mark: string) => Content,
  ): Promise<void> {
    const { steps } = this.cause;
    return this.once(step, place, async (mark) => {
      if (await steps.isTaken(`${step}-failed-twice`)) throw new SlackRefusal("internal_error");
      try {
        await this.api.share(place, files, content?.(mark));
      } catch (error) {
        const isSecond = isInternalError(error) && !(await steps.take(`${step}-failed`));
        if (isSecond) await steps.take(`${step}-failed-twice`);
        throw error;
      }
    });
  }

  /**
   * Slack has no idempotency key. So each post is recorded before and after it is made, and one
   * whose end is unknown is looked for in the conversation, by its mark, before it is made again.
   */
  private async once(
    step: string,
    place: SlackConversation,
    send: (mark: string) => Promise<void>,
  ): Promise<void> {
    const { id, askedAt, steps } = this.cause;
    const mark = `${id}-${step}`;
    if (!(await steps.take(`${step}-begun`))) {
      if ((await steps.isTaken(step)) || (await this.api.hasPost(place, mark, askedAt))) return;
    }
    try {
      await send(mark);
    } catch (error) {
      const wasNotPosted = error instanceof SlackRefusal || error instanceof RetryLater;
      if (wasNotPosted) await steps.undo(`${step}-begun`);
      throw error;
    }
    await steps.take(step).catch(() => {});
  }
}

/** False if Slack refuses the post for its blocks. Any other failure is thrown. */
async function takesBlocks(posting: Promise<void>): Promise<boolean> {
  try {
    await posting;
    return true;
  } catch (error) {
    if (isRefusal(error, BAD_BLOCKS)) return false;
    throw error;
  }
}

function isPicture({ contentType }: Attachment): boolean {
  return contentType === "image/png";
}

function withPicturesOnly(post: Post): Post {
  const others = post.attachments.filter((file) => !isPicture(file)).map(({ name }) => name);
  const pictures = { ...post, attachments: post.attachments.filter(isPicture) };
  if (others.length === 0) return pictures;
  const names = listed(others, "or");
  return withNote(pictures, `This workspace allows only pictures, so I cannot attach ${names}.`);
}
