// Shows a changed question's results beside those of the original.
import { Distribution } from "../odds/distributions/distribution.js";
import { Fraction } from "../odds/numbers/fraction.js";
import { isSameDie } from "../odds/sources/pool.js";
import { worstAccuracy } from "./outputs.js";
import type { Output, Report, Variant } from "./report.js";
import { sharedTitle } from "./titles.js";

const LONGEST_LABEL = 40;
const ORIGINAL = "original";

/** `change` names what was changed: "dc = 18". */
export function beside(changed: Report, original: Report, change: string): Report {
  const label = change.length <= LONGEST_LABEL && !change.includes("\n") ? change : "changed";
  const [after, before] = [changed.outputs, original.outputs];
  const linesUp =
    after.length === before.length &&
    after.every(({ kind }, index) => kind === before[index]!.kind);
  if (!linesUp) {
    const outputs = [
      ...after.map((output) => tagged(output, label)),
      ...before.map((output) => tagged(output, ORIGINAL)),
    ];
    return { ...changed, outputs };
  }
  if (after.every((output, index) => isSame(output, before[index]!))) {
    return { ...changed, notes: [...changed.notes, `The results are the same as the original's.`] };
  }
  return {
    ...changed,
    outputs: after.flatMap((output, index) => paired(output, before[index]!, label)),
  };
}

/** The output as one of several versions. */
export function asVariant(output: Output, variant: Variant): Output {
  return { ...output, title: `${output.title} (${variant.label})`, variant };
}

function tagged(output: Output, label: string, of = output.title): Output {
  return asVariant(output, { of, label, isOriginal: label === ORIGINAL });
}

function paired(after: Output, before: Output, label: string): Output[] {
  if (isSame(after, before)) return [after];
  const of = sharedTitle([before.title, after.title]);
  if (after.kind !== "roll" || before.kind !== "roll")
    return [tagged(after, label, of), tagged(before, ORIGINAL, of)];
  const rolls = [
    { ...after, title: label, variant: { of, label, isOriginal: false } },
    { ...before, title: ORIGINAL, variant: { of, label: ORIGINAL, isOriginal: true } },
  ];
  return [{ kind: "comparison", title: after.title, rolls, versus: null, ...worstAccuracy(rolls) }];
}

function isSame(first: Output, second: Output): boolean {
  const [a, b] = [contentsOf(first), contentsOf(second)];
  return a.length === b.length && a.every((part, index) => isSamePart(part, b[index]!));
}

type Part = string | Fraction | Distribution;

function contentsOf(output: Output): Part[] {
  switch (output.kind) {
    case "roll":
      return [output.title, output.distribution];
    case "chance":
      return [output.title, output.chance];
    case "number":
      return [output.title, output.value];
    case "outcomes":
    case "table":
      return [output.title, ...output.rows.flat()];
    case "series":
      return [output.title, ...output.values, ...output.lines.flatMap(({ points }) => points)];
    case "comparison":
      return [output.title, ...output.rolls.flatMap(contentsOf)];
  }
}

function isSamePart(a: Part, b: Part): boolean {
  if (a instanceof Fraction && b instanceof Fraction) return a.compare(b) === 0;
  return a instanceof Distribution && b instanceof Distribution ? isSameDie(a, b) : a === b;
}
