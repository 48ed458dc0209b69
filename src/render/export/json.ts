import type { Estimate } from "../../engine/odds/distributions/distribution.js";
import {
  type Accuracy,
  lineTitle,
  type Output,
  type Report,
  type RollOutput,
  type Unit,
} from "../../engine/report/report.js";
import { stringifyInChunks } from "./stringify.js";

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

/**
 * The text of `toJson(report)`, in chunks that are made as they are read. One roll's weights can be
 * hundreds of megabytes, and a few rolls are more than one string can hold.
 */
export function streamJson(report: Report): Iterable<string> {
  const outputs = mapLazily(report.outputs, lazyOutputJson);
  return stringifyInChunks({ ...toJson({ ...report, outputs: [] }), outputs });
}

function lazyOutputJson(output: Output): object {
  switch (output.kind) {
    case "roll":
      return rollJson(output, weightsOf(output));
    case "comparison":
      return {
        ...outputJson({ ...output, rolls: [] }),
        rolls: mapLazily(output.rolls, lazyOutputJson),
      };
    default:
      return outputJson(output);
  }
}

function* mapLazily<T, U>(
  items: readonly T[],
  change: (item: T, index: number) => U,
): Generator<U> {
  for (const [index, item] of items.entries()) yield change(item, index);
}

function weightsOf({ distribution }: RollOutput): Iterable<[value: number, weight: string]> {
  const { support, ways } = distribution;
  return mapLazily(support, (value, index) => [value, ways[index]!.toString()]);
}

function outputJson(output: Output): JsonOutput {
  const { title } = output;
  switch (output.kind) {
    case "roll":
      return rollJson(output, [...weightsOf(output)]);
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
        rolls: output.rolls.map((roll) => rollJson(roll, [...weightsOf(roll)])),
        versus: output.versus && {
          higher: output.versus.higher.toString(),
          tie: output.versus.tie.toString(),
          lower: output.versus.lower.toString(),
        },
        ...accuracyJson(output),
      };
  }
}

function rollJson<Weights>(
  output: RollOutput,
  weights: Weights,
): Omit<JsonRoll, "weights"> & { weights: Weights } {
  const { distribution } = output;
  return {
    kind: "roll",
    title: output.title,
    total: distribution.total.toString(),
    weights,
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
