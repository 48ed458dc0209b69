import { LRUCache } from "lru-cache";
import { type CanvasBackEnd, cssFont, type Pen } from "./canvas.js";
import { Palette } from "./palette.js";
import type { Picture } from "../pictures.js";
import { encodePng } from "./png.js";
import type { Point } from "../layout/geometry.js";
import { ascent, type Mark, type Measure } from "../layout/sheet.js";
import { COLOURS, WIDTH } from "../theme.js";

/** Measures text and turns pictures into PNG files, on one canvas back end. */
export class Painter {
  private readonly backEnd: CanvasBackEnd;
  private readonly ruler: Pen;
  /** The same few labels come up in every chart, and node-canvas is slow to measure. */
  private readonly widths = new LRUCache<string, number>({ max: 5000 });

  constructor(backEnd: CanvasBackEnd) {
    this.backEnd = backEnd;
    this.ruler = backEnd.createCanvas(1, 1).pen;
  }

  readonly measure: Measure = (text, { size, isBold }) => {
    const key = `${size} ${isBold} ${text}`;
    let width = this.widths.get(key);
    if (width === undefined) {
      this.ruler.font = cssFont(size, isBold);
      width = this.ruler.measureText(text).width;
      this.widths.set(key, width);
    }
    return width;
  };

  paint({ height, marks }: Picture): Uint8Array {
    const canvas = this.backEnd.createCanvas(WIDTH, height);
    const { pen } = canvas;
    pen.fillStyle = COLOURS.background;
    pen.fillRect(0, 0, WIDTH, height);
    pen.lineJoin = "round";
    for (const mark of marks) draw(pen, mark);
    const inks = new Set(marks.map((mark) => (mark.kind === "text" ? mark.style : mark).colour));
    return encodePng(canvas.pixels(), WIDTH, new Palette(COLOURS.background, inks));
  }
}

function draw(pen: Pen, mark: Mark): void {
  pen.beginPath();
  switch (mark.kind) {
    case "text":
      pen.font = cssFont(mark.style.size, mark.style.isBold);
      pen.fillStyle = mark.style.colour;
      pen.fillText(mark.text, Math.round(mark.x), Math.round(mark.y) + ascent(mark.style));
      return;
    case "bar":
      pen.fillStyle = mark.colour;
      pen.roundRect(mark.x, mark.y, mark.width, mark.height, [...(mark.radii ?? [0])]);
      pen.fill();
      return;
    case "line":
      trace(pen, mark.points);
      pen.strokeStyle = mark.colour;
      pen.lineWidth = mark.thickness;
      pen.setLineDash([...(mark.dash ?? [])]);
      pen.stroke();
      return;
    case "area":
      trace(pen, mark.points);
      pen.fillStyle = mark.colour;
      pen.globalAlpha = mark.opacity ?? 1;
      pen.fill();
      pen.globalAlpha = 1;
  }
}

function trace(pen: Pen, points: readonly Point[]): void {
  for (const [x, y] of points) pen.lineTo(x, y);
}
