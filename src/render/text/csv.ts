import { writeCsv } from "../export/csv.js";
import { type Finding, outputsOf } from "../findings/finding.js";

/** @deprecated Use `writeCsv`. */
export function csvOf(findings: readonly Finding[]): ReturnType<typeof writeCsv> {
  const outputs = findings.flatMap(outputsOf);
  const inner = new Set(outputs.flatMap((o) => (o.kind === "comparison" ? o.rolls : [])));
  return writeCsv({ outputs: outputs.filter((o) => o.kind !== "roll" || !inner.has(o)) });
}
