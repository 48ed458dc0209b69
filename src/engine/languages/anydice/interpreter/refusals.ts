// The errors that a program meets as it runs.
import type { Budget } from "../../../../common/budget.js";
import { LimitError, type DiceError } from "../../../../common/errors.js";
import { nearest } from "../../../../common/spelling.js";
import { grouped, listed } from "../../../../common/wording.js";
import type { Call, Expression, Legacy, Variable } from "../../../../grammar/anydice/tree.js";
import { errorAt, replaced, textOf } from "../../../../grammar/input/source.js";
import { quoted } from "../results/titles.js";
import { BUILTINS } from "../values/builtins.js";
import { isSequence, type Value } from "../values/values.js";

const MOST_EXAMPLES = 3;

export function unknownVariable({ name, span }: Variable, known: Iterable<string>): DiceError {
  const isFudge = name === "F" && span.source.code.charAt(span.start - 1) === "d";
  const meant = isFudge ? "{-1..1}" : nearest(name, known);
  const setIt = `Set it first, as in ${name}: 5.`;
  const guess = isFudge ? "A Fudge die is d{-1..1}." : `Did you mean ${meant}?`;
  return errorAt(span, "evaluation", `The variable ${name} has no value here.`, {
    code: "unknown-name",
    advice: meant ? guess : setIt,
    mends: meant ? [replaced(span, meant)] : [],
  });
}

export function unknownFunction(call: Call, defined: Iterable<string>): DiceError {
  const { shape, args, span } = call;
  const own = [...defined];
  const meant = nearest(shape, [...own, ...BUILTINS.keys()]);
  const hasSameArguments = meant?.split("?").length === args.length + 1;
  const texts = args.map((argument) => textOf(argument.span));
  const mended = hasSameArguments ? `[${meant.replaceAll("?", () => texts.shift()!)}]` : undefined;
  const inBrackets = shape === "?" ? `(${textOf(args[0]!.span)})` : undefined;
  const mend = mended ?? inBrackets;
  return errorAt(span, "evaluation", `There is no function [${shape}] here.`, {
    code: "unknown-name",
    advice: inBrackets
      ? "Square brackets call a function. Group with ( ) instead."
      : adviceFor(shape, meant, own),
    mends: mend ? [replaced(span, mend)] : [],
  });
}

function adviceFor(shape: string, meant: string | undefined, own: readonly string[]): string {
  const count = (each: string): number => each.split("?").length;
  const wordsOf = (each: string): string =>
    each
      .split(" ")
      .filter((part) => part !== "?")
      .join(" ");
  const alike = own.find((each) => wordsOf(each) === wordsOf(shape) && count(each) > count(shape));
  if (alike) {
    return `Did you mean [${alike}]? Put ( ) around an argument that starts with d or a sign, or it joins the one before.`;
  }
  const [firstWord] = wordsOf(shape).split(" ");
  const examples = [...BUILTINS.values()]
    .filter(
      (builtin) => builtin.shape === meant || wordsOf(builtin.shape).split(" ")[0] === firstWord,
    )
    .toSorted((a, b) => count(a.shape) - count(b.shape))
    .slice(0, MOST_EXAMPLES)
    .map(({ example }) => example);
  if (meant && own.includes(meant)) return `Did you mean [${meant}]?`;
  if (examples.length > 0) return `Write it like ${listed(examples, "or")}.`;
  return "Define it with function: before this point. Each ? stands for an argument.";
}

export function notACondition({ span }: Expression, value: Value): DiceError {
  if (isSequence(value)) {
    return errorAt(span, "evaluation", "An if needs a number, and this is a sequence.", {
      advice: "Compare it with a number, or take an element with @.",
    });
  }
  return errorAt(span, "evaluation", "An if needs a number, and this is dice.", {
    advice:
      "Move the if into a function with a :n parameter, which runs for each number rolled: " +
      "function: check ROLL:n { if ROLL >= 5 { result: 1 } result: 0 } output [check d6]",
  });
}

export function notASequence({ span }: Expression, value: Value): DiceError {
  const isNumber = typeof value === "number";
  const mend = isNumber ? `{1..${textOf(span)}}` : `{${textOf(span)}}`;
  const problem = `A loop needs a sequence, and this is ${isNumber ? "a number" : "dice"}.`;
  return errorAt(span, "evaluation", problem, {
    advice: isNumber
      ? "Write a range, such as {1..6}."
      : "Put the dice in { } to loop over the totals that they can show.",
    mends: [replaced(span, mend)],
  });
}

export function legacyRefusal({ span }: Legacy): DiceError {
  return errorAt(
    span,
    "evaluation",
    "The legacy notation of AnyDice's first version does not run here.",
    {
      advice: "Write it with functions, such as [highest 3 of 4d6] or [count {5, 6} in 4d6].",
    },
  );
}

/** A refusal for work or memory, told as that of the whole call. */
export function blamed({ span }: Call, error: LimitError, { limits }: Budget): LimitError {
  const call = quoted(span);
  if (error.limit === "work") {
    const problem = `${call} takes more work than the limit of ${grouped(limits.work)} units allows.`;
    const advice =
      "Give it fewer dice or faces. Each die for a :n or :s parameter multiplies its runs.";
    return new LimitError("work", problem, advice);
  }
  if (error.limit !== "memoryBytes") return error;
  const megabytes = grouped(limits.memoryBytes / 2 ** 20);
  const problem = `${call} needs more memory than the limit of ${megabytes} MB.`;
  return new LimitError("memoryBytes", problem, error.advice);
}
