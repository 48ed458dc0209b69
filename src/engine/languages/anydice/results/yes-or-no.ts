// AnyDice has no type for truth, so whether an output answers yes or no is read from its code.
// Its values cannot tell alone: `1d{0,1}` beside `2d{0,1}` is a count that happens to stop at 1.
import type { Budget } from "../../../../common/budget.js";
import {
  nodesIn,
  type Block,
  type Expression,
  type Statement,
} from "../../../../grammar/anydice/tree.js";
import { isComparison } from "../values/operators.js";

/** Tells whether an expression can only be a test, through the program's variables and functions. */
export function testFinder(program: Block, budget: Budget): (node: Expression) => boolean {
  let origins: Map<string, Expression[]> | undefined;
  return (root) => {
    origins ??= originsIn(program);
    // A set is walked to its end, with whatever is added on the way.
    const reached = new Set([root]);
    for (const node of reached) {
      const sources = origins.get(nameOf(node) ?? "") ?? [];
      budget.spend(20 + 5 * sources.length, "Reading this program");
      if (sources.length === 0 && !isTest(node)) return false;
      for (const source of sources) reached.add(source);
    }
    return true;
  };
}

function isTest(node: Expression): boolean {
  switch (node.kind) {
    case "number":
      return node.value <= 1;
    case "prefix":
      // A function gives `d{}` to leave a run out.
      return (
        node.operator === "!" ||
        (node.operand.kind === "sequence" && node.operand.items.length === 0)
      );
    case "chain":
      return node.links.every(({ operator }) => isComparison(operator) || "&|".includes(operator));
    case "call":
      return node.shape === "? contains ?";
    default:
      return false;
  }
}

/** What each variable is set to, and what each function gives. */
function originsIn(program: Block): Map<string, Expression[]> {
  const origins = new Map<string, Expression[]>();
  let lastFunction = "";
  for (const node of nodesIn(program)) {
    if (node.kind === "function") lastFunction = `[${node.shape}]`;
    if (node.kind !== "assignment" && node.kind !== "result") continue;
    const name = node.kind === "assignment" ? node.name : lastFunction;
    if (!origins.has(name)) origins.set(name, []);
    origins.get(name)!.push(node.value);
  }
  return origins;
}

function nameOf(node: Expression | Statement): string | undefined {
  if (node.kind === "call") return `[${node.shape}]`;
  return node.kind === "variable" ? node.name : undefined;
}
