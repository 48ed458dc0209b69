// Reads a text as a question: its frame, and what the answer must say about the words left out.
import { DiceError, LimitError } from "../../../common/errors.js";
import { listed } from "../../../common/wording.js";
import { errorAt, replaced, textOf } from "../../../grammar/input/source.js";
import type { Clause, Frame } from "../../../grammar/words/frame.js";
import {
  idleClauses,
  numbersOfThings,
  openingName,
  spanOver,
} from "../../../grammar/words/names.js";
import { parseFrame } from "../../../grammar/words/parse.js";
import {
  isAmong,
  isWeighty,
  sourceOf,
  tokensOf,
  unappliedRuleOf,
  type Token,
} from "../../../grammar/words/tokens.js";
import { isReserved, wordsNear } from "../../../grammar/words/vocabulary/index.js";
import type { Context } from "../language.js";
import { bareNumber } from "./write/conditions.js";
import { quote, type Note } from "./write/reader.js";

export interface WordedQuestion {
  readonly frame: Frame;
  /** The text that was typed, with any replies after it. */
  readonly text: string;
  readonly notes: readonly Note[];
}

/** A call or an `output` line marks a program, which its own language must read or refuse. */
export function isCode(text: string): boolean {
  return /[a-z_]{2}\(|^[ \t]*output\s/im.test(text);
}

/** A reply is said to the bot, so none of it is skipped as talk. */
export function readReply(text: string, { presets }: Context): WordedQuestion {
  return readQuestion(text, { presets, isTalk: false });
}

/** No question is longer, though the talk around one may be. */
const MOST_WORDS = 300;
const MOST_QUOTED = 4;

/** @throws DiceError at a word that is not understood. Its code is `talk` if nothing is asked. */
export function readQuestion(
  text: string,
  { isTalk, presets }: Pick<Context, "isTalk" | "presets">,
): WordedQuestion {
  const all = tokensOf(sourceOf(text));
  if (!asksSomething(all)) {
    throw new DiceError("syntax", "I found no dice in that.", { code: "talk", advice: EXAMPLES });
  }
  const name = openingName(all);
  const skipped = isTalk ? idleClauses(all.slice(name.length)) : [];
  const leftOut = new Set([...name, ...skipped.flat()]);
  const tokens = all.filter((token) => !leftOut.has(token));
  if (tokens.length > MOST_WORDS) {
    throw new LimitError(
      "codeBytes",
      `A question in words may have ${MOST_WORDS} words and signs, and that has more.`,
      "Send just the question.",
    );
  }
  const called = tokens.find(({ span }) => {
    const word = textOf(span).toLowerCase();
    return !isReserved(word) && presets.some(({ name }) => name === word);
  });
  if (called) {
    throw errorAt(
      called.span,
      "syntax",
      `${quote(called)} runs by name, and cannot be a part of this.`,
      {
        advice: "Start with the name, and put any change after it.",
      },
    );
  }
  const unknown = tokens.filter((token) => isAmong(token, "unknown"));
  const frame = parseFrame(tokens);
  const unapplied = tokens.find(
    (token) =>
      isAmong(token, "unapplied") &&
      frame.some(({ slot, span }) => slot === "stray" && span.start === token.span.start),
  );
  if (unapplied) throw refusalOfRule(unapplied, tokens);
  const unmatched = unmatchedBracket(tokens);
  if (unmatched)
    throw errorAt(unmatched.span, "syntax", "This bracket has no partner.", {
      mends: [replaced(unmatched.span, "")],
    });
  if (unknown.length > 0) throw refusalOfUnknown(unknown, tokens);
  refuseCountedThings(frame, tokens);
  if (frame.every(({ slot }) => slot === "topic" || slot === "ask")) {
    throw new DiceError("syntax", "I found no dice in that.", { advice: EXAMPLES });
  }
  return {
    frame,
    text,
    notes: [...namesNote(name, tokens), ...skippedNote(skipped), ...slipsNote(tokens)],
  };
}

const EXAMPLES = "Try “+7 vs AC 15”, “at least one 6 on 4d6”, 4d6kh3 or help.";

/** Terminals that mark a question as surely as a rule word does. */
const GAME_WORD =
  /^(?:@|card:|coin|reroll|explode|drop|keep|crit|double|yahtzee|half|natural|[23] times)/;
/** These are refused in a question, but are everyday words outside one. */
const EVERYDAY = /^(?:unless|except|otherwise|more|less|fewer|than|luck|[a-z])$/i;

/** Talk has no number, dice, rule word or question mark, and does not ask in known words. */
function asksSomething(tokens: readonly Token[]): boolean {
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
    said.startsWith("vs ")
  );
}

/** "4 players roll a d20" is 4d20, but with a bonus or a target each roll stands alone. */
function refuseCountedThings(frame: Frame, tokens: readonly Token[]): void {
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

function unmatchedBracket(tokens: readonly Token[]): Token | undefined {
  const open: Token[] = [];
  for (const token of tokens) {
    if (token.terminals === "(") open.push(token);
    else if (token.terminals === ")" && !open.pop()) return token;
  }
  return open[0];
}

function refusalOfRule(token: Token, tokens: readonly Token[]): DiceError {
  const { advice, instead } = unappliedRuleOf(token)!;
  return errorAt(token.span, "syntax", `I cannot apply ${quote(token)}.`, {
    advice,
    mends: [...(instead ? [replaced(token.span, instead)] : []), without([token], tokens)],
  });
}

function refusalOfUnknown(unknown: readonly Token[], tokens: readonly Token[]): DiceError {
  const first = unknown[0]!;
  const near = wordsNear(textOf(first.span).toLowerCase()).slice(0, 2);
  return errorAt(first.span, "syntax", `I do not understand ${quoteAll(unknown, "or")}.`, {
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

function quoteAll(
  some: readonly { readonly span: Token["span"] }[],
  conjunction: "and" | "or",
): string {
  const quotes = [...new Set(some.map(quote))];
  return listed(
    quotes.length > MOST_QUOTED ? [...quotes.slice(0, MOST_QUOTED), "others"] : quotes,
    conjunction,
  );
}

function namesNote(opening: readonly Token[], tokens: readonly Token[]): Note[] {
  // A longer opening, or one with a rule word in it, may have been meant to do something.
  const isWarning =
    (opening.length > 2 || opening.some(isWeighty)) &&
    opening.some((token) => isAmong(token, "unknown", "unapplied"));
  const names = [
    ...(isWarning ? [{ span: spanOver(opening) }] : []),
    ...tokens.filter((token) => isAmong(token, "name")),
  ];
  if (names.length === 0) return [];
  const text = `${quoteAll(names, "and")} ${names.length === 1 ? "is taken as a name, and changes" : "are taken as names, and change"} nothing.`;
  return [{ text, isWarning }];
}

function skippedNote(clauses: readonly (readonly Token[])[]): Note[] {
  if (clauses.length === 0) return [];
  const spans = clauses.map((clause) => ({ span: spanOver(clause) }));
  return [{ text: `Skipped as talk: ${quoteAll(spans, "and")}.` }];
}

function slipsNote(tokens: readonly Token[]): Note[] {
  const slips = tokens.filter(({ correction }) => correction !== undefined);
  if (slips.length === 0) return [];
  return [
    {
      text: `Read ${listed(
        slips.map((token) => `${quote(token)} as “${token.correction}”`),
        "and",
      )}.`,
    },
  ];
}
