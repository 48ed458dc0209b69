// Runs a frame: once, at each point of its ranges, or with and without a rule.
import type { Budget } from "../../../common/budget.js";
import { errorAt } from "../../../grammar/input/source.js";
import type { Clause, Frame } from "../../../grammar/words/frame.js";
import { ReportBuilder } from "../../report/builder.js";
import type { Report } from "../../report/report.js";
import { compareRivals } from "../../report/rivals.js";
import { checkAxes, sweep, wholeNumbers, type Axis, type Point } from "../../report/sweep.js";
import type { Context, Program } from "../language.js";
import { withTitles } from "./outputs.js";
import { withRanges } from "./ranges.js";
import type { WordedQuestion } from "./read/index.js";
import { writeFrame, type Reading } from "./write/index.js";
import { textOfForm, type Form } from "./write/written.js";

export const LANGUAGE_NAME = "words";

/** Writing a frame out and parsing what it became. */
const POINT_COST = 50_000;

/** One of the questions that "with and without" asks, or the only one. */
interface RivalFrame {
  readonly label: string;
  readonly frame: Frame;
}

/**
 * What a question in words can do without a reply.
 * @throws DiceError if the frame cannot be written out.
 */
export function compile(
  { frame, notes }: WordedQuestion,
  context: Context,
): Pick<Program, "run" | "shortForm"> {
  const axes = frame.flatMap((clause) => axisOf(clause) ?? []);
  checkAxes(axes);
  const variants = variantsOf(frame);
  const described = variants.map((variant) => describe(variant.frame, axes));
  const forms = described.map(({ shortForm }) => shortForm);
  const shortForm = forms.includes(undefined) ? undefined : forms.join(" vs ");
  const read = formReader(context);

  const runVariant = (variant: RivalFrame, index: number, budget: Budget): Report => {
    const runAt = (point: Point): Report => {
      budget.spend(POINT_COST, "Reading this");
      const reading =
        axes.length === 0 ? described[index]! : writeFrame(frameAt(variant.frame, point));
      // Rivals share the title of the plain question, and a sweep has no use for the tested roll.
      const { title } =
        variants.length > 1 ? writeFrame(frameAt(variants.at(-1)!.frame, point)) : reading;
      const tested = axes.length > 0 && reading.form.kind === "notation" ? null : reading.tested;
      return withTitles({ ...reading, title, tested }, (form) => read(form).run(budget));
    };
    return axes.length === 0 ? runAt([]) : sweep(axes, budget, runAt);
  };

  return {
    shortForm,
    run(budget) {
      const rivals = variants.map((variant, index) => ({
        label: variant.label,
        report: runVariant(variant, index, budget),
      }));
      const report = rivals.length === 1 ? rivals[0]!.report : compareRivals(rivals, budget);
      const builder = new ReportBuilder(budget);
      for (const output of report.outputs) builder.add(output);
      // Another reading of a sweep's first point would not be one of the sweep.
      const own = described[0]!.notes.filter(
        ({ otherReading }) => axes.length === 0 || !otherReading,
      );
      for (const { text, otherReading, isWarning } of [...notes, ...own]) {
        if (isWarning) builder.warn(text, otherReading);
        else builder.note(text, otherReading);
      }
      for (const note of report.notes) builder.note(note);
      const { question } = described.at(-1)!;
      const lines = [
        `${question}${variants.length > 1 ? `, ${variants[0]!.label} and without` : ""}.`,
        described[0]!.assumptions.map((assumption) => `${assumption}.`).join(" "),
        shortForm === undefined ? "" : `Short form: ${shortForm}`,
      ];
      return {
        ...builder.build(LANGUAGE_NAME, lines.filter(Boolean).join("\n")),
        rollOnce: report.rollOnce,
      };
    },
  };
}

function axisOf({ range }: Clause): Axis | undefined {
  if (!range) return undefined;
  const values = range.intervals.flatMap(([from, to]) =>
    wholeNumbers(from, to).filter((_, index) => index % range.step === 0),
  );
  return { name: range.name, values: [...new Set(values)] };
}

function frameAt(frame: Frame, point: Point): Frame {
  const numbers = point.values();
  return frame.map((clause) => {
    if (!clause.range) return clause;
    return {
      ...clause,
      value: clause.range.valueAt(Number(numbers.next().value)),
      range: undefined,
      isSwept: true,
    } as Clause;
  });
}

function variantsOf(frame: Frame): RivalFrame[] {
  const [clause, another] = frame.filter((each) => each.slot === "withAndWithout");
  if (!clause) return [{ label: "", frame }];
  const named = new Set(frame.flatMap(({ slot, value }) => (slot === "rule" ? [value] : [])));
  const rule = clause.value ?? (named.size === 1 ? [...named][0] : undefined);
  if (!rule || another) {
    throw errorAt(
      (another ?? clause).span,
      "syntax",
      "I can compare with and without one rule word.",
      {
        advice: "Name it, as in “with and without advantage”.",
      },
    );
  }
  const rest = frame.filter((each) => each !== clause && each.value !== rule);
  const { span } = clause;
  return [
    {
      label: `with ${rule.shortName ?? rule.name}`,
      frame: [...rest, { slot: "rule", value: rule, span }],
    },
    {
      label: `without ${rule.shortName ?? rule.name}`,
      frame: [...rest, { slot: "without", value: rule, span }],
    },
  ];
}

/** The reading and short form of a whole sweep come from those at the ends of its ranges. */
function describe(
  frame: Frame,
  axes: readonly Axis[],
): Reading & { shortForm: string | undefined } {
  const start = axes.map(({ values }) => values[0]!);
  const first = writeFrame(frameAt(frame, start));
  const ends = axes.map(({ values }, index) =>
    writeFrame(frameAt(frame, start.with(index, values.at(-1)!))),
  );
  const across = (
    textOf: (reading: Reading) => string,
    style: "words" | Form["kind"],
  ): string | undefined => withRanges(textOf(first), ends.map(textOf), axes, style);
  return {
    ...first,
    question:
      across(({ question }) => question, "words") ?? `${first.question}, and so on along the range`,
    shortForm: across(({ form }) => textOfForm(form), first.form.kind),
  };
}

/** A preset is parsed once, and then given the values of each point. */
function formReader(context: Context): (form: Form) => Program {
  const presets = new Map<string, Program>();
  return (form) => {
    if (form.kind === "notation") return context.read(form.text, "notation");
    if (!presets.has(form.preset)) presets.set(form.preset, context.read(form.preset, "preset"));
    return presets.get(form.preset)!.withValues(form.values);
  };
}
