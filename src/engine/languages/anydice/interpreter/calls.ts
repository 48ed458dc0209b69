// Calls a builtin, or a function that the program defines.
import { LimitError } from "../../../../common/errors.js";
import { grouped } from "../../../../common/wording.js";
import { namesSetIn, type Definition } from "../../../../grammar/anydice/tree.js";
import type { Builtin } from "../values/builtins.js";
import { EMPTY, EmptyDie, isDice, LikeDice, type Value } from "../values/values.js";
import { convertArguments, expandCall, expandedAmong } from "./expansion.js";
import { readCell, type Binding, type Callable, type Cell, type Machine } from "./machine.js";
import type { Planner } from "./planning.js";
import type { Execute } from "./statements.js";

const WHAT = "Calling this function";
const CALL_COST = 16;
/** For each variable that a call saves, binds and restores. */
const VARIABLE_COST = 1.5;
/** Making a key costs about as much as a call that is cheaper than this. */
const WORTH_REMEMBERING = 150;

export function builtinCallable(builtin: Builtin, machine: Machine): Callable {
  const { shape, types } = builtin;
  const { budget, memo, effects } = machine;
  const run = (values: readonly Value[]): Value => builtin.run(values, machine);

  function call(args: readonly Value[]): Value {
    const values = convertArguments(types, args, budget);
    const expanded = expandedAmong(types, values);
    if (expanded.length === 0) return run(values);
    if (expanded.some((place) => values[place] instanceof EmptyDie)) return EMPTY;
    const roll = effects && builtin.shortcut?.(values, budget);
    return roll ? new LikeDice(roll) : expandCall({ types, values, expanded, run }, machine).value;
  }

  return (args) => {
    budget.spend(CALL_COST, WHAT);
    return args.some(isDice) ? memo.remember(shape, args, () => call(args)) : call(args);
  };
}

export function definedCallable(
  node: Definition,
  body: Execute,
  planner: Planner,
  machine: Machine,
): Callable {
  const { budget, held, memo, transcript } = machine;
  const types = node.parameters.map(({ type }) => type);
  const parameters = node.parameters.map(({ name }) => machine.cell(name));
  const assigned = namesSetIn(node.body);
  const cells = [...new Set([...parameters, ...[...assigned].map((name) => machine.cell(name))])];
  const setsParameter = node.parameters.some(({ name }) => assigned.has(name));
  const runCost = 3 + parameters.length;

  function run(values: readonly Binding[]): Value {
    budget.spend(runCost, WHAT);
    // Of two parameters with one name, the first is the one seen.
    for (let place = parameters.length - 1; place >= 0; place--) {
      parameters[place]!.value = values[place];
    }
    return body() ?? EMPTY;
  }

  function expand(values: readonly Value[], expanded: readonly number[]): Value {
    if (expanded.some((place) => values[place] instanceof EmptyDie)) return EMPTY;
    if (setsParameter) transcript.settingParameters.add(node);
    const fewerHands = planner(values, expanded);
    const plan = fewerHands && { fewerHands, run };
    const { value, leftOut } = expandCall({ types, values, expanded, run }, machine, plan);
    transcript.noteLeftOut(node, leftOut);
    return value;
  }

  function call(args: readonly Value[]): Value {
    budget.spend(CALL_COST + VARIABLE_COST * cells.length, WHAT);
    if (machine.depth >= budget.limits.callDepth) throw tooManyCalls(budget.limits.callDepth);
    const values = convertArguments(types, args, budget);
    const expanded = expandedAmong(types, values);
    const saved = cells.map(({ value }) => value);
    held.push(saved);
    machine.depth++;
    const result = expanded.length === 0 ? run(values) : expand(values, expanded);
    machine.depth--;
    held.pop();
    for (let at = 0; at < cells.length; at++) cells[at]!.value = saved[at];
    return result;
  }

  /** Set once a call has cost enough: the variables from outside that a call depends on. */
  let inputs: readonly Cell[] | undefined;
  return (args) => {
    if (inputs) {
      const known = [machine.depth, ...args, ...inputs.map(readCell)];
      return memo.remember(`[${node.shape}]`, known, () => call(args));
    }
    const before = budget.available;
    const result = call(args);
    if (before - budget.available < WORTH_REMEMBERING) return result;
    const effect = machine.effects?.of(node);
    if (effect?.hasIndependentRuns) inputs = [...effect.inputs].map((name) => machine.cell(name));
    return result;
  };
}

function tooManyCalls(limit: number): LimitError {
  return new LimitError(
    "callDepth",
    `Functions call one another more than ${grouped(limit)} deep, which is the limit.`,
    `Set "maximum function depth" to ${limit} or less, or make the calls stop sooner.`,
  );
}
