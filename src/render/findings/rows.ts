import type { Distribution } from "../../engine/odds/distributions/distribution.js";
import { Fraction } from "../../engine/odds/numbers/fraction.js";
import { roundStep } from "../format/numbers.js";
import { shapeOf } from "./shape.js";

/** One total, or a range of them: `atLeast` is for its first and `atMost` for its last. */
export interface TotalsRow {
  readonly from: number;
  readonly to: number;
  readonly exactly: Fraction;
  readonly atLeast: Fraction;
  readonly atMost: Fraction;
}

/** The fewest rows that ranges need: each tail, and a bulk that straddles a round number. */
export const FEWEST_ROWS = 5;

/** A script can output one long roll hundreds of times at no cost to its budget. */
const lastRanges = new WeakMap<Distribution, { mostRows: number; rows: readonly TotalsRow[] }>();

/** A row for each total if there are at most `mostRows`, and otherwise for ranges that hold all. */
export function rowsOf(roll: Distribution, mostRows: number): Iterable<TotalsRow> {
  if (roll.support.length <= mostRows) return groupedBy(roll, (index) => index);
  const known = lastRanges.get(roll);
  if (known?.mostRows === mostRows) return known.rows;
  const rows = [...groupedBy(roll, groupIntoRanges(roll, mostRows))];
  lastRanges.set(roll, { mostRows, rows });
  return rows;
}

function* groupedBy(roll: Distribution, groupOf: (index: number) => number): Generator<TotalsRow> {
  const { support, ways, total } = roll;
  let [first, before, weight] = [0, 0n, 0n];
  for (let index = 0; index < support.length; index++) {
    weight += ways[index]!;
    if (index + 1 < support.length && groupOf(index + 1) === groupOf(index)) continue;
    const upTo = before + weight;
    yield {
      from: support[first]!,
      to: support[index]!,
      exactly: new Fraction(weight, total),
      atLeast: new Fraction(total - before, total),
      atMost: new Fraction(upTo, total),
    };
    [first, before, weight] = [index + 1, upTo, 0n];
  }
}

/** Each thin tail is one range, and the bulk is cut at round numbers. */
function groupIntoRanges(roll: Distribution, mostRows: number): (index: number) => number {
  const { support } = roll;
  const { first, last } = shapeOf(roll).bulk;
  const span = support[last]! - support[first]! + 1;
  const width = last - first + 3 <= mostRows ? 1 : roundStep(span / (mostRows - 3));
  // Dice start at 1, so ranges run 1 to 10 and 11 to 20.
  const rangeOf = (index: number): number => Math.ceil(support[index]! / width);
  const [lowest, highest] = [rangeOf(first), rangeOf(last)];
  return (index) => Math.min(Math.max(rangeOf(index), lowest - 1), highest + 1);
}
