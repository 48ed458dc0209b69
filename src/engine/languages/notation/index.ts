import { DiceError } from "../../../common/errors.js";
import { cleanNotation } from "../../../grammar/notation/clean.js";
import type { Notation } from "../../../grammar/notation/tree.js";
import { parseNotation } from "../../../grammar/notation/parse.js";
import type { Budget } from "../../../common/budget.js";
import type { Distribution } from "../../odds/distributions/distribution.js";
import type { EvaluateOptions } from "../options.js";
import type { Report } from "../../report/report.js";
import { checkNotation } from "./check/index.js";
import { Solver } from "./exact/solver.js";
import { checkPoints } from "./answer/points.js";
import { reportOf, reportOfSweep } from "./answer/report.js";
import { settingsFrom } from "./settings.js";

/** Cleaning and parsing one character. */
const CHARACTER_COST = 800;

export function evaluateNotation(tree: Notation, options: EvaluateOptions, budget: Budget): Report {
  budget.spend(tree.span.source.code.length * CHARACTER_COST, "Reading this");
  const settings = settingsFrom(options, tree.settings);
  const { sweep } = tree;
  return sweep
    ? reportOfSweep(sweep, checkPoints(tree, sweep, settings, budget), settings, budget)
    : reportOf(checkNotation(tree, settings, budget), settings, budget);
}

/** The exact roll of the text's last instruction, for scripts. A test is worth 1 or 0. */
export function notationRoll(
  text: string,
  dice: EvaluateOptions["dice"],
  options: EvaluateOptions,
  budget: Budget,
): Distribution {
  budget.spend(text.length * CHARACTER_COST, "Reading this notation");
  const tree = parseNotation(cleanNotation(text, budget.limits));
  if (tree.sweep) {
    throw new DiceError("evaluation", "This notation has a range, and so is several rolls.", {
      advice: 'Loop over the numbers, and ask for each: notation(f"{n}d6").',
    });
  }
  const settings = settingsFrom({ ...options, dice: { ...options.dice, ...dice } }, tree.settings);
  const last = checkNotation(tree, settings, budget).instructions.at(-1)!;
  if (last.separator === "versus") {
    throw new DiceError("evaluation", "This notation compares several rolls.", {
      advice: "Ask for them one at a time.",
    });
  }
  return new Solver(settings.depth, budget).distributionOf(last.plan);
}
