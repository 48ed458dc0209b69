import { Budget } from "../common/budget.js";
import { DiceError } from "../common/errors.js";
import type { Limits } from "../common/limits.js";
import { answerFrom, describeRefused } from "../engine/questions/answer.js";
import { SubjectReader } from "../engine/questions/reader.js";
import { suggestionsFor } from "../engine/questions/suggestions.js";
import { chooseScript, withoutGreeting } from "../engine/questions/thread.js";
import { present } from "./present.js";
import type { Ask, Reply } from "./reply.js";
import { refusalText } from "./text/refusal.js";

const NOTHING = { text: [], charts: [], files: [], textChart: "", views: [], resolved: null };

/** Answers a question under a view. Bad input is a reply too; only our own faults are thrown. */
export async function respond(
  ask: Ask,
  limits: Limits,
  budget: Budget = new Budget(limits),
): Promise<Reply> {
  const { view, mayBeTalk, mayBeGreeting, posts = [] } = ask;
  const asked = mayBeGreeting ? withoutGreeting(ask.question, limits) : ask.question;
  const { question, post } = chooseScript(asked, posts, limits);
  const reader = new SubjectReader(question, limits);
  try {
    const { report, resolved, view: chosen, continues } = answerFrom(reader, budget);
    return {
      kind: "answer",
      ...(chosen && { view: chosen }),
      ...(await present(report, chosen ?? view)),
      resolved,
      continues,
      post,
      suggestions: suggestionsFor(question, report.suggestions ?? []),
    };
  } catch (error) {
    if (!(error instanceof DiceError)) throw error;
    if (error.code === "talk" && mayBeTalk) return { ...NOTHING, kind: "silence" };
    const { editableText, continues } = describeRefused(reader);
    return {
      ...NOTHING,
      kind: "refusal",
      text: refusalText(error),
      resolved: { question, script: editableText },
      continues,
      post,
      suggestions: suggestionsFor(question, error.mends),
    };
  }
}
