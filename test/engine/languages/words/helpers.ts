import { DEFAULT_LIMITS } from "../../../../src/common/limits.js";
import { answer } from "../../../../src/engine/questions/answer.js";
import { Fraction } from "../../../../src/index.js";

export const ask = (source, ...followUps) => answer({ source, followUps }, DEFAULT_LIMITS);

export const ratio = (numerator, denominator = 1) =>
  String(new Fraction(BigInt(numerator), BigInt(denominator)));

/** The first output as one text: a chance, a mean, how often a contest is won, or a sweep's line. */
export function firstFigure({ report }) {
  const [output] = report.outputs;
  if (output.kind === "chance") return String(output.chance);
  if (output.kind === "series") return output.lines[0].points.join(" ");
  if (output.isContest) return `wins ${output.versus.higher}`;
  return `mean ${(output.rolls?.[0] ?? output).distribution.mean()}`;
}

export const mean = (numerator, denominator) => `mean ${ratio(numerator, denominator)}`;

/** Every way that some dice can fall. */
export function throwsOf(...sides) {
  return sides.reduce(
    (throws, faces) =>
      throws.flatMap((some) => Array.from({ length: faces }, (_, face) => [...some, face + 1])),
    [[]],
  );
}

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export function chanceBy(sides, passes) {
  const throws = throwsOf(...sides);
  return ratio(throws.filter(passes).length, throws.length);
}

export function meanBy(sides, worth) {
  const throws = throwsOf(...sides);
  return mean(sum(throws.map(worth)), throws.length);
}
