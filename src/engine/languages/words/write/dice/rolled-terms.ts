// The dice and numbers that a question rolls, before any change is made to them.
import type { Dice, Term } from "../../../../../grammar/words/frame.js";
import { boundsOf } from "../conditions.js";
import type { FrameReader } from "../reader.js";
import { isOfD20 } from "../rules.js";
import { COIN, diceOf, hasName, isDice } from "../terms.js";

/** The terms of the question's one roll, or of the one that its other words imply. */
export function takeTerms(reader: FrameReader): Term[] {
  const [first, ...others] = reader.peek("roll");
  if (!first) return [impliedDice(reader)];
  const isOneQuestion = reader.mentions("total") || reader.has("test") || reader.has("select");
  const added = others.filter(
    ({ value }) =>
      (value.role === "damage" && first.value.role === "damage") ||
      hasName(value) ||
      (value.isJoined && (isOneQuestion || reader.has("ask") || reader.mentions("damage"))),
  );
  reader.use(first, ...added);
  const all = [first, ...added].flatMap(({ value }) => value.terms);
  if (all.some((term) => isDice(term) && term.isUnsized)) {
    reader.assumptions.add("The dice have six sides");
  }
  return all;
}

function impliedDice(reader: FrameReader): Dice {
  const size = reader.peek("pattern")[0]?.value;
  const faces = reader.peek("test").flatMap(({ value }) => boundsOf(value.condition));
  if (reader.mentions("coin")) return diceOf(reader.take("outOf")?.value ?? 1, COIN);
  const hasBonus = reader.has("bonus", (bonus) => bonus.role !== "damage");
  if (!hasBonus && (reader.has("dc") || reader.has("ac"))) {
    throw reader.missing("What is the bonus to the roll?", "+5", "+0");
  }
  if (
    hasBonus ||
    ((reader.has("rule", isOfD20) || reader.has("without")) &&
      (faces.length > 0 || reader.has("ask") || reader.has("target") || reader.has("stage"))) ||
    reader.has("test", ({ style }) => style === "natural")
  ) {
    return diceOf(1, 20);
  }
  reader.assumptions.add("The dice have six sides");
  if (size?.kind === "alike" && (size.size === 2 || size.size === 5)) {
    return diceOf(size.size, 6);
  }
  const [outOf] = reader.peek("outOf");
  if (outOf && faces.every((face) => face <= 6)) return diceOf(outOf.value, 6);
  if (reader.mentions("pair")) return diceOf(2, 6);
  const isRepeated = reader.has("tries") || reader.has("inARow");
  if (isRepeated && faces.length > 0 && faces.every((face) => face <= 6)) return diceOf(1, 6);
  throw reader.missing("Which dice are rolled?", "on 2d6", "on a d20");
}
