import type { Estimate } from "../engine/odds/distributions/distribution.js";
import {
  lineTitle,
  type Accuracy,
  type Output,
  type Report,
  type RollOutput,
  type Unit,
} from "../engine/report/report.js";

/** A report as plain data. Weights are decimal strings and fractions are `"n/d"` in lowest terms. */
export interface JsonReport {
  version: 1;
  /** `notation`, `script`, `words` or `anydice`. */
  language: string;
  /** How the question was understood, in words. Null for a program. */
  reading: string | null;
  notes: string[];
  outputs: JsonOutput[];
}

export type JsonOutput =
  JsonRoll | JsonChance | JsonNumber | JsonRows | JsonComparison | JsonSeries;

export interface JsonAccuracy {
  /** The chance that a roll behind the figure was cut short. */
  remaining: string;
  /** Present when `remaining` was taken before a filter rescaled the chances. */
  remainingBeforeFilter?: true;
  /** Null when the figure is exact. */
  estimate: Estimate | null;
}

export interface JsonRoll extends JsonAccuracy {
  kind: "roll";
  title: string;
  total: string;
  /** In ascending order of value, never with a weight of zero. */
  weights: [value: number, weight: string][];
  mean: string;
  variance: string;
}

export interface JsonChance extends JsonAccuracy {
  kind: "chance";
  title: string;
  chance: string;
}

export interface JsonNumber extends JsonAccuracy {
  kind: "number";
  title: string;
  value: string;
}

export interface JsonRows extends JsonAccuracy {
  kind: "outcomes" | "table";
  title: string;
  rows: [label: string, value: string][];
}

export interface JsonComparison extends JsonAccuracy {
  kind: "comparison";
  title: string;
  rolls: JsonRoll[];
  /** How the first roll fares against the second. Null unless there are two rivals. */
  versus: { higher: string; tie: string; lower: string } | null;
}

export interface JsonSeries extends JsonAccuracy {
  kind: "series";
  title: string;
  /** The name of what is swept. */
  parameter: string;
  values: string[];
  unit: Unit;
  /** Each has one point for each of the values. */
  lines: { title: string; points: string[] }[];
}

/** The object that `dice-odds --json` prints. */
export function toJson(report: Report): JsonReport {
  return {
    version: 1,
    language: report.language,
    reading: report.reading,
    notes: [...report.notes],
    outputs: report.outputs.map(outputJson),
  };
}

function outputJson(output: Output): JsonOutput {
  const { title } = output;
  switch (output.kind) {
    case "roll":
      return rollJson(output);
    case "chance":
      return { kind: "chance", title, chance: output.chance.toString(), ...accuracyJson(output) };
    case "number":
      return { kind: "number", title, value: output.value.toString(), ...accuracyJson(output) };
    case "outcomes":
    case "table":
      return {
        kind: output.kind,
        title,
        rows: output.rows.map(([label, value]) => [label, value.toString()]),
        ...accuracyJson(output),
      };
    case "series":
      return {
        kind: "series",
        title,
        parameter: output.parameter,
        values: [...output.values],
        unit: output.unit,
        lines: output.lines.map((line) => ({
          title: lineTitle(output, line),
          points: line.points.map(String),
        })),
        ...accuracyJson(output),
      };
    case "comparison":
      return {
        kind: "comparison",
        title,
        rolls: output.rolls.map(rollJson),
        versus: output.versus && {
          higher: output.versus.higher.toString(),
          tie: output.versus.tie.toString(),
          lower: output.versus.lower.toString(),
        },
        ...accuracyJson(output),
      };
  }
}

function rollJson(output: RollOutput): JsonRoll {
  const { distribution } = output;
  return {
    kind: "roll",
    title: output.title,
    total: distribution.total.toString(),
    weights: distribution.support.map((value, i) => [value, distribution.ways[i]!.toString()]),
    mean: distribution.mean().toString(),
    variance: distribution.variance().toString(),
    ...accuracyJson(output),
  };
}

function accuracyJson({ remaining, remainingBeforeFilter, estimate }: Accuracy): JsonAccuracy {
  return {
    remaining: remaining.toString(),
    ...(remainingBeforeFilter && { remainingBeforeFilter }),
    estimate: estimate && { ...estimate },
  };
}
