import type { ChatMessage, ScriptFile } from "../../conversation/input/input.js";
import { keyAmong } from "../../conversation/posts/press.js";
import { forwardedIn, type SlackFile, type SlackMessage } from "../message.js";
import { conversationId } from "../route.js";
import type { Workspace } from "../workspaces/workspaces.js";
import { fromMrkdwn, fromRichText, mayHideSign, SIGN_BECAME_BULLET } from "./rich-text.js";

/** Translates the messages of one channel. */
export class SlackReader {
  private readonly workspace: Workspace;
  private readonly channel: string;

  constructor(workspace: Workspace, channel: string) {
    this.workspace = workspace;
    this.channel = channel;
  }

  /** All that a message shows: its own words, and under them those of a message that it forwards. */
  whole(message: SlackMessage): ChatMessage {
    const own = this.own(message);
    const forwarded = this.forwarded(message);
    if (!forwarded) return own;
    // The words of one of the bot's answers are no question. Its buttons lead to the one it had.
    if (forwarded.isOwn) return { ...own, isOwn: true, answerKey: forwarded.answerKey };
    const text = `${own.text}\n${forwarded.text}`.trim();
    const hidden = own.hidden ?? forwarded.hidden;
    return { ...own, text, hidden, files: [...own.files, ...forwarded.files] };
  }

  /** What its sender wrote and attached. */
  own(message: SlackMessage, channel = this.channel): ChatMessage {
    const { ts, user, bot_id, text = "", blocks = [], files = [], edited } = message;
    const { userId, botId } = this.workspace.bot;
    const buttons = blocks.flatMap(({ elements = [] }) => elements);
    return {
      id: conversationId(channel, ts),
      text: fromRichText(blocks) ?? fromMrkdwn(text),
      files: files.filter(({ mode }) => mode !== "tombstone").map((file) => this.file(file)),
      isOwn: (user !== undefined && user === userId) || (bot_id !== undefined && bot_id === botId),
      mentionsBot: text.includes(`<@${userId}>`) || text.includes(`<@${userId}|`),
      answerKey: keyAmong(buttons.map(({ action_id = "" }) => action_id)),
      editedAt: edited?.ts,
      hidden: mayHideSign(message, false) ? SIGN_BECAME_BULLET : undefined,
    };
  }

  forwarded(message: SlackMessage): ChatMessage | undefined {
    const forwarded = forwardedIn(message);
    return forwarded && this.own(forwarded, forwarded.channel);
  }

  private file(file: SlackFile): ScriptFile {
    return {
      name: file.name ?? "the file",
      isSnippet: file.mode === "snippet",
      open: () => this.workspace.api.download(file),
    };
  }
}
