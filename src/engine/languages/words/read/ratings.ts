// In "skill 60 on d100" the number is one to roll under or over, and nobody needs exactly 60.
import { errorAt, replaced, textOf } from "../../../../grammar/input/source.js";
import type { Clause, Frame } from "../../../../grammar/words/frame.js";
import { ANY_SKILL } from "../../../../grammar/words/vocabulary/names.js";
import { quote } from "../quote.js";
import { bareNumber } from "../write/conditions.js";

const SKILL_BEFORE = new RegExp(String.raw`\b(${ANY_SKILL})(?: is| of|:)? $`, "i");
const SKILL_AFTER = new RegExp(String.raw`^ (${ANY_SKILL})\b`, "i");
/** These are rolled up on several dice, so "18 strength on 3d6" does ask for an 18. */
const ROLLED_UP = /^(?:str|dex|con|int|wis|cha|stat|abil|heal)/i;
const ONE_DIE = /\b1?d(?:20|100|%)|percentile/i;

/** @throws DiceError at a lone number that stands beside the name of a skill. */
export function refuseRatings(frame: Frame): void {
  const rating = frame.find(isRating);
  if (!rating) return;
  const number = textOf(rating.span);
  throw errorAt(rating.span, "syntax", `I cannot tell which rolls succeed with ${quote(rating)}.`, {
    advice: `Say so, as in “${number} or less”.`,
    mends: ["or less", "or more"].map((way) => replaced(rating.span, `${number} ${way}`)),
  });
}

function isRating({ slot, value, span }: Clause): boolean {
  if (slot !== "test" || value.style !== "plain" || bareNumber(value.condition) === undefined)
    return false;
  const { code } = span.source;
  const [, skill] =
    SKILL_BEFORE.exec(code.slice(0, span.start)) ?? SKILL_AFTER.exec(code.slice(span.end)) ?? [];
  return skill !== undefined && (ONE_DIE.test(code) || !ROLLED_UP.test(skill));
}
