import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Budget } from "../../../../src/common/budget.js";
import { evaluateNotation, readNotation } from "../../../../src/engine/languages/notation/index.js";
import { evaluate } from "../../../../src/index.js";
import { refusalOf, report } from "./helpers.js";

const linesOf = ({ lines }) => lines.map(({ points }) => points.map(String).join(" "));
const firstLines = (text) => linesOf(report(text).outputs[0]);

function figuresOf(output) {
  if (output.kind === "chance") return [output.chance];
  return (output.rolls ?? [output]).map(({ distribution }) => distribution.mean());
}

describe("a sweep", () => {
  it.each([
    ["d20+7 >= 12..14", "target", "4/5 3/4 7/10"],
    ["d20+7 >= 14 ... 12", "target", "7/10 3/4 4/5"],
    ["d20+7 >= 10, 15, 20", "target", "9/10 13/20 2/5"],
    ["d100 <= 10,50,100", "target", "1/10 1/2 1/1"],
    ["d20 >= 1,19..20 adv", "target", "1/1 19/100 39/400"],
    ["d20 >= (5, 15)[AC]", "AC", "4/5 3/10"],
    ["(19..20) <= d20", "target", "1/10 1/20"],
    ["d4-3 >= -1..1", "target", "3/4 1/2 1/4"],
    ["d20+(-1..1) >= 15", "bonus", "1/4 3/10 7/20"],
    ["d4-(1..2)", "penalty", "3/2 1/2"],
    ["1..3d6", "dice", "7/2 7/1 21/2"],
    ["d(4,6,8)", "sides", "5/2 7/2 9/2"],
    ["2d6kh1..2", "kept", "161/36 7/1"],
    ["d4min(1..3)", "min", "5/2 11/4 13/4"],
    ["d4rr<2..3", "reroll", "3/1 7/2"],
    ["4d4c[>=3..4]", "target", "2/1 1/1"],
    ["2d2>=2 >= 1..2", "successes", "3/4 1/4"],
    ["2d6 = (6..7)", "target", "5/36 1/6"],
  ])("of %s runs along the %s", (text, parameter, points) => {
    expect(report(text).outputs[0].parameter).toBe(parameter);
    expect(firstLines(text)).toEqual([points]);
  });

  it("puts the first range on the axis, and gives the second a line for each value", () => {
    const [series] = report("(1..3)d2c[2] >= 1..2").outputs;
    expect(series).toMatchObject({ parameter: "dice", lineParameter: "target" });
    expect(linesOf(series)).toEqual(["1/2 3/4 7/8", "0/1 1/4 1/2"]);
  });

  it("has one axis where rivals have the same range", () => {
    expect(firstLines("(1..2)d6 vs (1..2)d8")).toEqual(["7/2 7/1", "9/2 9/1"]);
  });

  it("keeps its range in the title, and states it in the reading", () => {
    const { outputs, reading } = report("d20+7 >= 12..20");
    expect(outputs.map(({ title }) => title)).toEqual(["d20+7 >= 12..20", "d20+7"]);
    expect(reading).toMatch(/12 or more\. Then the same for target = 12 to 20$/);
  });

  it.each([
    ["(1..3)d10>=7", "counts, even with one die", "2/5 4/5 6/5"],
    ["2d4 >= 1..4", "counts, even where every die passes", "2/1 3/2 1/1 1/2"],
    ["2d6 >= 5..7", "tests the total, even where a die could pass", "5/6 13/18 7/12"],
    ["(1..2)d20kh1 >= 11", "tests the one die that is kept", "1/2 3/4"],
    ["2d4!>=4..5", "tests the total, as no face is a 5", "13/16 5/8"],
    ["2d2>=1..2 >= 2", "counts twice", "1/1 1/4"],
  ])("of %s %s", (text, _, points) => {
    expect(firstLines(text)).toEqual([points]);
  });

  it("offers the other reading as a sweep too", () => {
    expect(report("(1..3)d10>=7").suggestions).toEqual(["{(1..3)d10}>=7"]);
    expect(report("3d6 >= 2..7").suggestions).toEqual(["3d6c[>=2..7]"]);
    expect(report("2d6-1..3").suggestions).toEqual(["2d6+(-1..3)"]);
  });

  it.each(["4d6c[2..4]", "d[-2..3]", "d{1..4,4}", "(3,5)kh1", "2d6, 7", "max(d20>=10, 1)"])(
    "is not what %s asks for",
    (text) => {
      expect(report(text).outputs[0].kind).not.toBe("series");
    },
  );

  it.each([
    ["2d6 = 5..9", ["{2d6}c[5..9] = 1", "2d6 = (5..9)"]],
    ["2d6 != 7, 11", ["{2d6}c[7|11] = 0", "2d6 != (7, 11)"]],
    ["6d6=5,6", ["6d6c[5|6]", "{6d6}c[5|6] = 1", "6d6 = (5,6)"]],
    ["d20+7 vs 12..20", ["d20+7 >= 12..20"]],
    ["4d6r1..2", ["4d6r[1..2]", "4d6r=(1..2)"]],
    ["2d6-1..+3", ["2d6+(-1..+3)"]],
    ["8d6..10d6", ["(8..10)d6"]],
    ["d20+1,2,3 >= 15", ["d20+(1, 2, 3) >= 15"]],
  ])("written as %s is refused, with its spellings", (text, mends) => {
    expect(refusalOf(text).mends).toEqual(mends);
  });

  it("is refused past two ranges or 500 points, and names a point that fails", () => {
    expect(refusalOf("(1..2)d(4..5)+(1..2)").message).toContain("two ranges");
    expect(report("d20 >= 1..500").outputs[0].values).toHaveLength(500);
    for (const text of ["d20 >= 1..501", "(1..30)d6 >= 7..30", `d6 >= 1..${"9".repeat(30)}`])
      expect(refusalOf(text).kind).toBe("limit");
    expect(refusalOf("(1..3)d6dl1").message).toMatch(/^With dice = 1: Dropping/);
  });

  it.each([
    ["d20+7 >= 15", [">= 10..12"], "9/10 17/20 4/5"],
    ["2d6", [">= 3, 4"], "35/36 11/12"],
    ["d20+7 >= 12..13", ["+ 2"], "9/10 17/20"],
    ["d20 >= 11..12", ["with advantage"], "3/4 279/400"],
    ["(1..2)d6", [">= 6"], "1/6 13/18"],
  ])("follows %s with %j", (text, followUps, points) => {
    expect(linesOf(evaluate(text, { followUps }).outputs[0])).toEqual([points]);
  });

  it("solves a roll that its points share only once", () => {
    const workOf = (text) => {
      const budget = new Budget();
      evaluateNotation(readNotation(text, budget.limits), {}, budget);
      return budget.limits.work - budget.available;
    };
    expect(workOf("200d20kh100+(1..20) >= 400")).toBeLessThan(4 * workOf("200d20kh100+1 >= 400"));
  });

  it("estimates such a roll once, with as many samples as it has alone", () => {
    const options = { limits: { work: 30_000_000 } };
    const samplesOf = (text) => report(text, options).outputs[0].estimate.samples;
    const alone = samplesOf("200d20!kh100 >= 1500");
    expect(samplesOf("200d20!kh100 >= 1500..1550")).toBeGreaterThan(0.9 * alone);
  });

  it("equals, at every point, the question asked alone", () => {
    // Each comparison here reads the same whatever its numbers. A and B are swept.
    const shapes = [
      "d20+A >= B",
      "{Ad6} > B",
      "Ad4c[>=3] >= B",
      "3d6khA + dB",
      "Ad(B+1)!(1)",
      "2d6ro<A - B",
      "Ad6 vs 2dB",
      "d8+A >= 6; $1*Bd4",
      "4d6c[>=A]-@c[<=B]",
      "d6i[>=A]{Bd4}{0}",
      "3d6minA/B",
      "4d4oA + 3d4gB",
      "d{0:2,1,3}*A + {2d4,dB}kh1",
      "Ad4; 2dB; m[1,2]kl1",
    ];
    const values = fc.uniqueArray(fc.integer({ min: 1, max: 4 }), { minLength: 2, maxLength: 3 });
    const written = (shape, a, b) => shape.replace("A", a).replace("B", b);
    fc.assert(
      fc.property(fc.constantFrom(...shapes), values, values, (shape, along, across) => {
        const swept = report(written(shape, `(${along.join()})`, `(${across.join()})`)).outputs;
        across.forEach((b, row) => {
          along.forEach((a, column) => {
            const alone = report(written(shape, a, b)).outputs.map(figuresOf);
            const point = swept.map(({ lines }) => {
              const each = lines.length / across.length;
              return lines.slice(row * each, (row + 1) * each).map(({ points }) => points[column]);
            });
            expect(point.map(String)).toEqual(alone.map(String));
          });
        });
      }),
    );
  });
});
