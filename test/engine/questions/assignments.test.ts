import { expect, it } from "vitest";
import { readAssignments, writeAssignments } from "../../../src/engine/questions/assignments.js";

const read = (text) => Object.fromEntries(readAssignments(text));

it.each([
  ["dc=18", { dc: "18" }],
  ["damage=2d6 + 3, ac=15", { damage: "2d6 + 3", ac: "15" }],
  ["dice = 4 and need = 3", { dice: "4", need: "3" }],
  ["a = 1; b = 2\nc = 3  # harder", { a: "1", b: "2", c: "3" }],
  ["bonus = 0, 3, 9 dc=10..20", { bonus: "0, 3, 9", dc: "10..20" }],
  ["die=explode(d6, max_depth=2) n=3", { die: "explode(d6, max_depth=2)", n: "3" }],
  ['name = "a=b # c" n=1', { name: '"a=b # c"', n: "1" }],
  ["sizes = [\n  6,\n  8,\n]", { sizes: "[\n  6,\n  8,\n]" }],
  ["test = x == 3", { test: "x == 3" }],
  ["f = lambda n, by=2: n * by", { f: "lambda n, by=2: n * by" }],
])("reads %j, and reads back what it writes", (text, values) => {
  expect(read(text)).toEqual(values);
  expect(read(writeAssignments(readAssignments(text)))).toEqual(values);
});

it.each(["", "2d6", "d20 >= 15", "dc == 3", "so dc = 3", "dc = 4\noutput(d(dc))", "x = 1; x"])(
  "finds more or less than assignments in %j",
  (text) => {
    expect(readAssignments(text)).toBeUndefined();
  },
);
