import { Fraction } from "../../engine/odds/numbers/fraction.js";
import type { Accuracy, RowsOutput } from "../../engine/report/report.js";
import { chanceText, EXACT } from "../format/chances.js";
import type { FigureOutput } from "./findings.js";
import { amount, isChance, shortFraction } from "../format/numbers.js";
import type { ChartView } from "../reply.js";

/** A labelled value, to print or to draw as a bar. It is put into words only if it is shown. */
export class Figure {
  readonly label: string;
  readonly value: Fraction;
  readonly isChance: boolean;
  private readonly accuracy: Accuracy;

  constructor(label: string, value: Fraction, isChance: boolean, accuracy: Accuracy) {
    this.label = label;
    this.value = value;
    this.isChance = isChance;
    this.accuracy = accuracy;
  }

  get text(): string {
    if (this.isChance) return chanceText(this.value, this.accuracy);
    return this.accuracy.estimate ? `≈${amount(this.value)}` : amount(this.value);
  }

  /** "11/20", where the fraction is short, exact and says more than the text. */
  get fraction(): string | null {
    const fraction = this.accuracy.estimate ? null : shortFraction(this.value);
    return fraction?.startsWith("1/") && this.text.startsWith("1 in ") ? null : fraction;
  }

  /** "Hit: 55% (11/20)". */
  get line(): string {
    const { label, text, fraction } = this;
    return fraction ? `${label}: ${text} (${fraction})` : `${label}: ${text}`;
  }
}

export function figureOf(figure: FigureOutput): Figure {
  return figure.kind === "chance"
    ? new Figure(figure.title, figure.chance, true, figure)
    : new Figure(figure.title, figure.value, false, figure);
}

/** The rows under a view, which only outcomes follow. A table holds chances if all its rows could. */
export function rowFigures(set: RowsOutput, view: ChartView): Figure[] {
  if (set.kind === "table" || view === "exactly") {
    const areChances = !set.holdsStatistics && set.rows.every(([, value]) => isChance(value));
    return set.rows.map(([label, value]) => new Figure(label, value, areChances, set));
  }
  const ordered = view === "at-most" ? set.rows : set.rows.toReversed();
  let sum = Fraction.ZERO;
  const entries = ordered.map(([label, value], index) => {
    sum = addedUp(sum, value);
    // The whole scale is certain, however the roll was computed.
    return new Figure(label, sum, true, index === ordered.length - 1 ? EXACT : set);
  });
  return view === "at-most" ? entries : entries.toReversed();
}

/** Unlike denominators multiply, and would grow with every row unless reduced. */
function addedUp(sum: Fraction, value: Fraction): Fraction {
  if (sum.isZero()) return value;
  if (value.isZero()) return sum;
  return sum.denominator === value.denominator ? sum.plus(value) : sum.plus(value).reduced();
}
