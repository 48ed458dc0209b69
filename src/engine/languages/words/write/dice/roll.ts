// What is rolled: the dice, with every change that the words make to them.
import { counted } from "../../../../../common/wording.js";
import type { Clause, Condition, Dice, Term } from "../../../../../grammar/words/frame.js";
import { boundsOf, holds, inWords } from "../conditions.js";
import { quote, type FrameReader } from "../reader.js";
import * as rules from "../rules.js";
import * as terms from "../terms.js";

export interface Rolled {
  /** In notation. */
  readonly text: string;
  /** Its terms, before the total is halved or doubled. */
  readonly terms: readonly Term[];
  /** Its sets of dice, if it is nothing else, so that each die can be counted. */
  readonly pools: readonly Dice[];
}

/** The terms of the question's one roll, or of the one that its other words imply. */
export function takeTerms(reader: FrameReader): Term[] {
  const [first, ...others] = reader.peek("roll");
  if (!first) return [impliedDice(reader)];
  const isOneQuestion = reader.mentions("total") || reader.has("test") || reader.has("select");
  const added = others.filter(
    ({ value }) =>
      (value.role === "damage" && first.value.role === "damage") ||
      terms.hasName(value) ||
      (value.isJoined && (isOneQuestion || reader.has("ask") || reader.mentions("damage"))),
  );
  reader.use(first, ...added);
  const all = [first, ...added].flatMap(({ value }) => value.terms);
  if (all.some((term) => terms.isDice(term) && term.isUnsized)) {
    reader.assumptions.add("The dice have six sides");
  }
  return all;
}

function impliedDice(reader: FrameReader): Dice {
  const size = reader.peek("pattern")[0]?.value;
  const faces = reader.peek("test").flatMap(({ value }) => boundsOf(value.condition));
  if (reader.mentions("coin")) return terms.diceOf(reader.take("outOf")?.value ?? 1, terms.COIN);
  const hasBonus = reader.has("bonus", (bonus) => bonus.role !== "damage");
  if (!hasBonus && (reader.has("dc") || reader.has("ac"))) {
    throw reader.missing("What is the bonus to the roll?", "+5", "+0");
  }
  if (
    hasBonus ||
    ((reader.has("rule", rules.isOfD20) || reader.has("without")) &&
      (faces.length > 0 || reader.has("ask") || reader.has("target") || reader.has("stage"))) ||
    reader.has("test", ({ style }) => style === "natural")
  ) {
    return terms.diceOf(1, 20);
  }
  reader.assumptions.add("The dice have six sides");
  if (size?.kind === "alike" && (size.size === 2 || size.size === 5)) {
    return terms.diceOf(size.size, 6);
  }
  const [outOf] = reader.peek("outOf");
  if (outOf && faces.every((face) => face <= 6)) return terms.diceOf(outOf.value, 6);
  if (reader.mentions("pair")) return terms.diceOf(2, 6);
  const isRepeated = reader.has("tries") || reader.has("inARow");
  if (isRepeated && faces.length > 0 && faces.every((face) => face <= 6)) return terms.diceOf(1, 6);
  throw reader.missing("Which dice are rolled?", "on 2d6", "on a d20");
}

/** `failures` are the faces of one die that fail, for "reroll failures". */
export function takeChanges(
  reader: FrameReader,
  written: readonly Term[],
  failures?: Condition,
): Rolled {
  const [early, late] = bonusesAroundScale(reader);
  const withBonuses = [...takeSelections(reader, takeRerolls(reader, written, failures)), ...early];
  const all = withBonuses.some(terms.isD20)
    ? withD20Rules(reader, withBonuses)
    : withDamageRules(reader, withBonuses);
  const plain = grouped(reader, all) ?? terms.termsText(all);
  const text = scaled(reader, plain) + (late.length > 0 ? signedText(late) : "");
  const isPool = text === terms.termsText(all) && !/[*/-]/.test(text.replace(/\[.*?\]/g, ""));
  return {
    text,
    terms: all,
    pools: isPool && all.every(terms.isDice) ? all.filter(terms.isDice) : [],
  };
}

function signedText(some: readonly Term[]): string {
  return terms.termsText(some).replace(/^(?!-)/, "+");
}

/** In "2d6 doubled, plus 3" the 3 is added last. */
function bonusesAroundScale(reader: FrameReader): [early: Term[], late: Term[]] {
  const [scale] = reader.peek("scale", ({ leads }) => !leads);
  const [roll] = reader.frame.filter(({ slot }) => slot === "roll");
  const bonuses = reader.takeAll("bonus");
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
  const modifier =
    (reroll ? rules.rerollModifier(reader, reroll, failures) : "") + explosion(reader);
  return written.map((term) => (terms.isDice(term) ? terms.withModifier(term, modifier) : term));
}

function isOfEveryFace(faces: Condition | "failures", written: readonly Term[]): boolean {
  const ends = written.filter(terms.isDice).flatMap((dice) => terms.facesOf(dice) ?? []);
  if (faces === "failures" || ends.length === 0 || boundsOf(faces).length > 1) return false;
  return ends.every((face) => holds(faces, face));
}

function explosion(reader: FrameReader): string {
  const { value } = reader.take("explode") ?? {};
  if (!value) return "";
  // Among dice that are kept, people mean a die's whole chain of rolls.
  const compounds = reader.has("select");
  reader.assumptions.add(
    `A die that shows ${value.faces ? inWords(value.faces) : "its highest face"} ` +
      `${compounds ? "is rolled again and added to" : "adds another die"}` +
      `${value.isOnce ? ", once" : ""}`,
  );
  const trigger = value.faces ? rules.triggerText(value.faces) : "";
  return `${compounds ? "!!" : "!"}${trigger}${value.isOnce ? "(1)" : ""}`;
}

function takeSelections(reader: FrameReader, written: readonly Term[]): Term[] {
  const [dice, another] = written.filter(terms.isDice);
  if (!dice || another || !reader.has("select")) return [...written];
  const modifier = selectionText(reader, dice.count);
  return written.map((term) => (term === dice ? terms.withModifier(dice, modifier) : term));
}

/** "The best of a d8 and a d6" chooses among dice of several kinds. */
function grouped(reader: FrameReader, all: readonly Term[]): string | undefined {
  const dice = all.filter(terms.isDice);
  if (!reader.has("select") || dice.some(({ count, sign }) => count > 1 || sign < 0)) return;
  const members = dice.map((die) => terms.termsText([die])).join(", ");
  const rest = all.filter((term) => !terms.isDice(term));
  return `{${members}}${selectionText(reader, dice.length)}${rest.length > 0 ? signedText(rest) : ""}`;
}

function selectionText(reader: FrameReader, size: number): string {
  const selections = reader.takeAll("select");
  return selections
    .map((clause) => {
      const { keeps, end, count } = clause.value;
      const isOneOfTwoKeeps = keeps && selections.filter(({ value }) => value.keeps).length > 1;
      const fitsMiddle = keeps && (size - count) % 2 === 0;
      if (
        count < 1 ||
        count >= size + Number(keeps && size > 1) ||
        isOneOfTwoKeeps ||
        (end === "middle" && !fitsMiddle)
      ) {
        throw reader.refusal(
          `I cannot do ${quote(clause)} with ${counted(size, "die", "dice")}.`,
          "Say it like this: “best 3 of 4d6”.",
          clause,
        );
      }
      reader.assumptions.add(
        `The ${end} ${count === 1 ? "die is" : `${count} dice are`} ${keeps ? "kept" : "dropped"}`,
      );
      if (end === "middle") return `dh${(size - count) / 2}dl${(size - count) / 2}`;
      return `${keeps ? "k" : "d"}${end[0]}${count}`;
    })
    .join("");
}

function withD20Rules(reader: FrameReader, all: readonly Term[]): Term[] {
  const [d20, another] = all.filter(terms.isD20);
  if (another || d20!.count > 1) return [...all, ...rules.takeAddedDice(reader, all)];
  const count = rules.takeD20s(reader);
  const modifiers = rules.takeRules(reader, ({ onD20 }) => onD20).map(({ onD20 }) => onD20);
  const changed = terms.withModifier(
    { ...d20!, count: Math.abs(count) },
    modifiers.join("") + (count === 1 ? "" : count > 0 ? "kh1" : "kl1"),
  );
  const { toHit } = rules.takeTrade(reader);
  return [
    ...all.map((term) => (term === d20 ? changed : term)),
    ...rules.takeAddedDice(reader, all),
    ...(toHit === 0 ? [] : [terms.constantOf(toHit)]),
  ];
}

function withDamageRules(reader: FrameReader, all: readonly Term[]): Term[] {
  const isCritical =
    reader.take("outcome", ({ name, isAsked }) => name === "crit" && !isAsked) ??
    reader.take("given", (name) => name === "crit");
  if (isCritical)
    reader.assumptions.add("A critical rolls the dice twice, and adds the bonus once");
  const { damage } = rules.takeTrade(reader);
  const changed = rules.withDamageRules(reader, withAdvantageOnLoneDie(reader, all));
  return [
    ...(isCritical ? changed.flatMap(rolledTwice) : changed),
    ...(damage === 0 ? [] : [terms.constantOf(damage)]),
  ];
}

function rolledTwice(term: Term): Term[] {
  if (!terms.isDice(term)) return [term];
  return /[kd*/]/.test(term.modifiers) ? [term, term] : [{ ...term, count: 2 * term.count }];
}

/** As in notation, `d8 with advantage` is the better of two d8s. */
function withAdvantageOnLoneDie(reader: FrameReader, all: readonly Term[]): Term[] {
  const [die, another] = all.filter(terms.isDice);
  const [rule, second] = reader.peek("rule", ({ d20s }) => Math.abs(d20s ?? 0) === 2);
  if (!rule || second || another || die?.count !== 1 || die.sides === "100") return [...all];
  const isBetter = rule.value.d20s! > 0;
  reader.use(rule);
  reader.assumptions.add(`The ${isBetter ? "higher" : "lower"} of two dice is kept`);
  const both = terms.withModifier({ ...die, count: 2 }, isBetter ? "kh1" : "kl1");
  return all.map((term) => (term === die ? both : term));
}

/** Halving and doubling as written, and then what the target does to the damage. */
function scaled(reader: FrameReader, roll: string): string {
  const steps = reader.takeAll("scale").map(({ value }) => `${value.operator}${value.by}`);
  if (!roll.includes("d20")) {
    const { resistant, vulnerable } = rules.takeDefenses(reader);
    steps.push(...(resistant ? ["/2"] : []), ...(vulnerable ? ["*2"] : []));
  }
  const text = (steps.length > 0 && /[-+]/.test(roll) ? `(${roll})` : roll) + steps.join("");
  if (!text.includes("/")) return text;
  const roundsUp = reader.take("roundUp") !== undefined;
  reader.assumptions.add(`A division rounds ${roundsUp ? "up" : "down"}`);
  return roundsUp ? `ceil(${text})` : text;
}
