// What Slack's message box makes of typed text: the `text` field, and the rich text beside it.

/** Words that end in a real top-level domain become links, even inside code. */
const TOKEN = /(<@\w+>|:(?:100|1234|game_die):|\b[a-z]\w*\.(?:com|one|top|total)\b)/;
const STYLES = { "`": "code", "*": "bold", _: "italic" };

export function escaped(typed: string): string {
  return typed.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

export function composed(typed: string): { text: string; blocks: object[] } {
  const pieces = typed.split(/(```\n?)/);
  const text = pieces
    .map((piece, index) => (index % 4 === 0 ? piece.replace(/^[-*] /gm, "• ") : piece))
    .join("")
    .split(TOKEN)
    .map((piece, index) => {
      if (index % 2 === 0) return escaped(piece);
      return /^[<:]/.test(piece) ? piece : `<http://${piece}|${piece}>`;
    })
    .join("");
  const parts = typed.split(/```\n?/).flatMap((piece, index) => {
    if (piece === "") return [];
    return index % 2 === 0
      ? prose(piece)
      : { type: "rich_text_preformatted", elements: inline(piece.replace(/\n$/, "")) };
  });
  return { text, blocks: parts.length === 0 ? [] : [{ type: "rich_text", elements: parts }] };
}

/** Lines that start with `- ` or `* ` become a list, and the sign is gone. */
function prose(typed: string): object[] {
  const section = (text: string) => ({ type: "rich_text_section", elements: styled(text) });
  return typed.split(/((?:^[-*] .*\n?)+)/m).flatMap((piece, index): object[] => {
    if (index % 2 === 0) return piece === "" ? [] : [section(piece)];
    const items = piece
      .trimEnd()
      .split("\n")
      .map((line) => section(line.slice(2)));
    return [{ type: "rich_text_list", style: "bullet", elements: items }];
  });
}

function styled(typed: string): object[] {
  return typed.split(/(`[^`\n]+`|\*\S(?:[^*\n]*\S)?\*|\b_[^_\n]+_\b)/).flatMap((piece, index) => {
    if (index % 2 === 0) return inline(piece);
    const style = { [STYLES[piece[0]]]: true };
    return inline(piece.slice(1, -1)).map((element) => ({ ...element, style }));
  });
}

function inline(typed: string): object[] {
  return typed.split(TOKEN).flatMap((piece, index): object[] => {
    if (index % 2 === 0) return piece === "" ? [] : [{ type: "text", text: piece }];
    if (piece.startsWith("<")) return [{ type: "user", user_id: piece.slice(2, -1) }];
    if (piece.startsWith(":")) return [{ type: "emoji", name: piece.slice(1, -1) }];
    return [{ type: "link", url: `http://${piece}`, text: piece }];
  });
}
