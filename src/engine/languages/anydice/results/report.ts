// Turns what a program showed into outputs of the right kinds.
import type { Budget } from "../../../../common/budget.js";
import type { DiceError } from "../../../../common/errors.js";
import type { Block, OutputStatement } from "../../../../grammar/anydice/tree.js";
import { errorAt, replaced, textOf, type SourceText } from "../../../../grammar/input/source.js";
import type { ReportBuilder } from "../../../report/builder.js";
import { chanceOutput, MIRRORED, rollOutput, withTestedRoll } from "../../../report/outputs.js";
import type { ChanceOutput, Output } from "../../../report/report.js";
import { EmptyDie, LikeDice, rollOf } from "../values/values.js";
import { addNotes } from "./notes.js";
import { oneLine } from "./titles.js";
import type { Shown, ShownTest, Transcript } from "./transcript.js";
import { testFinder } from "./yes-or-no.js";

/** @throws DiceError if the program showed nothing. */
export function addResults(
  builder: ReportBuilder,
  transcript: Transcript,
  program: Block,
  source: SourceText,
  budget: Budget,
): void {
  const { shown, firstTest, empty } = transcript;
  if (shown.length === 0) throw nothingToShow(program, source, empty.count > 0);
  const yesOrNo = yesOrNoAmong(shown, program, budget);
  const outputs = shown.map((each) =>
    yesOrNo.has(each)
      ? chanceOutput(each.title, each.roll, (value) => value === 1)
      : rollOutput(each.title, each.roll),
  );
  const [only] = outputs;
  const isLoneTest = outputs.length === 1 && only?.kind === "chance" && firstTest;
  for (const output of isLoneTest ? withItsRoll(only, firstTest, budget) : outputs) {
    builder.add(output);
  }
  addNotes(builder, transcript, program, source);
}

function yesOrNoAmong(shown: readonly Shown[], program: Block, budget: Budget): Set<Shown> {
  const families = new Map<OutputStatement | string, Shown[]>();
  for (const each of shown) {
    // The outputs of one statement, or of one function, belong on one chart and so share a kind.
    const { statement } = each;
    const family = statement.value.kind === "call" ? statement.value.shape : statement;
    families.set(family, [...(families.get(family) ?? []), each]);
  }
  const isTest = testFinder(program, budget);
  const isYesOrNo = (members: readonly Shown[]): boolean =>
    members.some(({ isDice }) => isDice) &&
    members.every(({ roll }) => roll.minimum() >= 0 && roll.maximum() <= 1) &&
    isTest(members[0]!.statement.value);
  return new Set([...families.values()].filter(isYesOrNo).flat());
}

function withItsRoll(
  chance: ChanceOutput,
  { left, relation, right }: ShownTest,
  budget: Budget,
): Output[] {
  const isOnLeft = left.value instanceof LikeDice;
  const [tested, target] = isOnLeft ? [left, right] : [right, left];
  if (!(tested.value instanceof LikeDice) || target.value instanceof EmptyDie) return [chance];
  const roll = rollOutput(oneLine(tested.node.span), tested.value.sum(budget));
  return withTestedRoll(
    chance,
    roll,
    isOnLeft ? relation : MIRRORED[relation],
    rollOf(target.value, budget),
  );
}

function nothingToShow(program: Block, source: SourceText, hadEmptyOutput: boolean): DiceError {
  const last = program.at(-1);
  const span = last?.span ?? { source, start: 0, end: 0 };
  if (hadEmptyOutput) {
    return errorAt(span, "evaluation", "No output of this program has any possible value.", {
      advice: "Check that each function reaches a result:, and that no die or sequence is empty.",
    });
  }
  const name = last?.kind === "assignment" ? last.name : undefined;
  return errorAt(span, "evaluation", "This AnyDice program reaches no output.", {
    advice: `Add a line such as output ${name ?? "3d6"} at its end.`,
    mends: name ? [replaced(span, `${textOf(span)}\noutput ${name}`)] : [],
  });
}
