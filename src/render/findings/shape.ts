import type { Distribution } from "../../engine/odds/distributions/distribution.js";
import { Fraction } from "../../engine/odds/numbers/fraction.js";

/** A run of neighbouring totals, by their places in the support, and the chance of rolling one. */
export interface TotalsSpan {
  readonly first: number;
  readonly last: number;
  readonly chance: Fraction;
}

/** Where a roll's weight lies. */
export interface Shape {
  readonly median: number;
  /** The chance of 0, where that towers over the other totals as an attack's misses do. */
  readonly zeroSpike: Fraction | null;
  /** The most likely totals, ascending. A spike at 0 is not counted. */
  readonly modes: readonly number[];
  /** At least 80% of rolls. */
  readonly middle: TotalsSpan;
  /** All but the tails that would be too thin to see. */
  readonly bulk: TotalsSpan;
}

const FEWEST_TOTALS_BESIDE_A_SPIKE = 4;
const shapes = new WeakMap<Distribution, Shape>();

/** Computed once for each roll: text, table and chart all ask, and a roll can be very long. */
export function shapeOf(roll: Distribution): Shape {
  const shape = shapes.get(roll) ?? measureShape(roll);
  shapes.set(roll, shape);
  return shape;
}

function measureShape(roll: Distribution): Shape {
  const { support, ways, total } = roll;
  const first = hasZeroSpike(roll) ? 1 : 0;
  const most = greatest(ways.slice(first));
  return {
    median: roll.quantile(new Fraction(1n, 2n)),
    zeroSpike: first === 1 ? new Fraction(ways[0]!, total) : null,
    modes: support.filter((_, index) => index >= first && ways[index] === most),
    middle: withoutTails(roll, 10n),
    bulk: withoutTails(roll, 1000n),
  };
}

/** A count of rare successes is also most often 0, but there each next total is rarer again. */
function hasZeroSpike({ support, ways }: Distribution): boolean {
  if (support[0] !== 0 || support.length <= FEWEST_TOTALS_BESIDE_A_SPIKE) return false;
  const isFalling = support[2] === 2 * support[1]! && ways[1]! > ways[2]!;
  return !isFalling && ways[0]! > greatest(ways.slice(1));
}

function greatest(weights: readonly bigint[]): bigint {
  return weights.reduce((most, weight) => (weight > most ? weight : most));
}

/** Takes from each end as many totals as together hold no more than one part in `parts`. */
function withoutTails({ ways, total }: Distribution, parts: bigint): TotalsSpan {
  const allowed = total / parts;
  let [first, last, below, above] = [0, ways.length - 1, 0n, 0n];
  while (ways[first]! <= allowed - below) below += ways[first++]!;
  while (ways[last]! <= allowed - above) above += ways[last--]!;
  return { first, last, chance: new Fraction(total - below - above, total) };
}
