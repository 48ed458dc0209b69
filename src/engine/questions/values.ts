// Sets a program's named values, in any language. A range in place of a number makes a sweep.
import { DiceError } from "../../common/errors.js";
import { nearest } from "../../common/spelling.js";
import { listed } from "../../common/wording.js";
import type { NamedValue, Program, Values } from "../languages/language.js";
import type { Report } from "../report/report.js";
import { checkAxes, sweep, wholeNumbers, type Axis } from "../report/sweep.js";
import { writeAssignments } from "./assignments.js";

const NAMES_SHOWN = 24;
/** Getting a program ready to run again, for each character of it. */
const CHARACTER_COST = 300;

const NUMBER = /^[-+]?\d+(?:\.\d+)?$/;
const RANGE = /^([-+]?\d+) *(?:\.{2,3}|…| to ) *([-+]?\d+)$/;
const WITH_THOUSANDS = /^\d{1,3}(?:,\d{3})*,0\d\d(?:,\d{3})*$/;

/**
 * The values under the names that the program gives them, in whatever case they were typed.
 * @throws DiceError for a name that it lacks.
 */
export function matchValues(program: Program, values: Values): Values {
  return new Map(
    Array.from(values, ([typed, code]) => {
      const value = valueNamed(typed, program);
      if (!value) throw unknownName(typed, values, program);
      return [value.name, value.isNumber ? asNumber(code) : code];
    }),
  );
}

function valueNamed(typed: string, { values }: Program): NamedValue | undefined {
  return (
    values.find(({ name }) => name === typed) ??
    values.find(({ name }) => name.toLowerCase() === typed.toLowerCase())
  );
}

/** Rule books write a target as `3+`, and `1,000` is no list. */
function asNumber(code: string): string {
  if (WITH_THOUSANDS.test(code)) return code.replaceAll(",", "");
  return code.replaceAll(/(?<=\d)\+(?= *(?:$|,|\.\.))/g, "");
}

function unknownName(typed: string, values: Values, program: Program): DiceError {
  const names = program.values.filter(({ isInternal }) => !isInternal).map(({ name }) => name);
  const meant = nearest(typed, names);
  const shown = names.length > NAMES_SHOWN ? [...names.slice(0, NAMES_SHOWN), "others"] : names;
  const advice =
    names.length === 0
      ? "It has no named values. Send the whole roll again with the change."
      : `${meant ? `Did you mean ${meant}? ` : ""}You can set ${listed(shown, "and")}.`;
  const mended =
    meant && new Map(Array.from(values, ([name, code]) => [name === typed ? meant : name, code]));
  return new DiceError("evaluation", `There is no value named ${typed} to change here.`, {
    code: "unknown-name",
    advice,
    mends: mended ? [writeAssignments(mended)] : [],
  });
}

/** The numbers that `10..20` or `0, 3, 9` stands for. Undefined for any other code. */
function numbersIn(code: string): string[] | undefined {
  const items = code.split(",").map((item) => item.trim());
  if (NUMBER.test(code) || !items.every((item) => NUMBER.test(item) || RANGE.test(item))) {
    return undefined;
  }
  const numbers = new Set<string>();
  for (const item of items) {
    const [, from, to] = RANGE.exec(item) ?? [];
    const some = from && to ? wholeNumbers(Number(from), Number(to)) : [item.replace("+", "")];
    for (const number of some) numbers.add(number);
    checkAxes([{ name: "", values: [...numbers] }]);
  }
  return [...numbers];
}

/** Those of the values that are swept. A value that is itself a range of faces is not. */
export function rangesAmong(values: Values, program: Program): Values {
  return new Map(
    [...values].filter(([name, code]) => valueNamed(name, program)?.isNumber && numbersIn(code)),
  );
}

/**
 * The program with values from `matchValues` set.
 * @throws DiceError if one cannot be read, or there are too many ranges or points.
 */
export function setValues(program: Program, values: Values): Program {
  if (values.size === 0) return program;
  if (program.takesRanges) return program.withValues(values);
  const ranges = rangesAmong(values, program);
  const fixed = program.withValues(new Map([...values].filter(([name]) => !ranges.has(name))));
  return ranges.size === 0 ? fixed : swept(fixed, ranges);
}

/**
 * Warns of `ac = 12-20`, which is a subtraction but looks like a range. `write` makes the text
 * that would ask with other values.
 */
export function withRangeHint(
  report: Report,
  values: Values,
  write: (values: Values) => string,
): Report {
  for (const [name, code] of values) {
    const [, from, to] = /^(\d+)-(\d+)$/.exec(code) ?? [];
    if (!(Number(from) < Number(to))) continue;
    const range = `${from}..${to}`;
    const warning = `${code} is ${Number(from) - Number(to)}. For each ${name} from ${from} to ${to}, write ${range}.`;
    return {
      ...report,
      notes: [warning, ...report.notes],
      warnings: [warning, ...(report.warnings ?? [])],
      suggestions: [write(new Map([...values, [name, range]])), ...(report.suggestions ?? [])],
    };
  }
  return report;
}

function swept(program: Program, ranges: Values): Program {
  const axes = Array.from(ranges, ([name, code]): Axis => ({ name, values: numbersIn(code)! }));
  checkAxes(axes);
  const cost = program.text.length * CHARACTER_COST;
  return {
    ...program,
    takesRanges: true,
    run: (budget) =>
      sweep(axes, budget, (point) => {
        budget.spend(cost, "Running this at every point");
        const values = new Map(axes.map(({ name }, index) => [name, point[index]!]));
        return program.withValues(values).run(budget);
      }),
    withValues: (more) => setValues(program, new Map([...ranges, ...more])),
    continueWith(reply) {
      const followUp = program.continueWith(reply);
      if (!followUp || followUp.kind === "values") return followUp;
      return { ...followUp, program: setValues(followUp.program, ranges) };
    },
  };
}
