import { Fraction } from "../../engine/odds/numbers/fraction.js";
import type { Accuracy, RollOutput, RowsOutput, Unit } from "../../engine/report/report.js";
import { EXACT, formatChance, formatMean } from "../format/chances.js";
import { formatAmount, shortFraction } from "../format/numbers.js";
import type { ChartView } from "../reply.js";
import type { FigureOutput } from "./finding.js";

/** Well inside the range of a double, so that differences of sizes stay finite. */
const LARGEST_SIZE = 1e300;

/** A labelled value, to print or to draw. It is put into words only if it is shown. */
export class Figure {
  readonly label: string;
  readonly value: Fraction;
  readonly unit: Unit | "mean";
  readonly accuracy: Accuracy;
  #size: number | undefined;
  #closeCalls: Map<Figure, number> | undefined;

  constructor(label: string, value: Fraction, unit: Unit | "mean", accuracy: Accuracy) {
    this.label = label;
    this.value = value;
    this.unit = unit;
    this.accuracy = accuracy;
  }

  get isChance(): boolean {
    return this.unit === "chance";
  }

  /** The value as a double, for geometry. */
  get size(): number {
    this.#size ??= Math.min(Math.max(this.value.toNumber(), -LARGEST_SIZE), LARGEST_SIZE);
    return this.#size;
  }

  get text(): string {
    if (this.unit === "chance") return formatChance(this.value, this.accuracy);
    if (this.unit === "mean") return formatMean(this.value, this.accuracy);
    return this.accuracy.estimate ? `≈${formatAmount(this.value)}` : formatAmount(this.value);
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

  /** Exact. Long fractions are multiplied only if their doubles are too close to call, and only once. */
  compare(other: Figure): number {
    const gap = this.size - other.size;
    if (Math.abs(gap) > Math.abs(this.size) * 1e-9) return Math.sign(gap);
    this.#closeCalls ??= new Map();
    const order = this.#closeCalls.get(other) ?? this.value.compare(other.value);
    this.#closeCalls.set(other, order);
    return order;
  }
}

export function figureOf(output: FigureOutput, label = output.title): Figure {
  return output.kind === "chance"
    ? new Figure(label, output.chance, "chance", output)
    : new Figure(label, output.value, "number", output);
}

export function meanOf(roll: RollOutput, label = roll.title): Figure {
  return new Figure(label, roll.distribution.mean(), "mean", roll);
}

/** The rows under a view, which only outcomes follow. */
export function rowFigures(set: RowsOutput, view: ChartView): Figure[] {
  const figures = set.rows.map(([label, value]) => new Figure(label, value, set.unit, set));
  return set.kind === "outcomes" ? accumulate(figures, view) : figures;
}

/** The steps of a scale, worst first, each with those above or below it as the view asks. */
export function accumulate(steps: readonly Figure[], view: ChartView): Figure[] {
  if (view === "exactly") return [...steps];
  const ordered = view === "at-most" ? steps : steps.toReversed();
  let sum = Fraction.ZERO;
  const sums = ordered.map(({ label, value, accuracy }, index) => {
    sum = addUp(sum, value);
    // The whole scale is certain, however the roll was computed.
    return new Figure(label, sum, "chance", index === ordered.length - 1 ? EXACT : accuracy);
  });
  return view === "at-most" ? sums : sums.toReversed();
}

/** Unlike denominators multiply, and would grow with every row unless reduced. */
function addUp(sum: Fraction, value: Fraction): Fraction {
  if (sum.isZero()) return value;
  if (value.isZero()) return sum;
  return sum.denominator === value.denominator ? sum.plus(value) : sum.plus(value).reduced();
}

/** The first of the lowest and the first of the highest. There must be at least one figure. */
export function extremesOf(figures: readonly Figure[]): [lowest: Figure, highest: Figure] {
  return [
    figures.reduce((least, figure) => (figure.compare(least) < 0 ? figure : least)),
    figures.reduce((most, figure) => (figure.compare(most) > 0 ? figure : most)),
  ];
}
