import type { Clause, Slot, Slots } from "../../../../grammar/words/frame.js";

/** The clause with its value changed, at every point of its range if it has one. */
export function mapValue<Some extends Slot>(
  clause: Clause<Some>,
  change: (value: Slots[Some]) => Slots[Some],
): Clause<Some> {
  const { value, range } = clause;
  return {
    ...clause,
    value: change(value),
    range: range && { ...range, valueAt: (number: number) => change(range.valueAt(number)) },
  };
}
