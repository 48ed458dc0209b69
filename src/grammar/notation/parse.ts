import { LimitError } from "../../common/errors.js";
import { parse, SyntaxError as PeggyError } from "../generated/notation.js";
import { errorAt, type SourceText } from "../input/source.js";
import { describeMistake } from "./mistakes.js";
import { withSweep } from "./ranges/index.js";
import type { Continuation, Notation, Term } from "./tree.js";

/** Throws a syntax error for anything that is not evidently notation, scripts included. */
export function parseNotation(source: SourceText): Notation {
  const tree: Notation = withSweep(parseAs("Notation", source));
  if (someTerm(tree, ({ primary }) => primary.kind !== "number")) return tree;
  const hasWords =
    someTerm(tree, hasBareLabel) || tree.instructions.some(({ title }) => title !== null);
  // "5 more minutes" is talk, and not the number 5 with a label.
  if (hasWords || tree.sweep) {
    throw errorAt(tree.span, "syntax", "There are no dice here.", {
      advice: "Write them like this: 3d6.",
    });
  }
  return tree;
}

/** Parses a reply that has no first operand of its own. Its ranges are left as they are written. */
export function parseContinuation(source: SourceText): Continuation {
  return parseAs("Continuation", source);
}

/** Whether any term outside brackets passes the test. */
export function someTerm({ instructions }: Notation, test: (term: Term) => boolean): boolean {
  return instructions.some(
    ({ expression: { first, steps } }) => test(first) || steps.some(({ term }) => test(term)),
  );
}

export function hasBareLabel({ suffixes }: Term): boolean {
  return suffixes.some((suffix) => suffix.kind === "label" && suffix.bare);
}

function parseAs<Tree>(startRule: "Notation" | "Continuation", source: SourceText): Tree {
  try {
    return parse(source.code, { startRule, grammarSource: source });
  } catch (error) {
    // The scanner does not count brackets in what it takes for a string, such as 'these.
    if (error instanceof RangeError) {
      throw new LimitError("nesting", "This is nested too deeply.", "Use fewer brackets.");
    }
    if (!(error instanceof PeggyError)) throw error;
    throw describeMistake(source, error.location.start.offset, error.message);
  }
}
