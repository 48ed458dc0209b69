import stringWidth from "string-width";
import { Fraction } from "../../engine/odds/numbers/fraction.js";
import type { RollOutput, RowsOutput } from "../../engine/report/report.js";
import { counted } from "../../common/wording.js";
import { fixedPercent } from "../format/chances.js";
import { type Figure, figureOf, rowFigures } from "../findings/figures.js";
import { type Finding } from "../findings/findings.js";
import { range } from "../format/numbers.js";
import { shorten } from "../format/plain.js";
import { CHART_VIEWS, type ChartView } from "../reply.js";
import { rowsOf } from "../findings/rows.js";

export interface TableStyle {
  /** Which column the bars show. */
  readonly view: ChartView;
  /** A roll with more totals than this is grouped into ranges. */
  readonly mostRows: number;
  /** Outcomes and tables stop after this many rows, and say so. */
  readonly mostEntries: number;
  readonly barWidth: number;
  readonly labelWidth: number;
}

export interface Table {
  /** Null where the rows name themselves. */
  readonly title: string | null;
  readonly lines: readonly string[];
  /** False when totals were grouped into ranges, or rows were left out. */
  readonly isWhole: boolean;
}

interface Line {
  readonly cells: readonly string[];
  /** The length of the bar, in any unit. */
  readonly size: Fraction;
  readonly isFaint?: boolean;
}

const HEADER = ["", "exactly", "at least", "at most"];
const PART_BLOCKS = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/** A finding's tables, each made only when it is asked for. */
export function* tablesOf(finding: Finding, style: TableStyle): Generator<Table> {
  switch (finding.kind) {
    case "roll":
      yield rollTable(finding.roll, style);
      return;
    case "comparison":
      for (const roll of finding.rolls) yield rollTable(roll, style);
      return;
    case "rows":
      for (const set of finding.sets) yield rowsTable(set, style);
      return;
    case "figures":
      yield {
        title: null,
        lines: figureLines(finding.figures.map(figureOf), style),
        isWhole: true,
      };
  }
}

/** Whether its tables need their titles to be told apart. */
export function hasSeveralTables(finding: Finding): boolean {
  return finding.kind === "comparison" || (finding.kind === "rows" && finding.sets.length > 1);
}

function rollTable({ title, distribution, marked }: RollOutput, style: TableStyle): Table {
  const lines = Array.from(rowsOf(distribution, style.mostRows), (row): Line => {
    const chances = [row.exactly, row.atLeast, row.atMost];
    return {
      cells: [range(row.from, row.to), ...chances.map((chance) => fixedPercent(chance, 2))],
      size: chances[CHART_VIEWS.indexOf(style.view)]!,
      isFaint: marked && !(marked(row.from) && marked(row.to)),
    };
  });
  return {
    title,
    lines: align(HEADER, lines, largest(lines), style, "right"),
    isWhole: distribution.support.length <= style.mostRows,
  };
}

function rowsTable(set: RowsOutput, style: TableStyle): Table {
  const entriesIn = (view: ChartView): Figure[] =>
    rowFigures(set, view).slice(0, style.mostEntries);
  const lines =
    set.kind === "table"
      ? figureLines(entriesIn("exactly"), style)
      : outcomeLines(CHART_VIEWS.map(entriesIn), style);
  const leftOut = set.rows.length - style.mostEntries;
  if (leftOut > 0) lines.push(`… and ${counted(leftOut, "more row")}`);
  return { title: set.title, lines, isWhole: leftOut <= 0 };
}

function outcomeLines(columns: readonly Figure[][], style: TableStyle): string[] {
  const lines = columns[CHART_VIEWS.indexOf(style.view)]!.map(({ label, value }, row) => ({
    cells: [shorten(label, style.labelWidth), ...columns.map((column) => column[row]!.text)],
    size: value,
  }));
  return align(HEADER, lines, largest(lines), style, "left");
}

/** Chances are drawn out of 100%. Other numbers get bars only where there are no chances. */
function figureLines(entries: readonly Figure[], style: TableStyle): string[] {
  const hasChances = entries.some(({ isChance }) => isChance);
  const lines = entries.map(({ label, text, value, isChance }) => ({
    cells: [shorten(label, style.labelWidth), text],
    size: isChance === hasChances && value.numerator > 0n ? value : Fraction.ZERO,
  }));
  return align(null, lines, hasChances ? Fraction.ONE : largest(lines), style, "left");
}

function largest(lines: readonly Line[]): Fraction {
  return lines.reduce((most, { size }) => (size.compare(most) > 0 ? size : most), Fraction.ZERO);
}

function align(
  header: readonly string[] | null,
  lines: readonly Line[],
  fullBar: Fraction,
  style: TableStyle,
  labelSide: "left" | "right",
): string[] {
  const all = header ? [{ cells: header, size: Fraction.ZERO }, ...lines] : lines;
  const widths = all.map(({ cells }) => cells.map((cell) => stringWidth(cell)));
  const widest = widths.reduce((most, row) => row.map((width, i) => Math.max(width, most[i]!)));
  return all.map((line, row) => {
    const cells = line.cells.map((cell, column) => {
      const padding = " ".repeat(widest[column]! - widths[row]![column]!);
      return column === 0 && labelSide === "left" ? cell + padding : padding + cell;
    });
    return `${cells.join("  ")} ${bar(line, fullBar, style)}`.trimEnd();
  });
}

function bar({ size, isFaint }: Line, fullBar: Fraction, style: TableStyle): string {
  if (size.isZero()) return "";
  const { numerator, denominator } =
    size.denominator === fullBar.denominator
      ? new Fraction(size.numerator, fullBar.numerator)
      : size.dividedBy(fullBar);
  const eighths = Math.max(1, Number((numerator * BigInt(style.barWidth * 8)) / denominator));
  if (isFaint) return "░".repeat(Math.max(1, Math.round(eighths / 8)));
  return "█".repeat(Math.floor(eighths / 8)) + PART_BLOCKS[eighths % 8]!;
}
