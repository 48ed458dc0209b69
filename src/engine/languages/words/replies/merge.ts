// Merges a reply's clauses into those of the question before it.
import type { DiceError } from "../../../../common/errors.js";
import { textOf } from "../../../../grammar/input/source.js";
import type { Clause, Dice, Frame, Roll } from "../../../../grammar/words/frame.js";
import { SKILLS } from "../../../../grammar/words/vocabulary/filler.js";
import { bareNumber } from "../write/conditions.js";
import { isD20Roll } from "../write/games/combat.js";
import { FrameReader, quote } from "../write/reader.js";
import { isDice } from "../write/terms.js";
import { withAdvantageAsRule } from "../write/tidy.js";
import { refuseRelative, refuseRelativeBonus } from "./relative.js";
import { isChain, replacedBy } from "./replacements.js";
import { asWantedCards, asWantedTries } from "./wanted.js";
import { asTarget, countsDice, ofTotal, TARGETS, underCount } from "./targets.js";

/** "With +9 and AC 18" lists changes, where "I have +9 and the AC is 18" starts afresh. */
const LISTS_CHANGES = /^\s*with\b|^(?!.*\bi\b).*\band\b/i;

/** "With 3d6" changes the question before it, where "3d6" is a new one. */
const OPENS_WITH = /^\s*(?:(?:and|now|what about|how about) )?with\b/i;
/** The player's own number, which is a bonus or a roll. */
const OWN_NUMBER = new RegExp(
  String.raw`\b(?:i(?:'?ve| have| had| got| rolled)|my|${SKILLS.join(", ").replaceAll(", ", "|")})\b`,
  "i",
);
const LOWEST_AC = 5;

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
    (reader.has("kind") && sizes.length >= sizesNeeded) ||
    (reader.has("attacks") && isChain(reader)) ||
    (reader.mentions("coin") &&
      (reader.has("tries") || reader.has("inARow")) &&
      (reader.has("test") || !new FrameReader(before).mentions("coin")))
  );
}

/** @throws DiceError if the reply takes away something that is not there. */
export function merged(before: Frame, reply: Frame): Frame {
  const isCount = countsDice(before);
  const settled = isCount || isChain(new FrameReader(before)) ? before : before.map(ofTotal);
  const [earlier, later] = [new FrameReader(withAdvantageAsRule(settled)), new FrameReader(reply)];
  const inItsSense = (clause: Clause): Clause => {
    if (clause.slot === "roll" && isAddedDice(clause, earlier)) {
      return { slot: "bonus", value: { terms: clause.value.terms, role: null }, span: clause.span };
    }
    if (clause.slot === "roll" && clause.value.role === "damage" && later.mentions("also")) {
      return { ...clause, value: { ...clause.value, isJoined: true } };
    }
    if (clause.slot === "roll") return withEarlierDice(clause, earlier);
    refuseLooseReroll(clause, earlier, later);
    const wanted = asWantedCards(clause, earlier, later) ?? asWantedTries(clause, earlier, later);
    if (wanted) return wanted;
    if (later.has("count") || later.asks("count")) return clause;
    // In "2 extra attacks" the number is no target.
    const isLoneNumber = clause.slot === "test" && bareNumber(clause.value.condition) !== undefined;
    if (isLoneNumber && later.mentions("attack", "also", "save"))
      throw refusalOfNumber(clause, later);
    const sensed = isCount ? underCount(clause, earlier) : asTarget(ofTotal(clause), earlier);
    if (isLoneNumber && isNoTarget(sensed, earlier)) throw refusalOfNumber(clause, later);
    return sensed;
  };

  let kept = earlier.frame;
  const added: Clause[] = [];
  for (const clause of reply.map(inItsSense)) {
    const replaced = replacedBy(clause, earlier, later);
    if (clause.slot === "without" && replaced.length === 0) {
      throw later.refusal(
        `The question has nothing that ${quote(clause)} would take away.`,
        "Say what to add or change.",
        clause,
      );
    }
    if (replaced.length > 0) refuseRelative(clause, later);
    if (clause.slot === "bonus") refuseRelativeBonus(clause, isAdded(clause, later), later);
    const place = kept.findIndex((old) => replaced.includes(old));
    kept = kept.filter((old) => !replaced.includes(old));
    if (clause.slot === "bonus" && isAdded(clause, later)) {
      added.push({ ...clause, value: { ...clause.value, isAdded: true } });
    } else if (clause.slot === "bonus") {
      added.push(withRole(clause, earlier));
      kept = withoutBonus(kept, clause);
    } else if (place >= 0) {
      // Some clauses take their sense from their place, as the tests of a chain do.
      kept = kept.toSpliced(place, 0, clause);
    } else {
      added.push(clause);
    }
  }
  return [...kept, ...added].filter(({ slot, value }) => slot !== "topic" || value !== "instead");
}

/** Under a d20, "my dex is 3" and "I rolled a 12" give no new target, and nor does "3" an AC. */
function isNoTarget({ slot, value, span }: Clause, earlier: FrameReader): boolean {
  if (slot === "ac" && value < LOWEST_AC) return true;
  const isOfD20 = earlier.has("bonus") || earlier.has("roll", isD20Roll);
  return isOfD20 && OWN_NUMBER.test(span.source.code);
}

function refusalOfNumber(clause: Clause, later: FrameReader): DiceError {
  return later.refusal(
    `I cannot tell what ${quote(clause)} is.`,
    "Give the new number with its name, as in “3 attacks”, “AC 15” or “with +3”.",
    clause,
  );
}

/** A chain has several rolls to reroll, and "and 2s" may add to a reroll or ask about 2s. */
function refuseLooseReroll(clause: Clause, earlier: FrameReader, later: FrameReader): void {
  const isOfChain = clause.slot === "reroll" && clause.value.step === null && isChain(earlier);
  const mayAddFaces =
    clause.slot === "test" &&
    clause.value.style === "face" &&
    earlier.has("reroll") &&
    /^\s*and\b/i.test(clause.span.source.code) &&
    later.frame.length === 1;
  if (!isOfChain && !mayAddFaces) return;
  throw later.refusal(
    `I cannot tell what ${quote(clause)} applies to.`,
    "Give the reroll in full, as in “reroll 1s and 2s” or “reroll 1s to hit”.",
    clause,
  );
}

/** Under a check, "with a d4" is a die to add. */
function isAddedDice(clause: Clause<"roll">, earlier: FrameReader): boolean {
  const isCheck = earlier.has("dc") || earlier.has("roll", isD20Roll);
  const hasOtherDice = earlier.has("roll", (roll) => !isD20Roll(roll));
  const isLoneDie =
    /^(?:an? )?1?d(?:[468]|1[02])\b/i.test(textOf(clause.span)) && clause.value.role === null;
  const { code } = clause.span.source;
  return (
    isCheck &&
    isLoneDie &&
    !hasOtherDice &&
    !earlier.has("ac") &&
    OPENS_WITH.test(code) &&
    !/instead/i.test(code)
  );
}

function isNumberOfDice({ terms: [first, another] }: Roll): boolean {
  return !another && isDice(first!) && first.isUnsized === true;
}

/** "D8s" gives no number of dice, and nor does "d8" where several are counted. */
function isKindOfDice({ span, value }: Clause<"roll">, earlier: FrameReader): boolean {
  const [, plural] = /^(?:an? )?d\d+('?s|)$/i.exec(textOf(span)) ?? [];
  const isSeveral =
    Boolean(plural) || (plural === "" && earlier.has("count", ({ of }) => of === "faces"));
  return isSeveral && !value.isJoined;
}

/** Under `8d10`, "5 dice" are five of those, and "d8s" are eight. */
function withEarlierDice(clause: Clause<"roll">, earlier: FrameReader): Clause {
  const [old, another] = earlier.peek("roll");
  if (!old || another) return clause;
  if (isKindOfDice(clause, earlier)) {
    const { sides } = clause.value.terms[0] as Dice;
    const first = old.value.terms.find(isDice);
    const terms = old.value.terms.map((term) =>
      term === first ? { ...first, sides, isUnsized: false } : term,
    );
    return { ...clause, value: { ...old.value, terms } };
  }
  if (!isNumberOfDice(clause.value)) return clause;
  const resized = ({ terms: [dice] }: Roll): Roll => {
    const first = old.value.terms.find(isDice);
    const terms = old.value.terms.map((term) =>
      term === first ? { ...first, count: (dice as Dice).count } : term,
    );
    return { ...old.value, terms };
  };
  const { value, range } = clause;
  return {
    ...clause,
    value: resized(value),
    range: range && { ...range, valueAt: (number) => resized(range.valueAt(number)) },
  };
}

/** "With +9" is the new bonus. A bare "+2" is added, as it is in notation, and so are dice. */
function isAdded({ value, span, range }: Clause<"bonus">, later: FrameReader): boolean {
  const isBare = span.source.code.trim() === textOf(span) && value.role === null && !range;
  return value.isAdded === true || isBare || later.mentions("also") || value.terms.every(isDice);
}

/** A new bonus is to whatever the old one was to. */
function withRole(clause: Clause<"bonus">, earlier: FrameReader): Clause {
  const [old] = earlier.peek("bonus", ({ role }) => role === "hit" || role === "save");
  const role = clause.value.role ?? old?.value.role ?? null;
  const { range } = clause;
  return {
    ...clause,
    value: { ...clause.value, role },
    range: range && { ...range, valueAt: (number) => ({ ...range.valueAt(number), role }) },
  };
}

/** Takes out the numbers that the new bonus replaces: those of the d20, or those of the damage. */
function withoutBonus(frame: Frame, { value: { role } }: Clause<"bonus">): Frame {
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
