// A test that is made several times: how many tries pass, or the chance that so many do.
import type { Condition, Count, Term } from "../../../../../grammar/words/frame.js";
import { quote } from "../../quote.js";
import { ALL, asCount, AT_LEAST_ONE, countInWords, isSame, NONE, opposite } from "../conditions.js";
import { takeFailure, takeNegation } from "../negation.js";
import type { FrameReader } from "../reader.js";
import type { Repeats } from "../repeats.js";
import {
  asCallValue,
  call,
  capitalised,
  specOf,
  textOfForm,
  type Form,
  type Written,
} from "../written.js";
import { namesFaces, peekGoals } from "./goals.js";
import { takeChanges } from "./roll.js";
import { COUNTS, takeTrial } from "./trial.js";

/** `hasFaces` says that the test could be of each die, as well as of the total. */
export function writeTries(
  reader: FrameReader,
  terms: readonly Term[],
  repeats: Repeats,
  hasFaces: boolean,
): Written {
  const count = reader.take("count", (each) => countsTries(reader, each, repeats, hasFaces))?.value;
  const [ofDice] = reader.peek("count");
  const stated = repeats.wanted ?? count?.condition ?? (reader.take("always") && ALL);
  const asksCount = !stated && (reader.asks("count") || reader.asks("mean") || count !== undefined);
  refuseNegatedRun(reader, repeats);
  const fails = takeFailure(reader) || count?.of === "failures" || count?.of === "misses";
  const isNegated = takeNegation(reader);

  const isOpposite = fails !== (isNegated && asksCount);
  const trial = takeTrial(reader, takeChanges(reader, terms), { isOpposite, isRepeated: true });
  // "Two 6s in 10 rolls of 2d6" may be two in one roll, or two in all.
  const mayPool = ofDice && !stated && repeats.isWithin && !reader.mentions("pair");
  const mayBeTotal = ofDice?.value.of === "faces" && reader.mentions("total");
  if (!trial.isChance || mayBeTotal || (mayPool && !isAnyAllOrNone(ofDice.value.condition))) {
    throw reader.refusal(
      "I cannot tell whether to count the dice or the rolls.",
      "Roll all the dice at once, or ask “at least once in 3 tries”.",
      ofDice ?? repeats.clause,
    );
  }

  const { number } = repeats;
  const values = { roll: asCallValue(trial.text), times: number };
  const wanted = asksCount
    ? undefined
    : (stated ?? impliedCount(reader, repeats, isNegated, ofDice?.value.condition));
  reader.assumptions.add("Each try is a new roll");
  if (!wanted) {
    const question = `How many of ${number} tries give ${trial.event}`;
    return { form: call("tries", values), question, isChance: false };
  }
  const formFor = (some: Condition): Form =>
    call("tries", { ...values, wanted: specOf(reader, some, number) });
  if (!stated && !isNegated && !repeats.isWithin) {
    const [words, other] = wanted === ALL ? ["at least once", AT_LEAST_ONE] : ["every time", ALL];
    reader.offer(`For ${words}, ask`, textOfForm(formFor(asCount(other, number))));
  }
  const passes = isNegated ? opposite(asCount(wanted, number)) : asCount(wanted, number);
  const event = `${countInWords(passes)} of ${number} tries`;
  const question = `The chance that ${event} give ${trial.event}`;
  return { form: formFor(passes), question, title: capitalised(event), isChance: true };
}

/** Whether a count is of the tries, as in "three 7s in 10 rolls", and not of the dice of each. */
function countsTries(
  reader: FrameReader,
  { of, condition }: Count,
  { wanted }: Repeats,
  hasFaces: boolean,
): boolean {
  const isStatedElsewhere = wanted && condition && condition.kind !== "all";
  if (!COUNTS.includes(of) || isStatedElsewhere) return false;
  if (of === "faces" && reader.mentions("pair")) return false;
  if (of === "faces" || of === "dice") return !hasFaces && !(reader.has("pattern") && condition);
  const [goal] = peekGoals(reader);
  return !(hasFaces && namesFaces(goal!) && goal!.style !== "face");
}

/** "Not a 1 three times in a row" may be no 1 at all, or anything but three. */
function refuseNegatedRun(reader: FrameReader, { clause }: Repeats): void {
  const [negation] = reader.peek(
    "not",
    (word, not) => word === "not" && reader.isBefore(not, clause),
  );
  if (!negation || !reader.said("inARow")) return;
  throw reader.refusal(
    `I cannot tell whether ${quote(negation)} is about each roll or the whole run.`,
    "Say “never in 3 tries”, or “at most twice in 3 tries”.",
    negation,
  );
}

function isAnyAllOrNone(condition: Condition | null): boolean {
  if (!condition || condition.kind === "all") return condition !== null;
  return [AT_LEAST_ONE, NONE].some((each) => isSame(asCount(condition, 0), each));
}

/** How many tries must pass where the words do not say. Undefined asks for their number. */
function impliedCount(
  reader: FrameReader,
  { clause, isWithin }: Repeats,
  isNegated: boolean,
  ofDice: Condition | null | undefined,
): Condition | undefined {
  // "No 6s in 3 rolls" is true of every roll.
  if (ofDice && isSame(asCount(ofDice, 1), NONE)) return ALL;
  const asksForOne =
    ofDice ??
    (reader.said("pattern") ||
      reader.said("test", ({ style }) => style === "article" || style === "natural"));
  if (!reader.asks("chance") && !isNegated && !(isWithin && asksForOne)) return undefined;
  // "A 6 four times" asks for four, and "roll four times, a 6" for one.
  const test = reader.frame.find(({ slot }) =>
    ["test", "dc", "target", "pattern", "outcome"].includes(slot),
  );
  const asksForAll = clause.slot === "times" && !isNegated && test && reader.isBefore(test, clause);
  return asksForAll ? ALL : AT_LEAST_ONE;
}
