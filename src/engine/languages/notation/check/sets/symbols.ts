// Dice whose faces are names: `3d{hit:3,crit,blank:4}`. They have no total, so the answer is how
// often each name comes up, and all that can be done with them is to add more such dice.
import type { Budget } from "../../../../../common/budget.js";
import type { DiceError } from "../../../../../common/errors.js";
import { errorAt, replaced, textOf, type Span } from "../../../../../grammar/input/source.js";
import type { Expression, FixedFaces } from "../../../../../grammar/notation/tree.js";
import type { Instruction, Plan } from "../../plan/plan.js";
import { linksOf } from "../links.js";
import { checkCondition } from "./rules.js";

type Symbols = Extract<FixedFaces, { kind: "symbols" }>["symbols"];

/** One set of dice, for one name: copying it here, and setting up its solution later. */
const SET_COST = 1000;

export function isSameName(first: string, second: string): boolean {
  return first.toLowerCase() === second.toLowerCase();
}

/** The names on the dice, as first written, if the expression is only dice of symbols added up. */
export function symbolsIn(expression: Expression, budget: Budget): string[] | undefined {
  const names = new Map<string, string>();
  for (const { operator, term } of linksOf(expression)) {
    const { primary, suffixes, negated } = term;
    const isAdded = (operator?.sign ?? "+") === "+" && !negated;
    if (primary.kind !== "dice" || primary.faces.kind !== "symbols" || !isAdded) return undefined;
    const isPlain = suffixes.every(({ kind }) => kind === "label");
    // A rolled count is a number, and may hold no symbols of its own.
    if (!isPlain || /\{/.test(primary.count ? textOf(primary.count.span) : "")) return undefined;
    for (const { name, weight } of primary.faces.symbols)
      if (weight > 0 && !names.has(name.toLowerCase())) names.set(name.toLowerCase(), name);
    budget.checkOutputs(names.size);
  }
  const words = [...names.keys()].filter((name) => !/^[-+]? *\d+$/.test(name));
  return words.length > 1 ? [...names.values()] : undefined;
}

/** `plan` adds up sets whose faces are indexes into `names`. */
export function countsOfSymbols(
  plan: Plan,
  names: readonly string[],
  budget: Budget,
): Instruction["symbols"] {
  return names.map((name, value) => {
    const validator = {
      kind: "compare",
      relation: "=",
      value,
      modulus: null,
      span: plan.span,
    } as const;
    const successes = checkCondition({ scope: "each", validator });
    const counted = (part: Plan): Plan => {
      budget.spend(SET_COST, "Counting each name");
      if (part.kind === "set")
        return {
          ...part,
          rules: { ...part.rules, scoring: { kind: "count", successes, failures: null } },
        };
      if (part.kind !== "operations") return part;
      const steps = part.steps.map((step) => ({ ...step, operand: counted(step.operand) }));
      return { ...part, first: counted(part.first), steps };
    };
    return { name, plan: counted(plan) };
  });
}

/** `span` is that of the dice. */
export function symbolsHaveNoTotal(symbols: Symbols, span: Span): DiceError {
  const counted = symbols[0]!.name;
  const faces = symbols.map(({ name, weight }) => `${Number(isSameName(name, counted))}:${weight}`);
  const dice = textOf(span).replace(/\{[^{]*$/, `{${faces.join(",")}}`);
  const isOneName = symbols.every(
    ({ name }) => isSameName(name, counted) || /^[-+\d ]+$/.test(name),
  );
  if (isOneName) {
    return errorAt(span, "syntax", "A die of names needs two or more different names.", {
      advice: "Name every face, as in d{hit:3,blank:5}, or number them all: d{1:3,0:5}.",
    });
  }
  return errorAt(
    span,
    "syntax",
    "Names have no total, so these dice can only be counted or added to others like them.",
    {
      advice: `To work with the number of "${counted}", make it worth 1 and the rest 0: {${dice}}.`,
      mends: [replaced(span, `{${dice}}`)],
    },
  );
}
