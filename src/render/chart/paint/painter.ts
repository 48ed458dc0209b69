// Turns a picture's marks into a PNG file.
//
// Drawing the whole picture on a canvas, reading its four megabytes back and reducing them to a
// palette took most of a reply's time. So the canvas draws only stencils of letters and shapes, most
// of which later charts use again, and they are stamped straight into the palette's pixels.
import type { Mark, MeasureText } from "../layout/sheet.js";
import type { Picture } from "../pictures.js";
import { COLOURS } from "../theme.js";
import { Bitmap } from "./bitmap.js";
import type { CanvasBackEnd } from "./canvas.js";
import { type Ink, Palette } from "./palette.js";
import { encodePng } from "./png.js";
import { Stencils } from "./stencils.js";

type Bar = Extract<Mark, { kind: "bar" }>;

/** Measures text and paints pictures, on one canvas back end. */
export class Painter {
  readonly measure: MeasureText;
  private readonly stencils: Stencils;
  private readonly bitmap = new Bitmap();

  constructor(backEnd: CanvasBackEnd) {
    this.stencils = new Stencils(backEnd);
    this.measure = this.stencils.measure;
  }

  paint({ height, marks }: Picture): Uint8Array {
    const { bitmap } = this;
    bitmap.clear(height);
    const palette = new Palette(COLOURS.background, new Set(marks.map(colourOf)));
    for (const mark of marks) this.paintMark(mark, palette.ink(colourOf(mark)));
    return encodePng(bitmap, palette);
  }

  private paintMark(mark: Mark, ink: Ink): void {
    const { stencils, bitmap } = this;
    switch (mark.kind) {
      case "text":
        for (const [stencil, x] of stencils.ofText(mark.text, mark.style)) {
          bitmap.stamp(stencil, Math.round(mark.x) + x, Math.round(mark.y), ink);
        }
        return;
      case "bar":
        return this.paintBar(mark, ink);
      case "line":
        return bitmap.stamp(...stencils.ofPath(mark.points, mark), ink);
      case "area":
        return bitmap.stamp(...stencils.ofPath(mark.points), ink, mark.opacity);
    }
  }

  /** Only the rounded ends need stencils, and bars of any height share those. */
  private paintBar(bar: Bar, ink: Ink): void {
    const { stencils, bitmap } = this;
    const [x, y] = [Math.round(bar.x), Math.round(bar.y)];
    const [width, height] = [Math.round(bar.x + bar.width) - x, Math.round(bar.y + bar.height) - y];
    const limit = (radius = 0): number => Math.floor(Math.min(radius, width / 2, height / 2));
    const [top, bottom] = [limit(bar.radii?.[0]), limit(bar.radii?.at(-1))];
    bitmap.fill({ x, y: y + top, width, height: height - top - bottom }, ink);
    if (top > 0) bitmap.stamp(stencils.ofBox(width, top, [top, top, 0, 0]), x, y, ink);
    if (bottom === 0) return;
    const end = stencils.ofBox(width, bottom, [0, 0, bottom, bottom]);
    bitmap.stamp(end, x, y + height - bottom, ink);
  }
}

function colourOf(mark: Mark): string {
  return mark.kind === "text" ? mark.style.colour : mark.colour;
}
