// Reads a text as a question.
//
// talk.ts decides whether it asks anything, and the grammar gives its frame. refusals.ts and
// ratings.ts stop at a word that cannot be used, and notes.ts tells of those that were left out or
// corrected.
import { DiceError, LimitError } from "../../../../common/errors.js";
import type { Frame } from "../../../../grammar/words/frame.js";
import { idleClauses, openingName } from "../../../../grammar/words/names.js";
import { parseFrame } from "../../../../grammar/words/parse.js";
import { sourceOf, tokensOf } from "../../../../grammar/words/tokens.js";
import type { Context } from "../../language.js";
import type { Note } from "../write/reader.js";
import { namesNote, skippedNote, slipsNote } from "./notes.js";
import { refuseRatings } from "./ratings.js";
import {
  refuseCalls,
  refuseCountedThings,
  refuseUnappliedRules,
  refuseUnknownWords,
  refuseUnmatchedBrackets,
} from "./refusals.js";
import { asksSomething } from "./talk.js";

export interface WordedQuestion {
  readonly frame: Frame;
  /** The text that was typed, with any replies after it. */
  readonly text: string;
  readonly notes: readonly Note[];
}

/** A call or an `output` line marks a program, which its own language must read or refuse. */
export function isCode(text: string): boolean {
  return /[a-z_]{2}\(|^[ \t]*output\s/im.test(text);
}

/** A reply is said to the bot, so none of it is skipped as talk. */
export function readReply(text: string, { presets }: Context): WordedQuestion {
  return readQuestion(text, { presets, isTalk: false });
}

/** No question is longer, though the talk around one may be. */
const MOST_WORDS = 300;
const EXAMPLES = "Try “+7 vs AC 15”, “at least one 6 on 4d6”, 4d6kh3 or help.";

/** @throws DiceError at a word that is not understood. Its code is `talk` if nothing is asked. */
export function readQuestion(
  text: string,
  { isTalk, presets }: Pick<Context, "isTalk" | "presets">,
): WordedQuestion {
  const all = tokensOf(sourceOf(text));
  if (!asksSomething(all)) {
    throw new DiceError("syntax", "I found no dice in that.", { code: "talk", advice: EXAMPLES });
  }
  const name = openingName(all);
  const skipped = isTalk ? idleClauses(all.slice(name.length)) : [];
  const leftOut = new Set([...name, ...skipped.flat()]);
  const tokens = all.filter((token) => !leftOut.has(token));
  if (tokens.length > MOST_WORDS) {
    throw new LimitError(
      "codeBytes",
      `A question in words may have ${MOST_WORDS} words and signs, and that has more.`,
      "Send just the question.",
    );
  }
  refuseCalls(tokens, presets);
  const frame = parseFrame(tokens);
  refuseUnappliedRules(frame, tokens);
  refuseUnmatchedBrackets(tokens);
  refuseUnknownWords(tokens);
  refuseCountedThings(frame, tokens);
  refuseRatings(frame);
  if (frame.every(({ slot }) => slot === "topic" || slot === "ask")) {
    throw new DiceError("syntax", "I found no dice in that.", { advice: EXAMPLES });
  }
  return {
    frame,
    text,
    notes: [...namesNote(name, tokens), ...skippedNote(skipped), ...slipsNote(tokens)],
  };
}
