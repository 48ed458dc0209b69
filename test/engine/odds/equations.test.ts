import fc from "fast-check";
import { expect, it } from "vitest";
import { Budget } from "../../../src/common/budget.js";
import { solveByElimination } from "../../../src/engine/odds/processes/elimination.js";
import type { Equation, Unknowns } from "../../../src/engine/odds/processes/equations.js";
import { planCourse, solveByShooting } from "../../../src/engine/odds/processes/shooting.js";

/** For each state, its constant and its ways to come from states nearby. */
const walks = fc.array(
  fc.record({
    constant: fc.oneof(fc.constant(0n), fc.bigInt(0n, 2n ** 70n)),
    moves: fc.array(fc.tuple(fc.constantFrom(-3, -2, -1, 1, 2, 5), fc.bigInt(1n, 3n)), {
      maxLength: 4,
    }),
  }),
  { minLength: 2, maxLength: 30, size: "max" },
);

it("finds unknowns that satisfy the equations, by shooting as by elimination", () => {
  let shots = 0;
  fc.assert(
    fc.property(walks, (states) => {
      const equationsOf = (): Equation[] =>
        states.map(({ constant, moves }, state) => {
          // The state's own factor outweighs the others, so there is one solution.
          const terms = new Map([[state, 14n]]).set((state + 1) % states.length, -1n);
          for (const [move, ways] of moves)
            if (states[state + move]) terms.set(state + move, -ways);
          return { terms, constant };
        });
      const expectSolved = ({ numerators, denominator }: Unknowns): void => {
        expect(denominator).toBeGreaterThan(0n);
        for (const { terms, constant } of equationsOf()) {
          const sum = [...terms].reduce((all, [at, factor]) => all + factor * numerators[at]!, 0n);
          expect(sum).toBe(constant * denominator);
        }
      };
      expectSolved(solveByElimination(equationsOf(), new Budget()));
      const course = planCourse(equationsOf(), new Budget());
      if (!course) return;
      shots++;
      expectSolved(solveByShooting(course, new Budget()));
    }),
    { numRuns: 400 },
  );
  expect(shots).toBeGreaterThan(50);
});
