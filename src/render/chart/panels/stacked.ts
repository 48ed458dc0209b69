// Outcomes along an axis, each value as one bar of 100% that is split among them.
import type { Figure } from "../../findings/figures.js";
import type { SeriesFinding } from "../../findings/finding.js";
import { withMinus } from "../../format/numbers.js";
import { writeBarely, writeBriefly, writePrecisely } from "../layout/brief.js";
import { addFootnotes } from "../layout/heading.js";
import { addSwatches } from "../layout/legend.js";
import { addScale } from "../layout/scale.js";
import { lineHeight, type Sheet } from "../layout/sheet.js";
import { addValueAxis } from "../layout/value-axis.js";
import { COLOURS, LEFT, outcomeColours, RIGHT, TYPE } from "../theme.js";
import { NOT_TO_SCALE } from "./lines.js";

/** Bars that lie down have room for their figures. More than this many stand side by side. */
export const MOST_LYING_BARS = 20;
const WIDEST_NAME = 380;
const GAP = 20;
const SEAM = 2;
const ON_A_BAR = { ...TYPE.pointLabel, colour: COLOURS.background };

export function layOutStacked(sheet: Sheet, series: SeriesFinding): void {
  const colours = outcomeColours(series.lines.length);
  addSwatches(
    sheet,
    series.lines.map(({ name }) => name),
    colours,
  );
  const isLying = series.values.length <= MOST_LYING_BARS;
  const notes = isLying
    ? addLyingBars(sheet, series, colours)
    : addStandingBars(sheet, series, colours);
  addFootnotes(sheet, series.outputs, notes);
}

/** The outcomes at one value, each with the shares of the bar at which it starts and ends. */
function segmentsAt(
  { lines }: SeriesFinding,
  at: number,
): { figure: Figure; index: number; from: number; to: number }[] {
  let to = 0;
  return lines.flatMap(({ points }, index) => {
    const [figure, from] = [points[at], to];
    if (!figure || figure.value.isZero()) return [];
    to = Math.min(1, to + figure.size);
    return [{ figure, index, from, to }];
  });
}

function addLyingBars(sheet: Sheet, series: SeriesFinding, colours: readonly string[]): string[] {
  const { values, positions, parameter } = series;
  const names = sheet.fitApart(positions ? values.map(withMinus) : values, TYPE.label, WIDEST_NAME);
  const heading = sheet.fit(parameter, TYPE.axisName, WIDEST_NAME);
  const nameWidth = sheet.widest(names, TYPE.label);
  const left = Math.ceil(LEFT + nameWidth + GAP);
  if (heading) sheet.y = sheet.writeLines([heading], TYPE.axisName, LEFT, sheet.y) + 4;
  const height = values.length <= 6 ? 72 : values.length <= 12 ? 54 : 44;
  const xOf = (share: number): number => Math.round(left + share * (RIGHT - left));
  names.forEach((name, at) => {
    const y = Math.round(sheet.y);
    const indent = positions ? nameWidth - sheet.measure(name, TYPE.label) : 0;
    sheet.write(name, TYPE.label, LEFT + indent, y + (height - lineHeight(TYPE.label)) / 2);
    for (const { figure, index, from, to } of segmentsAt(series, at)) {
      // Whatever is possible stays visible.
      const width = Math.max(2, xOf(to) - xOf(from) - SEAM);
      const bar = { x: Math.min(xOf(from), RIGHT - width), y, width, height };
      const text = [writePrecisely, writeBriefly, writeBarely]
        .map((format) => format(figure))
        .find((each) => sheet.measure(each, ON_A_BAR) <= width - 10);
      sheet.addCell(bar, colours[index]!, text, ON_A_BAR);
    }
    sheet.y += height + 8;
  });
  return [];
}

function addStandingBars(
  sheet: Sheet,
  series: SeriesFinding,
  colours: readonly string[],
): string[] {
  const top = Math.round(sheet.y + 20);
  const baseline = top + 440;
  const yOf = (share: number): number => Math.round(baseline - share * (baseline - top));
  const { left } = addScale(sheet, { low: 0, high: 1, isChance: true }, yOf);
  const pitch = (RIGHT - left) / series.values.length;
  const axis = addValueAxis(sheet, series, { left, baseline, inset: pitch / 2, isToScale: false });
  const seam = pitch >= 30 ? SEAM : 0;
  axis.xs.forEach((centre, at) => {
    const x = Math.round(centre - pitch / 2);
    const width = Math.round(centre + pitch / 2) - x - seam;
    for (const { index, from, to } of segmentsAt(series, at)) {
      const height = yOf(from) - yOf(to);
      if (height > 0)
        sheet.add({ kind: "bar", x, y: yOf(to), width, height, colour: colours[index]! });
    }
  });
  return axis.isDistorted ? [NOT_TO_SCALE] : [];
}
