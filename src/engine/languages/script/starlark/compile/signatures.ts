// The rules on the order of parameters and of arguments, which the grammar leaves open.
import type { Argument, Parameter } from "../../../../../grammar/script/tree.js";
import { errorAt, type Span } from "../../../../../grammar/input/source.js";

const ARGUMENT_ORDER = ["positional", "named", "*", "**"];

export function checkParameters(parameters: readonly Parameter[]): void {
  const names = new Set<string>();
  let hasDefault = false;
  let hasStar = false;
  for (const [place, parameter] of parameters.entries()) {
    const { kind, name, span } = parameter;
    const next = parameters[place + 1];
    if (name) checkNew(name.name, names, span);
    if (kind === "**" && next) refuse(span, "A parameter with ** must come last.");
    if (kind === "*" && hasStar) refuse(span, "A function can have only one parameter with *.");
    if (!name && next?.kind !== "plain") refuse(span, "A lone * must be followed by a name.");
    if (kind !== "plain" && parameter.fallback) refuse(span, "A parameter with * has no default.");
    if (kind === "plain" && !parameter.fallback && hasDefault && !hasStar) {
      refuse(span, "Put the parameters that have no default before those that have one.");
    }
    hasDefault ||= parameter.fallback !== null;
    hasStar ||= kind === "*";
  }
}

export function checkArguments(args: readonly Argument[]): void {
  const names = new Set<string>();
  let earliest = 0;
  for (const argument of args) {
    const rank = ARGUMENT_ORDER.indexOf(argument.kind);
    if (rank < earliest) {
      refuse(
        argument.span,
        "Give plain values first, then named ones, then one *list and one **dict.",
      );
    }
    if (argument.kind === "named") checkNew(argument.name, names, argument.span);
    earliest = argument.kind.startsWith("*") ? rank + 1 : rank;
  }
}

function checkNew(name: string, names: Set<string>, span: Span): void {
  if (names.has(name)) refuse(span, `The name ${name} appears twice here.`, "Leave one out.");
  names.add(name);
}

function refuse(span: Span, problem: string, advice?: string): never {
  throw errorAt(span, "syntax", problem, { advice });
}
