import type { Comprehension, Expression, FunctionLiteral } from "./tree.js";

/** The operands of an expression that opens no scope, in the order that they are written. */
export function operandsOf(
  node: Exclude<Expression, Comprehension | FunctionLiteral>,
): readonly (Expression | null)[] {
  switch (node.kind) {
    case "name":
    case "constant":
    case "int":
    case "float":
    case "bytes":
    case "dice":
      return [];
    case "fstring":
      return node.parts.map((part) => (typeof part === "string" ? null : part.value));
    case "range":
      return [node.low, node.high];
    case "list":
    case "tuple":
      return node.items;
    case "dict":
      return node.entries.flatMap(({ key, value }) => [key, value]);
    case "unary":
    case "not":
      return [node.operand];
    case "and":
    case "or":
      return node.operands;
    case "chain":
      return [node.first, ...node.links.map(({ operand }) => operand)];
    case "comparison":
      return [node.left, node.right];
    case "conditional":
      return [...node.branches.flatMap(({ body, condition }) => [body, condition]), node.otherwise];
    case "call":
      return [node.callee, ...node.args.map(({ value }) => value)];
    case "attribute":
      return [node.subject];
    case "index":
      return [node.subject, node.index];
    case "slice":
      return [node.subject, ...node.bounds];
  }
}
