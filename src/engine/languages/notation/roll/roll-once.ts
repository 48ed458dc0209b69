// Rolls a whole question once, and writes out the dice and the arithmetic behind each result.
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import { Budget } from "../../../../common/budget.js";
import type { Limits } from "../../../../common/limits.js";
import { grouped } from "../../../../common/wording.js";
import type { Operator, Relation } from "../../../odds/distributions/operators.js";
import type { RolledResult } from "../../../report/report.js";
import {
  hasDice,
  partsOf,
  type Operations,
  type Instruction,
  type NotationPlan,
  type Plan,
  type SetPlan,
} from "../plan/plan.js";
import { judgesSet, scoreOf } from "../plan/rules.js";
import { RandomFaces } from "./random-faces.js";
import { RollRecord, type RolledDie } from "./record.js";
import { Roller } from "./roller.js";

type Piece = RolledResult["working"][number];

const MOST_DICE = 40;
const MOST_CHARACTERS = 300;

const SIGNS: Readonly<Partial<Record<Operator, string>>> = {
  "-": "−",
  "*": "×",
  "/": "÷",
  "//": "÷",
  ">=": "≥",
  "<=": "≤",
  "!=": "≠",
};

/** A failed test is written with the relation that did hold. */
const OPPOSITES: Readonly<Record<Relation, Relation>> = {
  ">=": "<",
  "<": ">=",
  "<=": ">",
  ">": "<=",
  "=": "!=",
  "!=": "=",
};

/** @throws DiceError if this roll divides by zero, or the like. */
export function rollOnce(
  { instructions, merged }: NotationPlan,
  random: RandomGenerator,
  depth: number,
  limits: Limits,
): RolledResult[] {
  const budget = new Budget(limits);
  const record = new RollRecord();
  new Roller(new RandomFaces(random, budget), depth, budget, record).begin(instructions);
  const writer = new WorkingWriter(record);
  return instructions.filter((each) => !merged.has(each)).flatMap((each) => writer.results(each));
}

class WorkingWriter {
  private readonly record: RollRecord;

  constructor(record: RollRecord) {
    this.record = record;
  }

  results({ title, plan, test, sets, symbols }: Instruction): RolledResult[] {
    if (symbols.length > 0) {
      const faces = sets.filter(symbolsOf).flatMap((set) => this.record.dice.get(set)!);
      return symbols.map(({ name }, face) => ({
        title: name,
        result: faces.filter(({ rolled }) => rolled === face).length,
        working: face === 0 ? shortened(this.working(plan)) : [],
      }));
    }
    if (!test)
      return [{ title, result: this.valueOf(plan), working: shortened(this.working(plan)) }];
    const [left, right] = [this.withTotal(test.left), this.withTotal(test.right)];
    const passed = this.valueOf(plan) === 1;
    const held = passed ? test.relation : OPPOSITES[test.relation];
    const working = [...left, ...plain(` ${SIGNS[held] ?? held} `), ...right];
    return [{ title, result: passed, working }];
  }

  private valueOf(plan: Plan): number {
    return plan.kind === "constant" ? plan.value : this.record.values.get(plan)!;
  }

  /** "[12] + 7 = 19". A number or a single die is its own total. */
  private withTotal(plan: Plan): Piece[] {
    const [working, total] = [this.working(plan), this.valueOf(plan)];
    const written = working.map(({ text }) => text).join("");
    if (written === `${total}` || written === `[${total}]`) return working;
    return [...shortened(working), ...plain(` = ${total}`)];
  }

  private working(plan: Plan): Piece[] {
    switch (plan.kind) {
      case "constant":
      case "reference":
        return plain(String(this.valueOf(plan)));
      case "negate":
        return [...plain("-"), ...this.operand(plan.operand)];
      case "abs":
        return within("abs(", [this.working(plan.operand)], ")");
      case "operations":
        return this.operations(plan);
      case "set":
        return this.set(plan);
      case "branch": {
        const [, ...arms] = partsOf(plan);
        const subject = this.working(plan.subject);
        const arm = arms.find((each) => this.record.values.has(each));
        // An arm that is a number leaves no record, and is the branch's own value.
        const chosen = arm ? this.working(arm) : plain(String(this.valueOf(plan)));
        return [...subject, ...plain(" → "), ...chosen];
      }
    }
  }

  private operand(plan: Plan, isInSum = false): Piece[] {
    const operator = plan.kind === "operations" ? plan.steps[0]!.operator : undefined;
    const bindsTighter = isInSum && ["*", "/", "//", "%", "^"].includes(operator ?? "");
    const isCompound = plan.kind === "branch" || (operator !== undefined && !isExtreme(operator));
    return isCompound && !bindsTighter
      ? within("(", [this.working(plan)], ")")
      : this.working(plan);
  }

  private operations(plan: Operations): Piece[] {
    const { operator } = plan.steps[0]!;
    if (isExtreme(operator))
      return within(
        `${operator}(`,
        partsOf(plan).map((part) => this.working(part)),
        ")",
      );
    const isSum = operator === "+" || operator === "-";
    const steps = plan.steps.flatMap((step) => [
      ...plain(` ${SIGNS[step.operator] ?? step.operator} `),
      ...this.operand(step.operand, isSum),
    ]);
    return [...this.operand(plan.first, isSum), ...steps];
  }

  private set(set: SetPlan): Piece[] {
    const { source, rules } = set;
    const dice = this.record.dice.get(set)!;
    if (source.kind === "group") {
      const members = dice.map((die, index) =>
        withFate(this.working(source.members[index]!), die, set),
      );
      const isOneTotal = members.length === 1 && rules.scoring.kind === "sum";
      return isOneTotal && source.members[0]!.kind === "set"
        ? members[0]!
        : within("{", members, "}");
    }
    const direction = rules.order === "ascending" ? 1 : -1;
    const ordered = rules.order ? dice.toSorted((a, b) => direction * (a.rolled - b.rolled)) : dice;
    const shown = ordered
      .slice(0, MOST_DICE)
      .map((die) => [
        ...die.rerolled.flatMap((face) => [{ text: String(face), isDropped: true }, { text: " " }]),
        ...withFate(plain(symbolsOf(set)?.[die.rolled] ?? faceOf(die)), die, set),
      ]);
    if (dice.length > MOST_DICE) shown.push(plain(`${grouped(dice.length - MOST_DICE)} more`));
    // The count or the sides may have been rolled first.
    const before = partsOf(set).filter(hasDice);
    return [
      ...before.flatMap((part) => [...this.operand(part), ...plain(" → ")]),
      ...within("[", shown, "]"),
    ];
  }
}

/** "6!" added another die, and "6!+2" added 2 to itself. */
function faceOf({ rolled, extras, addedAnother }: RolledDie): string {
  const first = extras.reduce((rest, extra) => rest - extra, rolled);
  return [first, ...extras].join("!+") + (addedAnother ? "!" : "");
}

/** Strikes out a dropped die, and shows what a clamp or a count made of one that stays. */
function withFate(face: Piece[], { live, rolled }: RolledDie, { rules }: SetPlan): Piece[] {
  if (!live) return [{ text: face.map(({ text }) => text).join(""), isDropped: true }];
  const { scoring } = rules;
  const isCounted = scoring.kind === "count" && !judgesSet(scoring.successes);
  const score = isCounted ? scoreOf(scoring, live) : 0;
  const mark = score === 0 ? "" : score > 0 ? "✓" : "✗";
  return [...face, ...plain((live.value === rolled ? "" : `→${live.value}`) + mark)];
}

function symbolsOf({ source }: SetPlan): readonly string[] | undefined {
  return source.kind === "dice" && source.faces.kind === "faces" ? source.faces.symbols : undefined;
}

function isExtreme(operator: Operator): boolean {
  return operator === "min" || operator === "max";
}

function plain(text: string): Piece[] {
  return text === "" ? [] : [{ text }];
}

function within(open: string, items: readonly Piece[][], close: string): Piece[] {
  const listed = items.flatMap((item, index) => (index === 0 ? item : [...plain(", "), ...item]));
  return [...plain(open), ...listed, ...plain(close)];
}

function shortened(pieces: readonly Piece[]): Piece[] {
  let length = 0;
  const end = pieces.findIndex(({ text }) => (length += text.length) > MOST_CHARACTERS);
  return end < 0 ? [...pieces] : [...pieces.slice(0, end), ...plain("…")];
}
