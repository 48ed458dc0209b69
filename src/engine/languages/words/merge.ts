// Merges a reply's clauses into those of the question before it.
import type { Clause, Frame, Slot, Term } from "../../../grammar/words/frame.js";
import { isD20Roll } from "./write/combat.js";
import { asTarget, countsDice, ofTotal, TARGETS, underCount } from "./reply-targets.js";
import { bareNumber } from "./write/conditions.js";
import { FrameReader, quote } from "./write/reader.js";
import { isDice } from "./write/terms.js";
import { withAdvantageAsRule } from "./write/tidy.js";

/** What says which result is wanted. A reply that says it anew takes the place of them all. */
const ASKING: readonly Slot[] = ["ask", "outcome", "not"];
const REPEATS: readonly Slot[] = ["times", "tries", "inARow", "outOf"];

/** Whether the reply has all that a question needs, and so owes nothing to the one before. */
export function standsAlone(reply: Frame): boolean {
  const reader = new FrameReader(reply);
  const hasGoal = (["test", "pattern", ...TARGETS] as const).some((slot) => reader.has(slot));
  if (reader.has("roll")) {
    const isPart =
      reader.mentions("instead", "also", "versus") ||
      reader.has("roll", ({ role, isJoined }) => role === "damage" || !!isJoined);
    return hasGoal || !isPart;
  }
  if (reader.mentions("instead", "also")) return false;
  const sizes =
    reader.peek("deck").length + reader.peek("draw").length + reader.peek("cards").length;
  return (
    (reader.has("bonus") &&
      TARGETS.some((slot) => reader.has(slot)) &&
      reader.frame[0]!.span.source.code.search(/\b(?:with|and)\b/i) !== 0) ||
    (reader.has("kind") &&
      sizes > (reader.has("kind", ({ standardCopies }) => standardCopies !== null) ? 0 : 1)) ||
    (reader.has("attacks") && reader.peek("stage").length > 1) ||
    (reader.mentions("coin") && (reader.has("tries") || reader.has("inARow")))
  );
}

/** @throws DiceError if the reply takes away something that is not there. */
export function merged(before: Frame, reply: Frame): Frame {
  const isCount = countsDice(before);
  const isChain =
    before.filter(({ slot, value }) => slot === "test" && value.style === "plus").length > 1;
  const settled = isCount || isChain ? before : before.map(ofTotal);
  const [earlier, later] = [new FrameReader(withAdvantageAsRule(settled)), new FrameReader(reply)];
  const inSense = (clause: Clause): Clause => {
    if (later.has("count") || later.asks("count")) return clause;
    return isCount ? underCount(clause, earlier) : asTarget(ofTotal(clause), earlier);
  };
  let frame = earlier.frame;
  const added: Clause[] = [];
  for (const typed of reply) {
    const clause = inSense(typed);
    const isReplaced = replacedBy(clause, earlier, later);
    const index = frame.findIndex(isReplaced);
    if (clause.slot === "without" && index < 0 && !earlier.frame.some(isReplaced)) {
      throw later.refusal(
        `The question has nothing that ${quote(clause)} would take away.`,
        "Ask for what to add or change.",
        clause,
      );
    }
    frame = frame.filter((each) => !isReplaced(each));
    if (clause.slot === "bonus") {
      const bonus = placedBonus(clause, frame, later);
      frame = bonus.frame;
      added.push(bonus.clause);
    } else if (clause.slot === "without") {
      added.push(clause);
    } else if (index >= 0 && clause.slot !== "topic") {
      frame = frame.toSpliced(index, 0, clause);
    } else {
      added.push(clause);
    }
  }
  return [...frame, ...added].filter(({ slot, value }) => slot !== "topic" || value !== "instead");
}

/** Which of the earlier clauses this one takes the place of. */
function replacedBy(
  clause: Clause,
  earlier: FrameReader,
  later: FrameReader,
): (old: Clause) => boolean {
  const isOld = (old: Clause): boolean => earlier.frame.includes(old);
  const rule = replacementRule(clause, earlier, later);
  return (old) => isOld(old) && rule(old);
}

function replacementRule(
  clause: Clause,
  earlier: FrameReader,
  later: FrameReader,
): (old: Clause) => boolean {
  const isDamageQuestion =
    (earlier.has("ac") || earlier.has("dc")) &&
    earlier.has("roll", (roll) => !isD20Roll(roll)) &&
    (earlier.has("bonus") || earlier.peek("roll").length > 1);
  const isGoalOfDamage = (old: Clause): boolean =>
    old.slot === "hp" ||
    (old.slot === "count" &&
      old.value.of === "damage" &&
      earlier.has("roll", (roll) => !isD20Roll(roll)));
  const isWantedCard = (old: Clause): boolean => old.slot === "kind" && old !== supplyOf(earlier);
  switch (clause.slot) {
    case "rule":
      return (old) =>
        (old.slot === "rule" &&
          !!old.value.d20s &&
          !!clause.value.d20s &&
          !later.mentions("also")) ||
        old.value === clause.value ||
        (old.slot === "rule" &&
          later.mentions("instead") &&
          /instead/i.test(clause.span.source.code) &&
          earlier.peek("rule").length === 1);
    case "without":
      return (old) =>
        old.slot === "rule"
          ? old.value === clause.value ||
            ((clause.value === "d20s" ||
              (typeof clause.value === "object" && clause.value.d20s === 2)) &&
              (clause.value === "d20s" ? !!old.value.d20s : old.value.d20s === 3))
          : old.slot === clause.value;
    case "roll":
      return (old) =>
        old.slot === "roll" &&
        !clause.value.isJoined &&
        !later.mentions("also", "versus") &&
        (isD20Roll(old.value) === isD20Roll(clause.value) ||
          (earlier.peek("roll").length === 1 && !earlier.has("ac")));
    case "ac":
    case "dc":
    case "target":
      return (old) =>
        TARGETS.includes(old.slot) ||
        (old.slot === "test" && !isDamageQuestion && old === earlier.peek("test").at(-1)) ||
        (old.slot === "stage" && old.value.step === "success");
    case "test":
    case "pattern":
      if (
        earlier.peek("test", ({ style }) => style === "plus").length > 1 ||
        earlier.peek("stage").length > 1
      ) {
        return (old) => old.slot === "count" || (old.slot === "test" && old.value.style !== "plus");
      }
      if (isDamageQuestion) return (old) => isGoalOfDamage(old) || old.slot === "test";
      if (earlier.has("kind"))
        return (old) =>
          old.slot === "test" ||
          old.slot === "not" ||
          (isWantedCard(old) && earlier.peek("kind").length > 1);
      return (old) =>
        (old.slot === "test" && (old === earlier.peek("test").at(-1) || later.has("count"))) ||
        old.slot === "pattern" ||
        TARGETS.includes(old.slot) ||
        (old.slot === "ask" && old.value !== "chance") ||
        (old.slot === "count" && clause.slot === "pattern");
    case "hp":
      return (old) => isGoalOfDamage(old) || old.slot === "ask";
    case "count":
      return (old) =>
        (old.slot === "count" && (old.value.of === "damage") === (clause.value.of === "damage")) ||
        old.slot === "ask" ||
        old.slot === "pattern" ||
        (old.slot === "hp" && clause.value.of === "damage") ||
        (old.slot === "times" && clause.value.of !== "faces" && earlier.has("tries"));
    case "kind":
      return (old) => {
        const number = bareNumber(clause.value.condition) ?? 0;
        const size = Math.min(
          ...[...earlier.peek("draw"), ...earlier.peek("cards")].map(({ value }) => value),
        );
        const isSupply =
          !!supplyOf(earlier) &&
          (clause.value.role === "supply" ||
            number > size ||
            (clause.value.name === "copies" && number > 0 && !later.asks("chance")));
        return isSupply
          ? old === supplyOf(earlier)
          : isWantedCard(old) || old.slot === "test" || old.slot === "ask";
      };
    case "deck":
    case "draw":
    case "cards": {
      const sizes = (["deck", "draw", "cards"] as const)
        .flatMap((slot) => earlier.peek(slot))
        .toSorted((a, b) => a.value - b.value);
      const [drawn, deck] = sizes;
      const isDeck =
        clause.slot === "deck" ||
        (clause.slot === "cards" && !!deck && clause.value > deck.value / 2);
      return (old) => old === (isDeck ? deck : drawn);
    }
    case "stage":
      return (old) =>
        (old.slot === "stage" && old.value.step === clause.value.step) ||
        old ===
          earlier.peek("test", ({ style }) => style === "plus")[
            ["hit", "wound", "save"].indexOf(clause.value.step)
          ];
    case "tries":
    case "attacks":
      return (old) =>
        old.slot === "tries" ||
        old.slot === "attacks" ||
        old.slot === "outOf" ||
        (old.slot === "times" && !earlier.has("tries") && !earlier.has("attacks"));
    case "times":
      return (old) =>
        old.slot === "times" ||
        (old.slot === "ask" && bareNumber(clause.value) === undefined) ||
        (old.slot === "inARow" && later.has("tries")) ||
        (REPEATS.includes(old.slot) && later.has("inARow"));
    case "ask":
    case "outcome":
      return (old) =>
        ASKING.includes(old.slot) && (old.slot === clause.slot || clause.slot === "outcome");
    case "bonus":
    case "topic":
    case "scale":
    case "not":
      return () => false;
    default:
      return (old) => old.slot === clause.slot;
  }
}

/** The clause that says how many of a card the deck has. */
function supplyOf(reader: FrameReader): Clause | undefined {
  const numberOf = ({ value }: Clause<"kind">): number => bareNumber(value.condition) ?? 0;
  const [most, another] = reader.peek("kind").toSorted((a, b) => numberOf(b) - numberOf(a));
  return most && (another || most.value.standardCopies === null || reader.has("test"))
    ? most
    : undefined;
}

/** "With +9" is the new bonus. A bare "+2" is added, as it is in notation, and so are dice. */
function placedBonus(
  clause: Clause<"bonus">,
  frame: Frame,
  later: FrameReader,
): { frame: Frame; clause: Clause } {
  const { role, terms, isAdded } = clause.value;
  const isBare = clause.span.source.code.trim().replace(/\?$/, "") === quote(clause).slice(1, -1);
  const adds =
    isAdded ||
    later.mentions("also") ||
    terms.every(isDice) ||
    (isBare && role === null && !clause.range);
  if (adds) return { frame, clause: { ...clause, value: { ...clause.value, isAdded: true } } };
  const reader = new FrameReader(frame);
  const hasD20 =
    reader.has("roll", isD20Roll) ||
    reader.has("ac") ||
    reader.has("bonus", (bonus) => bonus.role !== "damage");
  const isOfDamage = role === "damage" || (!hasD20 && role === null);
  const diceOnly = (some: readonly Term[]): Term[] => some.filter(isDice);
  const changed = frame.flatMap((old): Clause[] => {
    if (old.slot === "roll" && isD20Roll(old.value) !== isOfDamage) {
      return [{ ...old, value: { ...old.value, terms: diceOnly(old.value.terms) } }];
    }
    if (old.slot !== "bonus") return [old];
    const before = reader.before(old);
    const followsDamage =
      old.value.role === null &&
      before?.slot === "roll" &&
      !isD20Roll(before.value) &&
      reader.peek("bonus").length > 1;
    if ((old.value.role === "damage" || followsDamage) !== isOfDamage && hasD20) return [old];
    const dice = diceOnly(old.value.terms);
    return dice.length > 0 ? [{ ...old, value: { ...old.value, terms: dice } }] : [];
  });
  const inherited =
    reader.peek("bonus", (bonus) => bonus.role === "hit" || bonus.role === "save")[0]?.value.role ??
    null;
  return {
    frame: changed,
    clause: clause.range
      ? clause
      : { ...clause, value: { ...clause.value, role: role ?? inherited } },
  };
}
