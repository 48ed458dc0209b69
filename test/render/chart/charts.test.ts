import { createCanvas, loadImage } from "@napi-rs/canvas";
import { describe, expect, it } from "vitest";
import { Painter } from "../../../src/render/chart/paint/painter.js";
import { layOutPictures } from "../../../src/render/chart/pictures.js";
import { COLOURS } from "../../../src/render/chart/theme.js";
import { findingsOf } from "../../../src/render/findings/findings.js";
import type { ChartView } from "../../../src/render/reply.js";
import { backEnds } from "../back-ends.js";
import * as make from "../reports.js";
import { barsOf, picturesFor, texts, textsOf } from "./pictures.js";

const { atLeast, chance, comparison, dice, exploding, ratio, report, roll, rows, weighted } = make;

describe("a roll", () => {
  const twoD3 = [roll("2d3", dice(2, 3))];

  it.each<[ChartView, number[]]>([
    ["exactly", [1, 2, 3, 2, 1]],
    ["at-least", [9, 8, 6, 3, 1]],
    ["at-most", [1, 3, 6, 8, 9]],
  ])("has labelled bars in proportion in the view %s", (view, ninths) => {
    const [picture] = picturesFor(twoD3, view);
    const heights = barsOf(picture).map(({ height }) => height);
    const unit = Math.max(...heights) / Math.max(...ninths);
    heights.forEach((height, index) => expect(height / unit).toBeCloseTo(ninths[index], 1));
    expect(textsOf(picture).filter((text) => text.endsWith("%"))).toEqual(
      ninths.map((count) => (count === 9 ? "100%" : `${((count / 9) * 100).toFixed(1)}%`)),
    );
  });

  it("marks the mean under its place", () => {
    const [picture] = picturesFor(twoD3);
    const middle = barsOf(picture)[2];
    const tip = picture.marks.find((mark) => mark.kind === "area")?.points[0][0];
    expect(tip).toBeCloseTo(middle.x + middle.width / 2, -0.5);
  });

  it("shares one picture with its test, and highlights the totals that pass", () => {
    const pictures = picturesFor(atLeast("d20+5", dice(1, 20, 5), 15));
    expect(pictures).toHaveLength(1);
    expect(textsOf(pictures[0]).slice(0, 3)).toEqual(["d20+5 >= 15", "55%", "chance (11/20)"]);
    expect([barsOf(pictures[0]).length, barsOf(pictures[0], COLOURS.quiet).length]).toEqual([
      11, 9,
    ]);
  });

  it("states what it trims from a long tail, and what was cut short", () => {
    // Past 23, a d6 has exploded four times: 1 in 1,296.
    expect(texts([roll("d6!", exploding(1, 6, 10))])).toEqual(
      expect.arrayContaining([
        "Not shown: above 23 (0.077%)",
        "Cut short: 1 in 363 million rolls would have kept rolling",
      ]),
    );
  });

  it("keeps a test's target in sight, even far out in a tail", () => {
    expect(barsOf(picturesFor(atLeast("d6!", exploding(1, 6, 10), 40))[0])).toHaveLength(1);
  });

  it("becomes a curve when bars would be too thin", () => {
    const [picture] = picturesFor([roll("1000d6", dice(1000, 6))]);
    expect(barsOf(picture)).toEqual([]);
    expect(picture.marks.some((mark) => mark.kind === "line")).toBe(true);
  });

  it("closes up scattered totals, and says so", () => {
    expect(
      texts([
        roll(
          "Odd",
          weighted([
            [1, 1],
            [2, 1],
            [1_000_000, 1],
          ]),
        ),
      ]),
    ).toEqual(
      expect.arrayContaining(["1", "2", "1,000,000", "The gaps between totals are not to scale"]),
    );
  });
});

it("says on the chart that a chance is an estimate", () => {
  expect(texts([chance("Hit", ratio(0), make.sampled)])).toEqual(
    expect.arrayContaining(["<0.04%", "Estimate from 10,000 sample rolls, ±0.98 points"]),
  );
});

it("shows who is higher in a comparison of two", () => {
  const duel = comparison("Duel", [roll("2d6", dice(2, 6)), roll("d12", dice(1, 12))]);
  expect(texts([duel]).slice(1, 7)).toEqual([
    "50%",
    "2d6 higher",
    "8.33%",
    "tie",
    "41.67%",
    "d12 higher",
  ]);
});

it("puts a comparison of more than eight on one axis, and leaves no roll out", () => {
  const rolls = Array.from({ length: 11 }, (_, index) => roll(`Roll ${index}`, dice(index + 1, 4)));
  expect(texts([comparison("All", rolls)])).toEqual(
    expect.arrayContaining(["All", ...rolls.map(({ title }) => title)]),
  );
});

it("keeps outcomes in the scale's order, and adds them up for a view", () => {
  const move = rows("outcomes", "Move", [
    ["Miss", ratio(1, 2)],
    ["Weak", ratio(1, 8)],
    ["Strong", ratio(3, 8)],
  ]);
  expect(texts([move], "at-least").slice(2, 8)).toEqual([
    "Miss",
    "100%",
    "Weak",
    "50%",
    "Strong",
    "37.5%",
  ]);
});

it("puts a changed chance beside the original, under one title", () => {
  const outputs = [
    make.version(chance("Hit", ratio(2, 5)), "dc = 18"),
    make.version(chance("Hit", ratio(11, 20)), "original"),
  ];
  expect(texts(outputs).slice(0, 5)).toEqual(["Hit", "dc = 18", "40%", "original", "55%"]);
});

it("leaves out no row of a long table", () => {
  const labels = Array.from({ length: 90 }, (_, index) => `Row ${"abc"[index % 3]}${index}`);
  const table = rows(
    "table",
    "Long",
    labels.map((label, index) => [label, ratio(index, 90)]),
  );
  expect(texts([table]).filter((text) => text.startsWith("Row"))).toEqual(labels);
});

it.each(backEnds)(
  "paints a PNG with the bars and text in their places on $name",
  async (backEnd) => {
    const painter = new Painter(backEnd);
    const [picture] = layOutPictures(
      report([]),
      findingsOf(report([roll("2d6 🎲", dice(2, 6))])),
      "exactly",
      painter.measure,
    );
    const image = await loadImage(painter.paint(picture));
    expect([image.width, image.height]).toEqual([1200, picture.height]);
    const pen = createCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const colourAt = (x: number, y: number) =>
      `#${Buffer.from(pen.getImageData(x, y, 1, 1).data).toString("hex")}`;
    for (const { x, y, width, height } of barsOf(picture)) {
      expect(colourAt(x + width / 2, y + height / 2)).toBe(`${COLOURS.accent}ff`);
    }

    // With every mark's box covered, no ink may be left. All ink is bluer than the background.
    const hasInk = (x: number, y: number, width: number, height: number) =>
      pen.getImageData(x, y, width, height).data.some((level, i) => i % 4 === 2 && level > 0x2a);
    const labels = picture.marks.filter((mark) => mark.kind === "text");
    expect(labels.filter(({ x, y, width, height }) => !hasInk(x, y, width, height))).toEqual([]);
    pen.fillStyle = COLOURS.background;
    pen.strokeStyle = COLOURS.background;
    pen.lineWidth = 6;
    for (const mark of picture.marks) {
      if ("points" in mark) {
        pen.beginPath();
        for (const [x, y] of mark.points) pen.lineTo(x, y);
        pen.closePath();
        pen.fill();
        pen.stroke();
      } else {
        pen.fillRect(
          Math.floor(mark.x) - 2,
          Math.floor(mark.y),
          Math.ceil(mark.width) + 4,
          mark.height,
        );
      }
    }
    expect(hasInk(0, 0, image.width, image.height)).toBe(false);
  },
);

it.each(backEnds)("paints the same bytes whatever it painted before on $name", (backEnd) => {
  const [small] = picturesFor([roll("A", dice(2, 6)), roll("B", dice(1, 12))]);
  const [large] = picturesFor(make.upTo(1, 20).map((n) => roll(`${n}d6`, dice(n, 6))));
  const [fresh, used] = [new Painter(backEnd), new Painter(backEnd)];
  used.paint(large);
  expect(Buffer.compare(used.paint(small), fresh.paint(small))).toBe(0);
});
