// Numbers and tables as outputs. Whether a figure is a chance follows from where it came from.
import { gcdCost } from "../../../../odds/numbers/costs.js";
import { Fraction } from "../../../../odds/numbers/fraction.js";
import { bitLength } from "../../../../odds/numbers/integers.js";
import { accuracyOf, worstAccuracy } from "../../../../report/outputs.js";
import type { Accuracy, Output, RowsOutput, Unit } from "../../../../report/report.js";
import { Float, fractionOf, type Call, type Numeric } from "../../starlark/index.js";
import { hostOf } from "../host.js";
import type { Row } from "../values/prob-table.js";
import { provenanceOf } from "../values/provenance.js";

export const SHOWING = "Showing this much";
/** Laying out and printing one row, which happens after the script has run. */
export const ROW_COST = 8000;

/** Charges for reducing and printing a number. */
export function charged(value: Fraction, { budget }: Call): Fraction {
  const bits = Math.max(bitLength(value.numerator), bitLength(value.denominator));
  budget.spend(ROW_COST + gcdCost(bits), SHOWING);
  return value;
}

/** An integer and a statistic are numbers, and so is anything that no chance could be. */
function unitOf(number: Numeric): Unit {
  if (!(number instanceof Float) || provenanceOf(number).role === "statistic") return "number";
  const { numerator, denominator } = number.exact;
  return numerator >= 0n && numerator <= denominator ? "chance" : "number";
}

/** Arithmetic on integers leaves no trace of a cut, so an integer of unknown origin gets a note. */
function accuracyOfNumber(call: Call, number: Numeric): Accuracy {
  if (typeof number !== "number")
    return accuracyOf({ remaining: provenanceOf(number).cut(call.budget) });
  const { wholeStatistics, transcript } = hostOf(call);
  const cut = wholeStatistics.cutOf(number);
  if (!cut) transcript.warnOfAnyCut(call);
  return accuracyOf({ remaining: cut ?? Fraction.ZERO });
}

export function numberOutput(call: Call, title: string, number: Numeric): Output {
  const value = charged(fractionOf(number), call);
  const accuracy = accuracyOfNumber(call, number);
  return unitOf(number) === "chance"
    ? { kind: "chance", title, chance: value, ...accuracy }
    : { kind: "number", title, value, ...accuracy };
}

export function tableOutput(call: Call, title: string, cells: readonly Row[]): RowsOutput {
  const rows = cells.map(([label, value]) => {
    call.budget.spend(label.length, SHOWING);
    return [label, charged(fractionOf(value), call)] as const;
  });
  // A plain 0 is the same in either unit, so the other rows decide.
  const units = cells.flatMap(([, value]) => (value === 0 ? [] : [unitOf(value)]));
  const unit = units.length > 0 && !units.includes("number") ? "chance" : "number";
  const accuracy = worstAccuracy(cells.map(([, value]) => accuracyOfNumber(call, value)));
  return { kind: "table", title, rows, unit, holdsStatistics: unit === "number", ...accuracy };
}
