// A number in a reply takes its sense from the question that it answers.
import { DiceError, orRefusal } from "../../../../common/errors.js";
import { textOf } from "../../../../grammar/input/source.js";
import type { Clause, Frame, Slot } from "../../../../grammar/words/frame.js";
import { atLeast, bareNumber, between, boundsOf, leastOf } from "../write/conditions.js";
import { writeFrame } from "../write/index.js";
import type { FrameReader } from "../write/reader.js";
import { isD20Roll } from "../write/terms.js";
import { mapValue } from "./map-value.js";

export const TARGETS: readonly Slot[] = ["ac", "dc", "target"];

export function countsDice(frame: Frame): boolean {
  const reading = orRefusal(() => writeFrame(frame));
  return !(reading instanceof DiceError) && reading.countsDice === true;
}

/** `>= 7` and `7+` would count dice if other dice came to fit them, so this fixes them on the total. */
export function ofTotal(clause: Clause): Clause {
  if (clause.slot !== "test" || !["sign", "plus"].includes(clause.value.style)) return clause;
  return mapValue(clause, (test) => ({ ...test, style: "plain" }));
}

/** Under a count of dice, "at least 3" or "only one" is how many, and "8+" or "8 or higher" a new face. */
export function underCount(clause: Clause, earlier: FrameReader): Clause {
  const { span } = clause;
  if ((clause.slot === "target" || clause.slot === "dc") && !clause.range) {
    return {
      slot: "test",
      value: { condition: atLeast(clause.value), style: "sign" },
      span,
    };
  }
  if (clause.slot !== "test" || !["plain", "need"].includes(clause.value.style)) return clause;
  if (/higher|better|lower|above|below/i.test(textOf(span)))
    return { ...clause, value: { ...clause.value, style: "sign" } };
  const of = earlier.peek("count")[0]?.value.of ?? "dice";
  const { range, value } = clause;
  const only = /\b(?:only|just)\b/i.test(span.source.code)
    ? bareNumber(value.condition)
    : undefined;
  return {
    slot: "count",
    value: { condition: only === undefined ? value.condition : between(only, only), of },
    range: range && { ...range, valueAt: (at) => ({ condition: range.valueAt(at).condition, of }) },
    span,
  };
}

/** A lone number, or a target under another name, keeps the sense of the one that it replaces. */
export function asTarget(typed: Clause, earlier: FrameReader): Clause {
  const clause = asSweep(typed, earlier);
  const number = numberOf(clause);
  if (number === undefined) return clause;
  const [target] = TARGETS.flatMap((slot) => earlier.peek(slot));
  const hasOtherDice = earlier.has("roll", (roll) => !isD20Roll(roll));
  if (target && clause.slot !== "ac" && (clause.slot !== "dc" || hasOtherDice)) {
    const range = clause.range && { ...clause.range, name: target.slot };
    return { slot: target.slot, value: number, span: clause.span, range } as Clause;
  }
  const test = earlier.peek("test").at(-1);
  if (clause.slot === "ac" && test && hasOtherDice) return { ...clause, slot: "target" };
  if (!test || (clause.slot !== "test" && clause.slot !== "target") || clause.range) return clause;
  const { condition, style } = test.value;
  const [bound, another] = boundsOf(condition);
  if (condition.kind !== "intervals" || bound === undefined) return clause;
  if (another !== undefined) {
    return bound === another && clause.slot === "test"
      ? { ...clause, value: { condition: between(number, number), style } }
      : clause;
  }
  // "Under 45" was read as 44 or less, so the new bound lies as far from the new number.
  const isStrict =
    /^(?:[<>](?!=)|under|over|above|below|beat|exceed|\w+ than(?! or))/i.test(textOf(test.span)) &&
    !/^no/i.test(textOf(test.span));
  const isUpper = condition.intervals[0]![0] === -Infinity;
  const moved = isUpper
    ? between(-Infinity, number - Number(isStrict))
    : atLeast(number + Number(isStrict));
  return { slot: "test", value: { condition: moved, style }, span: test.span };
}

/** Under a target, `12 to 20` asks for each of them, and only "between" for a total in that range. */
function asSweep(clause: Clause, earlier: FrameReader): Clause {
  if (clause.slot !== "test" || !/^(?:from )?\d+ *(?:-|\.\.|to) *\d+$/i.test(textOf(clause.span)))
    return clause;
  const hasTarget =
    TARGETS.some((slot) => earlier.has(slot)) ||
    earlier.has("test", ({ condition }) => leastOf(condition) !== undefined);
  if (!hasTarget) return clause;
  const [from, to] = boundsOf(clause.value.condition) as [number, number];
  const range = { name: "target", intervals: [[from, to] as const], step: 1, valueAt: Number };
  return { slot: "target", value: from, range, span: clause.span };
}

function numberOf(clause: Clause): number | undefined {
  if (clause.slot === "ac" || clause.slot === "dc" || clause.slot === "target") return clause.value;
  const isLone =
    clause.slot === "test" && ["plain", "article", "need"].includes(clause.value.style);
  return isLone ? bareNumber(clause.value.condition) : undefined;
}
