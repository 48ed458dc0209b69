import type { Budget } from "../../../../common/budget.js";
import { errorAt, locating } from "../../../../grammar/input/source.js";
import type { Module } from "../../../../grammar/script/tree.js";
import type { Report } from "../../../report/report.js";
import type { EvaluateOptions } from "../../options.js";
import { discard, Interpreter } from "../starlark/index.js";
import { DiceHost } from "./host.js";
import { DICE_FUNCTIONS } from "./index.js";
import { show, titleFrom } from "./output/show.js";

/** Runs modules in one scope, and reports what the last one shows. */
export function evaluateScript(
  modules: readonly Module[],
  options: EvaluateOptions,
  budget: Budget,
): Report {
  const host = new DiceHost(DICE_FUNCTIONS, options, budget);
  const { transcript } = host;
  const interpreter = new Interpreter(host, budget);
  const last = modules.at(-1)!;
  for (const module of modules.slice(0, -1)) interpreter.run(module);
  transcript.clear();
  const bare = interpreter.run(last);

  if (bare) {
    const { value, call } = bare;
    if (transcript.hasOutputs) discard(value, call);
    else locating(call.span, () => show(call, titleFrom(call.span), value));
  }
  if (transcript.isEmpty) throw nothingToShow(last);
  return transcript.finish();
}

function nothingToShow({ source, statements }: Module): Error {
  const final = statements.at(-1);
  const span = final?.span ?? { source, start: 0, end: 0 };
  if (/^#.*\boutput ?\(.*$/.test(source.code.trim())) {
    return errorAt(
      span,
      "evaluation",
      "All of this is one comment, as its lines have run together.",
      {
        advice: "In Discord, type /dice edit to paste a script of several lines.",
      },
    );
  }
  const name = final?.kind === "assign" && final.target.kind === "name" ? final.target.name : "…";
  return errorAt(span, "evaluation", "This script has nothing to show.", {
    advice: `Add a line such as output(${name}) at its end.`,
  });
}
