// Checks notation at every point of its sweep, under one reading.
import type { Budget } from "../../../../common/budget.js";
import { DiceError, orRefusal } from "../../../../common/errors.js";
import { locating } from "../../../../grammar/input/source.js";
import type { Notation, Sweep, SweptNumber } from "../../../../grammar/notation/tree.js";
import { safeOutcome } from "../../../odds/numbers/outcome-math.js";
import { checkAxes, wholeNumbers, type Axis, type Point } from "../../../report/sweep.js";
import { checkNotation } from "../check/index.js";
import { OneReading } from "../check/one-reading.js";
import type { NotationPlan } from "../plan/plan.js";
import type { Settings } from "../settings.js";

export interface Points {
  readonly axes: readonly Axis[];
  /** The plan of each point, under its values joined by commas, or else its refusal. */
  readonly plans: ReadonlyMap<string, NotationPlan | DiceError>;
}

/** @throws DiceError for too many ranges or points. */
export function checkPoints(
  tree: Notation,
  { ranges, at }: Sweep,
  settings: Settings,
  budget: Budget,
): Points {
  const { axes, axisOf } = axesOf(tree, ranges);
  const points = axes.reduce<Point[]>(
    (before, { values }) => values.flatMap((value) => before.map((point) => [...point, value])),
    [[]],
  );
  const reading = new OneReading(ranges);
  const planAt = (point: Point): NotationPlan | DiceError => {
    const numbers = axisOf.map((axis) => Number(point[axis]));
    const plan = orRefusal(() => checkNotation(at(numbers), settings, budget, reading));
    if (plan instanceof DiceError && plan.code === "work") throw plan;
    return plan;
  };
  let plans: (NotationPlan | DiceError)[];
  do plans = points.map(planAt);
  while (!reading.settle());
  return { axes, plans: new Map(points.map((point, index) => [point.join(), plans[index]!])) };
}

/** The plan of the notation, or of the first point of its sweep that has one. */
export function checkAnyPoint(tree: Notation, settings: Settings, budget: Budget): NotationPlan {
  if (!tree.sweep) return checkNotation(tree, settings, budget);
  const plans = [...checkPoints(tree, tree.sweep, settings, budget).plans.values()];
  const plan = plans.find((each) => !(each instanceof DiceError)) ?? plans[0]!;
  if (plan instanceof DiceError) throw plan;
  return plan;
}

/** The same range in two instructions, as in `(1..5)d6 vs (1..5)d8`, is one axis. */
function axesOf(
  { instructions }: Notation,
  ranges: readonly SweptNumber[],
): { axes: Axis[]; axisOf: number[] } {
  const found: { name: string; values: string[]; instruction: number }[] = [];
  const axisOf = ranges.map(({ name, runs, span }) =>
    locating(span, () => {
      const values = valuesOf(runs);
      const instruction = instructions.findIndex((each) => each.expression.span.end > span.start);
      const same = found.find(
        (axis) =>
          axis.instruction !== instruction &&
          axis.name === name &&
          axis.values.join() === values.join(),
      );
      if (same) same.instruction = instruction;
      const axis = same ? found.indexOf(same) : found.push({ name, values, instruction }) - 1;
      checkAxes(found);
      return axis;
    }),
  );
  const axes = found.map(({ name, values }, index) => ({
    name: index > 0 && name === found[0]!.name ? `second ${name}` : name,
    values,
  }));
  return { axes, axisOf };
}

function valuesOf(runs: SweptNumber["runs"]): string[] {
  const values = new Set<string>();
  for (const { from, to } of runs) {
    for (const value of wholeNumbers(safeOutcome(from), safeOutcome(to))) values.add(value);
    checkAxes([{ name: "", values: [...values] }]);
  }
  return [...values];
}
