// Applies the rule words of the vocabulary, and the rerolls that people spell out.
import { textOf } from "../../../../grammar/input/source.js";
import type { Clause, Condition, Term } from "../../../../grammar/words/frame.js";
import type { GameRule } from "../../../../grammar/words/vocabulary/rules.js";
import { DAMAGE_TYPES } from "../../../../grammar/words/vocabulary/topics.js";
import { quote } from "../quote.js";
import { asComparison, inNotation, inWords } from "./conditions.js";
import type { FrameReader } from "./reader.js";
import { diceOf, isDice, withModifier } from "./terms.js";
import { capitalised } from "./written.js";

export function isOfD20({ d20s, onD20, die }: GameRule): boolean {
  return Boolean(d20s ?? onD20 ?? die);
}

/** Takes each rule that passes the filter once, and has the reading name it. */
export function takeRules(reader: FrameReader, filter: (rule: GameRule) => unknown): GameRule[] {
  const rules = [
    ...new Set(reader.takeAll("rule", (rule) => !!filter(rule)).map(({ value }) => value)),
  ];
  for (const { name, meaning } of rules) reader.assumptions.add(`${capitalised(name)}: ${meaning}`);
  return rules;
}

/** How many d20s are rolled for the best, or with a minus for the worst. */
export function takeD20s(reader: FrameReader): number {
  const counts = reader.peek("rule").flatMap(({ value }) => value.d20s ?? []);
  if (counts.some((count) => count > 0) && counts.some((count) => count < 0)) {
    reader.takeAll("rule", ({ d20s }) => d20s !== undefined);
    reader.assumptions.add("Advantage and disadvantage cancel");
    return 1;
  }
  const most = counts.toSorted((a, b) => Math.abs(b) - Math.abs(a))[0] ?? 1;
  takeRules(reader, ({ d20s }) => d20s === most);
  reader.takeAll("rule", ({ d20s }) => d20s !== undefined);
  return most;
}

/** The dice that Bless and its kin add. One that `terms` has already is only named by the word. */
export function takeAddedDice(reader: FrameReader, terms: readonly Term[]): Term[] {
  const unnamed = terms.filter(isDice);
  return takeRules(reader, ({ die }) => die).flatMap(({ name, die }) => {
    const added = diceOf(1, die!.sides, die!.sign);
    const index = unnamed.findIndex(({ sides, count, sign }) => {
      return sides === added.sides && count === 1 && sign === added.sign;
    });
    if (index < 0) return [added];
    unnamed.splice(index, 1);
    reader.notes.push({
      text: `The d${added.sides} is taken for that of ${name}, and counts once.`,
    });
    return [];
  });
}

/** Great Weapon Master or Sharpshooter. No attack has both. */
export function takeTrade(reader: FrameReader): { toHit: number; damage: number } {
  const [first] = reader.peek("rule", ({ trade }) => trade !== undefined);
  const [rule] = takeRules(reader, (each) => each === first?.value);
  return rule?.trade ?? { toHit: 0, damage: 0 };
}

export function takeDefenses(reader: FrameReader): { resistant: boolean; vulnerable: boolean } {
  const [clause] = reader.peek("rule", ({ defense }) => defense !== undefined);
  const said = reader.frame.map(({ span }) => textOf(span).toLowerCase()).join(" ");
  if (clause && DAMAGE_TYPES.filter((type) => said.includes(type)).length > 1) {
    throw reader.refusal(
      `${quote(clause)} would change all the damage, and this has several types.`,
      "Halve or double those dice alone, as in 1d8+3 + 2d6/2.",
      clause,
    );
  }
  const defenses = takeRules(reader, ({ defense }) => defense).map(({ defense }) => defense);
  return { resistant: defenses.includes("resistant"), vulnerable: defenses.includes("vulnerable") };
}

/** The values that the attack and save presets share, for the rules that change their d20. */
export function takeD20Values(reader: FrameReader): { advantage?: number; lucky: boolean } {
  const d20s = takeD20s(reader);
  const lucky = takeRules(reader, ({ onD20 }) => onD20 === "ro1").length > 0;
  return { advantage: d20s === 1 ? undefined : d20s - Math.sign(d20s), lucky };
}

export function withDamageDiceRules(reader: FrameReader, terms: readonly Term[]): Term[] {
  const modifier = takeRules(reader, ({ onDamageDice }) => onDamageDice)[0]?.onDamageDice;
  // In `2d6ro<3 gwf` the word names a reroll that is written out.
  return terms.map((term) =>
    modifier && isDice(term) && !term.modifiers.includes("r") ? withModifier(term, modifier) : term,
  );
}

/** "Reroll two" may be two of the dice, or each 2. */
const NUMBER_OF_DICE = /^re-?roll\w* (?:one|two|three)$/i;

/** `ro1`, with its assumption. `failures` are the faces that fail, if the question has a test. */
export function rerollModifier(
  reader: FrameReader,
  clause: Clause<"reroll">,
  failures?: Condition,
): string {
  const faces = clause.value.faces === "failures" ? failures : clause.value.faces;
  if (!faces || NUMBER_OF_DICE.test(textOf(clause.span))) {
    throw reader.refusal(
      `I cannot tell which faces ${quote(clause)} means.`,
      "Name them, as in “reroll 1s and 2s”.",
      clause,
    );
  }
  const isRepeated = reader.take("always") !== undefined || clause.value.isRepeated;
  reader.assumptions.add(
    `A die that shows ${inWords(faces)} is rerolled ${isRepeated ? "until it does not" : "once"}`,
  );
  return `${isRepeated ? "rr" : "ro"}${triggerText(faces)}`;
}

/** The faces after a modifier such as `ro` or `!`. */
export function triggerText(faces: Condition): string {
  const comparison = asComparison(faces)?.replace(" ", "");
  return comparison === "=1" ? "1" : `[${inNotation(faces)}]`;
}
