// Figures beside the points of lines, wherever they fit.
import type { Figure } from "../../findings/figures.js";
import { TYPE } from "../theme.js";
import { type FigureFormat, writeBriefly, writePrecisely } from "./brief.js";
import { type Box, crosses, grow, overlaps, type Point } from "./geometry.js";
import { LINE_THICKNESS, MARKER_RADIUS } from "./legend.js";
import { lineHeight, type Sheet } from "./sheet.js";

export interface PlottedPoint {
  readonly figure: Figure;
  readonly at: Point;
  readonly colour: string;
  /** The side away from the other lines, where its label cannot be taken for theirs. */
  readonly sides: readonly ("above" | "below")[];
}

export interface PointLabel extends Box {
  readonly text: string;
  readonly colour: string;
}

/** What labels must keep inside, and keep clear of. */
export interface Obstacles {
  readonly frame: Box;
  readonly lines: readonly (readonly Point[])[];
  readonly markers: readonly Point[];
}

/** Sideways, as a share of the label's width, and then further from the point, in pixels. */
const NUDGES = [0, 10, 20].flatMap((away) =>
  [0, 0.2, -0.2, 0.45, -0.45].map((aside) => ({ aside, away })),
);
const CLEARANCE = MARKER_RADIUS + 5;

/** The most precise labels that fit at all of the points, or else short ones where they do fit. */
export function placeLabels(
  sheet: Sheet,
  points: readonly PlottedPoint[],
  obstacles: Obstacles,
): PointLabel[] {
  const precise = placeEach(sheet, points, obstacles, writePrecisely);
  if (precise.length === points.length) return precise;
  const brief = placeEach(sheet, points, obstacles, writeBriefly);
  return brief.length > precise.length ? brief : precise;
}

function placeEach(
  sheet: Sheet,
  points: readonly PlottedPoint[],
  { frame, lines, markers }: Obstacles,
  format: FigureFormat,
): PointLabel[] {
  const taken = markers.map(([x, y]) => grow({ x, y, width: 0, height: 0 }, CLEARANCE - 1));
  const isFree = (box: Box): boolean =>
    box.x >= frame.x &&
    box.y >= frame.y &&
    box.x + box.width <= frame.x + frame.width &&
    box.y + box.height <= frame.y + frame.height &&
    !taken.some((other) => overlaps(box, other)) &&
    !lines.some((line) => crosses(line, grow(box, LINE_THICKNESS / 2 + 1)));
  const labels: PointLabel[] = [];
  for (const point of points) {
    const text = format(point.figure);
    const box = placesFor(point, sheet.measure(text, TYPE.pointLabel)).find(isFree);
    if (!box) continue;
    labels.push({ ...box, text, colour: point.colour });
    taken.push({ ...box, x: box.x - 8, width: box.width + 16 });
  }
  return labels;
}

function placesFor({ at: [x, y], sides }: PlottedPoint, width: number): Box[] {
  const height = lineHeight(TYPE.pointLabel);
  return sides.flatMap((side) =>
    NUDGES.map(({ aside, away }) => ({
      x: x + (aside - 0.5) * width,
      y: side === "above" ? y - CLEARANCE - away - height : y + CLEARANCE + away,
      width,
      height,
    })),
  );
}
