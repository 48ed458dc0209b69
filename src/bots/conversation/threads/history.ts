// Reads a thread back to its last answer, to see whether a script has been shared or edited since.
import type { ChatMessage, Surroundings } from "../input/input.js";
import { scriptFile } from "../input/script-files.js";
import type { LatestAnswer } from "./memory.js";

/** The most text of a thread that goes to the sandbox with one request. */
const MAX_POSTS = { count: 1000, characters: 128 * 1024 };
const BY_NUMBERS = new Intl.Collator("en", { numeric: true });

export interface ThreadHistory {
  /** What people have said since the last answer, newest first. Any of it may be a script. */
  readonly posts: readonly ChatMessage[];
  /** A message with a script's file, older than all the posts and newer than the last answer. */
  readonly upload?: ChatMessage;
  /** The message that the last answer's script came from, as it is now. */
  readonly origin?: ChatMessage;
  /** False if a message that matters could not be read. */
  readonly isWhole: boolean;
}

/** `thread` is the thread's id, which is also that of its first message. */
export async function readHistory(
  surroundings: Surroundings,
  thread: string | undefined,
  latest: LatestAnswer | undefined,
): Promise<ThreadHistory> {
  const originId = latest?.origin?.id;
  const isOriginAReply = originId !== undefined && originId !== thread;
  const posts: ChatMessage[] = [];
  let characters = 0;
  let isWhole = true;
  let isPastAnswer = false;
  try {
    const since = isOriginAReply ? originId : askerOf(latest);
    for await (const message of surroundings.history?.(since) ?? []) {
      if (message.id === originId) return { posts, origin: message, isWhole };
      isPastAnswer ||= latest !== undefined && isAnswered(message, latest);
      if (isPastAnswer && !isOriginAReply) break;
      if (isPastAnswer || message.isOwn || message.mentionsBot) continue;

      if (message.hidden !== undefined) isWhole = false;
      else if (scriptFile(message)) return { posts, upload: message, isWhole };
      else if (message.text !== "") {
        characters += message.text.length;
        if (posts.length === MAX_POSTS.count || characters > MAX_POSTS.characters) {
          return { posts, isWhole: false };
        }
        posts.push(message);
      }
    }
    const isOriginFirst = originId !== undefined && !isOriginAReply;
    return { posts, origin: isOriginFirst ? await surroundings.first?.() : undefined, isWhole };
  } catch {
    return { posts, isWhole: false };
  }
}

/** The message that asked for an answer. A command, or the shortcut, leaves none. */
function askerOf(latest: LatestAnswer | undefined): string | undefined {
  return latest?.messageId === latest?.origin?.id ? undefined : latest?.messageId;
}

/** The message is no newer than the request for this answer. */
function isAnswered(message: ChatMessage, latest: LatestAnswer): boolean {
  const asker = askerOf(latest);
  // By order and not by equality, as the asking message may have been deleted.
  return asker === undefined
    ? message.answerKey === latest.key
    : BY_NUMBERS.compare(message.id, asker) <= 0;
}
