import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { orRefusal } from "../../../../src/common/errors.js";
import { chancesOf, report, rollOf } from "./helpers.js";

const guide = readFileSync(new URL("../../../../docs/notation.md", import.meta.url), "utf8");
const rows = guide
  .split("\n")
  .filter((line) => line.startsWith("|"))
  .map((line) =>
    line
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
const code = (cell) => /^`(.+)`$/.exec(cell)?.[1];
const rounded = (value) => Number(value.toFixed(2));

function headline(text) {
  const { outputs } = report(text);
  const output = text.includes(";") ? outputs.at(-1) : outputs[0];
  if (output.kind === "roll") return String(rounded(output.distribution.mean().toNumber()));
  return `${rounded(100 * (output.chance ?? output.versus.higher).toNumber())}%`;
}

describe("the notation guide", () => {
  const examples = rows.filter((cells) => cells.length === 3 && code(cells[0]));
  const translations = rows.filter((cells) => cells.length === 5 && code(cells[4]));

  const sweeps = rows.filter((cells) => cells.length === 4 && /^\d/.test(cells[2]));
  const spacings = rows.filter((cells) => cells.length === 4 && code(cells[2]));

  it("has its tables", () => {
    expect(examples.length).toBeGreaterThan(30);
    expect(translations.length).toBeGreaterThan(5);
    expect(sweeps.length).toBeGreaterThan(5);
    expect(spacings.length).toBeGreaterThan(2);
  });

  it.each(sweeps)("gives the ends that it states for %s", (example, _, from, to) => {
    const [{ lines, unit }] = report(code(example)).outputs;
    const shown = (point) =>
      unit === "chance" ? `${rounded(100 * point.toNumber())}%` : `${rounded(point.toNumber())}`;
    expect([lines[0].points[0], lines[0].points.at(-1)].map(shown)).toEqual([from, to]);
  });

  it.each(spacings)("reads %s otherwise with a space", (touching, _, apart) => {
    const { reading } = orRefusal(() => report(code(touching)));
    expect(report(code(apart)).reading).not.toBe(reading);
  });

  it.each(examples)("gives the figure that it states for %s", (example, _, figure) => {
    expect(headline(code(example))).toBe(figure);
  });

  it("reads other rollers' spellings alike, but for those that it warns of", () => {
    const differing = translations.flatMap(([, ...spellings]) => {
      const ours = JSON.stringify(chancesOf(rollOf(code(spellings.pop()))));
      return spellings.filter(
        (cell) => cell && JSON.stringify(chancesOf(rollOf(code(cell)))) !== ours,
      );
    });
    expect(differing).toEqual(["`4d8>5`", "`4d8cs>=5`", "`2d6ro<2`", "`2d6r<3`"]);
  });
});
