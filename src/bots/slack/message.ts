// What Slack sends, as far as it is read here. No field is counted on that a message can lack.

export interface SlackMessage {
  readonly ts: string;
  /** A thread's first message has it too, once there is a reply. */
  readonly thread_ts?: string | undefined;
  readonly reply_count?: number | undefined;
  readonly user?: string | undefined;
  readonly bot_id?: string | undefined;
  readonly subtype?: string | undefined;
  readonly text?: string | undefined;
  readonly blocks?: readonly Element[] | undefined;
  readonly files?: readonly SlackFile[] | undefined;
  readonly attachments?: readonly SlackAttachment[] | undefined;
  readonly edited?: { readonly ts?: string } | undefined;
}

/** A block, or any element inside one. */
export interface Element {
  readonly type?: string;
  readonly block_id?: string;
  readonly action_id?: string;
  readonly elements?: readonly Element[];
  readonly text?: unknown;
  readonly url?: string;
  readonly name?: string;
  readonly style?: string | Readonly<Record<string, boolean | undefined>>;
}

export interface SlackFile {
  readonly id: string;
  readonly name?: string | null;
  readonly mode?: string;
  readonly url_private?: string;
  readonly url_private_download?: string;
}

/** What Slack shows under a message: a forwarded or linked message, or a web page's preview. */
interface SlackAttachment {
  readonly is_share?: boolean;
  readonly is_msg_unfurl?: boolean;
  readonly channel_id?: string;
  readonly ts?: string;
  readonly author_id?: string;
  readonly text?: string;
  readonly message_blocks?: readonly { readonly message?: Pick<SlackMessage, "blocks"> }[];
  readonly files?: readonly SlackFile[];
}

/** The message that this one forwards, and the channel that it came from if Slack says. */
export function forwardedIn(
  message: SlackMessage,
): (SlackMessage & { readonly channel: string | undefined }) | undefined {
  const quoted = message.attachments?.find((each) => each.is_share || each.is_msg_unfurl);
  if (!quoted) return undefined;
  const { channel_id: channel, ts = message.ts, author_id: user, text, files } = quoted;
  return { channel, ts, user, text, files, blocks: quoted.message_blocks?.[0]?.message?.blocks };
}

/** Whether the message is a reply, or has one. */
export function isInThread({ thread_ts, reply_count }: Partial<SlackMessage>): boolean {
  return reply_count === undefined ? thread_ts !== undefined : reply_count > 0;
}
