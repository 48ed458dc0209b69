// Modifiers that stand where they have no dice to act on.
import { errorAt, replaced, spanOver, textOf } from "../../../../../grammar/input/source.js";
import type { Expression, Modifier, Suffix, Term } from "../../../../../grammar/notation/tree.js";
import { quoted } from "../../quoting.js";
import { note, type CheckContext } from "../context.js";
import { allOf, diceTermsIn } from "../links.js";

/** `terms` are those of the expression, up to the one that has the modifier. */
export function refuseMisplaced({ span, kind }: Suffix, terms: readonly Term[]): never {
  const dice = terms.flatMap(diceTermsIn).at(-1);
  const modifier = quoted(span);
  if (/^x$/i.test(modifier)) {
    throw errorAt(span, "syntax", "x does not multiply here.", {
      advice: "Write * to multiply, as in 2*3d6.",
      mends: [replaced(span, "*")],
    });
  }
  if (!dice && kind === "select" && /^k\d/i.test(modifier)) {
    throw errorAt(span, "syntax", "This names no dice.", {
      advice: "Roll and keep, as in 5k3, is written 5d10!!kh3.",
      mends: [replaced(span, `d10!!kh${modifier.slice(1)}`)],
    });
  }
  const spaced = `${/^[a-z]{4}|\s/i.test(modifier) ? " " : ""}${modifier}`;
  const fitsTotal = kind === "count" || kind === "clamp";
  const mends: string[] = [];
  if (modifier === "!" && / \p{L}/u.test(span.source.code.slice(span.end, span.end + 2)))
    mends.push(replaced(span, "#"));
  if (dice && dice.primary.span.end <= span.start) {
    const between = { ...span, start: dice.primary.span.end, end: span.start };
    mends.push(replaced(spanOver(between, span), spaced + textOf(between).replace(/,? ?$/, "")));
  }
  const total = { ...span, start: terms[0]!.span.start, end: span.start };
  if (fitsTotal) mends.push(replaced(total, `{${textOf(total).trim()}}`));
  const example = `${dice ? quoted(dice.primary.span) : "4d6"}${spaced}`;
  throw errorAt(
    span,
    "syntax",
    `${modifier} works on dice, so it goes straight after them, as in ${example}.`,
    {
      advice: fitsTotal ? `For a total, put it in braces: {d20+5}${modifier}.` : undefined,
      mends,
    },
  );
}

/** In Roll20, `{4d6}kh3` keeps three dice. Here the braces hold one total. */
export function checkLoneMember(
  { primary }: Term,
  [member, another]: readonly Expression[],
  modifiers: readonly Modifier[],
  context: CheckContext,
): void {
  const [select] = allOf(modifiers, "select");
  if (!member || another || !select) return;
  const problem = `Braces make one total of ${quoted(member.span)}, so ${quoted(select.span)} has nothing to choose from.`;
  const advice = "To choose among dice, write 4d6kh3, or 3d6; 3d8; m[1,2]kh3 for mixed dice.";
  const meant = amongDice(member, primary.span.start === 0);
  const text = meant && replaced(primary.span, meant);
  if (select.keeps && select.count === 1) note(context, `${problem} ${advice}`, text);
  else throw errorAt(select.span, "syntax", problem, { advice, mends: text ? [text] : [] });
}

/** A set of all the dice that are added up in the expression, if it is nothing but dice. */
function amongDice({ first, steps }: Expression, mayAddInstructions: boolean): string | undefined {
  const terms = [first, ...steps.map(({ term }) => term)];
  const isSumOfDice =
    steps.every(({ operator }) => operator.sign === "+") &&
    terms.every(({ primary, negated }) => primary.kind === "dice" && !negated);
  if (!isSumOfDice || (steps.length > 0 && !mayAddInstructions)) return undefined;
  const sets = terms.map(({ span }) => textOf(span));
  if (steps.length === 0) return sets[0];
  return `${sets.join("; ")}; m[${sets.map((_, index) => index + 1).join(",")}]`;
}
