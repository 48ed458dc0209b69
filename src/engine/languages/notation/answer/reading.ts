// Says in words how notation was understood, since dice bots disagree about what the signs mean.
import { listed } from "../../../../common/wording.js";
import type { Relation } from "../../../../grammar/notation/tree.js";
import { isRelation, type Operator } from "../../../odds/distributions/operators.js";
import type { RoundingMode } from "../../../odds/numbers/rounding.js";
import {
  partsOf,
  type BranchPlan,
  type Operations,
  type Instruction,
  type Plan,
  type NotationPlan,
  type SetPlan,
} from "../plan/plan.js";
import { judgesSet } from "../plan/rules.js";
import { quoted } from "../quoting.js";
import { comparedTo, conditionWords, modifierWords, scoringWords, shown } from "./reading-sets.js";

const ROUNDING: Readonly<Record<RoundingMode, string>> = {
  floor: "rounding down",
  ceil: "rounding up",
  trunc: "rounding towards zero",
  expand: "rounding away from zero",
  halfExpand: "rounding to the nearest",
  halfTrunc: "rounding to the nearest, halves towards zero",
  halfEven: "rounding to the nearest, halves to even",
  halfOdd: "rounding to the nearest, halves to odd",
};

const RELATIONS: Readonly<Record<Relation, string>> = {
  "=": "equal to",
  "!=": "different from",
  "<": "lower than",
  "<=": "no higher than",
  ">": "higher than",
  ">=": "at least as high as",
};

/** Each operator as a step ("add 5") and inside a phrase ("d4 plus 5"). */
const OPERATORS: Readonly<Record<string, readonly [step: string, inner: string]>> = {
  "+": ["add", "plus"],
  "-": ["subtract", "minus"],
  "*": ["multiply by", "times"],
  "/": ["divide by", "divided by"],
  "//": ["divide by", "divided by"],
  "%": ["take the remainder on dividing by", "modulo"],
  "^": ["raise to the power", "to the power"],
};

/** Each borrower repeats them, so a long list would swamp the reading. */
const MOST_INNER = 8;

export function readingOf({ instructions, labels }: NotationPlan): string {
  const describer = new Describer(labels);
  const isNumbered = instructions.length > 1 && instructions.some(({ plan }) => refersBack(plan));
  return instructions
    .map((instruction, index) => {
      const words = describer.instruction(instruction);
      const rivals =
        instruction.separator === "versus" &&
        [instruction, instructions[index - 1]!].every(
          ({ test, symbols }) => !test && symbols.length === 0,
        );
      const name = instruction.name === null ? "" : `for “${instruction.name}”, `;
      const sentence = `${rivals ? "against that, " : ""}${name}${words}`;
      const number = isNumbered ? `(${instruction.number}) ` : "";
      return number + sentence.charAt(0).toUpperCase() + sentence.slice(1);
    })
    .join(". ");
}

class Describer {
  private readonly labels: NotationPlan["labels"];

  constructor(labels: NotationPlan["labels"]) {
    this.labels = labels;
  }

  instruction({ plan, test, symbols }: Instruction): string {
    if (symbols.length > 0) return `${this.steps(plan)}; count how often each name comes up`;
    if (!test) return this.steps(plan);
    const { left, relation, right } = test;
    const isCount = left.kind === "set" && left.rules.scoring.kind !== "sum";
    return `${this.steps(left)}; the chance that the ${isCount ? "count" : "total"} is ${this.target(relation, right)}`;
  }

  private target(relation: Relation, right: Plan): string {
    const value = fixedValue(right);
    if (value === undefined) return `${RELATIONS[relation]} ${this.operand(right)}`;
    return this.labelled(
      right,
      relation === "=" ? `exactly ${value}` : comparedTo(relation, value),
    );
  }

  /** As things to do: "roll 2d6, add 3". */
  private steps(plan: Plan): string {
    if (plan.kind === "set") return this.setSteps(plan);
    return this.labelled(plan, this.unlabelledSteps(plan));
  }

  private unlabelledSteps(plan: Exclude<Plan, SetPlan>): string {
    if (plan.kind === "branch")
      return `${this.steps(plan.subject)}; ${this.cases(plan, (arm) => this.armSteps(arm))}`;
    if (plan.kind === "abs") return `${this.steps(plan.operand)}, drop any minus sign`;
    if (plan.kind === "negate" && plan.operand.kind !== "constant")
      return `${this.steps(plan.operand)}, change the sign`;
    if (plan.kind !== "operations" || isExtreme(plan)) return `take ${this.phrase(plan)}`;
    const steps = plan.steps.map(({ operator, operand }) => {
      if (isRelation(operator))
        return `score 1 if that is ${this.target(operator, operand)} and otherwise 0`;
      return `${OPERATORS[operator]![0]} ${this.operand(operand)}${roundingOf(operator, plan)}`;
    });
    const first = this.steps(plan.first);
    return `${first}${first.includes(";") ? "; then " : ", "}${steps.join(", ")}`;
  }

  private armSteps(arm: Plan): string {
    const steps = this.steps(arm);
    return steps.includes(";") ? `(${steps})` : steps;
  }

  private setSteps(set: SetPlan): string {
    const { source } = set;
    const [only, another] = source.kind === "group" ? source.members : [];
    const [modifiers, scoring] = [this.modifiers(set), scoringWords(set.rules.scoring)];
    if (only && !another && modifiers.length === 0 && !scoring)
      return this.labelled(set, this.steps(only));
    const verb = source.kind === "dice" ? "roll" : "take";
    const start = this.labelled(
      set,
      only && !another ? `${this.steps(only)}, as one total` : `${verb} ${this.source(set)}`,
    );
    return [start, ...modifiers].join(", ") + (scoring ? `; ${scoring}` : "");
  }

  /** As a thing, in brackets if it has several parts: "(d4 times 2)". */
  private operand(plan: Plan): string {
    const phrase = this.phrase(plan);
    if (plan.kind === "set") return phrase;
    return this.labelled(
      plan,
      plan.kind === "operations" || plan.kind === "branch" ? `(${phrase})` : phrase,
    );
  }

  private phrase(plan: Plan): string {
    switch (plan.kind) {
      case "constant":
        return String(plan.value);
      case "negate":
        return `${plan.operand.kind === "constant" ? "-" : "minus "}${this.operand(plan.operand)}`;
      case "abs":
        return `the absolute value of ${this.operand(plan.operand)}`;
      case "reference": {
        const roll = `roll ${plan.instruction.number}`;
        return plan.item === null
          ? `the result of ${roll}`
          : `die number ${plan.item + 1} of ${roll}${this.innerDice([plan.instruction])}`;
      }
      case "branch":
        return `${this.operand(plan.subject)}: ${this.cases(plan, (arm) => this.operand(arm))}`;
      case "operations":
        return this.operationsPhrase(plan);
      case "set":
        return this.setPhrase(plan);
    }
  }

  private setPhrase(set: SetPlan): string {
    const { scoring } = set.rules;
    const isTally = scoring.kind === "count" && !scoring.failures && !judgesSet(scoring.successes);
    const details = [...this.modifiers(set), isTally ? "" : scoringWords(scoring)].filter(Boolean);
    const dice =
      this.labelled(set, this.source(set)) + (details.length > 0 ? ` (${details.join(", ")})` : "");
    return isTally ? `how many of ${dice} show ${shown(scoring.successes)}` : dice;
  }

  private operationsPhrase(plan: Operations): string {
    const first = this.operand(plan.first);
    if (isExtreme(plan)) {
      const operands = [first, ...plan.steps.map(({ operand }) => this.operand(operand))];
      return `the ${plan.steps[0]?.operator === "max" ? "highest" : "lowest"} of ${listed(operands, "and")}`;
    }
    const steps = plan.steps.map(({ operator, operand }) =>
      isRelation(operator)
        ? `being ${this.target(operator, operand)}, as 1 or 0`
        : `${OPERATORS[operator]![1]} ${this.operand(operand)}${roundingOf(operator, plan)}`,
    );
    return [first, ...steps].join(" ");
  }

  private cases({ cases, otherwise }: BranchPlan, describe: (arm: Plan) => string): string {
    const each = cases.map(
      ({ condition, arm }, index) =>
        `${index > 0 ? "else " : ""}if ${conditionWords(condition)}, ${describe(arm)}`,
    );
    return `${each.join("; ")}; otherwise ${otherwise ? describe(otherwise) : "keep it"}`;
  }

  private source({ source }: SetPlan): string {
    switch (source.kind) {
      case "previous":
        return "the same dice";
      case "borrowed": {
        const numbers = source.instructions.map(({ number }) => String(number));
        return `the dice of ${numbers.length > 1 ? "rolls" : "roll"} ${listed(numbers, "and")}${this.innerDice(source.instructions)}`;
      }
      case "group": {
        const members = listed(
          source.members.map((member) => this.operand(member)),
          "and",
        );
        if (source.members.every((member) => fixedValue(member) !== undefined))
          return `the list ${members}`;
        return `the ${source.members.length > 1 ? "totals" : "total"} of ${members}`;
      }
      case "dice": {
        const { count, faces } = source;
        const isPlain = (part: Plan): boolean => part.kind === "constant" && !this.labels.has(part);
        const many = count.kind === "constant" && count.value === 1 ? "" : this.operand(count);
        if (faces.kind !== "faces" && !isPlain(faces)) {
          return `${many === "" ? "a die" : `${many} dice`} with ${this.operand(faces)} sides`;
        }
        const die = faces.kind === "faces" ? faces.name : `d${this.phrase(faces)}`;
        return isPlain(count) ? `${many}${die}` : `as many ${die} as ${this.operand(count)}`;
      }
    }
  }

  /** In `(1d4)d6`, the d4 is one of the roll's dice too, which few would expect. */
  private innerDice(instructions: readonly Instruction[]): string {
    const sets = instructions.flatMap((instruction) => instruction.sets);
    const extras = sets.slice(0, MOST_INNER).flatMap((set) => {
      if (set.source.kind === "group") return [`each total in ${quoted(set.span)}`];
      if (set.source.kind === "previous") return ["the dice of @ a second time"];
      return partsOf(set)
        .flatMap(setsIn)
        .map((inner) => `the ${quoted(inner.span)} inside ${quoted(set.span)}`);
    });
    return extras.length === 0 || sets.length === 1 ? "" : ` (including ${listed(extras, "and")})`;
  }

  private modifiers(set: SetPlan): string[] {
    return modifierWords(set, (limit) => this.operand(limit));
  }

  private labelled(plan: Plan, words: string): string {
    const labels = this.labels.get(plan);
    return labels
      ? `${words} (labelled ${listed(
          labels.map((label) => `“${label}”`),
          "and",
        )})`
      : words;
  }
}

/** The outermost sets within a plan. */
function setsIn(plan: Plan): SetPlan[] {
  return plan.kind === "set" ? [plan] : partsOf(plan).flatMap(setsIn);
}

function fixedValue(plan: Plan): number | undefined {
  if (plan.kind === "negate" && plan.operand.kind === "constant") return 0 - plan.operand.value;
  return plan.kind === "constant" ? plan.value : undefined;
}

function isExtreme({ steps }: Operations): boolean {
  return steps[0]?.operator === "min" || steps[0]?.operator === "max";
}

function roundingOf(operator: Operator, { rounding }: Operations): string {
  if (operator === "//") return ` ${ROUNDING.floor}`;
  return operator === "/" ? ` ${ROUNDING[rounding]}` : "";
}

function refersBack(plan: Plan): boolean {
  const isBorrowed = plan.kind === "set" && plan.source.kind === "borrowed";
  return isBorrowed || plan.kind === "reference" || partsOf(plan).some(refersBack);
}
