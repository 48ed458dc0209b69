import { counted } from "../../common/wording.js";
import { Fraction } from "../../engine/odds/numbers/fraction.js";
import type { Output, RollOutput, RowsOutput } from "../../engine/report/report.js";
import { type Figure, figureOf, meanOf, rowFigures } from "../findings/figures.js";
import {
  type Finding,
  outputsOf,
  type RollsFinding,
  type SeriesFinding,
} from "../findings/finding.js";
import { describeRoll } from "../findings/roll-summary.js";
import { rowsOf } from "../findings/rows.js";
import { haveSameAxis, isMinor } from "../findings/series.js";
import { shapeOf } from "../findings/shape.js";
import { formatFixedPercent } from "../format/chances.js";
import { formatRange } from "../format/numbers.js";
import { shortenApart } from "../format/plain.js";
import { CHART_VIEWS, type ChartView } from "../reply.js";
import {
  alignRows,
  largestSize,
  type TableRow,
  type TableStyle,
  type TextTable,
} from "./columns.js";
import { gridTables } from "./grid.js";

/** Findings that share their tables: series along the same axis, or any other finding alone. */
export type TableSection = readonly [Finding, ...Finding[]];

const HEADER = ["", "exactly", "at least", "at most"];
const MOST_ROLL_TABLES_IN_A_MESSAGE = 3;

export function sectionsOf(findings: readonly Finding[]): TableSection[] {
  const sections: [Finding, ...Finding[]][] = [];
  for (const finding of findings) {
    const section = sections.at(-1);
    const [first] = section ?? [];
    const isAlong =
      first?.kind === "series" && finding.kind === "series" && haveSameAxis(first, finding);
    if (isAlong) section?.push(finding);
    else sections.push([finding]);
  }
  return sections;
}

/** A section's tables, each made only when it is asked for. */
export function* tablesOf(section: TableSection, style: TableStyle): Generator<TextTable> {
  const [finding] = section;
  const isTight = style.lineWidth !== undefined;
  switch (finding.kind) {
    case "roll":
      yield { ...rollTable(finding.roll, style), title: null };
      return;
    case "rolls":
      if (isTight && finding.rolls.length > MOST_ROLL_TABLES_IN_A_MESSAGE) {
        yield meansTable(finding, style);
        return;
      }
      for (const roll of finding.rolls) yield rollTable(roll, style);
      return;
    case "rows":
      for (const set of finding.sets) {
        yield { ...rowsTable(set, style), title: finding.sets.length > 1 ? set.title : null };
      }
      return;
    case "figures": {
      const figures = finding.figures.map((figure) => figureOf(figure));
      yield { title: null, lines: figureLines(figures, style), isWhole: true };
      return;
    }
    case "series": {
      const rolls = section.flatMap(outputsOf).filter(isRoll);
      const series = tabulatedSeries(section);
      for (const grid of gridTables(series, style)) {
        yield isTight && rolls.length > 0 ? { ...grid, isWhole: false } : grid;
      }
      // The grid of a loop's rolls holds only their means.
      if (!isTight) for (const roll of rolls) yield rollTable(roll, style);
    }
  }
}

/** The series that a section's grid holds. One that is minor has its line of text. */
export function tabulatedSeries(section: TableSection): SeriesFinding[] {
  return section
    .filter((finding) => finding.kind === "series")
    .filter((series, index) => index === 0 || !isMinor(series));
}

export function isRoll(output: Output): output is RollOutput {
  return output.kind === "roll";
}

function rollTable(roll: RollOutput, style: TableStyle): TextTable {
  const { distribution, marked } = roll;
  const rows = Array.from(rowsOf(distribution, style.mostRows), (row): TableRow => {
    const chances = [row.exactly, row.atLeast, row.atMost];
    return {
      cells: [
        formatRange(row.from, row.to),
        ...chances.map((chance) => formatFixedPercent(chance, 2)),
      ],
      size: chances[CHART_VIEWS.indexOf(style.view)]!,
      isFaint: marked && !(marked(row.from) && marked(row.to)),
    };
  });
  const skipsZero = style.view === "exactly" && shapeOf(distribution).zeroSpike && rows.length > 1;
  return {
    title: style.lineWidth === undefined ? describeRoll(roll) : roll.title,
    lines: alignRows(HEADER, rows, largestSize(rows.slice(skipsZero ? 1 : 0)), style, "right"),
    isWhole: distribution.support.length <= style.mostRows,
  };
}

function meansTable({ rolls, names }: RollsFinding, style: TableStyle): TextTable {
  const labels = shortenApart(names, style.labelWidth);
  const rows = rolls.map((roll, index): TableRow => {
    const { text, value } = meanOf(roll);
    const extent = formatRange(roll.distribution.minimum(), roll.distribution.maximum());
    return { cells: [labels[index]!, extent, text], size: value };
  });
  const lines = alignRows(["", "range", "mean"], rows, largestSize(rows), style, "left");
  return { title: null, lines, isWhole: false };
}

function rowsTable(set: RowsOutput, style: TableStyle): TextTable {
  const figuresIn = (view: ChartView): Figure[] =>
    rowFigures(set, view).slice(0, style.mostEntries);
  const lines =
    set.kind === "table"
      ? figureLines(figuresIn("exactly"), style)
      : outcomeLines(CHART_VIEWS.map(figuresIn), style);
  const leftOut = set.rows.length - style.mostEntries;
  if (leftOut > 0) lines.push(`… and ${counted(leftOut, "more row")}`);
  return { title: set.title, lines, isWhole: leftOut <= 0 };
}

function outcomeLines(columns: readonly Figure[][], style: TableStyle): string[] {
  const barred = columns[CHART_VIEWS.indexOf(style.view)]!;
  const rows = labelsOf(barred, style).map((label, row) => ({
    cells: [label, ...columns.map((column) => column[row]!.text)],
    size: barred[row]!.value,
  }));
  return alignRows(HEADER, rows, largestSize(rows), style, "left");
}

/** Chances are drawn out of 100%. Other numbers get bars only where there are no chances. */
function figureLines(figures: readonly Figure[], style: TableStyle): string[] {
  const hasChances = figures.some(({ isChance }) => isChance);
  const labels = labelsOf(figures, style);
  const rows = figures.map(({ text, value, isChance }, index) => ({
    cells: [labels[index]!, text],
    size: isChance === hasChances ? value : Fraction.ZERO,
  }));
  return alignRows(null, rows, hasChances ? Fraction.ONE : largestSize(rows), style, "left");
}

function labelsOf(figures: readonly Figure[], { labelWidth }: TableStyle): string[] {
  return shortenApart(
    figures.map(({ label }) => label),
    labelWidth,
  );
}
