// A question about one roll, which may be repeated.
//
// roll.ts builds what is rolled, goals.ts finds its tests, trial.ts decides what they ask, and
// events.ts writes that as notation. Repeats are a call of the tries preset: this file adds up rolls,
// and tries.ts counts the successes of a test.
import type { Term } from "../../../../../grammar/words/frame.js";
import * as conditions from "../conditions.js";
import type { FrameReader } from "../reader.js";
import { refuseCount, takeFailure, takeNegation, takeRepeats, type Repeats } from "../repeats.js";
import { takeChanges, takeTerms } from "./roll.js";
import { COIN, highestTotal, isDice, roughMean } from "../terms.js";
import type { Trial } from "./events.js";
import { fitsOnDie, peekGoals } from "./goals.js";
import { COUNTS, takeTrial } from "./trial.js";
import { quoted, writeTries } from "./tries.js";
import { call, capitalised, specOf, type Written } from "../written.js";

export function writeDice(reader: FrameReader): Written {
  const terms = takeTerms(reader);
  if (!peekGoals(reader).length) reader.take("given", (name) => name === "hit" || name === "fail");
  const [goal] = peekGoals(reader);
  const pools = terms.every(isDice) ? terms.filter(isDice) : [];
  const hasFaces = goal !== undefined && fitsOnDie(goal.condition, pools);
  const repeats = takeRepeats(reader, COUNTS) ?? takeOutOf(reader, hasFaces);
  const failures = hasFaces ? conditions.opposite(goal.condition) : undefined;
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

/** In "pass 2 out of 3" the 3 are tries, unless there are dice to count. */
function takeOutOf(reader: FrameReader, hasFaces: boolean): Repeats | undefined {
  const clause =
    hasFaces || reader.has("pattern") || reader.mentions("total")
      ? undefined
      : reader.take("outOf");
  return clause && { clause, number: clause.value, wanted: null, isWithin: false };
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

/** "2d6 twice, take the higher" chooses a roll, and "4d6 keep the best 3, twice" chooses dice. */
function takeKeep(
  reader: FrameReader,
  terms: readonly Term[],
  repeats: Repeats,
): "best" | "worst" | undefined {
  const hasOneDie = terms.filter(isDice).reduce((sum, { count }) => sum + count, 0) === 1;
  const clause = reader.take("select", ({ keeps, count, end }, select) => {
    const choosesOne =
      count === 1 && end !== "middle" && (keeps || (repeats.number === 2 && hasOneDie));
    const isOfRolls =
      hasOneDie ||
      select.span.start >= repeats.clause.span.start ||
      select.span.source !== repeats.clause.span.source;
    return choosesOne && isOfRolls;
  });
  return clause && ((clause.value.end === "highest") === clause.value.keeps ? "best" : "worst");
}

/** Whether a test is of all the rolls added up, and not of each. */
function isOfSum(
  reader: FrameReader,
  terms: readonly Term[],
  { number, wanted }: Repeats,
): boolean {
  const [goal] = peekGoals(reader);
  if (!goal || wanted || reader.has("count", ({ of }) => of !== "damage") || reader.asks("count"))
    return false;
  if (goal.clause.slot === "hp" || goal.clause.slot === "count") return true;
  if (goal.clause.slot === "dc") return false;
  const all = [...terms, ...reader.peek("bonus").flatMap(({ value }) => value.terms)];
  const bounds = conditions.boundsOf(goal.condition);
  if (
    bounds.some((bound) => bound > highestTotal(all) + 1) ||
    (bounds.length > 0 && Math.min(...bounds) > highestTotal(all))
  )
    return true;
  if (!reader.mentions("total")) return false;
  const isOneDie = all.length === 1 && isDice(all[0]!) && all[0].count === 1;
  const mean = roughMean(all);
  return (
    isOneDie || bounds.some((bound) => Math.abs(bound - number * mean) < Math.abs(bound - mean))
  );
}

function writeSum(
  reader: FrameReader,
  terms: readonly Term[],
  { number }: Repeats,
  keep?: "best" | "worst",
): Written {
  const { text } = takeChanges(reader, terms);
  const [goal] = peekGoals(reader);
  const what = `the ${keep ?? "total"} of ${number} rolls of ${text}`;
  const values = { roll: quoted(text), times: number, keep };
  reader.assumptions.add("Each roll is a new one");
  if (!goal) return { form: call("tries", values), question: capitalised(what), isChance: false };
  reader.use(goal.clause);
  reader.take("outcome", ({ name }) => name === "kill");
  const passes =
    takeFailure(reader) === takeNegation(reader)
      ? goal.condition
      : conditions.opposite(goal.condition);
  const wanted = specOf(reader, passes, number * highestTotal(terms));
  const event = `${conditions.inWords(passes)} as ${what}`;
  return {
    form: call("tries", { ...values, wanted }),
    question: `The chance of ${event}`,
    title: capitalised(event),
    isChance: true,
  };
}
