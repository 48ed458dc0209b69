import { DiceError } from "../../../../../src/common/errors.js";
import {
  builtin,
  byName,
} from "../../../../../src/engine/languages/script/starlark/functions/builtin.js";
import { equals } from "../../../../../src/engine/languages/script/starlark/operations/compare.js";
import { Interpreter } from "../../../../../src/engine/languages/script/starlark/interpreter.js";
import {
  ANY,
  required,
} from "../../../../../src/engine/languages/script/starlark/functions/parameters.js";
import { repr } from "../../../../../src/engine/languages/script/starlark/values/repr.js";
import type { Host } from "../../../../../src/engine/languages/script/starlark/values/thread.js";
import {
  Tuple,
  type Value,
} from "../../../../../src/engine/languages/script/starlark/values/values.js";
import { Budget } from "../../../../../src/common/budget.js";
import { clean } from "../../../../../src/grammar/input/clean.js";
import { parseScript } from "../../../../../src/grammar/script/parse.js";
import { placeOf } from "../../../../../src/grammar/input/source.js";
import { DEFAULT_LIMITS, type Limits } from "../../../../../src/common/limits.js";

const same = builtin({
  name: "same",
  parameters: [required("actual", ANY), required("expected", ANY)],
  run(call, actual, expected) {
    const [got, wanted] = [repr(actual, call), repr(expected, call)];
    if (got === wanted && equals(actual, expected, call)) return null;
    throw new Error(`Line ${placeOf(call.span).line}: got ${got}, not ${wanted}`);
  },
});

/** Knows no dice: a literal or a range evaluates to a tuple of its parts. */
export class TestHost implements Host {
  readonly predeclared = new Map<string, Value>(byName([same]));
  readonly printed: string[] = [];
  readonly unused: Value[] = [];

  literal: Host["literal"] = (_call, { count, sides, selection, summed }) => {
    const numbers = [count, sides, selection && selection.mode + selection.count, summed];
    return new Tuple(numbers.map((n) => (typeof n === "number" ? Math.min(n, 1e9) : n)));
  };
  range: Host["range"] = (_call, low, high) => new Tuple([low ?? "open", high ?? "open"]);
  hintForName = (name: string) => (name === "retired" ? "Use something else." : undefined);
  warn: Host["warn"] = (_call, text) => void this.printed.push(text);
  discarded: Host["discarded"] = (_call, value) => void this.unused.push(value);
  print: Host["print"] = (_call, line) => void this.printed.push(line);
}

export function parsed(text: string, limits = DEFAULT_LIMITS) {
  return parseScript(clean(text, limits), limits);
}

export function run(text: string, changes: Partial<Limits> = {}, host = new TestHost()) {
  const budget = new Budget({ ...DEFAULT_LIMITS, ...changes });
  const bare = new Interpreter(host, budget).run(parsed(text, budget.limits));
  return { value: bare?.value, work: budget.limits.work - budget.available };
}

/** The refusal of a script, or `undefined` if it runs. Any other error is thrown on. */
export function refusalOf(...args: Parameters<typeof run>) {
  try {
    run(...args);
    return undefined;
  } catch (error) {
    if (error instanceof DiceError) return error;
    throw error;
  }
}
