import type { Budget } from "../../common/budget.js";
import { MOST_SUGGESTIONS } from "../../common/suggestions.js";
import type { Output, Report } from "./report.js";

/** Collects what a program shows. Every language builds its report here, under the same limits. */
export class ReportBuilder {
  private readonly budget: Budget;
  private readonly outputs: Output[] = [];
  private readonly notes: string[] = [];
  private readonly warnings: string[] = [];
  private readonly suggestions = new Set<string>();

  constructor(budget: Budget) {
    this.budget = budget;
  }

  /** @throws LimitError past the limit on outputs. */
  add(output: Output): void {
    this.budget.checkOutputs(this.outputs.length + 1);
    this.outputs.push(output);
  }

  /** `otherReading` is a text that asks what the note says may have been meant. */
  note(text: string, otherReading?: string): void {
    this.notes.push(text);
    if (otherReading !== undefined) this.suggestions.add(otherReading);
  }

  /** A note that the reader must not miss. */
  warn(text: string, otherReading?: string): void {
    this.note(text, otherReading);
    this.warnings.push(text);
  }

  build(language: string, reading: string | null): Report {
    const { outputs, notes, warnings } = this;
    const suggestions = [...this.suggestions].slice(0, MOST_SUGGESTIONS);
    return { language, reading, notes, outputs, warnings, suggestions };
  }
}
