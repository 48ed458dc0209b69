import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { cssFont } from "../../../src/render/chart/paint/canvas.js";
import { splitIntoPieces } from "../../../src/render/chart/paint/pieces.js";
import { Stencils } from "../../../src/render/chart/paint/stencils.js";
import { TYPE } from "../../../src/render/chart/theme.js";
import { backEnds } from "../back-ends.js";

const lines = fc.string({
  unit: fc.constantFrom(...Array.from("0147   dxfitATV.,%+-:()<>=!*/[]−≈…")),
  maxLength: 12,
});

it("keeps a sign with the characters around it", () => {
  expect(splitIntoPieces("2d6+14")).toEqual(["2", "d", "6+1", "4"]);
  expect(splitIntoPieces("20 >= 15 to")).toEqual(["2", "0 >= 1", "5", " ", "t", "o"]);
});

it.each(["קובייה 2d6", "نرد", "e\u0301pe\u0301e", "🎲 d6"])("leaves %s whole", (line) => {
  expect(splitIntoPieces(line)).toEqual([line]);
});

it("loses no character", () => {
  fc.assert(
    fc.property(lines, (line) => {
      expect(splitIntoPieces(line).join("")).toBe(line);
    }),
  );
});

describe.each(backEnds)("on $name", (backEnd) => {
  it("makes a line of pieces as wide as the canvas makes the whole line", () => {
    const { measure } = new Stencils(backEnd);
    const pen = backEnd.createPen(1, 1);
    pen.font = cssFont(TYPE.title.size, TYPE.title.isBold);
    fc.assert(
      fc.property(lines, (line) => {
        expect(measure(line, TYPE.title)).toBeCloseTo(pen.measureText(line).width, 1);
      }),
      { numRuns: 1000 },
    );
  });
});
