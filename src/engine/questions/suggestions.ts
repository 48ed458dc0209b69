import { MOST_SUGGESTIONS } from "../../common/suggestions.js";
import type { Question, Suggestion } from "./question.js";

/** Makes questions of mends or other readings, each of which replaces the question's last text. */
export function suggestionsFor(question: Question, texts: readonly string[]): Suggestion[] {
  const { source, followUps = [], options, rules, search } = question;
  const typed = followUps.at(-1) ?? source;
  return [...new Set(texts)]
    .filter((text) => text.trim() !== typed.trim())
    .slice(0, MOST_SUGGESTIONS)
    .map((text) => ({
      label: changedLine(text, typed),
      question:
        followUps.length > 0
          ? { ...question, followUps: followUps.with(-1, text), saveAs: undefined }
          : { source: text, overrides: question.overrides, options, rules, search },
    }));
}

function changedLine(text: string, typed: string): string {
  const before = new Set(typed.split("\n").map((line) => line.trim()));
  const lines = text.split("\n").map((line) => line.trim());
  return lines.find((line) => line !== "" && !before.has(line)) ?? text.trim();
}
