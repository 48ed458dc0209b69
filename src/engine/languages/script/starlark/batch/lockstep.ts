// The interpreter hands every operator and builtin to this class while a pass runs. For each it
// takes the first of these that applies:
//
// 1. a kernel, for integers and names;
// 2. the usual code, if that only moves or compares the columns inside a list or a tuple;
// 3. the usual code once for each different combination of values, if that changes nothing;
// 4. the usual code once, after deferring the lanes that have other values.
import type { ComparisonOperator } from "../../../../../grammar/script/tree.js";
import { methodsOf } from "../builtins/attributes.js";
import { Builtin } from "../functions/builtin.js";
import { ScriptFunction } from "../functions/function.js";
import { setItem } from "../operations/indexing.js";
import { Callable, type Method, type NamedArguments } from "../values/callable.js";
import { isSequence } from "../values/sequences.js";
import { Dict } from "../values/tables.js";
import { ABANDONED, type Call, type Lockstep, type Operator } from "../values/thread.js";
import { List, Mutable, Tuple, typeName, type Value } from "../values/values.js";
import {
  chosenWhere,
  countEqual,
  minus,
  plus,
  quotient,
  remainder,
  times,
  total,
} from "./arithmetic.js";
import type { Branches } from "./branches.js";
import { COLUMN_BUILTINS, READING_METHODS, takesColumns } from "./builtins.js";
import {
  Column,
  compareCells,
  compareQuickly,
  isIntegers,
  numberDistinct,
  TESTS,
  type Cells,
} from "./column.js";
import { columnsIn, valuesInLanes } from "./distinct.js";
import type { Pass } from "./pass.js";
import { isShareable, load, store } from "./stored.js";

const ARITHMETIC = new Map([
  ["+", plus],
  ["-", minus],
  ["*", times],
  ["//", quotient],
  ["%", remainder],
]);

/** A list that is indexed by a column costs one loop for each of its items. */
const MOST_CHOICES = 32;

type Apply = (values: readonly Value[]) => Value;

/** What the passes of one function have saved and spent. */
export interface Savings {
  /** The operators and builtins that plain calls would have applied. */
  served: number;
  /** Those that were applied by the usual code, to one combination of values. */
  applied: number;
}

/** An operation on one combination costs about this many times what it does in a plain call. */
const APPLYING_COST = 5;
/** So many are allowed in any case, as later operations may yet make up for them. */
const FREE_APPLICATIONS = 2000;

export class ColumnOperations implements Lockstep {
  private readonly pass: Pass;
  private readonly branches: Branches;
  private readonly savings: Savings;

  constructor(pass: Pass, branches: Branches, savings: Savings) {
    this.pass = pass;
    this.branches = branches;
    this.savings = savings;
  }

  either: Lockstep["either"] = (site, condition, slots, run) =>
    this.branches.either(site, condition, slots, run);

  added(sum: Value, item: Value): Value {
    const result = total(this.pass, [sum, item]);
    if (result === undefined) throw ABANDONED;
    return result;
  }

  settled(value: Value): Value {
    return value instanceof Column ? value.settled() : value;
  }

  settledType(value: Value): Value {
    if (!(value instanceof Column)) return value;
    const sample = value.sample();
    const isAlike = value.table?.every((each) => typeName(each) === typeName(sample)) ?? true;
    return isAlike ? sample : value.settled();
  }

  operate<Name extends string>(
    { operator, general, call, changesLeft }: Operator<Name>,
    left: Value,
    right: Value,
  ): Value {
    this.savings.served += this.pass.lanes.length;
    const quick = this.byKernel(operator, left, right);
    if (quick !== undefined) return quick;
    const mayChange = changesLeft && left instanceof Mutable;
    if (mayChange) this.branches.giveUpJoining();
    const apply = (values: readonly Value[]): Value =>
      general(operator, values[0]!, values[1]!, call);
    const operands = this.asOperandsOfSequence(operator, left, right, call);
    if (operands) return apply(operands);
    if (mayChange) return this.applyOnce([left, right], apply, call);
    return this.applyToEachValue([left, right], apply, call);
  }

  invoke(
    target: Value,
    method: Method | undefined,
    args: readonly Value[],
    named: NamedArguments | undefined,
    call: Call,
  ): Value {
    this.savings.served += this.pass.lanes.length;
    if (method) {
      return this.callBuiltin(
        `.${method.name}`,
        [target, ...args],
        named,
        call,
        (values, names) => {
          // A column's values can be of kinds with different methods of this name.
          const own = methodsOf(values[0]!).get(method.name);
          if (!own) throw ABANDONED;
          return own.callOn(values[0]!, call, values.slice(1), names);
        },
      );
    }
    const callee = this.settled(target);
    if (callee instanceof ScriptFunction) return callee.call(call, args, named);
    if (!(callee instanceof Builtin)) throw ABANDONED;
    return this.callBuiltin(callee.name, args, named, call, (values, names) =>
      callee.call(call, values, names),
    );
  }

  setItem(subject: Value, index: Value, value: Value, call: Call): void {
    this.branches.giveUpJoining();
    const whole = this.settled(subject);
    const items = whole instanceof List ? choicesIn(whole, index) : undefined;
    if (whole instanceof List && items && index instanceof Column && isIntegers(value)) {
      whole.beforeChange();
      for (let place = index.low; place <= index.high; place++) {
        whole.items[place] = chosenWhere(index, place, value, items[place]!);
      }
    } else {
      setItem(whole, this.settledKey(index, call), value, call);
    }
  }

  private byKernel(operator: string, left: Value, right: Value): Value | undefined {
    const { pass } = this;
    const arithmetic = ARITHMETIC.get(operator);
    if (arithmetic) {
      return isIntegers(left) && isIntegers(right) ? arithmetic(pass, left, right) : undefined;
    }
    if (isComparison(operator)) return compareQuickly(pass, operator, left, right);
    if (operator === "[]") return right instanceof Column ? itemAt(left, right) : undefined;
    if ((operator !== "in" && operator !== "not in") || !isSequence(right)) return undefined;
    const count = countEqual(pass, right.items, left);
    if (count === undefined) return undefined;
    return compareCells(pass, count, TESTS[operator === "in" ? ">" : "=="], 0);
  }

  /** The operands for the usual code, if it would only move or compare the columns inside them. */
  private asOperandsOfSequence(
    operator: string,
    left: Value,
    right: Value,
    call: Call,
  ): Value[] | undefined {
    if (operator === "[]") {
      if (!isSequence(left) && !(left instanceof Dict)) return undefined;
      const isLookUp = columnsIn([right], call).length > 0 && !holdsColumns(left, call);
      return isLookUp ? undefined : [left, this.settledKey(right, call)];
    }
    if (operator === "*") {
      const isRepeat = isSequence(left) && isIntegers(right);
      return isRepeat ? [left, this.settled(right)] : undefined;
    }
    const joinsOrCompares = ["+", "in", "not in"].includes(operator) || isComparison(operator);
    return joinsOrCompares && isSequence(left) && isSequence(right) ? [left, right] : undefined;
  }

  /** A method's own value is the first of the `args`. */
  private callBuiltin(
    name: string,
    args: readonly Value[],
    named: NamedArguments | undefined,
    call: Call,
    run: (args: readonly Value[], named: NamedArguments | undefined) => Value,
  ): Value {
    const quick = COLUMN_BUILTINS.get(name)?.(this.pass, args, named);
    if (quick !== undefined) return quick;
    const values = named ? [...args, ...named.values()] : args;
    const functions = values
      .map((value) => this.settledType(value))
      .filter((each) => each instanceof Callable);
    const mayChange =
      name.startsWith(".") && args[0] instanceof Mutable && !READING_METHODS.has(name);
    if (mayChange) this.branches.giveUpJoining();
    // A builtin that is passed as a `key` would meet the columns without coming through here.
    if (
      takesColumns(name, args[0], named) &&
      functions.every((each) => each instanceof ScriptFunction)
    ) {
      return run(args, named);
    }
    const apply = (given: readonly Value[]): Value => {
      if (!named) return run(given, undefined);
      const names = Array.from(named.keys(), (key, at) => [key, given[args.length + at]!] as const);
      return run(given.slice(0, args.length), new Map(names));
    };
    if (!mayChange && functions.length === 0) return this.applyToEachValue(values, apply, call);
    // A function that the builtin calls could change a list too.
    this.branches.giveUpJoining();
    return this.applyOnce(values, apply, call);
  }

  /** For code that knows nothing of columns and changes nothing. */
  private applyToEachValue(values: readonly Value[], apply: Apply, call: Call): Value {
    const { savings, pass } = this;
    const columns = columnsIn(values, call);
    if (columns.length === 0) return this.applyPlainly(values, apply, call);
    const numbering = numberDistinct(columns);
    savings.applied += numbering.firstLanes.length;
    if (savings.applied > FREE_APPLICATIONS + savings.served / APPLYING_COST) throw ABANDONED;
    const results: Value[] = [];
    const areShareable = call.thread.holding(results, () =>
      valuesInLanes(values, numbering.firstLanes, call).every((combination) => {
        results.push(this.applyPlainly(combination, apply, call));
        return isShareable(results.at(-1)!);
      }),
    );
    // A result such as a list must be one object with one value, so those found so far are dropped.
    if (!areShareable) return this.applyOnce(values, apply, call);
    return load(store(results, call.budget)!, numbering.numbers, pass);
  }

  /** For any code that knows nothing of columns. */
  private applyOnce(values: readonly Value[], apply: Apply, call: Call): Value {
    const hasColumns = columnsIn(values, call).length > 0;
    const settled = hasColumns ? values.map((value) => this.settledWithin(value)) : values;
    return this.applyPlainly(settled, apply, call);
  }

  /** The values hold no columns, so any function that the code calls runs as usual. */
  private applyPlainly(values: readonly Value[], apply: Apply, { thread }: Call): Value {
    // A failure abandons the batch, so nothing need be put back after one.
    thread.lockstep = undefined;
    const result = apply(values);
    thread.lockstep = this;
    return result;
  }

  private settledKey(key: Value, call: Call): Value {
    return columnsIn([key], call).length > 0 ? this.settledWithin(key) : key;
  }

  /** With every column in it settled. A list stays the same list, as it may have other names. */
  private settledWithin(value: Value): Value {
    if (value instanceof Tuple)
      return new Tuple(value.items.map((item) => this.settledWithin(item)));
    if (!(value instanceof List)) return this.settled(value);
    this.branches.giveUpJoining();
    const { items } = value;
    for (let place = 0; place < items.length; place++)
      items[place] = this.settledWithin(items[place]!);
    return value;
  }
}

function isComparison(operator: string): operator is ComparisonOperator {
  return Object.hasOwn(TESTS, operator);
}

function holdsColumns(collection: Value, call: Call): boolean {
  if (!(collection instanceof Dict)) return columnsIn([collection], call).length > 0;
  const values = Array.from(collection.entries(), ({ value }) => value);
  return columnsIn(values, call).length > 0;
}

/** The items of a short sequence of integers, if the index is a column that cannot miss it. */
function choicesIn(subject: Value, index: Value): readonly Cells[] | undefined {
  if (!isSequence(subject) || !(index instanceof Column) || index.table) return undefined;
  const items: readonly Value[] = subject.items;
  const isInside = index.low >= 0 && index.high < items.length && items.length <= MOST_CHOICES;
  return isInside && items.every(isIntegers) ? items : undefined;
}

function itemAt(subject: Value, index: Column): Value | undefined {
  const items = choicesIn(subject, index);
  if (!items?.some((item) => item instanceof Column)) return undefined;
  let item = items[index.low]!;
  for (let place = index.low + 1; place <= index.high; place++) {
    item = chosenWhere(index, place, items[place]!, item);
  }
  return item;
}
