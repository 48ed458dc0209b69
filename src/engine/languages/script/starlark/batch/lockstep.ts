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
import { chosenWhere, countEqual, minus, plus, times, total } from "./arithmetic.js";
import type { Branches } from "./branches.js";
import { COLUMN_BUILTINS, READING_METHODS, takesColumns } from "./builtins.js";
import { Column, compareCells, compareQuickly, isIntegers, TESTS, type Cells } from "./column.js";
import { columnsIn, distinctOf, isFrozen } from "./distinct.js";
import type { Pass } from "./pass.js";
import { load, store } from "./stored.js";

const ARITHMETIC = new Map([
  ["+", plus],
  ["-", minus],
  ["*", times],
]);

/** A list that is indexed by a column costs one loop for each of its items. */
const MOST_CHOICES = 32;

export class ColumnOperations implements Lockstep {
  private readonly pass: Pass;
  private readonly branches: Branches;

  constructor(pass: Pass, branches: Branches) {
    this.pass = pass;
    this.branches = branches;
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

  sample(value: Value): Value {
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
    const quick = this.byKernel(operator, left, right);
    if (quick !== undefined) return quick;
    const mayChange = changesLeft && left instanceof Mutable;
    if (mayChange) this.branches.beforeChange();
    const apply = (values: readonly Value[]): Value =>
      general(operator, values[0]!, values[1]!, call);
    const operands = this.asOperandsOfSequence(operator, left, right, call);
    if (operands) return apply(operands);
    return this.applyToLanes([left, right], apply, !mayChange, call);
  }

  invoke(
    target: Value,
    method: Method | undefined,
    args: readonly Value[],
    named: NamedArguments | undefined,
    call: Call,
  ): Value {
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
    this.branches.beforeChange();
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
    if (operator === "in" || operator === "not in") {
      return isSequence(left) && isSequence(right) ? [left, right] : undefined;
    }
    if (operator !== "+" && !isComparison(operator)) return undefined;
    return isSequence(left) && isSequence(right) ? [left, right] : undefined;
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
      .map((value) => this.sample(value))
      .filter((each) => each instanceof Callable);
    const mayChange =
      name.startsWith(".") && args[0] instanceof Mutable && !READING_METHODS.has(name);
    if (mayChange) this.branches.beforeChange();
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
    return this.applyToLanes(values, apply, !mayChange && functions.length === 0, call);
  }

  /** Applies code that knows nothing of columns, and so is given none. */
  private applyToLanes(
    values: readonly Value[],
    apply: (values: readonly Value[]) => Value,
    changesNothing: boolean,
    call: Call,
  ): Value {
    const { thread, budget } = call;
    const columns = columnsIn(values, call);
    if (!changesNothing) this.branches.beforeChange();
    // A failure abandons the batch, so nothing need be put back after one.
    thread.lockstep = undefined;
    let result: Value | undefined;
    if (columns.length > 0 && changesNothing) {
      const { picks, combinations } = distinctOf(values, columns, call);
      const results: Value[] = [];
      thread.held.push(results);
      const areFrozen = combinations.every((each) => {
        results.push(apply(each));
        return isFrozen(results.at(-1)!);
      });
      thread.held.pop();
      if (areFrozen) result = load(store(results, budget), picks, this.pass);
    }
    if (result === undefined) {
      result = apply(
        columns.length > 0 ? values.map((value) => this.settledWithin(value)) : values,
      );
    }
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
    this.branches.beforeChange();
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
