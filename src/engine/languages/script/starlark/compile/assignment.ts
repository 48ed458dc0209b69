import type { Index, Target, Update } from "../../../../../grammar/script/tree.js";
import { errorAt, located, locating, type Span } from "../../../../../grammar/input/source.js";
import { counted } from "../../../../../common/wording.js";
import { applySlowly, indexingOf, operate, operationOf } from "./operators.js";
import type { Compiler } from "./compiler.js";
import type { Execute } from "../functions/function.js";
import { setItem } from "../operations/indexing.js";
import { Destination, type Assign } from "./operand.js";
import { update } from "../operations/operators.js";
import { itemsIn } from "../values/sequences.js";
import type { Call } from "../values/thread.js";
import { described, ObjectValue, Tuple, type Value } from "../values/values.js";

export function compileTarget(node: Target, compiler: Compiler): Destination {
  compiler.units += node.kind === "name" ? 0.25 : 6;
  if (node.kind === "name") return compiler.write(node);
  if (node.kind === "index") return new Destination(compileItemTarget(node, compiler));
  return new Destination(compileUnpacking(node.targets, node.span, compiler));
}

function compileItemTarget(node: Index, compiler: Compiler): Assign {
  const call = compiler.callAt(node.span);
  const whole = compiler.expression(node.subject);
  const position = compiler.expression(node.index);
  return (frame, value) => {
    const subject = whole.valueBeside(value, frame, call.thread);
    const index = position.valueBeside([value, subject], frame, call.thread);
    try {
      storeItem(subject, index, value, call);
    } catch (error) {
      throw located(error, node.span);
    }
  };
}

function storeItem(subject: Value, index: Value, value: Value, call: Call): void {
  const { lockstep } = call.thread;
  if (lockstep) lockstep.setItem(subject, index, value, call);
  else setItem(subject, index, value, call);
}

function compileUnpacking(targets: readonly Target[], span: Span, compiler: Compiler): Assign {
  const call = compiler.callAt(span);
  const destinations = targets.map((target) => compileTarget(target, compiler));
  const itemsOf = (value: Value): readonly Value[] => {
    const items = locating(span, () => itemsIn(value, call));
    // Assigning to an item could change the list that is being unpacked.
    if (items?.length === targets.length) return items.slice();
    const got = items ? counted(items.length, "value") : described(value);
    const needed = counted(targets.length, "value");
    throw errorAt(span, "evaluation", `This needs ${needed}, one for each name, but got ${got}.`, {
      advice: value instanceof ObjectValue ? value.hintForItems?.() : undefined,
    });
  };
  return (frame, value) => {
    const fits = value instanceof Tuple && value.items.length === destinations.length;
    const items = fits ? value.items : itemsOf(call.thread.settled(value));
    for (let place = 0; place < items.length; place++) {
      destinations[place]!.store(frame, items[place]!);
    }
  };
}

export function compileUpdate(
  { target, operator, value, span }: Update,
  compiler: Compiler,
): Execute {
  const call = compiler.callAt(span, [target, value]);
  const operation = operationOf(operator, compiler.expression(value), call, update, true);
  if (target.kind === "name") {
    const read = compiler.expression(target);
    const destination = compileTarget(target, compiler);
    return (frame) => destination.store(frame, operate(operation, read.valueIn(frame), frame));
  }
  const whole = compiler.expression(target.subject);
  const position = compiler.expression(target.index);
  const lookUp = indexingOf(position, compiler.callAt(target.span));
  const { held } = call.thread;
  compiler.units += 10;
  return (frame) => {
    const subject = whole.valueIn(frame);
    const index = position.valueBeside(subject, frame, call.thread);
    held.push([subject, index]);
    try {
      const item = applySlowly(lookUp, subject, index);
      storeItem(subject, index, operate(operation, item, frame), call);
    } catch (error) {
      throw located(error, target.span);
    }
    held.pop();
  };
}
