import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Painter } from "../../../src/render/chart/paint/painter.js";
import { type Picture, layOutPictures } from "../../../src/render/chart/pictures.js";
import type { Box } from "../../../src/render/chart/layout/geometry.js";
import type { Mark } from "../../../src/render/chart/layout/sheet.js";
import { COLOURS, WIDTH } from "../../../src/render/chart/theme.js";
import { findingsOf } from "../../../src/render/findings/findings.js";
import { CHART_VIEWS } from "../../../src/render/reply.js";
import { loops, reports, sweeps } from "../arbitraries.js";
import { report as reportOf } from "../reports.js";
import { backEnds } from "../back-ends.js";

function boundsOf(mark: Mark): Box {
  if (!("points" in mark)) return mark;
  const [xs, ys] = [mark.points.map(([x]) => x), mark.points.map(([, y]) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

const overlap = (a: Box, b: Box) =>
  Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 0.01 &&
  Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 0.01;

const contains = (outer: Box, inner: Box) =>
  inner.x >= outer.x &&
  inner.y >= outer.y &&
  inner.x + inner.width <= outer.x + outer.width &&
  inner.y + inner.height <= outer.y + outer.height;

/** WCAG's ratio, of which 4.5 is enough for small text. */
function contrast(...colours: [string, string]): number {
  const [dark, light] = colours
    .map((colour) => {
      const [red, green, blue] = [...Buffer.from(colour.slice(1), "hex")].map(
        (level) => ((level / 255 + 0.055) / 1.055) ** 2.4,
      );
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    })
    .sort((a, b) => a - b);
  return (light + 0.05) / (dark + 0.05);
}

/** Text may lie wholly on a cell that it stands out from, or over a faint wash under a line. */
function obscures(mark: Mark, label: Extract<Mark, { kind: "text" }>): boolean {
  if (mark.kind === "bar") {
    return !contains(mark, label) || contrast(mark.colour, label.style.colour) < 4.5;
  }
  if (mark.kind === "area") return (mark.opacity ?? 1) > 0.15;
  if (mark.kind === "text") return true;
  return mark.points.slice(1).some(([endX, endY], index) => {
    const [startX, startY] = mark.points[index];
    const steps = Math.ceil(Math.hypot(endX - startX, endY - startY) / 2) + 1;
    return Array.from({ length: steps + 1 }, (_, step) => step / steps).some((share) => {
      const [x, y] = [startX + (endX - startX) * share, startY + (endY - startY) * share];
      return overlap({ x: x - 2, y: y - 2, width: 4, height: 4 }, label);
    });
  });
}

const nameOf = (mark: Mark) =>
  mark.kind === "text" ? `"${mark.text}"` : `a ${mark.kind} ${JSON.stringify(boundsOf(mark))}`;

function faultsOf({ marks, height }: Picture): string[] {
  const bounds = marks.map(boundsOf);
  return marks.flatMap((mark, index) => {
    const { x, y, width, height: tall } = bounds[index];
    const isInside =
      x >= 8 && y >= 8 && width >= 0 && x + width <= WIDTH - 8 && y + tall <= height - 8;
    if (!isInside) return [`${nameOf(mark)} leaves the frame`];
    if (mark.kind !== "text") return [];
    if (mark.style.size < 24) return [`${nameOf(mark)} is too small to read`];
    return marks
      .filter(
        (other, at) => at !== index && overlap(bounds[index], bounds[at]) && obscures(other, mark),
      )
      .map((other) => `${nameOf(mark)} overlaps ${nameOf(other)}`);
  });
}

describe.each(backEnds)("layout on $name", (backEnd) => {
  const { measure } = new Painter(backEnd);

  it.each([
    ["any report", reports],
    ["a sweep", sweeps.map((outputs) => reportOf(outputs))],
    ["a loop", loops.map((outputs) => reportOf(outputs))],
  ])("keeps every mark of %s in the frame, and every label clear", (_, arbitrary) => {
    fc.assert(
      fc.property(arbitrary, fc.constantFrom(...CHART_VIEWS), (report, view) => {
        const pictures = [...layOutPictures(report, findingsOf(report), view, measure)];
        expect(pictures.length).toBeGreaterThan(0);
        expect(pictures.flatMap(faultsOf)).toEqual([]);
        for (const { altText } of pictures) expect(altText.length).toBeLessThanOrEqual(1000);
      }),
      { endOnFailure: true },
    );
  });
});

it("has a check that sees overlaps and clipping", () => {
  const style = { size: 30, isBold: false, colour: COLOURS.ink };
  const label = (x: number): Mark => ({
    kind: "text",
    text: `${x}`,
    style,
    x,
    y: 20,
    width: 50,
    height: 38,
  });
  expect(
    faultsOf({ height: 100, altText: "", marks: [label(20), label(60), label(1170)] }),
  ).toEqual(['"20" overlaps "60"', '"60" overlaps "20"', '"1170" leaves the frame']);
});

it("has a check that sees a line through a label, and text that is lost on its cell", () => {
  const style = { size: 30, isBold: false, colour: COLOURS.ink };
  const label: Mark = { kind: "text", text: "5%", style, x: 50, y: 50, width: 50, height: 38 };
  const faultsWith = (mark: Mark) => faultsOf({ height: 300, altText: "", marks: [mark, label] });
  const cell = { kind: "bar", x: 40, y: 40, width: 70, height: 60 } as const;
  const line = { kind: "line", colour: COLOURS.accent, thickness: 5 } as const;
  expect(faultsWith({ ...cell, colour: COLOURS.grid })).toEqual([]);
  expect(faultsWith({ ...cell, colour: COLOURS.accent })).toHaveLength(1);
  expect(faultsWith({ ...cell, width: 40, colour: COLOURS.grid })).toHaveLength(1);
  expect(
    faultsWith({
      ...line,
      points: [
        [20, 250],
        [250, 20],
      ],
    }),
  ).toEqual([]);
  expect(
    faultsWith({
      ...line,
      points: [
        [20, 20],
        [250, 250],
      ],
    }),
  ).toHaveLength(1);
});
