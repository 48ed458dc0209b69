// What each construct means, against plain enumeration or a figure worked out by hand.
import { describe, expect, it } from "vitest";
import { notationRoll } from "../../../../src/engine/languages/notation/index.js";
import { Budget } from "../../../../src/common/budget.js";
import {
  ascending,
  bruteForce,
  expectSameChances,
  plainFaces,
  repeated,
  total,
} from "../../../support/brute-force.js";
import { chanceOf, refusalOf, report, rollOf } from "./helpers.js";

const dice = (count, sides) => repeated(plainFaces(sides), count);
const count = (faces, test) => faces.filter(test).length;
const highest = (faces, keep) => total(ascending(faces).slice(-keep));
/** The dice that a chain of prerolled faces puts on the table, exploding on `top`. */
const chain = (faces, top) =>
  faces.slice(0, faces.findIndex((face) => face !== top) + 1 || faces.length);

describe("a roll", () => {
  it.each([
    ["(1d6-4)%3*2", dice(1, 6), ([a]) => ((a + 2) % 3) * 2],
    ["-d4^2", dice(1, 4), ([a]) => -(a ** 2)],
    ["2^d2^2", dice(1, 2), ([a]) => 2 ** (a ** 2)],
    ["d6-d4-d2", [...dice(1, 6), ...dice(1, 4), ...dice(1, 2)], ([a, b, c]) => a - b - c],
    ["ceil(d4/3+floor(d4/2))", dice(2, 4), ([a, b]) => Math.ceil(a / 3) + Math.floor(b / 2)],
    ["ceil(d6//4)", dice(1, 6), ([a]) => Math.floor(a / 4)],
    ["abs(d4-d4)+min(d4,2,3)", dice(3, 4), ([a, b, c]) => Math.abs(a - b) + Math.min(c, 2)],
    [
      "dF+dF.1",
      [
        [-1, 0, 1],
        [-1, 0, 0, 0, 0, 1],
      ],
      total,
    ],
    ["2d{1,1,5..6}kl1", repeated([1, 1, 5, 6], 2), (faces) => Math.min(...faces)],
    ["(d2)d3", [...dice(1, 2), ...dice(2, 3)], ([n, ...faces]) => total(faces.slice(0, n))],
    ["(d2-1)d3", [...dice(1, 2), ...dice(1, 3)], ([n, a]) => (n - 1) * a],
    ["2d4r1r2", repeated([3, 4], 2), total],
    ["d4ro<3", dice(2, 4), ([a, b]) => (a < 3 ? b : a)],
    ["2d3uo", dice(3, 3), ([a, b, c]) => a + (a === b ? c : b)],
    [
      "d3!p(2)",
      dice(3, 3),
      (faces) => total(chain(faces, 3).map((face, at) => face - Math.sign(at))),
    ],
    [
      "2d3!(2)kh2",
      dice(6, 3),
      (f) => highest([...chain(f.slice(0, 3), 3), ...chain(f.slice(3), 3)], 2),
    ],
    [
      "2d3!!(1)kl1",
      dice(4, 3),
      (f) => Math.min(total(chain(f.slice(0, 2), 3)), total(chain(f.slice(2), 3))),
    ],
    ["d3!(1)r1", [[2, 3], plainFaces(3)], (faces) => total(chain(faces, 3))],
    ["d4a3", dice(2, 4), ([a, b]) => (a === 3 ? a + b : a)],
    [
      "2d4min2t[die:1:0,2:9]",
      dice(2, 4),
      (faces) => total(faces.map((face) => [0, 9, 3, 4][face - 1])),
    ],
    ["2d4max3kh1c[die:4]", dice(2, 4), ([a, b]) => Number(a === 4 || (a < 3 && b === 4))],
    [
      "4d4f[%2=0]dl1",
      dice(4, 4),
      (f) => total(ascending(f.filter((face) => face % 2 === 0)).slice(1)),
    ],
    ["3d4f[any:4]", dice(3, 4), (faces) => (faces.includes(4) ? total(faces) : 0)],
    ["5d3dh1dl1", dice(5, 3), (faces) => total(ascending(faces).slice(1, -1))],
    ["2d6kh3", dice(2, 6), total],
    ["3d6>=5f<3", dice(3, 6), (f) => count(f, (face) => face >= 5) - count(f, (face) => face < 3)],
    ["3d6>=5df<3", dice(3, 6), (f) => count(f, (face) => face >= 5) - count(f, (face) => face < 3)],
    ["2d8c[1|>4&%2=0^8]", dice(2, 8), (faces) => count(faces, (face) => face === 1 || face === 6)],
    ["3d4c[all:>1]", dice(3, 4), (faces) => Number(!faces.includes(1))],
    ["5d4o2[>1]", dice(5, 4), (f) => count([2, 3, 4], (v) => count(f, (face) => face === v) >= 2)],
    [
      "3d4>=3-@=1",
      dice(3, 4),
      (f) => count(f, (face) => face >= 3) - count(f, (face) => face === 1),
    ],
    [
      "3d4+@kh1+@kl1",
      dice(3, 4),
      (faces) => total(faces) + Math.max(...faces) + Math.min(...faces),
    ],
    ["{2d4, d4+1}kh1", dice(3, 4), ([a, b, c]) => Math.max(a + b, c + 1)],
    ["1+d4i[4]{@*2}", dice(1, 4), ([a]) => 1 + (a === 4 ? 8 : a)],
    ["(2d3+10)i[total:>=5]{1}{0}", dice(2, 3), (faces) => Number(total(faces) >= 5)],
    ["2d3f[3]i[all:3]{1}{0}", dice(2, 3), (faces) => Number(faces.includes(3))],
    ["d4S^[1..2]{0}[2..3]{d4}", dice(2, 4), ([a, b]) => [0, 0, b, 4][a - 1]],
    ["d4i[1]{d4}+@", dice(2, 4), ([a, b]) => 2 * (a === 1 ? b : a)],
    ["d4; $1*$1", dice(1, 4), ([a]) => a * a],
    ["3d4sd; $1[1]", dice(3, 4), (faces) => ascending(faces)[1]],
    ["3d4dl1; $1[0]", dice(3, 4), (f) => f.toSpliced(f.indexOf(Math.min(...f)), 1)[0]],
    ["2d4; d6; b[1,2]kh2", [...dice(2, 4), ...dice(1, 6)], (faces) => highest(faces, 2)],
    ["d4+1>=4; $1*d4", dice(2, 4), ([a, b]) => (a >= 3 ? b : 0)],
    ["(d4+1>=4)*d4", dice(2, 4), ([a, b]) => (a >= 3 ? b : 0)],
  ])("%s equals enumeration", (text, faces, rule) => {
    expectSameChances(rollOf(text), bruteForce(faces, rule));
  });

  it.each([
    ["2d6", 36n],
    ["4d6kh3", 1296n],
    ["d8r1", 7n],
    ["d8ro1", 64n],
    ["(d2)d3", 2n * 9n],
    ["2d(d2+1)", 2n * 36n],
    ["d6!", 6n ** 11n],
    ["4d6!kh3", 6n ** 44n],
    ["3d4>=3-@=1", 64n],
    ["d20i[20]{d4}{d6}", 20n * 12n],
  ])("%s counts the ways to roll", (text, ways) => {
    expect(rollOf(text).total).toBe(ways);
  });

  it("takes custom dice by name, in any case", () => {
    const roll = rollOf("2d{AVG}kh1", { dice: { avg: [2, 3, 3, 5] } });
    expectSameChances(
      roll,
      bruteForce(repeated([2, 3, 3, 5], 2), (faces) => Math.max(...faces)),
    );
  });

  it("lets a closing setting outrank the option", () => {
    expect(rollOf("7/2 rounding=CEIL", { rounding: "floor" }).values()).toEqual([4]);
    expect(rollOf("d6!, depth = 1", { depth: 5 }).maximum()).toBe(12);
  });
});

describe("the chance of a cut", () => {
  it.each([
    ["d4! depth=2", "1/64"],
    ["2d6! depth=1", "71/1296"],
    ["2d6!kh1 depth=1", "71/1296"],
    ["2d6!+@ depth=1", "71/1296"],
    ["d6!(2) depth=2", "0/1"],
    ["d6!(3) depth=2", "1/216"],
    ["d4r1! depth=1", "1/12"],
    ["2d2t depth=1", "1/4"],
    ["d2! + 1 >= d3! depth=1", "1/3"],
    ["d2! vs d3! depth=1", "1/3"],
    ["d4i[4]{d2!}{0} depth=1", "1/16"],
    // The subject is cut one time in four. It is 3, and uncut, one time in four, and then the arm may be.
    ["d2!i[>2]{d2!}{0} depth=1", "5/16"],
  ])("of %s is %s", (text, remaining) => {
    expect(report(text).outputs[0].remaining.toString()).toBe(remaining);
  });
});

it("keeps among unique dice as from a draw without replacement", () => {
  // The k-th lowest of 10 numbers drawn from 1 to 20 has the mean 21k/11.
  expect(rollOf("10d20ukh3").mean().toString()).toBe(`${21 * (8 + 9 + 10)}/11`);
});

it("counts the second roll of ro among the ways, even where no face is rerolled", () => {
  expect(rollOf("2d4ro5").total).toBe(16n ** 2n);
});

describe("a comparison", () => {
  it.each([
    ["d20+5 >= 15", "11/20"],
    ["15 <= d20+5", "11/20"],
    ["d20+1d4>=15", "17/40"],
    ["d20>=10+5", "3/10"],
    ["d20+5>=15 adv", "319/400"],
    ["2d20kl1>=15", "9/100"],
    ["2d6>=7", "7/12"],
    ["3d6<=10", "1/2"],
    ["{2d6}>=5", "5/6"],
    ["2d6 > 1d12", "1/2"],
    ["2d6 != 7", "5/6"],
    ["2d6≠7", "5/6"],
    ["2d6+0!=7", "5/6"],
    // Four pairs with no 6, since a 6 explodes past 7.
    ["2d6!=7", "1/9"],
    ["2d2! <= 3", "1/4"],
    ["-2d6>=-3", "1/12"],
    ["d8! >= 4", "5/8"],
    ["d6!>=7", "1/6"],
    ["(d20+5>=15) + (d8>3) = 2", "11/32"],
    ["d2f[<3]dh1 >= 2", "0/1"],
    ["2d6>=6>=1", "11/36"],
    ["2d6+0 > @kh1", "1/1"],
  ])("%s is the chance %s", (text, chance) => {
    expect(chanceOf(text)).toBe(chance);
  });

  it("shows the roll after its chance, with the passing totals marked", () => {
    const [chance, roll] = report("d20+5 to hit >= 15 # sword").outputs;
    expect([chance.title, roll.title]).toEqual(["d20+5 to hit >= 15", "d20+5 to hit"]);
    expect([14, 15].map(roll.marked)).toEqual([false, true]);
  });

  it("counts a lone set's dice, and notes the other reading", () => {
    const { outputs, notes } = report("3d6>=5+2");
    expect(outputs[0].distribution.mean().toString()).toBe("3/1");
    // 20 of 216 rolls are 6 or less.
    expect(notes).toEqual([expect.stringMatching(/\{3d6\}>=5\+2.*90\.74%/)]);
  });

  it("gives one chance for each of several", () => {
    const { outputs } = report("d20>=15, d20+5>=15");
    expect(outputs.map(({ chance }) => chance.toString())).toEqual(["3/10", "11/20"]);
  });
});

describe("several rolls", () => {
  it.each(["2d6 vs 1d12", "2d6, 1d12", "2d6\n1d12", "`2d6` or `1d12`?"])(
    "%j are set against each other",
    (text) => {
      const [{ versus, rolls }] = report(text).outputs;
      expect(Object.values(versus).map(String)).toEqual(["1/2", "1/12", "5/12"]);
      expect(rolls.map(({ title }) => title)).toEqual(["2d6", "1d12"]);
    },
  );

  it("are compared as one roll where they share dice", () => {
    expect(report("d6 vs $1+1").outputs[0].versus.lower.toString()).toBe("1/1");
  });

  it("may stand either side of a comma that marks no thousands", () => {
    expect(report("d100,100d2").outputs[0].rolls).toHaveLength(2);
  });

  it("have no winner when there are three", () => {
    expect(report("d4, d6, d8").outputs[0].versus).toBeNull();
  });

  it("give an output each after a semicolon, unless m took their dice", () => {
    const titles = (text) => report(text).outputs.map(({ title }) => title);
    expect(titles("d4; Axe: d6; b[1,2]")).toEqual(["d4", "Axe", "b[1,2]"]);
    expect(titles("d4; d6; m[1,2]")).toEqual(["m[1,2]"]);
  });
});

describe("size", () => {
  it.each([
    "1000d6",
    "100d20kh50",
    "10d10!kh5",
    "10d10!dl2",
    "20d10>=8-@=1",
    "40d100u",
    "30d10o",
    "10d10!o",
    "10d20ukh3",
    "12d6; $1[0]",
    "5d10g10",
    "6d6; 6d8; m[1,2]kh3",
  ])("%s is exact", (text) => {
    expect(rollOf(text).estimate).toBeNull();
  });

  it("estimates what is too large, alike for one seed", () => {
    const sample = (seed) => rollOf("200d20!kh100", { samples: 300, seed });
    expect(sample(7).estimate).toMatchObject({ samples: 300, seed: 7 });
    expect(sample(7).weights).toEqual(sample(7).weights);
    expect(sample(7).weights).not.toEqual(sample(8).weights);
  });

  it("labels a chance that comes from an estimate, and takes it from the roll shown", () => {
    const [chance, roll] = report("40d100uo >= 2020", { samples: 2000 }).outputs;
    expect(chance.estimate.samples).toBe(2000);
    expect(chance.chance.compare(roll.distribution.atLeast(2020))).toBe(0);
    // The mean is 40 × 50.5, and its standard error is about 3.
    expect(Math.abs(roll.distribution.mean().toNumber() - 2020)).toBeLessThan(15);
  });

  it("points at the costly part when even an estimate does not fit", () => {
    const error = refusalOf("d6 + 5000d100", { limits: { work: 1_000_000 } });
    expect(error).toMatchObject({ kind: "limit", column: 6 });
    expect(error.message).toMatch(/5,000 dice/);
  });

  it("never estimates for a script", () => {
    expect(notationRoll("2d{coin}", { coin: [0, 1] }, {}, new Budget()).values()).toEqual([
      0, 1, 2,
    ]);
    expect(() => notationRoll("200d20!kh100", {}, {}, new Budget())).toThrow(/limit/);
    expect(() => notationRoll("d6 vs d8", {}, {}, new Budget())).toThrow(/one at a time/);
  });
});
