import type { Distribution } from "../../engine/odds/distributions/distribution.js";
import { Fraction } from "../../engine/odds/numbers/fraction.js";

/** A run of neighbouring totals, by their places in the support, and the chance of rolling one. */
export interface Stretch {
  readonly first: number;
  readonly last: number;
  readonly chance: Fraction;
}

/** Where a roll's weight lies. */
export interface Shape {
  readonly median: number;
  /** The most likely totals, ascending. */
  readonly modes: readonly number[];
  /** At least 80% of rolls. */
  readonly middle: Stretch;
  /** All but the tails that would be too thin to see. */
  readonly bulk: Stretch;
}

const shapes = new WeakMap<Distribution, Shape>();

/** Computed once for each roll: text, table and chart all ask, and a roll can be very long. */
export function shapeOf(roll: Distribution): Shape {
  const shape = shapes.get(roll) ?? {
    median: roll.quantile(new Fraction(1n, 2n)),
    modes: modesOf(roll),
    middle: withoutTails(roll, 10n),
    bulk: withoutTails(roll, 1000n),
  };
  shapes.set(roll, shape);
  return shape;
}

function modesOf({ support, ways }: Distribution): number[] {
  const most = ways.reduce((best, weight) => (weight > best ? weight : best));
  return support.filter((_, index) => ways[index] === most);
}

/** Takes from each end as many totals as together hold no more than one part in `parts`. */
function withoutTails({ ways, total }: Distribution, parts: bigint): Stretch {
  const allowed = total / parts;
  let [first, last, below, above] = [0, ways.length - 1, 0n, 0n];
  while (ways[first]! <= allowed - below) below += ways[first++]!;
  while (ways[last]! <= allowed - above) above += ways[last--]!;
  return { first, last, chance: new Fraction(total - below - above, total) };
}
