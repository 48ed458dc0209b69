import { DiceError, orRefusal } from "../../../common/errors.js";
import type { Limits } from "../../../common/limits.js";
import type { Language } from "../../languages/language.js";
import { SubjectReader } from "../reader.js";
import { isReset, viewNamed } from "../view.js";

/** @throws DiceError if a saved rule of this name would hide dice, a preset or a known word. */
export function checkRuleName(name: string, languages: readonly Language[], limits: Limits): void {
  const word = name.toLowerCase();
  const asQuestion = orRefusal(() => new SubjectReader({ source: word }, limits, languages).read());
  const isTaken =
    !(asQuestion instanceof DiceError) ||
    viewNamed(word) !== undefined ||
    isReset(word) ||
    languages.some((language) => language.reserves?.(word));
  if (!isTaken) return;
  throw new DiceError("evaluation", `"${name}" already means something here.`, {
    advice: "Choose a name that is neither dice nor a word of the game, such as ashfall.",
  });
}
