// The grammar leaves a range or a list wherever one stands for a number. This finds and names
// them, and puts numbers in their place, so that the checker only ever sees an ordinary tree.
import { errorAt, replaced, textOf, type Span } from "../input/source.js";
import type {
  Arithmetic,
  Comparison,
  Expression,
  Modifier,
  Notation,
  Primary,
  Relation,
  Step,
  SweptNumber,
  Term,
} from "./tree.js";

interface Written extends Pick<SweptNumber, "runs" | "span"> {
  readonly kind: "sweep";
  readonly isBracketed?: boolean;
}

type Holder = Primary | Modifier | Comparison;

/** A range, and the nodes around it from the innermost outwards. */
interface Found {
  readonly range: Written;
  readonly around: readonly object[];
}

/** Where a range is an operand of an expression. */
interface Operand {
  readonly expression: Expression;
  readonly term: Term;
  /** -1 for the first term. */
  readonly step: number;
}

const MAY_HAVE_RANGE = /\.\.|\d *,/;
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

/** @throws DiceError for a range that could also mean "any of these". */
export function withSweep(written: Notation): Notation {
  if (!MAY_HAVE_RANGE.test(written.span.source.code)) return written;
  const found = findRanges(written, []).sort((a, b) => a.range.span.start - b.range.span.start);
  if (found.length === 0) return written;
  // Instructions can share their axes, but none can have more than two.
  const third = found[2 * written.instructions.length];
  if (third) {
    throw errorAt(
      third.range.span,
      "syntax",
      `A chart can show two ranges, and this has ${found.length}.`,
      {
        advice: "Put a single number in place of one of them.",
      },
    );
  }
  for (const each of found) refuseAfterEquals(each);
  refuseBareRival(written, found.at(-1)!);

  const holders = new Set(found.flatMap(({ around }) => around));
  const at = (numbers: readonly number[]): Notation => {
    const chosen = new Map<unknown, number>(found.map(({ range }, i) => [range, numbers[i]!]));
    const copy = (node: unknown): unknown => {
      if (!isNode(node) || !holders.has(node)) return chosen.get(node) ?? node;
      if (Array.isArray(node)) return node.map(copy);
      return Object.fromEntries(Object.entries(node).map(([field, part]) => [field, copy(part)]));
    };
    return copy(written) as Notation;
  };
  const ranges = found.map((each): SweptNumber => {
    const { runs, span } = each.range;
    return { runs, span, name: nameOf(each), otherReading: asNegativeStart(each) };
  });
  return { ...at(ranges.map(({ runs }) => runs[0]!.from)), sweep: { ranges, at } };
}

function isNode(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function findRanges(node: unknown, path: object[], found: Found[] = []): Found[] {
  if (!isNode(node)) return found;
  if ("kind" in node && node.kind === "sweep") {
    found.push({ range: node as Written, around: path.toReversed() });
    return found;
  }
  path.push(node);
  for (const [field, part] of Object.entries(node))
    if (field !== "span") findRanges(part, path, found);
  path.pop();
  return found;
}

function operandAt({ around }: Found): Operand | undefined {
  if (!("primary" in around[1]!)) return undefined;
  const term = around[1] as Term;
  const expression = around.find((node) => "steps" in node) as Expression;
  return { expression, term, step: expression.steps.findIndex((step) => step.term === term) };
}

function nameOf(found: Found): string {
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

function nameOfOperand({ expression: { steps }, term, step }: Operand): string {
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

/** `2d6-1..3` takes off 1 to 3, but its writer may have meant a bonus from -1 to 3. */
function asNegativeStart(found: Found): string | undefined {
  const { expression, step = -1 } = operandAt(found) ?? {};
  const { span, isBracketed } = found.range;
  const operator = expression?.steps[step]?.operator;
  if (operator?.sign !== "-" || isBracketed || !/^\d/.test(textOf(span))) return undefined;
  const fromNegative = replaced({ ...span, start: operator.span.start }, `+(-${textOf(span)})`);
  if (!/[-+]/.test(textOf(span))) return fromNegative;
  throw errorAt(span, "syntax", "The minus before this range would subtract all of it.", {
    advice: `To start the range below 0, write +(-${textOf(span)}).`,
    mends: [fromNegative],
  });
}

function refuseAfterEquals(found: Found): void {
  const { span, runs, isBracketed } = found.range;
  if (isBracketed) return;
  const anyOf = runs.map(({ from, to }) => rangeCondition(from, to)).join("|");
  const each = `(${textOf(span)})`;
  const operand = operandAt(found);
  const operator = operand?.expression.steps[operand.step]?.operator;
  const holder = found.around[0] as Holder;

  if (operand && (operator?.sign === "=" || operator?.sign === "!=")) {
    const left = { ...span, start: operand.expression.span.start, end: operator.span.start };
    const whole = { ...left, end: span.end };
    const roll = textOf(left).trim();
    const braced = /^\{[^{}]*\}$/.test(roll) ? roll : `{${roll}}`;
    const total = `${braced}c[${anyOf}] = ${operator.sign === "=" ? 1 : 0}`;
    // `6d6=5` counts dice, so `6d6=5,6` probably does too.
    const [, dice = 0, sides = 0] = /^(\d+)[dw](\d+)$/i.exec(roll)?.map(Number) ?? [];
    const fitsOnDie = runs.every(({ from, to }) => Math.max(from, to) <= sides);
    const counts = operator.sign === "=" && dice > 1 && fitsOnDie;
    const any = counts ? [`${roll}c[${anyOf}]`, total] : [total];
    refuseAnyOrEach(span, whole, any, `${roll} ${operator.sign} ${each}`);
  }
  if (holder.kind === "compare" && holder.relation === "=" && holder.modulus === null) {
    const isInCondition = /[[|&^:(] *$/.test(span.source.code.slice(0, holder.span.start));
    const condition = isInCondition ? `(${anyOf})` : `[${anyOf}]`;
    refuseAnyOrEach(span, holder.span, [condition], `=${each}`);
  }
}

function rangeCondition(from: number, to: number): string {
  return from === to ? String(from) : `${Math.min(from, to)}..${Math.max(from, to)}`;
}

/** `any` and `each` are spellings of all that `whole` covers. */
function refuseAnyOrEach(range: Span, whole: Span, any: readonly string[], each: string): never {
  throw errorAt(range, "syntax", `${textOf(range)} could mean any of these, or each in turn.`, {
    advice: `Write ${any.at(-1)} for any of them, or ${each} for an answer to each.`,
    mends: [...any, each].map((text) => replaced(whole, text)),
  });
}

/** `d20+7 vs 12..20` asks for chances, but as rivals would only chart the numbers 12 to 20. */
function refuseBareRival({ instructions }: Notation, { range: { span } }: Found): void {
  const [roll, rival, another] = instructions;
  const { start, end } = rival?.expression.span ?? {};
  if (another || rival?.separator !== "versus" || start !== span.start || end !== span.end) return;
  throw errorAt(span, "syntax", "A range of targets needs a sign.", {
    advice: `For the chance of reaching each, write >= ${textOf(span)}.`,
    mends: [replaced({ ...span, start: roll!.expression.span.end }, ` >= ${textOf(span)}`)],
  });
}
