// Tells a question from conversation, which gets no answer.
import { textOf } from "../../../../grammar/input/source.js";
import { isAmong, type Token } from "../../../../grammar/words/tokens.js";

/** Terminals that mark a question as surely as a rule word does. */
const GAME_WORD =
  /^(?:@|card:|coin|reroll|explode|drop|keep|crit|double|yahtzee|half|natural|[23] times)/;
/** These are refused in a question, but are everyday words outside one. */
const EVERYDAY = /^(?:unless|except|otherwise|more|less|fewer|than|luck|[a-z])$/i;

/** Talk has no number, dice, rule word or question mark, and does not ask in known words. */
export function asksSomething(tokens: readonly Token[]): boolean {
  const isMark = (token: Token): boolean =>
    (isAmong(token, "dice", "number", "rule", "unapplied") && !EVERYDAY.test(textOf(token.span))) ||
    GAME_WORD.test(token.terminals) ||
    /^\?$|\d/.test(textOf(token.span));
  const said = tokens
    .filter((token) => !isAmong(token, "filler", "link"))
    .map(({ terminals }) => terminals)
    .join(" ");
  return (
    tokens.some(isMark) ||
    (/^(?:instead )?(?:chance |mean |howmany |all |(?:normal|even|odd)$)/.test(said) &&
      !said.includes("unknown")) ||
    /^vs |^instead (?:fail|miss)$/.test(said)
  );
}
