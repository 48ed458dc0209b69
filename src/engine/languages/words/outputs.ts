// Makes the outputs of a short form say what the words asked.
import type { Output, Report, RollOutput } from "../../report/report.js";
import { holds } from "./write/conditions.js";
import { notation, type Form, type Written } from "./write/written.js";

/** Runs the short form, names its first output, and shows the roll that the words tested. */
export function withTitles({ form, title, tested }: Written, run: (form: Form) => Report): Report {
  const report = run(form);
  const [first, ...rest] = report.outputs as [Output, ...Output[]];
  const named = { ...first, title: title ?? first.title };
  if (tested === undefined || named.kind !== "chance")
    return { ...report, outputs: [named, ...rest] };
  if (tested === null) return { ...report, outputs: [{ ...named, testedRoll: undefined }] };

  const roll = run(notation(tested.roll)).outputs[0] as RollOutput;
  const marked = (value: number): boolean => holds(tested.passes, value);
  const testedRoll = { ...roll, title: tested.title ?? roll.title, marked };
  return { ...report, outputs: [{ ...named, testedRoll }, testedRoll] };
}
