import type { Fraction } from "../../engine/odds/numbers/fraction.js";
import {
  lineTitle,
  type Output,
  type Report,
  type RollOutput,
  type SeriesLine,
  type SeriesOutput,
} from "../../engine/report/report.js";
import { caveatsOf } from "../findings/caveats.js";
import { figureOf, rowFigures } from "../findings/figures.js";
import { withInnerRolls } from "../findings/finding.js";
import { FEWEST_ROWS, rowsOf } from "../findings/rows.js";
import { makeSafe } from "../findings/safe.js";
import { CHART_VIEWS } from "../reply.js";
import { decimalCell, textCell } from "./cells.js";

export interface Csv {
  /** Each ends in CRLF. They are made as they are read, since there can be millions. */
  readonly lines: Iterable<string>;
  /** What had to be left out, if anything. */
  readonly notes: readonly string[];
}

interface CsvPlan {
  readonly withFractions: boolean;
  readonly mostRows: number;
}

/** `values` are exactly, at least and at most; only rolls and outcomes have the last two. */
interface Datum {
  readonly outcome: string;
  readonly values: readonly Fraction[];
}

const HEADER =
  "title,outcome,exactly,at_least,at_most,exactly_fraction,at_least_fraction,at_most_fraction,note";
const MOST_FRACTION_BYTES = 2_000_000;
/** Three decimals and the commas, at their usual longest. */
const BYTES_PER_ROW = 60;
const DECIMALS_ONLY = "Decimals only: the exact fractions would take megabytes.";
const IN_RANGES = "Totals are grouped into ranges, as a row for each would make the file too big.";

/**
 * Decimals for spreadsheets, which read 1/6 as a date, and exact fractions beside them. A sweep is
 * one grid, with a row for each value. Any other report has a row for each figure.
 */
export function writeCsv(report: Report, mostBytes = Infinity): Csv {
  const outputs = report.outputs.map(makeSafe).flatMap(withInnerRolls);
  const rolls = outputs.filter((output) => output.kind === "roll");
  const withFractions = sum(outputs.map(fractionBytes)) <= MOST_FRACTION_BYTES;
  const room = mostBytes - (withFractions ? MOST_FRACTION_BYTES : 0);
  const plan = { withFractions, mostRows: rowsThatFit(rolls, room) };
  const isGrouped = rolls.some((roll) => roll.distribution.support.length > plan.mostRows);
  return {
    lines: isOneSweep(outputs) ? gridLines(outputs, plan) : listLines(outputs, plan),
    notes: [...(withFractions ? [] : [DECIMALS_ONLY]), ...(isGrouped ? [IN_RANGES] : [])],
  };
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

function fractionBytes(output: Output): number {
  const digits = (value: bigint): number => value.toString(16).length * Math.log10(16) + 1;
  if (output.kind === "roll") {
    return output.distribution.support.length * 6 * digits(output.distribution.total);
  }
  let bytes = 0;
  for (const { values } of dataOf(output, Infinity)) {
    bytes += sum(
      values.map(({ numerator, denominator }) => digits(numerator) + digits(denominator)),
    );
  }
  return bytes;
}

function rowsThatFit(rolls: readonly RollOutput[], room: number): number {
  const rowBytes = rolls.map(({ title, distribution }) => {
    const outcome = String(Math.max(-distribution.minimum(), distribution.maximum()));
    return BYTES_PER_ROW + outcome.length + Buffer.byteLength(textCell(title));
  });
  const needed = sum(rolls.map((roll, i) => roll.distribution.support.length * rowBytes[i]!));
  return needed <= room ? Infinity : Math.max(FEWEST_ROWS, Math.floor(room / sum(rowBytes)));
}

function isOneSweep(outputs: readonly Output[]): outputs is readonly SeriesOutput[] {
  const axes = outputs.map((o) => o.kind === "series" && [o.parameter, ...o.values].join("\n"));
  return axes.length > 0 && axes.every((axis) => axis && axis === axes[0]);
}

function* gridLines(sweep: readonly SeriesOutput[], plan: CsvPlan): Generator<string> {
  const { parameter, values } = sweep[0]!;
  const columns = sweep.flatMap((series) =>
    series.lines.map((line) => ({ heading: titleLine(series, line), points: line.points })),
  );
  const exact = plan.withFractions ? columns : [];
  const headings = [
    parameter || "value",
    ...columns.map(({ heading }) => heading),
    ...exact.map(({ heading }) => `${heading} (fraction)`),
    "note",
  ];
  yield `${headings.map(textCell).join()}\r\n`;
  for (const [row, value] of values.entries()) {
    const cells = [
      /^-?\d+$/.test(value) ? value : textCell(value),
      ...columns.map(({ points }) => decimalCell(points[row]!)),
      ...exact.map(({ points }) => String(points[row])),
      row === 0 ? noteCell(sweep, plan) : "",
    ];
    yield `${cells.join()}\r\n`;
  }
}

function titleLine(series: SeriesOutput, line: SeriesLine): string {
  const title = series.areMeans ? `${series.title}, mean` : series.title;
  const isAlone = series.lines.length === 1 && series.lineParameter === undefined;
  return isAlone ? title : `${title}: ${lineTitle(series, line)}`;
}

function noteCell(outputs: readonly Output[], plan: CsvPlan): string {
  const notes = caveatsOf(outputs).map(({ brief }) => `${brief}.`);
  return textCell([...notes, ...(plan.withFractions ? [] : [DECIMALS_ONLY])].join(" "));
}

function* listLines(outputs: readonly Output[], plan: CsvPlan): Generator<string> {
  yield `${HEADER}\r\n`;
  for (const output of outputs) {
    const title = textCell(output.title);
    let note = noteCell([output], plan);
    for (const { outcome, values } of dataOf(output, plan.mostRows)) {
      const decimals = threeCells(values.map(decimalCell));
      const fractions = threeCells(plan.withFractions ? values.map(String) : []);
      yield `${title},${outcome},${decimals},${fractions},${note}\r\n`;
      note = "";
    }
  }
}

function* dataOf(output: Output, mostRows: number): Generator<Datum> {
  switch (output.kind) {
    case "series":
      for (const line of output.lines) {
        const name = output.lines.length > 1 ? `${lineTitle(output, line)}, ` : "";
        for (const [index, value] of output.values.entries()) {
          const outcome = textCell(
            name + (output.parameter ? `${output.parameter} = ${value}` : value),
          );
          yield { outcome, values: [line.points[index]!] };
        }
      }
      return;
    case "roll":
      for (const { from, to, exactly, atLeast, atMost } of rowsOf(output.distribution, mostRows)) {
        const outcome = from === to ? String(from) : textCell(`${from} to ${to}`);
        yield { outcome, values: [exactly, atLeast, atMost] };
      }
      return;
    case "chance":
    case "number":
      yield { outcome: "", values: [figureOf(output).value] };
      return;
    case "comparison":
      if (!output.versus) return;
      for (const outcome of ["higher", "tie", "lower"] as const) {
        yield { outcome, values: [output.versus[outcome]] };
      }
      return;
    case "table":
      for (const [label, value] of output.rows) yield { outcome: textCell(label), values: [value] };
      return;
    case "outcomes": {
      const columns = CHART_VIEWS.map((view) => rowFigures(output, view));
      for (const [row, [label]] of output.rows.entries()) {
        yield { outcome: textCell(label), values: columns.map((column) => column[row]!.value) };
      }
    }
  }
}

function threeCells([first = "", second = "", third = ""]: readonly string[]): string {
  return `${first},${second},${third}`;
}
