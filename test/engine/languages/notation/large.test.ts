// Past the budget for exact odds, an answer is estimated rather than refused.
import { describe, expect, it } from "vitest";
import { Budget } from "../../../../src/common/budget.js";
import { notationRoll } from "../../../../src/engine/languages/notation/index.js";
import { report } from "./helpers.js";

const options = { limits: { work: 30_000_000 } };

describe("a large roll", () => {
  it.each([100, 300, 500, 1000])("of %id50 can be set against another", (dice) => {
    const [{ versus, estimate }] = report(`${dice}d50 vs ${dice}d50`, options).outputs;
    const lead = Math.abs(versus.higher.toNumber() - versus.lower.toNumber());
    expect(lead).toBeLessThanOrEqual(3 * (estimate?.margin ?? 0));
  });

  it("stays exact where only the comparison is too costly", () => {
    const [chance, roll] = report("500d50 >= 500d50+100", options).outputs;
    expect(roll.estimate).toBeNull();
    // The difference is all but normal, with a deviation of 456.3.
    expect(Math.abs(chance.chance.toNumber() - 0.4137)).toBeLessThan(2 * chance.estimate.margin);
  });

  it("of groups is estimated, close below what the dice's sum allows", () => {
    const { distribution, estimate } = report("100d10g15", options).outputs[0];
    expect(estimate.samples).toBeGreaterThan(1000);
    // The sum averages 550, and rounding down to whole groups loses 7 of it.
    expect(distribution.mean().toNumber()).toBeCloseTo(543 / 15, 0);
  });
});

it("charges a script for reading even the shortest notation", () => {
  const budget = new Budget();
  notationRoll("1", {}, {}, budget);
  expect(budget.limits.work / (budget.limits.work - budget.available)).toBeLessThan(30_000);
});
