// The languages, and how a text finds its own.
import { DiceError, orRefusal } from "../../common/errors.js";
import type { Limits } from "../../common/limits.js";
import { keepWorkingMends } from "../../common/suggestions.js";
import { listed } from "../../common/wording.js";
import { checkSize } from "../../grammar/input/clean.js";
import { fenceLabels } from "../../grammar/input/fences.js";
import { ANYDICE } from "./anydice/language.js";
import type { Context, Language, Program } from "./language.js";
import { NOTATION } from "./notation/language.js";
import type { EvaluateOptions } from "./options.js";
import { SCRIPT } from "./script/language.js";
import { WORDS } from "./words/language.js";

/** A text that is valid in two of these belongs to the earlier. */
export const LANGUAGES: readonly Language[] = [ANYDICE, NOTATION, SCRIPT, WORDS];

/** The context of a text that has no question around it, and can call no preset. */
export function contextAlone(limits: Limits, options: EvaluateOptions = {}): Context {
  const context: Context = {
    limits,
    options,
    isTalk: false,
    presets: [],
    read: (text, language) => readProgram(text, language, LANGUAGES, context),
  };
  return context;
}

/**
 * Parses a text in the named language, or else in the one that its code fence names, or else in
 * the first that can.
 * @throws DiceError from the language that the text was most likely meant for.
 */
export function readProgram(
  text: string,
  name: string | undefined,
  languages: readonly Language[],
  context: Context,
): Program {
  checkSize(text, "fileBytes", context.limits);
  if (name !== undefined) {
    const options = { ...context.options, language: name };
    return parseIn(named(name, languages), text, { ...context, options });
  }
  const labelled = text.includes("```") && namedByFence(text, languages);
  if (labelled) return parseIn(labelled, text, context);

  let refuse: (() => DiceError) | undefined;
  for (const language of languages) {
    const recognition = language.recognise(text, context);
    if (recognition === "no") continue;
    if (recognition === "sure") return parseIn(language, text, context);
    const program = orRefusal(() => language.parse(text, context));
    if (!(program instanceof DiceError)) {
      return refuse && recognition === "maybe" ? failingWith(refuse, program) : program;
    }
    if (program.kind === "limit") throw program;
    if (recognition === "likely" || !refuse) refuse = () => asShown(program, language, context);
  }
  throw (refuse ?? nothingToWorkOut)();
}

function parseIn(language: Language, text: string, context: Context): Program {
  const program = orRefusal(() => language.parse(text, context));
  if (program instanceof DiceError) throw asShown(program, language, context);
  return program;
}

function asShown(refusal: DiceError, language: Language, context: Context): DiceError {
  return keepWorkingMends(refusal, (mend) => language.accepts?.(mend, context) ?? true);
}

function namedByFence(text: string, languages: readonly Language[]): Language | undefined {
  const labels = fenceLabels(text);
  return languages.find((language) => labels.includes(language.name));
}

function named(name: string, languages: readonly Language[]): Language {
  const language = languages.find((candidate) => candidate.name === name);
  if (language) return language;
  const names = languages.map((candidate) => candidate.name);
  throw new DiceError("syntax", `There is no language named ${name}.`, {
    advice: `Choose ${listed(names, "or")}.`,
  });
}

/**
 * A text can parse in a later language by accident: `2d6 & 1d6` is a slip in notation that is
 * also a script. If such a program then fails, the earlier refusal is the one that helps.
 */
function failingWith(refuse: () => DiceError, program: Program): Program {
  return {
    ...program,
    run(budget) {
      const report = orRefusal(() => program.run(budget));
      if (!(report instanceof DiceError)) return report;
      throw report.kind === "limit" ? report : refuse();
    },
  };
}

function nothingToWorkOut(): DiceError {
  return new DiceError("syntax", "There is nothing to work out.", {
    advice: "Type some dice, such as 4d6kh3, or a script with output(…).",
  });
}
