// How each kind of payload says who sent it, and from which workspace.
import {
  type Channel,
  type Message,
  messageJson,
  newId,
  newTs,
  type Team,
  type User,
} from "./world.js";

export function eventFrom({ id, app: { bot, enterpriseId } }: Team, event: object): object {
  const authorization = {
    enterprise_id: enterpriseId ?? null,
    team_id: enterpriseId ? null : id,
    user_id: bot.id,
    is_bot: true,
    is_enterprise_install: enterpriseId !== undefined,
  };
  const envelope = { type: "event_callback", team_id: id, enterprise_id: enterpriseId };
  return { ...envelope, authorizations: [authorization], event_id: newId("Ev"), event };
}

export function commandFrom(user: User, { id, team }: Channel): object {
  const { enterpriseId } = team.app;
  return {
    command: "/dice",
    team_id: team.id,
    enterprise_id: enterpriseId,
    is_enterprise_install: String(enterpriseId !== undefined),
    channel_id: id,
    user_id: user.id,
    user_name: user.name,
  };
}

export function interactionFrom(user: User, { id, team }: Channel): object {
  const { enterpriseId } = team.app;
  return {
    team: enterpriseId ? null : { id: team.id },
    enterprise: enterpriseId ? { id: enterpriseId } : null,
    is_enterprise_install: enterpriseId !== undefined,
    user: { id: user.id, name: user.name, username: user.name, team_id: (user.team ?? team).id },
    channel: { id },
  };
}

/** Undefined if the bot does not hear of the message. `before` is how it was, if it has changed. */
export function messageEvent(message: Message, before?: object): object | undefined {
  const { ts, channel, text, files, onlyFor } = message;
  if (onlyFor || !channel.isMember) return undefined;
  const whole = { ...messageJson(message), channel: channel.id, event_ts: ts };
  if (!channel.id.startsWith("D")) {
    return text.includes(channel.team.mention) ? { ...whole, type: "app_mention" } : undefined;
  }
  const direct = { type: "message", channel: channel.id, channel_type: "im" };
  if (!before) return { ...whole, ...direct, ...(files.length > 0 && { subtype: "file_share" }) };
  const change = { subtype: "message_changed", ts: newTs(), previous_message: before };
  return { ...direct, ...change, message: messageJson(message) };
}
