// What a report says, before anything decides how to show it. A finding is some outputs that are
// read together, and it gets one summary in words and one panel of a chart.
//
// This file groups the outputs: a test with its roll, a loop's outputs as a series (families.ts,
// numbering.ts), and neighbours of one kind. summary.ts, roll-summary.ts and trend.ts put a finding
// into words. The rest are the measures that text and charts share.
import type {
  ComparisonOutput,
  Output,
  Report,
  RollOutput,
  RowsOutput,
} from "../../engine/report/report.js";
import {
  FEWEST_IN_FAMILY,
  groupByPattern,
  seriesOfFamily,
  seriesOfSets,
  seriesOfTable,
  seriesOfVersions,
} from "./families.js";
import type { Finding, RollFinding, RollsFinding, SeriesFinding } from "./finding.js";
import { nameOutputs } from "./names.js";
import { makeSafe } from "./safe.js";
import { canJoin, joinSeries, seriesOf } from "./series.js";
import { shapeOf } from "./shape.js";

/** Up to this many rolls stay on one chart, even if some of them are a family. */
const MOST_ROLLS_KEPT_TOGETHER = 24;
/** Past this many rolls, a family shows its means alone. */
const MOST_ROLLS_IN_FULL = 40;
/** On a shared axis that is this many times as long as a roll's own, the roll has no shape. */
const MOST_STRETCH = 12;
const MOST_SETS_SIDE_BY_SIDE = 5;
const MOST_NUMBERED_ROWS_AS_BARS = 20;
const MOST_FIGURES_WITH_A_ROLL = 3;
/** For all their titles together, which must fit on a line with the roll's mean. */
const LONGEST_TITLES_WITH_A_ROLL = 36;

export function findingsOf(report: Report): Finding[] {
  const outputs = report.outputs.flatMap(ungather).map(makeSafe);
  const claimed = claimTests(outputs);
  const unclaimed = outputs.filter((output) => !claimed.has(output));
  for (const [output, found] of claimFamilies(unclaimed)) claimed.set(output, found);
  const findings = outputs.flatMap((output) => claimed.get(output) ?? findingOf(output));
  return attachFigures(splitIntoRuns(findings).flatMap(joinRun));
}

/** A comparison with no title only gathers rolls that were output in turn, so it is taken apart. */
function ungather(output: Output): readonly Output[] {
  const isGathered = output.kind === "comparison" && output.title === "" && !output.versus;
  return isGathered ? output.rolls : [output];
}

/** For outputs that are read together: the first gives their findings, and the others none. */
type Claims = Map<Output, readonly Finding[]>;

function claimTests(outputs: readonly Output[]): Claims {
  const claims: Claims = new Map();
  // Outputs are copied on their way here, but every copy of a tested roll has the same `marked`.
  const rolls = outputs.filter((output) => output.kind === "roll");
  const tested = new Map(rolls.map((roll) => [roll.marked, roll]));
  for (const test of outputs) {
    if (test.kind !== "chance" || !test.testedRoll?.marked) continue;
    const roll = tested.get(test.testedRoll.marked);
    if (!roll || claims.has(roll)) continue;
    claims.set(test, [{ kind: "roll", roll, test, figures: [] }]).set(roll, []);
  }
  return claims;
}

function claimFamilies(outputs: readonly Output[]): Claims {
  const claims: Claims = new Map();
  const rollCount = outputs.filter(({ kind }) => kind === "roll").length;
  for (const group of groupByPattern(outputs)) {
    const rolls = group.filter((output) => output.kind === "roll");
    const isSplitOff = rolls.length === 0 || rollCount > MOST_ROLLS_KEPT_TOGETHER;
    const series = isSplitOff && seriesOfVersions(group);
    if (!series) continue;
    for (const output of group) claims.set(output, []);
    claims.set(group[0]!, rolls.length > 0 && series.length === 1 ? [joinRolls(rolls)] : series);
  }
  return claims;
}

function findingOf(output: Output): Finding {
  switch (output.kind) {
    case "roll":
      return { kind: "roll", roll: output, test: null, figures: [] };
    case "comparison":
      return joinRolls(output.rolls, output);
    case "chance":
    case "number":
      return { kind: "figures", figures: [output] };
    case "outcomes":
    case "table":
      return { kind: "rows", sets: [output] };
    case "series":
      return seriesOf(output);
  }
}

function joinRolls(
  rolls: readonly RollOutput[],
  comparison: ComparisonOutput | null = null,
): RollsFinding | SeriesFinding {
  const family = rolls.length >= FEWEST_IN_FAMILY ? seriesOfFamily(rolls) : null;
  const isNested = family !== null && family.lines.length > 1;
  if (family && rolls.length > (isNested ? MOST_ROLLS_KEPT_TOGETHER : MOST_ROLLS_IN_FULL)) {
    return { ...family, title: [comparison?.title, family.title].filter(Boolean).join(": ") };
  }
  const means = isNested ? null : family;
  const { shared, names } = nameOutputs(rolls);
  const title = comparison ? titleWith(comparison, shared) : shared || (means?.title ?? "");
  return { kind: "rolls", title, rolls, names, comparison, means };
}

/** The words that were taken out of the rolls' names must still stand somewhere. */
function titleWith({ title }: ComparisonOutput, shared: string): string {
  const isSaid = shared.split("…").every((words) => title.includes(words.trim()));
  return isSaid ? title : `${title}: ${shared}`;
}

/** Runs of neighbours that can be shown as one. */
function splitIntoRuns(findings: readonly Finding[]): Finding[][] {
  const runs: Finding[][] = [];
  for (const finding of findings) {
    const run = runs.at(-1);
    if (run && continues(run, finding)) run.push(finding);
    else runs.push([finding]);
  }
  return runs;
}

function continues(run: readonly Finding[], next: Finding): boolean {
  const first = run[0]!;
  switch (next.kind) {
    case "roll":
      return first.kind === "roll" && !first.test && !next.test;
    case "figures":
      return first.kind === "figures";
    case "rows":
      return first.kind === "rows" && haveSameLabels(first.sets[0]!, next.sets[0]!);
    case "series":
      return first.kind === "series" && canJoin(onlyKind(run, "series"), next);
    case "rolls":
      return false;
  }
}

function haveSameLabels(first: RowsOutput, second: RowsOutput): boolean {
  return (
    first.kind === second.kind &&
    first.rows.length === second.rows.length &&
    first.rows.every(([label], index) => label === second.rows[index]![0])
  );
}

function onlyKind<Kind extends Finding["kind"]>(
  run: readonly Finding[],
  kind: Kind,
): Extract<Finding, { kind: Kind }>[] {
  return run.filter(
    (finding): finding is Extract<Finding, { kind: Kind }> => finding.kind === kind,
  );
}

function joinRun(run: readonly Finding[]): readonly Finding[] {
  switch (run[0]!.kind) {
    case "roll": {
      const rolls = onlyKind(run, "roll").map(({ roll }) => roll);
      return rolls.length > 1 && canShareAxes(rolls) ? [joinRolls(rolls)] : run;
    }
    case "figures":
      return [{ kind: "figures", figures: onlyKind(run, "figures").flatMap((f) => f.figures) }];
    case "rows":
      return [joinSets(onlyKind(run, "rows").flatMap(({ sets }) => sets))];
    case "series":
      return [joinSeries(onlyKind(run, "series"))];
    case "rolls":
      return run;
  }
}

/** A few rolls of very different sizes are clearer apart. Many are together in any case. */
function canShareAxes(rolls: readonly RollOutput[]): boolean {
  if (rolls.length >= FEWEST_IN_FAMILY) return true;
  const extents = rolls.map(({ distribution }) => {
    const { first, last } = shapeOf(distribution).bulk;
    return { low: distribution.support[first]!, high: distribution.support[last]! };
  });
  const span = Math.max(...extents.map((e) => e.high)) - Math.min(...extents.map((e) => e.low));
  return extents.every(({ low, high }) => span <= (high - low + 1) * MOST_STRETCH);
}

function joinSets(sets: readonly RowsOutput[]): Finding {
  const first = sets[0]!;
  const isLongTable = first.kind === "table" && first.rows.length > MOST_NUMBERED_ROWS_AS_BARS;
  if (sets.length > MOST_SETS_SIDE_BY_SIDE) return seriesOfSets(sets) ?? { kind: "rows", sets };
  return (sets.length === 1 && isLongTable && seriesOfTable(first)) || { kind: "rows", sets };
}

/** A few figures with short titles that follow a roll are told with it. */
function attachFigures(findings: readonly Finding[]): Finding[] {
  const joined: Finding[] = [];
  for (const finding of findings) {
    const last = joined.at(-1);
    if (last?.kind === "roll" && finding.kind === "figures" && areFewAndShort(finding.figures)) {
      joined.splice(-1, 1, { ...last, figures: finding.figures });
    } else {
      joined.push(finding);
    }
  }
  return joined;
}

function areFewAndShort(figures: RollFinding["figures"]): boolean {
  return (
    figures.length <= MOST_FIGURES_WITH_A_ROLL &&
    figures.map(({ title }) => title).join("").length <= LONGEST_TITLES_WITH_A_ROLL
  );
}
