import { LimitError } from "../../../../common/errors.js";
import {
  type BinaryOperator,
  type Call,
  type Chain,
  type Expression,
  type Link,
  type Prefix,
  type Variable,
} from "../../../../grammar/anydice/tree.js";
import { located, locating } from "../../../../grammar/input/source.js";
import { safeOutcome } from "../../../odds/numbers/outcome-math.js";
import { BUILTINS } from "../values/builtins.js";
import { applyBinary, applyPrefix, ON_NUMBERS } from "../values/operators.js";
import { EMPTY, isDice, type Value } from "../values/values.js";
import { builtinCallable } from "./calls.js";
import { readCell, type Machine } from "./machine.js";
import { blamed, legacyRefusal, unknownFunction, unknownVariable } from "./refusals.js";
import { compileSequence } from "./sequences.js";

export type Evaluate = () => Value;

/** Its caller charges for the nodes. What costs more than a step is charged here. */
export function compileExpression(node: Expression, machine: Machine): Evaluate {
  switch (node.kind) {
    case "number": {
      const { value, span } = node;
      if (Number.isSafeInteger(value)) return () => value;
      return () => locating(span, () => safeOutcome(value));
    }
    case "variable":
      return compileVariable(node, machine);
    case "prefix":
      return compilePrefix(node, machine);
    case "chain":
      return compileChain(node, machine);
    case "sequence":
      return compileSequence(node, machine);
    case "call":
      return compileCall(node, machine);
    case "legacy":
      return () => {
        throw legacyRefusal(node);
      };
  }
}

export function compileVariable(node: Variable, machine: Machine): Evaluate {
  const cell = machine.cell(node.name);
  return () => {
    if (typeof cell.value === "number") return cell.value;
    const value = readCell(cell);
    if (value !== undefined) return value;
    const known = [...machine.variables].filter(([, other]) => other.value !== undefined);
    throw unknownVariable(node, new Map(known).keys());
  };
}

function compilePrefix({ operator, operand, span }: Prefix, machine: Machine): Evaluate {
  const { memo, budget } = machine;
  const evaluate = compileExpression(operand, machine);
  return () => {
    const value = evaluate();
    try {
      if (operator === "#" || (operator !== "d" && !isDice(value))) {
        return applyPrefix(operator, value, budget);
      }
      return memo.remember(operator, [value], () => applyPrefix(operator, value, budget));
    } catch (error) {
      throw located(error, span);
    }
  };
}

function compileChain({ first, links }: Chain, machine: Machine): Evaluate {
  const start = compileExpression(first, machine);
  const steps = links.map((link) => compileLink(link, machine));
  const [only] = steps;
  if (only && steps.length === 1) return () => only(start());
  return () => {
    let value = start();
    for (const step of steps) value = step(value);
    return value;
  };
}

function compileLink({ operator, operand, span }: Link, machine: Machine): (left: Value) => Value {
  const { held } = machine;
  const evaluate = compileExpression(operand, machine);
  const onNumbers = operator === "d" || operator === "@" ? undefined : ON_NUMBERS[operator];
  const isLeaf = operand.kind === "number" || operand.kind === "variable";
  return (left) => {
    const isHeld = !isLeaf && typeof left !== "number";
    if (isHeld) held.push([left]);
    const right = evaluate();
    if (isHeld) held.pop();
    try {
      if (onNumbers && typeof left === "number" && typeof right === "number") {
        return onNumbers(left, right);
      }
      return operateOnValues(left, operator, right, machine);
    } catch (error) {
      throw located(error, span);
    }
  };
}

/** Dice are remembered, so that `3d6` in a body is added up once and not at every run. */
export function operateOnValues(
  left: Value,
  operator: BinaryOperator,
  right: Value,
  { memo, settings, budget }: Machine,
): Value {
  if (operator !== "d" && !isDice(left) && !isDice(right)) {
    return applyBinary(left, operator, right, settings, budget);
  }
  return memo.remember(operator, [left, right], () =>
    applyBinary(left, operator, right, settings, budget),
  );
}

function compileCall(node: Call, machine: Machine): Evaluate {
  const { functions, settings, held, transcript, budget } = machine;
  const evaluators = node.args.map((argument) => compileExpression(argument, machine));
  const declaration = BUILTINS.get(node.shape);
  const builtin = declaration && builtinCallable(declaration, machine);
  return () => {
    const { depth } = machine;
    if (depth >= settings.functionDepth) {
      transcript.noteDepthReached(node, settings.functionDepth);
      return EMPTY;
    }
    const args: Value[] = [];
    held.push(args);
    for (const evaluate of evaluators) args.push(evaluate());
    const callable = functions.get(node.shape) ?? builtin;
    if (!callable) throw unknownFunction(node, functions.keys());
    try {
      const result = callable(args);
      held.pop();
      return result;
    } catch (error) {
      // Where the budget ran out is an accident. The call that began the work is what to change.
      const isBlamed = depth === 0 && error instanceof LimitError;
      throw located(isBlamed ? blamed(node, error, budget) : error, node.span);
    }
  };
}
