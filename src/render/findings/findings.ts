import type {
  ChanceOutput,
  ComparisonOutput,
  NumberOutput,
  Output,
  Report,
  RollOutput,
  RowsOutput,
} from "../../engine/report/report.js";
import { toPlain, shorten } from "../format/plain.js";

/** Outputs that are read together, with titles and labels that are safe to show. */
export type Finding = RollFinding | ComparisonOutput | RowsFinding | FiguresFinding;

export interface RollFinding {
  readonly kind: "roll";
  readonly roll: RollOutput;
  /** The chance of the roll's marked totals. */
  readonly test: ChanceOutput | null;
}

/** Neighbouring outcomes, or tables, that have the same labels. */
export interface RowsFinding {
  readonly kind: "rows";
  readonly sets: RowsOutput[];
}

/** Neighbouring chances and numbers. */
export interface FiguresFinding {
  readonly kind: "figures";
  readonly figures: FigureOutput[];
}

export type FigureOutput = ChanceOutput | NumberOutput;

const LONGEST_TITLE = 240;

export function findingsOf({ outputs }: Report): Finding[] {
  const findings: Finding[] = [];
  const shown = outputs.map(presentable);
  for (let index = 0; index < shown.length; index++) {
    const [output, next] = [shown[index]!, shown[index + 1]];
    if (output.kind === "chance" && next?.kind === "roll" && next.marked) {
      findings.push({ kind: "roll", roll: next, test: output });
      index++;
    } else {
      append(findings, output);
    }
  }
  return findings;
}

function append(findings: Finding[], output: Output): void {
  const last = findings.at(-1);
  switch (output.kind) {
    case "series":
      for (const { title, points } of output.lines) {
        const rows = output.values.map((value, index) => [value, points[index]!] as const);
        append(findings, { ...output, kind: "table", title, rows });
      }
      return;
    case "roll":
      findings.push({ kind: "roll", roll: output, test: null });
      return;
    case "comparison":
      findings.push(output);
      return;
    case "chance":
    case "number":
      if (last?.kind === "figures") last.figures.push(output);
      else findings.push({ kind: "figures", figures: [output] });
      return;
    case "outcomes":
    case "table":
      if (last?.kind === "rows" && haveSameLabels(last.sets[0]!, output)) last.sets.push(output);
      else findings.push({ kind: "rows", sets: [output] });
  }
}

function haveSameLabels(first: RowsOutput, second: RowsOutput): boolean {
  return (
    first.kind === second.kind &&
    first.rows.length === second.rows.length &&
    first.rows.every(([label], index) => label === second.rows[index]![0])
  );
}

function presentable(output: Output): Output {
  const title = safeLabel(output.title);
  switch (output.kind) {
    case "comparison": {
      const rolls = output.rolls.map((roll) => ({ ...roll, title: safeLabel(roll.title) }));
      return { ...output, title, rolls };
    }
    case "outcomes":
    case "table":
      return { ...output, title, rows: output.rows.map(([key, value]) => [safeLabel(key), value]) };
    default:
      return { ...output, title };
  }
}

function safeLabel(text: string): string {
  return toPlain(shorten(text, LONGEST_TITLE)).trim() || "(untitled)";
}

/** Every output in a finding. */
export function outputsOf(finding: Finding): readonly Output[] {
  switch (finding.kind) {
    case "roll":
      return finding.test ? [finding.test, finding.roll] : [finding.roll];
    case "comparison":
      return [finding, ...finding.rolls];
    case "rows":
      return finding.sets;
    case "figures":
      return finding.figures;
  }
}

/** Splits "Hit (dc = 18)" and "Hit (original)" into their stem and the variants of it. */
export function variantsOf(titles: readonly string[]): { stem: string | null; names: string[] } {
  const stem = titles.at(-1)?.match(/^(.+) \([^()]+\)$/)?.[1];
  const opening = `${stem} (`;
  if (!stem || !titles.every((title) => title.startsWith(opening) && title.endsWith(")"))) {
    return { stem: null, names: [...titles] };
  }
  return { stem, names: titles.map((title) => title.slice(opening.length, -1)) };
}
