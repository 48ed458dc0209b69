// Gives one form to things that can be said in several clauses, before any writer sees them.
import type { Clause, Dice, Frame, Slot } from "../../../../grammar/words/frame.js";
import { RULES } from "../../../../grammar/words/vocabulary/rules.js";
import { atLeast, bareNumber } from "./conditions.js";
import { FrameReader } from "./reader.js";
import { isD20, isDice } from "./terms.js";

export function normalise(frame: Frame): Frame {
  const steps = [
    withAdvantageAsRule,
    withOneNameForDice,
    withOneUnit,
    withRoundsAsTries,
    withTimesAsDice,
  ];
  return steps.reduce((normalised, step) => step(normalised), frame);
}

/** `2d20kh1` is a d20 with advantage, which a rule word may then name, cancel or replace. */
export function withAdvantageAsRule(frame: Frame): Frame {
  return frame.flatMap((clause): Clause[] => {
    if (clause.slot !== "roll" || clause.range) return [clause];
    const [die, another] = clause.value.terms.filter(isD20);
    const [, end] = /^k([hl])1?$/.exec(die?.modifiers ?? "") ?? [];
    const rule = RULES.find(({ d20s }) => d20s === (end === "h" ? 1 : -1) * (die?.count ?? 0));
    if (another || !end || !rule) return [clause];
    const terms = clause.value.terms.map((term) =>
      term === die ? { ...die, count: 1, modifiers: "" } : term,
    );
    return [
      { ...clause, value: { ...clause.value, terms } },
      { slot: "rule", value: rule, span: clause.span },
    ];
  });
}

function loneDice(clause: Clause | undefined): Dice | undefined {
  if (clause?.slot !== "roll" || clause.value.isJoined) return undefined;
  const [term, another] = clause.value.terms;
  return !another && isDice(term!) ? term : undefined;
}

/** "Roll 5d6 … all 5 dice" names one roll twice, and in "5d6, 2 dice show 6" the second is a count. */
function withOneNameForDice(frame: Frame): Frame {
  const rolls = frame.filter(({ slot }) => slot === "roll");
  const isRivalry = frame.some(
    ({ slot, value }) => slot === "topic" && ["versus", "compare", "or"].includes(value),
  );
  const [first, second] = rolls.map(loneDice);
  if (rolls.length !== 2 || !first || !second || isRivalry) return frame;
  const firstIsVague = first.isUnsized && (!second.isUnsized || first.count < second.count);
  const [vague, full] = firstIsVague ? [first, second] : [second, first];
  const [vagueClause, fullClause] = firstIsVague ? rolls : rolls.toReversed();
  const isSameCoins =
    vague.sides === full.sides && vague.count === full.count && vague.sides.startsWith("{");
  if (!vague.isUnsized && !isSameCoins) return frame;
  return frame.flatMap((clause): Clause[] => {
    if (clause === fullClause && clause.slot === "roll" && full.count === 1) {
      return [{ ...clause, value: { ...clause.value, terms: [{ ...full, count: vague.count }] } }];
    }
    if (
      clause !== vagueClause ||
      vague.count > Math.max(full.count, full.count === 1 ? Infinity : 0)
    )
      return [clause];
    if (vague.count === full.count || full.count === 1) return [];
    return [
      {
        slot: "count",
        value: { condition: atLeast(vague.count), of: "dice" },
        span: clause.span,
      },
    ];
  });
}

/**
 * "Damage per round" asks about one round, so their number is left out. "At least 10 damage each
 * round" may ask about all of them, and keeps its `per` clause to be refused.
 */
function withOneUnit(frame: Frame): Frame {
  const reader = new FrameReader(frame);
  const [per] = reader.peek("per");
  if (!per) return frame;
  const isOfAttack = reader.has("ac") || reader.has("target");
  if (per.value === "hit" && isOfAttack) return frame;
  const units: Slot[] =
    per.value === "round" ? ["rounds"] : ["rounds", "attacks", "tries", "times"];
  const numbers: Clause[] = units.flatMap((slot) => reader.peek(slot));
  const wantsSome =
    reader.has("hp") ||
    reader.has("not") ||
    reader.has("inARow") ||
    reader.has("select") ||
    reader.has(
      "count",
      ({ of, condition }) => !!condition && !(of === "damage" && bareNumber(condition)),
    ) ||
    reader.has("times", (condition) => bareNumber(condition) === undefined);
  // Only an attack has a chance that nobody would ask of every roll at once.
  const mayBeOfAll = wantsSome || (reader.asks("chance") && !reader.has("ac"));
  if (numbers.length > 0 && mayBeOfAll) return frame;
  return frame.filter((clause) => clause !== per && !numbers.includes(clause));
}

/** In "a 6 at least once in 3 rounds" and "2d6 for 3 rounds" nobody attacks, so a round is one try. */
function withRoundsAsTries(frame: Frame): Frame {
  const has = (...slots: Slot[]): boolean => frame.some(({ slot }) => slots.includes(slot));
  const saysHowMany =
    has("inARow", "not") ||
    frame.some(({ slot, value }) => slot === "times" && bareNumber(value) === undefined);
  const isOfTries = has("test", "dc") ? saysHowMany : has("roll") && !has("bonus", "target");
  if (!isOfTries || has("ac", "hp", "attacks", "tries")) return frame;
  return frame.map((clause) =>
    clause.slot === "rounds"
      ? { slot: "tries", value: { number: clause.value, isWithin: true }, span: clause.span }
      : clause,
  );
}

/** In "a 6 at least twice on 5 dice" nothing is repeated: the times are dice. */
function withTimesAsDice(frame: Frame): Frame {
  const only = (slot: Clause["slot"]): Clause | undefined => {
    const [first, another] = frame.filter((clause) => clause.slot === slot);
    return another ? undefined : first;
  };
  const [times, roll, test] = [only("times"), only("roll"), only("test")];
  const dice = loneDice(roll);
  const isRepeated = frame.some(({ slot }) => ["tries", "inARow", "count"].includes(slot));
  if (times?.slot !== "times" || test?.slot !== "test" || !dice || dice.count < 2 || isRepeated)
    return frame;
  const number = bareNumber(times.value);
  const face = bareNumber(test.value.condition) ?? Infinity;
  const isBetween =
    frame.indexOf(test) < frame.indexOf(times) && frame.indexOf(times) < frame.indexOf(roll!);
  const isOfFace = face <= (Number(dice.sides) || 1);
  if (!isOfFace || (number !== undefined && (!isBetween || number > dice.count))) return frame;
  return frame.map((clause) =>
    clause === times
      ? { slot: "count", value: { condition: times.value, of: "dice" }, span: times.span }
      : clause,
  );
}
