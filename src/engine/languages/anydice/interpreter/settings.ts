// The `set` statement.
import { DiceError } from "../../../../common/errors.js";
import { nearest } from "../../../../common/spelling.js";
import { type Setting } from "../../../../grammar/anydice/tree.js";
import { errorAt, replaced } from "../../../../grammar/input/source.js";
import { compileExpression } from "./expressions.js";
import type { Machine } from "./machine.js";
import { type Execute } from "./statements.js";

const SETTINGS = ["position order", "maximum function depth", "explode depth"];

export function compileSetting({ key, value }: Setting, machine: Machine): Execute {
  const { settings, memo } = machine;
  const evaluate = value.kind === "text" ? () => value.text : compileExpression(value, machine);
  const refusal = (advice: string): DiceError =>
    errorAt(value.span, "evaluation", `"${key.text}" cannot be set to this.`, { advice });
  return () => {
    if (!SETTINGS.includes(key.text)) throw unknownSetting(key);
    const given = evaluate();
    if (key.text === "position order") {
      if (given !== "highest first" && given !== "lowest first") {
        throw refusal('Choose "highest first" or "lowest first".');
      }
      settings.isLowestFirst = given === "lowest first";
    } else {
      if (typeof given !== "number" || given < 1)
        throw refusal("Give a number that is at least 1.");
      settings[key.text === "explode depth" ? "explodeDepth" : "functionDepth"] = given;
    }
    memo.clear();
    return undefined;
  };
}

function unknownSetting({ text, span }: Setting["key"]): DiceError {
  const meant = nearest(text, SETTINGS);
  return errorAt(span, "evaluation", "AnyDice has no such setting.", {
    advice: 'It has "position order", "maximum function depth" and "explode depth".',
    mends: meant ? [replaced(span, `"${meant}"`)] : [],
  });
}
