import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checkNotation } from "../../../../src/engine/languages/notation/check/index.js";
import { estimate } from "../../../../src/engine/languages/notation/roll/estimate.js";
import { EveryRoll } from "../../../../src/engine/languages/notation/exact/every-roll.js";
import { Solver } from "../../../../src/engine/languages/notation/exact/solver.js";
import { Roller } from "../../../../src/engine/languages/notation/roll/roller.js";
import { settingsFrom } from "../../../../src/engine/languages/notation/settings.js";
import { Dependencies } from "../../../../src/engine/languages/notation/plan/dependencies.js";
import { Budget } from "../../../../src/common/budget.js";
import { DiceError, LimitError } from "../../../../src/common/errors.js";
import { DEFAULT_LIMITS } from "../../../../src/common/limits.js";
import { anyExpression, anySet } from "./expressions.js";
import { chancesOf, parse } from "./helpers.js";

const RUNS = 6 * fc.readConfigureGlobal().numRuns;
const anyDepth = fc.integer({ min: 0, max: 2 });

function attempt(compute) {
  try {
    return compute();
  } catch (error) {
    if (!(error instanceof DiceError)) throw error;
    fc.pre(!(error instanceof LimitError));
    return null;
  }
}

function planOf(text, depth) {
  const program = attempt(() =>
    checkNotation(parse(text), settingsFrom({ depth }, []), new Budget()),
  );
  fc.pre(program !== null);
  return program.instructions.at(-1).plan;
}

/** No shortcut of any kind: the roller, through every sequence of faces. */
function byEveryFace(plan, depth) {
  const budget = new Budget({ ...DEFAULT_LIMITS, work: 1_000_000 });
  const chooser = new EveryRoll(budget);
  const roller = new Roller(chooser, depth, budget);
  const { earlier } = new Dependencies(plan, budget);
  return chooser.distributionOf(() => {
    roller.begin(earlier);
    return roller.valueOf(plan);
  });
}

function expectSolverEqualsRoller(text, depth) {
  const plan = planOf(text, depth);
  const rolled = attempt(() => byEveryFace(plan, depth));
  const solved = attempt(() => new Solver(depth, new Budget()).distributionOf(plan));
  expect(solved && chancesOf(solved)).toEqual(rolled && chancesOf(rolled));
}

describe("the exact engine", () => {
  it("equals the roller on sets with any modifiers", () => {
    fc.assert(
      fc.property(anySet, anyDepth, (text, depth) => expectSolverEqualsRoller(text, depth)),
      { numRuns: RUNS },
    );
  });

  it("equals the roller on expressions that reuse dice and branch", () => {
    fc.assert(
      fc.property(anyExpression, anyDepth, (text, depth) => expectSolverEqualsRoller(text, depth)),
      { numRuns: RUNS },
    );
  });
});

describe("an estimate", () => {
  it("lies within its margin of the exact chances", () => {
    const samples = 1000;
    let [chances, outside] = [0, 0];
    fc.assert(
      fc.property(fc.oneof(anySet, anyExpression), anyDepth, fc.nat(), (text, depth, seed) => {
        const plan = planOf(text, depth);
        const exact = attempt(() => new Solver(depth, new Budget()).distributionOf(plan));
        fc.pre(exact !== null);
        const sampled = estimate(
          plan,
          settingsFrom({ depth, samples, seed }, []),
          1e8,
          new Budget(),
        );
        const { margin } = sampled.estimate;
        expect(margin).toBeCloseTo(0.031, 3);
        expect(exact.values()).toEqual(expect.arrayContaining(sampled.values()));
        const pairs = exact
          .values()
          .map((value) => [exact.probability(value), sampled.probability(value)]);
        for (const [truth, guess] of [...pairs, [exact.remaining, sampled.remaining]]) {
          const error = Math.abs(truth.toNumber() - guess.toNumber());
          // Five standard errors at the worst, where the margin is two.
          expect(error).toBeLessThan(2.5 * margin);
          chances++;
          if (error > margin) outside++;
        }
      }),
    );
    expect(outside / chances).toBeLessThan(0.05);
  });
});
