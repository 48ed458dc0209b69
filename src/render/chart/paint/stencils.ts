import { LRUCache } from "lru-cache";
import type { Point } from "../layout/geometry.js";
import { ascent, lineHeight, type MeasureText } from "../layout/sheet.js";
import { type TextStyle, WIDTH } from "../theme.js";
import { ROW_LENGTH } from "./bitmap.js";
import { type CanvasBackEnd, cssFont, type Pen } from "./canvas.js";
import { splitIntoPieces } from "./pieces.js";

/** The pixels that a shape covers. */
export interface Stencil {
  /** Where each lies in a bitmap, counted from the point at which the stencil is placed. */
  readonly offsets: Int32Array;
  /** How much of each is covered, from 1 to 255. */
  readonly coverage: Uint8Array;
}

/** A line is stroked with this, and a shape without it is filled. */
export interface Stroke {
  readonly thickness: number;
  readonly dash?: readonly number[];
}

/** A line of text as its pieces, with how far along the line each starts. */
interface TypesetLine {
  readonly pieces: readonly string[];
  readonly starts: readonly number[];
  readonly width: number;
}

/** Room for what a glyph or a smoothed edge draws outside its box. */
const MARGIN = 6;
const CACHE_BYTES = 6_000_000;
const BYTES_PER_ENTRY = 300;
/** Markers come up again and again. Anything larger is a curve that will not. */
const LARGEST_CACHED_SHAPE = 64;
/** A small shape is placed to a quarter of a pixel, so that few stencils serve every place. */
const PLACES_IN_A_PIXEL = 4;
const BLACK = new Int32Array(Uint8Array.of(0, 0, 0, 255).buffer)[0];

/** Has a canvas measure text and draw shapes, and remembers those that every chart needs again. */
export class Stencils {
  private readonly backEnd: CanvasBackEnd;
  private readonly lines = new LRUCache<string, TypesetLine>({ max: 1000 });
  private readonly widths = new LRUCache<string, number>({ max: 10_000 });
  private readonly stencils = new LRUCache<string, Stencil>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ offsets, coverage }) =>
      offsets.byteLength + coverage.byteLength + BYTES_PER_ENTRY,
  });
  private pen: Pen;
  private penHeight = 1;

  constructor(backEnd: CanvasBackEnd) {
    this.backEnd = backEnd;
    this.pen = backEnd.createPen(WIDTH, this.penHeight);
  }

  readonly measure: MeasureText = (text, style) => this.typeset(text, style).width;

  /** The pieces of a line, each with how far right of the line's top left corner to place it. */
  ofText(text: string, style: TextStyle): [Stencil, x: number][] {
    const { pieces, starts } = this.typeset(text, style);
    return pieces.map((piece, index) => [this.ofPiece(piece, style), Math.round(starts[index]!)]);
  }

  /** A box with rounded corners, to place at its top left. */
  ofBox(width: number, height: number, radii: readonly number[]): Stencil {
    return remember(this.stencils, `box ${width} ${height} ${radii.join()}`, () =>
      this.cut(width, height, (pen) => {
        pen.roundRect(MARGIN, MARGIN, width, height, [...radii]);
        pen.fill();
      }),
    );
  }

  /** A line or a polygon, and the point at which to place it. */
  ofPath(points: readonly Point[], stroke?: Stroke): [Stencil, x: number, y: number] {
    const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
    const [left, top] = [Math.floor(Math.min(...xs)), Math.floor(Math.min(...ys))];
    const [width, height] = [Math.max(...xs) - left + 1, Math.max(...ys) - top + 1];
    const isSmall = Math.max(width, height) <= LARGEST_CACHED_SHAPE;
    const place = (offset: number): number =>
      MARGIN + (isSmall ? Math.round(offset * PLACES_IN_A_PIXEL) / PLACES_IN_A_PIXEL : offset);
    const path = points.map(([x, y]): Point => [place(x - left), place(y - top)]);
    const make = (): Stencil => this.cut(width, height, (pen) => drawPath(pen, path, stroke));
    const key = isSmall && `path ${stroke?.thickness} ${stroke?.dash?.join()} ${path.join()}`;
    return [key ? remember(this.stencils, key, make) : make(), left, top];
  }

  private typeset(text: string, style: TextStyle): TypesetLine {
    return remember(this.lines, `${style.size} ${style.isBold} ${text}`, () => {
      const pieces = splitIntoPieces(text);
      let width = 0;
      const starts = pieces.map((piece, index) => {
        const start = width;
        // Measured with the next piece, so that the kerning between the two is counted.
        const next = pieces[index + 1] ?? "";
        width += this.widthOf(piece + next, style) - this.widthOf(next, style);
        return start;
      });
      return { pieces, starts, width };
    });
  }

  private widthOf(text: string, { size, isBold }: TextStyle): number {
    return remember(this.widths, `${size} ${isBold} ${text}`, () => {
      this.pen.font = cssFont(size, isBold);
      return this.pen.measureText(text).width;
    });
  }

  private ofPiece(piece: string, style: TextStyle): Stencil {
    const { size, isBold } = style;
    return remember(this.stencils, `text ${size} ${isBold} ${piece}`, () =>
      this.cut(this.widthOf(piece, style), lineHeight(style), (pen) => {
        pen.font = cssFont(size, isBold);
        pen.fillText(piece, MARGIN, MARGIN + ascent(style));
      }),
    );
  }

  /** Draws in white on black, and keeps the brightness. */
  private cut(innerWidth: number, innerHeight: number, draw: (pen: Pen) => void): Stencil {
    const width = Math.min(Math.ceil(innerWidth) + 2 * MARGIN, WIDTH);
    const height = Math.ceil(innerHeight) + 2 * MARGIN;
    if (height > this.penHeight) {
      this.penHeight = height;
      this.pen = this.backEnd.createPen(WIDTH, height);
    }
    const { pen } = this;
    pen.fillStyle = "#000";
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = "#fff";
    pen.beginPath();
    draw(pen);
    return toStencil(pen.getImageData(0, 0, width, height).data, width);
  }
}

function toStencil(rgba: Uint8ClampedArray, width: number): Stencil {
  const pixels = new Int32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4);
  let count = 0;
  for (let at = 0; at < pixels.length; at++) if (pixels[at] !== BLACK) count++;
  const [offsets, coverage] = [new Int32Array(count), new Uint8Array(count)];
  for (let at = 0, next = 0, row = -MARGIN; next < count; row++) {
    for (let column = -MARGIN; column < width - MARGIN; column++, at++) {
      if (pixels[at] === BLACK) continue;
      offsets[next] = row * ROW_LENGTH + column;
      coverage[next++] = rgba[at * 4 + 1]!;
    }
  }
  return { offsets, coverage };
}

function drawPath(pen: Pen, points: readonly Point[], stroke: Stroke | undefined): void {
  for (const [x, y] of points) pen.lineTo(x, y);
  if (!stroke) return pen.fill();
  pen.strokeStyle = "#fff";
  pen.lineJoin = "round";
  pen.lineWidth = stroke.thickness;
  pen.setLineDash([...(stroke.dash ?? [])]);
  pen.stroke();
}

function remember<T extends object | number>(
  cache: LRUCache<string, T>,
  key: string,
  make: () => T,
): T {
  const known = cache.get(key);
  if (known !== undefined) return known;
  const made = make();
  cache.set(key, made);
  return made;
}
