// What attacks and saves share: a bonus to a d20, damage, and what is asked about that damage.
import type { Clause, Condition, RollPurpose, Term } from "../../../../../grammar/words/frame.js";
import { quote } from "../../quote.js";
import { refuseListedBonuses } from "../bonuses.js";
import { asCount, atLeast, bareNumber, holds, inWords, leastOf, opposite } from "../conditions.js";
import { takeNegation } from "../negation.js";
import type { FrameReader } from "../reader.js";
import { rerollModifier, takeAddedDice, withDamageDiceRules } from "../rules.js";
import {
  constantOf,
  hasName,
  isD20Roll,
  isDice,
  sumOfConstants,
  termsText,
  withModifier,
  withSign,
} from "../terms.js";
import { specOf } from "../written.js";

/** Whether the question has damage, in dice or as a plain number. */
export function hasDamage(reader: FrameReader): boolean {
  return (
    reader.has("roll", (roll) => !isD20Roll(roll)) ||
    reader.has(
      "count",
      ({ of, condition }) => of === "damage" && bareNumber(condition) !== undefined,
    )
  );
}

/** What is added to the d20: a number, and any dice. Undefined if the question does not say. */
export function takeBonus(
  reader: FrameReader,
  role: RollPurpose,
): { bonus: number; extra: string | undefined } | undefined {
  const roll = reader.take("roll", isD20Roll);
  const [stage] = reader.peek(
    "stage",
    ({ step, condition }) => step === role && bareNumber(condition) !== undefined,
  );
  const labelled = reader.takeAll("bonus", (bonus) => bonus.role === role);
  const unlabelled = reader.peek("bonus", (bonus) => bonus.role === null);
  const followsDamage = (clause: Clause): boolean => {
    const before = reader.before(clause);
    if (before?.slot === "bonus")
      return (
        before.value.role === "damage" || (before.value.role === null && followsDamage(before))
      );
    return before?.slot === "roll" && !isD20Roll(before.value);
  };
  const loose = unlabelled.filter((clause) => !followsDamage(clause));
  const hasNumber =
    roll || stage || [...labelled, ...loose].some(({ value }) => !value.terms.every(isDice));
  // With no other, the last number after the damage is the bonus: `2d6+4 damage, +7 vs AC 15`.
  const last = hasNumber
    ? []
    : unlabelled.filter(({ value }) => !value.terms.some(isDice)).slice(-1);
  const bonuses = [...labelled, ...loose, ...last];
  const numbers = bonuses.filter(({ value }) => !value.isAdded && !value.terms.every(isDice));
  const doubtful = numbers.find(({ value }) => value.role === null);
  if (
    doubtful &&
    numbers.length + Number(!!roll && roll.value.terms.length > 1) > 1 &&
    hasDamage(reader)
  ) {
    throw reader.refusal(
      `I cannot tell what ${quote(doubtful)} is added to.`,
      "Write “to hit”, “to save” or “damage” after it.",
      doubtful,
    );
  }
  if (!hasNumber && last.length === 0) return undefined;
  refuseListedBonuses([...(roll ? [roll] : []), ...bonuses]);
  reader.use(...bonuses, ...(stage ? [stage] : []));
  const terms = [
    ...(roll?.value.terms.slice(1) ?? []),
    ...bonuses.flatMap(({ value }) => value.terms),
    constantOf(bareNumber(stage?.value.condition) ?? 0),
  ];
  const dice = [...terms.filter(isDice), ...takeAddedDice(reader, terms)];
  const extra = dice.length > 0 ? termsText(dice) : undefined;
  return { bonus: sumOfConstants(terms), extra };
}

/** "+7", "+7-d4". */
export function bonusText(bonus: number, extra = ""): string {
  return withSign(bonus) + (extra === "" || extra.startsWith("-") ? extra : `+${extra}`);
}

/** The damage of one hit, after `takeBonus`. Undefined if the question has none. */
export function takeDamage(reader: FrameReader): Term[] | undefined {
  const [first, ...others] = reader.peek(
    "roll",
    (roll) => !isD20Roll(roll) && (roll.role ?? "damage") === "damage",
  );
  const isChoice = reader.mentions("or", "compare");
  const rolls = first
    ? [
        first,
        ...others.filter(
          ({ value }) =>
            !isChoice &&
            (value.isJoined ||
              hasName(value) ||
              hasName(first.value) ||
              (value.role && first.value.role)),
        ),
      ]
    : [];
  const flat = first
    ? undefined
    : reader.take(
        "count",
        ({ of, condition }) => of === "damage" && bareNumber(condition) !== undefined,
      );
  if (!first && !flat) return undefined;
  reader.use(...rolls);
  const bonuses = reader.takeAll("bonus", ({ role }) => role === "damage" || role === null);
  const terms = withDamageDiceRules(reader, [
    ...[...rolls, ...bonuses].flatMap(({ value }) => value.terms),
    ...(flat ? [constantOf(bareNumber(flat.value.condition)!)] : []),
  ]);
  // A reroll of 1s that stands apart from the damage could as well be of the d20.
  const reroll = reader.take("reroll", ({ faces, step }, clause) => {
    const isBeside = rolls.some((roll) => roll === reader.before(clause));
    return step === null && faces !== "failures" && (isBeside || holds(faces, 2));
  });
  const modifier = reroll ? rerollModifier(reader, reroll) : "";
  return terms.map((term) => (isDice(term) ? withModifier(term, modifier) : term));
}

export interface DamageGoal {
  readonly values: { readonly hp?: number; readonly wanted?: string };
  /** "20 or more damage". */
  readonly event: string;
}

/** The hit points to remove, or the damage to reach. */
export function takeDamageGoal(reader: FrameReader): DamageGoal | undefined {
  const hp = reader.take("hp");
  const stated = hp
    ? undefined
    : (reader.take("count", ({ of, condition }) => of === "damage" && condition !== null) ??
      reader.take(
        "test",
        ({ style, condition }) =>
          !["natural", "need", "face"].includes(style) && bareNumber(condition) === undefined,
      ));
  const kill = reader.peek("outcome", ({ name }) => name === "kill" || name === "survive");
  reader.take("count", ({ of, condition }) => of === "damage" && condition === null);
  if (!hp && !stated) {
    if (kill.length > 0) throw reader.missing("How many hit points has it?", "20 hp");
    return undefined;
  }
  reader.use(...kill);
  const condition: Condition = hp ? atLeast(hp.value) : stated!.value.condition!;
  const asked = asCount(condition, 0);
  const isOpposite = takeNegation(reader) !== kill.some(({ value }) => value.name === "survive");
  const passes = isOpposite ? opposite(asked) : asked;
  const least = leastOf(passes) ?? 0;
  return {
    values: least > 0 ? { hp: least } : { wanted: specOf(reader, passes, Infinity) },
    event: `${inWords(passes)} damage`,
  };
}
