import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { evaluate } from "../../../../src/index.js";

const ROW = /^\| `(.+?)` +\| ([\d.]+)(%?) +\|/gm;
const ROWS = Array.from(readFileSync("docs/words.md", "utf8").matchAll(ROW), (row) => row.slice(1));

it("finds the examples of the page on words", () => {
  expect(ROWS.length).toBeGreaterThan(25);
});

it.each(ROWS)("answers %s with %s%s, as the page says", (text, figure, percent) => {
  const [output] = evaluate(text).outputs;
  const value = output.chance ?? output.versus?.higher ?? output.distribution.mean();
  expect(Math.abs(value.toNumber() * (percent ? 100 : 1) - Number(figure))).toBeLessThan(0.0051);
});
