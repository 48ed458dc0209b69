import { describe, expect, it } from "vitest";
import type { Output } from "../../../src/engine/report/report.js";
import { findingsOf } from "../../../src/render/findings/findings.js";
import { summariesOf } from "../../../src/render/findings/summary.js";
import { ratio, report, series, toHit, upTo, version } from "../reports.js";

const summaries = (...outputs: Output[]) => findingsOf(report(outputs)).flatMap(summariesOf);
const headline = (...outputs: Output[]) => summaries(...outputs)[0].headline;
const through = (percents: number[]) => (value: number) => ratio(percents[value - 1], 100);
const trend = (percents: number[]) =>
  headline(series("Hit", upTo(1, percents.length), { Hit: through(percents) }));

describe("the trend of one line", () => {
  it("runs from one end of the range to the other", () => {
    expect(headline(series("Hit", upTo(12, 20), { Hit: toHit(7) }))).toBe(
      "Hit by AC: 80% at 12, falling to 40% at 20",
    );
  });

  it("reads upwards, in whatever order the values were asked", () => {
    expect(headline(series("Hit", [20, 10, 15], { Hit: toHit(7) }))).toBe(
      "Hit by AC: 90% at 10, falling to 40% at 20",
    );
  });

  it.each([
    [[30], "30% at 1"],
    [[30, 30, 30], "30% throughout"],
    [[10, 20, 20, 40], "10% at 1, rising to 40% at 4"],
    [[100, 100, 50, 0, 0], "100% up to 2, falling to 0% from 4 on"],
    [[10, 50, 40, 20], "10% at 1, rising to 50% at 2, then falling to 20% at 4"],
    [[50, 10, 20], "50% at 1, falling to 10% at 2, then rising to 20% at 3"],
    [[20, 50, 10, 40], "between 10% at 3 and 50% at 2"],
  ])("claims no more than is so of %j", (percents, words) => {
    expect(trend(percents)).toBe(`Hit by AC: ${words}`);
  });

  it("sees a fall that is too small for a double", () => {
    const whole = 10n ** 400n;
    const nearlyAll = (value: number) => ratio(whole - BigInt(value), whole);
    expect(headline(series("Hit", [1, 2], { Hit: nearlyAll }))).toMatch(/falling/);
  });

  it("reads the numbers in values that have words around them", () => {
    const sweep = series("Hit", [20, 12], { Hit: toHit(7) });
    expect(headline({ ...sweep, parameter: "", values: ["AC 20", "AC 12"] })).toBe(
      "Hit: 80% at AC 12, falling to 40% at AC 20",
    );
    expect(headline({ ...sweep, parameter: "", values: ["Plate", "Hide"] })).toBe(
      "Hit: from 40% (Plate) to 80% (Hide)",
    );
  });

  it("says when the figures are means", () => {
    const means = { unit: "number", areMeans: true, parameter: "dice" } as const;
    expect(headline(series("Total", [1, 2], { Total: (n) => ratio(7 * n, 2) }, means))).toBe(
      "Total by dice: mean 3.50 at 1, rising to 7.00 at 2",
    );
  });
});

describe("the lead between rivals", () => {
  const lead = (axe: number[], bow: number[]) => {
    const lines = { Axe: through(axe), Bow: through(bow) };
    return headline(series("Hit", upTo(1, axe.length), lines, { linesAre: "rivals" }));
  };

  it.each([
    [[9, 8, 7], [1, 2, 3], "Axe is ahead throughout"],
    [[5, 5], [5, 5], "a tie throughout"],
    [[9, 8, 2, 1], [5, 5, 5, 5], "Axe is ahead up to AC 2, Bow from 3"],
    [[9, 8, 5, 1, 0], [5, 5, 5, 5, 5], "Axe is ahead up to AC 2, a tie at 3, Bow from 4"],
    [[5, 5, 1, 1], [5, 5, 5, 5], "a tie up to AC 2, Bow is ahead from 3"],
    [[1, 9, 9, 1], [5, 5, 5, 5], "Bow is ahead at AC 1, Axe from 2 to 3, Bow at 4"],
    [[9, 1, 9, 1, 9], [5, 5, 5, 5, 5], "the lead keeps changing; Axe is ahead at 3 of 5 values"],
  ])("is told for %j against %j", (axe, bow, words) => {
    expect(lead(axe, bow)).toBe(`Hit by AC: ${words}`);
  });

  it("is found between two versions of a sweep", () => {
    // A hit for 21 at +2 against one for 11 at +7: 21(23 - ac) > 11(28 - ac) while ac < 17.5.
    const damage = (bonus: number, size: number) =>
      series(
        "Damage",
        upTo(12, 20),
        { Damage: (ac) => toHit(bonus)(ac).times(ratio(size)) },
        { unit: "number" },
      );
    expect(headline(version(damage(2, 21), "GWM"), version(damage(7, 11), "Normal"))).toBe(
      "Damage by AC: GWM is ahead up to AC 17, Normal from 18",
    );
  });
});

it("tells of a changed sweep first, and then of its original", () => {
  const hit = (bonus: number) => series("Hit", upTo(12, 20), { Hit: toHit(bonus) });
  expect(summaries(version(hit(9), "bonus = 9"), version(hit(7), "original"))).toMatchObject([
    {
      headline: "Hit by AC · bonus = 9: 90% at 12, falling to 50% at 20",
      parts: ["original: 80% at 12, falling to 40% at 20"],
    },
  ]);
});

it("leads with the outcome that moves most", () => {
  const lines = { Miss: through([60, 10]), Weak: through([30, 50]), Strong: through([10, 40]) };
  expect(headline(series("Move", [1, 2], lines, { linesAre: "outcomes" }))).toBe(
    "Move by AC · Miss: 60% at 1, falling to 10% at 2",
  );
});

it("gives a grid's lowest and highest figures, with their places", () => {
  const lines = Object.fromEntries(upTo(0, 7).map((bonus) => [bonus, toHit(bonus)]));
  const grid = series("Hit", upTo(12, 14), lines, { linesAre: "values", lineParameter: "bonus" });
  expect(headline(grid)).toBe("Hit by AC: from 35% (AC 14, bonus = 0) to 80% (AC 12, bonus = 7)");
});
