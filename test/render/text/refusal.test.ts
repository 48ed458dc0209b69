import fc from "fast-check";
import stringWidth from "string-width";
import { expect, it } from "vitest";
import { DiceError } from "../../../src/common/errors.js";
import { refusalText } from "../../../src/render/text/refusal.js";

function excerpt(before: string, place: string, after: string, line = 1) {
  const error = new DiceError("syntax", "Wrong.").at({
    line,
    column: Array.from(before).length + 1,
    width: Math.max(1, Array.from(place).length),
    lineText: before + place + after,
  });
  return refusalText(error)[1].text.split("\n");
}

it("gives the problem, then the place, then what to do", () => {
  const place = { line: 12, column: 5, width: 3, lineText: "x = rol + 1" };
  const error = new DiceError("evaluation", "There is no `rol`.", {
    advice: "Did you mean `roll`?",
  }).at(place);
  expect(refusalText(error)).toEqual([
    { style: "headline", text: "There is no `rol`." },
    { style: "code", text: "12 | x = rol + 1\n         ^^^" },
    { style: "body", text: "Did you mean `roll`?" },
  ]);
});

it("does not take a user's own sentences for advice", () => {
  expect(refusalText(new DiceError("evaluation", "No dice. Sorry."))).toEqual([
    { style: "headline", text: "No dice. Sorry." },
  ]);
});

it("has no excerpt when there is no place", () => {
  expect(refusalText(new DiceError("limit", "Too big."))).toEqual([
    { style: "headline", text: "Too big." },
  ]);
});

it("points past the end of an unfinished line", () => {
  expect(excerpt("2d6 +", "", "")).toEqual(["1 | 2d6 +", "         ^"]);
});

it("counts wide characters as two columns, and drops indentation and controls", () => {
  expect(excerpt('\t\t"日本🎲"\t\u001b\u202e+ ', "x", "")).toEqual([
    '1 | "日本🎲" + x',
    `${" ".repeat(4 + 8 + 3)}^`,
  ]);
});

it("keeps the caret under its place in a window on any line", () => {
  const filler = fc.string({
    unit: fc.constantFrom("a", " ", "\t", "語", "🎲", "e\u0301"),
    maxLength: 300,
    size: "max",
  });
  fc.assert(
    fc.property(filler, filler, (before, after) => {
      const [line, carets] = excerpt(before, "X", after);
      expect(stringWidth(line.slice(0, line.indexOf("X")))).toBe(carets.indexOf("^"));
      expect(stringWidth(line)).toBeLessThanOrEqual(42);
    }),
  );
});
