// Refuses a question for one of its words, before anything is made of its clauses.
import { errorAt, replaced, textOf, type Span } from "../../../../grammar/input/source.js";
import type { Clause, Frame } from "../../../../grammar/words/frame.js";
import { spanOver } from "../../../../grammar/words/names.js";
import { isAmong, unappliedRuleOf, type Token } from "../../../../grammar/words/tokens.js";
import { wordsNear } from "../../../../grammar/words/vocabulary/corrections.js";
import { isReserved } from "../../../../grammar/words/vocabulary/index.js";
import type { PresetName } from "../../language.js";
import { quote, quoteAll } from "../quote.js";
import { bareNumber } from "../write/conditions.js";

/** @throws DiceError at the name of a preset or a saved rule, which must not pass for a mere name. */
export function refuseCalls(tokens: readonly Token[], presets: readonly PresetName[]): void {
  const called = tokens.find(({ span }) => {
    const word = textOf(span).toLowerCase();
    return !isReserved(word) && presets.some(({ name }) => name === word);
  });
  if (!called) return;
  const problem = `${quote(called)} runs by name, and cannot be a part of this.`;
  throw errorAt(called.span, "syntax", problem, {
    advice: "Start with the name and put any change after it, or compare as in “2d6 vs NAME”.",
  });
}

/** @throws DiceError at a rule that cannot be applied, unless a clause took it as the name of dice. */
export function refuseUnappliedRules(frame: Frame, tokens: readonly Token[]): void {
  const token = tokens.find(
    (each) =>
      isAmong(each, "unapplied") &&
      frame.some(({ slot, span }) => slot === "stray" && span.start === each.span.start),
  );
  if (!token) return;
  const { advice, instead } = unappliedRuleOf(token)!;
  throw errorAt(token.span, "syntax", `I cannot apply ${quote(token)}.`, {
    advice,
    mends: [...(instead ? [replaced(token.span, instead)] : []), without([token], tokens)],
  });
}

export function refuseUnmatchedBrackets(tokens: readonly Token[]): void {
  const bracket = unmatchedBracket(tokens);
  if (!bracket) return;
  throw errorAt(bracket.span, "syntax", "This bracket has no partner.", {
    mends: [replaced(bracket.span, "")],
  });
}

function unmatchedBracket(tokens: readonly Token[]): Token | undefined {
  const open: Token[] = [];
  for (const token of tokens) {
    if (token.terminals === "(") open.push(token);
    else if (token.terminals === ")" && !open.pop()) return token;
  }
  return open[0];
}

export function refuseUnknownWords(tokens: readonly Token[]): void {
  const unknown = tokens.filter((token) => isAmong(token, "unknown"));
  const [first] = unknown;
  if (!first) return;
  const near = wordsNear(textOf(first.span).toLowerCase()).slice(0, 2);
  throw errorAt(first.span, "syntax", `I do not understand ${quoteAll(unknown, "or")}.`, {
    advice: "Say it another way, or put a name in [brackets].",
    mends: [
      without(unknown, tokens),
      ...near.map((word) => replaced(first.span, word)),
      ...tokens
        .filter((token) => isAmong(token, "dice"))
        .slice(0, 1)
        .map(({ span }) => textOf(span)),
    ],
  });
}

/** The text less some words, and less any "with" that led to one of them. */
function without(some: readonly Token[], tokens: readonly Token[]): string {
  const { code } = some[0]!.span.source;
  let [text, copied] = ["", 0];
  for (const [index, token] of tokens.entries()) {
    const leads = token.terminals === "with" && some.includes(tokens[index + 1]!);
    if (!leads && !some.includes(token)) continue;
    text += code.slice(copied, token.span.start);
    copied = token.span.end;
  }
  return text + code.slice(copied);
}

/** "4 players roll a d20" is 4d20, but with a bonus or a target each roll stands alone. */
export function refuseCountedThings(frame: Frame, tokens: readonly Token[]): void {
  const hasTarget = frame.some(({ slot }) => ["ac", "dc", "target", "bonus"].includes(slot));
  const isMisread = ({ slot, value }: Clause): boolean =>
    slot === "roll"
      ? hasTarget || value.terms.length > 1
      : slot === "test" && bareNumber(value.condition) !== undefined;
  const things = numbersOfThings(tokens).find(({ start }) =>
    frame.some((clause) => clause.span.start === start && isMisread(clause)),
  );
  if (!things) return;
  throw errorAt(things, "syntax", `I cannot tell what ${quote({ span: things })} do here.`, {
    advice: "If each is one roll, say so, as in “3 times” or “3 attacks”.",
    mends: [replaced(things, `${textOf(things).split(" ")[0]} times`)],
  });
}

/** Filler that can be counted, as plural names can. */
const PEOPLE = /^(?:players|people|characters|pcs|guys)$/i;

/** In "3 potions of 2d4+2" the number counts potions, and is no total, face or number of dice. */
function numbersOfThings(tokens: readonly Token[]): Span[] {
  return tokens.flatMap((token, index) => {
    const [next, after] = tokens.slice(index + 1, index + 3);
    if (!next || !isAmong(token, "number") || !/^\d+$/.test(token.terminals)) return [];
    const noun = textOf(next.span);
    if (next.terminals === "of" && after && /^us$/i.test(textOf(after.span))) {
      return [spanOver([token, after])];
    }
    const isPlural = isAmong(next, "name") && /[^s']s$/i.test(noun);
    return isPlural || PEOPLE.test(noun) ? [spanOver([token, next])] : [];
  });
}
