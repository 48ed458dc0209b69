// The words around a question that say how to answer it: `private`, and `view=table`.
import { type View, VIEWS } from "../../../render/reply.js";
import type { ScriptFile, Typed } from "./input.js";

/** What a platform's own options or form fields chose. */
interface Choices {
  readonly view?: View | undefined;
  readonly isPrivate?: boolean | undefined;
  readonly file?: ScriptFile | undefined;
  readonly preset?: string | undefined;
}

/** A text without its options, and what they chose. */
interface TextOptions {
  readonly text: string;
  readonly view: View | undefined;
  readonly isPrivate: boolean;
}

export interface Command {
  readonly input: Typed;
  readonly isPrivate: boolean;
}

/** No option is longer, so only this much of a text's end is searched. */
const MAX_OPTION = 40;
// In `private = 3` and `x = private`, the word is a script's own name.
const OPENING_PRIVATE = /^\s*private(?::\s*true)?(?:[,:]?\s+(?![\s=])|[,:]?\s*$)/i;
const CLOSING_PRIVATE = /(?<![-+*/=<>\s]),?\s+private(?:\s*[:=]\s*true)?$/i;
const CLOSING_PRIVATE_AFTER_TARGET = /(?<=\d\+),?\s+private$/i;
const CLOSING_VIEW = /(?:^|,?\s+)view\s*[=:]\s*([a-z]+(?:[-_ ](?:least|most))?)$/i;

/** Takes `private` off either end of a text, and `view=…` off its end, in either order. */
export function readOptions(whole: string): TextOptions {
  let text = whole.replace(OPENING_PRIVATE, "");
  let isPrivate = text !== whole;
  let view: View | undefined;
  const takeEnding = (ending: RegExp, accept: (word: string) => boolean): void => {
    const trimmed = text.trimEnd();
    const tail = trimmed.slice(-MAX_OPTION);
    const [found, word = ""] = ending.exec(tail) ?? [];
    if (found !== undefined && accept(word)) text = trimmed.slice(0, -found.length);
  };
  const takePrivate = (): void => {
    takeEnding(CLOSING_PRIVATE, () => (isPrivate = true));
    takeEnding(CLOSING_PRIVATE_AFTER_TARGET, () => (isPrivate = true));
  };

  takePrivate();
  takeEnding(CLOSING_VIEW, (word) => (view = viewNamed(word)) !== undefined);
  takePrivate();
  return { text, view, isPrivate };
}

/** A slash command. What its text says wins over what its options chose. */
export function readCommand(whole: string, choices: Choices = {}): Command {
  const { text, view = choices.view ?? "exactly", isPrivate } = readOptions(whole);
  return {
    input: { kind: "typed", text, view, file: choices.file, preset: choices.preset },
    isPrivate: isPrivate || choices.isPrivate === true,
  };
}

/** What the editor sent. Neither platform lets that open the editor again. */
export function readSubmission(whole: string, choices: Choices = {}): Command {
  const { input, isPrivate } = readCommand(whole, choices);
  return { input: { ...input, isFromEditor: true }, isPrivate };
}

function viewNamed(word: string): View | undefined {
  const name = word.toLowerCase().replace(/[_ ]/, "-");
  return VIEWS.find((view) => view === name);
}
