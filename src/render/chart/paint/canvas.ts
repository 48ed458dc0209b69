import { createRequire } from "node:module";

/** The part of a 2D context that charts use, which both back ends have. */
export interface Pen {
  font: string;
  fillStyle: unknown;
  strokeStyle: unknown;
  lineWidth: number;
  lineJoin: string;
  measureText(text: string): { width: number };
  fillText(text: string, x: number, y: number): void;
  fillRect(x: number, y: number, width: number, height: number): void;
  roundRect(x: number, y: number, width: number, height: number, radii: number[]): void;
  beginPath(): void;
  lineTo(x: number, y: number): void;
  setLineDash(segments: number[]): void;
  fill(): void;
  stroke(): void;
  getImageData(x: number, y: number, width: number, height: number): { data: Uint8ClampedArray };
}

export interface CanvasBackEnd {
  readonly name: "node-canvas" | "@napi-rs/canvas";
  /** The pen of a new canvas. */
  createPen(width: number, height: number): Pen;
}

const require = createRequire(import.meta.url);

/** Each weight is a family of its own, or @napi-rs/canvas draws all text in the same weight. */
const FONT_FILES = {
  "Odds Regular": "@expo-google-fonts/inter/500Medium/Inter_500Medium.ttf",
  "Odds Bold": "@expo-google-fonts/inter/700Bold/Inter_700Bold.ttf",
  "Odds Emoji": "@expo-google-fonts/noto-emoji/500Medium/NotoEmoji_500Medium.ttf",
};

/** The CSS font for a size and weight. System fonts supply the scripts that these lack. */
export function cssFont(size: number, isBold: boolean): string {
  return `${size}px "Odds ${isBold ? "Bold" : "Regular"}", "Odds Emoji", sans-serif`;
}

let loaded: Promise<CanvasBackEnd> | undefined;

/** node-canvas where it is installed and loads, and @napi-rs/canvas otherwise. */
export function loadCanvas(): Promise<CanvasBackEnd> {
  loaded ??= loadNodeCanvas().catch(loadNapiCanvas);
  return loaded;
}

/** Typed here, since the build must pass where this optional package is not installed. */
interface NodeCanvas {
  registerFont(path: string, face: { family: string }): void;
  createCanvas(width: number, height: number): { getContext(kind: "2d"): Pen };
}

export async function loadNodeCanvas(): Promise<CanvasBackEnd> {
  const library: NodeCanvas = require("canvas");
  for (const [family, file] of Object.entries(FONT_FILES)) {
    library.registerFont(require.resolve(file), { family });
  }
  return {
    name: "node-canvas",
    // Cached glyphs draw several times faster than the default, which fills their outlines.
    createPen: (width, height) =>
      Object.assign(library.createCanvas(width, height).getContext("2d"), {
        textDrawingMode: "glyph",
      }),
  };
}

export async function loadNapiCanvas(): Promise<CanvasBackEnd> {
  const { createCanvas, GlobalFonts } = await import("@napi-rs/canvas");
  for (const [family, file] of Object.entries(FONT_FILES)) {
    GlobalFonts.registerFromPath(require.resolve(file), family);
  }
  return {
    name: "@napi-rs/canvas",
    createPen: (width, height) => createCanvas(width, height).getContext("2d"),
  };
}
