// Finds notation in plain talk: "what are the odds on 4d6kh3?"
import { DiceError, orRefusal } from "../../../common/errors.js";
import { plainForm } from "../../../grammar/input/characters.js";
import { cleanNotation } from "../../../grammar/notation/clean.js";
import type { Notation } from "../../../grammar/notation/tree.js";
import { hasBareLabel, parseNotation } from "../../../grammar/notation/parse.js";
import type { Limits } from "../../../common/limits.js";
import { linksOf } from "./check/links.js";

const DIE = /(?<![\p{L}\d_.])(?:\d*d|\d+w)(?:\d|%|[{[(]\s*-?\d|f(?:ate)?(?!\p{L}))/iu;
const KEYWORD =
  /^(?:vs\.?|versus|with|adv|advantage|dis|disadvantage|keep|keeping|drop|dropping|the|highest|lowest|best|worst|[kd][hl])$/i;
const SIGN_OR_DIGIT = /[\d+\-*/%^<>=!({[@$]|^[)}\]]/;
const JOINS_ON = /^(?:\+|[<>]=?|vs\.?$|versus$)/i;
/** The most words of one expression, and the most places that are tried. */
const MOST_WORDS = 30;
const MOST_PLACES = 20;
const LONGEST_WORD = 200;

const COUNTS = "one two three four five six seven eight nine ten".split(" ");
const SPELLED_COUNT = new RegExp(`\\b(${COUNTS.join("|")}) (?=d\\d)`, "gi");
const SPELLED_SIGN = /(?<=[\d)!] )(plus|minus|times|x)(?= \d*d?\d)/gi;
const SIGNS: Readonly<Record<string, string>> = { plus: "+", minus: "-", times: "*", x: "*" };
const COMPARING = /\b(?:than|compared?|better|worse)\b/i;
/** Ways to name a target in words, each with its sign. */
const TARGETS: readonly (readonly [RegExp, string])[] = [
  [/\b(?:at least|dc|ac) ?(?:an? )?(\d+)|\b(\d+) or (?:more|higher|better|above|over)/i, ">="],
  [/\bat most (?:an? )?(\d+)|\b(\d+) or (?:less|lower|below|under)/i, "<="],
];
/** "At least 2 sixes" is no target for the total, but "at least 12 on" is. */
const AFTER_TARGET = /^\s*(?:$|[?.,!]|(?:on|with|from|using|damage)\b)/i;
const ABOUT_EACH_DIE = /\b(?:how many|each|every|any|all|none|one|both|die)\b/i;

/**
 * The longest stretch that is notation through and through, or undefined if there are no dice.
 * Talk that compares gives all its stretches, and a target in words becomes a test.
 */
export function findNotation(text: string, limits: Limits): string | undefined {
  const talk = Array.from(text.slice(0, limits.fileBytes), plainForm)
    .join("")
    .replace(SPELLED_COUNT, (_, word: string) => String(COUNTS.indexOf(word.toLowerCase()) + 1))
    .replace(SPELLED_SIGN, (word) => SIGNS[word.toLowerCase()]!);
  const stretches = talk
    .split(/[\r\n]+/)
    .flatMap((line) => runsIn(line.split(/\s+/).map(withoutMarkup)))
    .slice(0, MOST_PLACES)
    .flatMap((run) => longestIn(run.slice(0, MOST_WORDS), limits) ?? []);
  if (stretches.length > 1 && COMPARING.test(talk)) return stretches.join(" vs ");
  const [longest, another] = stretches.toSorted((a, b) => b.length - a.length);
  return longest === undefined || another !== undefined ? longest : withTarget(longest, talk);
}

/** Only where nothing else in the talk could change the question: "5 or more on 2 of the dice". */
function withTarget(roll: string, talk: string): string {
  const rest = talk.replace(roll, "");
  const hasOneNumber = rest.match(/\d+/g)?.length === 1;
  if (!hasOneNumber || ABOUT_EACH_DIE.test(rest) || /[<>=,;]|vs/i.test(roll)) return roll;
  const couldCount = /^\d[^-+]*$/.test(roll);
  for (const [pattern, sign] of TARGETS) {
    const found = pattern.exec(rest);
    if (found && AFTER_TARGET.test(rest.slice(found.index + found[0].length)))
      return `${couldCount ? `{${roll}}` : roll} ${sign} ${found[1] ?? found[2]}`;
  }
  return roll;
}

/** Takes off quotation marks, and the stars and underscores of emphasis. */
function withoutMarkup(word: string): string {
  if (word.length > LONGEST_WORD) return "";
  return word.replace(/^(\*{1,3})(.+?)\1(?!\*)/, "$2").replace(/["'“”‘’`_~]|\|\|/g, "");
}

/** Unbroken runs of words that could be notation, each with dice in it. */
function runsIn(words: readonly string[]): string[][] {
  const runs: string[][] = [[]];
  const hasDice = (word = ""): boolean => DIE.test(word);
  for (let index = 0; index < words.length; index++) {
    const [word, run] = [words[index]!, runs.at(-1)!];
    const followsOperand = /[\d)\]}!%]$/.test(run.at(-1) ?? "");
    if (/^or$/i.test(word) && followsOperand && hasDice(words[index + 1])) {
      run.push("vs");
    } else if (
      SIGN_OR_DIGIT.test(word) ||
      hasDice(word) ||
      KEYWORD.test(word.replace(/[.,?!)]+$/, ""))
    ) {
      run.push(word);
      if (/[.?:]$/.test(word) && !/^vs/i.test(word)) runs.push([]);
    } else {
      // "2d6 fire + 1d4 cold" goes on after its label.
      const labelLength = [1, 2].find((length) => JOINS_ON.test(words[index + length] ?? ""));
      const label = words.slice(index, index + (labelLength ?? 0));
      if (followsOperand && label.length > 0 && label.every((each) => /^\p{L}+$/u.test(each)))
        index += label.length - 1;
      else runs.push([]);
    }
  }
  return runs.filter((run) => run.some((word) => hasDice(word)));
}

function longestIn(run: readonly string[], limits: Limits): string | undefined {
  for (let length = run.length; length > 0; length--) {
    for (let start = 0; start + length <= run.length; start++) {
      const stretch = withoutPunctuation(run.slice(start, start + length).join(" "));
      if (DIE.test(stretch) && isOnlyNotation(stretch, limits)) return stretch;
    }
  }
  return undefined;
}

/** Takes off what closes a sentence, and brackets that belong to the sentence. */
function withoutPunctuation(stretch: string): string {
  let text = stretch.replace(/[?][?!]*$|[.,;:]+$/, "");
  const unclosed = (): number => text.split("(").length - text.split(")").length;
  if (unclosed() > 0 && text.startsWith("(")) text = text.slice(1);
  if (unclosed() < 0 && text.endsWith(")")) text = text.slice(0, -1).replace(/[?.]+$/, "");
  // "Roll 2d6+3!" is excitement, as a number cannot explode.
  return text.replace(/(?<=[-+*/\s]\d+)!+$/, "");
}

function isOnlyNotation(stretch: string, limits: Limits): boolean {
  // A dash with a space after it opens a list item or an aside.
  if (/^[-+*]\s|#/.test(stretch)) return false;
  const tree = orRefusal(() => parseNotation(cleanNotation(stretch, limits)));
  return !(tree instanceof DiceError) && isWholly(tree);
}

/** Whether no word was taken for a label, and no stray number for a roll of its own. */
function isWholly({ instructions }: Notation): boolean {
  return instructions.every(({ title, expression }) => {
    const terms = linksOf(expression).map(({ term }) => term);
    const hasWords = terms.some(hasBareLabel);
    const { source, start } = expression.span;
    const isRival = /s\.? $/i.test(source.code.slice(0, start));
    return (
      title === null &&
      !hasWords &&
      (isRival || terms.some(({ primary }) => primary.kind !== "number"))
    );
  });
}
