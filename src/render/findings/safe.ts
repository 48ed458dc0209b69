import type { Output, RollOutput } from "../../engine/report/report.js";
import { shorten, toPlain } from "../format/plain.js";

const LONGEST_TITLE = 240;

/** The output with every title and label made one short line without control characters. */
export function makeSafe(output: Output): Output {
  switch (output.kind) {
    case "comparison": {
      const rolls = output.rolls.map((roll): RollOutput => ({ ...roll, ...namesOf(roll) }));
      // Rolls that were only gathered have no title, and need none.
      return { ...output, ...(output.title !== "" && namesOf(output)), rolls };
    }
    case "outcomes":
    case "table":
      return {
        ...output,
        ...namesOf(output),
        rows: output.rows.map(([label, value]) => [safeLabel(label), value]),
      };
    case "series":
      return {
        ...output,
        ...namesOf(output),
        parameter: output.parameter && safeLabel(output.parameter),
        values: output.values.map(safeLabel),
        lines: output.lines.map((line) => ({ ...line, title: safeLabel(line.title) })),
        lineParameter: output.lineParameter && safeLabel(output.lineParameter),
      };
    default:
      return { ...output, ...namesOf(output) };
  }
}

function namesOf({ title, variant }: Output): Pick<Output, "title" | "variant"> {
  return {
    title: safeLabel(title),
    variant: variant && { ...variant, of: safeLabel(variant.of), label: safeLabel(variant.label) },
  };
}

export function safeLabel(text: string): string {
  return toPlain(shorten(text, LONGEST_TITLE)).trim() || "(untitled)";
}
