import { expect, test } from "vitest";
import { readOptions } from "../../../src/bots/conversation/input/command.js";

test.each([
  ["d20+5>=15 private", "d20+5>=15", undefined, true],
  ["Private d20+5>=15", "d20+5>=15", undefined, true],
  ["private: 2d6, view=table", "2d6", "table", true],
  ["2d6 view=table private", "2d6", "table", true],
  ["2d6 private view = At least ", "2d6", "at-least", true],
  ["2d6 view:roll private:True", "2d6", "roll", true],
  ["10d6 4+ private", "10d6 4+", undefined, true],
  ["private +7 vs AC 15", "+7 vs AC 15", undefined, true],
  ["private", "", undefined, true],
  ["private view=csv", "", "csv", true],
  ["private\nx = d6\noutput(x)", "x = d6\noutput(x)", undefined, true],
])("%j is %j with its options", (whole, text, view, isPrivate) => {
  expect(readOptions(whole)).toEqual({ text, view, isPrivate });
});

test.each([
  "private = 3\noutput(d6 + 1)",
  "private  = 3",
  "x = private",
  "d20 + private",
  "privateer d20",
  "d20 [private]",
  "2d6 view=tabel",
  "2d6 preview=table",
  "view=table 2d6",
])("%j has no option", (text) => {
  expect(readOptions(text)).toEqual({ text, view: undefined, isPrivate: false });
});
