// Recovers what was typed from what Slack's message box made of it.
import { MENTION, withoutMentions } from "../../conversation/input/mentions.js";
import type { Element, SlackMessage } from "../message.js";

const MARKS = { code: "`", bold: "*", italic: "_", strike: "~" };
const BULLET = "• ";
/** What could stand after a sign: a number, a die, a bracket, or a name alone. */
const OPERAND = /^(?:[\d(]|d[\d%f{]|\w+$)/i;
const ENDS_IN_ROLL = /\b\d*d\d\S*(?:\s*[-+*/]\s*\S+)?$/i;

export const SIGN_BECAME_BULLET =
  "Slack made a bullet of the start of a line, so I cannot tell whether you typed - or *. " +
  "Put the dice in backticks, as in `- 2`, or send them without the bullet.";

/** What was typed, from Slack's `text`, which encodes signs and wraps links and mentions. */
export function fromMrkdwn(text: string): string {
  const unwrapped = text
    .replace(/<(?:[@#][A-Z]\w+|![\w^]+)(?:\|[^<>]*)?>/g, MENTION)
    .replace(
      /<([a-z]+:[^<>|\s]+)(?:\|([^<>]*))?>/g,
      (_, url: string, label?: string) => label ?? url,
    );
  return withoutMentions(
    unwrapped.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&"),
  );
}

/** What was typed, from a message's rich text. Undefined if it has none. */
export function fromRichText(blocks: readonly Element[], bullet = ""): string | undefined {
  const parts = blocks.filter(({ type }) => type === "rich_text").flatMap(children);
  if (parts.length === 0) return undefined;
  const typed = withoutMentions(parts.map((part) => partText(part, bullet)).join("\n"));
  // Emphasis on the whole message is only emphasis.
  return typed.replace(/^([*_])(\S[^*_]*)\1$/, "$2");
}

/**
 * The message box turns a line that starts with `- ` or `* ` into a bullet, and which sign it was
 * is lost. A bullet under a roll may have been a sign. So may a lone one, in a message that can
 * continue an earlier roll.
 */
export function mayHideSign(message: SlackMessage, mayContinue: boolean): boolean {
  const { blocks = [], text = "" } = message;
  const typed = fromRichText(blocks, BULLET) ?? fromMrkdwn(text);
  const lines = typed.split("\n").map((line) => line.trim());
  const first = lines.findIndex((line) => line.startsWith(BULLET));
  if (first === -1 || typed.includes("```")) return false;
  const isAlone = first === lines.findLastIndex((line) => line.startsWith(BULLET));
  const isUnderRoll = ENDS_IN_ROLL.test(lines[first - 1]?.slice(-100) ?? "");
  return (
    ((isAlone && mayContinue) || isUnderRoll) &&
    OPERAND.test(lines[first]!.slice(BULLET.length).trim())
  );
}

function children({ elements = [] }: Element): readonly Element[] {
  return elements;
}

function partText(part: Element, bullet: string): string {
  switch (part.type) {
    case "rich_text_preformatted": {
      const code = children(part).map(inlineText).join("");
      return code.includes("```") ? code : `\`\`\`\n${code}\n\`\`\``;
    }
    case "rich_text_list":
      return children(part)
        .map((item) => (part.style === "ordered" ? "" : bullet) + sectionText(item))
        .join("\n");
    // Slack makes a quotation of a message that starts with `>`, such as the follow-up `> 15`.
    case "rich_text_quote":
      return sectionText(part).replace(/^(?=\s*=|\s*-?\d+\s*$)/, ">");
    default:
      return sectionText(part);
  }
}

/** Slack takes the signs out of `2*d6*3` to show `d6` in bold, so they are put back. */
function sectionText(section: Element): string {
  let text = "";
  let open = "";
  for (const element of children(section)) {
    const marks = marksOf(element);
    if (marks !== open) text += closeMarks(open) + marks;
    text += inlineText(element);
    open = marks;
  }
  return (text + closeMarks(open)).replace(/\n$/, "");
}

function marksOf({ style }: Element): string {
  if (typeof style !== "object") return "";
  if (style.code) return MARKS.code;
  return Object.entries(MARKS)
    .map(([name, mark]) => (style[name] ? mark : ""))
    .join("");
}

function closeMarks(marks: string): string {
  return marks.split("").reverse().join("");
}

function inlineText({ type, text, url, name }: Element): string {
  if (type === "emoji") return `:${name}:`;
  if (typeof text === "string") return text;
  return type === "link" ? (url ?? "") : MENTION;
}
