// A reply that says how many cards or tries are wanted, or which, and leaves the rest unsaid.
import type { Clause } from "../../../../grammar/words/frame.js";
import { bareNumber, boundsOf } from "../write/conditions.js";
import type { FrameReader } from "../write/reader.js";
import { isD20Roll } from "../write/terms.js";

/** A greater number could be a target of the d20. */
const MOST_WANTED = 5;

/** Under "two aces in 5 cards", "3" is three aces and "kings" is two kings. */
export function asWantedCards(
  clause: Clause,
  earlier: FrameReader,
  later: FrameReader,
): Clause | undefined {
  const [old, another] = earlier.peek("kind");
  const isOfStandardDeck =
    old?.value.standardCopies && !earlier.has("deck") && earlier.peek("cards").length < 2;
  if (!isOfStandardDeck || another || earlier.has("test")) return undefined;
  if (clause.slot === "test" && !clause.range && !later.has("kind")) {
    return {
      slot: "kind",
      value: { ...old.value, condition: clause.value.condition },
      span: clause.span,
    };
  }
  if (clause.slot !== "kind" || clause.value.condition || later.has("ask") || later.has("not"))
    return undefined;
  return { ...clause, value: { ...clause.value, condition: old.value.condition } };
}

/** Under three checks, "at least 2" counts those that pass, as no d20 has so low a target. */
export function asWantedTries(
  clause: Clause,
  earlier: FrameReader,
  later: FrameReader,
): Clause | undefined {
  const isOfD20 = earlier.has("roll", isD20Roll) || (earlier.has("bonus") && !earlier.has("roll"));
  if (
    clause.slot !== "test" ||
    clause.value.style !== "plain" ||
    clause.range ||
    !isOfD20 ||
    later.has("count")
  )
    return undefined;
  const tries =
    earlier.peek("tries")[0]?.value.number ?? bareNumber(earlier.peek("times")[0]?.value) ?? 0;
  const { condition } = clause.value;
  const bounds = boundsOf(condition);
  const isCount =
    bounds.length > 0 && bounds.every((bound) => bound <= Math.min(tries, MOST_WANTED));
  if (!isCount || tries < 2 || earlier.has("times", (times) => bareNumber(times) === undefined))
    return undefined;
  return { slot: "count", value: { condition, of: "successes" }, span: clause.span };
}
