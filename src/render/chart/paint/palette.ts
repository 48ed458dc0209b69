import type { Pixels } from "./canvas.js";

type Rgb = readonly [red: number, green: number, blue: number];

const MOST_COLOURS = 256;
/** The places that are kept for shades of the inks. The rest go to whatever else turns up. */
const SHADES = 160;
/** Colours this close in every channel look the same on a letter's edge. */
const TOLERANCE = 6;

/**
 * At most 256 colours for one picture. Nearly every pixel is the background, an ink, or a smoothed
 * edge between the two, so those shades get their places first.
 */
export class Palette {
  readonly colours: Rgb[];
  private readonly places = new Map<number, number>();

  /** Colours are written `#rrggbb`. */
  constructor(background: string, inks: ReadonlySet<string>) {
    const ground = rgbOf(background);
    const steps = Math.floor(SHADES / inks.size);
    const shadesOf = (ink: Rgb): Rgb[] =>
      Array.from({ length: steps }, (_, step) => mix(ground, ink, (step + 1) / steps));
    this.colours = [ground, ...[...inks].map(rgbOf).flatMap(shadesOf)];
  }

  /** Writes each opaque pixel's place in `colours` into `places`, which starts as zeros. */
  writePlaces({ bytes, order }: Pixels, places: Uint8Array): void {
    const pixels = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
    const channel = (at: number, name: string): number => bytes[at * 4 + order.indexOf(name)]!;
    // A chart is mostly long runs of one colour, and each run is looked up once.
    for (let at = 0; at < pixels.length;) {
      const pixel = pixels[at]!;
      let place = this.places.get(pixel);
      if (place === undefined) {
        place = this.placeFor([channel(at, "r"), channel(at, "g"), channel(at, "b")]);
        this.places.set(pixel, place);
      }
      const start = at;
      at = endOfRun(pixels, start);
      // The background is place 0, which needs no writing.
      if (place > 0) for (let each = start; each < at; each++) places[each] = place;
    }
  }

  private placeFor(colour: Rgb): number {
    let [nearest, least] = [0, Infinity];
    for (let place = 0; place < this.colours.length; place++) {
      const gap = distance(this.colours[place]!, colour);
      if (gap >= least) continue;
      nearest = place;
      least = gap;
    }
    const isNew = least > TOLERANCE && this.colours.length < MOST_COLOURS;
    return isNew ? this.colours.push(colour) - 1 : nearest;
  }
}

function endOfRun(pixels: Int32Array, start: number): number {
  const { length } = pixels;
  const pixel = pixels[start];
  let end = start + 1;
  while (end < length && pixels[end] === pixel) end++;
  return end;
}

function rgbOf(hex: string): Rgb {
  const value = Number.parseInt(hex.slice(1), 16);
  return [value >> 16, (value >> 8) & 0xff, value & 0xff];
}

function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const channel = (at: 0 | 1 | 2): number => Math.round(from[at] + (to[at] - from[at]) * share);
  return [channel(0), channel(1), channel(2)];
}

function distance(a: Rgb, b: Rgb): number {
  return Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]));
}
