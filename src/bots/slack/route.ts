export const PLATFORM = "slack";

/** The workspace that an event came from. The jobs of version 0.1 name none. */
export interface Team {
  readonly teamId?: string | undefined;
  /** Present only if the workspace's organisation installed the app for it. */
  readonly enterpriseId?: string | undefined;
}

/** A conversation, or a thread in one. */
export interface SlackConversation {
  readonly channel: string;
  readonly threadTs?: string | undefined;
}

/** Where a reply goes on Slack. It is stored with the job, so it never holds a workspace's token. */
export interface SlackRoute extends Team, SlackConversation {
  readonly userId: string;
  /** The thread has a reply already. Slack shows no private message in a thread that has none. */
  readonly threadExists?: boolean | undefined;
  /** Commands, shortcuts and buttons have one. It works five times in 30 minutes. */
  readonly responseUrl?: string | undefined;
}

/** The conversation's name for a Slack user, workspace, channel, message or event. */
export function conversationId(...parts: readonly string[]): string {
  return [PLATFORM, ...parts].join("-").replace(/[^A-Za-z\d]/g, "-");
}

export function threadId({ channel, threadTs }: SlackConversation): string {
  return conversationId(channel, threadTs ?? "all");
}

/** The `ts` of the message to which `conversationId` gave this name. */
export function tsOf(messageId: string): string | undefined {
  return /-(\d+)-(\d+)$/.exec(messageId)?.slice(1).join(".");
}
