import { answer, editableText, NotAQuestion } from "../engine/questions/answer.js";
import { DiceError } from "../common/errors.js";
import type { Limits } from "../common/limits.js";
import { present } from "./present.js";
import type { Ask, Reply } from "./reply.js";
import { refusalText } from "./text/refusal.js";

const NOTHING = { text: [], charts: [], files: [], textChart: "", views: [], resolved: null };

/** Answers a question under a view. Bad input is a reply too; only our own faults are thrown. */
export async function respond({ question, view, mayBeTalk }: Ask, limits: Limits): Promise<Reply> {
  try {
    const { report, resolved } = answer(question, limits);
    return { kind: "answer", ...(await present(report, view)), resolved };
  } catch (error) {
    if (!(error instanceof DiceError)) throw error;
    if (error instanceof NotAQuestion && mayBeTalk) return { ...NOTHING, kind: "silence" };
    const resolved = { question, script: editableText(question, limits) };
    return { ...NOTHING, kind: "refusal", text: refusalText(error), resolved };
  }
}
