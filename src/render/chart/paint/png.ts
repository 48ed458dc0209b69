import { crc32, deflateSync } from "node:zlib";
import type { Pixels } from "./canvas.js";
import type { Palette } from "./palette.js";

const SIGNATURE = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]);
const EIGHT_BIT_PALETTE = Buffer.from([8, 3, 0, 0, 0]);
/** The filter that turns a repeated row, as many of a chart's are, into zeros. */
const DIFFERENCE_FROM_ABOVE = 2;

/** With a palette and light compression: smaller and several times faster than the canvases' own. */
export function encodePng({ bytes, order }: Pixels, width: number, palette: Palette): Buffer {
  const height = bytes.length / 4 / width;
  // Each row starts with its filter, and zero is none.
  const rows = Buffer.alloc((width + 1) * height);
  let above: Buffer | undefined;
  for (let y = 0; y < height; y++) {
    const row = bytes.subarray(y * width * 4, (y + 1) * width * 4);
    const start = y * (width + 1);
    if (above?.equals(row)) rows[start] = DIFFERENCE_FROM_ABOVE;
    else palette.writePlaces({ bytes: row, order }, rows.subarray(start + 1));
    above = row;
  }
  return Buffer.concat([
    SIGNATURE,
    chunk("IHDR", Buffer.concat([uint32(width), uint32(height), EIGHT_BIT_PALETTE])),
    chunk("PLTE", Uint8Array.from(palette.colours.flat())),
    chunk("IDAT", deflateSync(rows, { level: 3 })),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

function chunk(type: string, data: Uint8Array): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
