import { counted } from "../../common/wording.js";
import type { Fraction } from "../../engine/odds/numbers/fraction.js";
import type { Accuracy, ChanceOutput, RowsOutput, Versus } from "../../engine/report/report.js";
import { formatChance } from "../format/chances.js";
import { formatAmount, formatWhole, shortFraction } from "../format/numbers.js";
import type { Paragraph } from "../reply.js";
import { extremesOf, type Figure, figureOf, meanOf, rowFigures } from "./figures.js";
import type { FigureOutput, Finding, RollFinding, RollsFinding, SeriesFinding } from "./finding.js";
import {
  describeCentre,
  describeExtent,
  describeRoll,
  describeSpread,
  isConstant,
} from "./roll-summary.js";
import { isMinor, isSupporting, pointsOf } from "./series.js";
import { describeLines, headlineSeries } from "./trend.js";

/** One answer in words. */
export interface AnswerSummary {
  readonly headline: string;
  /** Stretches of the headline to strike through. */
  readonly struck?: Paragraph["struck"];
  /** It is shown in plain type, unless it is the first answer. */
  readonly isMinor?: boolean;
  /** It sums up more results than a chart can show, so the full report must be attached. */
  readonly isAbridged?: boolean;
  /** The lines that complete it, such as the rolls of a comparison. */
  readonly parts: readonly string[];
  /** The spread, or the exact fractions: worth a line only where there is room. */
  readonly detail?: string;
}

const MOST_ROWS_IN_A_LINE = 6;
const MOST_MEANS_IN_A_LINE = 4;
/** A longer list is not read in a message. The chart and the table have every item. */
const MOST_LISTED = 8;
const MOST_LEFT_TO_A_CHART = 40;

export function summariesOf(finding: Finding): AnswerSummary[] {
  switch (finding.kind) {
    case "roll":
      return summariseRoll(finding);
    case "rolls":
      return summariseRolls(finding);
    case "rows":
      return finding.sets.map(summariseRows);
    case "figures":
      return summariseFigures(finding.figures);
    case "series":
      return [summariseSeries(finding)];
  }
}

function summariseRoll({ roll, test, figures }: RollFinding): AnswerSummary[] {
  if (test) {
    const answer = { headline: figureOf(test).line, parts: [], detail: describeRoll(roll) };
    return [answer, ...summariseFigures(figures)];
  }
  const detail = describeSpread(roll);
  if (figures.length === 0) return [{ headline: describeRoll(roll), parts: [], detail }];
  const others = figures.map((figure) => `${figure.title}: ${figureOf(figure).text}`);
  const headline = [`${roll.title}: ${describeCentre(roll)}`, ...others].join(" · ");
  if (isConstant(roll)) return [{ headline, parts: [] }];
  return [{ headline, parts: [], detail: `Range ${describeExtent(roll)}. ${detail ?? ""}`.trim() }];
}

function summariseFigures(outputs: readonly FigureOutput[]): AnswerSummary[] {
  const figures = outputs.map((output) => figureOf(output));
  if (figures.length <= MOST_LISTED)
    return figures.map(({ line }) => ({ headline: line, parts: [] }));
  const chances = figures.filter(({ isChance }) => isChance);
  const numbers = figures.filter(({ isChance }) => !isChance);
  return [chances, numbers]
    .filter(({ length }) => length > 0)
    .map((alike) => ({
      headline: `${counted(alike.length, alike[0]!.unit)}: ${describeExtremes(alike)}`,
      isAbridged: figures.length > MOST_LEFT_TO_A_CHART,
      parts: [],
    }));
}

function describeExtremes(figures: readonly Figure[]): string {
  const [lowest, highest] = extremesOf(figures);
  const named = ({ label, text }: Figure): string => `${text} (${label})`;
  if (figures.length === 1) return named(lowest);
  return lowest === highest ? `all ${lowest.text}` : `from ${named(lowest)} to ${named(highest)}`;
}

function summariseRolls(finding: RollsFinding): AnswerSummary[] {
  const { title, rolls, names, comparison, means } = finding;
  if (comparison?.versus && comparison.isContest) {
    return [summariseContest(finding, comparison.versus, comparison)];
  }
  const isFew = rolls.length <= MOST_MEANS_IN_A_LINE;
  if (isFew && !comparison)
    return rolls.map((roll) => ({ headline: describeRoll(roll), parts: [] }));
  const parts =
    rolls.length <= MOST_LISTED ? rolls.map((roll, index) => describeRoll(roll, names[index])) : [];
  const figures = rolls.map((roll, index) => meanOf(roll, names[index]));
  if (isFew) {
    const listed = figures.map(({ text, label }) => `${text} (${label})`).join(", ");
    const versus = comparison?.versus && describeVersus(names[0]!, comparison.versus, comparison);
    return [{ headline: `${title}: mean ${listed}`, parts: versus ? [...parts, versus] : parts }];
  }
  if (means && !comparison) return [{ headline: headlineSeries(means), parts }];
  const subject = title || counted(rolls.length, "roll");
  return [{ headline: `${subject}: means ${describeExtremes(figures)}`, parts }];
}

function summariseContest(
  finding: RollsFinding,
  versus: Versus,
  accuracy: Accuracy,
): AnswerSummary {
  const { title, rolls, names } = finding;
  const odds = describeVersus(names[0]!, versus, accuracy);
  const target = testOfTarget(finding);
  if (target) {
    const { text, fraction } = figureOf(target);
    const chance = `${text}${fraction ? ` (${fraction})` : ""}`;
    const headline = `${title}: ${chance} for ${formatWhole(rolls[1]!.distribution.minimum())} or more`;
    return { headline, parts: [odds], detail: describeRoll(rolls[0]!) };
  }
  return {
    headline: `${title}: ${odds}`,
    parts: rolls.map((roll) => describeRoll(roll)),
    detail: listFractions([versus.higher, versus.tie, versus.lower], accuracy),
  };
}

/** A contest against a fixed number is a roll against a target, which meeting the number passes. */
export function testOfTarget({ rolls, comparison }: RollsFinding): ChanceOutput | null {
  const [roll, target] = rolls;
  if (!comparison?.versus || !comparison.isContest || !roll || !target) return null;
  if (isConstant(roll) || !isConstant(target)) return null;
  const { versus, remaining, remainingBeforeFilter, estimate } = comparison;
  const least = target.distribution.minimum();
  return {
    kind: "chance",
    title: `${roll.title} >= ${least}`,
    chance: versus.higher.plus(versus.tie),
    testedRoll: { ...roll, marked: (total) => total >= least },
    remaining,
    remainingBeforeFilter,
    estimate,
  };
}

function describeVersus(name: string, versus: Versus, accuracy: Accuracy): string {
  const [higher, tie, lower] = [versus.higher, versus.tie, versus.lower].map((chance) =>
    formatChance(chance, accuracy),
  );
  return `${name} is higher ${higher}, tied ${tie}, lower ${lower}`;
}

/** The fractions behind a headline's figures, if all are exact and short. */
function listFractions(values: readonly Fraction[], { estimate }: Accuracy): string | undefined {
  const isWhole = ({ numerator, denominator }: Fraction): boolean => numerator % denominator === 0n;
  if (estimate || values.every(isWhole)) return undefined;
  const fractions = values.map((value) =>
    isWhole(value) ? formatAmount(value) : shortFraction(value),
  );
  return fractions.includes(null) ? undefined : `As fractions: ${fractions.join(", ")}.`;
}

function summariseRows(set: RowsOutput): AnswerSummary {
  const figures = rowFigures(set, "exactly");
  if (figures.length <= MOST_ROWS_IN_A_LINE) {
    // A label that ends in a digit would run into its figure.
    const pairs = figures.map(
      ({ label, text }) => `${label}${/\d$/.test(label) ? " →" : ""} ${text}`,
    );
    const values = figures.map(({ value }) => value);
    return {
      headline: `${set.title}: ${pairs.join(", ")}`,
      parts: [],
      detail: listFractions(values, set),
    };
  }
  const size = counted(figures.length, set.kind === "table" ? "row" : "outcome");
  return {
    headline: `${set.title}: ${size}, ${describeExtremes(figures)}`,
    parts: figures.length <= MOST_LISTED ? figures.map(({ line }) => line) : [],
  };
}

function summariseSeries(series: SeriesFinding): AnswerSummary {
  const [lowest, highest] = extremesOf(series.lines.flatMap(pointsOf));
  if (isSupporting(series) && lowest === highest && series.title !== "") {
    return { headline: `${series.title}: mean ${lowest.text}`, isMinor: true, parts: [] };
  }
  return {
    headline: headlineSeries(series),
    isMinor: isMinor(series),
    parts: describeLines(series),
  };
}
