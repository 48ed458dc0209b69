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

const MOST_EXAMPLES = 2;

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

export function unknownFunction({ shape, args, span }: Call, defined: Iterable<string>): DiceError {
  const own = [...defined];
  const meant = nearest(shape, [...own, ...BUILTINS.keys()]);
  const texts = args.map((argument) => textOf(argument.span));
  const mend = mendedCall(shape, meant, texts);
  return errorAt(span, "evaluation", `There is no function [${shape}] here.`, {
    code: "unknown-name",
    advice: adviceFor(shape, meant, own),
    mends: mend ? [replaced(span, mend)] : [],
  });
}

function mendedCall(shape: string, meant: string | undefined, args: string[]): string | undefined {
  if (shape === "?") return `(${args[0]})`;
  if (/^(?:highest|lowest) of \?$/.test(shape)) return `[${wordsOf(shape)[0]} 1 of ${args[0]}]`;
  if (meant === undefined || arityOf(meant) !== args.length) return undefined;
  return `[${meant.replaceAll("?", () => args.shift()!)}]`;
}

function adviceFor(shape: string, meant: string | undefined, own: readonly string[]): string {
  if (shape === "?") return "Square brackets call a function. Group with ( ) instead.";
  const words = wordsOf(shape);
  const longer = own.find(
    (each) => wordsOf(each).join() === words.join() && arityOf(each) > arityOf(shape),
  );
  if (longer) {
    return (
      `Did you mean [${longer}]? ` +
      "Put ( ) around an argument that starts with d or a sign, or it joins the one before."
    );
  }
  if (meant && own.includes(meant)) return `Did you mean [${meant}]?`;
  const examples = [...BUILTINS.values()]
    .filter((builtin) => builtin.shape === meant || wordsOf(builtin.shape)[0] === words[0])
    .toSorted((a, b) => a.types.length - b.types.length)
    .slice(0, MOST_EXAMPLES)
    .map(({ example }) => example);
  if (examples.length > 0) return `Write it like ${listed(examples, "or")}.`;
  return "Define it with function: before this point. Each ? stands for an argument.";
}

function wordsOf(shape: string): string[] {
  return shape.split(" ").filter((part) => part !== "?");
}

function arityOf(shape: string): number {
  return shape.split("?").length - 1;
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
  const { limit, advice } = error;
  if (limit !== "work" && limit !== "memoryBytes") return error;
  const excess =
    limit === "work"
      ? `takes more work than the limit of ${grouped(limits.work)} units allows`
      : `needs more memory than the limit of ${grouped(limits.memoryBytes / 2 ** 20)} MB`;
  return new LimitError(limit, `${quoted(span)} ${excess}.`, advice);
}
