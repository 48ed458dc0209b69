// Changes a program as a thread asks. Each change is made in its code, which is then parsed again.
import type { Limits } from "../../../common/limits.js";
import { masked, plainCode, sliceOf } from "../../../grammar/anydice/clean.js";
import { parseExpression } from "../../../grammar/anydice/parse.js";
import {
  isBracketed,
  isWrittenNumber,
  namesSetIn,
  nodesIn,
  type Assignment,
  type Block,
  type Expression,
  type Statement,
} from "../../../grammar/anydice/tree.js";
import { checkSize } from "../../../grammar/input/clean.js";
import { textOf, type SourceText, type Span } from "../../../grammar/input/source.js";
import type { NamedValue, Values } from "../language.js";
import { oneLine } from "./results/titles.js";
import type { Parsed } from "./run.js";
import { BUILTINS } from "./values/builtins.js";
import { sidesOf } from "./values/operators.js";

type Edit = readonly [span: Span, code: string];

/** A name and a colon, or a bracket. A colon inside braces repeats an item, and sets nothing. */
const NAME_OR_BRACKET = /(?<![A-Za-z_])([A-Za-z_]+)[ \t]*:|[{[(]|[}\])]/g;

const SIGN_OR_VERSUS = /^(?:([-+*/]|[<>]=?|!?=)=?|vs\b\.?|versus\b)/i;

/** The variables that are set outside any block, as they are first set. */
export function namedValues(statements: Block): NamedValue[] {
  return Array.from(assignmentsByName(statements).values(), ([first]) => {
    const { name, value } = first!;
    return { name, code: oneLine(value.span), isNumber: isWrittenNumber(value) };
  });
}

/**
 * The assignments that a new value replaces: a variable's first, and any later one that starts it
 * afresh. One that works on from other variables, as `N: N + 1` does, is a step and stays.
 */
function assignmentsByName(statements: Block): Map<string, Assignment[]> {
  const byName = new Map<string, Assignment[]>();
  for (const statement of statements) {
    if (statement.kind !== "assignment") continue;
    const earlier = byName.get(statement.name);
    if (!earlier) byName.set(statement.name, [statement]);
    else if (!nodesIn([statement]).some(({ kind }) => kind === "variable")) earlier.push(statement);
  }
  return byName;
}

/** @throws DiceError if some code is not an AnyDice value. */
export function codeWithValues(program: Parsed, values: Values, limits: Limits): string {
  const byName = assignmentsByName(program.statements);
  const edits = [...values].flatMap(([name, typed]) => {
    const code = textOf(parseExpression(plainCode(typed, limits), limits).span);
    return (byName.get(name) ?? []).map(({ value }): Edit => [value.span, code]);
  });
  return edited(program, edits, limits);
}

/**
 * The values of a reply that only sets variables which the program has: `N: 5`, and also
 * `N: 1..10`, which is a sweep and no AnyDice.
 */
export function valuesIn(reply: string, { statements }: Parsed): Values | undefined {
  const bare = masked(reply);
  if (/\b(?:output|function|loop|set|if)\b/.test(bare)) return undefined;
  const names: RegExpExecArray[] = [];
  let depth = 0;
  for (const match of bare.matchAll(NAME_OR_BRACKET)) {
    if (match[1] === undefined) depth += "{[(".includes(match[0]) ? 1 : -1;
    else if (depth === 0) names.push(match);
  }
  const [first] = names;
  if (!first || bare.slice(0, first.index).trim() !== "") return undefined;
  // `Stats: 3d6` may be a labelled roll. A name in capitals is meant as a variable, even if misspelt.
  const known = assignmentsByName(statements);
  const isVariable = (name: string): boolean =>
    /^[A-Z_]+$/.test(name) || known.has(name.toUpperCase());
  if (!names.every(([, name]) => isVariable(name!))) return undefined;
  return new Map(
    names.map(({ 0: head, 1: name, index }, place) => {
      const code = bare.slice(index + head.length, names[place + 1]?.index);
      return [name!, code.trim().replace(/[,;]$/, "").trim()];
    }),
  );
}

/** Whether a reply only gives settings and functions, which take the place of the program's own. */
export function isRevision({ statements }: Parsed): boolean {
  return (
    statements.length > 0 && statements.every((statement) => subjectOf(statement) !== undefined)
  );
}

export function revisedCode(program: Parsed, reply: Parsed, limits: Limits): string {
  const edits: Edit[] = [];
  const added: string[] = [];
  const nodes = nodesIn(program.statements);
  for (const [subject, statement] of new Map(
    reply.statements.map((each) => [subjectOf(each), each]),
  )) {
    const olds = nodes.filter((node) => subjectOf(node) === subject);
    if (olds.length === 0) added.push(textOf(statement.span));
    edits.push(...olds.map(({ span }): Edit => [span, textOf(statement.span)]));
  }
  return [...added, edited(program, edits, limits)].join("\n");
}

/** What a setting or a definition is about: `"explode depth"` or `[attack ?]`. */
export function subjectOf(node: Expression | Statement): string | undefined {
  if (node.kind === "setting") return `"${node.key.text}"`;
  return node.kind === "function" ? `[${node.shape}]` : undefined;
}

/**
 * Whether a reply asks more of the program before it: it only has outputs, or it uses a name that
 * it does not define. A whole new program must not inherit the old one's settings and functions.
 */
export function buildsOnEarlier({ statements }: Parsed): boolean {
  if (statements.every(({ kind }) => kind === "output")) return statements.length > 0;
  const nodes = nodesIn(statements);
  const shapes = new Set(nodes.flatMap((node) => (node.kind === "function" ? [node.shape] : [])));
  const names = namesSetIn(statements);
  const readsItself = (statement: Statement, place: number): boolean =>
    statement.kind === "assignment" &&
    nodesIn([statement]).some((node) => node.kind === "variable" && node.name === statement.name) &&
    !namesSetIn(statements.slice(0, place)).has(statement.name);
  return (
    statements.some(readsItself) ||
    nodes.some((node) =>
      node.kind === "call"
        ? !shapes.has(node.shape) && !BUILTINS.has(node.shape)
        : node.kind === "variable" && !names.has(node.name),
    )
  );
}

/** The program without its outputs, and then the reply. */
export function continuedCode(program: Parsed, reply: Parsed, limits: Limits): string {
  const outputs = nodesIn(program.statements).filter(({ kind }) => kind === "output");
  const silent = edited(
    program,
    outputs.map(({ span }): Edit => [span, ""]),
    limits,
  );
  return `${silent.replaceAll(/\n\s*\n/g, "\n\n").trim()}\n${reply.source.code}`.trim();
}

/**
 * The program with a reply such as `+ 2` or `>= 15` applied to each output, or with the roll of
 * `vs 2d8` shown too. Undefined if the reply is no such thing.
 * @throws DiceError if what follows the sign is not an AnyDice value.
 */
export function extendedCode(
  program: Parsed,
  reply: SourceText,
  limits: Limits,
): string | undefined {
  const [start, sign] = SIGN_OR_VERSUS.exec(reply.code) ?? [];
  const outputs = nodesIn(program.statements).filter((node) => node.kind === "output");
  if (start === undefined || outputs.length === 0) return undefined;
  const operand = parseExpression(sliceOf(reply, start.length, reply.code.length), limits);
  const code = oneLine(operand.span);
  if (sign === undefined) return `${program.source.code}\noutput ${code}`;

  const step = `${sign} ${code}`;
  const isTest = /^[<>=!]/.test(sign) || (sidesOf(operand) !== undefined && !isBracketed(operand));
  const edits = outputs.flatMap(({ value, title }): Edit[] => {
    // A test keeps its target under `+ 2`, and gets a new one under `>= 15`.
    const sides = sidesOf(value);
    const roll = sides?.left ?? value;
    const needsBrackets =
      roll.kind === "chain" && roll.links[0]?.operator !== "d" && !isBracketed(roll);
    const target = sides && !isTest ? ` ${sides.relation} ${textOf(sides.right.span)}` : "";
    const left = needsBrackets ? `(${textOf(roll.span)})` : textOf(roll.span);
    const edit: Edit = [value.span, `${left} ${step}${target}`];
    return title?.text ? [edit, [title.span, `"${title.text} ${step}"`]] : [edit];
  });
  return edited(program, edits, limits);
}

function edited({ source: { code } }: Parsed, edits: readonly Edit[], limits: Limits): string {
  let [result, done] = ["", 0];
  for (const [{ start, end }, text] of edits.toSorted(([a], [b]) => a.start - b.start)) {
    // Spaces keep the new text from running into the tokens beside it.
    const spaceAt = (offset: number): string => (/\w/.test(code.charAt(offset)) ? " " : "");
    result += code.slice(done, start) + spaceAt(start - 1) + text + spaceAt(end);
    done = end;
    // A long reply that goes into many places is refused before it fills the memory.
    if (result.length > limits.codeBytes) checkSize(result, "codeBytes", limits);
  }
  return result + code.slice(done);
}
