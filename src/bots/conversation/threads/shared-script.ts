// Finds the text that a message or a button refers to. It only fetches: what a text means, and
// whether it is a script at all, is for the sandbox to say.
import type { Question } from "../../../engine/questions/question.js";
import type { ReplyPlan, Venue } from "../destination.js";
import { hash } from "../hash.js";
import { type ChatMessage, Declined, type ScriptFile, type Surroundings } from "../input/input.js";
import { readScript, scriptFile } from "../input/script-files.js";
import * as notices from "../notices.js";
import { asSeenByAnother, type SavedRules } from "../rules/saved-rules.js";
import { readHistory } from "./history.js";
import {
  type AnswerMemory,
  type LatestAnswer,
  nameBefore,
  nameOwnInChannel,
  type ScriptOrigin,
  type StoredAnswer,
} from "./memory.js";

/** What a message may be following. */
export interface SharedScript extends ReplyPlan {
  readonly question?: Question | undefined;
  /** What was said since, newest first. The first that is a script takes the question's place. */
  readonly posts?: readonly string[];
}

/** A message that may follow something, or a command, which has no message. */
interface Follower {
  readonly surroundings: Surroundings;
  readonly isEdit?: boolean | undefined;
}

/** The scripts that one user can reach from one place. */
export class SharedScripts {
  private readonly memory: AnswerMemory;
  private readonly rules: SavedRules;
  private readonly place: Venue;
  private readonly fileBytes: number;

  constructor(memory: AnswerMemory, rules: SavedRules, place: Venue, fileBytes: number) {
    this.memory = memory;
    this.rules = rules;
    this.place = place;
    this.fileBytes = fileBytes;
  }

  async inFile(file: ScriptFile): Promise<Question> {
    return { source: await readScript(file, this.fileBytes) };
  }

  /** What stands behind the buttons with this key. */
  async recall(key: string): Promise<StoredAnswer> {
    const remembered = await this.memory.recall(key);
    if (!remembered) throw new Declined(notices.EXPIRED);
    return this.open(remembered);
  }

  /** The script in one message. */
  async in(message: ChatMessage): Promise<SharedScript> {
    if (message.isOwn) return { question: await this.behindOwn(message) };
    if (message.hidden !== undefined) throw new Declined(message.hidden);
    const file = scriptFile(message);
    if (!file && message.text === "") return {};
    const question = file ? await this.inFile(file) : { source: message.text, search: true };
    return {
      question: await this.rules.attach(question, [question.source]),
      origin: originOf(message, question.source),
    };
  }

  /** The script that a reply answers, else the latest of its thread. */
  async around(follower: Follower): Promise<SharedScript> {
    return orWhyAlone(async () => {
      const repliedTo = await follower.surroundings.repliedTo?.();
      const answered = repliedTo && (await this.answered(repliedTo));
      return answered?.question ? answered : this.latestInThread(follower, repliedTo);
    });
  }

  /** The user's own last answer in the channel, for what is said outside any thread. */
  async ownLatest(follower: Follower): Promise<SharedScript> {
    const { channel, isPrivate } = this.place;
    const name = channel && nameOwnInChannel(channel, this.memory.user);
    const previous = await this.lastAnswer(name, follower);
    const remembered = previous && (await this.memory.recall(previous.key));
    if (!remembered) return {};
    if (remembered.owner !== null && !isPrivate) return { whyAlone: notices.LAST_WAS_PRIVATE };
    return { question: remembered.question, previous, whichScript: notices.FOLLOWS_OWN };
  }

  private open(remembered: StoredAnswer): StoredAnswer {
    const { owner, asker, question } = remembered;
    const { user } = this.memory;
    if (owner !== null && owner !== user) throw new Declined(notices.NOT_YOURS);
    return asker === user ? remembered : { ...remembered, question: asSeenByAnother(question) };
  }

  /**
   * The script behind a message that is replied to. One that asked the bot leads to its answer,
   * and one with no digit in it is taken as talk.
   */
  private async answered(message: ChatMessage): Promise<SharedScript | undefined> {
    const latest = message.mentionsBot ? await this.memory.latest(message.id) : undefined;
    if (latest) return { question: (await this.recall(latest.key)).question };
    const mayBeTalk =
      !message.isOwn && !message.hidden && !scriptFile(message) && !/\d/.test(message.text);
    return mayBeTalk ? undefined : this.in(message);
  }

  private async behindOwn({ answerKey, id }: ChatMessage): Promise<Question | undefined> {
    const key = answerKey ?? (await this.memory.latest(id))?.key;
    if (key === undefined) return undefined;
    const { kind, question } = await this.recall(key);
    // A reply to a refusal tries again, in place of the follow-up that was refused.
    return kind === "answer"
      ? question
      : { ...question, followUps: question.followUps?.slice(0, -1) ?? [] };
  }

  /** The newest of the last answer, a script that was shared or edited, and the first message. */
  private async latestInThread(follower: Follower, repliedTo?: ChatMessage): Promise<SharedScript> {
    const { surroundings } = follower;
    const previous = await this.lastAnswer(this.place.thread, follower);
    const history = await readHistory(surroundings, this.place.thread, previous);
    let { isWhole } = history;
    const base = await orWhyAlone(async () => {
      if (history.upload) return this.in(history.upload);
      const edited = history.origin && (await this.ifEdited(history.origin, previous?.origin));
      if (edited) return { ...edited, whichScript: notices.WAS_EDITED };
      const remembered = previous && (await this.memory.recall(previous.key));
      if (remembered) return { question: this.open(remembered).question };
      // The last answer has expired, so the first message may not be what is meant.
      isWhole &&= previous === undefined;
      const first = (await surroundings.first?.()) ?? repliedTo;
      return first ? this.in(first) : {};
    });

    const posts = [...(repliedTo?.text && !repliedTo.isOwn ? [repliedTo] : []), ...history.posts];
    return {
      ...base,
      ...(!isWhole && { whichScript: notices.PARTLY_READ }),
      previous,
      posts: posts.map(({ text }) => text),
      postOrigins: posts.map((post) => originOf(post, post.text)),
    };
  }

  /** An edited message follows what it followed at first, and never its own first answer. */
  private async lastAnswer(
    name: string | undefined,
    { isEdit }: Follower,
  ): Promise<LatestAnswer | undefined> {
    const { messageId } = this.place;
    if (name === undefined) return undefined;
    if (isEdit && messageId !== undefined && (await this.memory.latest(messageId))) {
      return this.memory.latest(nameBefore(messageId));
    }
    return this.memory.latest(name);
  }

  private async ifEdited(
    message: ChatMessage,
    was?: ScriptOrigin,
  ): Promise<SharedScript | undefined> {
    if (message.hidden !== undefined && message.editedAt === was?.editedAt) return undefined;
    const now = await this.in(message);
    return now.origin && now.origin.digest !== was?.digest ? now : undefined;
  }
}

function originOf({ id, editedAt }: ChatMessage, script: string): ScriptOrigin {
  return { id, digest: hash(script), editedAt };
}

/** A message may need no script, so a failure to find one is kept as a reason and not thrown. */
async function orWhyAlone(find: () => Promise<SharedScript>): Promise<SharedScript> {
  try {
    return await find();
  } catch (error) {
    if (error instanceof Declined) return { whyAlone: error.message };
    throw error;
  }
}
