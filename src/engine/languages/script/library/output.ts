// Turns a script's values into the outputs of a report.
import { textOf, type Span } from "../../../../grammar/input/source.js";
import { gcdCost } from "../../../odds/numbers/costs.js";
import { Fraction } from "../../../odds/numbers/fraction.js";
import { bitLength } from "../../../odds/numbers/integers.js";
import { eitherCut } from "../../../odds/distributions/remaining.js";
import { versus } from "../../../odds/distributions/versus.js";
import type { Accuracy, Output, RollOutput } from "../../../report/report.js";
import {
  ANY,
  builtin,
  type Builtin,
  type Call,
  described,
  Dict,
  failure,
  fractionOf,
  isNumeric,
  isSequence,
  type Numeric,
  ObjectValue,
  rest,
  type Value,
} from "../starlark/index.js";
import { asDice, DiceValue, isOperand } from "./dice-value.js";
import { hostOf } from "./host.js";
import { Outcomes } from "./outcomes.js";
import { ProbTable, type Row } from "./prob-table.js";
import { Provenance, provenanceOf, type Roll } from "./provenance.js";
import { NEEDS_A_NUMBER, OfTuples } from "./tuple-values.js";

const WHAT = "Showing this much";
/** Laying out and printing one row, which happens after the script has run. */
const ROW_COST = 8000;
/** A yes or a no, as in `1 if d6.min() == 1 else 0`, is not the statistic that it happens to equal. */
const WRITTEN_OUT = /^[01]$|^[01] +if .* else +[01]$/;

export function titleFrom(span: Span): string {
  return textOf(span).replaceAll(/\s+/g, " ");
}

/** Adds a value to the report. */
export function show(call: Call, title: string, value: Value): void {
  const { outputs, shown } = hostOf(call).transcript;
  call.budget.checkOutputs(outputs.length + 1);
  call.budget.spend(title.length, WHAT);
  call.thread.retain(title);
  const output = outputOf(call, title, value);
  charged(output.remaining, call);
  outputs.push(output);
  if (value instanceof ObjectValue) shown.add(value);
}

function outputOf(call: Call, title: string, value: Value): Output {
  if (value instanceof Dict) return fromDict(call, title, value);
  if (value instanceof DiceValue) return rollOutput(call, title, value);
  call.thread.retain(value);
  if (isNumeric(value)) return numberOutput(call, title, value);
  if (value instanceof ProbTable) return tableOutput(call, title, value.rows);
  if (!(value instanceof Outcomes)) throw notShown(value);
  const { weights, total } = value.ranks.distribution;
  const rows = value.scale.steps.map(({ label }, rank) => {
    return [label, charged(new Fraction(weights.get(rank) ?? 0n, total), call)] as const;
  });
  return { kind: "outcomes", title, rows, unit: "chance", ...accuracyOf(value.ranks) };
}

function notShown(value: Value): Error {
  if (value instanceof OfTuples) return failure(NEEDS_A_NUMBER);
  return failure(`output() cannot show ${described(value)}.`, adviceFor(value));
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
  return "It takes a roll, a chance, a number, named results, a table or a dict of rolls.";
}

/** Charges for reducing and printing a number. */
function charged(value: Fraction, { budget }: Call): Fraction {
  const bits = Math.max(bitLength(value.numerator), bitLength(value.denominator));
  budget.spend(ROW_COST + gcdCost(bits), WHAT);
  return value;
}

function accuracyOf({ distribution: { remaining }, filtered }: Roll): Accuracy {
  return { remaining, remainingBeforeFilter: filtered, estimate: null };
}

function rollOutput({ budget, thread }: Call, title: string, value: DiceValue): RollOutput {
  const roll = value.roll(budget);
  const { distribution } = roll;
  thread.retain(value);
  const { support, bits } = distribution;
  // The variance is reduced over the square of the total.
  budget.spend(ROW_COST + support.length * (40 + bits / 40) + gcdCost(2 * bits), WHAT);
  return { kind: "roll", title, distribution, ...accuracyOf(roll) };
}

/** Arithmetic on integers leaves no trace of a cut, so an integer of unknown origin gets a note. */
function originOf(call: Call, number: Numeric): Provenance {
  if (typeof number !== "number") return provenanceOf(number);
  const { wholeStatistics, transcript } = hostOf(call);
  const statistic = wholeStatistics.provenanceOf(number);
  if (!statistic) transcript.warnOfAnyCut(call);
  return statistic ?? Provenance.NONE;
}

function numberOutput(call: Call, title: string, number: Numeric): Output {
  const value = charged(fractionOf(number), call);
  const isWrittenOut = WRITTEN_OUT.test(textOf(call.argumentSpans.at(-1) ?? call.span));
  const provenance =
    isWrittenOut && typeof number === "number" ? Provenance.NONE : originOf(call, number);
  const accuracy = provenance.accuracy(call.budget);
  const isChance =
    provenance.role !== "statistic" &&
    value.numerator >= 0n &&
    value.numerator <= value.denominator;
  return isChance
    ? { kind: "chance", title, chance: value, ...accuracy }
    : { kind: "number", title, value, ...accuracy };
}

function tableOutput(call: Call, title: string, cells: readonly Row[]): Output {
  const { budget } = call;
  const rows = cells.map(([label, value]) => {
    budget.spend(label.length, WHAT);
    return [label, charged(fractionOf(value), call)] as const;
  });
  const origins = cells.map(([, value]) => originOf(call, value));
  // The rows answer separate questions, so the least certain one speaks for the table.
  const accuracies = origins.map((origin) => origin.accuracy(budget));
  const worst = accuracies.reduce((a, b) => (b.remaining.compare(a.remaining) > 0 ? b : a));
  const holdsStatistics = origins.some(({ role }) => role === "statistic");
  const areChances = rows.every(([, p]) => p.numerator >= 0n && p.numerator <= p.denominator);
  const unit = areChances && !holdsStatistics ? "chance" : "number";
  return { kind: "table", title, rows, unit, holdsStatistics, ...worst };
}

function fromDict(call: Call, title: string, dict: Dict): Output {
  const { budget, thread } = call;
  const entries = Array.from(dict.entries(), ({ key, value }): [string, Value] => {
    if (typeof key === "string" || typeof key === "number") return [String(key), value];
    throw failure(`Each entry to compare needs a name in quotes, but one has ${described(key)}.`);
  });
  if (entries.length === 0) throw failure("There is nothing in this dict to compare.");
  thread.retain(entries);
  if (entries.every((entry): entry is [string, Numeric] => isNumeric(entry[1]))) {
    return tableOutput(call, title, entries);
  }

  budget.checkOutputs(entries.length);
  const rolls = entries.map(([name, value]) => {
    if (isOperand(value)) return rollOutput(call, name, asDice(value));
    if (value instanceof OfTuples) throw failure(NEEDS_A_NUMBER);
    if (value instanceof Outcomes) {
      throw failure('To compare named results, pick a chance from each, as with .pmf("Hit").');
    }
    throw failure(
      `A comparison takes all rolls or all numbers, but this one has ${described(value)}.`,
    );
  });
  const [first, second, third] = rolls;
  return {
    kind: "comparison",
    title,
    rolls,
    versus:
      first && second && !third ? versus(first.distribution, second.distribution, budget) : null,
    remaining: rolls.reduce(
      (cut, { remaining }) => eitherCut(cut, remaining, budget),
      Fraction.ZERO,
    ),
    remainingBeforeFilter: rolls.some((roll) => roll.remainingBeforeFilter),
    estimate: null,
  };
}

export const OUTPUT: Builtin = builtin({
  name: "output",
  parameters: [rest("args", ANY)],
  summary:
    "Shows a roll, a chance, a number, named results or a table, with a title before it if " +
    "you like. A dict of rolls becomes one comparison.",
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
