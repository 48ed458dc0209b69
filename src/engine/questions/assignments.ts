// The one reader of `name=value`, for replies, preset calls and `--set`.
import type { Values } from "../languages/language.js";

/** A string, a comment, a word with any `=` after it, or one other character. */
const PIECE = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*|(?<name>[a-z_]\w*)[ \t]*=(?!=)|\w+|[^]/gi;

/**
 * Reads `damage=2d6 + 3, ac=15`. A value ends at the next name that stands outside brackets and
 * quotes, so spaces, commas, semicolons, line breaks and "and" all part them.
 * Undefined if the text holds anything but assignments.
 */
export function readAssignments(code: string): Values | undefined {
  const assignments: { name: string; value: string; isClosed: boolean }[] = [];
  let depth = 0;
  for (const { 0: piece, groups } of code.matchAll(PIECE)) {
    const current = assignments.at(-1);
    if (piece.startsWith("#")) continue;
    if (depth === 0 && groups?.name !== undefined && !isInLambda(current)) {
      assignments.push({ name: groups.name, value: "", isClosed: false });
    } else if (depth === 0 && (piece === ";" || piece === "\n")) {
      if (current) current.isClosed = true;
    } else if (current && !current.isClosed) {
      current.value += piece;
      if ("([{".includes(piece)) depth++;
      if (")]}".includes(piece)) depth--;
    } else if (piece.trim() !== "") {
      return undefined;
    }
  }
  if (assignments.length === 0) return undefined;
  return new Map(assignments.map(({ name, value }) => [name, withoutSeparator(value)]));
}

/** There, `name=` gives a parameter its default. */
function isInLambda(assignment: { value: string; isClosed: boolean } | undefined): boolean {
  return assignment?.isClosed === false && assignment.value.trimStart().startsWith("lambda ");
}

function withoutSeparator(value: string): string {
  const trimmed = value.trim();
  const withoutAnd = trimmed.endsWith(" and") ? trimmed.slice(0, -" and".length).trim() : trimmed;
  return withoutAnd.endsWith(",") ? withoutAnd.slice(0, -1).trim() : withoutAnd;
}

/** "dc = 18, bonus = 7", which `readAssignments` reads back. */
export function writeAssignments(values: Values): string {
  return Array.from(values, ([name, value]) => `${name} = ${value}`).join(", ");
}
