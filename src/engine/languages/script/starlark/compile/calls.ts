import type {
  Argument,
  Attribute,
  CallExpression,
  FunctionLiteral,
} from "../../../../../grammar/script/tree.js";
import { located, textOf } from "../../../../../grammar/input/source.js";
import { BoundMethod, methodsOf, noSuchMethod } from "../builtins/attributes.js";
import { Builtin } from "../functions/builtin.js";
import { valuesOf } from "./operand.js";
import type { Compiler } from "./compiler.js";
import { chargeEntry, chargeList } from "../values/costs.js";
import { type Code, type Evaluate, ScriptFunction } from "../functions/function.js";
import { brief } from "../values/repr.js";
import { itemsOf } from "../values/sequences.js";
import { Dict } from "../values/tables.js";
import type { Call } from "../values/thread.js";
import {
  Callable,
  described,
  failure,
  type Method,
  type NamedArguments,
  type Value,
} from "../values/values.js";

const CALL_UNITS = 4;

export function compileFunction(node: FunctionLiteral, compiler: Compiler): Evaluate {
  const parameters = node.parameters.filter(({ name }) => name !== null);
  const slotOf = (wanted: string): number | undefined => {
    const slot = parameters.findIndex(({ kind }) => kind === wanted);
    return slot < 0 ? undefined : slot;
  };
  const starred = node.parameters.findIndex(({ kind }) => kind !== "plain");
  const frameSize = compiler.resolution.frameSizes.get(node)!;
  const [body, units] = compiler.apart(() => compiler.block(node.body));
  const code: Code = {
    name: node.name,
    slots: new Map(
      parameters.flatMap(({ kind, name }, slot) => (kind === "plain" ? [[name!.name, slot]] : [])),
    ),
    positional: starred < 0 ? parameters.length : starred,
    restSlot: slotOf("*"),
    keywordsSlot: slotOf("**"),
    frameSize,
    units: CALL_UNITS + units + Math.ceil(frameSize / 4),
    body,
  };

  const { thread } = compiler;
  const fallbacks = compiler.operands(parameters.map(({ fallback }) => fallback));
  return (frame) => {
    // The new function keeps this frame alive.
    chargeList(thread.budget, parameters.length + frame.slots.length, 2);
    const defaults = valuesOf(fallbacks, frame, thread).map((value, slot) => {
      return parameters[slot]?.fallback ? value : undefined;
    });
    return new ScriptFunction(code, defaults, frame);
  };
}

export function compileAttribute(node: Attribute, compiler: Compiler): Evaluate {
  const subject = compiler.expression(node.subject);
  const call = compiler.callAt(node.span);
  compiler.units += 6;
  return (frame) => {
    const self = subject.valueIn(frame);
    return new BoundMethod(self, methodOf(self, node), call);
  };
}

function methodOf(self: Value, { name }: Attribute): Method {
  const method = methodsOf(self).get(name.name);
  if (!method) throw located(noSuchMethod(self, name.name, name.span), name.span);
  return method;
}

export function compileCall(node: CallExpression, compiler: Compiler): Evaluate {
  const { callee, args } = node;
  const isSpread = args.some(({ kind }) => kind === "*" || kind === "**");
  const isPlain = args.every(({ kind }) => kind === "positional");
  const written = args.map((each) => (each.kind === "positional" ? each : each.value));
  const call = compiler.callAt(node.span, isSpread ? [] : written);
  if (isPlain && callee.kind === "name" && args.length === 2) {
    return compilePair(node, call, compiler);
  }

  // A method is called without being bound first.
  const isMethod = callee.kind === "attribute";
  const subject = compiler.expression(isMethod ? callee.subject : callee);
  const operands = compiler.operands(args.map(({ value }) => value));
  const { thread } = compiler;
  compiler.units += isMethod ? 8 : 2;
  return (frame) => {
    const target = subject.valueIn(frame);
    const method = isMethod ? methodOf(target, callee) : undefined;
    thread.held.push(target);
    const values = valuesOf(operands, frame, thread);
    const result = invoke(target, method, values, isPlain ? undefined : args, call);
    thread.held.pop();
    return result;
  };
}

/** `max(a, b)` and `min(a, b)` are the most common calls in small callbacks. */
function compilePair({ callee, args }: CallExpression, call: Call, compiler: Compiler): Evaluate {
  const subject = compiler.expression(callee);
  compiler.units += 1;
  const left = compiler.expression(args[0]!.value);
  const right = compiler.expression(args[1]!.value);
  return (frame) => {
    const target = subject.valueIn(frame);
    const first = left.valueIn(frame);
    const second = right.valueBeside(first, frame, call.thread);
    if (typeof first === "number" && typeof second === "number") {
      if (target instanceof Builtin && target.onTwoInts) return target.onTwoInts(first, second);
    }
    return invoke(target, undefined, [first, second], undefined, call);
  };
}

/** `shapes` tells how each value was written, unless all are plain. */
function invoke(
  target: Value,
  method: Method | undefined,
  values: readonly Value[],
  shapes: readonly Argument[] | undefined,
  call: Call,
): Value {
  const { held } = call.thread;
  try {
    held.push(values);
    const args = shapes ? positionalIn(values, shapes, call) : values;
    const named = shapes && namedIn(values, shapes, call);
    let result: Value;
    if (method) result = method.callOn(target, call, args, named);
    else if (target instanceof Callable) result = target.call(call, args, named);
    else throw notCallable(target, call);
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

function positionalIn(values: readonly Value[], shapes: readonly Argument[], call: Call): Value[] {
  const plain = values.filter((_, place) => shapes[place]?.kind === "positional");
  const starred = values[shapes.findIndex(({ kind }) => kind === "*")];
  const items = starred === undefined ? [] : itemsOf(starred, call);
  chargeList(call.budget, values.length + items.length, 4);
  return plain.concat(items);
}

function namedIn(
  values: readonly Value[],
  shapes: readonly Argument[],
  call: Call,
): NamedArguments {
  const named = new Map<string, Value>();
  for (const [place, shape] of shapes.entries()) {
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
