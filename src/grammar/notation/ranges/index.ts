// The grammar leaves a range or a list wherever one stands for a number. This finds and names
// them, and puts numbers in their place, so that the checker only ever sees an ordinary tree.
import { errorAt } from "../../input/source.js";
import type { Notation, SweptNumber } from "../tree.js";
import { asNegativeStart, refuseAfterEquals, refuseBareRival } from "./ambiguities.js";
import { findRanges, isNode } from "./find.js";
import { nameOf } from "./names.js";

const MAY_HAVE_RANGE = /\.\.|\d *,/;

/** @throws DiceError for a range that could also mean "any of these". */
export function withSweep(written: Notation): Notation {
  if (!MAY_HAVE_RANGE.test(written.span.source.code)) return written;
  const found = findRanges(written, []).sort((a, b) => a.range.span.start - b.range.span.start);
  if (found.length === 0) return written;
  // Instructions can share their axes, but none can have more than two.
  const third = found[2 * written.instructions.length];
  if (third) {
    throw errorAt(
      third.range.span,
      "syntax",
      `A chart can show two ranges, and this has ${found.length}.`,
      {
        advice: "Put a single number in place of one of them.",
      },
    );
  }
  for (const each of found) refuseAfterEquals(each);
  refuseBareRival(written, found.at(-1)!);

  const holders = new Set(found.flatMap(({ around }) => around));
  const at = (numbers: readonly number[]): Notation => {
    const chosen = new Map<unknown, number>(found.map(({ range }, i) => [range, numbers[i]!]));
    const copy = (node: unknown): unknown => {
      if (!isNode(node) || !holders.has(node)) return chosen.get(node) ?? node;
      if (Array.isArray(node)) return node.map(copy);
      return Object.fromEntries(Object.entries(node).map(([field, part]) => [field, copy(part)]));
    };
    return copy(written) as Notation;
  };
  const ranges = found.map((each): SweptNumber => {
    const { runs, span } = each.range;
    return { runs, span, name: nameOf(each), otherReading: asNegativeStart(each) };
  });
  return { ...at(ranges.map(({ runs }) => runs[0]!.from)), sweep: { ranges, at } };
}
