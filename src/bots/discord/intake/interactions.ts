import {
  type APIApplicationCommandAutocompleteInteraction,
  type APIInteraction,
  type APIInteractionResponse,
  ChannelType,
  InteractionResponseType as ResponseType,
  InteractionType,
  MessageFlags,
  RESTJSONErrorCodes,
} from "discord.js";
import { withinTime } from "../../../common/within-time.js";
import { shorten } from "../../../render/format/plain.js";
import type { Disposition } from "../../conversation/conversation.js";
import type { Destination } from "../../conversation/destination.js";
import type { Actor } from "../../conversation/input/actor.js";
import { NO_EDITOR } from "../../conversation/notices.js";
import type { Post } from "../../conversation/posts/post.js";
import { opensForm } from "../../conversation/posts/press.js";
import { say, tooLongToEdit } from "../../conversation/reaction.js";
import { Steps } from "../../conversation/steps.js";
import { isRefusal } from "../api.js";
import { ACKNOWLEDGED } from "../delivery/delivery.js";
import { toPrivateMessage } from "../delivery/outgoing.js";
import { tellPrivately } from "../delivery/tell-privately.js";
import { conversationId, PLATFORM } from "../ids.js";
import type { InteractionRoute } from "../route.js";
import { editorForm, type InteractionInput, MAX_EDITOR_TEXT, nameForm } from "./forms.js";
import type { IntakeContext } from "./intake.js";
import { readInteraction } from "./interaction-input.js";
import { grantsManagement } from "./permissions.js";

/** Discord's deadline, and how long a deferral waits, which leaves it time for a second try. */
const ACKNOWLEDGEMENT_MS = { deadline: 3000, wait: 1000 };
const MAX_CHOICES = 25;
const MAX_CHOICE_NAME = 100;
const CONVERSATIONS = [
  ChannelType.PublicThread,
  ChannelType.PrivateThread,
  ChannelType.AnnouncementThread,
  ChannelType.DM,
];

export async function onInteraction(
  interaction: APIInteraction,
  intake: IntakeContext,
): Promise<void> {
  const actor = actorOf(interaction);
  if (!actor) return;
  if (interaction.type === InteractionType.ApplicationCommandAutocomplete) {
    return complete(interaction, actor, intake);
  }
  const botId = intake.client.user?.id ?? interaction.application_id;
  const interacted = readInteraction(interaction, intake.reader, botId);
  if (!interacted) return;

  const { input } = interacted;
  const destination = destinationOf(interaction, interacted, intake);
  const receiving = intake.conversation.receive({
    id: conversationId(interaction.id),
    actor,
    input,
    destination,
  });
  // A form cannot open after a deferral, so there is no use in deferring for it.
  const needsForm = input.kind === "pressed" && opensForm(input.press);
  // Acknowledging only what is queued means that a process killed in between has promised nothing.
  if (needsForm || (await withinTime(receiving, ACKNOWLEDGEMENT_MS.wait))) {
    return respondTo(interaction, destination, await receiving, intake);
  }

  await defer(interaction, destination.route, intake);
  const late = await receiving;
  if (late.kind === "queued" || late.kind === "ignore") return;
  const steps = new Steps(intake.store, conversationId(interaction.id));
  await tellPrivately(
    intake.api,
    steps,
    destination.route,
    late.kind === "say" ? late : say(NO_EDITOR),
  );
}

async function respondTo(
  interaction: APIInteraction,
  { route, isPrivate }: Destination<InteractionRoute>,
  disposition: Disposition,
  intake: IntakeContext,
): Promise<void> {
  const { id, token } = interaction;
  const tell = (post: Post): Promise<void> => {
    const { body: data, files } = toPrivateMessage(post);
    return intake.api.respond(
      id,
      token,
      { type: ResponseType.ChannelMessageWithSource, data },
      files,
    );
  };
  if (disposition.kind === "queued") return defer(interaction, route, intake);
  if (disposition.kind === "say") return tell(disposition);
  if (disposition.kind === "ignore") return;
  if (disposition.kind === "name") {
    return intake.api.respond(id, token, {
      type: ResponseType.Modal,
      data: nameForm(disposition.key),
    });
  }

  if (disposition.script.length > MAX_EDITOR_TEXT) return tell(tooLongToEdit(disposition.script));
  const data = editorForm(disposition.script, disposition.view, isPrivate);
  return intake.api.respond(id, token, { type: ResponseType.Modal, data });
}

async function defer(
  { id, token }: APIInteraction,
  { original }: InteractionRoute,
  { api, store }: IntakeContext,
): Promise<void> {
  const data = original === "private" ? { flags: MessageFlags.Ephemeral } : {};
  const deferral: APIInteractionResponse =
    original === "answer"
      ? { type: ResponseType.DeferredMessageUpdate }
      : { type: ResponseType.DeferredChannelMessageWithSource, data };
  try {
    await api.respond(id, token, deferral);
  } catch (error) {
    // A retry meets this when Discord took the first try but its answer was lost.
    if (!isRefusal(error, RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged)) throw error;
  }
  // Without this record, the delivery only waits a little longer.
  await new Steps(store, conversationId(id)).take(ACKNOWLEDGED).catch(() => {});
}

function destinationOf(
  interaction: APIInteraction,
  { input, isPrivate }: InteractionInput,
  { client }: IntakeContext,
): Destination<InteractionRoute> {
  const { token, channel, member, user } = interaction;
  const press = input.kind === "pressed" ? input.press : undefined;
  const messageId = input.kind === "pointed" ? input.message.id : undefined;
  const isInThread = channel !== undefined && CONVERSATIONS.includes(channel.type);
  const asker = member?.user ?? user;
  const placeholder = isPrivate ? "private" : "public";
  return {
    platform: PLATFORM,
    route: {
      kind: "interaction",
      applicationId: interaction.application_id ?? client.application?.id,
      token,
      original: press?.replaces ? "answer" : placeholder,
      acknowledgeBy: Date.now() + ACKNOWLEDGEMENT_MS.deadline,
    },
    isPrivate,
    refusesPrivately: true,
    thread: isInThread ? conversationId(channel.id) : undefined,
    channel: channel && conversationId(channel.id),
    messageId,
    // Discord names who used a command, but not who pressed a button.
    askedBy:
      press && !press.replaces
        ? (member?.nick ?? asker?.global_name ?? asker?.username)
        : undefined,
  };
}

function actorOf({ member, user = member?.user, guild_id }: APIInteraction): Actor | undefined {
  return (
    user && {
      platform: PLATFORM,
      tenant: guild_id && conversationId(guild_id),
      user: conversationId(user.id),
      managesTenant: async () => grantsManagement(member?.permissions),
    }
  );
}

async function complete(
  { id, token, data }: APIApplicationCommandAutocompleteInteraction,
  actor: Actor,
  { api, conversation }: IntakeContext,
): Promise<void> {
  const option = data.options.find(({ name }) => name === "preset");
  const typed = option && "value" in option ? String(option.value) : "";
  const choices = (await conversation.complete(typed, actor))
    .slice(0, MAX_CHOICES)
    .map(({ name, summary }) => ({
      name: shorten(`${name}: ${summary}`, MAX_CHOICE_NAME),
      value: name,
    }));
  const type = ResponseType.ApplicationCommandAutocompleteResult;
  await api.respond(id, token, { type, data: { choices } });
}
