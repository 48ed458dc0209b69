import { DiceError } from "../../common/errors.js";
import type { Limits } from "../../common/limits.js";
import { tooDeep } from "../input/scanner.js";
import type { Block, Branch, Expression, Name, Parameter, Statement, Target } from "./tree.js";
import { errorAt, type Span } from "../input/source.js";

/** The part of a compound statement up to its colon. */
type Header = { readonly span: Span } & (
  | { readonly kind: "if" | "elif"; readonly condition: Expression }
  | { readonly kind: "else" }
  | { readonly kind: "for"; readonly target: Target; readonly iterable: Expression }
  | { readonly kind: "def"; readonly name: Name; readonly parameters: readonly Parameter[] }
);

export interface LogicalLine {
  readonly indent: string;
  readonly span: Span;
  readonly header: Header | null;
  /** After a header, empty if the body is on the lines below. */
  readonly statements: Block;
}

/** A block being filled, and the `if` in it that an `elif` or `else` would continue. */
interface OpenBlock {
  readonly statements: Statement[];
  choice?: { branches: Branch<Block>[]; otherwise: Statement[] } | undefined;
}

/** Nests lines by their indentation. */
export function nestLines(lines: readonly LogicalLine[], limits: Limits): Block {
  const top: OpenBlock = { statements: [] };
  const open = [top];
  for (const [index, depth] of depthsOf(lines).entries()) {
    const { header, statements, span } = lines[index]!;
    if (depth > limits.nesting) throw tooDeep(span, limits);
    open.length = depth + 1;
    const block = open[depth]!;
    if (header) open.push({ statements: openBody(header, block) });
    else block.choice = undefined;
    for (const statement of statements) open.at(-1)!.statements.push(statement);
  }
  return top.statements;
}

/** Adds a header to its block, and returns the body that the next lines fill. */
function openBody(header: Header, block: OpenBlock): Statement[] {
  const { span } = header;
  const { choice } = block;
  const body: Statement[] = [];
  block.choice = undefined;
  if (header.kind === "def") {
    const { name, parameters } = header;
    const value = { kind: "function", span, name: name.name, parameters, body } as const;
    block.statements.push({ kind: "def", span, target: name, value });
  } else if (header.kind === "for") {
    block.statements.push({ ...header, body });
  } else if (header.kind === "if") {
    block.choice = { branches: [{ condition: header.condition, body }], otherwise: [] };
    block.statements.push({ kind: "if", span, ...block.choice });
  } else if (!choice) {
    throw errorAt(span, "syntax", `This ${header.kind} has no if.`, {
      advice: "Line it up with the if that it belongs to.",
    });
  } else if (header.kind === "else") {
    return choice.otherwise;
  } else {
    choice.branches.push({ condition: header.condition, body });
    block.choice = choice;
  }
  return body;
}

/** Editors show a tab as four or eight spaces. Either will do, as long as only one makes sense. */
function depthsOf(lines: readonly LogicalLine[]): number[] {
  const narrow = depthsWithTabsOf(4, lines);
  const wide = lines.some(({ indent }) => indent.includes("\t"))
    ? depthsWithTabsOf(8, lines)
    : narrow;
  if (wide instanceof DiceError) {
    if (narrow instanceof DiceError) throw narrow;
    return narrow;
  }
  const unclear = Array.isArray(narrow) && lines.find((_, index) => narrow[index] !== wide[index]);
  if (!unclear) return wide;
  throw errorAt(
    unclear.span,
    "syntax",
    "Tabs and spaces are mixed, so this line could be in two blocks.",
    { advice: "Use only spaces." },
  );
}

function depthsWithTabsOf(tab: number, lines: readonly LogicalLine[]): number[] | DiceError {
  const columns = [0];
  const depths: number[] = [];
  let awaiting: Header | null = null;
  for (const { indent, span, header, statements } of lines) {
    let column = 0;
    for (const space of indent) column += space === "\t" ? tab - (column % tab) : 1;
    if (awaiting && column <= columns.at(-1)!) break;
    if (awaiting) columns.push(column);
    while (column < columns.at(-1)!) columns.pop();
    if (column !== columns.at(-1)) {
      return errorAt(span, "syntax", "This line's indentation matches no line above it.", {
        advice:
          "Line it up with the others in its block: only a line that ends in a colon starts a deeper one.",
      });
    }
    depths.push(columns.length - 1);
    awaiting = statements.length === 0 ? header : null;
  }
  if (!awaiting) return depths;
  return errorAt(awaiting.span, "syntax", `This ${awaiting.kind} has nothing in it.`, {
    advice: "Indent the lines that belong to it by four spaces.",
  });
}
