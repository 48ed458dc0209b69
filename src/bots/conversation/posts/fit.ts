import { firstPassing } from "../../../common/search.js";
import { markStruck } from "../../../render/format/struck.js";
import type { Paragraph } from "../../../render/reply.js";
import { type Post, textFile } from "./post.js";

const FULL_TEXT = "full-answer.txt";

/**
 * Shortens a post that is too long for a platform, and says so.
 * The whole text is attached where files can be.
 */
export function fitPost(
  post: Post,
  fits: (text: readonly Paragraph[]) => boolean,
  canAttach: boolean,
): Post {
  if (fits(post.text)) return post;
  const whole = post.text.map((paragraph) => markStruck(paragraph, "~~")).join("\n");
  const notice: Paragraph = {
    style: "note",
    text: canAttach
      ? `Shortened to fit. The whole text is in ${FULL_TEXT}.`
      : "Shortened to fit, as I cannot attach files here.",
  };

  // Escaping makes the cost of a character vary, so search for the longest beginning that fits.
  const tooLong = firstPassing(
    1,
    whole.length,
    (length) => !fits([...takeBeginning(post.text, length), notice]),
  );
  const files = canAttach ? [textFile(FULL_TEXT, whole, "The whole text of the answer")] : [];
  return {
    ...post,
    text: [...takeBeginning(post.text, tooLong - 1), notice],
    attachments: [...post.attachments, ...files],
  };
}

/** Ends at a line or else a word, so that no figure is cut into a different one. */
function takeBeginning(paragraphs: readonly Paragraph[], characters: number): Paragraph[] {
  const kept: Paragraph[] = [];
  let room = characters;
  for (const paragraph of paragraphs) {
    const { style, text } = paragraph;
    if (text.length > room) {
      const lineEnd = text.lastIndexOf("\n", room);
      const end = lineEnd > 0 ? lineEnd : text.lastIndexOf(" ", room);
      const struck = paragraph.struck?.filter(([, stop]) => stop <= end);
      return end > 0 ? [...kept, { style, text: `${text.slice(0, end + 1)}…`, struck }] : kept;
    }
    kept.push(paragraph);
    room -= text.length;
  }
  return kept;
}
