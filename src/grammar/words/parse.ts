// From a question in words to its frame.
//
// pieces.ts cuts the text up, tokens.ts looks the pieces up in vocabulary/, and names.ts sets aside
// those that are names or talk. clauses.peggy groups the rest into the clauses of frame.ts.
// settings.peggy reads the same tokens as values for a script or a preset.
import type { Span } from "../input/source.js";
import type { Clause, Frame, GivenValue } from "./frame.js";
import type { Token } from "./tokens.js";
import { RULES, UNAPPLIED_RULES } from "./vocabulary/rules.js";
import { CARDS } from "./vocabulary/topics.js";
import { parse as parseClauses } from "../generated/clauses.js";
import { parse as parseValues, SyntaxError as PeggyError } from "../generated/settings.js";

/** A node as the grammars give it, with offsets into the terminals. */
type Raw<Node> = Omit<Node, "span"> & { readonly start: number; readonly end: number };

/** Never throws: what fits no clause comes back as a `stray`. */
export function parseFrame(tokens: readonly Token[]): Frame {
  const { input, spanOf } = terminalsOf(tokens);
  const clauses: Raw<Clause>[] = parseClauses(input, {
    rules: RULES,
    unappliedRules: UNAPPLIED_RULES,
    cards: CARDS,
  });
  return clauses.map(({ slot, value, range, ...at }) => {
    return { slot, value, ...(range && { range }), span: spanOf(at) } as Clause;
  });
}

/** `names` are those of the tokens `name:0`, `name:1` and so on. Undefined for anything else. */
export function parseSettings(
  tokens: readonly Token[],
  names: readonly string[],
): GivenValue[] | undefined {
  const { input, spanOf } = terminalsOf(tokens);
  try {
    const settings: Raw<GivenValue>[] = parseValues(input, { names });
    return settings.map(({ name, code, ...at }) => ({ name, code, span: spanOf(at) }));
  } catch (error) {
    if (error instanceof PeggyError) return undefined;
    throw error;
  }
}

function terminalsOf(tokens: readonly Token[]): {
  input: string;
  spanOf: (at: { start: number; end: number }) => Span;
} {
  const read = tokens.filter(({ terminals }) => terminals !== "");
  const owners = read.flatMap((token) => Array<Token>(token.terminals.length + 1).fill(token));
  return {
    input: read.map(({ terminals }) => `${terminals} `).join(""),
    spanOf: ({ start, end }) => ({ ...owners[start]!.span, end: owners[end - 1]!.span.end }),
  };
}
