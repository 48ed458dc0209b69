// Turns a script's values into the outputs of a report.
import { textOf, type Span } from "../../../../../grammar/input/source.js";
import { faceAt, faceLabel } from "../../../../odds/faces/face.js";
import type { Roll } from "../../../../odds/faces/roll.js";
import { gcdCost } from "../../../../odds/numbers/costs.js";
import { Fraction } from "../../../../odds/numbers/fraction.js";
import { accuracyOf, comparisonOutput, rollOutput, signOf } from "../../../../report/outputs.js";
import type { Output, RollOutput, RowsOutput } from "../../../../report/report.js";
import { figuresOf } from "../../../../report/series.js";
import {
  ANY,
  builtin,
  described,
  Dict,
  failure,
  Float,
  isNumeric,
  isSequence,
  rest,
  type Builtin,
  type Call,
  type Value,
} from "../../starlark/index.js";
import { hostOf } from "../host.js";
import { refuseCards } from "../values/cards.js";
import { decksOf, DiceValue, PoolValue, rollFrom } from "../values/dice.js";
import { Outcomes } from "../values/outcomes.js";
import { ProbTable, type Row } from "../values/prob-table.js";
import { charged, numberOutput, ROW_COST, SHOWING, tableOutput } from "./figures.js";
import {
  labelledIn,
  gridOutput,
  Series,
  seriesOutput,
  type Labelled,
  type AxisPoint,
} from "./series.js";

export function titleFrom(span: Span): string {
  return textOf(span).replaceAll(/\s+/g, " ");
}

/** Adds a value to the report. */
export function show(call: Call, title: string, value: Value): void {
  call.budget.spend(title.length, SHOWING);
  call.thread.retain(title);
  const output = outputOf(call, title, value);
  charged(output.remaining, call);
  hostOf(call).transcript.show(call, output, value);
}

function outputOf(call: Call, title: string, value: Value): Output {
  if (value instanceof Series) {
    return seriesOutput(value.parameter, pointsOf(call, title, value.points));
  }
  if (!(value instanceof Dict)) return plainOutput(call, title, value);
  const entries = labelledIn(value);
  const holdsRows = entries.some(([, entry]) => hasRows(entry));
  return holdsRows ? gridOutput(pointsOf(call, title, entries)) : plainOutput(call, title, value);
}

function hasRows(value: Value): boolean {
  if (value instanceof DiceValue) return value.domain.kind === "names";
  return value instanceof Dict || value instanceof ProbTable;
}

function pointsOf(call: Call, title: string, entries: Labelled): AxisPoint[] {
  const { budget, thread } = call;
  budget.checkOutputs(entries.length);
  thread.retain(entries);
  if (entries.some(([, value]) => hasRows(value) !== hasRows(entries[0]![1]))) {
    throw failure(
      "Some entries of this dict have rows, and others are a single figure or roll.",
      "Give every entry the same shape.",
    );
  }
  return entries.map(([label, value]) => {
    budget.spend(label.length, SHOWING);
    return { label, figures: figuresOf(plainOutput(call, title, value), budget) };
  });
}

/** Any output but a series. */
function plainOutput(call: Call, title: string, value: Value): Output {
  if (value instanceof Dict) return fromDict(call, title, labelledIn(value));
  call.thread.retain(value);
  if (value instanceof DiceValue) {
    const roll = value.roll(call.budget);
    if (roll.domain.kind !== "names") return totalOutput(call, title, value);
    return namesOutput(call, title, roll, value instanceof Outcomes);
  }
  if (isNumeric(value)) return numberOutput(call, title, value);
  if (value instanceof ProbTable) return tableOutput(call, title, value.rows);
  refuseCards(value);
  throw failure(`output() cannot show ${described(value)} here.`, adviceFor(value));
}

function adviceFor(value: Value): string {
  if (value === null) return "A function with no return gives None.";
  if (typeof value === "boolean") return "Use print(…) for a yes or a no.";
  if (typeof value === "string") {
    return 'Use print(…) for that, or add a result after the title: output("Title", d6).';
  }
  if (isSequence(value)) {
    return 'To compare rolls, name them: {"Axe": d12, "Sword": 2d6}. For chances, use prob_table.';
  }
  if (value instanceof Series) return "Give each series an output of its own.";
  return "It takes a roll, a chance, a number, named results, a table, a series or a dict of those.";
}

function totalOutput({ budget }: Call, title: string, value: DiceValue): RollOutput {
  const total = value.total(budget);
  const { support, bits } = total;
  // The variance is reduced over the square of the total.
  budget.spend(ROW_COST + support.length * (40 + bits / 40) + gcdCost(2 * bits), SHOWING);
  return rollOutput(title, total);
}

/** A scale shows every step, even one that never comes up. */
function namesOutput(call: Call, title: string, roll: Roll, isScale: boolean): RowsOutput {
  const { domain, distribution } = roll;
  // Faces that read alike, as "blank" and () do, share a row.
  const byLabel = new Map<string, bigint>();
  for (const code of isScale ? domain.faces.keys() : distribution.support) {
    const label = faceLabel(faceAt(domain, code));
    call.budget.spend(label.length, SHOWING);
    byLabel.set(label, (byLabel.get(label) ?? 0n) + (distribution.weights.get(code) ?? 0n));
  }
  const rows = Array.from(
    byLabel,
    ([label, ways]) => [label, charged(new Fraction(ways, distribution.total), call)] as const,
  );
  return { kind: "outcomes", title, rows, unit: "chance", ...accuracyOf(distribution) };
}

/** A table of numbers, or a comparison of rolls. */
function fromDict(call: Call, title: string, entries: Labelled): Output {
  const { budget, thread } = call;
  thread.retain(entries);
  if (entries.every((entry): entry is Row => isNumeric(entry[1]))) {
    return tableOutput(call, title, entries);
  }

  budget.checkOutputs(entries.length);
  const rolls = entries.map(([name, value]) => {
    refuseCards(value);
    const dice = value instanceof Float || hasRows(value) ? undefined : rollFrom(value, budget);
    if (dice) return totalOutput(call, name, dice);
    throw failure(
      `A comparison takes all rolls or all numbers, but this one has ${described(value)}.`,
      hasRows(value)
        ? "A chart has room for two levels of dicts, tables or named results."
        : undefined,
    );
  });
  decksOf(
    entries.flatMap(([, value]) => (value instanceof PoolValue ? [value] : [])),
    call,
  );
  const [first, second, third] = rolls;
  const sign =
    first && second && !third ? signOf(first.distribution, second.distribution, budget) : null;
  return comparisonOutput(title, rolls, sign, budget);
}

export const OUTPUT: Builtin = builtin({
  name: "output",
  parameters: [rest("args", ANY)],
  summary:
    "Shows a roll, a chance, a number, named results, a table or a series, with a title before " +
    "it if you like. A dict of rolls becomes one comparison, and a dict of tables, named results " +
    "or dicts one chart.",
  example: 'output("Which weapon?", {"Greataxe": d12, "Greatsword": 2d6})',
  run(call, args) {
    const [first = null, second = null] = args;
    if (args.length === 1) show(call, titleFrom(call.argumentSpans[0] ?? call.span), first);
    else if (args.length === 2 && typeof first === "string") show(call, first, second);
    else
      throw failure('Write output(result), or output("Title", result) with the title in quotes.');
    return null;
  },
});
