// Cells and bars lined up in monospaced text.
import stringWidth from "string-width";
import { Fraction } from "../../engine/odds/numbers/fraction.js";
import type { ChartView } from "../reply.js";

export interface TableStyle {
  /** Which column the bars show. */
  readonly view: ChartView;
  /** A roll with more totals than this is grouped into ranges. */
  readonly mostRows: number;
  /** Other tables are cut down to this many rows, and say so. */
  readonly mostEntries: number;
  readonly barWidth: number;
  readonly labelWidth: number;
  /**
   * The characters in a line, where room is short. A wider grid continues below, and many rolls get
   * a row each in the place of a table each.
   */
  readonly lineWidth?: number;
}

export interface TextTable {
  /** Null where its finding has no other table to tell it from. */
  readonly title: string | null;
  readonly lines: readonly string[];
  /** False when totals were grouped into ranges, or rows were left out. */
  readonly isWhole: boolean;
}

export interface TableRow {
  readonly cells: readonly string[];
  /** The length of the bar, in any unit. It has none if this is not positive. */
  readonly size: Fraction;
  readonly isFaint?: boolean;
}

export const COLUMN_GAP = "  ";
const PART_BLOCKS = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

export function largestSize(rows: readonly TableRow[]): Fraction {
  return rows.reduce((most, { size }) => (size.compare(most) > 0 ? size : most), Fraction.ZERO);
}

/** The rows as lines of text. A bar is as long as it can be at the size `fullBar`. */
export function alignRows(
  header: readonly string[] | null,
  rows: readonly TableRow[],
  fullBar: Fraction,
  style: TableStyle,
  labelSide: "left" | "right",
): string[] {
  const all = header ? [{ cells: header, size: Fraction.ZERO }, ...rows] : rows;
  const widths = all.map(({ cells }) => cells.map((cell) => stringWidth(cell)));
  const widest = widths.reduce((most, row) => row.map((width, i) => Math.max(width, most[i]!)));
  return all.map((row, index) => {
    const cells = row.cells.map((cell, column) => {
      const padding = " ".repeat(widest[column]! - widths[index]![column]!);
      return column === 0 && labelSide === "left" ? cell + padding : padding + cell;
    });
    return `${cells.join(COLUMN_GAP)} ${drawBar(row, fullBar, style)}`.trimEnd();
  });
}

function drawBar({ size, isFaint }: TableRow, fullBar: Fraction, style: TableStyle): string {
  if (size.numerator <= 0n) return "";
  const { numerator, denominator } =
    size.denominator === fullBar.denominator
      ? new Fraction(size.numerator, fullBar.numerator)
      : size.dividedBy(fullBar);
  if (numerator > denominator) return `${(isFaint ? "░" : "█").repeat(style.barWidth - 1)}»`;
  const eighths = Math.max(1, Number((numerator * BigInt(style.barWidth * 8)) / denominator));
  if (isFaint) return "░".repeat(Math.max(1, Math.round(eighths / 8)));
  return "█".repeat(Math.floor(eighths / 8)) + PART_BLOCKS[eighths % 8]!;
}
