// Which clauses of a question a clause of the reply takes the place of.
import type { Clause, Slot } from "../../../../grammar/words/frame.js";
import { bareNumber } from "../write/conditions.js";
import type { FrameReader } from "../write/reader.js";
import { isD20Roll } from "../write/terms.js";
import { TARGETS } from "./targets.js";

const CHAIN_STEPS = ["hit", "wound", "save"];

/** `earlier` reads the question, and `later` the whole reply. Most clauses replace their own slot. */
export function replacedBy(clause: Clause, earlier: FrameReader, later: FrameReader): Clause[] {
  const all = (...slots: readonly Slot[]): Clause[] => slots.flatMap((slot) => earlier.peek(slot));
  switch (clause.slot) {
    case "rule":
      return rulesReplacedBy(clause, earlier, later);
    case "without":
      return removedBy(clause, earlier);
    case "roll": {
      if (clause.value.isJoined || later.mentions("also", "versus")) return [];
      const isLone = all("roll").length === 1 && !earlier.has("ac");
      return earlier.peek("roll", (old) => isLone || isD20Roll(old) === isD20Roll(clause.value));
    }
    case "ac":
    case "dc":
    case "target":
      return [
        ...all(...TARGETS),
        ...(isOfDamage(earlier) ? [] : all("test").slice(-1)),
        ...earlier.peek("stage", ({ step }) => step === "success"),
      ];
    case "test":
    case "pattern":
      return testsReplacedBy(clause, earlier, later);
    case "hp":
      return [...damageGoalsOf(earlier), ...all("ask", "per")];
    case "count": {
      const { of } = clause.value;
      if (of === "damage")
        return [...earlier.peek("count", (old) => old.of === of), ...all("ask", "hp")];
      const counts = earlier.peek("count", (old) => old.of !== "damage");
      return [
        ...counts,
        ...all("ask", "pattern"),
        ...(of !== "faces" && earlier.has("tries") ? all("times") : []),
      ];
    }
    case "kind":
      return kindsReplacedBy(clause, earlier, later);
    case "deck":
    case "draw":
    case "cards": {
      const [drawn, deck] = cardSizesOf(earlier);
      const isDeck =
        clause.slot === "deck" ||
        (clause.slot === "cards" && !!deck && clause.value > deck.value / 2);
      return [(isDeck ? deck : drawn) ?? []].flat();
    }
    case "stage": {
      const { step } = clause.value;
      const bare = bareTestsOf(earlier)[CHAIN_STEPS.indexOf(step)];
      return [...earlier.peek("stage", (old) => old.step === step), ...(bare ? [bare] : [])];
    }
    case "tries":
    case "attacks": {
      const numbers = all("tries", "attacks");
      const ofOne = earlier.peek("per", (unit) => unit !== "round");
      return [...(numbers.length > 0 ? numbers : all("times")), ...all("outOf"), ...ofOne];
    }
    case "rounds":
      return all("rounds", "per");
    case "times":
      return [
        ...all("times"),
        ...(bareNumber(clause.value) === undefined ? all("ask") : []),
        ...(later.has("tries") ? all("inARow") : []),
        ...(later.has("inARow") ? all("tries", "outOf") : []),
      ];
    case "outcome":
      return all("ask", "outcome", "not");
    case "select":
    case "reroll":
    case "explode":
      return later.mentions("also") ? [] : all(clause.slot);
    case "scale":
      return /\binstead\b/i.test(clause.span.source.code) ? all("scale") : [];
    case "bonus":
    case "topic":
    case "not":
      return [];
    default:
      return all(clause.slot);
  }
}

/** Disadvantage replaces advantage, "bane instead" the only rule, and "just bless" the others. */
function rulesReplacedBy(
  { value, span }: Clause<"rule">,
  earlier: FrameReader,
  later: FrameReader,
): Clause[] {
  const rules = earlier.peek("rule");
  if (rules.length === 1 && /\binstead\b/i.test(span.source.code)) return rules;
  if (/\b(?:just|only)\b/i.test(span.source.code) && rules.some((old) => old.value === value))
    return rules;
  const replacesD20s = value.d20s !== undefined && !later.mentions("also");
  return rules.filter(
    (old) => old.value === value || (replacesD20s && old.value.d20s !== undefined),
  );
}

function removedBy({ value }: Clause<"without">, earlier: FrameReader): Clause[] {
  if (value === "d20s") return earlier.peek("rule", ({ d20s }) => d20s !== undefined);
  if (typeof value === "string") return earlier.peek(value);
  // Elven Accuracy does nothing without advantage.
  return earlier.peek("rule", (old) => old === value || (value.d20s === 2 && old.d20s === 3));
}

function testsReplacedBy(clause: Clause, earlier: FrameReader, later: FrameReader): Clause[] {
  const tests = earlier.peek("test");
  if (hasSeveralStages(earlier))
    return [...earlier.peek("count"), ...tests.filter(({ value }) => value.style !== "plus")];
  if (isOfDamage(earlier)) return [...damageGoalsOf(earlier), ...tests];
  if (earlier.has("kind")) {
    const wanted = earlier.peek("kind").length > 1 ? wantedCardsOf(earlier) : [];
    return [...tests, ...earlier.peek("not"), ...wanted];
  }
  return [
    ...(later.has("count") ? tests : tests.slice(-1)),
    ...[...TARGETS, "pattern" as const].flatMap((slot) => earlier.peek(slot)),
    ...earlier.peek("ask", (ask) => ask !== "chance"),
    ...(clause.slot === "pattern" ? earlier.peek("count") : []),
  ];
}

/** "26 lands" is a new deck, and "3 lands" a new number to draw. */
function kindsReplacedBy(
  { value }: Clause<"kind">,
  earlier: FrameReader,
  later: FrameReader,
): Clause[] {
  const supply = supplyOf(earlier);
  const number = bareNumber(value.condition) ?? 0;
  const isSupply =
    value.role === "supply" ||
    number > (cardSizesOf(earlier)[0]?.value ?? Infinity) ||
    (value.name === "copies" && number > 0 && !later.asks("chance"));
  if (supply && isSupply) return [supply];
  return [...wantedCardsOf(earlier), ...earlier.peek("test"), ...earlier.peek("ask")];
}

/** Whether it is a wargame's chain, as far as its tests alone can tell. */
export function hasSeveralStages(reader: FrameReader): boolean {
  return bareTestsOf(reader).length + reader.peek("stage").length > 1;
}

function bareTestsOf(reader: FrameReader): Clause[] {
  return reader.peek("test", ({ style }) => style === "plus");
}

/** Whether it is an attack or a save that has damage. */
function isOfDamage(reader: FrameReader): boolean {
  const hasD20 = reader.has("bonus") || reader.has("roll", isD20Roll);
  return (reader.has("ac") || reader.has("dc")) && hasD20 && hasDamageDice(reader);
}

function hasDamageDice(reader: FrameReader): boolean {
  return reader.has("roll", (roll) => !isD20Roll(roll));
}

/** Without dice, "5 damage" is what a hit deals, and no goal. */
function damageGoalsOf(reader: FrameReader): Clause[] {
  const counts = hasDamageDice(reader) ? reader.peek("count", ({ of }) => of === "damage") : [];
  return [...reader.peek("hp"), ...counts];
}

/** The draw, and then the deck. */
function cardSizesOf(reader: FrameReader): Clause<"deck" | "draw" | "cards">[] {
  const sizes = [...reader.peek("deck"), ...reader.peek("draw"), ...reader.peek("cards")];
  return sizes.toSorted((a, b) => a.value - b.value);
}

/** The clause that says how many of a card the deck has. */
function supplyOf(reader: FrameReader): Clause | undefined {
  const numberOf = ({ value }: Clause<"kind">): number => bareNumber(value.condition) ?? 0;
  const [most, another] = reader.peek("kind").toSorted((a, b) => numberOf(b) - numberOf(a));
  const isWantedElsewhere = another !== undefined || reader.has("test");
  return isWantedElsewhere || most?.value.standardCopies === null ? most : undefined;
}

function wantedCardsOf(reader: FrameReader): Clause[] {
  return reader.peek("kind", (_, clause) => clause !== supplyOf(reader));
}
