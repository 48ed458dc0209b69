// People write `adv` after the whole roll as often as after its die. This finds the die.
import { MOST_SUGGESTIONS } from "../../../../common/suggestions.js";
import { errorAt, replaced, textOf, type Span } from "../../../../grammar/input/source.js";
import type { Dice, Modifier, Term } from "../../../../grammar/notation/tree.js";
import { quoted } from "../quoting.js";
import { type CheckContext } from "./context.js";
import { diceTermsIn, hasSuffix, isComparison, type Link } from "./links.js";
import { single } from "./sets/rules.js";

/** Takes each `adv` and `dis` that belongs to another term off its own, and grants it there. */
export function moveAdvantage(links: readonly Link[], context: CheckContext): Link[] {
  return links.map((link, index) => {
    const { term } = link;
    const word = single(term.suffixes.filter((suffix) => suffix.kind === "advantage"));
    if (!word) return link;
    const die = dieFor(word, links, index, context);
    if (die === term.primary) return link;
    context.granted.set(die, word);
    return {
      ...link,
      term: { ...term, suffixes: term.suffixes.filter((suffix) => suffix !== word) },
    };
  });
}

/** Looks within the term, then on its side of a comparison, then everywhere: first for a d20. */
function dieFor(
  word: Modifier,
  links: readonly Link[],
  index: number,
  context: CheckContext,
): Dice {
  const { term } = links[index]!;
  const endsSide = index === links.length - 1 || isComparison(links[index + 1]);
  const isLeading = word.span.start < term.primary.span.start;
  if (term.primary.kind === "dice" && (isLeading || !endsSide || isD20(term))) return term.primary;

  context.budget.spend(
    50 * (links.at(-1)!.term.span.end - links[0]!.term.span.start),
    "Reading this",
  );
  const sideStart = links.findLastIndex((link, at) => at <= index && isComparison(link));
  const nextSide = links.findIndex((link, at) => at > index && isComparison(link));
  const side = links.slice(Math.max(0, sideStart), nextSide < 0 ? undefined : nextSide);
  const scopes = [[{ term }], side, links].map((scope) =>
    scope.flatMap((link) => diceTermsIn(link.term)),
  );
  const isFree = (other: Term): boolean =>
    other === term ||
    (other.primary.kind === "dice" &&
      !context.granted.has(other.primary) &&
      !hasSuffix(other, "advantage"));
  const candidates = [...scopes.map((terms) => terms.filter(isD20)), ...scopes];
  const found = candidates.find((terms) => terms.length === 1 && isFree(terms[0]!))?.[0]?.primary;
  if (found?.kind === "dice") return found;
  throw errorAt(
    word.span,
    "syntax",
    `It is not clear which die "${quoted(word.span)}" belongs to.`,
    {
      advice: "Write it once, straight after that die: d20 adv + 5.",
      mends: scopes[2]!
        .filter(isFree)
        .slice(0, MOST_SUGGESTIONS)
        .flatMap(({ primary }) => movedTo(primary.span, word.span)),
    },
  );
}

/** The whole text with the word straight after an earlier die. */
function movedTo(die: Span, word: Span): string[] {
  if (die.end > word.start) return [];
  const between = { ...die, start: die.end, end: word.start };
  return [replaced({ ...between, end: word.end }, ` ${textOf(word)}${textOf(between).trimEnd()}`)];
}

function isD20({ primary }: Term): boolean {
  if (primary.kind !== "dice" || primary.faces.kind !== "number") return false;
  // A range of sides passes through 20, and the word must stay with one die all along it.
  return Number(textOf(primary.faces.span)) === 20;
}
