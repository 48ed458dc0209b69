// Sets the answers to competing questions against each other, output by output.
import type { Budget } from "../../common/budget.js";
import { asVariant } from "./beside.js";
import { ReportBuilder } from "./builder.js";
import { comparisonOutput, signOf, worstAccuracy } from "./outputs.js";
import type { ComparisonOutput, Output, Report, RollOutput, SeriesOutput } from "./report.js";
import { sharedTitle, withoutNumbers } from "./titles.js";

export interface Rival {
  /** What sets it apart from the others: "dice=6", "with gwm". */
  readonly label: string;
  readonly report: Report;
}

/**
 * Rolls in the same position become one comparison, and sweeps of one line each become one
 * series. Other outputs follow each other as variants. The report has no reading.
 */
export function compareRivals(rivals: readonly Rival[], budget: Budget): Report {
  const builder = new ReportBuilder(budget);
  const most = Math.max(...rivals.map(({ report }) => report.outputs.length));
  for (let index = 0; index < most; index++) {
    const entries = rivals.flatMap(({ label, report }) => {
      const output = report.outputs[index];
      return output ? [{ label, output }] : [];
    });
    for (const output of joined(entries, budget)) builder.add(output);
  }

  const added = new Set<string>();
  for (const { label, report } of rivals) {
    for (const note of report.notes) {
      const isShared = rivals.every((rival) => rival.report.notes.includes(note));
      const text = isShared ? note : `${label}: ${note}`;
      if (added.has(text)) continue;
      added.add(text);
      if (report.warnings?.includes(note)) builder.warn(text);
      else builder.note(text);
    }
  }
  return builder.build(rivals[0]!.report.language, null);
}

interface Labelled<Kind extends Output = Output> {
  readonly label: string;
  readonly output: Kind;
}

function joined(entries: readonly Labelled[], budget: Budget): Output[] {
  const titles = entries.map(({ output }) => output.title);
  const isOneTitle = new Set(titles.map(withoutNumbers)).size === 1;
  const title = isOneTitle ? sharedTitle(titles) : entries.map(({ label }) => label).join(" vs ");
  if (entries.length > 1 && entries.every(isRoll)) return [comparisonOf(title, entries, budget)];
  if (entries.length > 1 && areLikeLines(entries)) return [seriesOf(title, entries)];
  return entries.map(({ label, output }) =>
    asVariant(output, { of: isOneTitle ? title : output.title, label, isOriginal: false }),
  );
}

function isRoll(entry: Labelled): entry is Labelled<RollOutput> {
  return entry.output.kind === "roll";
}

function comparisonOf(
  title: string,
  entries: readonly Labelled<RollOutput>[],
  budget: Budget,
): ComparisonOutput {
  const rolls = entries.map(({ label, output }) => ({ ...output, title: label }));
  const [first, second, third] = rolls;
  const sign = third ? null : signOf(first!.distribution, second!.distribution, budget);
  return comparisonOutput(title, rolls, sign, budget);
}

/** Whether each is one line, over the same values and in the same unit. */
function areLikeLines(entries: readonly Labelled[]): entries is readonly Labelled<SeriesOutput>[] {
  const shapes = entries.map(({ output }) =>
    output.kind === "series" && output.lines.length === 1
      ? JSON.stringify([output.parameter, output.values, output.unit])
      : undefined,
  );
  return shapes[0] !== undefined && new Set(shapes).size === 1;
}

function seriesOf(title: string, entries: readonly Labelled<SeriesOutput>[]): SeriesOutput {
  const all = entries.map(({ output }) => output);
  const lines = entries.map(({ label, output }) => ({ ...output.lines[0]!, title: label }));
  return { ...all[0]!, title, lines, linesAre: "rivals", ...worstAccuracy(all) };
}
