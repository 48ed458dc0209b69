// What is asked of one roll: a total, a count of its dice, or a pattern among them.
import type { Clause, Condition, Dice, Test } from "../../../../grammar/words/frame.js";
import { textOf } from "../../../../grammar/input/source.js";
import * as conditions from "./conditions.js";
import { quote, type FrameReader } from "./reader.js";
import type { Rolled } from "./roll.js";
import { COIN, facesOf, isD20, isDice, keptBy, termsText } from "./terms.js";
import { capitalised, notation, type Written } from "./written.js";

/** Games with pools have these words for what each die must reach. */
const POOL_TARGET = /^(?:tn|target|diff|threshold)/i;

/** One roll and what is asked of it. It is always notation, and so can be repeated. */
export interface Trial extends Written {
  readonly text: string;
  /** What is rolled, or what must happen: "15 or more on d20+7". */
  readonly event: string;
}

/** A test, whichever slot it came in. `success` says which dice or totals succeed. */
export interface Goal {
  readonly clause: Clause;
  readonly condition: Condition;
  readonly style: Test["style"] | "target" | "tn" | "success";
}

export function peekGoals(reader: FrameReader): Goal[] {
  const toHit = reader.has("outcome", ({ name }) => name === "hit" || name === "miss");
  const goals: Goal[] = [
    ...reader.peek("test").map((clause): Goal => {
      const { condition, style } = clause.value;
      const isTarget = style === "need" || (toHit && ["plain", "article"].includes(style));
      return { clause, style, condition: isTarget ? conditions.orMore(condition) : condition };
    }),
    ...[...reader.peek("dc"), ...reader.peek("target"), ...reader.peek("hp")].map(
      (clause): Goal => ({
        clause,
        style: POOL_TARGET.test(textOf(clause.span)) ? "tn" : "target",
        condition: conditions.between(clause.value, Infinity),
      }),
    ),
    ...reader
      .peek("stage", ({ step }) => step !== "wound" && step !== "ward")
      .flatMap((clause): Goal[] => {
        const { condition } = clause.value;
        if (!condition) return [];
        const isOnes = conditions.bareNumber(condition) === 1;
        return [
          {
            clause,
            style: "success",
            condition: isOnes ? condition : conditions.orMore(condition),
          },
        ];
      }),
    ...reader
      .peek("count", ({ of }) => of === "damage")
      .flatMap((clause): Goal[] => {
        const { condition } = clause.value;
        return condition
          ? [{ clause, style: "target", condition: conditions.orMore(condition) }]
          : [];
      }),
  ];
  return goals.toSorted((a, b) => (reader.isBefore(a.clause, b.clause) ? -1 : 1));
}

/** Whether some faces of the dice pass and some do not, and there are several dice to count. */
export function fitsOnDie(condition: Condition, pools: readonly Dice[]): boolean {
  const faces = pools.map(facesOf);
  if (pools.reduce((sum, dice) => sum + keptBy(dice), 0) < 2 || faces.includes(undefined))
    return false;
  const [low, high] = [
    Math.min(...faces.map((each) => each![0])),
    Math.max(...faces.map((each) => each![1])),
  ];
  const bounds = conditions.boundsOf(condition);
  const passesAll =
    bounds.length === 1 && conditions.holds(condition, low) && conditions.holds(condition, high);
  return bounds.every((bound) => low <= bound && bound <= high) && !passesAll;
}

/** `isRepeated` says that the trial must pass or fail, as its successes are to be counted. */
export function takeTrial(
  reader: FrameReader,
  roll: Rolled,
  isOpposite: boolean,
  isRepeated: boolean,
): Trial {
  if (reader.has("pattern")) return patternTrial(reader, roll, isOpposite);
  // "The sum of all three dice" counts nothing.
  if (reader.mentions("total")) reader.take("count", ({ condition }) => condition?.kind === "all");
  const [goal, second] = peekGoals(reader);
  const count = reader.take("count", ({ of }) =>
    ["faces", "dice", "successes", "hits", "failures", "misses"].includes(of),
  );
  if (count) return countTrial(reader, roll, count, isOpposite);
  if (!goal) {
    const isOfD20 = roll.terms.some(isD20);
    const isCheck =
      isOfD20 &&
      (reader.has("outcome") ||
        (reader.asks("chance") && reader.frame.every(({ slot }) => slot !== "roll")));
    if (isOpposite || isCheck || reader.asksAbout("hit", "pass")) {
      throw reader.missing(
        "What must the roll reach?",
        ...(isOfD20 ? ["AC 15", "DC 15"] : ["at least 10"]),
      );
    }
    const question = `The total of ${spoken(roll)}`;
    return {
      text: roll.text,
      form: notation(roll.text),
      question,
      event: spoken(roll),
      isChance: false,
    };
  }
  reader.use(goal.clause);
  if (goal.style === "target") reader.take("outcome", ({ name }) => name === "kill");
  if (goal.style === "natural" && roll.pools.length === 0)
    return naturalTrial(reader, roll, goal, isOpposite);

  // `6d10 7+, need 3` names the faces first, and then how many.
  const namesFaces = ["sign", "plus", "success", "face", "tn"].includes(goal.style);
  if (second && namesFaces && fitsOnDie(goal.condition, roll.pools)) {
    reader.use(second.clause);
    return counting(roll, goal.condition, second.condition, isOpposite);
  }
  const wanted = wantedDice(reader, roll, goal, isRepeated);
  if (wanted === undefined) return totalTrial(reader, roll, goal, isOpposite);
  if (goal.style !== "face" && !reader.asks("count") && goal.style !== "success") {
    const total = testing(roll, goal.condition, isOpposite);
    reader.notes.push({
      text: `This looks at each die. For the total, ask ${total.text}.`,
      otherReading: total.text,
    });
  }
  if (wanted === null) {
    const faces = isOpposite ? conditions.opposite(goal.condition) : goal.condition;
    return counting(roll, faces, null, false);
  }
  return counting(roll, goal.condition, wanted, isOpposite);
}

/** How many dice must pass a lone test: null to count them, or undefined if it is of the total. */
function wantedDice(
  reader: FrameReader,
  roll: Rolled,
  { condition, style }: Goal,
  isRepeated: boolean,
): Condition | null | undefined {
  if (reader.mentions("total") || reader.has("rule") || !fitsOnDie(condition, roll.pools)) return;
  if (reader.frame.some(({ slot, value }) => slot === "roll" && value.isTotal)) return;

  const isChance =
    reader.asks("chance") || isRepeated || reader.frame.some(({ slot }) => slot === "not");
  const isListOfFaces =
    condition.kind === "runs" && condition.runs.every(([low, high]) => low === high);
  if (reader.asks("count") && !isRepeated) return null;
  if (style === "face" || (style === "tn" && roll.pools[0]!.count > 2))
    return isChance ? conditions.AT_LEAST_ONE : null;
  if (style === "sign" || style === "plus" || style === "success") {
    if (!isChance) return null;
    const size = roll.pools.reduce((sum, dice) => sum + keptBy(dice), 0);
    const totalVaries = conditions.boundsOf(condition).some((bound) => bound > size);
    return totalVaries && style !== "success" ? undefined : conditions.AT_LEAST_ONE;
  }
  const isExact = isListOfFaces && condition.runs.length === 1 && !condition.isBare;
  const isKept = roll.pools.some((dice) => keptBy(dice) < dice.count);
  const isHeads = roll.pools[0]!.sides === COIN || roll.pools[0]!.sides === "F";
  return isListOfFaces && !isExact && !isKept && !isHeads ? conditions.AT_LEAST_ONE : undefined;
}

function totalTrial(reader: FrameReader, roll: Rolled, goal: Goal, isOpposite: boolean): Trial {
  if (
    goal.style === "face" &&
    roll.pools.length === 0 &&
    roll.terms.some((term) => isDice(term) && term.count > 1) &&
    !reader.frame.some(({ slot }) => slot === "tries" || slot === "times")
  ) {
    throw cannotCount(reader, roll, goal.clause);
  }
  if (goal.clause.slot === "dc" && roll.text.includes("d20")) {
    reader.assumptions.add("Meeting the DC succeeds, and a natural 1 or 20 is not special");
  }
  if (
    !reader.mentions("total") &&
    goal.condition.kind === "runs" &&
    fitsOnDie(goal.condition, roll.pools) &&
    roll.pools[0]!.sides !== "F"
  ) {
    const other = counting(roll, goal.condition, conditions.AT_LEAST_ONE, isOpposite).text;
    reader.notes.push({
      text: `This tests the total. For any one die, ask ${other}.`,
      otherReading: other,
    });
  }
  return testing(roll, goal.condition, isOpposite);
}

function naturalTrial(reader: FrameReader, roll: Rolled, goal: Goal, isOpposite: boolean): Trial {
  const die = roll.terms.find(isDice)!;
  reader.assumptions.add("A natural roll is the die alone, whatever is added to it");
  return testing(
    { text: termsText([die]), terms: [die], pools: [die] },
    goal.condition,
    isOpposite,
  );
}

function testing(roll: Rolled, wanted: Condition, isOpposite: boolean): Trial {
  const passes = isOpposite ? conditions.opposite(wanted) : wanted;
  const comparison = conditions.asComparison(passes);
  const [dice, another] = roll.pools;
  // Without braces, notation would count these dice.
  const wouldCount =
    dice &&
    !another &&
    (dice.modifiers.includes("!") ||
      (keptBy(dice) > 1 &&
        conditions
          .boundsOf(passes)
          .some((bound) => bound <= (facesOf(dice)?.[1] ?? Infinity) + 1)));
  const total = wouldCount || roll.text.startsWith("{") ? `{${roll.text}}` : roll.text;
  const text = comparison
    ? `${total} ${comparison}`
    : `{${roll.text}}c[${conditions.inNotation(passes)}] = 1`;
  const words = roll.text === `d${COIN}` ? sideOfCoin(passes) : conditions.inWords(passes);
  return {
    ...chanceOf(text, `${words} on ${spoken(roll)}`),
    ...(!comparison && { tested: { roll: roll.text, passes } }),
  };
}

function countTrial(
  reader: FrameReader,
  roll: Rolled,
  count: Clause<"count">,
  isOpposite: boolean,
): Trial {
  const goals = peekGoals(reader);
  const { of } = count.value;
  const goal = goals.find(({ clause }) => clause.span.start === count.span.start) ?? goals[0];
  if (!goal) {
    throw of === "dice"
      ? reader.refusal(
          `I cannot tell what ${quote(count)} must show.`,
          "Say it like this: “at least two 6s on 4d6”.",
          count,
        )
      : reader.missing("Which faces are a success?", "success on 5+", "success on 8+");
  }
  reader.use(goal.clause);
  const size = roll.pools.reduce((sum, dice) => sum + keptBy(dice), 0);
  const isOfOneDie =
    size === 0 && roll.terms.filter(isDice).length === 1 && keptBy(roll.terms.find(isDice)!) === 1;
  const other = count.value.condition ? undefined : goals.find((each) => each !== goal);
  const condition = count.value.condition ?? other?.condition ?? null;
  if (other) reader.use(other.clause);
  if (
    isOfOneDie &&
    condition &&
    conditions.isSame(conditions.asCount(condition, 1), conditions.AT_LEAST_ONE)
  ) {
    return testing(roll, goal.condition, isOpposite !== (of === "failures" || of === "misses"));
  }
  const highest = Math.max(...roll.pools.map((dice) => facesOf(dice)?.[1] ?? Infinity));
  const isTooHigh =
    conditions.boundsOf(goal.condition).some((bound) => bound > highest) &&
    !roll.text.includes("!!");
  if (size === 0 || isTooHigh) throw cannotCount(reader, roll, count);
  reader.take("outOf", (number) => number === size);
  const faces =
    of === "failures" || of === "misses" ? conditions.opposite(goal.condition) : goal.condition;
  if (condition === null && isOpposite)
    return counting(roll, conditions.opposite(faces), null, false);
  return counting(roll, faces, condition, isOpposite);
}

function cannotCount(reader: FrameReader, roll: Rolled, clause: Clause): Error {
  return reader.refusal(
    `I cannot count ${quote(clause)} among the dice of ${roll.text}.`,
    "To count dice, give plain dice and a face that they have. To count rolls, say how many: “in 5 tries”.",
    clause,
  );
}

function counting(
  roll: Rolled,
  faces: Condition,
  wanted: Condition | null,
  isOpposite: boolean,
): Trial {
  const count = roll.pools
    .map((dice) => `${termsText([dice])}c[${conditions.inNotation(faces)}]`)
    .join("+");
  const shown = roll.pools[0]!.sides === COIN ? sideOfCoin(faces) : conditions.inWords(faces);
  const what = `of ${spoken(roll)} showing ${shown}`;
  if (!wanted) {
    const event = `the number ${what}`;
    return {
      text: count,
      form: notation(count),
      question: capitalised(event),
      title: `Dice showing ${shown}`,
      countsDice: true,
      event,
      isChance: false,
    };
  }
  const size = roll.pools.reduce((sum, dice) => sum + keptBy(dice), 0);
  const asked = conditions.asCount(wanted, size);
  const passes = isOpposite ? conditions.opposite(asked) : asked;
  const comparison = conditions.asComparison(passes);
  const text = comparison
    ? `${count} ${comparison}`
    : `{${count}}c[${conditions.inNotation(passes)}] = 1`;
  return {
    ...chanceOf(text, `${conditions.countInWords(passes)} ${what}`),
    countsDice: true,
    ...(!comparison && { tested: { roll: count, passes } }),
  };
}

function patternTrial(reader: FrameReader, roll: Rolled, isOpposite: boolean): Trial {
  const clause = reader.take("pattern")!;
  const [dice, another] = roll.pools;
  if (!dice || another || keptBy(dice) < 2) throw cannotCount(reader, roll, clause);
  const pattern = clause.value;
  const all = keptBy(dice);
  reader.take("outOf", (number) => number === all);
  const isOpen = pattern.kind === "different" || pattern.size === null;
  const { condition } =
    reader.take("count", ({ of, condition: wanted }) => {
      if (of !== "dice" || wanted === null) return false;
      const isLeast = conditions.asComparison(conditions.orMore(wanted))?.startsWith(">=") ?? false;
      return wanted.kind === "all" ? isOpen : isLeast && pattern.kind === "alike" && isOpen;
    })?.value ?? {};
  const least =
    condition && condition.kind !== "all" ? Math.max(2, conditions.boundsOf(condition)[0]!) : all;
  const size = pattern.kind === "different" ? 2 : (pattern.size ?? least);
  const hasSet = (pattern.kind === "alike") !== isOpposite;
  const event = `${hasSet ? "at least" : "no"} ${size} of ${spoken(roll)} showing the same face`;
  return { ...chanceOf(`${roll.text}o${size} ${hasSet ? ">= 1" : "= 0"}`, event), tested: null };
}

function chanceOf(text: string, event: string): Trial {
  const question = `The chance of ${event}`;
  return { text, form: notation(text), question, title: capitalised(event), event, isChance: true };
}

function sideOfCoin(faces: Condition): string {
  return conditions.holds(faces, 1) ? "heads" : "tails";
}

function spoken({ text }: Rolled): string {
  return text.replace(/^(\d*)d\{0,1\}$/, (_, count: string) =>
    count ? `${count} coins` : "a coin",
  );
}
