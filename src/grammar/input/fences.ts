import { isLineBreak, quotedAt } from "./quotes.js";
import { errorAt, type Span } from "./source.js";

/** Offsets into what was typed. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
}

interface FencedBlock extends Stretch {
  readonly label: string;
  readonly opener: Stretch;
}

const DICE_LABEL = /^(?:dice)?$/i;
const PYTHON_LABEL = /^(?:py|python|starlark)$/i;
const ONE_WORD = /^[a-z][\w+#.-]*$/i;
const CODE_NOT_LABEL = /^(?:[\d#(/!]|[dw](?:\d|%|f\b)|output\s|[\w.]+\s*[=(])|[:`]$/i;

/**
 * Where the code is: in the fences of a Markdown file, in the fences or code spans of a chat
 * message, or else everywhere. Stretches in one group share their indentation.
 * Blocks that are labelled with `language` come before any others.
 */
export function findCode(typed: string, language?: string): Stretch[][] {
  const everywhere = [[{ start: 0, end: typed.length }]];
  if (!typed.includes("`")) return everywhere;
  const literate = runnable(markdownBlocks(typed) ?? [], language);
  if (literate.length > 0) return [literate];
  if (!hasBacktickOutsideCode(typed) || isOneSum(typed.trim())) return everywhere;

  const { blocks, spans } = chatCode(typed, language);
  const fenced = runnable(blocks, language);
  const [skipped] = blocks;
  if (fenced.length > 0) return fenced.map((block) => [block]);
  if (spans.length > 0) return spans.map((span) => [span]);
  if (!skipped) return everywhere;
  throw errorAt(
    typedSpan(typed, skipped.opener),
    "syntax",
    "This code block's label says that it is not for dice.",
    { advice: "Label it dice, or leave the label out." },
  );
}

/** In "`d20` + 5 >= 15", what lies around the code span is no prose. */
function isOneSum(text: string): boolean {
  const outside = text
    .split("`")
    .filter((_, place) => place % 2 === 0)
    .join("");
  const isMarkedUp = /[\r\n]|``|^[^`]|[^`\d?]$/.test(text);
  return !isMarkedUp && /^[\d ?<>=*/+-]*$/.test(outside) && /[<>=*/+-]/.test(outside);
}

/** The labels of a text's code fences, in lower case. */
export function fenceLabels(typed: string): string[] {
  return Array.from(typed.matchAll(/```+[ \t]*([a-z]+)\s/gi), ([, label]) => label!.toLowerCase());
}

function runnable(blocks: readonly FencedBlock[], language: string | undefined): FencedBlock[] {
  const named = blocks.filter(({ label }) => label.toLowerCase() === language);
  if (named.length > 0) return named;
  const dice = blocks.filter(({ label }) => DICE_LABEL.test(label));
  return dice.length > 0 ? dice : blocks.filter(({ label }) => PYTHON_LABEL.test(label));
}

/** The blocks of a text whose fences all stand on lines of their own. */
function markdownBlocks(typed: string): FencedBlock[] | undefined {
  const blocks: FencedBlock[] = [];
  let open: { label: string; opener: Stretch; ticks: string } | undefined;
  for (const { 0: line, index: start } of typed.matchAll(/[^\r\n]+/g)) {
    const [fence = "", ticks = ""] = /^\uFEFF?(`{3,})/.exec(line) ?? [];
    const label = line.slice(fence.length).trim();
    if (!open) {
      if (fence && CODE_NOT_LABEL.test(label)) return undefined;
      if (fence) open = { label, ticks, opener: { start, end: start + line.length } };
    } else if (ticks.length >= open.ticks.length && label === "") {
      blocks.push({ label: open.label, opener: open.opener, start: open.opener.end, end: start });
      open = undefined;
    } else if (DICE_LABEL.test(open.label) && line.includes(open.ticks)) {
      if (hasBacktickOutsideCode(line)) return undefined;
    }
  }
  return open && DICE_LABEL.test(open.label) ? undefined : blocks;
}

/** A backtick in a string or a comment is part of a plain script, and marks no code span. */
function hasBacktickOutsideCode(text: string): boolean {
  let inComment = false;
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (inComment) inComment = !isLineBreak(character);
    else if (character === "`") return true;
    else if (character === "\\") at++;
    else if (character === "#" || text.startsWith(" //", at)) inComment = true;
    else at = (quotedAt(text, at)?.end ?? at + 1) - 1;
  }
  return false;
}

/** Chat pairs backticks wherever they stand, not only at the start of a line. */
function chatCode(
  typed: string,
  language: string | undefined,
): { blocks: FencedBlock[]; spans: Stretch[] } {
  const blocks: FencedBlock[] = [];
  const spans: Stretch[] = [];
  let opener: Stretch | undefined;
  for (const { 0: ticks, index: start } of typed.matchAll(/`+/g)) {
    const run = { start, end: start + ticks.length };
    if (!opener || (isFence(run) && !isFence(opener))) {
      opener = run;
    } else if (ticks.length >= opener.end - opener.start) {
      if (isFence(opener)) blocks.push(chatBlock(typed, opener, start, language));
      else spans.push({ start: opener.end, end: start });
      opener = undefined;
    }
  }
  if (opener && (isFence(opener) || (blocks.length === 0 && spans.length > 0))) {
    const ticks = typed.slice(opener.start, Math.min(opener.end, opener.start + 10));
    throw errorAt(typedSpan(typed, opener), "syntax", "This code is never closed.", {
      advice: `End it with ${ticks}.`,
    });
  }
  return { blocks, spans };
}

function isFence({ start, end }: Stretch): boolean {
  return end - start >= 3;
}

function chatBlock(
  typed: string,
  opener: Stretch,
  end: number,
  language: string | undefined,
): FencedBlock {
  const body = typed.slice(opener.end, end);
  const [firstLine = ""] = body.split(/[\r\n]/, 1);
  const label = firstLine.trim();
  const hasMore = body.slice(firstLine.length).trim() !== "";
  if (hasMore && ONE_WORD.test(label) && !CODE_NOT_LABEL.test(label)) {
    return { label, opener, start: opener.end + firstLine.length, end };
  }
  // A slash command puts the label on the same line as the code.
  const [opening = "", word = ""] = /^([a-z]+)\s+(?=[\w({[#\\])/i.exec(body) ?? [];
  const isLabel =
    DICE_LABEL.test(word) || PYTHON_LABEL.test(word) || word.toLowerCase() === language;
  return { label: "", opener, start: opener.end + (isLabel ? opening.length : 0), end };
}

/** For pointing into text that has not been cleaned yet. */
export function typedSpan(typed: string, { start, end }: Stretch): Span {
  const origins = Array.from({ length: end - start + 1 }, (_, offset) => start + offset);
  return { source: { typed, code: typed.slice(start, end), origins }, start: 0, end: end - start };
}
