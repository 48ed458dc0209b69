// The checker turns a tree, which is what was written, into a plan, which is what it means.
//
// It reads each instruction from left to right. expression.ts groups terms by precedence and decides
// what a comparison does, with counts.ts and triggers.ts. term.ts checks one operand, and sets/ turns
// dice and their modifiers into rules. labels/ judges the words among the dice. surprises/ holds what
// is valid here but was probably meant otherwise: each gets a note with the other reading, or a
// refusal if nobody could want ours.
import type { Budget } from "../../../../common/budget.js";
import { located } from "../../../../grammar/input/source.js";
import type { Notation } from "../../../../grammar/notation/tree.js";
import type { NotationPlan } from "../plan/plan.js";
import type { Settings } from "../settings.js";
import { titleOf, type CheckContext } from "./context.js";
import { checkInstruction } from "./expression.js";
import type { OneReading } from "./one-reading.js";
import { countsOfSymbols, symbolsIn } from "./sets/symbols.js";
import { noteLeadingSign } from "./surprises/arithmetic.js";
import { refuseMisreadPunctuation } from "./surprises/punctuation.js";

/**
 * @param sweep Shared by the points of a sweep, if the tree is one of them.
 * @throws DiceError for what is wrong whatever the dice show.
 */
export function checkNotation(
  tree: Notation,
  settings: Settings,
  budget: Budget,
  sweep?: OneReading,
): NotationPlan {
  const context: CheckContext = {
    settings,
    budget,
    sweep,
    instructions: [],
    merged: new Set(),
    labels: new Map(),
    notes: new Map(),
    idleLabels: [],
    granted: new Map(),
    sets: [],
    latest: [],
    symbols: undefined,
    rounding: settings.rounding,
    nesting: 0,
    faceBytes: 0,
  };
  tree.instructions.forEach(({ separator, title, expression }, index) => {
    const { span } = expression;
    context.sets = [];
    context.latest = [];
    context.idleLabels = [];
    try {
      budget.checkOutputs(index + 1);
      refuseMisreadPunctuation(expression, tree.instructions[index + 1]?.expression);
      noteLeadingSign(expression, context);
      const symbols = (context.symbols = symbolsIn(expression, budget));
      const { plan, test } = checkInstruction(expression, context);
      context.instructions.push({
        number: index + 1,
        separator,
        name: title,
        title: title ?? titleOf(span, context),
        rollTitle: titleOf(test?.leftSpan ?? span, context),
        plan,
        test,
        sets: context.sets,
        symbols: symbols ? countsOfSymbols(plan, symbols, budget) : [],
      });
    } catch (error) {
      throw located(error, span);
    }
  });
  return context;
}
