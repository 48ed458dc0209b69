// Makes the report of one question, or of all the points of a sweep.
import type { Budget } from "../../../../common/budget.js";
import { DiceError } from "../../../../common/errors.js";
import { listed } from "../../../../common/wording.js";
import type { Sweep } from "../../../../grammar/notation/tree.js";
import { ReportBuilder } from "../../../report/builder.js";
import type { Output, Report } from "../../../report/report.js";
import { sweep, type Axis } from "../../../report/sweep.js";
import type { NotationPlan } from "../plan/plan.js";
import { quoted } from "../quoting.js";
import { rollOnce } from "../roll/roll-once.js";
import type { Settings } from "../settings.js";
import { pendingOutputs } from "./outputs.js";
import type { Points } from "./points.js";
import { readingOf } from "./reading.js";
import { Answerer } from "./solve.js";

const LANGUAGE = "notation";
const MOST_LISTED = 8;

export function reportOf(notation: NotationPlan, settings: Settings, budget: Budget): Report {
  const pending = pendingOutputs(notation, budget);
  const outputs = new Answerer([pending], settings, budget).answer(pending);
  return {
    ...collected(notation, outputs, budget).build(LANGUAGE, readingOf(notation)),
    rollOnce: (random) => rollOnce(notation, random, settings.depth, budget.limits),
  };
}

export function reportOfSweep(
  { ranges }: Sweep,
  { axes, plans }: Points,
  settings: Settings,
  budget: Budget,
): Report {
  const checked = [...plans.values()].filter(
    (plan): plan is NotationPlan => !(plan instanceof DiceError),
  );
  const pending = new Map(checked.map((plan) => [plan, pendingOutputs(plan, budget)]));
  const answerer = new Answerer([...pending.values()], settings, budget);
  const series = sweep(axes, budget, (point) => {
    const plan = plans.get(point.join())!;
    if (plan instanceof DiceError) throw plan;
    return collected(plan, answerer.answer(pending.get(plan)!), budget).build(LANGUAGE, null);
  });

  const builder = new ReportBuilder(budget);
  for (const output of series.outputs) builder.add(output);
  for (const { span, otherReading } of ranges) {
    if (otherReading === undefined) continue;
    const range = quoted(span);
    const text = `The minus subtracts each of ${range}. To start below 0, write +(-${range}).`;
    builder.note(text, otherReading);
  }
  // Another reading is offered only with a note that holds at every point.
  for (const text of series.notes) builder.note(text, checked[0]!.notes.get(text));
  const others = listed(axes.map(axisWords), "and");
  return builder.build(LANGUAGE, `${readingOf(checked[0]!)}. Then the same for ${others}`);
}

function collected(notation: NotationPlan, outputs: Output[], budget: Budget): ReportBuilder {
  const builder = new ReportBuilder(budget);
  for (const output of outputs) builder.add(output);
  for (const [text, otherReading] of notation.notes) builder.note(text, otherReading);
  return builder;
}

/** "target = 12 to 20", or "sides = 4, 6 and 8". */
function axisWords({ name, values }: Axis): string {
  const [first, last] = [values[0]!, values.at(-1)!];
  const isRun = values.every(
    (value, index) =>
      Number(value) === Number(first) + index * Math.sign(Number(last) - Number(first)),
  );
  if (isRun && values.length > 2) return `${name} = ${first} to ${last}`;
  const shown = values.length > MOST_LISTED ? [...values.slice(0, MOST_LISTED), "more"] : values;
  return `${name} = ${listed(shown, "and")}`;
}
