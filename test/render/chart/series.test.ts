import { describe, expect, it } from "vitest";
import type { Picture } from "../../../src/render/chart/pictures.js";
import { COLOURS, outcomeColours, SHADES } from "../../../src/render/chart/theme.js";
import { ratio, series, toHit, upTo, version } from "../reports.js";
import { barsOf, picturesFor, texts, textsOf } from "./pictures.js";

/** The lines of the plot, which are longer than the samples in a legend. */
const linesOf = ({ marks }: Picture) =>
  marks
    .filter((mark) => mark.kind === "line")
    .filter(({ points }) => points.at(-1)![0] - points[0][0] > 100);
const labelOf = ({ marks }: Picture, text: string) =>
  marks.filter((mark) => mark.kind === "text").findLast((mark) => mark.text === text)!;
const middleOf = ({
  x,
  y,
  width,
  height,
}: {
  x: number;
  y: number;
  width: number;
  height: number;
}) => [x + width / 2, y + height / 2];

describe("a line chart", () => {
  it("puts each point over its value, and level with its figure on the scale", () => {
    const [picture] = picturesFor([series("Hit", [12, 16, 24], { Hit: toHit(7) })]);
    const [{ points }] = linesOf(picture);
    const scale = picture.marks.filter((mark) => mark.kind === "text").filter(({ x }) => x < 100);
    ["80%", "60%", "20%"].forEach((figure, index) => {
      expect(points[index][0]).toBeCloseTo(
        middleOf(labelOf(picture, ["12", "16", "24"][index]))[0],
        0,
      );
      expect(points[index][1]).toBeCloseTo(
        middleOf(scale.find(({ text }) => text === figure)!)[1],
        -0.3,
      );
    });
    expect((points[2][0] - points[1][0]) / (points[1][0] - points[0][0])).toBeCloseTo(2);
  });

  it("labels all of twelve points, and both ends of sixty", () => {
    const labels = (last: number) =>
      texts([series("Hit", upTo(1, last), { Hit: (n) => ratio(n, 100) })]);
    expect(labels(12)).toEqual(expect.arrayContaining(upTo(1, 12).map((n) => `${n}%`)));
    expect(labels(61)).toEqual(expect.arrayContaining(["1%", "61%"]));
  });

  it("says so when it spaces uneven values evenly", () => {
    expect(texts([series("Hit", [1, 2, 1000], { Hit: toHit(7) })])).toContain(
      "The gaps between values are not to scale",
    );
  });

  it("draws an original dashed and grey, on the chart of the changed sweep", () => {
    const hit = (bonus: number) => series("Hit", upTo(12, 20), { Hit: toHit(bonus) });
    const pictures = picturesFor([version(hit(9), "bonus = 9"), version(hit(7), "original")]);
    expect(pictures.flatMap(linesOf).map(({ colour, dash }) => [colour, dash?.length])).toEqual([
      [COLOURS.muted, 2],
      [COLOURS.accent, 0],
    ]);
  });

  it("marks the stretch over which each rival is ahead", () => {
    const lines = { Axe: toHit(7), Bow: () => ratio(5, 8) };
    const [picture] = picturesFor([series("Hit", upTo(12, 20), lines, { linesAre: "rivals" })]);
    // The axe has 65% at 15 and 60% at 16, against 62.5%.
    const [strip] = barsOf(picture, COLOURS.highlight);
    expect(strip.x).toBeGreaterThan(middleOf(labelOf(picture, "15"))[0]);
    expect(strip.x).toBeLessThan(middleOf(labelOf(picture, "16"))[0]);
    expect(picture.altText).toMatch(
      /^Hit by AC: Axe is ahead up to AC 15, Bow from 16\. Line chart/,
    );
  });

  it("leaves out the mean of the roll that was tested", () => {
    const mean = series(
      "d20",
      [12, 13],
      { d20: () => ratio(21, 2) },
      { unit: "number", areMeans: true },
    );
    expect(
      picturesFor([series("Hit", [12, 13], { Hit: toHit(7) }), mean]).flatMap(linesOf),
    ).toHaveLength(1);
  });
});

describe("outcomes", () => {
  const move = (last: number) =>
    series(
      "Move",
      upTo(1, last),
      { Miss: (n) => ratio(70 - n, 100), Weak: () => ratio(3, 10), Strong: (n) => ratio(n, 100) },
      { linesAre: "outcomes" },
    );

  it.each([
    [12, "width"],
    [60, "height"],
  ] as const)("at %i values are bars split in proportion along their %s", (count, side) => {
    const [picture] = picturesFor([move(count)]);
    // The first bar of each colour is its square in the legend.
    const [miss, weak, strong] = outcomeColours(3).map((colour) =>
      barsOf(picture, colour).slice(1),
    );
    expect(miss).toHaveLength(count);
    const whole = miss[11][side] + weak[11][side] + strong[11][side];
    expect([miss, weak, strong].map((bars) => Math.round((100 * bars[11][side]) / whole))).toEqual([
      58, 30, 12,
    ]);
  });

  it("add up into lines under a cumulative view", () => {
    expect(texts([move(3)], "at-least")).toEqual(
      expect.arrayContaining(["Weak or better", "31%", "32%", "33%"]),
    );
    expect(texts([move(3)], "at-most")).toEqual(
      expect.arrayContaining(["Weak or worse", "99%", "98%", "97%"]),
    );
  });
});

describe("a second range", () => {
  const grid = (bonuses: number, values: number[]) =>
    series(
      "Hit",
      values,
      Object.fromEntries(upTo(1, bonuses).map((bonus) => [bonus, toHit(bonus)])),
      {
        linesAre: "values",
        lineParameter: "bonus",
      },
    );

  it("gives a line for each of six values", () => {
    expect(picturesFor([grid(6, upTo(12, 20))]).flatMap(linesOf)).toHaveLength(6);
  });

  it("gives a grid for seven, with each figure in its row and column", () => {
    const [picture] = picturesFor([grid(7, [12, 20])]);
    expect(linesOf(picture)).toEqual([]);
    const [x, y] = middleOf(labelOf(picture, "80%"));
    expect(x).toBeCloseTo(middleOf(labelOf(picture, "12"))[0], -1);
    expect(y).toBeCloseTo(middleOf(labelOf(picture, "7"))[1], -1);
    expect(middleOf(barsOf(picture, SHADES.at(-1)!.fill).at(-1)!)).toEqual([x, y]);
  });

  it("has a figure for every one of 500 cells", () => {
    const lines = Object.fromEntries(
      upTo(0, 9).map((row) => [row, (at: number) => ratio(1000 + row * 50 + at)]),
    );
    const numbers = series("N", upTo(1, 50), lines, { unit: "number", linesAre: "values" });
    const cells = picturesFor([numbers])
      .flatMap(textsOf)
      .filter((text) => /^\d{4}$/.test(text));
    expect(cells.sort()).toEqual(upTo(1001, 1500).map(String));
  });
});
