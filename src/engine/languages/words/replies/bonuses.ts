// A bonus in a reply: whether it is added or is the new bonus, and to what.
import { textOf } from "../../../../grammar/input/source.js";
import type { Clause, Frame } from "../../../../grammar/words/frame.js";
import { FrameReader } from "../write/reader.js";
import { isD20Roll, isDice } from "../write/terms.js";
import { mapValue } from "./map-value.js";

/** "With +9" is the new bonus. A bare "+2" is added, as it is in notation, and so are dice. */
export function isAdded({ value, span, range }: Clause<"bonus">, later: FrameReader): boolean {
  const isBare = span.source.code.trim() === textOf(span) && value.role === null && !range;
  return value.isAdded === true || isBare || later.mentions("also") || value.terms.every(isDice);
}

/** A new bonus is to whatever the old one was to. */
export function withEarlierRole(clause: Clause<"bonus">, earlier: FrameReader): Clause {
  const [old] = earlier.peek("bonus", ({ role }) => role === "hit" || role === "save");
  const role = clause.value.role ?? old?.value.role ?? null;
  return mapValue(clause, (bonus) => ({ ...bonus, role }));
}

/** Takes out the numbers that the new bonus replaces: those of the d20, or those of the damage. */
export function withoutBonus(frame: Frame, { value: { role } }: Clause<"bonus">): Frame {
  const reader = new FrameReader(frame);
  const hasD20 =
    reader.has("roll", isD20Roll) ||
    reader.has("ac") ||
    reader.has("bonus", (old) => old.role !== "damage");
  const isToDamage = (old: Clause<"roll" | "bonus">): boolean => {
    if (old.slot === "roll") return !isD20Roll(old.value);
    const before = reader.before(old);
    const followsDamage =
      before?.slot === "roll" && !isD20Roll(before.value) && reader.peek("bonus").length > 1;
    return old.value.role === "damage" || (old.value.role === null && followsDamage);
  };
  return frame.flatMap((old): Clause[] => {
    if (old.slot !== "roll" && old.slot !== "bonus") return [old];
    if (hasD20 && isToDamage(old) !== (role === "damage")) return [old];
    const terms = old.value.terms.filter(isDice);
    return terms.length > 0 ? [{ ...old, value: { ...old.value, terms } }] : [];
  });
}
