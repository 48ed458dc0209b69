import { describe, expect, it } from "vitest";
import { chancesOf, refusalOf, report, rollOf } from "./helpers.js";

const meansOf = (text) =>
  report(text).outputs[0].rolls.map(({ title, distribution }) => `${title} ${distribution.mean()}`);

describe("weighted faces", () => {
  it.each([
    ["d{0:3,1:2,-1}", "d{0,0,0,1,1,-1}"],
    ["3d{ 1..2 : 2 , 6 , 9:0 }kh2", "3d{1,1,2,2,6}kh2"],
    ["d[1:2,1,3:2]!", "d{1,1,1,3,3}!"],
  ])("make %s the same as %s", (weighted, listed) => {
    expect(chancesOf(rollOf(weighted))).toEqual(chancesOf(rollOf(listed)));
  });

  it("cost no more for a large weight", () => {
    expect(rollOf("d{0:999999999999,1}").mean().toString()).toBe("1/1000000000000");
  });
});

describe("named faces", () => {
  it("are counted name by name, in the order written", () => {
    const [comparison] = report("2d{hit:3,miss}").outputs;
    expect(comparison.versus).toBeNull();
    expect(chancesOf(comparison.rolls[0].distribution).chances).toEqual([
      [0, "1/16"],
      [1, "3/8"],
      [2, "9/16"],
    ]);
    expect(meansOf("3d{hit:3,crit,focus:2,blank:2}")).toEqual([
      "hit 9/8",
      "crit 3/8",
      "focus 3/4",
      "blank 3/4",
    ]);
  });

  it("add up over several kinds of dice, whatever their case", () => {
    expect(meansOf('2d{Hit,miss} + d{hit,hit,"big hit",never:0}')).toEqual([
      "Hit 5/3",
      "miss 1/1",
      "big hit 1/3",
    ]);
  });

  it("can be swept", () => {
    const { lines } = report("(1..2)d{a,b:3}").outputs[0];
    expect(lines.map(({ title, points }) => `${title} ${points.join()}`)).toEqual([
      "a 1/4,1/2",
      "b 3/4,3/2",
    ]);
  });

  it("leave one name to a custom die", () => {
    expect(
      rollOf("d{avg}", { dice: { avg: [2, 4] } })
        .mean()
        .toString(),
    ).toBe("3/1");
  });

  it.each([
    ["3d{hit,miss}kh1", "no total"],
    ["3d{hit,miss}+1", "no total"],
    ["d{hit,miss}-d{hit,miss}", "no total"],
    ["d{hit,miss}; $1", "no total"],
    ["d{hit:3}", "two or more"],
    ["d{skull,1,2}", "two or more"],
    ["d{1:0}", "weight of 0"],
  ])("are refused in %s", (text, words) => {
    expect(refusalOf(text).message).toContain(words);
  });

  it("are numbered by the mend of a test", () => {
    expect(refusalOf("3d{hit:3,miss} >= 2").mends).toEqual(["{3d{1:3,0:1}} >= 2"]);
  });
});

describe("borrowed dice", () => {
  it.each([
    ["(1d4)d6; m[1]", "the dice of roll 1 (including the 1d4 inside (1d4)d6)"],
    ["(1d4)d6; $1[0]", "of roll 1 (including the 1d4 inside (1d4)d6)"],
    ["{d4, d6}kh1; b[1]", "(including each total in {d4, d6}kh1)"],
  ])("of %s are read as %s", (text, words) => {
    expect(report(text).reading).toContain(words);
  });
});
