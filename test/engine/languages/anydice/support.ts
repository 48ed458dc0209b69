import { evaluate, Fraction } from "../../../../src/index.js";

export function run(code, options = {}) {
  return evaluate(code, { language: "anydice", ...options });
}

/** The chance of each value of an output, in lowest terms. A yes is 1. */
export function chancesIn(output) {
  const pairs =
    output.kind === "chance"
      ? [
          [0, Fraction.ONE.minus(output.chance)],
          [1, output.chance],
        ]
      : output.distribution.outcomes().map(({ value, probability }) => [value, probability]);
  return Object.fromEntries(
    pairs.filter(([, chance]) => !chance.isZero()).map(([value, chance]) => [value, `${chance}`]),
  );
}

/** Those of a program's first output. */
export function chancesOf(code) {
  return chancesIn(run(code).outputs[0]);
}

/** The chances of a list of equally likely values. */
export function evenly(values) {
  const share = (value) =>
    new Fraction(BigInt(values.filter((each) => each === value).length), BigInt(values.length));
  return Object.fromEntries([...new Set(values)].map((value) => [value, share(value).toString()]));
}

/** Rolls the dice in every way, one by one. A die is its number of sides, or its faces. */
export function byRolling(dice, score) {
  const rolls = dice
    .map((die) => (Array.isArray(die) ? die : Array.from({ length: die }, (_, at) => at + 1)))
    .reduce((all, faces) => all.flatMap((roll) => faces.map((face) => [...roll, face])), [[]]);
  return evenly(rolls.map((roll) => Number(score(...roll))));
}

export const sum = (...faces) => faces.reduce((total, face) => total + face, 0);
export const highFirst = (...faces) => faces.toSorted((a, b) => b - a);

/** The text that a refusal points at. */
export function pointedAt({ place: { lineText, column, width } }) {
  return lineText.slice(column - 1, column - 1 + width);
}
