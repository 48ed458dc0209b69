// What Slack's events mean, in the words of the conversation.
import { createHash } from "node:crypto";
import type {
  App,
  BlockButtonAction,
  Context,
  MessageShortcut,
  SlashCommand,
  ViewSubmitAction,
} from "@slack/bolt";
import { type Command, readCommand, readSubmission } from "../../conversation/input/command.js";
import type { Input } from "../../conversation/input/input.js";
import { readPress } from "../../conversation/posts/press.js";
import { forwardedIn, isInThread, type SlackMessage } from "../message.js";
import { conversationId, type SlackRoute, type Team } from "../route.js";
import type { Workspace } from "../workspaces/workspaces.js";
import { EDITOR_ID, NAME_FORM_ID, readEditor, readNameForm } from "./forms.js";
import type { Action, Delivered, Intake } from "./intake.js";
import { SlackReader } from "./reader.js";
import { fromMrkdwn, mayHideSign, SIGN_BECAME_BULLET } from "./rich-text.js";
import { surroundingsOf } from "./surroundings.js";

interface MessageEvent extends SlackMessage {
  readonly channel: string;
  readonly channel_type?: string;
  /** For the subtype `message_changed`: the message as it is, and as it was. */
  readonly message?: SlackMessage;
  readonly previous_message?: SlackMessage;
}

const WRITTEN_BY_HAND = [undefined, "file_share", "thread_broadcast"];

/** The listeners do not acknowledge: the app does that for them. */
export function listen(app: App, intake: Intake): void {
  const receive = async (sent: ListenerArguments, action: Action | undefined): Promise<void> =>
    action && intake.receive(deliveryOf(sent), action);

  app.event("app_mention", (sent) => receive(sent, fromMessage(sent.event as MessageEvent)));
  app.event("message", async (sent) => {
    const event = sent.event as MessageEvent;
    if (isDirect(event) && !keepsItsText(event)) await receive(sent, fromMessage(asEdited(event)));
  });
  app.shortcut<MessageShortcut>({ type: "message_action", callback_id: "dice_odds" }, (sent) =>
    receive(sent, fromShortcut(sent.body)),
  );
  app.action<BlockButtonAction>({ type: "block_actions" }, (sent) =>
    receive(sent, fromButton(sent.body, sent.action.action_id)),
  );
  // Any name, since a workspace that already has a /dice must call ours something else.
  app.command(/./, (sent) => receive(sent, fromCommand(sent.command)));
  app.view<ViewSubmitAction>(EDITOR_ID, (sent) => receive(sent, fromEditor(sent.body)));
  app.view<ViewSubmitAction>(NAME_FORM_ID, (sent) => receive(sent, fromNameForm(sent.body)));

  app.event("app_uninstalled", (sent) => intake.uninstall(deliveryOf(sent)));
  app.event("tokens_revoked", async (sent) => {
    if (sent.event.tokens.bot?.length) await intake.uninstall(deliveryOf(sent));
  });
}

/**
 * The same for every delivery of an event, and for the two events that one message can cause.
 * Each edit of a message has its own.
 */
export function eventId(body: { readonly event?: MessageEvent }): string {
  if (body.event?.channel !== undefined) {
    const { channel, ts, edited } = asEdited(body.event);
    return conversationId(channel, ts, ...(edited?.ts === undefined ? [] : [edited.ts]));
  }
  // An interaction has no id, and what tells it from others must not appear in logs.
  return conversationId(
    createHash("sha256").update(JSON.stringify(body)).digest("hex").slice(0, 24),
  );
}

/** What Bolt hands to every listener. */
interface ListenerArguments {
  readonly body: object;
  readonly context: Context;
}

function deliveryOf({ body, context }: ListenerArguments): Delivered {
  return { id: eventId(body), team: teamOf(context), isRedelivery: Boolean(context.retryNum) };
}

function teamOf({ teamId, enterpriseId, isEnterpriseInstall }: Context): Team {
  // In an organisation's event, Slack may give the team as null.
  if (!teamId) return { enterpriseId };
  return isEnterpriseInstall ? { teamId, enterpriseId } : { teamId };
}

function isDirect({ channel, channel_type }: MessageEvent): boolean {
  return channel_type === undefined ? channel.startsWith("D") : channel_type === "im";
}

/** Slack also reports a change when a message gains a link's preview, or a reply. */
function keepsItsText({ message, previous_message: previous }: MessageEvent): boolean {
  if (!message) return false;
  return previous ? previous.text === message.text : message.edited === undefined;
}

/** An edited mention comes again as it now is. An edited direct message comes inside its change. */
function asEdited(event: MessageEvent): MessageEvent {
  const { subtype, message, channel, channel_type, ts } = event;
  if (subtype !== "message_changed" || !message) return event;
  return { edited: { ts }, ...message, channel, channel_type };
}

function fromMessage(event: MessageEvent): Action | undefined {
  const { channel, ts, thread_ts, user: userId } = event;
  if (userId === undefined || event.bot_id || !WRITTEN_BY_HAND.includes(event.subtype)) return;
  // A direct message is answered where it is. An edited one has a `thread_ts` if it has replies.
  const directThread = thread_ts === ts ? undefined : thread_ts;
  const read = (workspace: Workspace): Input | undefined => {
    const reader = new SlackReader(workspace, channel);
    const message = reader.own(event);
    // The bot hears its own direct messages, and one that shares a file may have no `bot_id`.
    if (message.isOwn) return undefined;
    if (mayHideSign(event, true)) return { kind: "declined", reason: SIGN_BECAME_BULLET };
    const isOnlyForward = message.text === "" && forwardedIn(event) !== undefined;
    if (isOnlyForward) return { kind: "pointed", message: reader.whole(event) };
    return {
      kind: "addressed",
      message,
      by: isDirect(event) ? "direct-message" : "name",
      surroundings: surroundingsOf(event, channel, workspace),
      isEdit: event.edited !== undefined,
    };
  };
  return {
    read,
    route: { channel, userId, threadTs: isDirect(event) ? directThread : (thread_ts ?? ts) },
    isPrivate: false,
    messageId: conversationId(channel, ts),
  };
}

function fromShortcut(body: MessageShortcut): Action {
  const target: SlackMessage = { ...body.message, ts: body.message.ts ?? body.message_ts };
  const channel = body.channel.id;
  return {
    read: (workspace) => ({
      kind: "pointed",
      message: new SlackReader(workspace, channel).whole(target),
    }),
    route: {
      channel,
      threadTs: target.thread_ts ?? target.ts,
      threadExists: isInThread(target),
      userId: body.user.id,
      responseUrl: body.response_url,
    },
    isPrivate: false,
    messageId: conversationId(channel, target.ts),
  };
}

function fromButton(body: BlockButtonAction, buttonId: string): Action | undefined {
  const press = readPress(buttonId);
  const { container, user } = body;
  const message: Partial<SlackMessage> | undefined = body.message;
  const channel: string | undefined = body.channel?.id ?? container?.channel_id;
  if (channel === undefined) return undefined;
  const threadTs: string | undefined = message?.thread_ts ?? container?.thread_ts;
  // A private message can have no thread: what comes of it goes where the message itself is.
  const ownTs = container?.is_ephemeral ? undefined : (message?.ts ?? container?.message_ts);
  return {
    // An upload cannot be edited, so every view is a new post.
    read: () => ({ kind: "pressed", press: { ...press, replaces: false } }),
    route: {
      channel,
      threadTs: threadTs ?? ownTs,
      threadExists: isInThread({ ...message, thread_ts: threadTs }),
      userId: user.id,
      responseUrl: body.response_url,
    },
    isPrivate: press.isPrivate,
    refusesPrivately: true,
    askedBy: user.name ?? user.username,
    triggerId: body.trigger_id,
  };
}

function fromCommand(command: SlashCommand): Action {
  const { channel_id: channel, user_id: userId, response_url: responseUrl } = command;
  const asked = readCommand(fromMrkdwn(command.text ?? ""));
  const route = { channel, userId, responseUrl };
  return { ...toTypedAction(asked, route, command.user_name), triggerId: command.trigger_id };
}

function fromEditor({ view: modal, user }: ViewSubmitAction): Action {
  const { text, route, ...choices } = readEditor(modal);
  return toTypedAction(readSubmission(text, choices), route, user.name);
}

function fromNameForm({ view: modal }: ViewSubmitAction): Action {
  const { name, key, route } = readNameForm(modal);
  return { read: () => ({ kind: "named", key, name }), route, isPrivate: true };
}

function toTypedAction({ input, isPrivate }: Command, route: SlackRoute, askedBy: string): Action {
  return { read: () => input, route, isPrivate, refusesPrivately: true, askedBy };
}
