// Decides what is asked of one roll: its total, a count of its dice, or a pattern among them.
import type { DiceError } from "../../../../../common/errors.js";
import { textOf } from "../../../../../grammar/input/source.js";
import type { Clause, Condition, Counted, Dice } from "../../../../../grammar/words/frame.js";
import { quote } from "../../quote.js";
import {
  asCount,
  AT_LEAST_ONE,
  boundsOf,
  isSame,
  leastOf,
  opposite,
  orMore,
} from "../conditions.js";
import type { FrameReader } from "../reader.js";
import { facesOf, isD20, isDice, keptBy, sizeOf, termsText } from "../terms.js";
import { countPasses, diceAlike, diceShowing, total, totalPasses, type Trial } from "./events.js";
import { fitsOnDie, namesFaces, peekGoals, type Goal } from "./goals.js";
import type { Rolled } from "./roll.js";

/** What is counted among dice, or among the tries of a repeated roll. */
export const COUNTS: readonly Counted[] = [
  "faces",
  "dice",
  "successes",
  "hits",
  "failures",
  "misses",
];

/** "Does my +8 hit?" asks for a chance, though it has no word for one. */
const YES_OR_NO = /^\W*(?:do|does|will|would|can)\b(?! (?:you|u)\b)/i;

/** How people say what a die must show. Of a total they rather say "or more". */
const FACE_OR_HIGHER = /(?:higher|better|above|ups?)$/i;

export interface TrialOptions {
  /** The words ask for the chance that it does not happen. */
  readonly isOpposite: boolean;
  /** It must pass or fail, as its successes are to be counted. */
  readonly isRepeated: boolean;
}

export function takeTrial(reader: FrameReader, roll: Rolled, options: TrialOptions): Trial {
  if (reader.has("pattern")) return takePattern(reader, roll, options);
  // "The sum of all three dice" counts nothing.
  if (reader.mentions("total")) reader.take("count", ({ condition }) => condition?.kind === "all");
  const count = reader.take("count", ({ of }) => COUNTS.includes(of));
  if (count) return takeCount(reader, roll, count, options);

  const [goal, second] = peekGoals(reader);
  if (!goal) return untested(reader, roll, options);
  reader.use(goal.clause);
  if (goal.style === "target" && goal.clause.slot !== "dc")
    reader.take("outcome", ({ name }) => name === "kill");
  if (goal.style === "natural" && roll.pools.length === 0) {
    const die = roll.terms.find(isDice)!;
    reader.assumptions.add("A natural roll is the die alone, whatever is added to it");
    return totalPasses(
      { text: termsText([die]), terms: [die], pools: [die] },
      asked(goal.condition, options),
    );
  }
  // `6d10 7+, need 3` names the faces first, and then how many.
  if (
    second &&
    second.style !== "face" &&
    (namesFaces(goal) || saysHowMany(second, goal, roll)) &&
    fitsOnDie(goal.condition, roll.pools)
  ) {
    reader.use(second.clause);
    return countOrTest(roll, goal.condition, second.condition, options);
  }
  return loneTest(reader, roll, goal, options);
}

/** In "5d10, 8 or higher, at least 2" the 2 is too low to be a second test of the faces. */
function saysHowMany(second: Goal, first: Goal, { pools }: Rolled): boolean {
  const [wanted, face] = [leastOf(second.condition), leastOf(first.condition)];
  return wanted !== undefined && face !== undefined && wanted < face && wanted <= sizeOf(pools);
}

function asked(condition: Condition, { isOpposite }: TrialOptions): Condition {
  return isOpposite ? opposite(condition) : condition;
}

/** `wanted` is how many dice must show the faces, or null to count them. */
function countOrTest(
  roll: Rolled,
  faces: Condition,
  wanted: Condition | null,
  options: TrialOptions,
): Trial {
  if (!wanted) return diceShowing(roll, asked(faces, options));
  return countPasses(roll, faces, asked(asCount(wanted, sizeOf(roll.pools)), options));
}

function untested(reader: FrameReader, roll: Rolled, { isOpposite }: TrialOptions): Trial {
  const isOfD20 = roll.terms.some(isD20);
  const asksChance = reader.asks("chance") || YES_OR_NO.test(reader.frame[0]!.span.source.code);
  const isCheck = isOfD20 && (reader.has("outcome") || (asksChance && !reader.said("roll")));
  if (!isOpposite && !isCheck && !reader.asksAbout("hit", "pass")) return total(roll);
  const examples = isOfD20 ? ["AC 15", "DC 15"] : ["at least 10"];
  throw reader.missing("What must the roll reach?", ...examples);
}

/** A test with no count may be of the total or of each die. A note offers the other reading. */
function loneTest(reader: FrameReader, roll: Rolled, goal: Goal, options: TrialOptions): Trial {
  const { condition, style, clause } = goal;
  const ofTotal = totalPasses(roll, asked(condition, options));
  const hasSeveralDice = roll.terms.some((term) => isDice(term) && term.count > 1);
  if (style === "face" && roll.pools.length === 0 && hasSeveralDice && !options.isRepeated) {
    throw cannotCount(reader, roll, clause);
  }
  if (clause.slot === "dc" && roll.terms.some(isD20)) {
    reader.assumptions.add("Meeting the DC succeeds, and a natural 1 or 20 is not special");
  }
  const isSaidTotal = reader.mentions("total") || reader.said("roll", ({ isTotal }) => !!isTotal);
  if (!isSaidTotal && style === "tn") refuseUnsizedPool(reader, roll, goal);
  if (isSaidTotal || !fitsOnDie(condition, roll.pools)) return ofTotal;

  const wanted = wantedDice(reader, roll, goal, options);
  const ofDice = countOrTest(
    roll,
    condition,
    wanted === undefined ? AT_LEAST_ONE : wanted,
    options,
  );
  if (wanted === undefined) {
    const isPlausible = condition.kind === "intervals" && roll.pools[0]!.sides !== "F";
    if (isPlausible) reader.offer("This tests the total. For any one die, ask", ofDice.text);
    return ofTotal;
  }
  if (style !== "face" && style !== "success" && !reader.asks("count")) {
    reader.offer("This looks at each die. For the total, ask", ofTotal.text);
  }
  return ofDice;
}

/** "6 dice at difficulty 7" is a pool of d10s in many games, and a total of d6s in few. */
function refuseUnsizedPool(
  reader: FrameReader,
  { pools }: Rolled,
  { clause, condition }: Goal,
): void {
  const [dice] = pools;
  const least = leastOf(condition)!;
  if (!dice?.isUnsized || dice.count < 3 || least <= 6 || least > 10) return;
  throw reader.refusal(
    `I cannot tell which dice must reach ${quote(clause)}.`,
    `Write ${dice.count}d10 for a pool of those, or say “total”.`,
    clause,
  );
}

/** How many dice must pass a test that fits on one: null counts them, and undefined is the total. */
function wantedDice(
  reader: FrameReader,
  { pools }: Rolled,
  goal: Goal,
  { isRepeated }: TrialOptions,
): Condition | null | undefined {
  const { condition, style } = goal;
  if (reader.asks("count") && !isRepeated) return null;
  const isChance = reader.asks("chance") || isRepeated || reader.said("not");
  const size = sizeOf(pools);
  switch (style) {
    case "sign":
    case "plus":
      // Notation counts here, but a chance is of the total if that can go either way.
      if (isChance && boundsOf(condition).some((bound) => bound > size)) return undefined;
      return isChance ? AT_LEAST_ONE : null;
    case "face":
    case "success":
      return isChance ? AT_LEAST_ONE : null;
    case "tn":
      return size > 2 ? (isChance ? AT_LEAST_ONE : null) : undefined;
    default: {
      if (condition.kind !== "intervals") return undefined;
      if (isOnlyOfFaces(reader, pools, goal)) return isChance ? AT_LEAST_ONE : null;
      const isBare =
        condition.isBare ||
        (condition.intervals.length > 1 &&
          condition.intervals.every(([low, high]) => low === high));
      const arePlain = pools.every((dice) => keptBy(dice) === dice.count && /^\d/.test(dice.sides));
      return isBare && arePlain ? AT_LEAST_ONE : undefined;
    }
  }
}

/**
 * The total of 6d6 is always "4 or higher", so that is about each die. A sweep or a reply that only
 * adds dice does not change the question in this way.
 */
function isOnlyOfFaces(
  reader: FrameReader,
  pools: readonly Dice[],
  { clause, condition }: Goal,
): boolean {
  const isTypedForIt = reader.said(
    "roll",
    (_, { span, isSwept }) => span.source === clause.span.source && !isSwept,
  );
  const least = leastOf(condition) ?? Infinity;
  const startsAtOne = pools.every((dice) => /^\d/.test(dice.sides));
  return (
    isTypedForIt &&
    FACE_OR_HIGHER.test(textOf(clause.span)) &&
    startsAtOne &&
    least <= sizeOf(pools)
  );
}

function takeCount(
  reader: FrameReader,
  roll: Rolled,
  count: Clause<"count">,
  options: TrialOptions,
): Trial {
  const { of, condition } = count.value;
  const goals = peekGoals(reader);
  const goal = goals.find(({ clause }) => clause.span.start === count.span.start) ?? goals[0];
  if (!goal && of !== "dice")
    throw reader.missing("Which faces are a success?", "success on 5+", "success on 8+");
  if (!goal) {
    throw reader.refusal(
      `I cannot tell what ${quote(count)} must show.`,
      "Say it like this: “at least two 6s on 4d6”.",
      count,
    );
  }
  // In "successes on 7+, at least 3" the number wanted is a clause of its own.
  const howMany = condition
    ? undefined
    : goals.find((each) => each !== goal && each.style !== "face");
  const wanted = condition ?? howMany?.condition ?? null;
  reader.use(goal.clause, howMany?.clause ?? goal.clause);
  const faces = of === "failures" || of === "misses" ? opposite(goal.condition) : goal.condition;

  const size = sizeOf(roll.pools);
  const isOneSuccess = wanted && isSame(asCount(wanted, 1), AT_LEAST_ONE);
  if (size === 0 && isOneSuccess && sizeOf(roll.terms.filter(isDice)) === 1) {
    return totalPasses(roll, asked(faces, options));
  }
  const highest = Math.max(...roll.pools.map((dice) => facesOf(dice)?.[1] ?? Infinity));
  const isTooHigh =
    !roll.text.includes("!!") && boundsOf(goal.condition).some((bound) => bound > highest);
  // With advantage only one die is kept, so "two 20s" is not about the kept ones.
  const isOfDropped =
    roll.pools.some((dice) => keptBy(dice) < dice.count) &&
    !!wanted &&
    boundsOf(wanted).some((bound) => bound > size);
  if (size === 0 || isTooHigh || isOfDropped) throw cannotCount(reader, roll, count);
  reader.take("outOf", (number) => number === size);
  return countOrTest(roll, faces, wanted, options);
}

function takePattern(reader: FrameReader, roll: Rolled, { isOpposite }: TrialOptions): Trial {
  const clause = reader.take("pattern")!;
  const [pattern, all] = [clause.value, sizeOf(roll.pools)];
  if (roll.pools.length !== 1 || all < 2) throw cannotCount(reader, roll, clause);
  reader.take("outOf", (number) => number === all);
  if (pattern.kind === "alike" && pattern.size !== null)
    return diceAlike(roll, pattern.size, !isOpposite);

  // "The same" and "different" are of all the dice, unless a count says "at least two".
  reader.take("count", ({ of, condition }) => of === "dice" && condition?.kind === "all");
  if (pattern.kind === "different") return diceAlike(roll, 2, isOpposite);
  const leastIn = (condition: Condition | null | undefined): number | undefined =>
    condition ? leastOf(orMore(condition)) : undefined;
  const count = reader.take(
    "count",
    ({ of, condition }) => of === "dice" && leastIn(condition) !== undefined,
  );
  return diceAlike(roll, Math.max(2, leastIn(count?.value.condition) ?? all), !isOpposite);
}

function cannotCount(reader: FrameReader, roll: Rolled, clause: Clause): DiceError {
  return reader.refusal(
    `I cannot count ${quote(clause)} among the dice of ${roll.text}.`,
    "Give plain dice and a face that they have, or say how many rolls: “in 5 tries”.",
    clause,
  );
}
