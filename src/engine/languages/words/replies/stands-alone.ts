// Tells a reply that changes the question before it from one that asks afresh.
import type { Frame, Roll } from "../../../../grammar/words/frame.js";
import { FrameReader } from "../write/reader.js";
import { isDice } from "../write/terms.js";
import { hasSeveralStages } from "./replacements.js";
import { TARGETS } from "./targets.js";

/** "With +9 and AC 18" lists changes, where "I have +9 and the AC is 18" starts afresh. */
const LISTS_CHANGES = /^\s*with\b|^(?!.*\bi\b).*\band\b/i;

/** "With 3d6" changes the question before it, where "3d6" is a new one. */
export const OPENS_WITH = /^\s*(?:(?:and|now|what about|how about) )?with\b/i;

/** Whether the reply has all that a question needs, and so owes nothing to the one before. */
export function standsAlone(reply: Frame, before: Frame = []): boolean {
  const reader = new FrameReader(reply);
  const hasTarget = TARGETS.some((slot) => reader.has(slot));
  const refersBack = reader.mentions("instead", "also");
  if (reader.has("roll")) {
    const takesDamage = before.some(
      ({ slot }) => slot === "ac" || slot === "dc" || slot === "bonus",
    );
    const isPart =
      reader.mentions("versus") ||
      (before.length > 1 && OPENS_WITH.test(reply[0]!.span.source.code)) ||
      (before.length > 1 && reader.has("roll", isNumberOfDice)) ||
      reader.has("roll", ({ role, isJoined }) => (takesDamage && role === "damage") || !!isJoined);
    return hasTarget || reader.has("test") || reader.has("pattern") || !(refersBack || isPart);
  }
  if (refersBack) return false;
  const sizes = reply.filter(({ slot }) => slot === "deck" || slot === "draw" || slot === "cards");
  const sizesNeeded = reader.has("kind", ({ standardCopies }) => standardCopies !== null) ? 1 : 2;
  return (
    (reader.has("bonus") && hasTarget && !LISTS_CHANGES.test(reply[0]!.span.source.code)) ||
    (reader.peek("bonus").length > 1 && reader.mentions("versus") && !hasTarget) ||
    (reader.has("kind") && sizes.length >= sizesNeeded) ||
    (reader.has("attacks") && hasSeveralStages(reader)) ||
    (reader.mentions("coin") &&
      (reader.has("tries") || reader.has("inARow")) &&
      (reader.has("test") || !new FrameReader(before).mentions("coin")))
  );
}

/** "5 dice" gives a number, and leaves their kind as it was. */
export function isNumberOfDice({ terms: [first, another] }: Roll): boolean {
  return !another && isDice(first!) && first.isUnsized === true;
}
