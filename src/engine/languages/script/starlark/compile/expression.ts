import type { Expression } from "../../../../../grammar/script/tree.js";
import { located, locating } from "../../../../../grammar/input/source.js";
import { Bytes } from "../values/bytes.js";
import { compileAttribute, compileCall } from "./calls.js";
import { compileFunction } from "./functions.js";
import { compileComprehension } from "./loops.js";
import {
  chooseInLockstep,
  compileChain,
  compileComparison,
  compileIndex,
  firstThatHolds,
  isTrue,
} from "./operators.js";
import type { Compiler } from "./compiler.js";
import { chargeList } from "../values/costs.js";
import type { Evaluate, Frame } from "../functions/function.js";
import { getSlice } from "../operations/indexing.js";
import { parseDecimal, reduce } from "../values/numbers.js";
import { Operand, valuesOf } from "./operand.js";
import { unary } from "../operations/operators.js";
import { brief } from "../values/repr.js";
import { joined } from "../values/sequences.js";
import { Dict } from "../values/tables.js";
import { fieldText } from "../operations/templates.js";
import type { Call, Lockstep, Thread } from "../values/thread.js";
import { failure, Float, List, toInt, Tuple, type Value } from "../values/values.js";

type Of<Kind> = Expression & { kind: Kind };
type Leaf = "name" | "constant" | "int" | "bytes" | "float";

/** The work of a node, apart from any that grows with its operands. */
const LEAF_UNITS = 0.25;
const NODE_UNITS = 1.5;

export function compileExpression(node: Expression, compiler: Compiler): Operand {
  compiler.units += LEAF_UNITS;
  switch (node.kind) {
    case "name":
      return compiler.read(node);
    case "constant":
      return Operand.constant(node.value);
    case "int":
      return Operand.constant(toInt(node.value));
    case "bytes":
      return Operand.constant(new Bytes(node.value));
    case "float":
      return Operand.constant(locating(node.span, () => floatOf(node.text, compiler.thread)));
    default:
      if (node.kind === "unary" && node.operator === "-" && node.operand.kind === "int") {
        return Operand.constant(toInt(-node.operand.value));
      }
      compiler.units += NODE_UNITS;
      return new Operand(compileNode(node, compiler));
  }
}

function compileNode(node: Exclude<Expression, { kind: Leaf }>, compiler: Compiler): Evaluate {
  switch (node.kind) {
    case "range":
      return operation(node, [node.low, node.high], compiler, ([low, high], call) => {
        return call.thread.host.range(
          call,
          node.low ? low : undefined,
          node.high ? high : undefined,
        );
      });
    case "slice":
      return operation(node, [node.subject, ...node.bounds], compiler, (values, call) => {
        return getSlice(values[0]!, values[1]!, values[2]!, values[3] ?? null, call);
      });
    case "fstring":
      return compileFString(node, compiler);
    case "list":
    case "tuple":
      return compileSequence(node, compiler);
    case "dict":
      return compileDict(node, compiler);
    case "comprehension":
      return compileComprehension(node, compiler).evaluate;
    case "unary":
      return compileUnary(node, compiler);
    case "not": {
      const operand = compiler.expression(node.operand);
      const { thread } = compiler;
      return (frame) => {
        const value = operand.valueIn(frame);
        const { lockstep } = thread;
        if (!lockstep) return !isTrue(value, node.operand);
        return lockstep.either(node, value, frame.slots, (holds) => !holds);
      };
    }
    case "and":
    case "or":
      return compileLogical(node, compiler);
    case "conditional":
      return compileConditional(node, compiler);
    case "chain":
      return compileChain(node, compiler);
    case "comparison":
      return compileComparison(node, compiler);
    case "index":
      return compileIndex(node, compiler);
    case "attribute":
      return compileAttribute(node, compiler);
    case "call":
      return compileCall(node, compiler);
    case "function":
      return compileFunction(node, compiler);
    default:
      return operation(node, [], compiler, (_, call) => call.thread.host.literal(call, node));
  }
}

function floatOf(text: string, thread: Thread): Float {
  const value = new Float(reduce(parseDecimal(text, thread.budget)!, thread.budget));
  thread.retain(value);
  return value;
}

/** A node that evaluates all its operands in order, and then does something with their values. */
function operation(
  { span }: Expression,
  nodes: readonly (Expression | null)[],
  compiler: Compiler,
  apply: (values: Value[], call: Call) => Value,
): Evaluate {
  const operands = compiler.operands(nodes);
  const call = compiler.callAt(
    span,
    nodes.filter((node) => node !== null),
  );
  const { thread } = call;
  compiler.units += 6;
  return (frame) => {
    const values = valuesOf(operands, frame, thread);
    try {
      thread.held.push(values);
      const result = apply(
        thread.lockstep ? values.map((each) => thread.settled(each)) : values,
        call,
      );
      thread.held.pop();
      return result;
    } catch (error) {
      throw located(error, span);
    }
  };
}

function compileSequence({ kind, items }: Of<"list" | "tuple">, compiler: Compiler): Evaluate {
  const { thread } = compiler;
  const operands = compiler.operands(items);
  if (kind === "tuple" && operands.length === 2)
    return compilePair(operands[0]!, operands[1]!, thread);
  return (frame) => {
    const values = valuesOf(operands, frame, thread);
    chargeList(thread.budget, values.length);
    return kind === "list" ? new List(values) : new Tuple(values);
  };
}

/** The usual state of a fold or a process. */
function compilePair(left: Operand, right: Operand, thread: Thread): Evaluate {
  return (frame) => {
    const first = left.valueIn(frame);
    const second = right.valueBeside(first, frame, thread);
    chargeList(thread.budget, 2);
    return new Tuple([first, second]);
  };
}

function compileDict(node: Of<"dict">, compiler: Compiler): Evaluate {
  const operands = node.entries.flatMap(({ key, value }) => [key, value]);
  return operation(node, operands, compiler, (values, call) => {
    const dict = new Dict(call);
    for (let place = 0; place < values.length; place += 2) {
      const key = values[place]!;
      dict.set(key, values[place + 1]!, call);
      if (dict.size * 2 > place) continue;
      const refusal = failure(`This dict has the key ${brief(key, call)} twice.`, "Leave one out.");
      throw located(refusal, call.argumentSpans[place]!);
    }
    return dict;
  });
}

function compileFString(node: Of<"fstring">, compiler: Compiler): Evaluate {
  const call = compiler.callAt(node.span);
  const parts = node.parts.map((part) => {
    if (typeof part === "string") return () => part;
    const operand = compiler.expression(part.value);
    return (frame: Frame) =>
      fieldText(call.thread.settled(operand.valueIn(frame)), part.conversion, part.spec, call);
  });
  compiler.units += 4 + 4 * parts.length;
  const fill = (pieces: string[], frame: Frame): string => {
    for (const part of parts) pieces.push(part(frame));
    return joined(pieces, call);
  };
  return (frame) => {
    const pieces: string[] = [];
    return locating(node.span, () => call.thread.holding(pieces, () => fill(pieces, frame)));
  };
}

function compileUnary(node: Of<"unary">, compiler: Compiler): Evaluate {
  const { operator, span } = node;
  const operand = compiler.expression(node.operand);
  const call = compiler.callAt(span, [node.operand]);
  return (frame) => {
    const value = operand.valueIn(frame);
    if (typeof value === "number" && operator === "-") return 0 - value;
    return locating(span, () => unary(operator, value, call));
  };
}

function compileLogical({ kind, operands }: Of<"and" | "or">, compiler: Compiler): Evaluate {
  const evaluators = operands.map((operand) => compiler.expression(operand));
  const last = evaluators.pop()!;
  const decisive = kind === "or";
  const { thread } = compiler;
  const inLockstep = (frame: Frame, lockstep: Lockstep, place: number): Value => {
    if (place === evaluators.length) return last.valueIn(frame);
    const value = evaluators[place]!.valueIn(frame);
    return lockstep.either(operands[place]!, value, frame.slots, (holds) =>
      holds === decisive ? value : inLockstep(frame, lockstep, place + 1),
    );
  };
  return (frame) => {
    if (thread.lockstep) return inLockstep(frame, thread.lockstep, 0);
    for (let place = 0; place < evaluators.length; place++) {
      const value = evaluators[place]!.valueIn(frame);
      if (isTrue(value, operands[place]!) === decisive) return value;
    }
    return last.valueIn(frame);
  };
}

function compileConditional(node: Of<"conditional">, compiler: Compiler): Evaluate {
  const branches = node.branches.map(({ condition, body }) => ({
    condition,
    test: compiler.expression(condition),
    body: compiler.expression(body),
  }));
  const otherwise = compiler.expression(node.otherwise);
  const { thread } = compiler;
  const inLockstep = (frame: Frame, lockstep: Lockstep): Value =>
    chooseInLockstep(branches, frame, lockstep, (branch) =>
      (branch?.body ?? otherwise).valueIn(frame),
    );
  return (frame) => {
    if (thread.lockstep) return inLockstep(frame, thread.lockstep);
    return (firstThatHolds(branches, frame)?.body ?? otherwise).valueIn(frame);
  };
}
