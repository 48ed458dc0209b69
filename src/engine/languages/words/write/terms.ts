// The dice and numbers of a roll, as notation.
import type { Dice, Roll, Term } from "../../../../grammar/words/frame.js";

export const COIN = "{0,1}";

export function diceOf(count: number, sides: number | string, sign: 1 | -1 = 1): Dice {
  return { kind: "dice", sign, count, sides: `${sides}`, modifiers: "" };
}

export function constantOf(value: number): Term {
  return { kind: "constant", sign: value < 0 ? -1 : 1, value: Math.abs(value) };
}

export function isDice(term: Term): term is Dice {
  return term.kind === "dice";
}

/** Whether a rule names its dice, which are then added to some other roll: `3d6 sneak attack`. */
export function hasName({ terms: [first] }: Roll): boolean {
  return isDice(first!) && first.isNamed === true;
}

export function isD20(term: Term): term is Dice {
  return isDice(term) && term.sides === "20" && term.sign === 1 && keptBy(term) === 1;
}

/** Whether it is one plain d20, perhaps with a bonus, and is not damage. */
export function isD20Roll({ terms, role }: Roll): boolean {
  const [first] = terms;
  return role !== "damage" && isD20(first!) && first.count === 1 && first.modifiers === "";
}

/** How many of the dice count towards the total. */
export function keptBy({ count, modifiers }: Dice): number {
  const [, action, number = ""] = /([kd])[hl]?(\d*)/.exec(modifiers) ?? [];
  if (!action) return count;
  return action === "k" ? Number(number || 1) : count - Number(number || 1);
}

export function sizeOf(pools: readonly Dice[]): number {
  return pools.reduce((sum, dice) => sum + keptBy(dice), 0);
}

/** Puts a modifier after the dice's own, and before any `*10`. */
export function withModifier(dice: Dice, modifier: string): Dice {
  return { ...dice, modifiers: dice.modifiers.replace(/(?=[*/])|$/, modifier) };
}

export function sumOfConstants(terms: readonly Term[]): number {
  return terms.reduce((sum, term) => sum + (isDice(term) ? 0 : term.sign * term.value), 0);
}

/** `2d6+d4-1`: the dice as written, and then one number. */
export function termsText(terms: readonly Term[]): string {
  const constant = sumOfConstants(terms);
  const pieces = terms.filter(isDice).map(({ sign, count, sides, modifiers }) => {
    return `${sign < 0 ? "-" : "+"}${count === 1 ? "" : count}d${sides}${modifiers}`;
  });
  const hasNumber = constant !== 0 || pieces.length === 0 || !terms.every(isDice);
  return [...pieces, hasNumber ? withSign(constant) : ""].join("").replace(/^\+/, "");
}

/** `+d4-1`, to follow other terms. */
export function signedText(terms: readonly Term[]): string {
  return termsText(terms).replace(/^(?!-)/, "+");
}

export function withSign(value: number): string {
  return value < 0 ? `${value}` : `+${value}`;
}

/** The lowest and highest face. Undefined for listed faces. */
export function facesOf({ sides }: Dice): readonly [low: number, high: number] | undefined {
  if (sides === COIN) return [0, 1];
  if (sides === "F") return [-1, 1];
  return /^\d+$/.test(sides) ? [1, Number(sides)] : undefined;
}

/** About the mean, leaving modifiers aside. It only helps to choose between two readings. */
export function roughMean(terms: readonly Term[]): number {
  return terms.filter(isDice).reduce((sum, dice) => {
    const [low, high] = facesOf(dice) ?? [0, 0];
    return sum + (dice.sign * keptBy(dice) * (low + high)) / 2;
  }, sumOfConstants(terms));
}

/** The highest total, unless a die explodes or is multiplied. */
export function highestTotal(terms: readonly Term[]): number {
  return terms.filter(isDice).reduce((sum, dice) => {
    const [low, high] = facesOf(dice) ?? [-Infinity, Infinity];
    if (/[!*]/.test(dice.modifiers)) return Infinity;
    return sum + keptBy(dice) * (dice.sign > 0 ? high : -low);
  }, sumOfConstants(terms));
}
