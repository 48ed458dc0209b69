import { firstPassing } from "../../../common/search.js";
import { cutApart, graphemes } from "../../format/plain.js";
import { INNER_WIDTH, LEFT, type TextStyle } from "../theme.js";
import type { Box, Point } from "./geometry.js";

export type Mark =
  | (Box & { readonly kind: "text"; readonly text: string; readonly style: TextStyle })
  | (Box & { readonly kind: "bar"; readonly colour: string; readonly radii?: readonly number[] })
  | {
      readonly kind: "line";
      readonly points: readonly Point[];
      readonly colour: string;
      readonly thickness: number;
      readonly dash?: readonly number[];
    }
  | {
      readonly kind: "area";
      readonly points: readonly Point[];
      readonly colour: string;
      readonly opacity?: number;
    };

/** The width of a text in pixels. It is all that layout knows of a canvas. */
export type MeasureText = (text: string, style: TextStyle) => number;

export function lineHeight({ size }: TextStyle): number {
  return Math.ceil(size * 1.25);
}

/** How far the baseline lies below the top of a line. */
export function ascent({ size }: TextStyle): number {
  return Math.round(size * 0.98);
}

/** Marks and their places, filled from the top down. */
export class Sheet {
  readonly marks: Mark[] = [];
  readonly measure: MeasureText;
  /** The top of the space that is still free. */
  y: number;

  constructor(measure: MeasureText, top: number) {
    this.measure = measure;
    this.y = top;
  }

  /** Copies another sheet into the free space. */
  append(other: Sheet): void {
    const top = Math.round(this.y);
    for (const mark of other.marks) {
      if ("points" in mark)
        this.add({ ...mark, points: mark.points.map(([x, y]) => [x, y + top]) });
      else this.add({ ...mark, y: mark.y + top });
    }
    this.y = top + other.y;
  }

  add(mark: Mark): void {
    this.marks.push(mark);
  }

  /** Places one line with its left edge at `x` and its top at `y`, and returns its right edge. */
  write(text: string, style: TextStyle, x: number, y: number): number {
    const width = this.measure(text, style);
    this.add({ kind: "text", text, style, x, y, width, height: lineHeight(style) });
    return x + width;
  }

  writeEndingAt(text: string, style: TextStyle, right: number, y: number): void {
    this.write(text, style, right - this.measure(text, style), y);
  }

  writeCentred(text: string, style: TextStyle, centre: number, y: number): void {
    this.write(text, style, centre - this.measure(text, style) / 2, y);
  }

  /** A box of colour, with any text in its middle. */
  addCell(box: Box, colour: string, text: string | undefined, style: TextStyle): void {
    this.add({ kind: "bar", ...box, colour, radii: [Math.min(4, box.width / 2)] });
    const top = box.y + (box.height - lineHeight(style)) / 2;
    if (text) this.writeCentred(text, style, box.x + box.width / 2, top);
  }

  /** Places lines under one another, and returns the bottom of the last. */
  writeLines(lines: readonly string[], style: TextStyle, x: number, y: number): number {
    lines.forEach((line, index) => this.write(line, style, x, y + index * lineHeight(style)));
    return y + lines.length * lineHeight(style);
  }

  /** Places wrapped text in the free space. */
  paragraph(text: string, style: TextStyle, mostLines: number): void {
    this.y = this.writeLines(this.wrap(text, style, INNER_WIDTH, mostLines), style, LEFT, this.y);
  }

  widest(texts: readonly string[], style: TextStyle): number {
    return texts.reduce((most, text) => Math.max(most, this.measure(text, style)), 0);
  }

  /** The text, less as much of its middle as it takes to fit, cut between words where it can be. */
  fit(text: string, style: TextStyle, width: number): string {
    if (this.measure(text, style) <= width) return text;
    const letters = graphemes(text);
    const keeping = (count: number): string => {
      const tail = Math.floor(count / 3);
      const start = letters
        .slice(0, count - tail)
        .join("")
        .replace(/ \S{0,12}$/, " ");
      const end = letters
        .slice(letters.length - tail)
        .join("")
        .replace(/^\S{0,12} /, " ");
      return `${start}…${end}`;
    };
    return keeping(
      firstPassing(1, letters.length, (n) => this.measure(keeping(n), style) > width) - 1,
    );
  }

  /** Fits each of the labels, but not so that different ones look alike. */
  fitApart(labels: readonly string[], style: TextStyle, width: number): string[] {
    return cutApart(labels, (label) => this.fit(label, style, width));
  }

  /** Wraps each of the labels, but does not shorten them so that different ones look alike. */
  wrapApart(
    labels: readonly string[],
    style: TextStyle,
    width: number,
    mostLines: number,
  ): string[][] {
    const wrapped = cutApart(labels, (label) =>
      this.wrap(label, style, width, mostLines).join("\n"),
    );
    return wrapped.map((lines) => lines.split("\n"));
  }

  /** Breaks at spaces where there are any, and shortens the last line if the rest is too long. */
  wrap(text: string, style: TextStyle, width: number, mostLines: number): string[] {
    if (mostLines === 1 || this.measure(text, style) <= width) {
      return [this.fit(text, style, width)];
    }
    const letters = graphemes(text);
    const start = (count: number): string => letters.slice(0, count).join("");
    const fitting =
      firstPassing(1, letters.length, (n) => this.measure(start(n), style) > width) - 1;
    const space = letters.lastIndexOf(" ", fitting);
    const end = space > fitting / 3 ? space : fitting;
    const rest = letters.slice(end).join("").trimStart();
    return [start(end), ...this.wrap(rest, style, width, mostLines - 1)];
  }
}
