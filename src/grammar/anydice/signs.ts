// Tells by its looks whether code is meant as AnyDice, and parts a program from talk around it.
import type { SourceText } from "../input/source.js";
import { masked, sliceOf } from "./clean.js";

/** A text without any of these has none of the signs below, and needs no cleaning to tell. */
const ANY_TRACE = /output|function|loop|set\b|\[\s*[a-z]|[A-Z_] *:|\\|anydice\.com|[^\0-~]/;

/** Most scripts have such a line. Only in an AnyDice comment, or beside a fence, is it no proof. */
const SCRIPT_LINE = /^(?:def \w+\(|output\("|output\(+[a-z]\w+[(.])/m;

const LINK = /anydice\.com\/program|https?:\/\/(?:www\.)?anydice\.com/i;

/** What no other language has, outside its comments and strings. */
const CLEAR_SIGNS = [
  /\bfunction *: *[A-Za-z_][\w\s:?]{0,300}\{/,
  /\bloop +\w+ +over\b *[{[A-Z]/,
  /\bset +"[^"]*" +to\b/,
  /\[ *(?:highest|lowest|middle)(?: +\w{1,20})? +of +[\w([]/,
  /\[ *(?:explode +\d*d[\d{A-Z]|count +[{\d].{0,100} in +[\w([])/,
  /\boutput *\[ *[a-z]+ +[\w({[]/,
  // AnyDice's manual calls its parameters DICE, and people copy that. As a label it says nothing.
  /^DICE *: *\d*d\d+$/,
];

/** A variable that is set, or an `if` with braces. They are clear signs beside an `output`. */
const OTHER_STATEMENT =
  /^(?:[A-Za-z_]\w* *: *(?:[\d{[(]|[A-Z_]+\b|d[\d{])|[A-Z_]+ *= *[\d{d]|[ \t]*if .{1,200}\{)/m;

/** The word `output` where it starts a statement, and is not a script's call. */
const OUTPUT_STATEMENT = /output(?<=(?:^|[\d)\]{}"A-Z_:?.!,])[ \t]*output)(?![a-z_[]|\s*[(=.,)])/m;

/** A line or a lead-in that is only words: no digits, brackets or operators. */
const TALK = String.raw`(?:https?:\/\/\S+|\p{L}[\p{L}\p{M}'’,.!? -]*)`;
const TALK_BEFORE = new RegExp(String.raw`^(?:${TALK}(?::[ \t]*)?[\r\n]\s*)*`, "u");
const LEAD_IN =
  /^\p{L}[\p{L}\p{M}'’,.!? -]* \p{L}+[:?.!] +(?=output\b|function *:|loop |set "|[A-Z_]+:)/u;
const TALK_AFTER = new RegExp(`^${TALK}$`, "u");
/** A last line such as `drop lowest` is part of the question, and must not be passed over. */
const RULE_WORD =
  /\b(?:drop|keep|re-?roll|explod|highest|lowest|(?:dis)?adv|plus|minus|times|half|double|twice)/i;
const STATEMENT_WORD = /^\s*(?:output|function|loop|set|if|else|named|result)\b/im;

export function mayHaveSigns(typed: string): boolean {
  return ANY_TRACE.test(typed) && (!SCRIPT_LINE.test(typed) || /[\\`]/.test(typed));
}

export function hasLink({ code }: SourceText): boolean {
  return LINK.test(withoutAnyComments(code));
}

export function hasClearSigns({ code }: SourceText): boolean {
  const bare = withoutAnyComments(code);
  if (OUTPUT_STATEMENT.test(bare) && OTHER_STATEMENT.test(bare)) return true;
  return CLEAR_SIGNS.some((sign) => sign.test(bare));
}

export function hasOutputStatement({ code }: SourceText): boolean {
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
export function withoutTalk(
  source: SourceText,
): { source: SourceText; talk: string[] } | undefined {
  const { code } = source;
  const lines = TALK_BEFORE.exec(code)![0];
  const before = lines + (LEAD_IN.exec(code.slice(lines.length))?.[0] ?? "");
  const lastLine = code.slice(code.search(/(?<=^|[\r\n])[^\r\n]*$/));
  const isTalk = TALK_AFTER.test(lastLine) && !RULE_WORD.test(lastLine) && lastLine !== code;
  const after = isTalk ? lastLine : "";
  const talk = [before, after].map((words) => words.trim()).filter((words) => words !== "");
  if (talk.length === 0 || talk.some((words) => STATEMENT_WORD.test(words))) return undefined;
  return { source: sliceOf(source, before.length, code.length - after.length), talk };
}
