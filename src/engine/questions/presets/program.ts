// Runs calls of presets and saved rules. The reader sees no script, so the answer says what ran.
import { LimitError } from "../../../common/errors.js";
import type { FollowUp, NamedValue, Program, Values } from "../../languages/language.js";
import type { Report } from "../../report/report.js";
import { compareRivals } from "../../report/rivals.js";
import { setValues, withRangeHint } from "../values.js";
import type { Callee } from "./callee.js";

/** The name of the language that calls are in. */
export const CALLS = "preset";

export interface PresetCall {
  readonly callee: Callee;
  readonly values: Values;
}

const MOST_RIVALS = 8;
/** Past this many values, those that are switched off go unsaid. */
const FEW_VALUES = 8;
const SWITCHED_OFF = new Set(["0", "False", "None", '""']);
const LONGEST_DEFAULT = 40;

/** `readCalls` parses a text if it is calls, which lets `vs greataxe` add a rival. */
export function programOfCalls(
  calls: readonly PresetCall[],
  readCalls: (text: string) => Program | undefined,
): Program {
  if (calls.length > MOST_RIVALS) {
    throw new LimitError(
      "outputs",
      `One chart compares at most ${MOST_RIVALS}.`,
      "Leave some out.",
    );
  }
  const programs = calls.map(({ callee, values }) => setValues(callee.program, values));
  const text = calls.map(({ callee, values }) => written(callee.name, values)).join(" vs ");
  return {
    language: CALLS,
    text,
    mayBeTalk: calls.length === 1 && calls[0]!.values.size === 0,
    run(budget) {
      const reports = programs.map((program) => program.run(budget));
      const rivals = labelsOf(calls).map((label, index) => ({ label, report: reports[index]! }));
      const report = calls.length === 1 ? reports[0]! : compareRivals(rivals, budget);
      // Another reading of a rule's own text would not be a reading of the call.
      const stated = { ...report, reading: readingOf(calls, reports), suggestions: [] };
      const { callee, values } = calls[0]!;
      return calls.length > 1
        ? stated
        : withRangeHint(stated, values, (meant) => written(callee.name, meant));
    },
    values: sharedValues(calls),
    takesRanges: true,
    withValues: (more) =>
      programOfCalls(
        calls.map(({ callee, values }) => ({ callee, values: new Map([...values, ...more]) })),
        readCalls,
      ),
    continueWith(reply): FollowUp | undefined {
      const withRival = /^\s*(?:vs|versus)\b/i.test(reply) && readCalls(`${text} ${reply.trim()}`);
      if (withRival) return { kind: "continuation", program: withRival };
      const followUp = calls.length === 1 ? programs[0]!.continueWith(reply) : undefined;
      return followUp && stillAbout(calls[0]!.callee.about, followUp);
    },
  };
}

/** What builds on a call rests on the same assumptions, and so states them too. */
function stillAbout(about: string, followUp: FollowUp): FollowUp {
  return followUp.kind === "values"
    ? followUp
    : { ...followUp, program: stating(about, followUp.program) };
}

function stating(about: string, program: Program): Program {
  return {
    ...program,
    run(budget) {
      const report = program.run(budget);
      return { ...report, reading: [about, report.reading].filter(Boolean).join("\n") };
    },
    withValues: (values) => stating(about, program.withValues(values)),
    continueWith(reply) {
      const followUp = program.continueWith(reply);
      return followUp && stillAbout(about, followUp);
    },
  };
}

function written(name: string, values: Iterable<readonly [string, string]>): string {
  return [name, ...Array.from(values, ([key, code]) => `${key}=${code}`)].join(" ").trim();
}

function valuesOf({ callee, values }: PresetCall): NamedValue[] {
  return callee.program.values.map((value) => ({
    ...value,
    code: values.get(value.name) ?? value.code,
  }));
}

/** A reply sets a value in every rival, so it must be one that they all have. */
function sharedValues([first, ...others]: readonly PresetCall[]): NamedValue[] {
  return valuesOf(first!).filter(({ name }) =>
    others.every(({ callee }) => callee.program.values.some((value) => value.name === name)),
  );
}

/** What sets each call apart from the rest: its name, its values, or both. */
function labelsOf(calls: readonly PresetCall[]): string[] {
  const all = calls.map((call) => new Map(valuesOf(call).map(({ name, code }) => [name, code])));
  return calls.map(({ callee }, index) => {
    const namesakes = all.filter((_, other) => calls[other]!.callee.name === callee.name);
    const apart = [...all[index]!].filter(([name, code]) =>
      namesakes.some((values) => values.get(name) !== code),
    );
    const needsName = namesakes.length < calls.length || apart.length === 0;
    return written(needsName ? callee.name : "", apart);
  });
}

function readingOf(calls: readonly PresetCall[], reports: readonly Report[]): string {
  const abouts = calls.flatMap(({ callee }, index) => [
    callee.about,
    reports[index]!.reading ?? "",
  ]);
  const inFull = calls.map((call) => written(call.callee.name, valuesToState(call)));
  // A rule in words has stated its values in its own reading.
  const hasValues = calls.some(
    (call, index) => reports[index]!.reading === null && valuesToState(call).length > 0,
  );
  return [...new Set(abouts), hasValues ? inFull.join(" vs ") : ""].filter(Boolean).join("\n");
}

/** The defaults are assumptions too, so they are stated with the values that were given. */
function valuesToState(call: PresetCall): [string, string][] {
  const offered = valuesOf(call).filter(({ isInternal }) => !isInternal);
  const isWorthStating = ({ code, isInternal }: NamedValue): boolean =>
    !isInternal &&
    code.length <= LONGEST_DEFAULT &&
    !code.includes("\n") &&
    (offered.length <= FEW_VALUES || !SWITCHED_OFF.has(code));
  return valuesOf(call)
    .filter((value) => call.values.has(value.name) || isWorthStating(value))
    .map(({ name, code }) => [name, code]);
}
