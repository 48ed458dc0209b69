/** Marks where an adapter took out a mention. No chat message can hold it. */
export const MENTION = "\0";

/** Closes the gaps that mentions leave, and keeps the indentation of what follows. */
export function withoutMentions(text: string): string {
  return text
    .replace(/^\s*(?:\0[,:]?[ \u00a0]*)+/, "")
    .replaceAll(MENTION, "")
    .replace(/^\s*\n/, "")
    .trimEnd();
}
