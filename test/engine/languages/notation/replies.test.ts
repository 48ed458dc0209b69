import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { continueNotation } from "../../../../src/engine/languages/notation/continue.js";
import { DiceError } from "../../../../src/common/errors.js";
import { anySet } from "./expressions.js";
import { chancesOf, parse, report, rollOf, sourceOf } from "./helpers.js";

const continued = (text, reply) => continueNotation(parse(text), sourceOf(reply));

describe("continueNotation", () => {
  it.each([
    ["d20+5 >= 15", "+ 2", "d20+5 + 2 >= 15"],
    ["d20+5 >= 15", "< 10", "d20+5 < 10"],
    ["15 <= d20", "+ 2", "d20 + 2 >= 15"],
    ["3d6", ">= 5", "{3d6} >= 5"],
    ["4d6kh3", ">= 15", "4d6kh3 >= 15"],
    ["{3d6} >= 5", ">= 6", "{3d6} >= 6"],
    ["3d6>=5", ">= 2", "{3d6>=5} >= 2"],
    ["3d6!>=15", ">= 5", "{3d6!} >= 5"],
    ["2d6+1 fire # axe", "* 2", "(2d6+1 fire) * 2 # axe"],
    ["-d6", "^2", "(-d6) ^2"],
    ["2d6", "+2 >= 9", "2d6 +2 >= 9"],
    ["d20+1d4 adv", "+ 2", "(d20+1d4 adv) + 2"],
    ["d20+5>=15 adv", ">= 12", "d20+5 adv >= 12"],
    ["d20+5>=15", "with advantage", "d20+5 with advantage >= 15"],
    ["d20", "dis + 2", "(d20 dis) + 2"],
    ["2d6", "; $1*2", "2d6; $1*2"],
    ["2d6", "vs 2d8", "2d6 vs 2d8"],
    ["d20+5>=15", "vs d20+7", "d20+5 >= 15 vs d20+7 >= 15"],
    ["2d6 vs d12", "+ 1", "2d6 + 1 vs d12 + 1"],
    ["d4; $1*2", "- 1", "d4; $1*2 - 1"],
    ["d6! depth=3", "+ 1", "d6! + 1 depth=3"],
    ["d6! depth=3", "depth=20", "d6! depth=20"],
    ["d6/2 # half", "rounding=ceil", "d6/2 # half\nrounding=ceil"],
  ])("continues %j with %j", (text, reply, result) => {
    expect(continued(text, reply)).toBe(result);
  });

  it.each(["thanks", "2d8", "- yes please", "// hm", "dc = 18", ""])("leaves %j alone", (reply) => {
    expect(continued("2d6", reply)).toBeUndefined();
  });

  it("applies a reply to the whole of any roll", () => {
    const anyRoll = fc
      .tuple(anySet, fc.constantFrom("", "+1", "-d2", "*2 fire", ">=2+d2>=2"))
      .map((parts) => parts.join(""));
    fc.assert(
      fc.property(anyRoll, (text) => {
        let before;
        try {
          before = report(text, { depth: 1 }).outputs[0];
        } catch (error) {
          fc.pre(!(error instanceof DiceError));
          throw error;
        }
        fc.pre(before.kind === "roll");
        const tripled = chancesOf(before.distribution).chances.map(([value, chance]) => [
          3 * value,
          chance,
        ]);
        expect(chancesOf(rollOf(continued(text, "* 3"), { depth: 1 })).chances).toEqual(tripled);
        const { chance } = report(continued(text, ">= 2"), { depth: 1 }).outputs[0];
        expect(chance.toString()).toBe(before.distribution.atLeast(2).toString());
      }),
    );
  });
});
