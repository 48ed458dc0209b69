import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { answer } from "../src/engine/questions/answer.js";
import { findPreset } from "../src/engine/questions/presets/catalogue.js";
import { Fraction } from "../src/index.js";
import { DEFAULT_LIMITS } from "../src/common/limits.js";
import { bruteForce, expectSameChances, plainFaces } from "./support/brute-force.js";
import { figureOf } from "./support/scripts.js";

const textOf = (preset) => readFileSync(`examples/${preset}.dice`, "utf8");
const ratio = (numerator, denominator) =>
  String(new Fraction(BigInt(numerator), BigInt(denominator)));
const ratios = (ways, all) => ways.map((each) => ratio(each, all));
const percent = (chance) => 100 * chance.toNumber();

function run(preset, values = {}) {
  const overrides = Object.entries(values).map(([name, value]) => [name, String(value)]);
  return answer({ source: textOf(preset), overrides }, DEFAULT_LIMITS).report.outputs;
}

const rowsOf = (preset, values) => Object.values(figureOf(run(preset, values)[0]));

it.each(readdirSync("examples").map((file) => file.replace(".dice", "")))(
  "%s opens with its question and values, fits the editor and needs no warning",
  (preset) => {
    const source = textOf(preset);
    expect(findPreset(preset).question).toMatch(/\?$/);
    expect(findPreset(preset).inputs).not.toEqual([]);
    const code = source.split("\n").filter((line) => !line.startsWith("# "));
    expect(code.filter((line) => line.length > 80)).toEqual([]);
    expect(source.length).toBeLessThan(4000);
    expect(answer({ source }, DEFAULT_LIMITS).report.notes).toEqual([]);
  },
);

describe("answers known from elsewhere", () => {
  it("D&D 5e", () => {
    expect(rowsOf("advantage").slice(1)).toEqual(["11/20", "319/400", "7271/8000"]);
    expect(String(run("great-weapon")[0].rolls[0].distribution.mean())).toBe("25/3");
    expect(figureOf(run("attacks")[0])).toBe(ratio(7930283, 46656000));
  });

  it("Pathfinder 2e", () => {
    expect(rowsOf("pathfinder")).toEqual(ratios([1, 8, 10, 1], 20));
  });

  it("Savage Worlds", () => {
    expect(run("savage-worlds").map(figureOf)).toEqual(["13/16", "71/288"]);
  });

  it("Shadowrun 4", () => {
    expect(run("shadowrun").slice(0, 2).map(figureOf)).toEqual(["1453/23328", "347/23328"]);
  });

  it("Chronicles of Darkness", () => {
    expect(figureOf(run("chronicles")[0])).toBe("450669/2000000");
  });

  it("Vampire 5", () => {
    expect(rowsOf("vampire").slice(1)).toEqual(ratios([5878, 2268], 100000));
  });

  it("Blades in the Dark", () => {
    expect(rowsOf("blades")).toEqual(ratios([81, 544, 500, 171], 1296));
    expect(rowsOf("blades", { dice: 0 })).toEqual(ratios([27, 8, 1, 0], 36));
  });

  it("Ironsworn", () => {
    expect(rowsOf("ironsworn")).toEqual(ratios([271, 238, 91], 600));
  });

  it("Cortex", () => {
    expect(figureOf(run("cortex")[0])).toBe("3863/46080");
  });

  it("Legend of the Five Rings", () => {
    expect(figureOf(run("five-rings")[0])).toBe("3867203/12500000");
  });

  it("One-Roll Engine", () => {
    expect(run("one-roll").slice(0, 2).map(figureOf)).toEqual(ratios([3628800, 1524096000], 1e10));
  });

  it("Risk", () => {
    expectSameChances(run("risk")[0].distribution, [
      [0, 2275n],
      [1, 2611n],
      [2, 2890n],
    ]);
    expect(percent(run("risk-battle")[0].chance)).toBeCloseTo(56.7593, 4);
  });

  it("any game", () => {
    expect(percent(run("hits")[0].chance)).toBeCloseTo(54.2, 1);
    expect(percent(run("hits", { within: 5 })[0].chance)).toBeCloseTo(96.09, 2);
    expect(figureOf(run("target")[0])).toBe("1/2");
  });
});

describe("answers worked out by counting", () => {
  it("Powered by the Apocalypse", () => {
    expect(rowsOf("apocalypse")).toEqual(ratios([10, 16, 10], 36));
  });

  it("Fate", () => {
    expect(rowsOf("fate")).toEqual(ratios([31, 19, 26, 5], 81));
  });

  it("Call of Cthulhu", () => {
    expect(rowsOf("cthulhu")).toEqual(ratios([1, 39, 30, 18, 11, 1], 100));
    const readings = bruteForce(
      [plainFaces(10), plainFaces(10), plainFaces(10)],
      ([units, a, b]) => {
        return Number(units + 10 * (Math.max(a, b) - 1) >= 96);
      },
    );
    expect(rowsOf("cthulhu", { skill: 40, bonus: -1 })[0]).toBe(ratio(readings[1][1], 1000));
  });

  it("Year Zero", () => {
    // A pushed die misses in 26 of 36 if it keeps its 1s, and in 25 of 36 if not.
    expect(rowsOf("year-zero")).toEqual([
      ratio(6 ** 6 - 5 ** 6, 6 ** 6),
      ratio(36 ** 6 - 26 ** 4 * 25 ** 2, 36 ** 6),
    ]);
  });

  it("Warhammer", () => {
    expect(String(run("warhammer")[0].distribution.mean())).toBe(ratio(20 * 4 * 3 * 3, 216));
  });
});

describe("the edges of the rules", () => {
  const first = (preset, values) => figureOf(run(preset, values)[0]);

  it("Shadowrun: no dice cannot glitch", () => {
    expect(first("shadowrun", { dice: 0 })).toBe("0/1");
  });

  it("Savage Worlds: two 1s fail at any bonus", () => {
    expect(first("savage-worlds", { modifier: 4 })).toBe("47/48");
  });

  it("Chronicles of Darkness: no dice leave a chance die", () => {
    expect(first("chronicles", { dice: 0, needed: 1 })).toBe("1/10");
  });

  it("Chronicles of Darkness: 10-again can be lost", () => {
    expect(first("chronicles", { dice: 3, again: 0 })).toBe("27/1000");
  });

  it("Blades in the Dark: a large pool", () => {
    expect(rowsOf("blades", { dice: 40 })[0]).toBe(ratio(1, 2 ** 40));
  });

  it("Pathfinder: a natural 1 or 20 moves one degree", () => {
    expect(rowsOf("pathfinder", { bonus: 40 })).toEqual(ratios([0, 0, 1, 19], 20));
    expect(rowsOf("pathfinder", { bonus: -20 })).toEqual(ratios([19, 1, 0, 0], 20));
  });

  it("Call of Cthulhu: 01 and 100 hold at any skill", () => {
    expect(rowsOf("cthulhu", { skill: 0 })).toEqual(ratios([5, 94, 0, 0, 0, 1], 100));
    expect(rowsOf("cthulhu", { skill: 120 })).toEqual(ratios([1, 0, 39, 36, 23, 1], 100));
  });

  it("Risk: further armies add no dice", () => {
    const { distribution } = run("risk", { attack: 12, defend: 12 })[0];
    expect(String(distribution.mean())).toBe(ratio(2611 + 2 * 2890, 7776));
  });

  it("Warhammer: AP never helps the save", () => {
    expect(String(run("warhammer", { ap: 1 })[0].distribution.mean())).toBe("10/3");
  });

  it("Legend of the Five Rings: more than ten dice are refused", () => {
    expect(() => run("five-rings", { rolled: 12 })).toThrow(/Ten Dice Rule/);
  });

  it("any game: damage may be fixed", () => {
    expect(first("hits", { damage: 9 })).toBe("1/1");
  });
});
