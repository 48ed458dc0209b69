import type { Budget } from "../../../../common/budget.js";
import { tooDeep } from "../../../../grammar/input/scanner.js";
import { textOf, type Span } from "../../../../grammar/input/source.js";
import type { Dice, Modifier } from "../../../../grammar/notation/tree.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import type { RoundingMode } from "../../../odds/numbers/rounding.js";
import { isTooCostly, Solver } from "../exact/solver.js";
import { Dependencies } from "../plan/dependencies.js";
import type { Instruction, Plan, SetPlan } from "../plan/plan.js";
import { oneLine } from "../quoting.js";
import type { Settings } from "../settings.js";
import type { OneReading } from "./one-reading.js";

/** What the checker knows at one point of the input, read from left to right. */
export interface CheckContext {
  readonly settings: Settings;
  readonly budget: Budget;
  readonly instructions: Instruction[];
  readonly merged: Set<Instruction>;
  readonly labels: Map<Plan, string[]>;
  /** Each note, with the text of the other reading that it offers. */
  readonly notes: Map<string, string | undefined>;
  /** Present while a point of a sweep is checked. */
  readonly sweep: OneReading | undefined;
  /** Words that change nothing, though they look as if they might. Titles leave them out. */
  idleLabels: Span[];
  readonly granted: Map<Dice, Modifier>;
  /** The sets of this instruction so far. */
  sets: SetPlan[];
  /** The sets that `@` could mean: several after a branch. */
  latest: readonly SetPlan[];
  /** The names on its dice, if this instruction counts symbols. */
  symbols: readonly string[] | undefined;
  rounding: RoundingMode;
  nesting: number;
  faceBytes: number;
}

const SIDE_QUESTION_SHARE = 0.05;

/** The distribution of a plan that only informs a reading or a note, unless it is costly. */
export function ifCheap(plan: Plan, { budget, settings }: CheckContext): Distribution | null {
  try {
    return budget.reserving(budget.available * (1 - SIDE_QUESTION_SHARE), () => {
      const { isComplete } = new Dependencies(plan, budget);
      return isComplete ? new Solver(settings.depth, budget).distributionOf(plan) : null;
    });
  } catch (error) {
    if (isTooCostly(error)) return null;
    throw error;
  }
}

/** Goes one level in. Plans are walked by recursion, so their depth must stay within the limit. */
export function deeper(span: Span, context: CheckContext): void {
  const { limits } = context.budget;
  if (context.nesting++ > limits.nesting) throw tooDeep(span, limits);
}

/** `otherReading` is a whole text that asks what the note says may have been meant. */
export function note({ notes }: CheckContext, text: string, otherReading?: string): void {
  notes.set(text, otherReading);
}

export function addLabels(plan: Plan, labels: readonly string[], context: CheckContext): void {
  if (labels.length > 0) context.labels.set(plan, [...(context.labels.get(plan) ?? []), ...labels]);
}

/** The text of a span as a title, without the labels that change nothing. */
export function titleOf(span: Span, { idleLabels }: CheckContext): string {
  if (idleLabels.length === 0) return oneLine(textOf(span));
  const within = idleLabels.filter(({ start, end }) => start >= span.start && end <= span.end);
  let [title, copied] = ["", span.start];
  for (const { start, end } of within.sort((a, b) => a.start - b.start)) {
    title += span.source.code.slice(copied, start).trimEnd();
    copied = end;
  }
  return oneLine(title + span.source.code.slice(copied, span.end));
}
