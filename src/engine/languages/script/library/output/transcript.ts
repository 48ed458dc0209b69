import type { Budget } from "../../../../../common/budget.js";
import { placeOf, type Span } from "../../../../../grammar/input/source.js";
import type { Distribution } from "../../../../odds/distributions/distribution.js";
import { ReportBuilder } from "../../../../report/builder.js";
import type { Output, Report } from "../../../../report/report.js";
import { ObjectValue, SCRIPT, textBytes, type Call, type Value } from "../../starlark/index.js";

/** What the reply spends on printed text after the script has run, in escaping and laying it out. */
const PRINT_COSTS = { line: 400, character: 60 };

/** What a script has shown, printed and been warned of. Each addition counts as an effect. */
export class Transcript {
  /** The values behind the outputs. */
  readonly shown = new WeakSet<ObjectValue>();
  hasOutputs = false;
  private report: ReportBuilder;
  private hasPrinted = false;
  /** Whether the script made a roll that can be cut short. */
  private hasCut = false;
  private hasShownCut = false;
  private hasWarnedOfCut = false;
  private readonly warnedAt = new Set<Span>();
  private readonly budget: Budget;

  constructor(budget: Budget) {
    this.budget = budget;
    this.report = new ReportBuilder(budget);
  }

  get isEmpty(): boolean {
    return !this.hasOutputs && !this.hasPrinted;
  }

  /** Forgets what was shown. The rolls made so far are still in scope, and so are their cuts. */
  clear(): void {
    this.report = new ReportBuilder(this.budget);
    this.hasOutputs = this.hasPrinted = this.hasShownCut = this.hasWarnedOfCut = false;
  }

  show({ thread }: Call, output: Output, value: Value): void {
    thread.beforeEffect();
    this.report.add(output);
    this.hasOutputs = true;
    this.hasShownCut ||= !output.remaining.isZero();
    if (value instanceof ObjectValue) this.shown.add(value);
  }

  print({ budget, thread }: Call, text: string): void {
    thread.beforeEffect();
    const what = "Printing this much";
    budget.spend(text.length * PRINT_COSTS.character, what);
    budget.spend(text.split("\n").length * PRINT_COSTS.line, what);
    budget.allocate(textBytes(text.length), what);
    thread.retain(text);
    this.report.note(text);
    this.hasPrinted = true;
  }

  /** Adds a note, once for each place in the script. */
  warn({ span, budget, thread }: Call, text: string): void {
    thread.beforeEffect();
    if (this.warnedAt.has(span)) return;
    this.warnedAt.add(span);
    budget.spend(span.source.typed.length, SCRIPT);
    this.report.note(`Line ${placeOf(span).line}: ${text}`);
  }

  /** Remembers whether a roll's cap can be reached. */
  noteCap({ thread }: Call, { remaining }: Distribution): void {
    if (remaining.isZero()) return;
    thread.beforeEffect();
    this.hasCut = true;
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

  finish(): Report {
    // Text cannot carry a cut as an output does, and nor can a choice that a figure decided.
    const isCutShown = this.hasShownCut && !this.hasPrinted;
    if (this.hasCut && !isCutShown && !this.hasWarnedOfCut) {
      this.report.note(
        "A roll here is cut short at a cap, so figures that use it may leave out rare results.",
      );
    }
    return this.report.build("script", null);
  }
}
