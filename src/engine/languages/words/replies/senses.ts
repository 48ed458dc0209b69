// What a clause of a reply means under the question that it answers.
import type { DiceError } from "../../../../common/errors.js";
import { textOf } from "../../../../grammar/input/source.js";
import type { Clause, Dice, Roll } from "../../../../grammar/words/frame.js";
import { ANY_SKILL } from "../../../../grammar/words/vocabulary/names.js";
import { quote } from "../quote.js";
import { bareNumber } from "../write/conditions.js";
import type { FrameReader } from "../write/reader.js";
import { isD20Roll, isDice } from "../write/terms.js";
import { mapValue } from "./map-value.js";
import { hasSeveralStages } from "./replacements.js";
import { isNumberOfDice, OPENS_WITH } from "./stands-alone.js";
import { asTarget, ofTotal, underCount } from "./targets.js";
import { asWantedCards, asWantedTries } from "./wanted.js";

/** The player's own number, which is a bonus or a roll. */
const OWN_NUMBER = new RegExp(
  String.raw`\b(?:i(?:'?ve| have| had| got| rolled)|my|${ANY_SKILL})\b`,
  "i",
);
const LOWEST_AC = 5;

/**
 * `isCount` says that the question counts dice.
 * @throws DiceError if the clause could mean two things there.
 */
export function inItsSense(
  clause: Clause,
  earlier: FrameReader,
  later: FrameReader,
  isCount: boolean,
): Clause {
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
  const isOfChain =
    clause.slot === "reroll" && clause.value.step === null && hasSeveralStages(earlier);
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
  const first = old.value.terms.find(isDice);
  const changed = (change: Partial<Dice>): Roll => ({
    ...old.value,
    terms: old.value.terms.map((term) => (term === first ? { ...first, ...change } : term)),
  });
  if (isKindOfDice(clause, earlier)) {
    const { sides } = clause.value.terms[0] as Dice;
    return { ...clause, value: changed({ sides, isUnsized: false }) };
  }
  if (!isNumberOfDice(clause.value)) return clause;
  return mapValue(clause, ({ terms: [dice] }) => changed({ count: (dice as Dice).count }));
}
