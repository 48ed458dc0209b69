// A script's named values are its top-level assignments. Setting one replaces its first.
import { DiceError, orRefusal } from "../../../common/errors.js";
import type { Limits } from "../../../common/limits.js";
import { clean } from "../../../grammar/input/clean.js";
import { textOf, type Span } from "../../../grammar/input/source.js";
import { parseScript } from "../../../grammar/script/parse.js";
import type { Assignment, Expression, Module, Statement } from "../../../grammar/script/tree.js";
import type { NamedValue, Values } from "../language.js";
import { freeNames } from "./starlark/index.js";

/** For each assignment that is replaced, the one that takes its place. */
type Replacements = ReadonlyMap<Statement, Assignment>;

const WORDS = /^\p{L}[\p{L}\d _-]*$/u;
const DICE = /(?:\b|\d)d\d/;
const YES_OR_NO = new Map([
  ...["true", "yes", "on"].map((word) => [word, "True"] as const),
  ...["false", "no", "off"].map((word) => [word, "False"] as const),
]);

function firstAssignments(modules: readonly Module[]): Map<string, Assignment> {
  const first = new Map<string, Assignment>();
  for (const statement of modules.flatMap(({ statements }) => statements)) {
    if (statement.kind !== "assign" || statement.target.kind !== "name") continue;
    if (!first.has(statement.target.name)) first.set(statement.target.name, statement);
  }
  return first;
}

/** All that follows the sign, with any brackets that the value's own span leaves out. */
function valueSpan({ span: { source, end }, target }: Assignment): Span {
  const afterSign = source.code.indexOf("=", target.span.end) + 1;
  return { source, start: afterSign + source.code.slice(afterSign, end).search(/\S/), end };
}

export function namedValues(modules: readonly Module[]): NamedValue[] {
  const numbers = new Set<string>();
  return Array.from(firstAssignments(modules), ([name, assignment]) => {
    if (isNumber(assignment.value, numbers)) numbers.add(name);
    return { name, code: textOf(valueSpan(assignment)), isNumber: numbers.has(name) };
  });
}

function isNumber(value: Expression, numbers: ReadonlySet<string>): boolean {
  switch (value.kind) {
    case "int":
    case "float":
      return true;
    case "name":
      return numbers.has(value.name);
    case "unary":
      return isNumber(value.operand, numbers);
    case "chain":
      return (
        isNumber(value.first, numbers) &&
        value.links.every(({ operand }) => isNumber(operand, numbers))
      );
    default:
      return false;
  }
}

/** Parses only the new values, so that a sweep does not parse the script again at each point. */
export function assignmentsFor(
  values: Values,
  modules: readonly Module[],
  limits: Limits,
): Replacements {
  const first = firstAssignments(modules);
  return new Map(
    Array.from(values, ([name, code]) => {
      const old = first.get(name)!;
      const meant = first.has(code) ? code : asLiteral(code, old.value);
      return [old, parseAssignment(name, meant, limits)];
    }),
  );
}

/** People write `yes` for True, and leave the quotes off words, and off notation that is kept as text. */
function asLiteral(code: string, old: Expression): string {
  if (old.kind !== "constant" || code === "None") return code;
  if (typeof old.value === "boolean") return YES_OR_NO.get(code.toLowerCase()) ?? code;
  if (typeof old.value !== "string" || /["'\\]/.test(code)) return code;
  return WORDS.test(code) || DICE.test(old.value) ? `"${code}"` : code;
}

function parseAssignment(name: string, code: string, limits: Limits): Assignment {
  const module = orRefusal(() => parseScript(clean(`${name} = ${code}`, limits), limits));
  if (module instanceof DiceError && module.kind === "limit") throw module;
  const [statement, another] = module instanceof DiceError ? [] : module.statements;
  if (statement?.kind === "assign" && !another) return statement;
  throw new DiceError("syntax", `The value given for ${name} cannot be read.`, {
    advice: "Give a number, dice, or text in quotes.",
  });
}

export function withAssignments(modules: readonly Module[], replacements: Replacements): Module[] {
  return modules.map(({ source, statements }) => ({
    source,
    statements: statements.map((statement) => replacements.get(statement) ?? statement),
  }));
}

/** One script that holds all the modules, with the new values written in. */
export function textOfScript(modules: readonly Module[], replacements: Replacements): string {
  const textOfModule = (module: Module): string => {
    const { code } = module.source;
    let [text, copied] = ["", 0];
    const rewrite = ({ start, end }: Span, replacement: string): void => {
      text += code.slice(copied, start) + replacement;
      copied = end;
    };
    for (const statement of module.statements) {
      const replacement = replacements.get(statement);
      if (replacement && statement.kind === "assign") {
        rewrite(valueSpan(statement), textOf(valueSpan(replacement)));
      }
    }
    // A bare last expression is shown only where nothing else is, so among more it needs a call.
    const bare = modules.length > 1 && bareResult(module);
    if (bare) rewrite(bare, `output(${textOf(bare)})`);
    return text + code.slice(copied);
  };
  return modules.map(textOfModule).join("\n");
}

function bareResult(module: Module): Span | undefined {
  const last = module.statements.at(-1);
  const names = freeNames(module);
  const isBare = last?.kind === "expression" && !names.has("output") && !names.has("print");
  return isBare ? last.span : undefined;
}
