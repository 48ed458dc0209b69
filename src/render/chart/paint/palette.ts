type Rgb = readonly [red: number, green: number, blue: number];

const MOST_COLOURS = 256;
/** The places that are kept for shades of the inks. The rest go to whatever else turns up. */
const SHADES = 160;
/** Colours this close in every channel look the same on a letter's edge. */
const TOLERANCE = 3;
/** The strengths at which an ink is laid on, from none to full. */
export const STRENGTHS = 32;

/**
 * At most 256 colours for one picture, with the background first. Nearly every pixel is that, an
 * ink, or a smoothed edge between the two, so those shades get their places before any other.
 */
export class Palette {
  readonly colours: Rgb[];
  private readonly inks = new Map<string, Ink>();

  /** Colours are written `#rrggbb`. */
  constructor(background: string, inks: ReadonlySet<string>) {
    const ground = rgbOf(background);
    const steps = Math.floor(SHADES / inks.size);
    this.colours = [ground];
    for (const name of inks) {
      const colour = rgbOf(name);
      for (let step = 1; step <= steps; step++)
        this.colours.push(mix(ground, colour, step / steps));
      this.inks.set(name, new Ink(this, this.colours.length - 1));
    }
  }

  /** One of the inks that the palette was made with. */
  ink(name: string): Ink {
    return this.inks.get(name)!;
  }

  /** The place of the nearest colour, which is added if none is near and there is room. */
  placeFor(colour: Rgb): number {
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

/** A colour to paint with. It remembers what it gives over each other colour. */
export class Ink {
  readonly place: number;
  private readonly palette: Palette;
  /** One more than the place of each mixture, so that 0 is one that is not yet known. */
  private readonly mixtures = new Uint16Array(MOST_COLOURS * STRENGTHS);

  constructor(palette: Palette, place: number) {
    this.palette = palette;
    this.place = place;
  }

  /** The place of this ink at a strength, over the colour at the place `under`. */
  over(under: number, strength: number): number {
    return (this.mixtures[under * STRENGTHS + strength] ||= this.mixWith(under, strength) + 1) - 1;
  }

  private mixWith(under: number, strength: number): number {
    const { colours } = this.palette;
    const share = strength / (STRENGTHS - 1);
    return this.palette.placeFor(mix(colours[under]!, colours[this.place]!, share));
  }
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
