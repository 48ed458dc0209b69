// A question about one roll, which may be repeated.
//
// rolled-terms.ts finds the dice and roll.ts changes them. goals.ts finds their tests, trial.ts
// decides what those ask, and events.ts writes that as notation. Repeats are a call of the tries
// preset: sum.ts adds up rolls, and tries.ts counts the successes of a test.
import { textOf } from "../../../../../grammar/input/source.js";
import type { Term } from "../../../../../grammar/words/frame.js";
import { opposite } from "../conditions.js";
import { takeFailure, takeNegation } from "../negation.js";
import type { FrameReader } from "../reader.js";
import { refuseCount, takeOutOf, takeRepeats, type Repeats } from "../repeats.js";
import { COIN, isDice } from "../terms.js";
import type { Written } from "../written.js";
import type { Trial } from "./events.js";
import { fitsOnDie, peekGoals } from "./goals.js";
import { takeChanges } from "./roll.js";
import { takeTerms } from "./rolled-terms.js";
import { isOfSum, takeKeep, writeSum } from "./sum.js";
import { COUNTS, takeTrial } from "./trial.js";
import { writeTries } from "./tries.js";

export function writeDice(reader: FrameReader): Written {
  const terms = takeTerms(reader);
  if (!peekGoals(reader).length) reader.take("given", (name) => name === "hit" || name === "fail");
  const [goal] = peekGoals(reader);
  const pools = terms.every(isDice) ? terms.filter(isDice) : [];
  const hasFaces = goal !== undefined && fitsOnDie(goal.condition, pools);
  const mayCountDice =
    hasFaces || reader.has("pattern") || reader.mentions("total") || countsBothD20s(reader);
  const repeats = takeRepeats(reader, COUNTS) ?? (mayCountDice ? undefined : takeOutOf(reader));
  const failures = hasFaces ? opposite(goal.condition) : undefined;
  const once = (rolled: readonly Term[]): Trial =>
    takeTrial(reader, takeChanges(reader, rolled, failures), {
      isOpposite: takeFailure(reader) !== takeNegation(reader),
      isRepeated: false,
    });
  if (!repeats) return once(terms);

  // After a test, "each" could ask that every try pass, and is left to be refused.
  reader.takeAll(
    "topic",
    (topic, clause) => topic === "each" && reader.before(clause)?.slot !== "test",
  );
  if (repeats.number === 1 && !repeats.wanted) return once(terms);
  if (isOnePool(reader, terms, repeats)) return once([{ ...pools[0]!, count: repeats.number }]);
  const keep = takeKeep(reader, terms, repeats);
  if (keep || !(goal ?? reader.has("pattern")) || isOfSum(reader, terms, repeats)) {
    refuseCount(reader, repeats);
    return writeSum(reader, terms, repeats, keep);
  }
  return writeTries(reader, terms, repeats, hasFaces);
}

/** With advantage, "on both dice" is about the two d20s of one roll, and not about two rolls. */
function countsBothD20s(reader: FrameReader): boolean {
  return (
    reader.has("rule", ({ d20s }) => d20s !== undefined) &&
    reader.has("count", (_, { span }) => /\bdic?e\b/i.test(textOf(span)))
  );
}

/** One die that is rolled five times is five dice, which can be matched, kept and added up. */
function isOnePool(
  reader: FrameReader,
  [die, another]: readonly Term[],
  repeats: Repeats,
): boolean {
  if (!die || !isDice(die) || another || die.count > 1 || die.modifiers !== "" || repeats.wanted)
    return false;
  if (reader.has("bonus") || reader.has("rule") || reader.has("scale")) return false;
  const [goal] = peekGoals(reader);
  const isAllOrNothing = reader.asks("chance") && !reader.has("count");
  return (
    reader.has("pattern") ||
    reader.has("select") ||
    (goal ? isOfSum(reader, [die], repeats) : die.sides === COIN) ||
    (die.sides === COIN && goal?.style === "face" && !isAllOrNothing && !reader.has("not"))
  );
}
