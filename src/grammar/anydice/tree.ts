// The tree of an AnyDice program.
//
// A text gets here in three steps. clean.ts finds the code and makes its characters plain,
// signs.ts judges whether it is meant as AnyDice, and parse.ts runs the grammar in anydice.peggy.
// Where the grammar stops, mistakes.ts says why, from the common slips that slips.ts lists.
import type { Span } from "../input/source.js";

export type BinaryOperator =
  "d" | "@" | "^" | "*" | "/" | "+" | "-" | "=" | "!=" | "<" | "<=" | ">" | ">=" | "&" | "|";

export type PrefixOperator = "d" | "-" | "+" | "!" | "#";

export type Expression =
  NumberLiteral | Variable | Prefix | Chain | SequenceLiteral | Call | Legacy;

interface Node<Kind extends string> {
  readonly kind: Kind;
  readonly span: Span;
}

export interface NumberLiteral extends Node<"number"> {
  readonly value: number;
}

export interface Variable extends Node<"variable"> {
  readonly name: string;
}

export interface Prefix extends Node<"prefix"> {
  readonly operator: PrefixOperator;
  readonly operand: Expression;
}

/** Operators of one level, applied from the left. A long sum is a list, and not a deep tree. */
export interface Chain extends Node<"chain"> {
  readonly first: Expression;
  readonly links: readonly Link[];
}

export interface Link {
  readonly operator: BinaryOperator;
  readonly operand: Expression;
  /** From the start of the chain to the end of this operand. */
  readonly span: Span;
}

export interface SequenceLiteral extends Node<"sequence"> {
  readonly items: readonly Item[];
}

/** `value..upTo:times`. */
export interface Item {
  readonly value: Expression;
  readonly upTo: Expression | null;
  readonly times: Expression | null;
}

export interface Call extends Node<"call"> {
  /** The words, with `?` for each argument: "highest ? of ?". */
  readonly shape: string;
  readonly args: readonly Expression[];
}

/** `legacy "4d6h3"`: the notation of AnyDice's first version. */
export type Legacy = Node<"legacy">;

export type Statement = Assignment | OutputStatement | Setting | Definition | Loop | If | Result;

export interface Assignment extends Node<"assignment"> {
  readonly name: string;
  readonly value: Expression;
}

export interface OutputStatement extends Node<"output"> {
  readonly value: Expression;
  readonly title: Text | null;
}

export interface Setting extends Node<"setting"> {
  readonly key: Text;
  readonly value: Text | Expression;
}

export interface Text extends Node<"text"> {
  readonly text: string;
}

export interface Definition extends Node<"function"> {
  readonly shape: string;
  readonly parameters: readonly Parameter[];
  readonly body: Block;
}

/** A number, a sequence, dice, or anything. */
export type ParameterType = "n" | "s" | "d" | "?";

export interface Parameter {
  readonly name: string;
  readonly type: ParameterType;
}

export interface Loop extends Node<"loop"> {
  readonly name: string;
  readonly over: Expression;
  readonly body: Block;
}

export interface If extends Node<"if"> {
  readonly branches: readonly { readonly condition: Expression; readonly body: Block }[];
  readonly otherwise: Block;
}

export interface Result extends Node<"result"> {
  readonly value: Expression;
}

export type Block = readonly Statement[];

/** The expressions and statements directly inside one, in written order. */
export function childrenOf(node: Expression | Statement): readonly (Expression | Statement)[] {
  switch (node.kind) {
    case "number":
    case "variable":
    case "legacy":
      return [];
    case "prefix":
      return [node.operand];
    case "chain":
      return [node.first, ...node.links.map(({ operand }) => operand)];
    case "sequence":
      return node.items
        .flatMap(({ value, upTo, times }) => [value, upTo, times])
        .filter((part) => part !== null);
    case "call":
      return node.args;
    case "assignment":
    case "output":
    case "result":
      return [node.value];
    case "setting":
      return node.value.kind === "text" ? [] : [node.value];
    case "function":
      return node.body;
    case "loop":
      return [node.over, ...node.body];
    case "if":
      return [
        ...node.branches.flatMap(({ condition, body }) => [condition, ...body]),
        ...node.otherwise,
      ];
  }
}

/** The nodes and all that lies inside them, in written order. */
export function nodesIn(roots: readonly (Expression | Statement)[]): (Expression | Statement)[] {
  const nodes: (Expression | Statement)[] = [];
  const visit = (node: Expression | Statement): void => {
    nodes.push(node);
    childrenOf(node).forEach(visit);
  };
  roots.forEach(visit);
  return nodes;
}

/** The variables that get a value anywhere in these statements. */
export function namesSetIn(statements: Block): Set<string> {
  return new Set(
    nodesIn(statements).flatMap((node) => {
      if (node.kind === "function") return node.parameters.map(({ name }) => name);
      return node.kind === "assignment" || node.kind === "loop" ? [node.name] : [];
    }),
  );
}

/** Digits, with or without a sign. */
export function isWrittenNumber(node: Expression | Statement): boolean {
  const isSigned = node.kind === "prefix" && (node.operator === "-" || node.operator === "+");
  return (isSigned ? node.operand : node).kind === "number";
}

/** Whether one pair of round brackets holds the whole expression. */
export function isBracketed(node: Expression): boolean {
  const startsAtOperand = node.kind === "chain" && node.first.span.start === node.span.start;
  return node.span.source.code.charAt(node.span.start) === "(" && !startsAtOperand;
}
