import { Declined, type Surroundings } from "../../conversation/input/input.js";
import type { MessagePage, SlackApi } from "../api.js";
import { withRetries } from "../failures.js";
import type { SlackMessage } from "../message.js";
import { type SlackConversation, tsOf } from "../route.js";
import type { Workspace } from "../workspaces/workspaces.js";
import { SlackReader } from "./reader.js";

/** Bounds the calls that one mention can cost. */
const MAX_PAGES = 20;

const UNREADABLE =
  "Slack did not let me read this thread just now. " +
  "Open the menu of the message with the script, and choose the Dice odds shortcut.";

/** What a message forwards, and the thread that it is a reply in. */
export function surroundingsOf(
  message: SlackMessage,
  channel: string,
  workspace: Workspace,
): Surroundings {
  const reader = new SlackReader(workspace, channel);
  const forwarded = reader.forwarded(message);
  const quoted = forwarded && { repliedTo: async () => forwarded };
  const { ts, thread_ts: threadTs } = message;
  if (threadTs === undefined || threadTs === ts) return { ...quoted };

  const thread = new ThreadReader(workspace.api, { channel, threadTs });
  return {
    ...quoted,
    async *history(since) {
      const replies = await thread.repliesBefore(ts, since && tsOf(since));
      yield* replies.reverse().map((reply) => reader.whole(reply));
    },
    first: async () => reader.whole(await thread.first()),
  };
}

/** One reading of a thread. Its first page serves twice, as Slack may allow one call a minute. */
class ThreadReader {
  private readonly api: SlackApi;
  private readonly place: SlackConversation;
  private firstPage: Promise<MessagePage> | undefined;

  constructor(api: SlackApi, place: SlackConversation) {
    this.api = api;
    this.place = place;
  }

  async first(): Promise<SlackMessage> {
    const find = async (page: Promise<MessagePage>): Promise<SlackMessage | undefined> =>
      (await page).messages.find(({ ts }) => ts === this.place.threadTs);
    // A page that starts at a later reply usually has it too, but Slack does not promise that.
    const finding = find(this.firstPage ?? this.read()).then((found) => found ?? find(this.read()));
    const first = await finding.catch(() => undefined);
    if (!first) throw new Declined(UNREADABLE);
    return first;
  }

  /** Oldest first. Slack pages from the oldest, so it rejects unless it reads up to `end`. */
  async repliesBefore(end: string, oldest: string | undefined): Promise<SlackMessage[]> {
    const isEarlier = ({ ts }: SlackMessage): boolean => Number(ts) < Number(end);
    const replies: SlackMessage[] = [];
    let page = await (this.firstPage = this.read(oldest));
    for (let pages = 1; ; pages++) {
      const { messages, hasMore, nextCursor } = page;
      replies.push(
        ...messages.filter((each) => each.ts !== this.place.threadTs && isEarlier(each)),
      );
      if (!hasMore || !messages.every(isEarlier)) return replies;
      if (nextCursor === undefined || pages === MAX_PAGES) throw new Declined(UNREADABLE);
      page = await this.read(oldest, nextCursor);
    }
  }

  private read(oldest?: string, cursor?: string): Promise<MessagePage> {
    return withRetries(() => this.api.messages(this.place, { oldest, cursor }));
  }
}
