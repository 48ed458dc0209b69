// Tells a question from the talk around it in a chat: which post of a thread shares a script, and
// whether the words beside a file ask anything.
import { DiceError, orRefusal } from "../../common/errors.js";
import type { Limits } from "../../common/limits.js";
import { contextAlone, LANGUAGES } from "../languages/registry.js";
import type { Question } from "./question.js";
import { SubjectReader } from "./reader.js";

const DIE = /d\d/i;
const WORD = /(?<![\p{L}\d])\p{L}{2,}(?![\p{L}\d])/u;

/**
 * Puts the first post that shares a script in place of the question's source and its earlier
 * follow-ups. The last follow-up, which is the message being answered, stays.
 * @returns The question, and the index of that post if there is one.
 */
export function chooseScript(
  question: Question,
  posts: readonly string[],
  limits: Limits,
): { readonly question: Question; readonly post?: number } {
  const post = posts.findIndex((text) => sharesScript(text, limits));
  const source = posts[post];
  if (source === undefined) return { question };
  const { followUps = [], rules, saveAs } = question;
  return { question: { source, followUps: followUps.slice(-1), rules, saveAs }, post };
}

/** Drops the last follow-up if it only greets, as "can you run this?" does. */
export function withoutGreeting(question: Question, limits: Limits): Question {
  const { followUps = [] } = question;
  const statement = followUps.at(-1)?.replaceAll("?", "") ?? "";
  const reading = orRefusal(() =>
    new SubjectReader(
      { ...question, followUps: [...followUps.slice(0, -1), statement] },
      limits,
    ).read(),
  );
  const isGreeting = reading instanceof DiceError && reading.code === "talk";
  return isGreeting ? { ...question, followUps: followUps.slice(0, -1) } : question;
}

/** Code counts even with a mistake in it, as an older script would give the wrong odds. */
function sharesScript(source: string, limits: Limits): boolean {
  if (source.includes("```") || (DIE.test(source) && !WORD.test(source))) return true;
  const subject = orRefusal(() => new SubjectReader({ source }, limits).read());
  if (!(subject instanceof DiceError)) return !subject.program.mayBeTalk;
  const context = contextAlone(limits);
  return LANGUAGES.some((each) => orRefusal(() => each.recognise(source, context)) === "sure");
}
