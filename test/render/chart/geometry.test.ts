import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Painter } from "../../../src/render/chart/paint/painter.js";
import { type Picture, picturesOf } from "../../../src/render/chart/pictures.js";
import type { Box, Mark } from "../../../src/render/chart/layout/sheet.js";
import { COLOURS, WIDTH } from "../../../src/render/chart/theme.js";
import { findingsOf } from "../../../src/render/findings/findings.js";
import { CHART_VIEWS } from "../../../src/render/reply.js";
import { reports } from "../arbitraries.js";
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
      .filter((_, other) => other !== index && overlap(bounds[index], bounds[other]))
      .map((other) => `${nameOf(mark)} overlaps ${nameOf(other)}`);
  });
}

describe.each(backEnds)("layout on $name", (backEnd) => {
  const { measure } = new Painter(backEnd);

  it("keeps every mark in the frame, and every label clear of everything else", () => {
    fc.assert(
      fc.property(reports, fc.constantFrom(...CHART_VIEWS), (report, view) => {
        const pictures = [...picturesOf(findingsOf(report), report.reading, view, measure)];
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
