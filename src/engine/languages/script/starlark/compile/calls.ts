import type { Argument, Attribute, CallExpression } from "../../../../../grammar/script/tree.js";
import { located, textOf } from "../../../../../grammar/input/source.js";
import { BoundMethod, methodsOf, noSuchMethod } from "../builtins/attributes.js";
import { LIST_METHODS } from "../builtins/list-methods.js";
import { Builtin } from "../functions/builtin.js";
import { compileComprehension } from "./loops.js";
import { Operand, valuesOf } from "./operand.js";
import type { Compiler } from "./compiler.js";
import { chargeEntry, chargeList } from "../values/costs.js";
import type { Evaluate } from "../functions/function.js";
import { brief } from "../values/repr.js";
import { itemsOf } from "../values/sequences.js";
import { Dict } from "../values/tables.js";
import type { Call, Thread } from "../values/thread.js";
import { Callable, type Method, type NamedArguments, type Shortcut } from "../values/callable.js";
import { described, failure, List, type Value } from "../values/values.js";

export function compileAttribute(node: Attribute, compiler: Compiler): Evaluate {
  const subject = compiler.expression(node.subject);
  const call = compiler.callAt(node.span);
  compiler.units += 6;
  return (frame) => {
    const self = call.thread.settled(subject.valueIn(frame));
    return new BoundMethod(self, methodOf(self, node, call.thread), call);
  };
}

function methodOf(self: Value, { name }: Attribute, { lockstep }: Thread): Method {
  const method = methodsOf(lockstep ? lockstep.settledType(self) : self).get(name.name);
  if (!method) throw located(noSuchMethod(self, name.name, name.span), name.span);
  return method;
}

export function compileCall(node: CallExpression, compiler: Compiler): Evaluate {
  const { callee, args } = node;
  const isSpread = args.some(({ kind }) => kind === "*" || kind === "**");
  const isPlain = args.every(({ kind }) => kind === "positional");
  const written = args.map((each) => (each.kind === "positional" ? each : each.value));
  const call = compiler.callAt(node.span, isSpread ? [] : written);
  // A method is called without being bound first.
  const isMethod = callee.kind === "attribute";
  const subject = compiler.expression(isMethod ? callee.subject : callee);
  const reduced = isPlain ? compileReduction(node, subject, call, compiler) : undefined;
  if (reduced) return reduced;
  const count = args.length + Number(isMethod);
  if (isPlain && count >= 1 && count <= 3) {
    const few = args.map(({ value }) => compiler.expression(value));
    compiler.units += isMethod ? 3 : 1;
    return isMethod
      ? compileShortMethodCall(subject, callee, few, call)
      : compileShortCall(subject, few, call);
  }

  const operands = compiler.operands(args.map(({ value }) => value));
  const { thread } = compiler;
  compiler.units += isMethod ? 8 : 2;
  return (frame) => {
    const target = subject.valueIn(frame);
    const method = isMethod ? methodOf(target, callee, thread) : undefined;
    thread.held.push(target);
    const values = valuesOf(operands, frame, thread);
    thread.held.pop();
    return invoke(target, method, values, isPlain ? undefined : args, call);
  };
}

/** `len([x for x in xs if test])` or the like with `sum`. Undefined for any other call. */
function compileReduction(
  { callee, args }: CallExpression,
  subject: Operand,
  call: Call,
  compiler: Compiler,
): Evaluate | undefined {
  const name = callee.kind === "name" ? callee.name : undefined;
  const list = args.length === 1 ? args[0]!.value : undefined;
  if ((name !== "len" && name !== "sum") || list?.kind !== "comprehension") return undefined;
  if (list.key || !list.clauses.some(({ kind }) => kind === "if")) return undefined;
  const { evaluate, reduce } = compileComprehension(list, compiler, name);
  compiler.units += 3;
  const plainly = compileShortCall(subject, [new Operand(evaluate)], call);
  return (frame) => {
    const target = call.thread.lockstep && subject.valueIn(frame);
    return target instanceof Builtin && target.name === name ? reduce(frame) : plainly(frame);
  };
}

/** A call with one to three plain values, for which a builtin may have a shortcut. */
function compileShortCall(subject: Operand, operands: readonly Operand[], call: Call): Evaluate {
  const [firstOperand, secondOperand, thirdOperand] = operands;
  const { thread } = call;
  return (frame) => {
    const target = subject.valueIn(frame);
    const shortcut = target instanceof Builtin && !thread.lockstep ? target.shortcut : undefined;
    if (!shortcut) thread.held.push(target);
    const first = firstOperand!.valueIn(frame);
    const second = secondOperand?.valueBeside(first, frame, thread);
    const third = thirdOperand?.valueBeside([first, second], frame, thread);
    if (!shortcut) thread.held.pop();
    const result = shortcut && tryShortcut(shortcut, call, first, second, third);
    if (result !== undefined) return result;
    return invoke(target, undefined, listOf(first, second, third), undefined, call);
  };
}

/** The same for a method with up to two. */
function compileShortMethodCall(
  subject: Operand,
  callee: Attribute,
  [firstOperand, secondOperand]: readonly Operand[],
  call: Call,
): Evaluate {
  const { thread } = call;
  const ofLists = LIST_METHODS.get(callee.name.name);
  return (frame) => {
    const self = subject.valueIn(frame);
    const method = ofLists && self instanceof List ? ofLists : methodOf(self, callee, thread);
    const first = firstOperand?.valueBeside(self, frame, thread);
    const second = secondOperand?.valueBeside([self, first], frame, thread);
    const shortcut = thread.lockstep ? undefined : method.shortcut;
    const result = shortcut && tryShortcut(shortcut, call, self, first, second);
    if (result !== undefined) return result;
    return invoke(self, method, listOf(first, second, undefined), undefined, call);
  };
}

type Given = Value | undefined;

function tryShortcut(
  shortcut: Shortcut,
  call: Call,
  first: Value,
  second: Given,
  third: Given,
): Given {
  try {
    return shortcut(call, first, second, third);
  } catch (error) {
    throw located(error, call.span);
  }
}

function listOf(first: Given, second: Given, third: Given): Value[] {
  if (first === undefined) return [];
  if (second === undefined) return [first];
  return third === undefined ? [first, second] : [first, second, third];
}

/** `shapes` tells how each value was written, unless all are plain. */
function invoke(
  target: Value,
  method: Method | undefined,
  values: readonly Value[],
  shapes: readonly Argument[] | undefined,
  call: Call,
): Value {
  const { held, lockstep } = call.thread;
  try {
    held.push(target, values);
    const args = shapes ? positionalIn(values, shapes, call) : values;
    const named = shapes && namedIn(values, shapes, call);
    let result: Value;
    if (lockstep) result = lockstep.invoke(target, method, args, named, call);
    else if (method) result = method.callOn(target, call, args, named);
    else if (target instanceof Callable) result = target.call(call, args, named);
    else throw notCallable(target, call);
    held.pop();
    held.pop();
    return result;
  } catch (error) {
    throw located(error, call.span);
  }
}

function notCallable(target: Value, { span }: Call): Error {
  const [, name] = /^([a-z_]\w*)\s*\([^()]*\)$/.exec(textOf(span)) ?? [];
  if (name === undefined) {
    return failure(
      `This is ${described(target)}, not a function.`,
      "Is a sign or a comma missing before the bracket?",
    );
  }
  return failure(
    `${name} is ${described(target)} here, not a function.`,
    `If you mean the function ${name}(), ` + "give your own value another name.",
  );
}

/** Plain values come first. */
function positionalIn(values: readonly Value[], shapes: readonly Argument[], call: Call): Value[] {
  const args: Value[] = [];
  chargeList(call.budget, values.length, 2);
  for (let place = 0; place < shapes.length; place++) {
    const { kind } = shapes[place]!;
    if (kind === "positional") args.push(values[place]!);
    if (kind !== "*") continue;
    const items = itemsOf(values[place]!, call);
    chargeList(call.budget, items.length, 4);
    return args.concat(items);
  }
  return args;
}

function namedIn(
  values: readonly Value[],
  shapes: readonly Argument[],
  call: Call,
): NamedArguments {
  const named = new Map<string, Value>();
  for (let place = 0; place < shapes.length; place++) {
    const shape = shapes[place]!;
    const value = values[place]!;
    if (shape.kind === "named") named.set(shape.name, value);
    if (shape.kind !== "**") continue;
    if (!(value instanceof Dict)) throw failure(`After ** comes a dict, not ${described(value)}.`);
    for (const { key, value: each } of value.entries()) {
      if (typeof key !== "string") throw failure("The keys of a dict after ** must be text.");
      if (named.has(key)) {
        throw failure(`This call names ${brief(key, call)} twice.`, "Leave one out.");
      }
      chargeEntry(call.budget);
      named.set(key, each);
    }
  }
  return named;
}
