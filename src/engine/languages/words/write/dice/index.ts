// A question about one roll, which may be repeated.
//
// roll.ts builds what is rolled, goals.ts finds its tests, trial.ts decides what they ask, and
// events.ts writes that as notation. This file adds the repeats, as a call of the tries preset.
import type { Condition, Term } from "../../../../../grammar/words/frame.js";
import * as conditions from "../conditions.js";
import { quote, type FrameReader } from "../reader.js";
import { refuseCount, takeFailure, takeNegation, takeRepeats, type Repeats } from "../repeats.js";
import { takeChanges, takeTerms } from "./roll.js";
import { COIN, highestTotal, isDice, roughMean } from "../terms.js";
import type { Trial } from "./events.js";
import { fitsOnDie, namesFaces, peekGoals } from "./goals.js";
import { COUNTS, takeTrial } from "./trial.js";
import { call, capitalised, specOf, textOfForm, type Written } from "../written.js";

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

function writeTries(
  reader: FrameReader,
  terms: readonly Term[],
  repeats: Repeats,
  hasFaces: boolean,
): Written {
  const [goal] = peekGoals(reader);
  const countsDice = hasFaces && namesFaces(goal!) && goal!.style !== "face";
  const count = reader.take("count", ({ of, condition }) => {
    if (!COUNTS.includes(of) || (repeats.wanted && condition && condition.kind !== "all"))
      return false;
    if (of === "faces" && reader.mentions("pair")) return false;
    return of === "faces" || of === "dice"
      ? !hasFaces && !(reader.has("pattern") && condition)
      : !countsDice;
  });
  const [inner] = reader.peek("count");
  const fails =
    takeFailure(reader) || count?.value.of === "failures" || count?.value.of === "misses";
  const [negation] = reader.peek("not");
  const isNegated = takeNegation(reader);
  const stated =
    repeats.wanted ?? count?.value.condition ?? (reader.take("always") && { kind: "all" as const });
  const asksCount = reader.asks("count") || reader.asks("mean") || count?.value.condition === null;
  if (
    isNegated &&
    stated?.kind === "all" &&
    negation!.value === "not" &&
    reader.isBefore(negation!, repeats.clause) &&
    reader.said("inARow")
  ) {
    throw reader.refusal(
      `I cannot tell whether ${quote(negation!)} is about each roll or the whole run.`,
      "Say “never in 3 tries”, or “at most twice in 3 tries”.",
      negation,
    );
  }
  const isEach = stated === undefined && asksCount;
  const trial = takeTrial(reader, takeChanges(reader, terms), {
    isOpposite: fails !== (isNegated && isEach),
    isRepeated: true,
  });
  if (
    !trial.isChance ||
    (inner &&
      !stated &&
      repeats.isWithin &&
      !isOneOrNone(inner.value.condition) &&
      !reader.mentions("pair"))
  ) {
    throw reader.refusal(
      "I cannot tell whether to count the dice or the rolls.",
      "Roll all the dice at once, or ask “at least once in 3 tries”.",
      inner ?? repeats.clause,
    );
  }
  const wanted =
    stated ??
    (asksCount ? undefined : impliedCount(reader, repeats, isNegated, inner?.value.condition));
  const values = { roll: quoted(trial.text), times: repeats.number };
  reader.assumptions.add("Each try is a new roll");
  if (!wanted) {
    return {
      form: call("tries", values),
      question: `How many of ${repeats.number} tries give ${trial.event}`,
      isChance: false,
    };
  }
  const asked = conditions.asCount(wanted, repeats.number);
  const passes = isNegated ? conditions.opposite(asked) : asked;
  const event = `${conditions.countInWords(passes)} of ${repeats.number} tries`;
  const formFor = (some: Condition): Written["form"] =>
    call("tries", { ...values, wanted: specOf(reader, some, repeats.number) });
  if (!stated && !isNegated && !repeats.isWithin) {
    const isAll = wanted.kind === "all";
    const otherReading = textOfForm(
      formFor(isAll ? conditions.AT_LEAST_ONE : conditions.between(repeats.number, repeats.number)),
    );
    reader.offer(`For ${isAll ? "at least once" : "every time"}, ask`, otherReading);
  }
  return {
    form: formFor(passes),
    question: `The chance that ${event} give ${trial.event}`,
    title: capitalised(event),
    isChance: true,
  };
}

function isOneOrNone(condition: Condition | null): boolean {
  if (!condition) return false;
  const count = conditions.asCount(condition, 2);
  return (
    conditions.isSame(count, conditions.AT_LEAST_ONE) ||
    conditions.isSame(count, conditions.NONE) ||
    condition.kind === "all"
  );
}

/** How many tries must succeed where the words do not say. Undefined asks for their number. */
function impliedCount(
  reader: FrameReader,
  { clause, isWithin }: Repeats,
  isNegated: boolean,
  inner: Condition | null | undefined,
): Condition | undefined {
  if (inner && conditions.isSame(conditions.asCount(inner, 2), conditions.NONE))
    return { kind: "all" };
  const asksForOne = reader.said("test", ({ style }) => style === "article" || style === "natural");
  if (!reader.asks("chance") && !isNegated && !(isWithin && (asksForOne || inner)))
    return undefined;
  // "A 6 four times" asks for four, and "roll four times, a 6" for one.
  const test = reader.frame.find(({ slot }) =>
    ["test", "dc", "target", "pattern", "outcome"].includes(slot),
  );
  const asksForAll = clause.slot === "times" && !isNegated && test && reader.isBefore(test, clause);
  return asksForAll ? { kind: "all" } : conditions.AT_LEAST_ONE;
}

/** Without quotes, a call would take what follows a space for its next value. */
function quoted(text: string): string {
  return /[ ,]/.test(text) ? `"${text}"` : text;
}
