export const PLATFORM = "discord";

/** The conversation's name for a Discord user, server, channel, message or event. */
export function conversationId(snowflake: string): string {
  return `${PLATFORM}-${snowflake}`;
}
