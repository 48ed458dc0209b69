import fc from "fast-check";
import { expect, it } from "vitest";
import { FEWEST_ROWS, rowsOf } from "../../../src/render/findings/rows.js";
import { distributions } from "../arbitraries.js";

it("covers every total once, in no more rows than allowed, with the right chances", () => {
  fc.assert(
    fc.property(distributions, fc.integer({ min: FEWEST_ROWS, max: 40 }), (roll, mostRows) => {
      const rows = [...rowsOf(roll, mostRows)];
      expect(rows.length).toBeLessThanOrEqual(mostRows);
      const covered = rows.flatMap(({ from, to }) =>
        roll.values().filter((v) => v >= from && v <= to),
      );
      expect(covered).toEqual(roll.values());
      for (const { from, to, exactly, atLeast, atMost } of rows) {
        expect(exactly).toEqual(roll.matching((value) => value >= from && value <= to));
        expect(atLeast).toEqual(roll.atLeast(from));
        expect(atMost).toEqual(roll.atMost(to));
      }
    }),
  );
});
