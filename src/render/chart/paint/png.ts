import { crc32, deflateSync } from "node:zlib";
import { WIDTH } from "../theme.js";
import type { Bitmap } from "./bitmap.js";
import type { Palette } from "./palette.js";

const SIGNATURE = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]);
const EIGHT_BIT_PALETTE = Buffer.from([8, 3, 0, 0, 0]);

/** With a palette and light compression: smaller and several times faster than the canvases' own. */
export function encodePng({ height, rows }: Bitmap, palette: Palette): Buffer {
  return Buffer.concat([
    SIGNATURE,
    chunk("IHDR", Buffer.concat([uint32(WIDTH), uint32(height), EIGHT_BIT_PALETTE])),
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
