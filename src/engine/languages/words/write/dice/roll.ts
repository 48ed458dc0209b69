// Writes a roll as notation, with every change that the words make to its dice.
import type { Clause, Condition, Dice, Term } from "../../../../../grammar/words/frame.js";
import { quote } from "../../quote.js";
import { refuseListedBonuses } from "../bonuses.js";
import { boundsOf, holds, inWords } from "../conditions.js";
import type { FrameReader } from "../reader.js";
import {
  rerollModifier,
  takeAddedDice,
  takeD20s,
  takeDefenses,
  takeRules,
  takeTrade,
  triggerText,
  withDamageDiceRules,
} from "../rules.js";
import {
  constantOf,
  facesOf,
  isD20,
  isDice,
  signedText,
  termsText,
  withModifier,
} from "../terms.js";
import { takeGroupSelection, takeSelections } from "./selections.js";

export interface Rolled {
  /** In notation. */
  readonly text: string;
  /** Its terms, before the total is halved or doubled. */
  readonly terms: readonly Term[];
  /** Its sets of dice, if it is nothing else, so that each die can be counted. */
  readonly pools: readonly Dice[];
}

/** `failures` are the faces of one die that fail, for "reroll failures". */
export function takeChanges(
  reader: FrameReader,
  written: readonly Term[],
  failures?: Condition,
): Rolled {
  const [early, late] = takeBonuses(reader);
  const withBonuses = [...takeSelections(reader, takeRerolls(reader, written, failures)), ...early];
  const all = withBonuses.some(isD20)
    ? withD20Rules(reader, withBonuses)
    : withDamageRules(reader, withBonuses);
  const plain = takeGroupSelection(reader, all) ?? termsText(all);
  const text = takeScaling(reader, plain) + (late.length > 0 ? signedText(late) : "");
  const isPool = text === termsText(all) && !/[*/-]/.test(text.replace(/\[.*?\]/g, ""));
  return {
    text,
    terms: all,
    pools: isPool && all.every(isDice) ? all.filter(isDice) : [],
  };
}

/** In "2d6 doubled, plus 3" the 3 is added last. */
function takeBonuses(reader: FrameReader): [early: Term[], late: Term[]] {
  const [scale] = reader.peek("scale", ({ leads }) => !leads);
  const roll = reader.frame.find((clause) => clause.slot === "roll");
  const bonuses = reader.takeAll("bonus");
  if (!scale) refuseListedBonuses([...(roll ? [roll] : []), ...bonuses]);
  const isLate = (bonus: Clause): boolean =>
    !!scale && !!roll && reader.isBefore(roll, scale) && reader.isBefore(scale, bonus);
  const termsOf = (some: readonly Clause<"bonus">[]): Term[] =>
    some.flatMap(({ value }) => value.terms);
  return [termsOf(bonuses.filter((bonus) => !isLate(bonus))), termsOf(bonuses.filter(isLate))];
}

function takeRerolls(reader: FrameReader, written: readonly Term[], failures?: Condition): Term[] {
  const reroll = reader.take("reroll", ({ step }) => step === null || step === "hit");
  if (reroll && isOfEveryFace(reroll.value.faces, written)) {
    throw reader.refusal(
      `${quote(reroll)} would reroll every die, as I reroll dice and not totals.`,
      "Name the faces, as in “reroll 1s and 2s”, or ask for “2 tries”.",
      reroll,
    );
  }
  const modifier = (reroll ? rerollModifier(reader, reroll, failures) : "") + takeExplosion(reader);
  return written.map((term) => (isDice(term) ? withModifier(term, modifier) : term));
}

function isOfEveryFace(faces: Condition | "failures", written: readonly Term[]): boolean {
  const ends = written.filter(isDice).flatMap((dice) => facesOf(dice) ?? []);
  if (faces === "failures" || ends.length === 0 || boundsOf(faces).length > 1) return false;
  return ends.every((face) => holds(faces, face));
}

function takeExplosion(reader: FrameReader): string {
  const { value } = reader.take("explode") ?? {};
  if (!value) return "";
  // Among dice that are kept, people mean a die's whole chain of rolls.
  const compounds = reader.has("select");
  reader.assumptions.add(
    `A die that shows ${value.faces ? inWords(value.faces) : "its highest face"} ` +
      `${compounds ? "is rolled again and added to" : "adds another die"}` +
      `${value.isOnce ? ", once" : ""}`,
  );
  const trigger = value.faces ? triggerText(value.faces) : "";
  return `${compounds ? "!!" : "!"}${trigger}${value.isOnce ? "(1)" : ""}`;
}

function withD20Rules(reader: FrameReader, all: readonly Term[]): Term[] {
  const [d20, another] = all.filter(isD20);
  if (another || d20!.count > 1) return [...all, ...takeAddedDice(reader, all)];
  const count = takeD20s(reader);
  const modifiers = takeRules(reader, ({ onD20 }) => onD20).map(({ onD20 }) => onD20);
  const changed = withModifier(
    { ...d20!, count: Math.abs(count) },
    modifiers.join("") + (count === 1 ? "" : count > 0 ? "kh1" : "kl1"),
  );
  const { toHit } = takeTrade(reader);
  return [
    ...all.map((term) => (term === d20 ? changed : term)),
    ...takeAddedDice(reader, all),
    ...(toHit === 0 ? [] : [constantOf(toHit)]),
  ];
}

function withDamageRules(reader: FrameReader, all: readonly Term[]): Term[] {
  const isCritical =
    reader.take("outcome", ({ name, isAsked }) => name === "crit" && !isAsked) ??
    reader.take("given", (name) => name === "crit");
  if (isCritical)
    reader.assumptions.add("A critical rolls the dice twice, and adds the bonus once");
  const { damage } = takeTrade(reader);
  const changed = withDamageDiceRules(reader, withAdvantageOnLoneDie(reader, all));
  return [
    ...(isCritical ? changed.flatMap(rolledTwice) : changed),
    ...(damage === 0 ? [] : [constantOf(damage)]),
  ];
}

function rolledTwice(term: Term): Term[] {
  if (!isDice(term)) return [term];
  return /[kd*/]/.test(term.modifiers) ? [term, term] : [{ ...term, count: 2 * term.count }];
}

/** As in notation, `d8 with advantage` is the better of two d8s. */
function withAdvantageOnLoneDie(reader: FrameReader, all: readonly Term[]): Term[] {
  const [die, another] = all.filter(isDice);
  const [rule, second] = reader.peek("rule", ({ d20s }) => Math.abs(d20s ?? 0) === 2);
  if (!rule || second || another || die?.count !== 1 || die.sides === "100") return [...all];
  const isBetter = rule.value.d20s! > 0;
  reader.use(rule);
  reader.assumptions.add(`The ${isBetter ? "higher" : "lower"} of two dice is kept`);
  const both = withModifier({ ...die, count: 2 }, isBetter ? "kh1" : "kl1");
  return all.map((term) => (term === die ? both : term));
}

/** Halving and doubling as written, and then what the target does to the damage. */
function takeScaling(reader: FrameReader, roll: string): string {
  const steps = reader.takeAll("scale").map(({ value }) => `${value.operator}${value.by}`);
  if (!roll.includes("d20")) {
    const { resistant, vulnerable } = takeDefenses(reader);
    steps.push(...(resistant ? ["/2"] : []), ...(vulnerable ? ["*2"] : []));
  }
  const text = (steps.length > 0 && /[-+]/.test(roll) ? `(${roll})` : roll) + steps.join("");
  if (!text.includes("/")) return text;
  const roundsUp = reader.take("roundUp") !== undefined;
  reader.assumptions.add(`A division rounds ${roundsUp ? "up" : "down"}`);
  return roundsUp ? `ceil(${text})` : text;
}
