import { Budget } from "../common/budget.js";
import { DiceError } from "../common/errors.js";
import type { Limits } from "../common/limits.js";
import { answer, describeRefused } from "../engine/questions/answer.js";
import { suggestionsFor } from "../engine/questions/suggestions.js";
import { present } from "./present.js";
import type { Ask, Reply } from "./reply.js";
import { refusalText } from "./text/refusal.js";

const NOTHING = { text: [], charts: [], files: [], textChart: "", views: [], resolved: null };

/** Answers a question under a view. Bad input is a reply too; only our own faults are thrown. */
export async function respond(
  { question, view, mayBeTalk }: Ask,
  limits: Limits,
  budget: Budget = new Budget(limits),
): Promise<Reply> {
  try {
    const { report, resolved, view: asked, continues } = answer(question, limits, budget);
    return {
      kind: "answer",
      ...(await present(report, asked ?? view)),
      resolved,
      continues,
      suggestions: suggestionsFor(question, report.suggestions ?? []),
      ...(asked && { view: asked }),
    };
  } catch (error) {
    if (!(error instanceof DiceError)) throw error;
    if (error.code === "talk" && mayBeTalk) return { ...NOTHING, kind: "silence" };
    const { editableText, continues } = describeRefused(question, limits);
    return {
      ...NOTHING,
      kind: "refusal",
      text: refusalText(error),
      resolved: { question, script: editableText },
      continues,
      suggestions: suggestionsFor(question, error.mends),
    };
  }
}
