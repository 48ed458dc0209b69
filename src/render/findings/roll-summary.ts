// One roll in words.
import { listed } from "../../common/wording.js";
import { Fraction } from "../../engine/odds/numbers/fraction.js";
import type { RollOutput } from "../../engine/report/report.js";
import { formatChance, formatPercent } from "../format/chances.js";
import { formatDecimal, formatRange, formatWhole } from "../format/numbers.js";
import { meanOf } from "./figures.js";
import { shapeOf } from "./shape.js";

const DEVIATIONS_IN_95_PERCENT = 1.96;

/** "3d6: mean 10.50, 3 to 18, most likely 10 or 11". */
export function describeRoll(roll: RollOutput, name = roll.title): string {
  if (isConstant(roll)) return `${name}: ${describeCentre(roll)}`;
  return `${name}: ${describeCentre(roll)}, ${describeExtent(roll)}`;
}

export function describeCentre(roll: RollOutput): string {
  const { distribution } = roll;
  return isConstant(roll)
    ? `always ${formatWhole(distribution.minimum())}`
    : `mean ${meanOf(roll).text}`;
}

/** "3 to 18, most likely 10 or 11". */
export function describeExtent(roll: RollOutput): string {
  const { distribution } = roll;
  const { caption, figure } = typicalTotal(roll);
  const phrases = {
    "each total": "all equally likely",
    "chance of 0": `${figure} chance of 0`,
    "most likely": `most likely ${figure}`,
    median: `median ${figure}`,
  };
  const extent = formatRange(distribution.minimum(), distribution.maximum());
  const doubt = roll.estimate ? " in samples" : roll.remaining.isZero() ? "" : " (cut short)";
  return `${extent}${doubt}, ${phrases[caption]}`;
}

export function isConstant({ distribution, estimate, remaining }: RollOutput): boolean {
  return distribution.support.length === 1 && !estimate && remaining.isZero();
}

/** The most likely total. Where misses, samples or many ties make that meaningless, the next best thing. */
export function typicalTotal(roll: RollOutput): {
  caption: "most likely" | "median" | "each total" | "chance of 0";
  figure: string;
} {
  const { distribution, estimate } = roll;
  const { modes, median, zeroSpike } = shapeOf(distribution);
  const count = modes.length;
  if (zeroSpike) return { caption: "chance of 0", figure: formatChance(zeroSpike, roll) };
  if (estimate) return { caption: "median", figure: `≈${formatWhole(median)}` };
  if (count > 1 && count === distribution.support.length) {
    return { caption: "each total", figure: formatChance(new Fraction(1n, BigInt(count)), roll) };
  }
  if (count <= 2) return { caption: "most likely", figure: listed(modes.map(formatWhole), "or") };
  const [first, last] = [modes[0]!, modes.at(-1)!];
  if (last - first + 1 === count)
    return { caption: "most likely", figure: formatRange(first, last) };
  return { caption: "median", figure: formatWhole(median) };
}

export function describeSpread(roll: RollOutput): string | undefined {
  const { support } = roll.distribution;
  if (support.length === 1) return undefined;
  const { middle, median } = shapeOf(roll.distribution);
  const deviation = roll.distribution.standardDeviation();
  const usual = formatRange(support[middle.first]!, support[middle.last]!);
  const measures = [`Median ${formatWhole(median)}, standard deviation ${decimalOf(deviation)}`];
  if (middle.last - middle.first + 1 < support.length) {
    measures.push(`${formatPercent(middle.chance, 0)} of rolls are ${usual}`);
  }
  if (roll.estimate) {
    const margin = (DEVIATIONS_IN_95_PERCENT * deviation) / Math.sqrt(roll.estimate.samples);
    measures.push(`the mean is good to ±${decimalOf(margin)}`);
  }
  return `${measures.join("; ")}.`;
}

function decimalOf(value: number): string {
  return formatDecimal(new Fraction(BigInt(Math.round(value * 1e9)), 10n ** 9n));
}
