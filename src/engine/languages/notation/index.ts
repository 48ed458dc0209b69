// Chat notation: `4d6kh3`, `d20+5 >= 15`. A text goes through these folders in order:
//
//   check/   decides what the tree means, refuses what is wrong, and makes a plan
//   plan/    that plan, and what its rules do to dice
//   roll/    runs a plan once, taking its faces from a chooser; with random ones, it estimates
//   exact/   finds a plan's exact distribution
//   answer/  the outputs, the reading in words, and sweeps
//
// language.ts is the seam to the rest of the product, and continue.ts reads replies such as `+ 2`.
import type { Budget } from "../../../common/budget.js";
import { DiceError } from "../../../common/errors.js";
import type { Limits } from "../../../common/limits.js";
import { cleanNotation } from "../../../grammar/notation/clean.js";
import { parseNotation } from "../../../grammar/notation/parse.js";
import type { Notation } from "../../../grammar/notation/tree.js";
import type { Distribution } from "../../odds/distributions/distribution.js";
import type { Report } from "../../report/report.js";
import type { EvaluateOptions } from "../options.js";
import { checkPoints } from "./answer/points.js";
import { reportOf, reportOfSweep } from "./answer/report.js";
import { checkNotation } from "./check/index.js";
import { checkLabels } from "./check/labels/index.js";
import { Solver } from "./exact/solver.js";
import { settingsFrom } from "./settings.js";

/** Cleaning, parsing and checking: setting them up, and then each character. */
const TEXT_COST = 12_000;
const CHARACTER_COST = 800;

/** Notation that has been parsed, and is not rather a question in words. */
export interface ParsedNotation {
  readonly tree: Notation;
  /** About labels that change nothing. */
  readonly warnings: readonly string[];
}

/** @throws DiceError if the text is not notation. */
export function readNotation(text: string, limits: Limits): ParsedNotation {
  const tree = parseNotation(cleanNotation(text, limits));
  return { tree, warnings: checkLabels(tree) };
}

/** @throws DiceError if the notation is impossible, or too large even to be estimated. */
export function evaluateNotation(
  { tree, warnings }: ParsedNotation,
  options: EvaluateOptions,
  budget: Budget,
): Report {
  budget.spend(tree.span.source.code.length * CHARACTER_COST, "Reading this");
  const settings = settingsFrom(options, tree.settings);
  const { sweep } = tree;
  const report = sweep
    ? reportOfSweep(sweep, checkPoints(tree, sweep, settings, budget), settings, budget)
    : reportOf(checkNotation(tree, settings, budget), settings, budget);
  if (warnings.length === 0) return report;
  return { ...report, warnings, notes: [...warnings, ...report.notes] };
}

/** The exact roll of the text's last instruction, for scripts. A test is worth 1 or 0. */
export function notationRoll(
  text: string,
  dice: EvaluateOptions["dice"],
  options: EvaluateOptions,
  budget: Budget,
): Distribution {
  budget.spend(TEXT_COST + text.length * CHARACTER_COST, "Reading this notation");
  const { tree } = readNotation(text, budget.limits);
  if (tree.sweep) {
    throw new DiceError("evaluation", "This notation has a range, and so is several rolls.", {
      advice: 'Loop over the numbers, and ask for each: notation(f"{n}d6").',
    });
  }
  const settings = settingsFrom({ ...options, dice: { ...options.dice, ...dice } }, tree.settings);
  const last = checkNotation(tree, settings, budget).instructions.at(-1)!;
  if (last.separator === "versus" || last.symbols.length > 0) {
    throw new DiceError("evaluation", "This notation compares several rolls.", {
      advice: "Ask for them one at a time.",
    });
  }
  return new Solver(settings.depth, budget).distributionOf(last.plan);
}
