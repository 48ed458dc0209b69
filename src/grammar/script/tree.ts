import type { SourceText, Span } from "../input/source.js";

export type ArithmeticOperator = "+" | "-" | "*" | "/" | "//" | "%" | "**";
export type BinaryOperator = ArithmeticOperator | "&" | "|" | "^" | "<<" | ">>";
export type UnaryOperator = "-" | "+" | "~";
export type ComparisonOperator = "==" | "!=" | "<" | "<=" | ">" | ">=";

type Node<Kind extends string, Fields = unknown> = Readonly<{ kind: Kind; span: Span } & Fields>;

export type Name = Node<"name", { name: string }>;

/** `d8`, `3d8`, `4d6kh3`, `d%` or `4dF`. Its numbers are as written: 0, or far too large. */
export type DiceLiteral = Node<
  "dice",
  {
    count: number;
    sides: number | "%" | "F";
    selection: { readonly mode: "kh" | "kl" | "dh" | "dl"; readonly count: number } | null;
    /** Whether what follows, such as `+` or `)`, makes several dice stand for their total. */
    summed: boolean;
  }
>;

/** Operators of one precedence, applied from the left. Flat, so that length is not depth. */
export type Chain = Node<"chain", { first: Expression; links: readonly Link[] }>;

export interface Link {
  readonly operator: BinaryOperator;
  readonly operand: Expression;
  /** From the start of the chain to the end of this operand. */
  readonly span: Span;
}

export type Comparison = Node<
  "comparison",
  { operator: ComparisonOperator | "in" | "not in"; left: Expression; right: Expression }
>;

export interface Entry {
  readonly key: Expression;
  readonly value: Expression;
}

export type Clause =
  Node<"for", { target: Target; iterable: Expression }> | Node<"if", { condition: Expression }>;

/** Makes a dict if it has a key, and otherwise a list. */
export type Comprehension = Node<
  "comprehension",
  { key: Expression | null; value: Expression; clauses: readonly Clause[] }
>;

/** A `{value!r:spec}` in an f-string. */
export interface Field {
  readonly value: Expression;
  readonly conversion: string | null;
  readonly spec: string;
}

export type Argument =
  | Node<"positional" | "*" | "**", { value: Expression }>
  | Node<"named", { name: string; value: Expression }>;

export type CallExpression = Node<"call", { callee: Expression; args: readonly Argument[] }>;
export type Attribute = Node<"attribute", { subject: Expression; name: Name }>;
export type Index = Node<"index", { subject: Expression; index: Expression }>;

/** Only a lone `*` has no name. */
export type Parameter = Node<
  "plain" | "*" | "**",
  { name: Name | null; fallback: Expression | null }
>;

/** A `def`, or a lambda, whose body is one `return`. */
export type FunctionLiteral = Node<
  "function",
  { name: string; parameters: readonly Parameter[]; body: readonly Statement[] }
>;

/** What the interpreter hands to its host, without looking inside. */
export type HostLiteral = DiceLiteral;

export type Expression =
  | Name
  | HostLiteral
  | Chain
  | Comparison
  | Comprehension
  | CallExpression
  | Attribute
  | Index
  | FunctionLiteral
  | Node<"constant", { value: string | boolean | null }>
  | Node<"int", { value: bigint }>
  | Node<"float", { text: string }>
  // One character, from 0 to 255, for each byte.
  | Node<"bytes", { value: string }>
  | Node<"fstring", { parts: readonly (string | Field)[] }>
  | Node<"range", { low: Expression | null; high: Expression | null }>
  | Node<"list" | "tuple", { items: readonly Expression[] }>
  | Node<"dict", { entries: readonly Entry[] }>
  | Node<"unary", { operator: UnaryOperator; operand: Expression }>
  | Node<"not", { operand: Expression }>
  | Node<"and" | "or", { operands: readonly Expression[] }>
  | Node<"conditional", { branches: readonly Branch<Expression>[]; otherwise: Expression }>
  | Node<"slice", { subject: Expression; bounds: readonly (Expression | null)[] }>;

export interface Branch<Body> {
  readonly condition: Expression;
  readonly body: Body;
}

export type Target = Name | Index | Node<"unpack", { targets: readonly Target[] }>;

export type Assignment = Node<"assign", { target: Target; value: Expression }>;
export type Update = Node<
  "update",
  { target: Name | Index; operator: BinaryOperator; value: Expression }
>;
export type Loop = Node<"for", { target: Target; iterable: Expression; body: Block }>;
export type Choice = Node<"if", { branches: readonly Branch<Block>[]; otherwise: Block }>;

/** The span of a statement with a block covers only its first line. */
export type Statement =
  | Assignment
  | Update
  | Loop
  | Choice
  | Node<"def", { target: Name; value: FunctionLiteral }>
  | Node<"expression", { value: Expression }>
  | Node<"return", { value: Expression | null }>
  | Node<"break" | "continue" | "pass">;

export type Block = readonly Statement[];

export interface Module {
  readonly source: SourceText;
  readonly statements: Block;
}
