import type {
  Clause,
  Comprehension,
  Expression,
  Target,
} from "../../../../../grammar/script/tree.js";
import { located, locating, type Span } from "../../../../../grammar/input/source.js";
import { compileTarget } from "./assignment.js";
import { isTrue } from "./operators.js";
import type { Compiler } from "./compiler.js";
import { chargeItems, chargeList } from "../values/costs.js";
import {
  CONTINUE,
  type Evaluate,
  type Execute,
  type Frame,
  type Signal,
} from "../functions/function.js";
import { itemsOf } from "../values/sequences.js";
import { Dict } from "../values/tables.js";
import type { Lockstep } from "../values/thread.js";
import { List, Mutable, Range, Tuple, type Value } from "../values/values.js";

/** A `for` statement, or a `for` clause of a comprehension. */
export function compileLoop(
  node: { target: Target; iterable: Expression; span: Span },
  compileBody: () => Execute,
  compiler: Compiler,
): Execute {
  const iterable = compiler.expression(node.iterable);
  const call = compiler.callAt(node.iterable.span);
  const { budget, thread } = call;
  const [{ destination, body }, units] = compiler.apart(() => {
    return { destination: compileTarget(node.target, compiler), body: compileBody() };
  });
  compiler.units += 10;

  const runOver = (items: readonly Value[], frame: Frame): Signal => {
    for (let place = 0; place < items.length; place++) {
      budget.spend(units, "This loop");
      destination.store(frame, items[place]!);
      const signal = body(frame);
      if (signal !== undefined && signal !== CONTINUE) return signal;
    }
    return undefined;
  };
  const countThrough = (range: Range, frame: Frame): Signal => {
    for (let place = 0; place < range.size; place++) {
      budget.spend(units, "This loop");
      destination.store(frame, range.at(place));
      const signal = body(frame);
      if (signal !== undefined && signal !== CONTINUE) return signal;
    }
    return undefined;
  };
  const runLocked = (collection: Mutable, items: readonly Value[], frame: Frame): Signal => {
    collection.loops++;
    try {
      return runOver(items, frame);
    } finally {
      collection.loops--;
    }
  };
  const runOverAny = (collection: Value, frame: Frame): Signal => {
    if (collection instanceof List) return runLocked(collection, collection.items, frame);
    if (collection instanceof Range) return countThrough(collection, frame);
    return collection instanceof Tuple
      ? runOver(collection.items, frame)
      : runOverCopy(collection, frame);
  };
  const runOverCopy = (collection: Value, frame: Frame): Signal => {
    const items = locating(call.span, () => itemsOf(collection, call));
    return thread.holding(items, () =>
      collection instanceof Mutable ? runLocked(collection, items, frame) : runOver(items, frame),
    );
  };
  return (frame) => {
    const collection = thread.settled(iterable.valueIn(frame));
    thread.held.push(collection);
    try {
      const signal = runOverAny(collection, frame);
      thread.held.pop();
      return typeof signal === "symbol" ? undefined : signal;
    } catch (error) {
      throw located(error, node.span);
    }
  };
}

/** What `len` or `sum` makes of a list. */
export type Reduction = "len" | "sum";

export interface CompiledComprehension {
  readonly evaluate: Evaluate;
  /**
   * In a batch: the reduction of the list, without making it. The calls would keep different items,
   * and so could not go on together, but they can all keep a total.
   */
  readonly reduce: Evaluate;
}

/** Its collection, or its total, grows in a slot of the frame, where the census sees it. */
export function compileComprehension(
  node: Comprehension,
  compiler: Compiler,
  reduction?: Reduction,
): CompiledComprehension {
  const slot = compiler.resolution.resultSlots.get(node)!;
  const call = compiler.callAt(node.span);
  const { budget, thread } = call;
  const compileFrom = (place: number): Execute => {
    const clause: Clause | undefined = node.clauses[place];
    if (!clause) return compileAddition(node, slot, reduction, compiler);
    if (clause.kind === "for") return compileLoop(clause, () => compileFrom(place + 1), compiler);
    const test = compiler.expression(clause.condition);
    compiler.units += 1.5;
    const rest = compileFrom(place + 1);
    const filterTotal = (value: Value, frame: Frame, lockstep: Lockstep): Signal =>
      lockstep.either(clause, value, frame.slots, (holds) => (holds ? rest(frame) : undefined));
    return (frame) => {
      const value = test.valueIn(frame);
      if (thread.lockstep && !(frame.slots[slot] instanceof Mutable)) {
        return filterTotal(value, frame, thread.lockstep);
      }
      return isTrue(value, clause.condition) ? rest(frame) : undefined;
    };
  };
  const fill = compileFrom(0);
  const filled = (empty: Value, frame: Frame): Value => {
    chargeList(budget, 8);
    frame.slots[slot] = empty;
    fill(frame);
    const result = frame.slots[slot];
    frame.slots[slot] = undefined;
    return result;
  };
  return {
    evaluate: (frame) => filled(node.key ? new Dict(call) : new List([]), frame),
    reduce: (frame) => filled(0, frame),
  };
}

function compileAddition(
  node: Comprehension,
  slot: number,
  reduction: Reduction | undefined,
  compiler: Compiler,
): Execute {
  const call = compiler.callAt(node.span);
  const keyOperand = node.key && compiler.expression(node.key);
  const operand = compiler.expression(node.value);
  compiler.units += 1.5;
  return (frame) => {
    const result = frame.slots[slot]!;
    if (result instanceof List) {
      chargeItems(call.budget, 1);
      result.items.push(operand.valueIn(frame));
    } else if (result instanceof Dict && keyOperand) {
      const key = keyOperand.valueIn(frame);
      const value = operand.valueBeside(key, frame, call.thread);
      result.set(call.thread.settled(key), value, call);
    } else {
      const item = operand.valueIn(frame);
      frame.slots[slot] = call.thread.lockstep!.added(result, reduction === "len" ? 1 : item);
    }
  };
}
