import { placeOf, type Span } from "../../../../grammar/input/source.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import type { Output, Report } from "../../../report/report.js";
import { type Call, type ObjectValue, SCRIPT, textBytes } from "../starlark/index.js";

/** What a script has shown, printed and been warned of. */
export class Transcript {
  outputs: Output[] = [];
  /** The values behind the outputs. */
  readonly shown = new WeakSet<ObjectValue>();
  private notes: string[] = [];
  private hasPrinted = false;
  /** Whether the script made a roll that can be cut short. */
  private hasCut = false;
  private hasWarnedOfCut = false;
  private readonly warnedAt = new Set<Span>();

  get isEmpty(): boolean {
    return this.outputs.length === 0 && !this.hasPrinted;
  }

  /** Forgets what was shown. The rolls made so far are still in scope, and so are their cuts. */
  clear(): void {
    this.outputs = [];
    this.notes = [];
    this.hasPrinted = false;
    this.hasWarnedOfCut = false;
  }

  print({ budget, thread }: Call, line: string): void {
    budget.spend(200 + line.length, "Printing this much");
    budget.allocate(textBytes(line.length), "Printing this much");
    thread.retain(line);
    this.notes.push(line);
    this.hasPrinted = true;
  }

  /** Adds a note, once for each place in the script. */
  warn({ span, budget }: Call, text: string): void {
    if (this.warnedAt.has(span)) return;
    this.warnedAt.add(span);
    budget.spend(span.source.typed.length, SCRIPT);
    this.notes.push(`Line ${placeOf(span).line}: ${text}`);
  }

  /** Remembers whether a roll's cap can be reached. */
  noteCap({ remaining }: Distribution): void {
    this.hasCut ||= !remaining.isZero();
  }

  /** For a figure that cannot tell which rolls it came from. */
  warnOfAnyCut(call: Call): void {
    if (!this.hasCut) return;
    this.hasWarnedOfCut = true;
    this.warn(
      call,
      "a roll here is cut short at a cap, so this figure may leave out rare results.",
    );
  }

  report(): Report {
    const { outputs } = this;
    const notes = [...this.notes];
    // Text cannot carry a cut as an output does, and nor can a choice that a figure decided.
    const isCutShown = !this.hasPrinted && outputs.some(({ remaining }) => !remaining.isZero());
    if (this.hasCut && !isCutShown && !this.hasWarnedOfCut) {
      notes.push(
        "A roll here is cut short at a cap, so figures that use it may leave out rare results.",
      );
    }
    return { language: "script", reading: null, notes, outputs };
  }
}
