// A reply may give a step and not a new value: "AC up 2", "add 2 dice", "with a +1 sword".
// To put that number in the old one's place would answer another question.
import type { DiceError } from "../../../../common/errors.js";
import { textOf } from "../../../../grammar/input/source.js";
import type { Clause, Slot } from "../../../../grammar/words/frame.js";
import { quote } from "../quote.js";
import type { FrameReader } from "../write/reader.js";
import { isDice, sumOfConstants } from "../write/terms.js";

const AMOUNTS: readonly Slot[] = [
  "ac",
  "dc",
  "target",
  "hp",
  "attacks",
  "rounds",
  "tries",
  "deck",
  "draw",
  "cards",
  "kind",
  "test",
  "roll",
];

const STEP_BEFORE =
  /\b(?:up|raise|increase|bump|decrease|reduce|add|adding|plus|another|extra|additional) (?:the |my |his |her |their |its )?$/i;
const STEP_WITHIN =
  /\b(?:up|raised|increased|bumped|decreased|reduced|lowered|extra|additional)\b/i;
const STEP_AFTER = /^ (?:extra|additional)\b/i;
/** "5s too" adds to the faces that were asked about. */
const AS_WELL = /^ (?:too|as well)\b/i;
/** "Raise the AC to 18" does give the new value. */
const NEW_VALUE = /\b(?:to|at) \S/i;
/** The bonus of a magic weapon, which goes to its damage too. */
const OF_WEAPON =
  /\ban? \+[123] (?!to\b|on\b|bonus|mod|instead|attack|hit|save|dam|dmg|and\b)\p{L}/iu;

/** Few attacks have a bonus this low, but many rules add one. */
const GREATEST_STEP = 2;

/** @throws DiceError if a clause that would replace another says by how much to change it. */
export function refuseRelative(clause: Clause, later: FrameReader): void {
  if (isRelative(clause)) throw refusalOf(clause, later);
}

/** @throws DiceError if the bonus is a weapon's, or would replace one that it may be meant to add to. */
export function refuseRelativeBonus(
  clause: Clause<"bonus">,
  isAdded: boolean,
  later: FrameReader,
): void {
  const { value, span } = clause;
  const { code } = span.source;
  const isAlone = /^\W*(?:and )?[-+]\d/i.test(code) && !later.mentions("instead") && !clause.range;
  const isStep =
    value.role === "damage" ||
    (value.role !== "save" && sumOfConstants(value.terms) <= GREATEST_STEP);
  const mayBeAdded =
    (isAlone && isStep && later.frame.length === 1) ||
    (STEP_WITHIN.test(code) && !NEW_VALUE.test(code));
  if (OF_WEAPON.test(code) || (!isAdded && mayBeAdded)) throw refusalOf(clause, later);
}

function isRelative({ slot, value, span }: Clause): boolean {
  const { code } = span.source;
  const isNewDice = slot === "roll" && !value.terms.some((term) => isDice(term) && term.isUnsized);
  const [before, text, after] = [code.slice(0, span.start), textOf(span), code.slice(span.end)];
  if (!AMOUNTS.includes(slot) || isNewDice || NEW_VALUE.test(text)) return false;
  if (slot === "test") return AS_WELL.test(after);
  return STEP_BEFORE.test(before) || STEP_WITHIN.test(text) || STEP_AFTER.test(after);
}

function refusalOf(clause: Clause, later: FrameReader): DiceError {
  return later.refusal(
    `I cannot tell whether ${quote(clause)} is added or takes the place of what was there.`,
    "Give the new value in full, as in “AC 17”, “6 dice” or “+8 instead”.",
    clause,
  );
}
