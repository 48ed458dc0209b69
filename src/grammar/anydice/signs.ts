// Tells by its looks whether code is meant as AnyDice, and parts a program from talk around it.
import type { Source } from "../input/source.js";
import { masked, sliceOf } from "./clean.js";

/** A text without any of these has none of the signs below, and needs no cleaning to tell. */
const ANY_TRACE = /output|function|loop|set\b|\[\s*[a-z]|DICE|anydice\.com|[^\0-~]/;

const LINK = /anydice\.com\/program|https?:\/\/(?:www\.)?anydice\.com/i;

/** What no other language has, outside its comments and strings. */
const CLEAR_SIGNS = [
  /\bfunction *:[\w\s:?]{0,300}\{/,
  /\bloop +\w+ +over\b *[{[A-Z]/,
  /\bset +"\0*" +to\b/,
  /\bresult *:.{0,300}\}/,
  /\[ *(?:highest|lowest|middle)(?: +\w{1,20})? +of +[\w([]/,
  /\[ *(?:explode +\d*d[\d{A-Z]|count +[{\d].{0,100} in +[\w([])/,
  /\boutput *\[ *[a-z]{2}/,
  // AnyDice's manual calls its parameters DICE, and people copy that. As a label it says nothing.
  /^DICE *: *\d*d\d+$/,
];

/** The word `output` where it starts a statement, and is not a script's call. */
const OUTPUT_STATEMENT = /(?:^|[\d)\]}"A-Z_:?.!,] ?)[ \t]*output(?![a-z_]|\s*[(=])/m;

/** A line or a lead-in that is only words: no digits, brackets or operators. */
const TALK = String.raw`(?:https?:\/\/\S+|\p{L}[\p{L}\p{M}'’,.!? -]*)`;
const TALK_BEFORE = new RegExp(String.raw`^(?:${TALK}:?[ \t]*[\r\n]\s*)*`, "u");
const LEAD_IN =
  /^\p{L}[\p{L}\p{M}'’,.!? -]* \p{L}+[:?.!] +(?=output\b|function *:|loop |set "|[A-Z_]+:)/u;
const TALK_AFTER = new RegExp(`^${TALK}$`, "u");
const STATEMENT_WORD = /^\s*(?:output|function|loop|set|if|else|named|result)\b/im;

export function mayHaveSigns(typed: string): boolean {
  return ANY_TRACE.test(typed);
}

export function hasLink({ code }: Source): boolean {
  return LINK.test(withoutAnyComments(code));
}

export function hasClearSigns({ code }: Source): boolean {
  const bare = withoutAnyComments(code);
  return CLEAR_SIGNS.some((sign) => sign.test(bare));
}

export function hasOutputStatement({ code }: Source): boolean {
  return OUTPUT_STATEMENT.test(withoutAnyComments(code));
}

/** Other languages' comments and single-quoted strings may say anything too. */
function withoutAnyComments(code: string): string {
  return masked(code).replaceAll(/(?:#|(?<!:)\/\/).*|(?<!\w)'[^'\r\n]*'/g, "");
}

/**
 * The code without the sentences before and after it, which a message with no fences may have.
 * Undefined if there are none.
 */
export function withoutTalk(source: Source): { source: Source; talk: string[] } | undefined {
  const { code } = source;
  const lines = TALK_BEFORE.exec(code)![0];
  const before = lines + (LEAD_IN.exec(code.slice(lines.length))?.[0] ?? "");
  const lastLine = code.slice(code.search(/(?<=^|[\r\n])[^\r\n]*$/));
  const after = TALK_AFTER.test(lastLine) && lastLine !== code ? lastLine : "";
  const talk = [before, after].map((words) => words.trim()).filter((words) => words !== "");
  if (talk.length === 0 || talk.some((words) => STATEMENT_WORD.test(words))) return undefined;
  return { source: sliceOf(source, before.length, code.length - after.length), talk };
}
