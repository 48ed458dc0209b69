import { Fraction } from "../../engine/odds/numbers/fraction.js";
import type {
  Accuracy,
  ComparisonOutput,
  RollOutput,
  RowsOutput,
  Versus,
} from "../../engine/report/report.js";
import { counted, listed } from "../../common/wording.js";
import { chanceText, meanText, percent } from "../format/chances.js";
import { type Figure, figureOf, rowFigures } from "./figures.js";
import { type Finding, variantsOf } from "./findings.js";
import { amount, decimal, range, shortFraction, whole } from "../format/numbers.js";
import { shapeOf } from "./shape.js";

/** One answer in words. */
export interface Summary {
  readonly headline: string;
  /** The lines that complete it, such as the rolls of a comparison. */
  readonly parts: readonly string[];
  /** The spread, or the exact fractions: worth a line only where there is room. */
  readonly detail?: string;
}

const MOST_ROWS_IN_A_LINE = 6;
const MOST_MEANS_IN_A_LINE = 4;
const DEVIATIONS_IN_95_PERCENT = 1.96;
/** More rows than any message holds, so a longer table is still found not to fit. */
const MOST_PARTS = 200;

export function summariesOf(finding: Finding): Summary[] {
  switch (finding.kind) {
    case "roll": {
      const { roll, test } = finding;
      if (test) return [{ headline: figureOf(test).line, parts: [], detail: rollLine(roll) }];
      return [{ headline: rollLine(roll), parts: [], detail: spreadLine(roll) }];
    }
    case "comparison": {
      const { rolls, versus } = finding;
      const detail = versus
        ? fractionsLine([versus.higher, versus.tie, versus.lower], finding)
        : undefined;
      return [{ headline: comparisonLine(finding), parts: rolls.map(rollLine), detail }];
    }
    case "rows":
      return finding.sets.map(rowsSummary);
    case "figures":
      return finding.figures.map((figure) => ({ headline: figureOf(figure).line, parts: [] }));
  }
}

function rollLine(roll: RollOutput): string {
  const { distribution, title } = roll;
  if (isConstant(roll)) return `${title}: always ${whole(distribution.minimum())}`;
  const { caption, figure } = typicalTotal(roll);
  const typical = caption === "each total" ? "all equally likely" : `${caption} ${figure}`;
  const extent = range(distribution.minimum(), distribution.maximum());
  const doubt = roll.estimate ? " in samples" : roll.remaining.isZero() ? "" : " (cut short)";
  return `${title}: mean ${meanOf(roll)}, ${extent}${doubt}, ${typical}`;
}

export function meanOf(roll: RollOutput): string {
  return meanText(roll.distribution.mean(), roll);
}

export function isConstant({ distribution, estimate, remaining }: RollOutput): boolean {
  return distribution.support.length === 1 && !estimate && remaining.isZero();
}

/** The most likely total. Where samples or many ties make that meaningless, the next best thing. */
export function typicalTotal(roll: RollOutput): {
  caption: "most likely" | "median" | "each total";
  figure: string;
} {
  const { distribution, estimate } = roll;
  const { modes, median } = shapeOf(distribution);
  const count = modes.length;
  if (estimate) return { caption: "median", figure: `≈${whole(median)}` };
  if (count > 1 && count === distribution.support.length) {
    return { caption: "each total", figure: chanceText(new Fraction(1n, BigInt(count)), roll) };
  }
  if (count <= 2) return { caption: "most likely", figure: listed(modes.map(whole), "or") };
  const [first, last] = [modes[0]!, modes.at(-1)!];
  if (last - first + 1 === count) return { caption: "most likely", figure: range(first, last) };
  return { caption: "median", figure: whole(median) };
}

function spreadLine(roll: RollOutput): string | undefined {
  const { support } = roll.distribution;
  if (support.length === 1) return undefined;
  const { middle, median } = shapeOf(roll.distribution);
  const deviation = roll.distribution.standardDeviation();
  const usual = range(support[middle.first]!, support[middle.last]!);
  const measures = [`Median ${whole(median)}, standard deviation ${decimalOf(deviation)}`];
  if (middle.last - middle.first + 1 < support.length) {
    measures.push(`${percent(middle.chance, 0)} of rolls are ${usual}`);
  }
  if (roll.estimate) {
    const margin = (DEVIATIONS_IN_95_PERCENT * deviation) / Math.sqrt(roll.estimate.samples);
    measures.push(`the mean is good to ±${decimalOf(margin)}`);
  }
  return `${measures.join("; ")}.`;
}

function decimalOf(value: number): string {
  return decimal(new Fraction(BigInt(Math.round(value * 1e9)), 10n ** 9n));
}

function comparisonLine(comparison: ComparisonOutput): string {
  const { title, rolls, versus } = comparison;
  if (versus) return `${title}: ${versusText(comparison, versus)}`;
  const { names } = variantsOf(rolls.map((roll) => roll.title));
  if (rolls.length <= MOST_MEANS_IN_A_LINE) {
    const means = rolls.map((roll, index) => `${meanOf(roll)} (${names[index]})`);
    return `${title}: mean ${means.join(", ")}`;
  }
  const ranked = rolls.toSorted((a, b) => a.distribution.mean().compare(b.distribution.mean()));
  const [lowest, highest] = [ranked[0]!, ranked.at(-1)!].map((r) => `${meanOf(r)} (${r.title})`);
  return `${title}: means from ${lowest} to ${highest}`;
}

function versusText(comparison: ComparisonOutput, versus: Versus): string {
  const [higher, tie, lower] = [versus.higher, versus.tie, versus.lower].map((chance) =>
    chanceText(chance, comparison),
  );
  return `${comparison.rolls[0]!.title} is higher ${higher}, tied ${tie}, lower ${lower}`;
}

/** The fractions behind a headline's figures, if all are exact and short. */
function fractionsLine(values: readonly Fraction[], { estimate }: Accuracy): string | undefined {
  const isWhole = ({ numerator, denominator }: Fraction): boolean => numerator % denominator === 0n;
  if (estimate || values.every(isWhole)) return undefined;
  const fractions = values.map((value) => (isWhole(value) ? amount(value) : shortFraction(value)));
  return fractions.includes(null) ? undefined : `As fractions: ${fractions.join(", ")}.`;
}

function rowsSummary(set: RowsOutput): Summary {
  const entries = rowFigures(set, "exactly");
  if (entries.length <= MOST_ROWS_IN_A_LINE) {
    // A label that ends in a digit would run into its figure.
    const pairs = entries.map(
      ({ label, text }) => `${label}${/\d$/.test(label) ? " →" : ""} ${text}`,
    );
    const detail = fractionsLine(
      entries.map(({ value }) => value),
      set,
    );
    return { headline: `${set.title}: ${pairs.join(", ")}`, parts: [], detail };
  }
  const named = ({ label, text }: Figure): string => `${text} (${label})`;
  const lowest = entries.reduce((a, b) => (b.value.compare(a.value) < 0 ? b : a));
  const highest = entries.reduce((a, b) => (b.value.compare(a.value) > 0 ? b : a));
  const size = counted(entries.length, set.kind === "table" ? "row" : "outcome");
  return {
    headline: `${set.title}: ${size}, from ${named(lowest)} to ${named(highest)}`,
    parts: entries.slice(0, MOST_PARTS).map(({ line }) => line),
  };
}
