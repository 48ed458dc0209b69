import {
  nodesIn,
  type Block,
  type Expression,
  type If,
  type Loop,
  type OutputStatement,
  type Statement,
} from "../../../../grammar/anydice/tree.js";
import { located } from "../../../../grammar/input/source.js";
import { titleFromSource, titleParts } from "../results/titles.js";
import type { ShownTest } from "../results/transcript.js";
import { sidesOf } from "../values/operators.js";
import { isSequence, type Value } from "../values/values.js";
import { definedCallable } from "./calls.js";
import { compileExpression, compileVariable, operateOnValues } from "./expressions.js";
import type { Machine } from "./machine.js";
import { plannerFor } from "./planning.js";
import { notACondition, notASequence } from "./refusals.js";
import { compileSetting } from "./settings.js";

/** Gives a value if it reached a `result:`. */
export type Execute = () => Value | undefined;

const WHAT = "Running this program";
/** Work units for each node of a statement's own expressions, and for the statement. */
const NODE_COST = 1.2;
const STATEMENT_COST = 2;
/** A power is multiplied out, and the digits of a number are spelled out to count them. */
const POWER_COST = 15;
const LENGTH_COST = 5;

/** @param loops The loops around the block, whose variables tell its outputs apart. */
export function compileBlock(block: Block, machine: Machine, loops: readonly Loop[] = []): Execute {
  const { budget } = machine;
  const steps = block.map((statement) => ({
    execute: compileStatement(statement, machine, loops),
    cost: nodesIn(ownExpressions(statement)).reduce(
      (sum, node) => sum + costOf(node),
      STATEMENT_COST,
    ),
    span: statement.span,
  }));
  return () => {
    for (const { execute, cost, span } of steps) {
      try {
        budget.spend(cost, WHAT);
        const result = execute();
        if (result !== undefined) return result;
      } catch (error) {
        throw located(error, span);
      }
    }
    return undefined;
  };
}

function costOf(node: Expression | Statement): number {
  if (node.kind === "prefix" && node.operator === "#") return LENGTH_COST;
  const isPower = node.kind === "chain" && node.links[0]?.operator === "^";
  return isPower ? POWER_COST * node.links.length : NODE_COST;
}

/** Those outside its blocks. */
function ownExpressions(statement: Statement): Expression[] {
  switch (statement.kind) {
    case "function":
      return [];
    case "if":
      return statement.branches.map(({ condition }) => condition);
    case "loop":
      return [statement.over];
    default:
      return statement.value.kind === "text" ? [] : [statement.value];
  }
}

function compileStatement(node: Statement, machine: Machine, loops: readonly Loop[]): Execute {
  switch (node.kind) {
    case "assignment": {
      const [cell, evaluate] = [machine.cell(node.name), compileExpression(node.value, machine)];
      return () => {
        cell.value = evaluate();
        return undefined;
      };
    }
    case "result":
      return compileExpression(node.value, machine);
    case "if":
      return compileIf(node, machine, loops);
    case "loop":
      return compileLoop(node, machine, loops);
    case "output":
      return compileOutput(node, machine, loops);
    case "setting":
      return compileSetting(node, machine);
    case "function": {
      const body = compileBlock(node.body, machine);
      const callable = definedCallable(node, body, plannerFor(node, machine), machine);
      return () => {
        if (machine.functions.get(node.shape) !== callable) machine.memo.clear();
        machine.functions.set(node.shape, callable);
        return undefined;
      };
    }
  }
}

function compileIf(node: If, machine: Machine, loops: readonly Loop[]): Execute {
  const branches = node.branches.map(({ condition, body }) => ({
    condition,
    test: compileExpression(condition, machine),
    execute: compileBlock(body, machine, loops),
  }));
  const otherwise = compileBlock(node.otherwise, machine, loops);
  return () => {
    for (const { condition, test, execute } of branches) {
      const value = test();
      if (typeof value !== "number") throw notACondition(condition, value);
      if (value !== 0) return execute();
    }
    return otherwise();
  };
}

function compileLoop(node: Loop, machine: Machine, loops: readonly Loop[]): Execute {
  const { budget, held } = machine;
  const cell = machine.cell(node.name);
  const evaluate = compileExpression(node.over, machine);
  const execute = compileBlock(node.body, machine, [...loops, node]);
  return () => {
    const elements = evaluate();
    if (!isSequence(elements)) throw notASequence(node.over, elements);
    held.push([elements]);
    let result: Value | undefined;
    for (let at = 0; at < elements.length && result === undefined; at++) {
      budget.spend(1, WHAT);
      cell.value = elements[at];
      result = execute();
    }
    held.pop();
    return result;
  };
}

function compileOutput(node: OutputStatement, machine: Machine, loops: readonly Loop[]): Execute {
  const evaluate = compileShown(node.value, machine);
  const parts = node.title?.text.trim() ? titleParts(node.title) : titleFromSource(node, loops);
  const title = parts.map((part) =>
    typeof part === "string" ? () => part : compileVariable(part, machine),
  );
  return () => {
    const { value, test } = evaluate();
    const filled = title.map((part) => part());
    machine.transcript.show(node, filled, value, test);
    return undefined;
  };
}

/** A comparison is worked out in two halves, so that the roll which it tests can be shown too. */
function compileShown(
  node: Expression,
  machine: Machine,
): () => { value: Value; test?: ShownTest } {
  const sides = sidesOf(node);
  if (!sides) {
    const evaluate = compileExpression(node, machine);
    return () => ({ value: evaluate() });
  }
  const { left: leftNode, relation, right: rightNode } = sides;
  const evaluateLeft = compileExpression(leftNode, machine);
  const evaluateRight = compileExpression(rightNode, machine);
  return () => {
    const left = { node: leftNode, value: evaluateLeft() };
    machine.held.push([left.value]);
    const right = { node: rightNode, value: evaluateRight() };
    machine.held.pop();
    const value = operateOnValues(left.value, relation, right.value, machine);
    return { value, test: { left, relation, right } };
  };
}
