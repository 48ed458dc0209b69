// Rolls that are set against each other.
import { listed } from "../../../../../common/wording.js";
import { textOf } from "../../../../../grammar/input/source.js";
import type { Clause } from "../../../../../grammar/words/frame.js";
import { quote } from "../../quote.js";
import { FrameReader } from "../reader.js";
import { isD20Roll } from "../terms.js";
import { notation, type Written } from "../written.js";
import { takeChanges } from "./roll.js";
import { takeTerms } from "./rolled-terms.js";

const CHANGES = new Set([
  "roll",
  "bonus",
  "select",
  "reroll",
  "explode",
  "scale",
  "rule",
  "roundUp",
  "outcome",
  "always",
]);

/** What opens each side: its dice, or where it has none its bonus. */
function contendersIn(reader: FrameReader): Clause[] {
  const rolls = reader.peek("roll");
  if (rolls.length > 1 || !rolls.every(({ value }) => isD20Roll(value))) return rolls;
  const bonuses = reader.peek("bonus", (_, clause) => {
    const before = reader.frame[reader.frame.indexOf(clause) - 1];
    return before?.slot !== "roll";
  });
  return reader.frame.filter((clause) => [...rolls, ...bonuses].some((each) => each === clause));
}

export function isContest(reader: FrameReader): boolean {
  const contenders = contendersIn(reader);
  if (contenders.length < 2 || reader.has("ac") || reader.has("dc") || reader.has("target"))
    return false;
  const isBetween = (topic: string): boolean =>
    reader.has(
      "topic",
      (value, clause) =>
        value === topic &&
        reader.isBefore(contenders[0]!, clause) &&
        reader.isBefore(clause, contenders.at(-1)!),
    );
  const isOfBest = reader.has("select", ({ leads }) => leads) || reader.has("test");
  return (
    reader.mentions("compare") ||
    reader.has("outcome", ({ name }) => name === "lose") ||
    isBetween("versus") ||
    (reader.mentions("versus") && !isOfBest) ||
    (isBetween("or") && !isOfBest && reader.frame.length > 3)
  );
}

export function writeContest(reader: FrameReader): Written {
  // The answer gives the chance of each result, so it serves for losing too.
  reader.takeAll("outcome", ({ name }) => name === "lose");
  const sides = sidesOf(reader);
  const texts = sides.map((clauses, index) => {
    const side = new FrameReader(clauses);
    const { text } = takeChanges(side, takeTerms(side));
    reader.use(...clauses.filter((clause) => side.isUsed(clause)));
    for (const assumption of side.assumptions)
      reader.assumptions.add(
        `Roll ${index + 1}: ${assumption.charAt(0).toLowerCase()}${assumption.slice(1)}`,
      );
    return text;
  });
  const question =
    texts.length === 2
      ? `How often ${texts[0]} is higher than ${texts[1]}, level with it or lower`
      : `${listed(texts, "and")}, side by side`;
  return { form: notation(texts.join(" vs ")), question, isChance: false };
}

/** A change belongs to the roll before it, unless "vs" parts them or it leads into the next. */
function sidesOf(reader: FrameReader): Clause[][] {
  const contenders = contendersIn(reader);
  const sides: Clause[][] = [[]];
  const hasContender = (): boolean => sides.at(-1)!.some((clause) => contenders.includes(clause));
  // In "which is higher, 2d6 or d12" the word chooses no die.
  reader.takeAll(
    "select",
    ({ keeps, count, leads }, clause) =>
      keeps &&
      count === 1 &&
      !leads &&
      /^(?:high|low|bigg|larg|small|wors|bett)er?$/i.test(textOf(clause.span)),
  );
  for (const clause of reader.frame) {
    const isBoundary =
      clause.slot === "topic" && (clause.value === "versus" || clause.value === "or");
    const leads =
      typeof clause.value === "object" &&
      clause.value !== null &&
      "leads" in clause.value &&
      clause.value.leads;
    const hasMore = sides.length < contenders.length;
    if (hasMore && hasContender() && (isBoundary || leads || contenders.includes(clause)))
      sides.push([]);
    // A reply does not say which side it changes, so its clauses are left to be refused.
    const isPlaced = contenders.some(({ span }) => span.source === clause.span.source);
    if (CHANGES.has(clause.slot) && isPlaced && !reader.isUsed(clause)) sides.at(-1)!.push(clause);
  }
  const isShared = (clause: Clause): boolean => clause.slot === "rule" && !clause.value.d20s;
  const [doubtful] = sides.slice(0, -1).flat().some(isShared) ? [] : sides.at(-1)!.filter(isShared);
  if (
    doubtful &&
    contenders[0]!.slot === "roll" &&
    doubtful.slot === "rule" &&
    doubtful.value.onDamageDice
  ) {
    throw reader.refusal(
      `I cannot tell whether ${quote(doubtful)} is for one roll or for all.`,
      "Write it after each roll that has it.",
      doubtful,
    );
  }
  return sides;
}
