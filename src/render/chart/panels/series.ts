// A series under its finding: as lines, as stacked bars for outcomes, or as a grid if there are many.
import type { SeriesFinding } from "../../findings/finding.js";
import { applyView, MOST_LINES } from "../../findings/series.js";
import { describeSeries, titleSeries } from "../../findings/trend.js";
import { withMinus } from "../../format/numbers.js";
import { addFinding, addFootnotes, addTitle, type PanelContext } from "../layout/heading.js";
import { splitEvenly, titlePart } from "../layout/parts.js";
import type { Sheet } from "../layout/sheet.js";
import { MOST_OUTCOME_COLOURS } from "../theme.js";
import { layOutLines } from "./lines.js";
import type { Panel, PanelBody } from "./panel.js";
import { type ShadedGrid, splitEitherWay, transpose } from "./shaded-grid.js";
import { layOutStacked, MOST_LYING_BARS } from "./stacked.js";

const CAPTIONS = { chance: "Chance", mean: "Mean", number: "Value" };

export function seriesPanels(whole: SeriesFinding, context: PanelContext, ruler: Sheet): Panel[] {
  const series = applyView(whole, context.view);
  const { caption, parts } = chooseChart(series, context, ruler);
  return parts.map((addBody, index) => ({
    finding: series,
    caption,
    layOut(sheet) {
      addTitle(sheet, titlePart(titleSeries(series), index, parts.length), context);
      if (index === 0) addFinding(sheet, describeSeries(series));
      addBody(sheet);
    },
  }));
}

function chooseChart(
  series: SeriesFinding,
  context: PanelContext,
  ruler: Sheet,
): { caption: string; parts: PanelBody[] } {
  const { lines, linesAre, positions } = series;
  if (linesAre === "outcomes" && lines.length <= MOST_OUTCOME_COLOURS) {
    const parts = positions ? [series] : splitByName(series);
    return {
      caption: "Stacked bars",
      parts: parts.map((part) => (sheet) => layOutStacked(sheet, part)),
    };
  }
  // A line between names would claim that something lies between them.
  if (positions && lines.length <= MOST_LINES) {
    return { caption: "Line chart", parts: [(sheet) => layOutLines(sheet, series, context)] };
  }
  // Names are read down the side, and numbers along the top.
  const grid = positions ? gridOf(series) : transpose(gridOf(series));
  const parts = splitEitherWay(ruler, grid).map((addGrid) => (sheet: Sheet) => {
    addGrid(sheet);
    addFootnotes(sheet, series.outputs);
  });
  return { caption: "Shaded grid", parts };
}

/** Names do not fit under bars that stand, so a long list of them lies down in several parts. */
function splitByName(series: SeriesFinding): SeriesFinding[] {
  return splitEvenly([...series.values.keys()], MOST_LYING_BARS).map((part) => ({
    ...series,
    values: part.map((at) => series.values[at]!),
    lines: series.lines.map((line) => ({
      ...line,
      points: part.map((at) => line.points[at] ?? null),
    })),
  }));
}

function gridOf(series: SeriesFinding): ShadedGrid {
  const { parameter, values, positions, lines, lineParameter = "", unit } = series;
  const names = lines.map(({ name }) => (lineParameter ? withMinus(name) : name));
  return {
    caption: CAPTIONS[unit],
    rows: { parameter: lineParameter, names },
    columns: { parameter, names: positions ? values.map(withMinus) : values },
    cells: lines.map(({ points }) => points),
  };
}
