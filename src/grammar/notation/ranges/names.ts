// Names a range for the axis of its chart: "target", "dice", "bonus".
import type { Arithmetic, Relation, Step } from "../tree.js";
import { operandAt, type FoundRange, type Holder, type OperandPlace } from "./find.js";

const LONGEST_NAME = 30;

const NAME_BY_SIGN: Readonly<Partial<Record<Arithmetic | Relation, string>>> = {
  "+": "bonus",
  "-": "penalty",
  "*": "multiplier",
  "/": "divisor",
  "//": "divisor",
  "%": "divisor",
  "^": "power",
};

export function nameOf(found: FoundRange): string {
  const operand = operandAt(found);
  if (operand) return nameOfOperand(operand);
  const [holder, parent, ...outer] = found.around as readonly [Holder, Holder, ...Holder[]];
  switch (holder.kind) {
    case "select":
      return holder.keeps ? "kept" : "dropped";
    case "clamp":
      return holder.side;
    case "occurrences":
      return "matches";
    case "compare": {
      const kind = [parent, ...outer].find(
        (node) => node.kind && !["every", "either"].includes(node.kind),
      )?.kind;
      if (kind === "reroll") return "reroll";
      return kind === "failures" ? "failure" : "target";
    }
    case "number":
      return parent.kind === "dice" && parent.count === holder ? "dice" : "sides";
    default:
      return "target";
  }
}

function nameOfOperand({ expression: { steps }, term, step }: OperandPlace): string {
  const words = term.suffixes.flatMap((suffix) => (suffix.kind === "label" ? [suffix.text] : []));
  const label = words.join(" ");
  if (label !== "" && label.length <= LONGEST_NAME) return label;
  const sign = steps[Math.max(0, step)]?.operator.sign;
  if (sign === undefined || (step < 0 && "-//%^".includes(sign))) return "number";
  const testsCount = steps.slice(0, Math.max(0, step)).some(isComparison);
  return NAME_BY_SIGN[sign] ?? (testsCount ? "successes" : "target");
}

function isComparison({ operator }: Step): boolean {
  return NAME_BY_SIGN[operator.sign] === undefined;
}
