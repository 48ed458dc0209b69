// A roll that is made several times, and added up or chosen from.
import type { Term } from "../../../../../grammar/words/frame.js";
import { boundsOf, inWords, opposite } from "../conditions.js";
import { takeFailure, takeNegation } from "../negation.js";
import type { FrameReader } from "../reader.js";
import type { Repeats } from "../repeats.js";
import { highestTotal, isDice, roughMean } from "../terms.js";
import { asCallValue, call, capitalised, specOf, type Written } from "../written.js";
import { peekGoals } from "./goals.js";
import { takeChanges } from "./roll.js";

/** "2d6 twice, take the higher" chooses a roll, and "4d6 keep the best 3, twice" chooses dice. */
export function takeKeep(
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
export function isOfSum(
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
  const bounds = boundsOf(goal.condition);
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

export function writeSum(
  reader: FrameReader,
  terms: readonly Term[],
  { number }: Repeats,
  keep?: "best" | "worst",
): Written {
  const { text } = takeChanges(reader, terms);
  const [goal] = peekGoals(reader);
  const what = `the ${keep ?? "total"} of ${number} rolls of ${text}`;
  const values = { roll: asCallValue(text), times: number, keep };
  reader.assumptions.add("Each roll is a new one");
  if (!goal) return { form: call("tries", values), question: capitalised(what), isChance: false };
  reader.use(goal.clause);
  reader.take("outcome", ({ name }) => name === "kill");
  const passes =
    takeFailure(reader) === takeNegation(reader) ? goal.condition : opposite(goal.condition);
  const wanted = specOf(reader, passes, number * highestTotal(terms));
  const event = `${inWords(passes)} as ${what}`;
  return {
    form: call("tries", { ...values, wanted }),
    question: `The chance of ${event}`,
    title: capitalised(event),
    isChance: true,
  };
}
