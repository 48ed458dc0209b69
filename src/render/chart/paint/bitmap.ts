import type { Box } from "../layout/geometry.js";
import { WIDTH } from "../theme.js";
import { type Ink, STRENGTHS } from "./palette.js";
import type { Stencil } from "./stencils.js";

/** As in a PNG file, a row's pixels follow one byte for its filter, which is 0 for none. */
export const ROW_LENGTH = 1 + WIDTH;

/** A picture as each pixel's place in a palette. All that is painted must lie inside it. */
export class Bitmap {
  height = 0;
  /** Kept from one picture to the next: a new megabyte each time keeps the garbage collector busy. */
  private bytes = new Uint8Array(0);

  get rows(): Uint8Array {
    return this.bytes.subarray(0, this.height * ROW_LENGTH);
  }

  /** Starts a picture that is all background. */
  clear(height: number): void {
    this.height = height;
    if (this.bytes.length < height * ROW_LENGTH) this.bytes = new Uint8Array(height * ROW_LENGTH);
    else this.rows.fill(0);
  }

  /** The box must be in whole pixels. */
  fill({ x, y, width, height }: Box, ink: Ink): void {
    for (let row = y; row < y + height; row++) {
      this.bytes.fill(ink.place, indexOf(x, row), indexOf(x + width, row));
    }
  }

  /** Lays the ink through a stencil that is placed at a whole pixel. */
  stamp({ offsets, coverage }: Stencil, x: number, y: number, ink: Ink, opacity = 1): void {
    const { bytes } = this;
    const origin = indexOf(x, y);
    const scale = (opacity * (STRENGTHS - 1)) / 255;
    for (let index = 0; index < offsets.length; index++) {
      const at = origin + offsets[index]!;
      bytes[at] = ink.over(bytes[at]!, (coverage[index]! * scale + 0.5) | 0);
    }
  }
}

function indexOf(x: number, y: number): number {
  return y * ROW_LENGTH + 1 + x;
}
