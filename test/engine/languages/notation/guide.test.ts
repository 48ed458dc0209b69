import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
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

function headline(text) {
  const { outputs } = report(text);
  const output = text.includes(";") ? outputs.at(-1) : outputs[0];
  const shown = (value) => Number(value.toFixed(2));
  if (output.kind === "roll") return String(shown(output.distribution.mean().toNumber()));
  return `${shown(100 * (output.chance ?? output.versus.higher).toNumber())}%`;
}

describe("the notation guide", () => {
  const examples = rows.filter((cells) => cells.length === 3 && code(cells[0]));
  const translations = rows.filter((cells) => cells.length === 5 && code(cells[4]));

  it("has its tables", () => {
    expect(examples.length).toBeGreaterThan(30);
    expect(translations.length).toBeGreaterThan(5);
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
