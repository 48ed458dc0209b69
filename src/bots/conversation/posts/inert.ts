const ZERO_WIDTH_SPACE = "\u200b";

/** The places inside a mention, a command, a custom emoji, a URL or an invitation. */
const ACTIVE = new RegExp(
  [
    /(?<=<)(?=[@#!/:]|[a-z]+:)/,
    /(?<=@)(?=everyone|here|channel)/,
    /(?<=:)(?=\/\/)/,
    /(?<=www|discord|discordapp)(?=\.)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);

/** Text that looks the same, but that no chat client takes for a ping or a link. */
export function makeInert(text: string): string {
  return text.replace(ACTIVE, ZERO_WIDTH_SPACE);
}

/** The same for the inside of a code block, which it cannot end. */
export function makeCodeInert(code: string): string {
  return makeInert(code).replace(/(?<=`)(?=`)/g, ZERO_WIDTH_SPACE);
}
