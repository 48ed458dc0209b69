import type { Notation } from "../../../../grammar/notation/tree.js";
import { errorAt, located, textOf, type Span } from "../../../../grammar/input/source.js";
import type { Budget } from "../../../../common/budget.js";
import type { Program } from "../plan.js";
import type { Settings } from "../settings.js";
import { oneLine, type Context } from "./context.js";
import { checkInstruction } from "./expression.js";

/** What parses only because a character means something else here. `¦` ends the expression. */
const AMBIGUITIES: readonly (readonly [RegExp, string])[] = [
  [
    /\d¦,\d{3}(?![\ddw])|(?<![\ddw])\d+¦,\d{3}[dw]/i,
    "This comma could mark thousands or separate two rolls. Write 1000 without it, or put a space after it.",
  ],
  [
    /[*/] ?\d+¦,\d+(?![\ddw])/i,
    "This comma could be a decimal point or separate two rolls. Write *3/2 for 1.5 times, or put a space after it.",
  ],
  [
    /^\d+¦ ?# ?\d*[dw]\d/i,
    "# starts a remark here, and does not repeat a roll. Every repeat has the same odds, so ask for one.",
  ],
  [
    /^- [^¦]*\n- [^¦]*¦/,
    "These dashes could be bullets or minus signs. Take them out to compare the rolls, or write the sum on one line.",
  ],
];

/** Decides what the notation means, and refuses what is wrong whatever the dice show. */
export function checkProgram(tree: Notation, settings: Settings, budget: Budget): Program {
  const context: Context = {
    settings,
    budget,
    instructions: [],
    merged: new Set(),
    labels: new Map(),
    notes: new Set(),
    granted: new Map(),
    sets: [],
    latest: [],
    rounding: settings.rounding,
    nesting: 0,
    faceBytes: 0,
  };
  for (const { separator, title, expression } of tree.instructions) {
    const { span } = expression;
    const number = context.instructions.length + 1;
    context.sets = [];
    context.latest = [];
    try {
      budget.checkOutputs(number);
      refuseAmbiguity(span);
      const { plan, test } = checkInstruction(expression, context);
      const { sets } = context;
      context.instructions.push({
        number,
        separator,
        name: title,
        title: title ?? oneLine(span),
        plan,
        test,
        sets,
      });
    } catch (error) {
      throw located(error, span);
    }
  }
  return context;
}

function refuseAmbiguity(span: Span): void {
  const { source, end } = span;
  const text = `${textOf(span).replaceAll("¦", "|")}¦${source.code.slice(end, end + 12)}`;
  const [, message] = AMBIGUITIES.find(([pattern]) => pattern.test(text)) ?? [];
  if (message) throw errorAt({ source, start: end, end: end + 1 }, "syntax", message);
}
