import type { Budget } from "../../../common/budget.js";
import { LimitError } from "../../../common/errors.js";
import { ANYDICE_NAME } from "../../../grammar/anydice/clean.js";
import type { Block } from "../../../grammar/anydice/tree.js";
import type { SourceText } from "../../../grammar/input/source.js";
import { ReportBuilder } from "../../report/builder.js";
import type { Report } from "../../report/report.js";
import { Machine } from "./interpreter/machine.js";
import { compileBlock } from "./interpreter/statements.js";
import { addResults } from "./results/report.js";

export interface Parsed {
  readonly source: SourceText;
  readonly statements: Block;
  /** Sentences that stood around the program, and were not read. */
  readonly talk?: readonly string[];
}

/** Turning the tree into closures. */
const CHARACTER_COST = 15;

/**
 * @param takesShortcuts False to expand every call plainly, which gives the same report.
 * @throws DiceError if the program fails, shows nothing, or needs more than the budget has left.
 */
export function runProgram(parsed: Parsed, budget: Budget, takesShortcuts = true): Report {
  const { source, statements, talk = [] } = parsed;
  budget.spend(CHARACTER_COST * source.code.length, "Reading this program");
  const machine = new Machine(statements, budget, takesShortcuts);
  try {
    compileBlock(statements, machine)();
  } catch (error) {
    // Nesting and calls are each bounded, but deep nesting in every call can still fill the stack.
    if (!(error instanceof RangeError)) throw error;
    throw new LimitError(
      "nesting",
      "Calls and brackets are nested too deeply here.",
      "Use fewer brackets in a function that calls itself, or a lower function depth.",
    );
  }
  const builder = new ReportBuilder(budget);
  for (const words of talk) builder.warn(`Only the AnyDice program was read, and not "${words}".`);
  addResults(builder, machine.transcript, statements, source, budget);
  return builder.build(ANYDICE_NAME, null);
}
