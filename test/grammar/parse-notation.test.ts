import { describe, expect, it } from "vitest";
import { DiceError } from "../../src/common/errors.js";
import { parse } from "../engine/languages/notation/helpers.js";

describe("parseNotation", () => {
  it.each([
    "output(d(6))",
    "x = 2d6",
    "roll + 3",
    "roll.p_ge(12)",
    "3d8.p_ge(12)",
    "(2d6+3).p_ge(10)",
    "2d6\noutput(1)",
    "2d6 + bonus",
    "d(6) if hit else d(8) + 1.5",
    "max([d(6), d(8)])",
    "[face for face in range(6)]",
    "def f():\n    return 2d6",
    "5 more minutes",
    "time: 10",
    "",
  ])("leaves %j to the script parser", (text) => {
    expect(() => parse(text)).toThrow(DiceError);
  });

  it.each(["2d20h", "8d6 half", "3d6x3", "3d6+1kh2", "1,000", "3d6dl3", "repeat(d6, 2)"])(
    "takes %j for notation, so that the checker can explain it",
    (text) => {
      expect(parse(text).instructions.length).toBeGreaterThan(0);
    },
  );

  it("lists operators flat, with each term's suffixes in written order", () => {
    const [{ expression }] = parse("-4d6kh3r1 str + 2*d4").instructions;
    expect(expression.first.negated).toBe(true);
    expect(expression.first.suffixes.map(({ kind }) => kind)).toEqual([
      "select",
      "reroll",
      "label",
    ]);
    expect(expression.steps.map(({ operator }) => operator.sign)).toEqual(["+", "*"]);
  });
});
