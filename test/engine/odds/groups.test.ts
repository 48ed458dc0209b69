import fc from "fast-check";
import { expect, it } from "vitest";
import { Budget } from "../../../src/common/budget.js";
import { groupCounter } from "../../../src/engine/odds/evaluation/groups.js";

/** Tries every order: `best[used]` is the most groups, and then the most left towards the next. */
function byEveryOrder(values, target) {
  const best = [0];
  for (let used = 1; used < 2 ** values.length; used++) {
    const after = values.map((value, die) => {
      if (!(used & (1 << die))) return 0;
      const before = best[used ^ (1 << die)];
      return Math.min(before + Math.max(0, value), (Math.floor(before / target) + 1) * target);
    });
    best[used] = Math.max(...after);
  }
  return Math.floor(best.at(-1) / target);
}

it("finds the most groups that reach a target", () => {
  const anyDice = fc.array(fc.integer({ min: -1, max: 12 }), { maxLength: 11, size: "max" });
  fc.assert(
    fc.property(anyDice, fc.integer({ min: 1, max: 25 }), (values, target) => {
      expect(groupCounter(target, new Budget())(values)).toBe(byEveryOrder(values, target));
    }),
    { numRuns: 5 * fc.readConfigureGlobal().numRuns },
  );
});
