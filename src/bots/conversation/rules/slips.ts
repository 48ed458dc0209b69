// Texts that were probably meant to save or run a rule, but that go to the sandbox as questions.
import { nearest } from "../../../common/spelling.js";
import { isValueOfSave, writeSave } from "./commands.js";
import type { SavedRules } from "./saved-rules.js";

/** What to offer under the reply. */
export interface LikelyCommand {
  readonly command: string;
  /** Otherwise it is offered only if the text is refused. */
  readonly evenIfAnswered?: boolean;
}

/** `save dex d20+5` may be a saving throw, so it is answered and not saved. */
const SAVE_WITHOUT_SIGN = /^save +([a-z][\w-]*)(?:(?:: *| +(?=\d*d\d))(.+))?$/i;
const FIRST_WORD = /^[a-z][\w-]{2,}/i;
const MAX_TEXT = 200;

export async function guessCommand(
  text: string,
  rules: SavedRules,
): Promise<LikelyCommand | undefined> {
  if (text.length > MAX_TEXT || text.includes("\n")) return undefined;
  const [, name, rule] = SAVE_WITHOUT_SIGN.exec(text) ?? [];
  if (name !== undefined && !isValueOfSave(name)) {
    if (rule === undefined) return { command: `save as ${name}` };
    return { command: writeSave(name, rule), evenIfAnswered: true };
  }

  const word = FIRST_WORD.exec(text)?.[0].toLowerCase();
  const names = (await rules.list().catch(() => [])).map((each) => each.name);
  if (word === undefined || names.includes(word)) return undefined;
  const meant = nearest(word, names);
  return meant === undefined ? undefined : { command: meant + text.slice(word.length) };
}
